//! A scenario as it is written. The doc comments here are also what an editor shows from the schema.
//!
//! A table whose keys users choose is [`Later`] here. The loader reads it once the run's limits
//! hold, and entry by entry where it can, so that a fault is found before much is built.

use std::collections::BTreeMap;
use std::fmt;

use lux_audio_sim::ledger::Policy;
use lux_audio_sim::{Cue, Routing};
use lux_battle::Mode;
use lux_core::{Character, CueId};
use lux_datatable::{DataTable, RecipeLayout};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{TimedInput, TimedTool};
use crate::network::Network;

macro_rules! written {
    ($($item:item)*) => {$(
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )*};
}

written! {
    /// A battle for Lux to run: its content, its inputs, what a mod does to it, and what should come of it.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ScenarioFile {
        /// How many ticks to run, at 60 a second.
        pub ticks: u32,
        /// The kind of battle.
        #[serde(default)]
        pub mode: Mode,
        /// Seeds the battle's generator.
        #[serde(default)]
        pub seed: u64,
        /// Seeds all that may vary between replays: voice handles and ranked lines.
        #[serde(default)]
        pub audio_seed: u64,
        /// The cue ledger's policy. By default `stock`, which is what the game does.
        pub policy: Option<Policy>,
        /// Whether the ledger knows only what a hook does: no loop flags, no finish notices, and stops
        /// that reach the newest copy.
        #[serde(default)]
        pub hook: bool,
        /// The least rollback window, in frames. It grows to the scenario's deepest rollback.
        #[serde(default)]
        pub window: u32,
        /// Disputed: the post-attack delay draws from the audio's C `rand`.
        #[serde(default)]
        pub shared_rand: bool,
        /// Disputed: the master clock runs on through a pause.
        #[serde(default)]
        pub pause_runs_clock: bool,
        /// Disputed: where training mode's recipe puts its keys.
        #[serde(default)]
        pub recipe_layout: RecipeLayout,
        /// Whether the mixer draws from C `rand` on every tick.
        #[serde(default)]
        pub random_tick: bool,
        /// The config tree, such as `CommonParam.BattleTime = 60`.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "DataTable"))]
        pub setting: Later<DataTable>,
        /// Makes the match an online one, between two peers.
        pub network: Option<Network>,
        /// The left fighter.
        #[serde(default)]
        pub p1: FighterFile,
        /// The right fighter.
        #[serde(default)]
        pub p2: FighterFile,
        /// Cue sheets by type. A sheet that is not given takes any cue as a 30-frame one-shot.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, SheetFile>"))]
        pub sheets: Later<BTreeMap<String, SheetFile>>,
        /// The tables that turn a trigger into a cue.
        #[serde(default)]
        pub routing: Routing,
        /// Moves by name, which either fighter can play.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, MoveFile>"))]
        pub moves: Later<BTreeMap<String, MoveFile>>,
        /// What a replay records, by frame.
        #[serde(default)]
        pub input: Vec<TimedInput>,
        /// What a mod does to the host, by tick.
        #[serde(default)]
        pub tool: Vec<TimedTool>,
        /// Each counts the events that have all its fields. Without `count`, one or more must.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(schema_with = "super::schema::expectations"))]
        pub expect: Vec<Later<serde_json::Value>>,
    }

    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub(crate) struct FighterFile {
        /// A name, such as "nightmare", or an id.
        #[cfg_attr(feature = "schema", schemars(with = "Option<NameOrNumber>"))]
        pub character: Option<Character>,
        /// A `.khd` move file, relative to this scenario. Its scripts read this side's pad.
        pub movelist: Option<String>,
        /// Whether a seeded bot plays this side: through the pad with a move file, or else the scenario's moves.
        pub bot: bool,
        /// Answers to the move scripts' questions, such as `0x35 = 1`.
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, i16>"))]
        pub answers: Later<BTreeMap<String, i16>>,
        /// Where each trace tag lies on the bones.
        pub capsules: Vec<CapsuleFile>,
        /// Still or keyframed poses by bone, such as `WEAPON1`.
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, BoneFile>"))]
        pub bones: Later<BTreeMap<String, BoneFile>>,
        /// Poses from a glTF clip, or a list of clips of which all but one are tied to moves.
        #[cfg_attr(feature = "schema", schemars(schema_with = "super::schema::one_or_list::<PoseFile>"))]
        pub pose: Vec<PoseFile>,
    }

    #[serde(deny_unknown_fields)]
    pub(crate) struct CapsuleFile {
        /// The attack tag, or the name of its part.
        pub tag: NameOrNumber,
        /// The hilt's bone.
        pub bone_a: NameOrNumber,
        /// The hilt's place on its bone, in units of 10 cm.
        #[serde(default)]
        pub offset_a: [f32; 3],
        /// The tip's bone.
        pub bone_b: NameOrNumber,
        /// The tip's place on its bone, in units of 10 cm.
        #[serde(default)]
        pub offset_b: [f32; 3],
    }

    #[serde(deny_unknown_fields)]
    pub(crate) struct BoneFile {
        /// In cm, in Unreal space.
        pub position: Option<[f32; 3]>,
        /// A quaternion: x, y, z, w.
        pub rotation: Option<[f32; 4]>,
        /// Along each of the bone's axes.
        pub scale: Option<[f32; 3]>,
        /// Poses over time. What a keyframe leaves out, it takes from the bone.
        #[serde(default)]
        pub keyframes: Vec<KeyframeFile>,
        /// Whether the keyframes repeat. Otherwise the last one holds.
        #[serde(default, rename = "loop")]
        pub loops: bool,
    }

    #[serde(deny_unknown_fields)]
    pub(crate) struct KeyframeFile {
        /// The time on the fighter's animation clock.
        pub frame: u32,
        /// In cm, in Unreal space.
        pub position: Option<[f32; 3]>,
        /// A quaternion: x, y, z, w.
        pub rotation: Option<[f32; 4]>,
        /// Along each of the bone's axes.
        pub scale: Option<[f32; 3]>,
    }

    #[serde(deny_unknown_fields)]
    pub(crate) struct PoseFile {
        /// A `.glb` or `.gltf` file, relative to this scenario.
        pub gltf: String,
        /// The clip's name or index.
        pub clip: Option<NameOrNumber>,
        /// The move, by name or id, during which the clip plays. It then follows that move's frame.
        #[serde(rename = "move")]
        pub tied_to: Option<NameOrNumber>,
        /// The node, by name or index, that each bone follows.
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, NameOrNumber>"))]
        pub bones: Later<BTreeMap<String, NameOrNumber>>,
        /// Whether the clip repeats. Otherwise its last pose holds.
        #[serde(default, rename = "loop")]
        pub loops: bool,
    }

    #[serde(deny_unknown_fields)]
    pub(crate) struct MoveFile {
        /// The time on its clock at which it ends.
        pub length: f32,
        /// What it does, and when.
        #[serde(default)]
        pub events: Vec<EntryFile>,
        /// What it does when it ends, is stopped or is replaced.
        #[serde(default)]
        #[serde(serialize_with = "as_actions")]
        pub on_exit: Vec<EffectFile>,
    }

    pub(crate) struct EntryFile {
        /// The time on the move's clock.
        pub frame: f32,
        #[serde(rename = "do")]
        #[cfg_attr(feature = "schema", schemars(flatten))]
        pub effect: EffectFile,
    }

    #[serde(rename_all = "snake_case", deny_unknown_fields)]
    #[cfg_attr(feature = "schema", schemars(tag = "do"))]
    pub(crate) enum EffectFile {
        /// Plays a cue from a sheet: by default `cmn`, and `weapon` for this side's weapon sheet.
        Sound { cue: CueId, sheet: Option<String> },
        /// Stops the newest copy of a cue.
        StopSound { cue: CueId, sheet: Option<String> },
        /// Plays a line from this side's voice sheet.
        Voice { cue: CueId },
        /// Plays one of a group's `count` lines, other than the last one picked.
        VoiceGroup { group: u16, count: u16 },
        /// Moves the palette to `target` over `frames` dilated frames.
        Palette { target: f32, frames: i32 },
        /// Opens a trail and, for tags 1 to 9, a slot. After `life` dilated frames the trail closes itself.
        TraceOn { tag: NameOrNumber, kind: Option<NameOrNumber>, life: Option<u16> },
        /// Closes a tag, or every tag for 0.
        TraceOff { tag: NameOrNumber },
    }
}

