//! The TOML scenario: content, inputs, tool actions and expectations.

mod candidates;
mod coverage;
mod document;
mod expect;
pub(crate) mod file;
mod loader;
mod movelist;
mod moves;
pub(crate) mod reach;
mod reading;
mod rig;
#[cfg(feature = "schema")]
mod schema;
mod sheets;
mod tally;
mod timed;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lux_assets::files::{self, FileError};
use lux_battle::{Content, Options};
use lux_core::PerSide;
use serde::de::DeserializeOwned;

pub use self::expect::Expectation;
pub use self::moves::MoveEffect;
pub use self::tally::{Tally, Unjudged, Unmet};
pub use self::timed::{TimedInput, TimedTool};
use crate::limits::MAX_SCENARIO_BYTES;
use crate::network::Network;

/// A scenario that Lux refuses.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// The seed of each side's [`Bot`](crate::bot::Bot), if it has one.
    pub bots: PerSide<Option<u64>>,
    /// The connection over which each side's inputs reach the other, if the match is online.
    pub network: Option<Network>,
    /// What should come of the run; see [`Tally`].
    pub expectations: Vec<Expectation>,
    /// The scenario's own file, and then every other file that was read for it.
    pub files: Vec<PathBuf>,
    /// What the game would ignore in silence, each with its file and line.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// A run of this content with no ticks, inputs or tools yet.
    pub fn new(content: impl Into<Arc<Content>>, options: Options) -> Self {
        Self {
            ticks: 0,
            options,
            content: content.into(),
            inputs: Vec::new(),
            tools: Vec::new(),
            bots: PerSide::default(),
            network: None,
            expectations: Vec::new(),
            files: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Reads a scenario file and the files that it names.
    pub fn open(path: &Path) -> Result<Self, ScenarioError> {
        Self::parse(&files::read_text(path, MAX_SCENARIO_BYTES)?, path)
    }

    /// Reads a scenario from text. Messages name `path`, and the files in it are relative to that.
    pub fn parse(text: &str, path: &Path) -> Result<Self, ScenarioError> {
        Self::parse_with(text, path, PerSide::default())
    }

    /// The same with the bytes of a side's move file, in place of the file that its `movelist` names.
    pub fn parse_with(
        text: &str,
        path: &Path,
        move_files: PerSide<Option<Vec<u8>>>,
    ) -> Result<Self, ScenarioError> {
        if text.len() as u64 > MAX_SCENARIO_BYTES {
            return Err(files::FileProblem::TooLarge(MAX_SCENARIO_BYTES).at(path).into());
        }
        document::read(text, path, |top| loader::load(top, path, move_files))
    }

    /// Reads the keys of one [`Input`](crate::Input) or [`Tool`](crate::Tool), in any of a scenario's spellings.
    pub fn parse_part<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, ScenarioError> {
        document::read(text, path, |top| top.read())
    }

    /// The same battle with nothing to disturb it: the true inputs, each in time, and no tools or network.
    #[must_use]
    pub fn straight(&self) -> Self {
        let true_inputs = self.inputs.iter().filter(|timed| timed.retracted.is_none());
        Self {
            ticks: self.ticks,
            inputs: true_inputs.map(|timed| TimedInput::on(timed.frame, timed.input)).collect(),
            bots: self.bots,
            files: self.files.clone(),
            ..Self::new(Arc::clone(&self.content), self.options)
        }
    }

    pub(crate) fn has_bots(&self) -> bool {
        self.bots != PerSide::default()
    }

    /// The deepest rollback that its own `late` and `retracted` inputs force.
    pub(crate) fn own_lateness(&self) -> u32 {
        self.inputs.iter().map(TimedInput::correction_depth).max().unwrap_or(0)
    }
}
