use lux_core::{Character, CueId, Side};

use super::{GroundMaterial, PartsBreak, PartsEvent, RankedPool};
use crate::{Layer, PersonaId};

/// Why a trigger asks for no cue. The game is silent in each case. Each message begins with the name
/// of its [`Layer`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unrouted {
    /// `WeaponBankIdTable` lacks the row.
    #[error("routing: weapon_banks has no row for {character} with bone hash {bone_hash}")]
    WeaponBank {
        /// Whose weapon.
        character: Character,
        /// The weapon's bone hash.
        bone_hash: u8,
    },
    /// The fighter has no alternate weapon.
    #[error("routing: {0} has no alternate_bone_hash")]
    AlternateWeapon(Side),
    /// `DramaticVoiceData` lacks the row.
    #[error("routing: personas has no row with id {}", .0.0)]
    Persona(PersonaId),
    /// The ranked pool has no lines.
    #[error("routing: the ranked pool {0} is empty")]
    RankedPool(RankedPool),
    /// The pose has no row.
    #[error("routing: enshutsu has no row for pose {pose} with anim_type {anim_type}")]
    Enshutsu {
        /// The pose asked for.
        pose: u32,
        /// The animation type asked for.
        anim_type: u32,
    },
    /// The pose's row has an item count of 0.
    #[error("trigger: pose {pose} with anim_type {anim_type} has no voice items")]
    NoVoiceItems {
        /// The pose asked for.
        pose: u32,
        /// The animation type asked for.
        anim_type: u32,
    },
    /// The fighter is not a created one.
    #[error("routing: {0} has no creation_voice")]
    NotCreated(Side),
    /// `Creation_VoiceConvTable` lacks the row.
    #[error("routing: creation_voices has no row for voice {voice} from cue {cue}")]
    CreationVoice {
        /// The parent voice.
        voice: u32,
        /// The line asked for.
        cue: CueId,
    },
    /// None of the fighter's parts has a sound for the motion.
    #[error("routing: part_sounds has no row on {1} for any part that {0} wears")]
    PartSound(Side, PartsEvent),
    /// None of the fighter's parts has a sound for the break.
    #[error("routing: part_breaks has no row on {1} for any part that {0} wears")]
    PartBreak(Side, PartsBreak),
    /// `StageMaterialSoundTable` lacks the row.
    #[error("routing: stage_materials has no row for {0} on {1}")]
    StageMaterial(GroundMaterial, PartsEvent),
    /// The stage has no background sounds.
    #[error("routing: ambience lists no cue")]
    Ambience,
}

impl Unrouted {
    /// Where the fault lies.
    pub const fn layer(self) -> Layer {
        if matches!(self, Self::NoVoiceItems { .. }) { Layer::Trigger } else { Layer::Routing }
    }
}

impl serde::Serialize for Unrouted {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
