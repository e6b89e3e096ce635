//! One fighter's turn in a step: its lanes' runs, and the life of a move from entry to exit.

use lux_core::{BattleRng, CueId, Effect, SheetRef, Side};

use super::fighter::{Fighter, NO_CUE};
use super::flags;
use super::happening::{Happening, Sink};
use super::lane::{END_LANE, Lane, LaneId, Transition, stage};
use super::world::{Corner, Phase};
use crate::error::{Located, MoveError};
use crate::file::Length;
use crate::machine::{Budget, Stop};
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::tuned::{self, code::Code};

/// How often a lane may change its move and run again in one step. A further change waits a step.
const MAX_RUNS: usize = 8;
const STANDING: MoveId = MoveId(0);
/// What lane 0 plays during an attack: it only reads the pad.
const WAITING: MoveId = MoveId(5);

/// Why a move's script runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Entry,
    Frame,
    Exit,
}

/// What becomes of the transitions that a script asks for.
#[derive(Debug, Clone, Copy)]
pub enum Requests {
    Queued,
    /// Queued, with this threshold in place of their own.
    QueuedFor(f32),
    Held {
        lasting: bool,
    },
}

/// The run in progress.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub lane: LaneId,
    pub reason: Reason,
    pub requests: Requests,
    /// Whether an effect now would repeat one from an earlier step on the same frame.
    pub repeats: bool,
}

/// A fighter with all that its scripts can see and touch.
pub struct Turn<'a> {
    pub side: Side,
    pub me: &'a mut Fighter,
    pub opponent: &'a mut Fighter,
    pub moveset: &'a Moveset,
    pub corner: &'a Corner<'a>,
    pub opposite: &'a Corner<'a>,
    pub phase: Phase,
    pub rng: &'a mut BattleRng,
    pub sink: &'a mut dyn Sink,
    /// Whether the sink or the corner may replace an answer.
    pub is_watched: bool,
    /// Without it, scripts run in the plain interpreter.
    pub code: Option<&'a mut Code>,
    pub budget: Budget,
    pub run: Run,
    /// For each lane, whether its entry or exit run is in progress.
    pub changing: [bool; 3],
    /// The first fault, which has ended its lane.
    pub fault: Option<MoveError>,
}

