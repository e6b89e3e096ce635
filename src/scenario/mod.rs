//! The TOML scenario: content, inputs, tool actions and expectations.

mod document;
mod expect;
mod file;
mod loader;
mod moves;
mod rig;
#[cfg(feature = "schema")]
mod schema;
mod sheets;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lux_assets::files::{self, FileError};
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::Knowledge;

pub use self::expect::Expectation;
#[cfg(feature = "schema")]
pub(crate) use self::file::NameOrNumber;
use self::loader::Loader;
pub use self::tally::{Tally, Unmet};
use crate::limits::MAX_SCENARIO_BYTES;
use crate::{Content, TimedInput, TimedTool};

/// A scenario that Lux refuses.
#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    /// The scenario's own file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something in it, or in a file that it names, is wrong.
    #[error("{}:{line}: {message}", path.display())]
    Invalid {
        /// The scenario's file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// The cause and the remedy.
        message: String,
    },
}

/// How a run is set up, apart from its content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options {
    /// Seeds the battle's generator.
    pub seed: u64,
    /// Seeds all that may vary between replays.
    pub audio_seed: u32,
    /// The cue ledger's policy.
    pub policy: Policy,
    /// What the ledger is told.
    pub knowledge: Knowledge,
    /// The least number of frames that the host can roll back or rewind.
    pub window: u32,
    /// Whether the post-attack delay draws from the audio's C `rand`, which sources dispute.
    pub shared_rand: bool,
    /// Whether the master clock runs on through a pause, which sources dispute.
    pub pause_runs_clock: bool,
    /// Whether the mixer draws from C `rand` on every tick.
    pub random_tick: bool,
    /// Whether the run reports `slot` and `bus` events.
    pub detail: bool,
}

/// A run to make. A clone shares the content, so variations of one scenario are cheap.
#[derive(Debug, Clone)]
pub struct Scenario {
    /// How many ticks to run.
    pub ticks: u32,
    /// Seeds, the policy and the disputed readings.
    pub options: Options,
    /// What never changes in the battle.
    pub content: Arc<Content>,
    /// What a replay records, in the order of the file.
    pub inputs: Vec<TimedInput>,
    /// What a mod does to the host, in the order of the file.
    pub tools: Vec<TimedTool>,
    /// What should come of the run; see [`Tally`].
    pub expectations: Vec<Expectation>,
    /// The scenario's own file, and then every other file that was read for it.
    pub files: Vec<PathBuf>,
    /// What the game would ignore in silence, each with its file and line.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// Reads a scenario file and the files that it names.
    pub fn open(path: &Path) -> Result<Self, ScenarioError> {
        Self::parse(&files::read_text(path, MAX_SCENARIO_BYTES)?, path)
    }

    /// Reads a scenario from text. Messages name `path`, and the files in it are relative to that.
    pub fn parse(text: &str, path: &Path) -> Result<Self, ScenarioError> {
        if text.len() as u64 > MAX_SCENARIO_BYTES {
            return Err(files::FileProblem::TooLarge(MAX_SCENARIO_BYTES).at(path).into());
        }
        document::read(text, path, |top| Loader::new(top, path).load())
    }

    /// The same battle with nothing to disturb it: the true inputs, each in time, and no tools.
    #[must_use]
    pub fn straight(&self) -> Self {
        let true_inputs = self.inputs.iter().filter(|timed| timed.retracted.is_none());
        Self {
            ticks: self.ticks,
            options: self.options,
            content: Arc::clone(&self.content),
            inputs: true_inputs.map(|timed| TimedInput::on(timed.frame, timed.input)).collect(),
            tools: Vec::new(),
            expectations: Vec::new(),
            files: self.files.clone(),
            warnings: Vec::new(),
        }
    }
}
