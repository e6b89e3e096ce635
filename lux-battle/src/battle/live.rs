//! The move files' scripts, inside the battle.

use lux_core::{DilatedTime, PerSide, Side};
use lux_moves::{Fight, FightError, Gauge, LaneId, MoveId, Pad, Phase, World};
use serde::{Deserialize, Serialize};

use super::performer::Performer;
use super::player::{Origin, Player};
use super::referee::{Changes, Referee};
use super::{Battle, Dispatch, Dispatcher, Ignored, MoveEndReason, Toggle};
use crate::content::Content;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Live {
    pub(crate) fight: Fight,
    pub(crate) players: PerSide<Player>,
}

impl Battle {
    /// Both fighters as their scripts have them, if a side has a move file.
    #[inline]
    pub fn fight(&self) -> Option<&Fight> {
        self.live.as_ref().map(|live| &live.fight)
    }

    /// Whether a `command` input has presses left to make.
    pub fn is_pressing(&self, side: Side) -> bool {
        self.live.as_ref().is_some_and(|live| !live.players[side].presses.is_done())
    }

    pub(super) fn player(&mut self, side: Side) -> Result<&mut Player, Ignored> {
        self.live.as_mut().map(|live| &mut live.players[side]).ok_or(Ignored::NoMoveFile(side))
    }

    #[inline(never)]
    pub(super) fn run_scripts(&mut self, content: &Content, shared_rand: Option<u16>, out: &mut Dispatcher) {
        let Some(Live { fight, players }) = &mut self.live else { return };
        let pads = PerSide::from_fn(|side| {
            let fighter = &self.fighters[side];
            if fighter.is_on(Toggle::SoulGaugeInfinity) {
                fight[side].set_gauge(Gauge::Soul, Gauge::FULL);
            }
            let pad = players[side].next_pad(&mut fight[side], fighter.dilation.get() > 0.0);
            if fighter.is_on(Toggle::UserInputCheck) { Pad::NEUTRAL } else { pad }
        });
        let changes = self.direct(content, MoveEndReason::Finished, out, |fight, world| {
            Side::ALL.into_iter().for_each(|side| world.corners[side].pad = pads[side]);
            fight.step(world)
        });
        for side in Side::ALL {
            if changes[side].is_interrupted {
                self.end_move(content, side, MoveEndReason::Replaced, out);
            }
            if changes[side].ended_at.is_some() {
                self.draw_delay(side, shared_rand);
            }
        }
    }

    pub(super) fn play_script(&mut self, content: &Content, side: Side, id: MoveId, out: &mut Dispatcher) {
        let Ok(player) = self.player(side) else { return };
        (player.origin, player.in_critical_edge) = (Origin::Play, false);
        self.direct(content, MoveEndReason::Stopped, out, |fight, world| fight.play(side, id, 0.0, world));
    }

    pub(super) fn stop_script(
        &mut self,
        content: &Content,
        side: Side,
        why: MoveEndReason,
        out: &mut Dispatcher,
    ) {
        if self.fighters[side].scripted.is_some() {
            self.direct(content, why, out, |fight, world| fight.stop(side, world));
        }
    }

    /// Puts both fighters back in move 0. Their pads stay as they are held, and their commands are dropped.
    pub(super) fn reset_scripts(&mut self, content: &Content, out: &mut Dispatcher) {
        self.direct(content, MoveEndReason::RoundEnd, out, Fight::reset);
        for side in Side::ALL {
            self.player(side).into_iter().for_each(|player| player.hold(player.pad));
            // The scripts have forgotten the effects that they would have stopped later.
            if content.moveset(side).is_some_and(|moveset| !moveset.stopped_visuals().is_empty()) {
                out.push(Dispatch::StopEffect { side, id: None });
            }
        }
    }

    /// Lends the battle to the scripts for one action.
    fn direct(
        &mut self,
        content: &Content,
        reason: MoveEndReason,
        out: &mut Dispatcher,
        act: impl FnOnce(&mut Fight, &mut World<'_>) -> Result<(), FightError>,
    ) -> PerSide<Changes> {
        let Self { live, fighters, timing, drama, winner, rng, .. } = self;
        let Some(Live { fight, players }) = live else { return PerSide::default() };
        let corners = PerSide::from_fn(|side| {
            let mut corner = content.corner(side);
            (corner.dilation, corner.contact) = (fighters[side].dilation, players[side].contact_rule());
            // Without life a fighter's round is over or, under `Endless`, it fights on.
            corner.life = (fighters[side].life.ceil() as u32).max(1);
            corner.full_life = content.rules.life[side].init.ceil() as u32;
            corner
        });
        let mut referee = Referee {
            content,
            fighters,
            players,
            timing,
            drama,
            is_match_over: winner.is_some(),
            reason,
            performers: PerSide::from_fn(|side| Performer::new(content, side)),
            changes: PerSide::default(),
            out,
        };
        let outcome = act(fight, &mut World { corners, phase: Phase::Fight, rng, sink: &mut referee });
        let Referee { mut performers, changes, fighters, players, out, .. } = referee;
        for side in Side::ALL {
            performers[side].pick_voices(&mut fighters[side], rng, out);
            if fight[side].move_on(LaneId::Action).is_none() {
                (players[side].origin, players[side].in_critical_edge) = (Origin::Scripts, false);
            }
        }
        outcome.unwrap_or_else(|fault| out.fail(fault));
        self.note_scripted_moves();
        self.release_photography();
        changes
    }

    pub(crate) fn note_scripted_moves(&mut self) {
        let Some(Live { fight, .. }) = &self.live else { return };
        for side in Side::ALL {
            let frame = fight[side].last_frame_on(LaneId::Action).map(DilatedTime);
            self.fighters[side].scripted = fight[side].move_on(LaneId::Action).zip(frame);
        }
    }
}
