//! The leaves that the game is known to read or write, each with its type.

use std::marker::PhantomData;

use lux_core::{OutOfRange, Side};

use crate::node::{Kind, Node, NotFinite};
use crate::path::DataTablePath;
use crate::rules::{SpecialRule, TimeLimit};
use crate::table::DataTable;
use crate::write::WriteError;

/// A type that a known leaf can have.
pub trait SettingValue: Sized {
    /// The type of node that holds it.
    const KIND: Kind;
    /// What a user should write, as the end of "write ...".
    const EXPECTED: &'static str;

    /// The value in `node`, if it is of this type and in range.
    fn from_node(node: &Node) -> Option<Self>;

    /// The node that holds this value.
    fn into_node(self) -> Result<Node, NotFinite>;
}

macro_rules! setting_values {
    ($($type:ty: $kind:ident, $expected:literal, $from:expr, $into:expr;)+) => {$(
        impl SettingValue for $type {
            const KIND: Kind = Kind::$kind;
            const EXPECTED: &'static str = $expected;

            fn from_node(node: &Node) -> Option<Self> {
                let read: fn(&Node) -> Option<Self> = $from;
                read(node)
            }

            fn into_node(self) -> Result<Node, NotFinite> {
                let make: fn(Self) -> Result<Node, NotFinite> = $into;
                make(self)
            }
        }
    )+};
}

setting_values! {
    bool: Boolean, "true or false, without quotes", Node::as_bool, |value| Ok(value.into());
    i32: Number, "a whole number of 32 bits, without quotes", Node::as_i32, |value| Ok(value.into());
    u32: Number, "a whole number from 0 to 2147483647, without quotes",
        |node| node.as_i32()?.try_into().ok(), |value| Ok(value.into());
    f32: Number, "a number from 0 to 1000000, without quotes",
        |node| OutOfRange::check_from(0.0, node.as_f32()?).ok(), Node::try_from;
    String: String, "text in quotes", |node| node.as_str().map(String::from), |text| Ok(text.as_str().into());
    TimeLimit: Number, "the seconds, or -1 for no limit, without quotes",
        |node| match node.as_i32()? {
            -1 => Some(TimeLimit::Infinite),
            seconds => seconds.try_into().ok().map(TimeLimit::Seconds),
        },
        |limit| Ok(if let TimeLimit::Seconds(seconds) = limit { seconds.into() } else { (-1).into() });
}

/// A path that knows the type of its leaf.
///
/// ```
/// use lux_datatable::{DataTable, Setting};
///
/// let mut table = DataTable::new();
/// table.write(&Setting::rounds(), 5)?;
/// assert_eq!(table.read(&Setting::rounds()), Some(5));
/// assert_eq!(Setting::rounds().path().to_string(), "BattleRule.Rounds");
/// # Ok::<(), lux_datatable::WriteError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Setting<T> {
    path: DataTablePath,
    value: PhantomData<fn() -> T>,
}

impl<T> Setting<T> {
    /// A leaf of this type at any path.
    pub fn new(path: DataTablePath) -> Self {
        Self { path, value: PhantomData }
    }

    /// Where the leaf is.
    pub fn path(&self) -> &DataTablePath {
        &self.path
    }

    pub(crate) fn at(keys: &[&str]) -> Self {
        Self::new(DataTablePath::new().append_keys(keys))
    }

    fn in_row(side: Side, slot: usize, keys: &[&str]) -> Self {
        Self::new(DataTablePath::player_rows(side).append_int(slot).append_keys(keys))
    }

    /// The audio page puts its two keys on the side itself, which every other page has as an array.
    fn on_side_or_in_row(side: Side, key: &str) -> [Self; 2] {
        [Self::new(DataTablePath::player_rows(side).append_string(key)), Self::in_row(side, 0, &[key])]
    }
}

impl DataTablePath {
    /// `PlayerLeft` for P1 and `PlayerRight` for P2.
    pub fn player_rows(side: Side) -> Self {
        Self::new().append_string(if side == Side::P1 { "PlayerLeft" } else { "PlayerRight" })
    }
}

impl Setting<TimeLimit> {
    /// `CommonParam.BattleTime`.
    pub fn battle_time() -> Self {
        Self::at(&["CommonParam", "BattleTime"])
    }
}

impl Setting<u32> {
    /// `BattleRule.Rounds`: the wins needed.
    pub fn rounds() -> Self {
        Self::at(&["BattleRule", "Rounds"])
    }
}

impl Setting<bool> {
    /// A switch under `BattleRule`.
    pub fn special_rule(rule: SpecialRule) -> Self {
        Self::at(&["BattleRule", rule.key()])
    }

    /// `BattleRecord`: whether to record a replay.
    pub fn battle_record() -> Self {
        Self::at(&["BattleRecord"])
    }

    /// `BattleReplay`: whether the battle is a replay.
    pub fn battle_replay() -> Self {
        Self::at(&["BattleReplay"])
    }

    /// `UseAssistor` in both of its places: on the side, and in the side's first row.
    pub fn use_assistor(side: Side) -> [Self; 2] {
        Self::on_side_or_in_row(side, "UseAssistor")
    }
}

impl Setting<i32> {
    /// `DramaticVoiceID` in both of its places: on the side, and in the side's first row.
    pub fn dramatic_voice_id(side: Side) -> [Self; 2] {
        Self::on_side_or_in_row(side, "DramaticVoiceID")
    }
}

impl Setting<f32> {
    /// `<side>[slot].PlayerParam.Gauge.LifeInit`.
    pub fn life_init(side: Side, slot: usize) -> Self {
        Self::in_row(side, slot, &["PlayerParam", "Gauge", "LifeInit"])
    }

    /// `<side>[slot].PlayerParam.Gauge.LifeMax`.
    pub fn life_max(side: Side, slot: usize) -> Self {
        Self::in_row(side, slot, &["PlayerParam", "Gauge", "LifeMax"])
    }
}

impl Setting<String> {
    /// `StageSetting.StageCode`.
    pub fn stage_code() -> Self {
        Self::at(&["StageSetting", "StageCode"])
    }

    /// `<side>[slot].PlayerParam.CPU.CPUType`, where later modding work found it.
    pub fn cpu_type(side: Side, slot: usize) -> Self {
        Self::in_row(side, slot, &["PlayerParam", "CPU", "CPUType"])
    }
}

impl DataTable {
    /// The setting's value, if it is there, of its type and in range.
    pub fn read<T: SettingValue>(&self, setting: &Setting<T>) -> Option<T> {
        T::from_node(self.get(&setting.path)?)
    }

    /// Writes a setting, as [`set`](Self::set) does.
    pub fn write<T: SettingValue>(&mut self, setting: &Setting<T>, value: T) -> Result<(), WriteError> {
        self.set(&setting.path, value.into_node()?)
    }
}
