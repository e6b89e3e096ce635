use std::fmt;

use serde::{Deserialize, Serialize};

use crate::side::Side;

/// The number by which the game asks a sheet for a sound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct CueId(pub u32);

impl fmt::Display for CueId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

crate::named_enum! {
    /// A place in the CRI manager's table of loaded cue sheets.
    #[doc(alias = "ELuxCueSheetType")]
    pub enum SheetType: "sheet" {
        Cmn => "cmn",
        Ground => "ground",
        BackGround => "back_ground",
        Foley => "foley",
        PlayerOneWeapon => "player_one_weapon",
        PlayerTwoWeapon => "player_two_weapon",
        VoCmn => "vo_cmn",
        PlayerOne => "player_one",
        PlayerTwo => "player_two",
        DramaticVoice => "dramatic_voice",
        PlayerOneOption => "player_one_option",
        PlayerTwoOption => "player_two_option",
    }
}

impl SheetType {
    /// The sheet of a side's weapon.
    pub const fn weapon(side: Side) -> Self {
        [Self::PlayerOneWeapon, Self::PlayerTwoWeapon][side.index()]
    }

    /// The sheet of a side's voice.
    pub const fn voice(side: Side) -> Self {
        [Self::PlayerOne, Self::PlayerTwo][side.index()]
    }

    /// The sheet of a side's option voice.
    pub const fn option_voice(side: Side) -> Self {
        [Self::PlayerOneOption, Self::PlayerTwoOption][side.index()]
    }

    /// Whether this is either side's weapon sheet.
    pub const fn is_weapon(self) -> bool {
        matches!(self, Self::PlayerOneWeapon | Self::PlayerTwoWeapon)
    }
}
