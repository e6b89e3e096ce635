use std::fmt;

use super::Bus;
use crate::CueRequest;

/// The game's id for a voice in flight. It comes from C `rand`, so it differs from run to run, and
/// may be used again once its voice has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(transparent)]
pub struct VoiceHandle(pub u32);

impl VoiceHandle {
    /// What the game returns when it starts no voice.
    pub const FAILED: Self = Self(0xFFFF_FFFF);
}

impl fmt::Display for VoiceHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The end of a voice that loops.
pub(super) const NEVER: u64 = u64::MAX;

/// A cue that is playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Voice {
    /// Its id.
    pub handle: VoiceHandle,
    /// What started it.
    pub request: CueRequest,
    /// Whether no later copy of its side, sheet and cue has started, so that a stop can reach it.
    pub is_newest: bool,
    pub(super) last_tick: u64,
}

impl Voice {
    /// Whether it plays until it is stopped.
    #[inline]
    pub fn loops(&self) -> bool {
        self.last_tick == NEVER
    }
}

/// A voice that has just started.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Started {
    /// Its id.
    pub handle: VoiceHandle,
    /// Whether it plays until it is stopped.
    pub loops: bool,
    /// The bus that it plays on.
    pub bus: Bus,
    /// How loud ducking lets it start, from 0 to 1.
    pub gain: f32,
    /// The oldest voice, if it had to end to make room.
    pub stolen: Option<Voice>,
}

impl Started {
    /// Whether ducking has its bus below full level.
    #[inline]
    pub fn is_ducked(&self) -> bool {
        self.gain < 1.0
    }
}
