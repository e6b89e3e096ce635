//! What a line of the timeline says.

use lux_audio_sim::Bus;
use lux_audio_sim::listener::Counts;
use lux_audio_sim::sound_path::{CueLine, EffectLine, VoiceEnd};
use lux_core::{Frame, Side, StateHash, StepKind, Tick};
use lux_trace::Slot;

use crate::battle::{Ignored, Notice, Questions};
use crate::tool::Tool;

/// One line of the timeline. [`Event::line`] gives its JSON form.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The tick on which it happened.
    pub tick: Tick,
    /// The frame and the kind of the step that made it, if one did.
    pub step: Option<(Frame, StepKind)>,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] says.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum EventKind {
    /// A cue was asked for, or played late.
    Cue(CueLine),
    /// A voice ended.
    VoiceEnd(VoiceEnd),
    /// A visual effect was asked for, or was started or stopped late.
    Effect(EffectLine),
    /// The battle changed, or ignored something.
    Notice(Notice),
    /// An open trace slot after a step. Only with [`Options::detail`](crate::Options::detail).
    Slot { side: Side, slot: Slot },
    /// A bus that is lowered on this tick. Only with [`Options::detail`](crate::Options::detail).
    Bus { bus: Bus, level: f32 },
    /// A tool action was taken.
    Tool(Tool),
    /// The host went back `frames` frames to rerun them, starting with `to`.
    Rollback { to: Frame, frames: u32 },
    /// The input that `side` gave for the frame `of` has come, `late` frames after that frame first ran.
    Arrival { side: Side, of: Frame, late: u32 },
    /// The peer runs no frame on this tick, since it still lacks the input of `side` for the frame `of`.
    Wait { side: Side, of: Frame },
    /// A step ran while the dilation gate held, which corrupts the real game.
    ZeroDelta,
    /// The run is over.
    Summary(Summary),
}

impl From<Ignored> for EventKind {
    fn from(why: Ignored) -> Self {
        Self::Notice(Notice::Ignored(why))
    }
}

/// How a run came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The ticks that have run.
    pub ticks: u32,
    /// The next frame to run.
    pub frames: Frame,
    /// The battle's hash.
    pub hash: StateHash,
    /// How many voices still play.
    pub voices: usize,
    /// What was heard, against the last run of each frame.
    pub audit: Counts,
    /// What scripts have asked in every step so far, with [`Options::count_questions`](crate::Options::count_questions).
    pub questions: Option<Questions>,
}

impl EventKind {
    /// Whether only a run with [`Options::detail`](crate::Options::detail) has this.
    pub const fn is_detail(&self) -> bool {
        matches!(self, Self::Slot { .. } | Self::Bus { .. })
    }
}
