use std::fmt;

use lux_core::names;
use lux_moves::MoveId;
use serde::{Deserialize, Serialize};

/// Which move: an id in the fighter's move file, or the name of one that was authored.
///
/// It depends on nothing but that id or name, so a battle hashes alike whatever other moves are loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveKey(u64);

impl MoveKey {
    const NAME_BIT: u64 = 1 << 63;

    /// The key for a name, or for an id in decimal or hex.
    pub fn parse(text: &str) -> Self {
        let by_name = || Self(xxhash_rust::xxh3::xxh3_64(names::canonical(text).as_bytes()) | Self::NAME_BIT);
        names::parse_id(text).map_or_else(|_| by_name(), |id| MoveId(id).into())
    }

    /// The id, unless the key is a name.
    pub fn id(self) -> Option<MoveId> {
        self.0.try_into().ok().map(MoveId)
    }
}

impl From<MoveId> for MoveKey {
    fn from(id: MoveId) -> Self {
        Self(id.0.into())
    }
}

impl fmt::Display for MoveKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}
