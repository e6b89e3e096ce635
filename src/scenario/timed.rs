//! The inputs and tools of a scenario, each with its time.

use lux_battle::{Input, Tool};
use lux_core::{Frame, Tick};
use serde::{Deserialize, Serialize};

/// An input, its frame, and when the host learns the truth about it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TimedInput {
    /// The frame whose step takes it.
    pub frame: Frame,
    /// It is unknown until the host is about to run this many frames later, which forces a rollback.
    pub late: Option<u32>,
    /// It is a wrong prediction, believed until the host is about to run this many frames later.
    pub retracted: Option<u32>,
    /// The input.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(flatten))]
    pub input: Input,
}

impl TimedInput {
    /// A true input that is known in time.
    pub fn on(frame: Frame, input: Input) -> Self {
        Self { frame, late: None, retracted: None, input }
    }

    /// The depth of the rollback that learning the truth about it forces; 0 for none.
    pub fn correction_depth(&self) -> u32 {
        self.late.max(self.retracted).unwrap_or(0)
    }
}

/// A tool action and the tick on which it is taken.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TimedTool {
    /// The tick. Tool actions come first in it.
    pub tick: Tick,
    /// The action.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(flatten))]
    pub tool: Tool,
}
