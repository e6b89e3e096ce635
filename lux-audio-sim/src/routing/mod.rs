//! The tables that turn a trigger into a cue. The game's are unpublished, so users give their own.

mod flavour;
mod parts;
mod stage;
mod table;
mod unrouted;
mod voices;
mod weapons;

use arrayvec::ArrayVec;
use lux_core::{CueId, Side};

pub use self::flavour::{BadItemCount, EnshutsuRow, RankedPool, RankedPools, VoiceItems};
pub use self::parts::{Part, PartBreakSound, PartSound, PartsBreak, PartsCategory, PartsEvent, PartsSize};
pub use self::stage::{GroundMaterial, MaterialSound};
use self::table::record;
pub use self::table::{MAX_ROUTING_ROWS, Row, Table, TableError};
pub use self::unrouted::Unrouted;
pub use self::voices::{CreationVoice, LineConversion, VoiceConversion};
pub use self::weapons::{WeaponBankRow, WeaponSlot};
use crate::{CueRequest, Ducking, DuckingError, DuckingRow, Language, Persona};

/// The most cues that one trigger asks for, and so the most parts of a costume and cues of ambience.
pub const MAX_TRIGGER_CUES: usize = 32;

/// The cues of one trigger.
pub type Requests = ArrayVec<CueRequest, MAX_TRIGGER_CUES>;

record! {
    /// What the routing needs to know about one fighter.
    #[derive(Default)]
    #[serde(default)]
    pub struct FighterRouting {
        /// The language of its voice banks.
        pub language: Language,
        /// The bone hash of its main weapon.
        pub bone_hash: u8,
        /// The bone hash of its alternate weapon, if it has one.
        pub alternate_bone_hash: Option<u8>,
        /// The weapon whose bank is in its weapon sheet.
        pub weapon: WeaponSlot,
        /// Its parent voice, if it is a created fighter.
        pub creation_voice: Option<u32>,
        /// Whether it is an NPC of a B5 stage.
        pub npc: bool,
        /// The costume parts that it wears.
        #[cfg_attr(feature = "schema", schemars(with = "Vec<Part>"))]
        pub parts: ArrayVec<Part, MAX_TRIGGER_CUES>,
    }
}

record! {
    /// The audio config's ten lookups, and the other data that routes a trigger. All is empty by
    /// default, and no method allocates.
    ///
    /// Each table checks itself as it is built; [`Routing::validate`] checks the rest.
    #[derive(Default)]
    #[serde(default)]
    pub struct Routing {
        /// `VoiceCueIDConvTable` (`0x140425610`): remaps the voices of moves.
        #[doc(alias = "VoiceCueIDConvTable")]
        pub voice_conversion: Table<VoiceConversion>,
        /// `DramaticVoiceData` (`0x140422930`): the story personas.
        #[doc(alias = "DramaticVoiceData")]
        pub personas: Table<Persona>,
        /// `Creation_VoiceConvTable` (`0x140422170`): the voices of created fighters.
        #[doc(alias = "Creation_VoiceConvTable")]
        pub creation_voices: Table<CreationVoice>,
        /// `B5NPC_VoiceConvTable` (`0x140421740`): remaps the voices of an NPC's moves.
        #[doc(alias = "B5NPC_VoiceConvTable")]
        pub b5_npc_voices: Table<VoiceConversion>,
        /// `DV08_VoiceConvTable` (`0x1404224A0`): remaps the lines of persona 8.
        #[doc(alias = "DV08_VoiceConvTable")]
        pub dv08_voices: Table<LineConversion>,
        /// `DV17_VoiceConvTable` (`0x140422620`): remaps the lines of persona 17.
        #[doc(alias = "DV17_VoiceConvTable")]
        pub dv17_voices: Table<LineConversion>,
        /// `DV56_VoiceConvTable` (`0x1404227A0`): remaps the lines of persona 56.
        #[doc(alias = "DV56_VoiceConvTable")]
        pub dv56_voices: Table<LineConversion>,
        /// `SoundBusDackingData` (`0x140423F40`): which bus lowers which.
        pub ducking: Vec<DuckingRow>,
        /// `StageMaterialSoundTable` (`0x1404247B0`): footsteps and landings.
        #[doc(alias = "StageMaterialSoundTable")]
        pub stage_materials: Table<MaterialSound>,
        /// `WeaponBankIdTable` (`0x140425B80`): the bank of each weapon.
        #[doc(alias = "WeaponBankIdTable")]
        pub weapon_banks: Table<WeaponBankRow>,
        /// The three pools of flavour lines.
        pub ranked: RankedPools,
        /// The cinematic lines.
        pub enshutsu: Table<EnshutsuRow>,
        /// What costume parts play on motions.
        pub part_sounds: Table<PartSound>,
        /// What costume parts play when they break.
        pub part_breaks: Table<PartBreakSound>,
        /// The stage's cues in the sheet `back_ground`.
        #[cfg_attr(feature = "schema", schemars(with = "Vec<CueId>"))]
        pub ambience: ArrayVec<CueId, MAX_TRIGGER_CUES>,
        /// What the fighters walk on. By default `default` if `stage_materials` has it, or else a material
        /// that it does have.
        pub ground: Option<GroundMaterial>,
        /// P1's weapon, voice and costume.
        pub p1: FighterRouting,
        /// P2's weapon, voice and costume.
        pub p2: FighterRouting,
    }
}

/// Routing whose parts do not fit together.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum RoutingError {
    /// A ducking row is refused.
    #[error(transparent)]
    Ducking(#[from] DuckingError),
    /// A fighter holds a weapon that it does not have.
    #[error("{0} holds its alternate weapon; give it an `alternate_bone_hash`")]
    NoAlternateWeapon(Side),
    /// A created fighter has a voice without any line.
    #[error("{0} has the creation_voice {1}; add rows with that `voice` to creation_voices")]
    UnknownCreationVoice(Side, u32),
}

impl Routing {
    /// One fighter's part.
    #[inline]
    pub fn fighter(&self, side: Side) -> &FighterRouting {
        [&self.p1, &self.p2][side.index()]
    }

    /// Checks the ducking rows, and that each fighter has the weapon and the voice that it names.
    pub fn validate(&self) -> Result<(), RoutingError> {
        Ducking::new(&self.ducking)?;
        for side in Side::ALL {
            let fighter = self.fighter(side);
            if fighter.weapon == WeaponSlot::Alternate && fighter.alternate_bone_hash.is_none() {
                return Err(RoutingError::NoAlternateWeapon(side));
            }
            let is_unknown = |&voice: &u32| self.creation_voices.rows().iter().all(|row| row.voice != voice);
            if let Some(voice) = fighter.creation_voice.filter(is_unknown) {
                return Err(RoutingError::UnknownCreationVoice(side, voice));
            }
        }
        Ok(())
    }
}

/// The requests that come of one list of at most [`MAX_TRIGGER_CUES`], unless there are none.
fn requests(requests: impl Iterator<Item = CueRequest>) -> Option<Requests> {
    Some(requests.collect::<Requests>()).filter(|requests| !requests.is_empty())
}
