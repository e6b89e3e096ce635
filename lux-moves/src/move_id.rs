use std::fmt;
use std::str::FromStr;

use lux_core::names::{self, BadId};
use serde::{Deserialize, Serialize};

/// A move's id: its bucket × 0x1000 + its index. It prints in hex, and parses from decimal too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveId(pub u16);

impl fmt::Display for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:#x}", self.0))
    }
}

impl FromStr for MoveId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        names::parse_id(text).map(Self)
    }
}
