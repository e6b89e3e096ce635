//! What a move's effects do, whether it was authored or comes from a script.

use lux_audio_sim::{CueRequest, DISPATCHER_PALETTE, Family, SecondaryAction, SecondaryActionStack};
use lux_core::{BattleRng, Effect, Side};
use lux_trace::InactiveType;

use super::dispatcher::{Dispatch, Dispatcher, Notice};
use super::fighter::Fighter;
use crate::content::Content;

/// One fighter's effects of one step.
pub(super) struct Performer<'a> {
    content: &'a Content,
    side: Side,
    stack: SecondaryActionStack,
}

impl<'a> Performer<'a> {
    #[inline]
    pub(super) fn new(content: &'a Content, side: Side) -> Self {
        Self { content, side, stack: SecondaryActionStack::default() }
    }

    #[inline]
    pub(super) fn perform(&mut self, effect: &Effect, fighter: &mut Fighter, out: &mut Dispatcher) {
        let side = self.side;
        match *effect {
            Effect::Sound { .. } | Effect::Voice { .. } | Effect::VoiceGroup { .. } => {
                let submitted =
                    SecondaryAction::of(effect, side).map_or(Ok(None), |action| self.stack.submit(action));
                if let Some(Some(request)) = out.unless_ignored(submitted) {
                    out.push(routed(self.content, side, request));
                }
            }
            Effect::StopSound { cue, sheet } => out.push(Dispatch::Stop(CueRequest::sound(side, sheet, cue))),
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

    /// Plays a line of each voice group that has waited.
    #[inline]
    pub(super) fn pick_voices(&mut self, fighter: &mut Fighter, rng: &mut BattleRng, out: &mut Dispatcher) {
        let Self { content, side, stack } = self;
        stack.drain(*side, &mut fighter.last_pick, rng, |request| out.push(routed(content, *side, request)));
    }
}

fn routed(content: &Content, side: Side, request: CueRequest) -> Dispatch {
    Dispatch::Play(match request.family {
        Family::Voice => content.routing.voice(side, content.character(side), request.cue),
        _ => request,
    })
}
