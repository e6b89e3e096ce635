//! All the rules of one battle, read from its setting.

use lux_core::{PerSide, Side};

use crate::rules::{SpecialRule, SpecialRules, TimeLimit};
use crate::setting::Setting;
use crate::table::DataTable;

/// A fighter's life gauge. Read from a table, each value is from 0 to [`lux_core::MAX_MAGNITUDE`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Life {
    /// `LifeInit`: life at the start of a round.
    pub init: f32,
    /// `LifeMax`: the size of the gauge.
    pub max: f32,
}

/// The rules of one battle, as plain values.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BattleRules {
    /// `CommonParam.BattleTime`; by default 60 seconds.
    pub time: TimeLimit,
    /// `BattleRule.Rounds`, the wins needed; by default 3.
    pub rounds: u32,
    /// The switches under `BattleRule`.
    pub special: SpecialRules,
    /// The gauge in each side's first row; by default 240 of 240. P1 is `PlayerLeft`.
    pub life: PerSide<Life>,
    /// Whether `BattleReplay` is true or holds a replay's metadata.
    pub replay: bool,
    /// Whether the recorder runs: `BattleRecord` is true and the battle is no replay.
    pub recording: bool,
    /// `PlayerLeft`'s `UseAssistor`, which rules out a dramatic voice.
    pub use_assistor: bool,
    /// Each side's `DramaticVoiceID`, where it has one.
    pub dramatic_voice_id: PerSide<Option<i32>>,
}

impl BattleRules {
    /// Reads the rules from the table that [`Launcher::start`](crate::Launcher::start) gave. A value that
    /// is missing, of the wrong type or out of range takes its default; [`lint`](crate::lint()) finds the last two.
    pub fn read(table: &DataTable) -> Self {
        const LIFE: f32 = 240.0;
        let is_on = |setting: Setting<bool>| table.read(&setting).unwrap_or(false);
        let replay = Setting::battle_replay();
        let has_metadata = table.get(replay.path()).is_some_and(|node| node.entries().len() > 0);
        let replay = has_metadata || is_on(replay);
        Self {
            time: table.read(&Setting::battle_time()).unwrap_or(TimeLimit::Seconds(60)),
            rounds: table.read(&Setting::rounds()).unwrap_or(3),
            special: SpecialRules(SpecialRule::ALL.map(|rule| is_on(Setting::special_rule(rule)))),
            life: PerSide::from_fn(|side| Life {
                init: table.read(&Setting::life_init(side, 0)).unwrap_or(LIFE),
                max: table.read(&Setting::life_max(side, 0)).unwrap_or(LIFE),
            }),
            replay,
            recording: !replay && is_on(Setting::battle_record()),
            use_assistor: Setting::use_assistor(Side::P1).into_iter().any(is_on),
            dramatic_voice_id: PerSide::from_fn(|side| {
                Setting::dramatic_voice_id(side).iter().find_map(|setting| table.read(setting))
            }),
        }
    }

    /// Whether no round ever ends.
    pub const fn endless(&self) -> bool {
        self.special.contains(SpecialRule::Endless)
    }
}

impl Default for BattleRules {
    fn default() -> Self {
        Self::read(&DataTable::new())
    }
}
