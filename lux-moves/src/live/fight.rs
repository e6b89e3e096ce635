//! Two fighters together.

use std::ops::{Index, IndexMut};

use lux_core::{Effect, PerSide, Side};
use serde::{Deserialize, Serialize};

use super::fighter::{Fighter, Gauge};
use super::happening::{Contact, ContactResult, Happening, Moment};
use super::lane::{LaneId, NO_MOVE};
use super::turn::{Reason, Requests, Run, Turn};
use super::world::World;
use super::{contact, flags, moments};
use crate::error::MoveError;
use crate::machine::Budget;
use crate::move_id::MoveId;
use crate::tuned::code::Code;
use crate::tuned::pool::Pool;

/// A move that could not go on. Its lane has ended, and the rest of the step took place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{side}: {error}")]
pub struct FightError {
    /// Whose move.
    pub side: Side,
    /// Which, where and why.
    pub error: MoveError,
}

/// The live state of both fighters. A copy is a snapshot, and no bytes in it can make a step panic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    fighters: PerSide<Fighter>,
}

impl Index<Side> for Fight {
    type Output = Fighter;

    fn index(&self, side: Side) -> &Fighter {
        &self.fighters[side]
    }
}

impl IndexMut<Side> for Fight {
    fn index_mut(&mut self, side: Side) -> &mut Fighter {
        &mut self.fighters[side]
    }
}

impl Fight {
    /// One step: both pads join their histories, both fighters' scripts run, attacks make contact,
    /// and time passes. It never allocates.
    pub fn step(&mut self, world: &mut World<'_>) -> Result<(), FightError> {
        let actions = PerSide::from_fn(|side| self[side].move_on(LaneId::Action));
        let time_passes = PerSide::from_fn(|side| world.corners[side].dilation.get() > 0.0);
        for side in Side::ALL {
            self[side].begin_step(world.corners[side].pad);
            flags::TIME_PASSES.iter().for_each(|flag| self[side].flags.set(*flag, time_passes[side]));
        }
        let mut outcome = Ok(());
        for side in Side::ALL {
            outcome = outcome.and(self.turn(side, world, |turn| turn.step()));
        }
        for side in Side::ALL {
            outcome = outcome.and(self.start_imposed(side, world));
        }
        outcome = outcome.and(self.make_contact(world));
        for side in Side::ALL {
            for moment in moments::of_step(&mut self[side], actions[side], time_passes[side]) {
                world.sink.report(side, Happening::Moment(moment));
            }
            self[side].advance(world.corners[side].dilation.get());
            if self[side].stun <= 1.0 && self[side].move_on(LaneId::Action).is_none() {
                // With no reaction script, nothing else would clear them.
                [flags::BLOCK_STUN, flags::HIT_STUN]
                    .iter()
                    .for_each(|flag| self[side].flags.set(*flag, false));
            }
        }
        outcome
    }

    /// Starts a move on lane 1 at once, at a frame, in place of whatever runs there. Its entry run is
    /// now, and its first frame's run is in the next step.
    pub fn play(
        &mut self,
        side: Side,
        id: MoveId,
        frame: f32,
        world: &mut World<'_>,
    ) -> Result<(), FightError> {
        let length =
            world.corners[side].moveset.map_or(Err(MoveError::Unknown(id)), |it| it.file().length(id));
        length.map_err(|error| FightError { side, error })?;
        self.turn(side, world, |turn| turn.impose(id, frame.min(i16::MAX.into())))
    }

    /// Ends the move on lane 1, with its exit run.
    pub fn stop(&mut self, side: Side, world: &mut World<'_>) -> Result<(), FightError> {
        self.turn(side, world, |turn| turn.end(LaneId::Action))
    }

    /// Ends a round: every move gets its exit run, sustained sounds and trails stop, and the next step
    /// finds both fighters in move 0. Each keeps its soul gauge and its pad's history.
    pub fn reset(&mut self, world: &mut World<'_>) -> Result<(), FightError> {
        let mut outcome = Ok(());
        for side in Side::ALL {
            outcome = outcome.and(self.turn(side, world, |turn| {
                LaneId::ALL.into_iter().rev().for_each(|lane| turn.end(lane));
                turn.stop_sustained();
                turn.report(Happening::Effect(Effect::TraceOff { tag: 0 }));
                if turn.me.gauge(Gauge::SoulCharge) > 0 {
                    turn.report(Happening::Moment(Moment::SoulChargeEnd));
                }
            }));
        }
        for side in Side::ALL {
            let old = std::mem::take(&mut self[side]);
            self[side].history = old.history;
            self[side].set_gauge(Gauge::Soul, old.gauge(Gauge::Soul));
        }
        outcome
    }

