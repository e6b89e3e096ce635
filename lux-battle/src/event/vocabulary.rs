//! The fields that each event has and the values that they take, so that an expectation with a slip in
//! it is an error and not a check that can never match.

use lux_audio_sim::audit::EndReason;
use lux_audio_sim::sound_path::CueGate;
use lux_audio_sim::{Bus, Family};
use lux_core::{PauseType, SheetType, Side, StepKind};

use crate::battle::{MoveEndReason, Winner};

/// Each event's name, and its fields other than `event` and `tick`.
static EVENTS: [(&str, &[&str]); 20] = [
    ("cue", &["frame", "step", "side", "family", "sheet", "cue", "gate", "handle", "bank", "late", "reason"]),
    ("voice_end", &["frame", "step", "handle", "reason"]),
    ("move_start", &["frame", "step", "side", "move"]),
    ("move_end", &["frame", "step", "side", "move", "player", "reason"]),
    ("palette", &["frame", "step", "side", "value"]),
    ("trace_on", &["frame", "step", "side", "tag"]),
    ("trace_off", &["frame", "step", "side", "tag"]),
    ("trail_end", &["frame", "step", "side", "tag"]),
    ("slot", &["frame", "step", "side", "tag", "live", "countdown", "hilt", "tip"]),
    ("dilation", &["frame", "step", "side", "value"]),
    ("hitstop", &["frame", "step", "side", "frames"]),
    ("life", &["frame", "step", "side", "value"]),
    ("round_end", &["frame", "step", "winner"]),
    ("match_end", &["frame", "step", "winner"]),
    ("zero_delta", &["frame", "step"]),
    ("ignored", &["frame", "step", "reason"]),
    ("bus", &["bus", "level"]),
    ("tool", &["do", "gates", "on", "type", "frames", "side", "bits", "bus"]),
    ("rollback", &["to", "frames"]),
    ("summary", &["ticks", "frames", "hash", "voices", "audit"]),
];

const TOOLS: [&str; 11] = [
    "freeze",
    "step",
    "resume",
    "pause",
    "fast_forward",
    "rollback",
    "rewind",
    "mute",
    "audio_bits",
    "audio_component",
    "duck",
];

/// What a field holds.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Domain {
    Bool,
    Whole,
    Real,
    OneOf(Vec<&'static str>),
    Move,
    Text,
    Point,
    Gates,
    Audit,
}

/// The fields that lines of this event have, or that any line can have, with repeats.
pub fn each_field(event: Option<&str>) -> impl Iterator<Item = &'static str> {
    let events = EVENTS.iter().filter(move |(name, _)| event.is_none_or(|event| event == *name));
    ["event", "tick"].into_iter().chain(events.flat_map(|(_, fields)| fields.iter().copied()))
}

/// [`each_field`] without repeats.
pub fn fields_of(event: Option<&str>) -> Vec<&'static str> {
    let mut all = Vec::new();
    for field in each_field(event) {
        if !all.contains(&field) {
            all.push(field);
        }
    }
    all
}

/// What a field holds, in one event or in any.
pub fn domain(event: Option<&str>, field: &str) -> Domain {
    Domain::OneOf(match (event, field) {
        (_, "event") => EVENTS.map(|(name, _)| name).into(),
        (_, "step") => StepKind::ALL.map(StepKind::name).into(),
        (_, "side") => Side::ALL.map(Side::name).into(),
        (_, "family") => Family::ALL.map(Family::name).into(),
        (_, "sheet") => SheetType::ALL.map(SheetType::name).into(),
        (_, "gate") => CueGate::ALL.map(CueGate::name).into(),
        (_, "winner") => Winner::ALL.map(Winner::name).into(),
        (_, "bus") => Bus::ALL.map(Bus::name).into(),
        (_, "type") => PauseType::ALL.map(PauseType::name).into(),
        (_, "do") => TOOLS.into(),
        (Some("voice_end"), "reason") => EndReason::ALL.map(EndReason::name).into(),
        (Some("move_end"), "reason") => MoveEndReason::ALL.map(MoveEndReason::name).into(),
        (_, "reason" | "bank" | "hash") => return Domain::Text,
        (_, "live" | "on") => return Domain::Bool,
        (_, "value" | "level") => return Domain::Real,
        (_, "hilt" | "tip") => return Domain::Point,
        (_, "move") => return Domain::Move,
        (_, "gates") => return Domain::Gates,
        (_, "audit") => return Domain::Audit,
        _ => return Domain::Whole,
    })
}
