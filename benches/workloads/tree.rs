//! The config tree against serde_json and imbl. Each row runs [`BATCH`] operations on one full battle
//! setting, and both of its sides return the sum of the numbers that they read.

use std::hint::black_box;
use std::sync::LazyLock;

use lux_datatable::{DataTable, DataTablePath, Node};
use serde::Deserialize;
use serde_json::{Value, json};

/// How many operations one call of `lux` or `peer` runs.
pub const BATCH: usize = 16;

fn player(number: u32) -> Value {
    json!({
        "CharaCode": format!("{:03X}", 0x10 + number),
        "WeaponCode": format!("WP{number:03}"),
        "ColorIndex": number,
        "DramaticVoiceID": -1,
        "UseAssistor": false,
        "PlayerParam": {
            "Gauge": { "LifeInit": 200 + number, "LifeMax": 240 + number, "SoulInit": 10 * number, "GuardInit": 90 + number },
            "CPU": { "CPUType": "CPU_TYPE_STAND", "Level": 3 + number, "ReactionFrames": 12 + number },
            "Status": { "AttackRate": 1.25 * f64::from(number), "DefenseRate": 0.5, "WeaponLevel": 7 * number },
            "Controller": number,
        },
    })
}

/// All eight sub-tables. The known leaves are in their places, and plausible ones fill the rest.
static SETTING: LazyLock<Value> = LazyLock::new(|| {
    json!({
        "CommonParam": {
            "BattleTime": 60,
            "BattleType": { "BattleType": "BATTLE_RULE_BATTLETYPE_TRAINING" },
            "IntroType": "BATTLE_RULE_INTROTYPE_BATTLECALL",
            "CharacterIntroType": "BATTLE_RULE_CHARACTER_INTROTYPE_NOTHING",
            "OutroType": "BATTLE_RULE_OUTROTYPE_NOTHING",
        },
        "BattleRule": {
            "Rounds": 3, "SlipOut": false, "NoRingOut": false, "Endless": false, "DamageUp": false, "BlowUp": false,
        },
        "BattleReplay": false,
        "BattleRecord": true,
        "PlayerLeft": [player(1)],
        "PlayerRight": [player(2)],
        "StageSetting": { "StageCode": "STG001", "StartPosition": 0 },
        "SoundSetting": { "BGMCode": "BGM001", "VoiceLanguage": "EN", "Volume": 0.8 },
    })
});

fn table() -> DataTable {
    DataTable::deserialize(&*SETTING).unwrap()
}

/// A number in the setting.
#[derive(Debug, Clone, Copy)]
enum Leaf {
    /// `<sub_table>.<key>`, two levels down.
    Rule { sub_table: &'static str, key: &'static str },
    /// `<side>[0].PlayerParam.<group>.<key>`, five levels down.
    Player { side: &'static str, group: &'static str, key: &'static str },
}

impl Leaf {
    /// Every one is different, and five levels down.
    fn reads() -> [Self; BATCH] {
        const KEYS: [(&str, &str); BATCH / 2] = [
            ("Gauge", "LifeInit"),
            ("CPU", "Level"),
            ("Status", "WeaponLevel"),
            ("Gauge", "LifeMax"),
            ("Status", "AttackRate"),
            ("Gauge", "GuardInit"),
            ("CPU", "ReactionFrames"),
            ("Gauge", "SoulInit"),
        ];
        std::array::from_fn(|index| {
            let (group, key) = KEYS[index % KEYS.len()];
            let side = ["PlayerLeft", "PlayerRight"][(index + index / KEYS.len()) % 2];
            Self::Player { side, group, key }
        })
    }

    /// The deep leaves, with the time and the rounds among them.
    fn writes() -> [Self; BATCH] {
        let mut leaves = Self::reads();
        leaves[5] = Self::Rule { sub_table: "CommonParam", key: "BattleTime" };
        leaves[12] = Self::Rule { sub_table: "BattleRule", key: "Rounds" };
        leaves
    }

    fn text(self) -> String {
        match self {
            Self::Rule { sub_table, key } => format!("{sub_table}.{key}"),
            Self::Player { side, group, key } => format!("{side}[0].PlayerParam.{group}.{key}"),
        }
    }

    fn path(self) -> DataTablePath {
        self.text().parse().unwrap()
    }
}

/// Reaches a leaf by chained indexing.
macro_rules! indexed {
    ($leaf:expr, $($root:tt)+) => {
        match $leaf {
            Leaf::Rule { sub_table, key } => $($root)+[sub_table][key],
            Leaf::Player { side, group, key } => $($root)+[side][0]["PlayerParam"][group][key],
        }
    };
}

fn sum<T>(inputs: &[T; BATCH], mut read: impl FnMut(&T) -> Option<f64>) -> f64 {
    black_box(inputs).iter().map(|input| read(input).unwrap()).sum()
}

/// `path_compiled`: reads a leaf five levels down. The peer is serde_json's chained indexing.
#[derive(Debug)]
pub struct PathCompiled {
    table: DataTable,
    paths: [DataTablePath; BATCH],
    json: Value,
    leaves: [Leaf; BATCH],
}

impl Default for PathCompiled {
    fn default() -> Self {
        let leaves = Leaf::reads();
        Self { table: table(), paths: leaves.map(Leaf::path), json: SETTING.clone(), leaves }
    }
}

impl PathCompiled {
    pub fn lux(&self) -> f64 {
        sum(&self.paths, |path| self.table.get(path)?.as_f64())
    }

