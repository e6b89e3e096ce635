//! A command's notation, small enough for an input to hold.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use lux_core::names;
use lux_moves::{BadNotation, Notation};
use serde::{Deserialize, Deserializer, Serialize};

use crate::limits::MAX_COMMAND_BYTES;

/// Text that reads as a [`Notation`], such as `AAB`. It prints as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct CommandText(ArrayString<MAX_COMMAND_BYTES>);

/// Text that an input cannot press.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadCommand {
    /// It is no notation.
    #[error(transparent)]
    Notation(#[from] BadNotation),
    /// It is longer than [`MAX_COMMAND_BYTES`].
    #[error("the command is longer than the limit of {MAX_COMMAND_BYTES} characters; split it in two")]
    TooLong,
}

impl CommandText {
    pub(crate) fn notation(self) -> Option<Notation> {
        self.0.parse().ok()
    }
}

impl FromStr for CommandText {
    type Err = BadCommand;

    fn from_str(text: &str) -> Result<Self, BadCommand> {
        let held = ArrayString::from(text.trim()).map_err(|_| BadCommand::TooLong)?;
        held.parse::<Notation>()?;
        Ok(Self(held))
    }
}

impl fmt::Display for CommandText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<'de> Deserialize<'de> for CommandText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        names::from_text(deserializer, "a command, such as `AAB`")
    }
}
