use std::fmt;

use lux_core::names;
use lux_moves::MoveId;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

/// Which move: an id in the fighter's move file, or the name of one that was authored.
///
/// It depends on nothing but that id or name, so a battle hashes alike whatever other moves are loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveKey(pub(crate) u64);

impl MoveKey {
    const NAME_BIT: u64 = 1 << 63;

    /// The key for a name, for an id in decimal or hex, or for a key as it prints. It allocates only for
    /// a name that starts like a number.
    pub fn parse(text: &str) -> Self {
        let may_be_number =
            text.trim_start().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
        match may_be_number.then(|| names::parse_id::<u64>(text).ok()).flatten() {
            Some(number) if number <= u16::MAX.into() || number >= Self::NAME_BIT => Self(number),
            _ => {
                let mut hash = Xxh3Default::new();
                for byte in text.bytes() {
                    hash.update(&[if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() }]);
                }
                Self(hash.digest() | Self::NAME_BIT)
            }
        }
    }

    /// The id, unless the key is a name.
    pub fn id(self) -> Option<MoveId> {
        self.0.try_into().ok().map(MoveId)
    }
}

impl std::str::FromStr for MoveKey {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::parse(text))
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