    pub fn peer(&self) -> f64 {
        sum(&self.leaves, |&leaf| indexed!(leaf, &self.json).as_f64())
    }
}

/// `path_text`: the same reads from text. The peer is serde_json's `pointer`.
#[derive(Debug)]
pub struct PathText {
    table: DataTable,
    texts: [String; BATCH],
    json: Value,
    pointers: [String; BATCH],
}

impl Default for PathText {
    fn default() -> Self {
        let texts = Leaf::reads().map(Leaf::text);
        let pointers =
            texts.each_ref().map(|text| format!("/{}", text.replace(['.', '['], "/").replace(']', "")));
        Self { table: table(), texts, json: SETTING.clone(), pointers }
    }
}

impl PathText {
    pub fn lux(&self) -> f64 {
        sum(&self.texts, |text| self.table.lookup(text).ok()??.as_f64())
    }

    pub fn peer(&self) -> f64 {
        sum(&self.pointers, |pointer| self.json.pointer(pointer)?.as_f64())
    }
}

/// A tree that a leaf can be written to and read from.
pub trait Peer: Clone + From<&'static Value> {
    fn write(&mut self, leaf: &Write);
    fn read(&self, leaf: &Write) -> Option<f64>;
}

/// A leaf, in the form that each side wants, and its new value.
#[derive(Debug)]
pub struct Write {
    leaf: Leaf,
    path: DataTablePath,
    value: f64,
}

/// Snapshots the whole setting, writes one leaf of the copy, and drops the copy.
///
/// The answer is the last leaf in its copy plus the same leaf in the original, so a side that lost the
/// write, or let it through to the original, gives another answer.
#[derive(Debug)]
pub struct Snapshot<P> {
    table: DataTable,
    peer: P,
    writes: [Write; BATCH],
}

/// `snapshot_json`: the peer clones a serde_json value.
pub type SnapshotJson = Snapshot<Json>;

/// `snapshot_imbl`: the peer is imbl's persistent maps, nested.
pub type SnapshotImbl = Snapshot<Imbl>;

impl<P: Peer> Default for Snapshot<P> {
    fn default() -> Self {
        let leaves = Leaf::writes();
        let write = |index| Write {
            leaf: leaves[index],
            path: Leaf::path(leaves[index]),
            value: 1000.0 + index as f64,
        };
        Self { table: table(), peer: P::from(&SETTING), writes: std::array::from_fn(write) }
    }
}

impl<P: Peer> Snapshot<P> {
    pub fn lux(&self) -> f64 {
        let write = |table: &mut DataTable, write: &Write| table.set(&write.path, write.value).unwrap();
        self.run(&self.table, write, |table, write| table.get(&write.path).and_then(Node::as_f64))
    }

    pub fn peer(&self) -> f64 {
        self.run(&self.peer, P::write, P::read)
    }

    fn run<T: Clone>(
        &self,
        original: &T,
        write: impl Fn(&mut T, &Write),
        read: impl Fn(&T, &Write) -> Option<f64>,
    ) -> f64 {
        let written = |input| {
            let mut copy = original.clone();
            write(&mut copy, input);
            black_box(copy)
        };
        let [others @ .., last] = black_box(&self.writes);
        others.iter().map(written).for_each(drop);
        read(&written(last), last).unwrap() + read(original, last).unwrap()
    }
}

/// A serde_json value.
#[derive(Debug, Clone)]
pub struct Json(Value);

impl From<&Value> for Json {
    fn from(value: &Value) -> Self {
        Self(value.clone())
    }
}

impl Peer for Json {
    fn write(&mut self, write: &Write) {
        *indexed!(write.leaf, &mut self.0) = write.value.into();
    }

    fn read(&self, write: &Write) -> Option<f64> {
        indexed!(write.leaf, &self.0).as_f64()
    }
}

/// A tree of imbl maps in its fastest form. `OrdMap` beats `HashMap` at these sizes, and text is borrowed,
/// so copying it counts no references.
#[derive(Debug, Clone)]
pub enum Imbl {
    Scalar(&'static Value),
    Number(f64),
    Rows(std::sync::Arc<Vec<Imbl>>),
    Map(imbl::OrdMap<&'static str, Imbl>),
}

impl From<&'static Value> for Imbl {
    fn from(value: &'static Value) -> Self {
        match value {
            Value::Array(rows) => Self::Rows(rows.iter().map(Self::from).collect::<Vec<_>>().into()),
            Value::Object(map) => {
                Self::Map(map.iter().map(|(key, value)| (key.as_str(), Self::from(value))).collect())
            }
            scalar => Self::Scalar(scalar),
        }
    }
}

macro_rules! imbl_index {
    ($($index:ty => $variant:ident, $unshare:expr;)+) => {$(
        impl std::ops::Index<$index> for Imbl {
            type Output = Self;

            fn index(&self, index: $index) -> &Self {
                let Self::$variant(children) = self else { panic!("no such child") };
                &children[index]
            }
        }

        impl std::ops::IndexMut<$index> for Imbl {
            fn index_mut(&mut self, index: $index) -> &mut Self {
                let Self::$variant(children) = self else { panic!("no such child") };
                &mut $unshare(children)[index]
            }
        }
    )+};
}

imbl_index! {
    &str => Map, std::convert::identity;
    usize => Rows, std::sync::Arc::make_mut;
}

impl Peer for Imbl {
    fn write(&mut self, write: &Write) {
        *indexed!(write.leaf, &mut (*self)) = Self::Number(write.value);
    }

    fn read(&self, write: &Write) -> Option<f64> {
        match indexed!(write.leaf, &self) {
            Self::Number(number) => Some(*number),
            Self::Scalar(value) => value.as_f64(),
            _ => None,
        }
    }
}
