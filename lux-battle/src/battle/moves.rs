//! A move from its start to its end.

use lux_audio_sim::CueScheduler;
use lux_core::{Effect, Side};

use super::fighter::RunningMove;
use super::performer::Performer;
use super::{Battle, Dispatcher, Ignored, MoveRefusal, Notice};
use crate::content::Content;
use crate::move_key::MoveKey;

const MAX_POST_ATTACK_DELAY: u32 = 5;

lux_core::named_enum! {
    /// Why a move ended. Of the game's finish reasons only 1, for a stop, is documented.
    #[non_exhaustive]
    pub enum MoveEndReason: "reason" {
        /// It ran its length.
        Finished => "finished",
        /// It was told to stop.
        Stopped = 1 => "stopped",
        /// Another move took its place.
        Replaced => "replaced",
        /// Its round ended.
        RoundEnd => "round_end",
    }
}

impl Battle {
    pub(super) fn play_now(
        &mut self,
        content: &Content,
        side: Side,
        key: MoveKey,
        out: &mut Dispatcher,
    ) -> Result<(), MoveRefusal> {
        if !content.has_move(side, key) {
            return Err(MoveRefusal::NotLoaded(side, key));
        }
        self.end_move(content, side, MoveEndReason::Replaced, out);
        if let Some(id) = key.id().filter(|_| content.timeline(side, key).is_none()) {
            self.play_script(content, side, id, out);
        } else {
            self.stop_script(content, side, MoveEndReason::Replaced, out);
            self.fighters[side].running = Some(RunningMove { key, scheduler: CueScheduler::default() });
            out.notice(Notice::MoveStart { side, key });
        }
        self.photography.forbid();
        self.fighters[side].stopping = false;
        Ok(())
    }

    pub(super) fn stop_now(&mut self, content: &Content, side: Side, out: &mut Dispatcher) {
        self.end_move(content, side, MoveEndReason::Stopped, out);
        self.stop_script(content, side, MoveEndReason::Stopped, out);
        self.photography.restore();
        self.fighters[side].stopping = true;
    }

    #[inline(always)]
    pub(super) fn run_move(
        &mut self,
        content: &Content,
        side: Side,
        shared_rand: Option<u16>,
        out: &mut Dispatcher,
    ) {
        let fighter = &mut self.fighters[side];
        let Some(RunningMove { key, scheduler }) = &mut fighter.running else { return };
        let Some(timeline) = content.timeline(side, *key) else { return };
        let due = scheduler.step(timeline, fighter.dilation);
        let scheduler = *scheduler;
        if !due.is_empty() {
            self.fire(content, side, due.iter().map(|entry| &entry.payload), out);
        }
        if scheduler.is_finished(timeline) {
            let pending = (timeline.entries().len() as u32).saturating_sub(scheduler.fired());
            self.finish_move(content, side, pending, shared_rand, out);
        }
    }

    fn finish_move(
        &mut self,
        content: &Content,
        side: Side,
        pending: u32,
        shared_rand: Option<u16>,
        out: &mut Dispatcher,
    ) {
        if pending > 0 {
            out.ignore(Ignored::EntriesPastEnd(side, pending));
        }
        self.end_move(content, side, MoveEndReason::Finished, out);
        self.draw_delay(side, shared_rand);
    }

    pub(super) fn draw_delay(&mut self, side: Side, shared_rand: Option<u16>) {
        let draw = shared_rand.map_or_else(|| self.rng.draw(), u32::from);
        self.fighters[side].post_attack_delay = (1 + draw % MAX_POST_ATTACK_DELAY) as u8;
    }

    /// Drops the authored move, if there is one, with its pending entries, and fires its `on_exit`.
    pub(super) fn end_move(
        &mut self,
        content: &Content,
        side: Side,
        reason: MoveEndReason,
        out: &mut Dispatcher,
    ) {
        let Some(RunningMove { key, .. }) = self.fighters[side].running.take() else { return };
        if let Some(timeline) = content.timeline(side, key) {
            self.fire(content, side, timeline.on_exit().iter(), out);
        }
        // `stop_move` gives its notice at once, a step before the move is dropped.
        if !self.fighters[side].stopping {
            out.notice(Notice::MoveEnd { side, key, reason });
        }
        self.release_photography();
    }

    /// Gives the photography flag back once no move forbids it.
    pub(super) fn release_photography(&mut self) {
        let is_played = |side| self.live.as_ref().is_some_and(|live| live.players[side].is_in_played_move());
        if Side::ALL.into_iter().all(|side| self.fighters[side].running.is_none() && !is_played(side)) {
            self.photography.restore();
        }
    }

    fn fire<'a>(
        &mut self,
        content: &Content,
        side: Side,
        effects: impl Iterator<Item = &'a Effect>,
        out: &mut Dispatcher,
    ) {
        let (fighter, mut performer) = (&mut self.fighters[side], Performer::new(content, side));
        effects.for_each(|effect| performer.perform(effect, fighter, out));
        performer.pick_voices(fighter, &mut self.rng, out);
    }
}
