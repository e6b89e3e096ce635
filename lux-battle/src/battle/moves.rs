//! A move from its start to its end, and what its entries do.

use lux_audio_sim::{
    CueRequest, CueScheduler, DISPATCHER_PALETTE, Family, SecondaryAction, SecondaryActionStack,
};
use lux_core::{Effect, Side};
use lux_trace::InactiveType;

use super::fighter::RunningMove;
use super::{Battle, Dispatch, Dispatcher, Ignored, MoveRefusal, Notice};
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
        content.timeline(side, key).ok_or(MoveRefusal::NotLoaded(side, key))?;
        self.end_move(content, side, MoveEndReason::Replaced, out);
        self.photography.forbid();
        let fighter = &mut self.fighters[side];
        fighter.running = Some(RunningMove { key, scheduler: CueScheduler::default() });
        fighter.stopping = false;
        out.notice(Notice::MoveStart { side, key });
        Ok(())
    }

    pub(super) fn stop_now(&mut self, content: &Content, side: Side, out: &mut Dispatcher) {
        self.end_move(content, side, MoveEndReason::Stopped, out);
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
        let draw = shared_rand.map_or_else(|| self.rng.draw(), u32::from);
        self.fighters[side].post_attack_delay = (1 + draw % MAX_POST_ATTACK_DELAY) as u8;
    }

    /// Drops the running move, if there is one, with its pending entries, and fires its `on_exit`.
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
        if self.fighters[side.opponent()].running.is_none() {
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
        let routed = |request: CueRequest| match request.family {
            Family::Voice => {
                Dispatch::Play(content.routing.voice(side, content.character(side), request.cue))
            }
            _ => Dispatch::Play(request),
        };
        let fighter = &mut self.fighters[side];
        let mut stack = SecondaryActionStack::default();
        for effect in effects {
            match *effect {
                Effect::Sound { .. } | Effect::Voice { .. } | Effect::VoiceGroup { .. } => {
                    let submitted =
                        SecondaryAction::of(effect, side).map_or(Ok(None), |action| stack.submit(action));
                    if let Some(Some(request)) = out.unless_ignored(submitted) {
                        out.push(routed(request));
                    }
                }
                Effect::StopSound { cue, sheet } => {
                    out.push(Dispatch::Stop(CueRequest::sound(side, sheet, cue)))
                }
                Effect::Palette { target, frames } => {
                    out.unless_ignored(fighter.palette.trigger(target, frames, DISPATCHER_PALETTE));
                }
                Effect::TraceOn { tag, kind, life } => {
                    out.notice(Notice::TraceOn { side, tag });
                    out.unless_ignored(fighter.traces.open(tag, kind, life));
                }
                Effect::TraceOff { tag } => {
                    out.notice(Notice::TraceOff { side, tag });
                    out.unless_ignored(fighter.traces.close(tag, InactiveType::Standard));
                }
            }
        }
        stack.drain(side, &mut fighter.last_pick, &mut self.rng, |request| out.push(routed(request)));
    }
}
