use lux_core::{CueId, SheetRef, SheetType, Side};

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
