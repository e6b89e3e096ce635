use std::fmt;

use lux_core::Frame;

use super::ducking::Bus;
use crate::call::Length;
use crate::ledger::Handle;
use crate::mixer::Playing;
use crate::request::{CueRequest, Source};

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

/// What the player keeps with each copy in its mixer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    /// A number that no other copy of the run has.
    pub serial: u64,
    pub handle: VoiceHandle,
    pub source: Source,
    /// The ledger's handle and the frame that asked, if it came through a ledger.
    pub asked: Option<(Handle, Frame)>,
}

impl Playing<Origin> {
    pub(crate) fn voice(&self) -> Option<Voice> {
        let (request, loops) = (self.tag.source.request(self.key)?, self.length == Length::Endless);
        Some(Voice { handle: self.tag.handle, request, is_newest: self.is_newest, loops })
    }
}

/// A cue that is playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Voice {
    /// Its id.
    pub handle: VoiceHandle,
    /// What started it.
    pub request: CueRequest,
    /// Whether no later copy of its side, sheet and cue has started, so that a stop can reach it.
    pub is_newest: bool,
    loops: bool,
}

impl Voice {
    /// Whether it plays until it is stopped.
    #[inline]
    pub fn loops(&self) -> bool {
        self.loops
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
