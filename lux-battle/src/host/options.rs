//! What is chosen when a host is made.

use lux_audio_sim::ledger::{DEFAULT_WINDOW, Policy};
use lux_audio_sim::sound_path::Knowledge;

use crate::limits::{MAX_DEPTH, MAX_HELD_INPUTS};

/// How a run is set up, apart from its content. Start from the default and set fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Seeds the battle's generator.
    pub seed: u64,
    /// Seeds all that may vary between replays.
    pub audio_seed: u32,
    /// The cue ledger's policy. By default `stock`, which is what the game does.
    pub policy: Policy,
    /// What the ledger is told.
    pub knowledge: Knowledge,
    /// How many frames the host can roll back or rewind: 16 by default. A scenario's grows as it needs.
    pub window: u32,
    /// Whether the post-attack delay draws from the audio's C `rand`, which sources dispute.
    pub shared_rand: bool,
    /// Whether the master clock runs on through a pause, which sources dispute.
    pub pause_runs_clock: bool,
    /// Whether the mixer draws from C `rand` on every tick.
    pub random_tick: bool,
    /// Whether the run reports `slot` and `bus` events.
    pub detail: bool,
    /// Whether the summary counts the questions that scripts ask, which makes them several times slower.
    pub count_questions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            audio_seed: 0,
            policy: Policy::Stock,
            knowledge: Knowledge::Full,
            window: DEFAULT_WINDOW,
            shared_rand: false,
            pause_runs_clock: false,
            random_tick: false,
            detail: false,
            count_questions: false,
        }
    }
}

/// What a host takes memory for, all at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacity {
    /// The deepest rollback, in frames.
    pub rollback: u32,
    /// How far behind the newest frame rewinds get.
    pub rewind: u32,
    /// The inputs that it holds at once: those of the frames that it can go back to, and those to come.
    pub inputs: usize,
    /// The most inputs of one frame whose side effects are sure to fit in its step.
    pub inputs_per_frame: usize,
}

impl Capacity {
    const INPUTS_PER_FRAME: usize = 8;
    const FRAMES_AHEAD: usize = 128;

    /// Room to go this far back, with 8 inputs on each of those frames and on 128 to come.
    pub fn new(rollback: u32, rewind: u32) -> Self {
        let frames = rollback.saturating_add(rewind).min(2 * MAX_DEPTH) as usize + Self::FRAMES_AHEAD;
        let inputs_per_frame = Self::INPUTS_PER_FRAME;
        Self { rollback, rewind, inputs: frames * inputs_per_frame, inputs_per_frame }
    }

    /// How far behind the newest frame a step can be.
    pub fn frames(self) -> u32 {
        self.rollback.saturating_add(self.rewind)
    }
}

/// A host that cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Further back than [`MAX_DEPTH`].
    #[error("the window goes further back than the limit of {MAX_DEPTH} frames; use fewer")]
    TooDeep,
    /// More than [`MAX_HELD_INPUTS`].
    #[error("a host holds at most {MAX_HELD_INPUTS} inputs at once; ask for less room")]
    TooManyInputs,
}
