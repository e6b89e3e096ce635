//! The menu's side of starting a battle.

use crate::node::Node;
use crate::rules::SpecialRule;
use crate::setting::Setting;
use crate::table::DataTable;
use crate::write::WriteError;

/// The keys that [`Launcher::start`] hands to the battle. Any other stays behind.
pub const SUB_TABLES: [&str; 8] = [
    "CommonParam",
    "BattleRule",
    "BattleReplay",
    "BattleRecord",
    "PlayerLeft",
    "PlayerRight",
    "StageSetting",
    "SoundSetting",
];

/// The stage of a setting that names none.
pub const DEFAULT_STAGE_CODE: &str = "STG001";

/// The 16 bytes that the caller of [`Launcher::start`] gives, and the launcher keeps.
#[doc(alias = "FUIBattleLauncherStartParam")]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct StartParam {
    /// Kept at `launcher+0x158`.
    pub context_a: u32,
    /// Kept at `launcher+0x15C`.
    pub context_b: u32,
    /// A weak object pointer, kept at `launcher+0x160`.
    pub object: u64,
}

/// Collects a battle's setting, and hands it over when the battle starts.
#[doc(alias = "ULuxUIBattleLauncher")]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Launcher {
    /// The setting for the next start (`launcher+0x50`).
    pub cache: DataTable,
    /// What the last start was given.
    pub start_param: Option<StartParam>,
}

macro_rules! rule_setters {
    ($($method:ident: $rule:ident, $symbol:literal, $address:literal;)+) => {$(
        #[doc = concat!("Writes `BattleRule.", stringify!($rule), "` (`", $symbol, "`, `", $address, "`).")]
        #[doc(alias = $symbol)]
        pub fn $method(&mut self, on: bool) -> Result<(), WriteError> {
            self.cache.write(&Setting::special_rule(SpecialRule::$rule), on)
        }
    )+};
}

impl Launcher {
    /// A launcher that holds this setting.
    pub fn new(cache: DataTable) -> Self {
        Self { cache, start_param: None }
    }

    rule_setters! {
        set_slip_out_mode: SlipOut, "SetSlipOutMode", "0x1405ED550";
        set_no_ring_out_mode: NoRingOut, "SetNoRingOutMode", "0x1405ECC70";
        set_endless_mode: Endless, "SetEndlessMode", "0x1405EC390";
        set_damage_up_mode: DamageUp, "SetDamageUpMode", "0x1405EC190";
        set_blow_up_mode: BlowUp, "SetBlowUpMode", "0x1405EB7F0";
    }

    /// Writes `BattleRecord` (`SetRecordMode`, `0x1405ED170`).
    #[doc(alias = "SetRecordMode")]
    pub fn set_record_mode(&mut self, on: bool) -> Result<(), WriteError> {
        self.cache.write(&Setting::battle_record(), on)
    }

    /// `StageSetting.StageCode`, or else [`DEFAULT_STAGE_CODE`] (`GetBattleStageCode`, `0x1405B0C60`).
    #[doc(alias = "GetBattleStageCode")]
    pub fn battle_stage_code(&self) -> &str {
        self.cache.get(Setting::stage_code().path()).and_then(Node::as_str).unwrap_or(DEFAULT_STAGE_CODE)
    }

    /// Gives the battle a fresh table with those of the [`SUB_TABLES`] that the cache has
    /// (`ULuxUIBattleLauncher::Start`, `0x1405EEB50`). Later edits wait for the next start.
    #[doc(alias = "ApplyBattleSettingDataTableToBattleManager")]
    pub fn start(&mut self, param: StartParam) -> DataTable {
        self.start_param = Some(param);
        let mut started = DataTable::new();
        for key in SUB_TABLES {
            if let Some(sub_table) = self.cache.root.entry(key) {
                started.root.contents_mut().push_entry(key.into(), sub_table.clone());
            }
        }
        started
    }
}
