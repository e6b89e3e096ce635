use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kind::TrailKind;
use crate::limits::{MAX_SLOTS, MAX_TAG, MAX_TRAILS};
use crate::name::{NameError, name_or_number};

/// The names of the game's trace parts, by number.
#[rustfmt::skip]
const PARTS: [&str; 48] = [
    "NONE", "ARMS1", "ARMS2", "ARMS3", "ARMS4", "ARMS5", "ARMS6", "ARMS7", "ARMS8", "ARMS9",
    "TAIL", "MUNE1", "ATAMA", "KATA_R", "UDE_R", "TE_R", "KATA_L", "UDE_L", "TE_L", "KOSHI",
    "MOMO_R", "HIZA_R", "ASHI_R", "MOMO_L", "HIZA_L", "ASHI_L", "EYE_R", "EYE_L", "AUO1", "AUO2",
    "AUO3", "AUO4", "AUO5", "AUO6", "AUO7", "AUO8", "NM_OYA", "NM_HITO", "NM_NAKA", "SP_01",
    "SP_02", "SP_03", "SP_04", "SP_05", "SP_06", "SP_07", "SP_08", "SP_09",
];

/// The key that ties a slot, a capsule and a trail together, from 1 to [`MAX_TAG`]. It is also the
/// number of the part that the trail follows.
#[doc(alias = "AttackTag", alias = "CapsuleType", alias = "TracePartsId")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Tag(u8);

impl Tag {
    /// The first weapon, `ARMS1`.
    pub const FIRST: Self = Self(1);

    /// Refuses 0 and anything past [`MAX_TAG`].
    pub const fn new(number: u16) -> Result<Self, TraceError> {
        if number >= 1 && number <= MAX_TAG as u16 {
            Ok(Self(number as u8))
        } else {
            Err(TraceError::BadTag(number))
        }
    }

    /// Reads a part's name, such as `ASHI_R`, or any 16-bit number, as a move's timeline holds it.
    /// `NONE` is 0, which closes every tag.
    pub fn parse_number(text: &str) -> Result<u16, NameError> {
        name_or_number("part", text, &PARTS, u16::MAX)
    }

    /// The number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The name of this tag's part. Tags past 47 have none.
    pub fn part_name(self) -> Option<&'static str> {
        PARTS.get(usize::from(self.0)).copied()
    }

    /// The tag less 1, if it is one that has a slot.
    pub(crate) fn slot_number(self) -> Option<usize> {
        Some(usize::from(self.0).wrapping_sub(1)).filter(|&number| number < MAX_SLOTS)
    }

    /// The tag of a slot number below [`MAX_SLOTS`].
    pub(crate) const fn of_slot(number: usize) -> Self {
        Self(number as u8 + 1)
    }
}

/// A request, or a part of one, that could not be taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// Nothing was opened or closed.
    #[error("tag {0} names no trace; use a tag from 1 to {MAX_TAG}")]
    BadTag(u16),
    /// The tag can have a trail, but no slot.
    #[error("tag {0} has no slot; only tags 1 to {MAX_SLOTS} do")]
    NoSlot(Tag),
    /// The slot and the trail opened all the same, with the kind [`TrailKind::Auto`].
    #[error("trail kind {0} is unknown, so `auto` is used; kinds go from 0 to {last}", last = TrailKind::ALL.len() - 1)]
    BadKind(u16),
    /// The slot opened all the same, but the trail did not.
    #[error("tag {0} gets no trail, as this fighter has {MAX_TRAILS} already")]
    TooManyTrails(Tag),
}

impl TryFrom<u16> for Tag {
    type Error = TraceError;

    fn try_from(number: u16) -> Result<Self, TraceError> {
        Self::new(number)
    }
}

impl From<Tag> for u16 {
    fn from(tag: Tag) -> u16 {
        tag.0.into()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
