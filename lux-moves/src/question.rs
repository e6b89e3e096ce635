use std::fmt;
use std::str::FromStr;

use lux_core::names::{self, BadId};
use serde::Serialize;

/// The number of a question that a script asks about the match. It prints in hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Question(pub u16);

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}

impl FromStr for Question {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        names::parse_id(text).map(Self)
    }
}
