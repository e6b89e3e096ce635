use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::name::{NameError, name_or_number};

/// The named bones, by id. Ids 33 to 88 are fingers and the face.
#[rustfmt::skip]
const NAMES: [&str; 33] = [
    "NONE", "BASE", "HARA", "MUNE1", "MUNE2", "KUBI", "ATAMA",
    "SAKOTSU_R", "KATA_R", "UDE_R", "TE_R", "SAKOTSU_L", "KATA_L", "UDE_L", "TE_L", "KOSHI",
    "MOMO_R", "HIZA_R", "ASHI_R", "TSUMASAKI_R", "MOMO_L", "HIZA_L", "ASHI_L", "TSUMASAKI_L",
    "WEAPON1", "WEAPON2", "WEAPON3", "WEAPON4", "WEAPON5", "WEAPON6", "WEAPON7", "WEAPON8", "WEAPON9",
];

/// The game's 8-bit id of a bone. It parses from a name, such as `WEAPON1`, or a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BoneId(pub u8);

impl BoneId {
    /// The game's name for the bone. Ids past 32 go by number.
    pub fn name(self) -> Option<&'static str> {
        NAMES.get(usize::from(self.0)).copied()
    }
}

impl FromStr for BoneId {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        name_or_number("bone", text, &NAMES, u8::MAX.into()).map(|id| Self(id as u8))
    }
}

impl fmt::Display for BoneId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

/// Which bone of a skeleton each [`BoneId`] stands for: `LuxSkeletalBoneIndex_Remap` at
/// `0x140898140`. The game's table is unpublished, so this one starts empty.
#[doc(alias = "LuxSkeletalBoneIndex_Remap")]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoneRemap([u32; 256]);

impl BoneRemap {
    /// The index of a bone that does not remap, as the game returns it.
    pub const FAILED: u32 = u32::MAX;

    /// Maps `bone` to a place in the skeleton. [`Self::FAILED`] unmaps it.
    pub fn set(&mut self, bone: BoneId, index: u32) {
        self.0[usize::from(bone.0)] = index;
    }

    /// The place of `bone` in the skeleton, or [`Self::FAILED`].
    pub fn index(&self, bone: BoneId) -> u32 {
        self.0[usize::from(bone.0)]
    }

    /// What `skeleton` holds for `bone`, if it remaps to a place there.
    #[inline]
    pub fn resolve<'a, T>(&self, bone: BoneId, skeleton: &'a [T]) -> Option<&'a T> {
        let found = skeleton.get(self.index(bone) as usize);
        if found.is_none() {
            std::hint::cold_path();
        }
        found
    }
}

impl Default for BoneRemap {
    fn default() -> Self {
        Self([Self::FAILED; 256])
    }
}
