use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::names::{self, UnknownName};
use crate::sheet::{CueId, SheetType};
use crate::side::Side;

/// The sheet that a move names. Either fighter can play a move, so its weapon sheet is relative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SheetRef {
    /// This sheet, whoever plays the move.
    Fixed(SheetType),
    /// The weapon sheet of whoever plays the move.
    Weapon,
}

impl SheetRef {
    /// The sheet when `side` plays the move.
    pub const fn resolve(self, side: Side) -> SheetType {
        match self {
            Self::Fixed(sheet) => sheet,
            Self::Weapon => SheetType::weapon(side),
        }
    }

    /// The name that users type and read.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fixed(sheet) => sheet.name(),
            Self::Weapon => "weapon",
        }
    }

    /// Every sheet that a move can name.
    pub fn all() -> impl Iterator<Item = Self> {
        SheetType::ALL.into_iter().map(Self::Fixed).chain([Self::Weapon])
    }
}

impl Default for SheetRef {
    fn default() -> Self {
        Self::Fixed(SheetType::Cmn)
    }
}

impl FromStr for SheetRef {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let found = Self::all().find(|sheet| names::same(sheet.name(), text));
        found.ok_or_else(|| UnknownName::new("sheet", text, Self::all().map(Self::name)))
    }
}

impl Serialize for SheetRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// One thing that a move's timeline does. It serializes as `do` and its fields.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Effect {
    /// Plays a cue.
    Sound {
        /// Which cue.
        cue: CueId,
        /// From which sheet.
        sheet: SheetRef,
    },
    /// Stops the newest copy of a cue.
    StopSound {
        /// Which cue.
        cue: CueId,
        /// From which sheet.
        sheet: SheetRef,
    },
    /// Plays a line from the fighter's voice sheet.
    Voice {
        /// Which line.
        cue: CueId,
    },
    /// Plays a random line of a group, other than the last one picked.
    VoiceGroup {
        /// Which group.
        group: u16,
        /// How many lines it has.
        count: u16,
    },
    /// Starts the palette tween.
    Palette {
        /// The value to reach.
        target: f32,
        /// In how many dilated frames; 0 or less snaps.
        frames: i32,
    },
    /// Opens a trail and, for tags 1 to 9, a trace slot.
    TraceOn {
        /// The attack tag, which is also the trail's part.
        tag: u16,
        /// The trail's `ELuxTraceKindId`.
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<u16>,
        /// Dilated frames after which the trail closes itself.
        #[serde(skip_serializing_if = "Option::is_none")]
        life: Option<u16>,
    },
    /// Closes a tag.
    TraceOff {
        /// The attack tag; 0 closes all.
        tag: u16,
    },
}