impl Turn<'_> {
    pub fn report(&mut self, happening: Happening) {
        self.sink.report(self.side, happening);
    }

    pub fn lane(&self) -> &Lane {
        self.me.lane(self.run.lane)
    }

    /// Runs every lane for this step.
    pub fn step(&mut self) {
        self.stand_if_idle();
        for lane in LaneId::ALL {
            self.step_lane(lane);
        }
    }

    /// A fighter begins in move 0. If that is a loop, as the game's is, it also returns there.
    pub fn stand_if_idle(&mut self) {
        let is_idle = self.me.lanes.iter().all(|lane| lane.current().is_none());
        let begins = std::mem::replace(&mut self.me.begun, 1) == 0;
        if begins && self.moveset.file().length(STANDING).is_ok() || is_idle && self.is_loop(STANDING) {
            self.commit(Transition::to(STANDING.0, LaneId::Stance, 0.0));
        }
    }

    fn is_loop(&self, id: MoveId) -> bool {
        self.moveset.file().length(id) == Ok(Length::OfAnimation)
    }

    fn step_lane(&mut self, id: LaneId) {
        for _ in 0..MAX_RUNS {
            self.budget = Budget::FULL;
            if self.me.is_due(&self.me.lane(id).queued) {
                self.commit(self.me.lane(id).queued);
            }
            let lane = self.me.lane_mut(id);
            if lane.current().is_none() {
                return;
            }
            lane.stage = lane.stage.max(stage::RUNNING);
            self.run_script(id, Reason::Frame, &[]);
            self.fire_scheduled(id);

            let lane = self.me.lane_mut(id);
            if lane.stage >= stage::OVER && !lane.queued.exists() {
                return self.end(id);
            } else if lane.stage >= stage::OVER {
                lane.queued.threshold = 0;
            }
            if lane.stage != stage::ENTERED && !self.me.is_due(&self.me.lane(id).queued) {
                return;
            }
        }
    }

    /// Puts the fighter in a move that none of its scripts asked for.
    pub fn impose(&mut self, id: MoveId, frame: f32) {
        self.stand_if_idle();
        self.end(LaneId::Action);
        self.stop_sustained();
        if self.is_loop(WAITING) {
            self.commit(Transition::to(WAITING.0, LaneId::Stance, 0.0));
        }
        self.commit(Transition::to(id.0, LaneId::Action, frame));
    }

    /// The old move's exit run, and the new move's entry run.
    pub fn commit(&mut self, transition: Transition) {
        let (lane, id) = (transition.destination(), MoveId(transition.target));
        self.me.lane_mut(lane).queued = Transition::NONE;
        if id.0 == END_LANE {
            return self.end(lane);
        }
        let Ok(length) = self.moveset.file().length(id) else {
            return self.report(Happening::MissingMove(id));
        };
        self.leave(lane);
        self.me.lane_mut(lane).enter(id, length, transition.entry_frame);
        self.report(Happening::MoveStart(lane, id));
        if lane == LaneId::Action {
            let throw = self.moveset.file().throw_damage(id);
            self.me.flags.set(flags::THROWING, throw.is_some());
            (self.me.throw_damage, self.me.throw_dealt) = (throw.unwrap_or(0), 0);
            if let Err(fault) = self.select_variant(0) {
                return self.fail(lane, id, fault);
            }
        }
        self.run_script(lane, Reason::Entry, &transition.arguments);
    }

    /// Ends a lane, with its exit run.
    pub fn end(&mut self, lane: LaneId) {
        let was_running = self.me.move_on(lane).is_some();
        self.leave(lane);
        self.clear(lane);
        if was_running && lane == LaneId::Action {
            self.me.countered = 0;
            self.stop_sustained();
        }
    }

    fn clear(&mut self, id: LaneId) {
        // A script may still name the frame on which the lane stopped.
        let lane = self.me.lane_mut(id);
        *lane = Lane { frame: lane.frame, length: lane.length, ..Lane::IDLE };
    }

    fn leave(&mut self, lane: LaneId) {
        if self.me.move_on(lane).is_some() && !self.changing[lane as usize] {
            self.run_script(lane, Reason::Exit, &[]);
        }
        self.forget(lane);
    }

    /// Drops all that belongs to a lane's move.
    fn forget(&mut self, lane: LaneId) {
        let Some(id) = self.me.move_on(lane) else { return };
        for entry in self.me.scheduled.iter_mut().filter(|entry| entry.lane == lane as u8 + 1) {
            *entry = bytemuck::Zeroable::zeroed();
        }
        if lane == LaneId::Action {
            use flags::{ACTIVE, ATTACKING, BLOCKED, HIT, MISSED, THROWING};
            self.me.last_moves_flags = self.me.flags;
            for flag in [ATTACKING, THROWING, ACTIVE, HIT, MISSED, BLOCKED] {
                self.me.flags.set(flag, false);
            }
        }
        self.report(Happening::MoveEnd(lane, id));
    }

    /// Picks the attack row of lane 1's move. A variant that has none changes nothing.
    pub fn select_variant(&mut self, variant: i16) -> Result<(), Located> {
        let file = self.moveset.file();
        let Some(slot) = self.me.move_on(LaneId::Action).and_then(|id| file.slot(id)) else { return Ok(()) };
        if let Some(attack) = file.attack_of(slot, variant.cast_unsigned().into())? {
            (self.me.attack, self.me.variant) = (attack, variant);
            self.me.flags.set(flags::ATTACKING, true);
        }
        Ok(())
    }

    /// A sustained sound does not outlast the action that started it.
    pub fn stop_sustained(&mut self) {
        for cue in std::mem::replace(&mut self.me.sustained, [NO_CUE; _]) {
            self.stop_sound(cue);
        }
    }

    pub fn stop_sound(&mut self, cue: u16) {
        if cue != NO_CUE {
            self.report(Happening::Effect(Effect::StopSound {
                cue: CueId(cue.into()),
                sheet: SheetRef::default(),
            }));
        }
    }

    fn run_script(&mut self, lane: LaneId, reason: Reason, arguments: &[i16]) {
        let Some(id) = self.me.move_on(lane) else { return };
        let repeats = reason == Reason::Frame && self.me.lane(lane).is_repeating();
        let outer =
            std::mem::replace(&mut self.run, Run { lane, reason, requests: Requests::Queued, repeats });
        let was_changing = std::mem::replace(&mut self.changing[lane as usize], reason != Reason::Frame);
        let result = tuned::run::run(self.moveset.file(), id, arguments, self);
        (self.run, self.changing[lane as usize]) = (outer, was_changing);
        if let Err(Stop::Fault(fault)) = result {
            self.fail(lane, id, fault);
        }
    }

    /// A move that has faulted gets no exit run.
    fn fail(&mut self, lane: LaneId, id: MoveId, fault: Located) {
        self.fault.get_or_insert(fault.in_move(id));
        self.forget(lane);
        self.clear(lane);
        self.stop_sustained();
    }
}
