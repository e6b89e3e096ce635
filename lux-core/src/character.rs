use std::fmt;
use std::str::FromStr;

use crate::names::{self, UnknownName};

const ROSTER: [(u16, &str); 29] = [
    (0x01, "mitsurugi"),
    (0x02, "seong_mi_na"),
    (0x03, "taki"),
    (0x04, "maxi"),
    (0x05, "voldo"),
    (0x06, "sophitia"),
    (0x07, "siegfried"),
    (0x09, "hwang"),
    (0x0B, "ivy"),
    (0x0C, "kilik"),
    (0x0D, "xianghua"),
    (0x0F, "yoshimitsu"),
    (0x11, "nightmare"),
    (0x12, "astaroth"),
    (0x13, "inferno"),
    (0x14, "cervantes"),
    (0x15, "raphael"),
    (0x16, "talim"),
    (0x17, "cassandra"),
    (0x22, "setsuka"),
    (0x23, "tira"),
    (0x24, "zasalamel"),
    (0x28, "hilde"),
    (0x30, "amy"),
    (0x60, "2b"),
    (0x61, "haohmaru"),
    (0x62, "groh"),
    (0x64, "azwel"),
    (0x65, "geralt"),
];

/// A character id, which the game's audio routing calls `SoulChargeType`.
///
/// It parses from a roster name, or from any id in decimal or `0x` hex, since mods add fighters.
#[doc(alias = "SoulChargeType")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Character(u16);

impl Character {
    /// The largest id that fits the three hex digits of a bank's name.
    pub const MAX_ID: u16 = 0xFFF;

    /// The character with this id, on the roster or not.
    pub const fn from_id(id: u16) -> Option<Self> {
        if id <= Self::MAX_ID { Some(Self(id)) } else { None }
    }

    /// The game's id.
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The roster name, in lower case.
    pub fn name(self) -> Option<&'static str> {
        ROSTER.iter().find(|(id, _)| *id == self.0).map(|(_, name)| *name)
    }

    /// Every fighter of the game, by id.
    pub fn roster() -> impl Iterator<Item = Self> {
        ROSTER.iter().map(|(id, _)| Self(*id))
    }
}

impl FromStr for Character {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        // People write "Seong Mi-na" and "Grøh" in several ways.
        let letters = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "").replace('ø', "o");
        let wanted = letters(text);
        let named = ROSTER.iter().find(|(_, name)| letters(name) == wanted).map(|(id, _)| Self(*id));
        named
            .or_else(|| Self::from_id(names::parse_id(text).ok()?))
            .ok_or_else(|| UnknownName::new("character", text, ROSTER.map(|(_, name)| name)))
    }
}

impl TryFrom<String> for Character {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

impl From<Character> for String {
    fn from(character: Character) -> String {
        character.to_string()
    }
}

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => write!(f, "{:#04x}", self.0),
        }
    }
}