    fn pair(&mut self, side: Side) -> (&mut Fighter, &mut Fighter) {
        let PerSide { p1, p2 } = &mut self.fighters;
        if side == Side::P1 { (p1, p2) } else { (p2, p1) }
    }

    /// Lets one side's scripts run, if it has any.
    pub(super) fn turn(
        &mut self,
        side: Side,
        world: &mut World<'_>,
        act: impl FnOnce(&mut Turn<'_>),
    ) -> Result<(), FightError> {
        let (corner, opposite) = (&world.corners[side], &world.corners[side.opponent()]);
        let Some(moveset) = corner.moveset else { return Ok(()) };
        let (me, opponent) = self.pair(side);
        let is_watched = world.sink.watches() || !corner.answers.is_empty();
        let mut code = moveset.tuned().filter(|_| !is_watched).and_then(Pool::lend);
        let mut turn = Turn {
            side,
            me,
            opponent,
            moveset,
            corner,
            opposite,
            phase: world.phase,
            rng: world.rng,
            is_watched,
            code: code.as_mut().map(|it| it.get_or_insert_with(Code::new)),
            sink: world.sink,
            budget: Budget::FULL,
            run: Run {
                lane: LaneId::Stance,
                reason: Reason::Frame,
                requests: Requests::Queued,
                repeats: false,
            },
            changing: [false; _],
            fault: None,
        };
        act(&mut turn);
        turn.fault.map_or(Ok(()), |error| Err(FightError { side, error }))
    }

    /// The move that a throw gives its victim.
    fn start_imposed(&mut self, side: Side, world: &mut World<'_>) -> Result<(), FightError> {
        match std::mem::replace(&mut self[side].imposed, NO_MOVE) {
            NO_MOVE => Ok(()),
            id => {
                self[side].stun = 0.0;
                self.interrupt(side, MoveId(id), world)
            }
        }
    }

    /// A file that lacks the script only loses its move.
    fn interrupt(&mut self, side: Side, id: MoveId, world: &mut World<'_>) -> Result<(), FightError> {
        self.turn(side, world, |turn| {
            if turn.moveset.file().length(id).is_err() {
                return turn.end(LaneId::Action);
            }
            turn.me.set_back_turned(false);
            turn.impose(id, 0.0);
            let stun = turn.me.stun;
            let lane = turn.me.lane_mut(LaneId::Action);
            lane.length = lane.length.max(stun);
        })
    }

    /// Both attacks are judged before either takes effect, so they can trade.
    fn make_contact(&mut self, world: &mut World<'_>) -> Result<(), FightError> {
        let contacts = PerSide::from_fn(|side| {
            let (attacker, defender) = self.pair(side);
            contact::judge(attacker, defender, world.corners[side].contact)
        });
        let contacts = || Side::ALL.into_iter().filter_map(|side| Some((side, contacts[side]?)));
        for (side, contact @ Contact { result, .. }) in contacts() {
            self[side].countered = (result == ContactResult::Counter).into();
            self[side].flags.set(flags::HIT, matches!(result, ContactResult::Hit | ContactResult::Counter));
            self[side].flags.set(flags::BLOCKED, result == ContactResult::Block);
            world.sink.report(side, Happening::Contact(contact));
        }
        let mut outcome = Ok(());
        for (attacker, contact) in contacts() {
            let side = attacker.opponent();
            let Some(reaction) = contact::reaction(&contact, &self[side]) else { continue };
            // Scripts free the fighter when one frame of stun is left.
            self[side].stun = f32::from(contact.stun) + 1.0;
            self[side].flags.set(flags::BLOCK_STUN, contact.result == ContactResult::Block);
            self[side].flags.set(flags::HIT_STUN, contact.result != ContactResult::Block);
            outcome = outcome.and(self.interrupt(side, reaction, world));
        }
        outcome
    }
}
