//! The lines that the sound path reports.

use std::fmt;

use lux_core::{CueId, Frame, SheetType, Side, StepKind};
use serde::{Serialize, Serializer};

use crate::audit::{EndReason, Heard};
use crate::ledger::{Handle, Key};
use crate::{CueRequest, Silence, VoiceHandle};

lux_core::named_enum! {
    /// What became of a cue: the first of these that applies, from the last to the first.
    pub enum CueGate: "gate" {
        /// It started a voice.
        Submitted => "submitted",
        /// It started a voice on a bus that is lowered.
        Ducked => "ducked",
        /// The sheet or the cue is missing.
        Failed => "failed",
        /// Its fighter is muted.
        Muted => "muted",
        /// The ledger keeps its step silent.
        Suppressed => "suppressed",
        /// The ledger has let it through before.
        Deduped => "deduped",
        /// The ledger holds it back. It is reported again if it plays.
        Deferred => "deferred",
    }
}

/// Why a cue is not heard as it was asked for. Each message begins with the layer at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The player refused it.
    Player(Silence),
    /// Its bus is lowered.
    Ducked,
    /// The ledger keeps its step silent.
    Hidden,
    /// The ledger has let it through before.
    Repeat,
    /// The ledger holds it back.
    Deferred,
    /// The ledger found it too late to play.
    TooLate,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Player(silence) => return silence.fmt(f),
            Self::Ducked => "ducking: its bus is lowered",
            Self::Hidden => "gate: the policy keeps this step silent",
            Self::Repeat => "gate: an earlier run already asked for it",
            Self::Deferred => "gate: the policy holds it back for now",
            Self::TooLate => "gate: its frame was skipped, or a newer copy plays",
        })
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A `cue` line. Its serde form has the line's own fields, without the frame and the step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct CueLine {
    /// What was asked for.
    #[serde(flatten)]
    pub request: CueRequest,
    /// The frame that asked, even if the cue plays later.
    #[serde(skip)]
    pub frame: Frame,
    /// The kind of step that asked.
    #[serde(skip)]
    pub step: StepKind,
    /// What became of it.
    pub gate: CueGate,
    /// The voice that it started or kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handle: Option<VoiceHandle>,
    /// If it started a voice, this tick's live frame less its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<u32>,
    /// Why its gate is not `submitted`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The ledger's handle, which unlike the game's is not used again.
    #[serde(skip)]
    pub logical: Handle,
    /// Whether it started a voice that loops.
    #[serde(skip)]
    pub loops: bool,
}

/// A `voice_end` line. Its serde form has the line's own fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct VoiceEnd {
    /// The voice.
    pub handle: VoiceHandle,
    /// Why it ended.
    pub reason: EndReason,
    /// The step that ended it. A voice that finishes has none.
    #[serde(skip)]
    pub step: Option<(Frame, StepKind)>,
    /// The ledger's handle for it.
    #[serde(skip)]
    pub logical: Handle,
}

/// One line of the sound path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SoundEvent {
    /// A cue was asked for, or played late.
    Cue(CueLine),
    /// A voice ended.
    VoiceEnd(VoiceEnd),
}

impl SoundEvent {
    /// The frame and the kind of the step that made this line.
    #[inline]
    pub fn step(&self) -> Option<(Frame, StepKind)> {
        match self {
            Self::Cue(cue) => Some((cue.frame, cue.step)),
            Self::VoiceEnd(end) => end.step,
        }
    }

    /// What this line tells an [`Audit`](crate::audit::Audit).
    #[inline]
    pub fn heard(&self) -> Option<Heard> {
        let cue = match self {
            Self::Cue(cue) => cue,
            Self::VoiceEnd(end) => {
                return Some(Heard::Ended { voice: end.logical.bits(), reason: end.reason });
            }
        };
        let (key, frame, voice) = (cue.request.into(), cue.frame, cue.logical.bits());
        Some(match cue.gate {
            CueGate::Submitted | CueGate::Ducked => {
                Heard::Started { key, frame, voice, handle: cue.handle?, late: cue.late?, loops: cue.loops }
            }
            CueGate::Deduped => Heard::Kept { frame, voice },
            CueGate::Muted => Heard::Muted { key, frame },
            CueGate::Deferred => Heard::Deferred { key, frame },
            CueGate::Suppressed | CueGate::Failed => return None,
        })
    }
}

/// The owner of the stage's cues, which have no side.
const STAGE: u8 = 2;

impl From<CueRequest> for Key {
    #[inline]
    fn from(request: CueRequest) -> Self {
        let owner = request.side.map_or(STAGE, |side| side as u8);
        Self { channel: request.sheet as u8, owner, id: request.cue.0, sub_id: 0 }
    }
}

/// The emulator's name for a ledger [`Key`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct CueName {
    /// The key's owner.
    pub side: Option<Side>,
    /// The key's channel.
    pub sheet: SheetType,
    /// The key's id.
    pub cue: CueId,
}

impl CueName {
    /// The name of a key that was made from a [`CueRequest`].
    #[inline]
    pub fn of(key: Key) -> Option<Self> {
        let sheet = SheetType::from_index(key.channel.into())?;
        Some(Self { side: Side::from_index(key.owner.into()), sheet, cue: CueId(key.id) })
    }
}