/// A value that is passed over when its table is read, and stays at its default until it is set.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Later<T>(pub T);

impl<'de, T: Default> Deserialize<'de> for Later<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self::default())
    }
}

/// Writes each effect under `do`, as an entry has it.
fn as_actions<S: serde::Serializer>(effects: &[EffectFile], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(effects.iter().map(|effect| BTreeMap::from([("do", effect)])))
}

/// The config tree, in which keys that differ only in letter case are one.
#[derive(Default, Deserialize)]
pub(crate) struct SettingFile(#[serde(deserialize_with = "DataTable::deserialize_merging")] pub DataTable);

/// A name or, as decimal text, a number.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct NameOrNumber(pub(crate) String);

/// A list of cues, the path of an `.acb` bank, or `false` for a sheet that is not loaded.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum SheetFile {
    Cues(Vec<Cue>),
    Bank(String),
    Loaded(bool),
}

impl<'de> Deserialize<'de> for SheetFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SheetVisitor)
    }
}

struct SheetVisitor;

impl<'de> de::Visitor<'de> for SheetVisitor {
    type Value = SheetFile;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cues, the path of an .acb bank, or false")
    }

    fn visit_bool<E>(self, loaded: bool) -> Result<SheetFile, E> {
        Ok(SheetFile::Loaded(loaded))
    }

    fn visit_str<E>(self, path: &str) -> Result<SheetFile, E> {
        Ok(SheetFile::Bank(path.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, cues: A) -> Result<SheetFile, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cues)).map(SheetFile::Cues)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, cue: A) -> Result<SheetFile, A::Error> {
        Cue::deserialize(MapAccessDeserializer::new(cue)).map(|cue| SheetFile::Cues(vec![cue]))
    }
}
