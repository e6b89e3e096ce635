//! Each event's name and fields. A new event is a variant of [`Notice`] or [`EventKind`], and a row here.

use lux_audio_sim::driver::EndReason;
use lux_audio_sim::listener::Counts;
use lux_audio_sim::sound_path::CueGate;
use lux_audio_sim::{Bus, Family};
use lux_core::{SheetType, Side};
use lux_moves::ContactResult;

use super::kind::EventKind;
use crate::battle::{MoveEndReason, Notice, Winner};
use crate::content::Content;
use crate::field::{Bank, Declared, Field, FieldValue, Id, OrNull, Text};
use crate::move_key::MoveKey;

/// One row of the table, without its values.
pub(super) struct Row {
    pub(super) name: &'static str,
    /// Whether a step can make it, which gives it a `frame` and a `step`.
    pub(super) has_step: bool,
    pub(super) fields: &'static [Declared],
}

macro_rules! events {
    ($($name:literal, $has_step:literal, $pattern:pat => { $($field:literal: $type:ty = $value:expr),* })*) => {
        pub(super) static EVENTS: &[Row] = &[$(
            Row { name: $name, has_step: $has_step, fields: &[$(($field, <$type>::domain)),*] }
        ),*];

        impl EventKind {
            /// The value of the line's `event` field.
            #[inline]
            #[allow(unused_variables)]
            pub const fn name(&self) -> &'static str {
                match *self {
                    $($pattern => $name,)*
                }
            }

            pub(super) fn fields(&self, content: &Content, mut visit: impl FnMut(&'static str, Field<'_>)) {
                match *self {
                    $($pattern => { $(<$type>::visit(&$value, $field, content, &mut visit);)* })*
                }
                if let Self::Tool(tool) = self {
                    tool.fields(content, visit);
                }
            }
        }
    };
}

events! {
    "cue", true, EventKind::Cue(cue) => {
        "side": OrNull<Side> = OrNull(cue.request.side),
        "family": Family = cue.request.family,
        "sheet": SheetType = cue.request.sheet,
        "cue": Id = Id(cue.request.cue.0),
        "gate": CueGate = cue.gate,
        "handle": Option<u32> = cue.handle.map(|handle| handle.0),
        "bank": Bank = Bank(cue.request.sheet),
        "late": Option<u32> = cue.late,
        "reason": Option<Text<'_>> = cue.reason.as_ref().map(|reason| Text(reason))
    }
    "voice_end", true, EventKind::VoiceEnd(end) => {
        "handle": u32 = end.handle.0, "reason": EndReason = end.reason
    }
    "effect", true, EventKind::Effect(effect) => {
        "side": Side = effect.side, "id": Id = Id(effect.id), "on": bool = effect.on, "gate": CueGate = effect.gate
    }
    "move_start", true, EventKind::Notice(Notice::MoveStart { side, key }) => {
        "side": Side = side, "move": MoveKey = key
    }
    "move_end", true, EventKind::Notice(Notice::MoveEnd { side, key, reason }) => {
        "side": Side = side,
        "move": MoveKey = key,
        "player": u32 = side.player_number().into(),
        "reason": MoveEndReason = reason
    }
    "palette", true, EventKind::Notice(Notice::Palette { side, value }) => {
        "side": Side = side, "value": f32 = value
    }
    "trace_on", true, EventKind::Notice(Notice::TraceOn { side, tag }) => {
        "side": Side = side, "tag": u32 = tag.into()
    }
    "trace_off", true, EventKind::Notice(Notice::TraceOff { side, tag }) => {
        "side": Side = side, "tag": u32 = tag.into()
    }
    "trail_end", true, EventKind::Notice(Notice::TrailEnd { side, tag }) => {
        "side": Side = side, "tag": u32 = tag.into()
    }
    "slot", true, EventKind::Slot { side, slot } => {
        "side": Side = side,
        "tag": u32 = slot.tag().get().into(),
        "live": bool = slot.is_live(),
        "countdown": u32 = slot.countdown().into(),
        "hilt": OrNull<[f32; 3]> = OrNull(slot.segment().map(|blade| blade.hilt().into())),
        "tip": OrNull<[f32; 3]> = OrNull(slot.segment().map(|blade| blade.tip().into()))
    }
    "dilation", true, EventKind::Notice(Notice::Dilation { side, value }) => {
        "side": Side = side, "value": f32 = value
    }
    "hitstop", true, EventKind::Notice(Notice::Hitstop { side, frames }) => {
        "side": Side = side, "frames": u32 = frames
    }
    "contact", true, EventKind::Notice(Notice::Contact { side, result, damage }) => {
        "side": Side = side, "result": ContactResult = result, "damage": u32 = damage.into()
    }
    "life", true, EventKind::Notice(Notice::Life { side, value }) => {
        "side": Side = side, "value": f32 = value
    }
    "round_end", true, EventKind::Notice(Notice::RoundEnd { winner }) => { "winner": Winner = winner }
    "match_end", true, EventKind::Notice(Notice::MatchEnd { winner }) => { "winner": Winner = winner }
    "zero_delta", true, EventKind::ZeroDelta => {}
    "ignored", true, EventKind::Notice(Notice::Ignored(why)) => { "reason": Text<'_> = Text(&why) }
    "bus", false, EventKind::Bus { bus, level } => { "bus": Bus = bus, "level": f32 = level }
    // Its fields are those that the tool declares.
    "tool", false, EventKind::Tool(_) => {}
    "rollback", false, EventKind::Rollback { to, frames } => { "to": u32 = to.0, "frames": u32 = frames }
    "arrival", false, EventKind::Arrival { side, of, late } => {
        "side": Side = side, "of": u32 = of.0, "late": u32 = late
    }
    "wait", false, EventKind::Wait { side, of } => { "side": Side = side, "of": u32 = of.0 }
    "summary", false, EventKind::Summary(summary) => {
        "ticks": u32 = summary.ticks,
        "frames": u32 = summary.frames.0,
        "hash": Text<'_> = Text(&summary.hash),
        "voices": u32 = summary.voices as u32,
        "audit": Counts = summary.audit,
        "questions": Option<u32> = summary.questions.map(|questions| questions.asked),
        "defaulted": Option<u32> = summary.questions.map(|questions| questions.defaulted)
    }
}
