//! The things that a timeline shows.

use std::fmt;

use lux_core::{CueId, Effect};
use serde::Serialize;

use super::names;
use crate::effects::{self, START_VISUAL, STOP_VISUAL};
use crate::live::happening::Happening;
use crate::live::probe::Probe;
use crate::move_id::MoveId;

const SET_SPEED: i16 = 0x18;
const DROP_TRANSITION: i16 = 0x33;

/// Something that a move does. It prints as its `do` and its fields.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Starts a visual effect.
    Visual {
        /// Which.
        id: u16,
    },
    /// Stops one.
    StopVisual {
        /// Which.
        id: u16,
    },
    /// Changes the move's speed.
    Speed {
        /// The new speed; 100 is normal.
        percent: f32,
        /// The frames that it takes to reach that.
        over: i16,
    },
    /// Picks another of the move's attack rows.
    Variant {
        /// Which.
        variant: i16,
    },
    /// Asks for a transition.
    GoTo {
        /// The next move.
        to: MoveId,
        /// Its lane.
        lane: u8,
        /// The frame at which it is entered.
        entry_frame: u16,
        /// The frame of this move that the change waits for.
        at: Option<u16>,
    },
    /// Drops the transition that waits.
    DropTransition,
    /// Ends the move early.
    End,
    /// Puts the opponent in a move.
    Grapple {
        /// Which.
        to: MoveId,
    },
    /// One of the effects above, whose arguments come from outside the move.
    Unknown {
        /// The effect's number.
        effect: u16,
    },
    /// A sound, a voice or a trail.
    #[serde(untagged)]
    Effect(Effect),
}

impl Action {
    /// How many words of an effect matter, its number included, if timelines show it.
    pub(super) fn words_of(effect: i16) -> Option<usize> {
        match effect {
            SET_SPEED => return Some(3),
            DROP_TRANSITION => return Some(1),
            0x1A | 0x2B | START_VISUAL | STOP_VISUAL => return Some(2),
            _ => {}
        }
        let mut count = 0;
        let translated = effects::translate(|index| {
            count = count.max(index + 1);
            Some(if index == 0 { effect } else { 0 })
        });
        translated.map(|_| count)
    }

    pub(super) fn of_effect(words: &[i16], probe: &mut Probe<'_>) -> Option<Self> {
        let before = *probe.lane();
        let happening = probe.perform(words);
        let after = std::mem::replace(probe.lane(), before);
        match happening {
            Some(Happening::Visual { id, on: true }) => Some(Self::Visual { id }),
            Some(Happening::Visual { id, on: false }) => Some(Self::StopVisual { id }),
            Some(Happening::Grapple(to)) => Some(Self::Grapple { to }),
            _ if words[0] == DROP_TRANSITION => Some(Self::DropTransition),
            _ if words[0] == SET_SPEED => Some(Self::Speed {
                percent: (after.target_speed * 10_000.0 + 0.5) as u32 as f32 / 100.0,
                over: after.speed_frames as i16,
            }),
            _ => effects::translate(|index| words.get(index).copied()).map(Self::Effect),
        }
    }

    /// The cue that it plays, as a sound or as a voice.
    pub fn cue(self) -> Option<CueId> {
        match self {
            Self::Effect(Effect::Sound { cue, .. } | Effect::Voice { cue }) => Some(cue),
            _ => None,
        }
    }

    /// What the sources call its voice, trail or effect.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Effect(Effect::Voice { cue }) => names::voice_category(cue.0 >> 8),
            Self::Effect(Effect::VoiceGroup { group, .. }) => names::voice_group(group),
            Self::Effect(Effect::TraceOn { tag, .. } | Effect::TraceOff { tag }) => names::trail_part(tag),
            Self::Unknown { effect } => names::effect(effect),
            _ => None,
        }
    }

    /// Its `do`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Visual { .. } => "visual",
            Self::StopVisual { .. } => "stop_visual",
            Self::Speed { .. } => "speed",
            Self::Variant { .. } => "variant",
            Self::GoTo { .. } => "go_to",
            Self::DropTransition => "drop_transition",
            Self::End => "end",
            Self::Grapple { .. } => "grapple",
            Self::Unknown { .. } => "unknown",
            Self::Effect(Effect::Sound { .. }) => "sound",
            Self::Effect(Effect::StopSound { .. }) => "stop_sound",
            Self::Effect(Effect::Voice { .. }) => "voice",
            Self::Effect(Effect::VoiceGroup { .. }) => "voice_group",
            Self::Effect(Effect::Palette { .. }) => "palette",
            Self::Effect(Effect::TraceOn { .. }) => "trace_on",
            Self::Effect(Effect::TraceOff { .. }) => "trace_off",
        }
    }

    /// Its fields, in words.
    pub fn details(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            match self {
                Self::Visual { id } | Self::StopVisual { id } => write!(f, "id {id:#x}"),
                Self::Speed { percent, over: ..=0 } => write!(f, "{percent}%"),
                Self::Speed { percent, over } => write!(f, "{percent}% over {over} frames"),
                Self::Variant { variant } => write!(f, "attack {variant}"),
                Self::GoTo { to, lane, entry_frame, at } => {
                    write!(f, "move {to}")?;
                    (lane != 1).then(|| write!(f, " on lane {lane}")).transpose()?;
                    (entry_frame != 0).then(|| write!(f, " from its frame {entry_frame}")).transpose()?;
                    at.map_or(Ok(()), |at| write!(f, ", not before frame {at}"))
                }
                Self::DropTransition => write!(f, "if one waits"),
                Self::End => write!(f, "of the move"),
                Self::Grapple { to } => write!(f, "the opponent goes into {to}"),
                Self::Unknown { effect } => {
                    write!(f, "effect {effect:#x}, with arguments from outside the move")
                }
                Self::Effect(
                    Effect::Sound { cue, .. } | Effect::StopSound { cue, .. } | Effect::Voice { cue },
                ) => write!(f, "cue {:#x} ({cue})", cue.0),
                Self::Effect(Effect::VoiceGroup { group, count }) => {
                    write!(f, "group {group}, count {count}")
                }
                Self::Effect(Effect::Palette { target, frames }) => {
                    write!(f, "target {target}, frames {frames}")
                }
                Self::Effect(Effect::TraceOn { tag, kind, life }) => {
                    write!(f, "tag {tag}")?;
                    kind.map_or(Ok(()), |kind| write!(f, ", kind {kind}"))?;
                    life.map_or(Ok(()), |life| write!(f, ", life {life}"))
                }
                Self::Effect(Effect::TraceOff { tag }) => write!(f, "tag {tag}"),
            }?;
            self.name().map_or(Ok(()), |name| write!(f, " [{name}]"))
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.details())
    }
}
