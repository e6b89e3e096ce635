//! What never changes in a battle.

mod builder;
mod error;
pub(crate) mod fingerprint;
pub(crate) mod scripts;

use std::collections::BTreeMap;

use lux_audio_sim::{GroundMaterial, MAX_TRIGGER_CUES, Persona, Routing, SheetTable, Timeline};
use lux_core::{Character, Effect, PerSide, SheetType, Side, StateHash};
use lux_datatable::{BattleRules, DataTable};
use lux_trace::Rig;
use rustc_hash::FxHashMap;

pub use self::builder::{ContentBuilder, Sheet};
pub use self::error::{ContentError, ContentWarning};
use self::fingerprint::Fingerprint;
use self::scripts::Scripts;
use crate::move_key::MoveKey;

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

/// One fighter's content.
#[derive(Debug)]
pub(crate) struct FighterContent {
    pub(crate) character: Option<Character>,
    pub(crate) rig: Rig,
    pub(crate) move_rigs: FxHashMap<MoveKey, Rig>,
    pub(crate) scripts: Option<Scripts>,
    pub(crate) moves: FxHashMap<MoveKey, Timeline<Effect>>,
    /// The authored moves by name, then the move file's by id.
    pub(crate) move_tables: [Vec<MoveKey>; 2],
}

/// Moves, capsules, poses, routing, sheets and the setting. Any number of runs can share one.
#[derive(Debug)]
pub struct Content {
    pub(crate) setting: DataTable,
    pub(crate) rules: BattleRules,
    pub(crate) fighters: PerSide<FighterContent>,
    pub(crate) move_names: BTreeMap<MoveKey, String>,
    pub(crate) routing: Routing,
    pub(crate) ground: GroundMaterial,
    pub(crate) persona: Option<Persona>,
    pub(crate) sheets: SheetTable,
    warnings: Vec<ContentWarning>,
    fingerprint: Fingerprint,
}

impl Content {
    /// A builder with no parts yet.
    pub fn builder() -> ContentBuilder {
        ContentBuilder::default()
    }

    /// What it was asked for and goes without.
    pub fn warnings(&self) -> &[ContentWarning] {
        &self.warnings
    }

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

    /// Who fights on a side, if that was given.
    pub fn character(&self, side: Side) -> Option<Character> {
        self.fighters[side].character
    }

    /// Whether this fighter can play a move: an authored one, or one of its move file's.
    pub fn has_move(&self, side: Side, key: MoveKey) -> bool {
        let in_file =
            || self.moveset(side).zip(key.id()).is_some_and(|(set, id)| set.file().length(id).is_ok());
        self.timeline(side, key).is_some() || in_file()
    }

    /// An authored move.
    #[inline]
    pub fn timeline(&self, side: Side, key: MoveKey) -> Option<&Timeline<Effect>> {
        self.fighters[side].moves.get(&key)
    }

    /// A fighter's two move tables: the authored moves by name, and its move file's by id.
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
        per_cause.saturating_mul(inputs.saturating_add(4))
    }

    /// A hash of all this, to which a saved state is tied.
    pub fn fingerprint(&self) -> StateHash {
        self.fingerprint.0
    }
}
