//! What is chosen when a ledger is made.

use crate::call::{CHANNELS, Channels, StopBy};

/// The deepest rollback, and the farthest rewind, that a ledger can be made for: one minute.
pub const MAX_WINDOW: u32 = 3600;

/// The rollback window of [`Settings::default`].
pub const DEFAULT_WINDOW: u32 = 16;

/// The fewest calls for each frame that a ledger holds. 32 overflowed in a real match.
pub const MIN_CALLS_PER_FRAME: u32 = 64;

/// The most calls that a ledger can be made to hold, over all its frames.
pub const MAX_CALLS: u64 = 1 << 20;

/// The most voices that a ledger follows at once: without finish notices, one for each different cue.
/// Past it, it forgets the oldest, loops last.
pub const MAX_OPEN_VOICES: usize = 1024;

/// The most running loops that a ledger can start again. Past it, a further one is only played and stopped.
pub const MAX_LOOPS: usize = 256;

/// How many frames a cue can move in a rollback and keep its voice.
pub const MAX_DRIFT: u32 = 3;

lux_core::named_enum! {
    /// What a ledger does with the cues of steps that are not live.
    #[derive(Default)]
    pub enum Policy: "policy" {
        /// Plays every request, as the game does. It doubles on a rollback and bursts on a catch-up.
        Stock => "stock",
        /// Plays and stops on live steps only. It loses cues that only the corrected timeline has.
        MuteHidden => "mute-hidden",
        /// Refuses a cue that it has seen before, and sends every stop. Wrong predictions play on.
        Dedupe => "dedupe",
        /// Plays a cue once its frame has left the window. Every sound is late.
        Confirmed => "confirmed",
        /// Plays live steps at once, and mends the difference after a rollback. A wrong one-shot that
        /// finishes before its correction is a ghost.
        #[default]
        Reconcile => "reconcile",
    }
}

/// A ledger's policy and its size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// What it does with cues.
    pub policy: Policy,
    /// The deepest rollback, in frames. An older frame counts as confirmed.
    pub window: u32,
    /// How far behind the newest frame a rewind can go, or 0 if there are none.
    pub rewind: u32,
    /// Room for calls, for each frame held. The frames share it, so one may take more.
    pub calls_per_frame: u32,
    /// How each channel stops.
    pub stop_by: Channels,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: Policy::default(),
            window: DEFAULT_WINDOW,
            rewind: 0,
            calls_per_frame: MIN_CALLS_PER_FRAME,
            stop_by: [StopBy::default(); CHANNELS],
        }
    }
}

/// Settings that no ledger can be made with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// The window or the rewind is past [`MAX_WINDOW`].
    #[error("going back {0} frames is past the limit; use at most {MAX_WINDOW}")]
    TooFarBack(u32),
    /// Fewer calls than [`MIN_CALLS_PER_FRAME`].
    #[error("room for {0} calls a frame is too little; use at least {MIN_CALLS_PER_FRAME}")]
    TooFewCalls(u32),
    /// More calls in all than [`MAX_CALLS`].
    #[error("room for {0} calls is past the limit of {MAX_CALLS}; use fewer calls a frame or fewer frames")]
    TooManyCalls(u64),
}

impl Settings {
    /// The frames that a ledger holds: those that it can go back to, and the one being run.
    pub const fn frames_held(&self) -> u32 {
        self.window.saturating_add(self.rewind).saturating_add(1)
    }

    /// Passes settings that a ledger can be made with, and gives its room for calls in all.
    pub fn capacity(&self) -> Result<usize, SettingsError> {
        let farthest = self.window.max(self.rewind);
        let calls = u64::from(self.frames_held()) * u64::from(self.calls_per_frame);
        if farthest > MAX_WINDOW {
            Err(SettingsError::TooFarBack(farthest))
        } else if self.calls_per_frame < MIN_CALLS_PER_FRAME {
            Err(SettingsError::TooFewCalls(self.calls_per_frame))
        } else if calls > MAX_CALLS {
            Err(SettingsError::TooManyCalls(calls))
        } else {
            Ok(calls as usize)
        }
    }
}
