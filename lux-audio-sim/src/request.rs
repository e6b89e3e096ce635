use lux_core::{CueId, SheetRef, SheetType, Side};

use crate::call::{Key, Length, Playback};

lux_core::named_enum! {
    /// Where a cue comes from.
    pub enum Family: "family" {
        /// A move's sound effect.
        Move => "move",
        /// A move's sound on a weapon sheet.
        Weapon => "weapon",
        /// A move's voice line.
        Voice => "voice",
        /// A flavour line from one of the three ranked pools.
        Ranked => "ranked",
        /// A story persona's line.
        Dramatic => "dramatic",
        /// A cinematic line: a win pose or banter.
        Enshutsu => "enshutsu",
        /// A created character's voice.
        Creation => "creation",
        /// A costume part's sound or its break.
        Parts => "parts",
        /// A footstep or a landing on the stage's material.
        Foley => "foley",
        /// The stage's background.
        Ambience => "ambience",
    }
}

/// A cue that the battle asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
pub struct CueRequest {
    /// The fighter that it belongs to. The stage's cues have none.
    pub side: Option<Side>,
    /// Where it comes from.
    pub family: Family,
    /// The sheet to look in.
    pub sheet: SheetType,
    /// The cue to look for.
    pub cue: CueId,
}

impl CueRequest {
    /// A move's sound effect. On a weapon sheet its family is [`Family::Weapon`].
    #[inline]
    pub const fn sound(side: Side, sheet: SheetRef, cue: CueId) -> Self {
        let sheet = sheet.resolve(side);
        let family = if sheet.is_weapon() { Family::Weapon } else { Family::Move };
        Self { side: Some(side), family, sheet, cue }
    }

    /// A move's line, from the fighter's main voice sheet.
    #[inline]
    pub const fn voice(side: Side, cue: CueId) -> Self {
        Self { side: Some(side), family: Family::Voice, sheet: SheetType::voice(side), cue }
    }
}

/// The owner of the stage's cues, which have no side.
const STAGE: u8 = 2;

impl From<CueRequest> for Key {
    fn from(request: CueRequest) -> Self {
        let owner = request.side.map_or(STAGE, |side| side as u8);
        Self { channel: request.sheet as u8, owner, id: request.cue.0, sub_id: 0 }
    }
}

/// The emulator's name for a [`Key`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct CueName {
    /// The key's owner.
    pub side: Option<Side>,
    /// The key's channel. A visual effect has no sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<SheetType>,
    /// The key's id.
    pub cue: CueId,
}

impl CueName {
    /// The name of a key of the emulator's.
    pub fn of(key: Key) -> Self {
        let (side, sheet) = (Side::from_index(key.owner.into()), SheetType::from_index(key.channel.into()));
        Self { side, sheet, cue: CueId(key.id) }
    }
}

/// What goes with a start, besides its key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// How long it really plays.
    pub length: Length,
    /// What the gate is told of that.
    pub playback: Playback,
    /// Where it comes from, if it is a cue of the emulator's sheets.
    pub family: Option<Family>,
    /// Whether those sheets lack it, so that it can never be heard.
    pub is_missing: bool,
}

impl Source {
    /// A cue of this length, whose gate is told whether it loops.
    pub const fn new(length: Length) -> Self {
        Self { length, playback: length.playback(), family: None, is_missing: false }
    }

    /// The same cue, of which the gate is told nothing.
    #[must_use]
    pub const fn unflagged(self) -> Self {
        Self { playback: Playback::Unknown, ..self }
    }

    /// The battle's request, if this is a cue of the emulator's sheets.
    pub(crate) fn request(self, key: Key) -> Option<CueRequest> {
        let CueName { side, sheet, cue } = CueName::of(key);
        Some(CueRequest { side, family: self.family?, sheet: sheet?, cue })
    }
}
