use lux_core::{Character, SheetType, Side};

use super::table::record;
use super::{Routing, Unrouted};
use crate::{BankId, BankPath, VoiceBank};

lux_core::named_enum! {
    /// Which of a fighter's two weapon descriptors.
    #[derive(Default)]
    pub enum WeaponSlot: "weapon slot" {
        /// At `+0x1E0`.
        #[default]
        Main => "main",
        /// At `+0x1E8`.
        Alternate => "alternate",
    }
}

record! {
    /// A cell of `WeaponBankIdTable`.
    pub struct WeaponBankRow {
        /// The fighter: the game's `SoulChargeType`.
        pub character: Character,
        /// The byte at `+0x159` of the weapon's descriptor.
        #[serde(default)]
        pub bone_hash: u8,
        /// The bank that it loads.
        pub bank: BankId,
    }
    WeaponBankRow keyed by (character: Character, bone_hash: u8)
}

impl Routing {
    /// The bank of one of a fighter's weapons, as `LuxObject_GetWeaponBankId_BySoulChargeAndBone` at
    /// `0x140425D00` finds it.
    #[doc(alias = "LuxObject_GetWeaponBankId_BySoulChargeAndBone")]
    pub fn weapon_bank(
        &self,
        side: Side,
        character: Character,
        slot: WeaponSlot,
    ) -> Result<BankPath, Unrouted> {
        let fighter = self.fighter(side);
        let bone_hash = match slot {
            WeaponSlot::Main => fighter.bone_hash,
            WeaponSlot::Alternate => fighter.alternate_bone_hash.ok_or(Unrouted::AlternateWeapon(side))?,
        };
        let row = self.weapon_banks.get((character, bone_hash));
        let bank = row.ok_or(Unrouted::WeaponBank { character, bone_hash })?.bank;
        Ok(BankPath::Weapon { character, bank })
    }

    /// What the loaders put in a fighter's three slots: its weapon in hand, its voice and its option voice.
    pub fn banks(&self, side: Side, character: Character) -> [(SheetType, Result<BankPath, Unrouted>); 3] {
        let fighter = self.fighter(side);
        let voice = |bank: VoiceBank| {
            (bank.of(side).sheet(), Ok(BankPath::Voice { character, language: fighter.language, bank }))
        };
        let weapon = (SheetType::weapon(side), self.weapon_bank(side, character, fighter.weapon));
        [weapon, voice(VoiceBank::Main), voice(VoiceBank::Option)]
    }
}
