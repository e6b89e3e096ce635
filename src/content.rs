//! What never changes in a battle.

use std::collections::BTreeMap;
use std::fmt;

use lux_audio_sim::{MAX_TRIGGER_CUES, Persona, Routing, SheetTable, Timeline};
use lux_core::{Character, Effect, PerSide, SheetType, Side, StateHash, names};
use lux_datatable::{BattleRules, DataTable};
use lux_moves::MoveId;
use lux_trace::Rig;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Dispatcher;

lux_core::named_enum! {
    /// The kind of battle.
    #[derive(Default)]
    pub enum Mode: "mode" {
        /// An ordinary match.
        #[default]
        Versus => "versus",
        /// The training recipe's rules, under which no round ends.
        Training => "training",
        /// A replay, whose fighters bypass the freeze byte and animate without a step.
        Replay => "replay",
    }
}

/// Which move: an id in the fighter's move file, or the name of one that the scenario authors.
///
/// It depends on nothing but that id or name, so a battle hashes alike whatever other moves are loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveKey(u64);

impl MoveKey {
    const NAME_BIT: u64 = 1 << 63;

    /// The key for a name, or for an id in decimal or hex.
    pub fn parse(text: &str) -> Self {
        let by_name = || Self(xxhash_rust::xxh3::xxh3_64(names::canonical(text).as_bytes()) | Self::NAME_BIT);
        names::parse_id(text).map_or_else(|_| by_name(), |id| MoveId(id).into())
    }

    /// The id, unless the key is a name.
    pub fn id(self) -> Option<MoveId> {
        self.0.try_into().ok().map(MoveId)
    }
}

impl From<MoveId> for MoveKey {
    fn from(id: MoveId) -> Self {
        Self(id.0.into())
    }
}

impl fmt::Display for MoveKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}

/// One fighter's content.
#[derive(Debug, Default)]
pub(crate) struct FighterContent {
    pub(crate) character: Option<Character>,
    pub(crate) rig: Rig,
    pub(crate) moves: FxHashMap<MoveKey, Timeline<Effect>>,
    /// The authored moves by name, then the imported ones by id.
    pub(crate) move_tables: [Vec<MoveKey>; 2],
}

/// Moves, capsules, poses, routing, sheets and the setting. Every run of a scenario shares one.
#[derive(Debug)]
pub struct Content {
    pub(crate) setting: DataTable,
    pub(crate) rules: BattleRules,
    pub(crate) fighters: PerSide<FighterContent>,
    pub(crate) move_names: BTreeMap<MoveKey, String>,
    pub(crate) routing: Routing,
    pub(crate) persona: Option<Persona>,
    pub(crate) sheets: SheetTable,
    pub(crate) fingerprint: StateHash,
}

impl Content {
    /// The setting as the launcher handed it over.
    pub fn setting(&self) -> &DataTable {
        &self.setting
    }

    /// The rules that were read from the setting.
    pub fn rules(&self) -> &BattleRules {
        &self.rules
    }

    /// A fighter's capsules and poses.
    pub fn rig(&self, side: Side) -> &Rig {
        &self.fighters[side].rig
    }

    /// Who fights on a side, if the scenario says.
    pub fn character(&self, side: Side) -> Option<Character> {
        self.fighters[side].character
    }

    /// A move that this fighter can play.
    #[inline]
    pub fn timeline(&self, side: Side, key: MoveKey) -> Option<&Timeline<Effect>> {
        self.fighters[side].moves.get(&key)
    }

    /// A fighter's two move tables: the authored moves by name, and the imported ones by id.
    pub fn move_tables(&self, side: Side) -> &[Vec<MoveKey>] {
        &self.fighters[side].move_tables
    }

    /// An authored move's name, as written.
    pub fn move_name(&self, key: MoveKey) -> Option<&str> {
        self.move_names.get(&key).map(String::as_str)
    }

    /// The file or the routed path of the bank in a sheet, if it is known.
    pub fn bank(&self, sheet: SheetType) -> Option<&str> {
        self.sheets.bank(sheet).map(|bank| &**bank)
    }

    /// A bound on the side effects of a step that has this many inputs.
    pub(crate) fn most_effects(&self, inputs: usize) -> usize {
        let moves = Side::ALL.into_iter().flat_map(|side| self.fighters[side].moves.values());
        let longest =
            moves.map(|timeline| timeline.entries().len() + timeline.on_exit().len()).max().unwrap_or(0);
        // An entry has two effects at most. Each input can end a move, and each fighter can run one
        // and have it ended by the round.
        let per_cause = 2 * longest + MAX_TRIGGER_CUES;
        per_cause.saturating_mul(inputs + 4).max(Dispatcher::DEFAULT_CAPACITY)
    }

    /// A hash of all this, to which a saved state is tied. It covers whole move files, so it does not
    /// depend on which of their moves a run plays.
    pub fn fingerprint(&self) -> StateHash {
        self.fingerprint
    }
}
