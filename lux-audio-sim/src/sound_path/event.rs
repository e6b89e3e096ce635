//! The lines that the sound path reports.

use std::fmt;

use lux_core::{Frame, Side, StepKind};
use serde::{Serialize, Serializer};

use super::settings::EFFECT_CHANNEL;
use crate::call::{Key, Length, Target};
use crate::driver::{EndReason, Message, Outcome, Report};
use crate::ledger::{Refusal, Request};
use crate::listener::Finding;
use crate::player::{Silence, VoiceHandle};
use crate::request::{CueRequest, Source};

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
#[non_exhaustive]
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
            Self::TooLate => "gate: its frame was skipped, or it is over and its stop would hit another",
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
#[non_exhaustive]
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
    /// Whether it started a voice that loops.
    #[serde(skip)]
    pub loops: bool,
}

/// A `voice_end` line. Its serde form has the line's own fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VoiceEnd {
    /// The voice.
    pub handle: VoiceHandle,
    /// Why it ended.
    pub reason: EndReason,
    /// The step that ended it. A voice that finishes has none.
    #[serde(skip)]
    pub step: Option<(Frame, StepKind)>,
}

/// An `effect` line: a visual effect is asked for, or is started or stopped late.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectLine {
    /// Whose it is.
    pub side: Side,
    /// The effect. A stop of all has [`EVERY_ID`](crate::ledger::EVERY_ID).
    pub id: u32,
    /// Whether it starts or stops.
    pub on: bool,
    /// What became of it.
    pub gate: CueGate,
    /// The frame and the kind of the step that asked.
    pub step: (Frame, StepKind),
}

/// One thing that the sound path reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SoundEvent {
    /// A cue was asked for, or played late.
    Cue(CueLine),
    /// A voice ended.
    VoiceEnd(VoiceEnd),
    /// A visual effect was asked for.
    Effect(EffectLine),
    /// The ledger is about to be told this.
    Message(Message),
    /// The listener is sure of a fault, which may lie many frames back.
    Finding(Finding),
}

/// Where in the run the path is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    pub step: (Frame, StepKind),
    pub live_frame: Frame,
}

impl Moment {
    #[inline(never)]
    pub fn line(&self, report: Report) -> Option<SoundEvent> {
        match report {
            Report::Start(asked, outcome) => self.start_line(asked, outcome),
            Report::Stop { target, is_delivered } => {
                let gate = if is_delivered { CueGate::Submitted } else { CueGate::Suppressed };
                effect_line(Target::key(target).ok()?, false, gate, self.step)
            }
            Report::End(key, handle, reason) => {
                let step = (reason != EndReason::Finished).then_some(self.step);
                (key.channel != EFFECT_CHANNEL).then_some(SoundEvent::VoiceEnd(VoiceEnd {
                    handle,
                    reason,
                    step,
                }))
            }
            Report::Finding(finding) => Some(SoundEvent::Finding(finding)),
            Report::Set(..) => None,
        }
    }

    fn start_line(&self, asked: Request<Source>, outcome: Outcome) -> Option<SoundEvent> {
        let Request { key, frame, step, payload: source, .. } = asked;
        let (gate, reason, handle) = match outcome {
            Outcome::Delivered(Ok(voice)) if voice.is_ducked() => {
                (CueGate::Ducked, Some(Reason::Ducked), Some(voice.handle))
            }
            Outcome::Delivered(Ok(voice)) => (CueGate::Submitted, None, Some(voice.handle)),
            Outcome::Delivered(Err(silence)) => {
                let gate = if silence.is_muted() { CueGate::Muted } else { CueGate::Failed };
                (gate, Some(Reason::Player(silence)), None)
            }
            Outcome::Refused(Refusal::Undecided) => return None,
            Outcome::Refused(Refusal::Hidden | Refusal::Misuse(_)) => {
                (CueGate::Suppressed, Some(Reason::Hidden), None)
            }
            Outcome::Refused(Refusal::Deferred) => (CueGate::Deferred, Some(Reason::Deferred), None),
            Outcome::Refused(Refusal::Repeat(sound)) => (
                CueGate::Deduped,
                Some(Reason::Repeat),
                sound.and_then(|sound| sound.native).map(VoiceHandle),
            ),
            Outcome::Dropped => (CueGate::Suppressed, Some(Reason::TooLate), None),
        };
        let Some(request) = source.request(key) else { return effect_line(key, true, gate, (frame, step)) };
        let has_started = matches!(outcome, Outcome::Delivered(Ok(_)));
        let (late, loops) = (
            has_started.then(|| self.live_frame.since(frame)),
            has_started && source.length == Length::Endless,
        );
        Some(SoundEvent::Cue(CueLine { request, frame, step, gate, handle, late, reason, loops }))
    }
}

fn effect_line(key: Key, on: bool, gate: CueGate, step: (Frame, StepKind)) -> Option<SoundEvent> {
    let side = Side::from_index(key.owner.into()).filter(|_| key.channel == EFFECT_CHANNEL)?;
    Some(SoundEvent::Effect(EffectLine { side, id: key.id, on, gate, step }))
}
