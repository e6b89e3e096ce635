//! Puts content together from values and bytes.

use std::collections::BTreeMap;

use lux_audio_sim::{Cue, CueSheet, PersonaId, Routing, SheetTable, Timeline};
use lux_core::{Character, Effect, PerSide, SheetType, Side};
use lux_datatable::{BattleRules, DataTable, Launcher, RecipeLayout, StartParam, TimeLimit};
use lux_moves::{MoveFile, Question};
use lux_trace::Rig;
use rustc_hash::FxHashMap;

use super::error::{ContentError, ContentWarning};
use super::fingerprint::Fingerprint;
use super::scripts::Scripts;
use super::{Content, FighterContent, Mode};
use crate::move_key::MoveKey;

/// What a slot of the sheet table holds. One that is not given takes any cue as a 30-frame one-shot.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sheet {
    /// Exactly these cues.
    Cues(Vec<Cue>),
    /// The cues of a bank, and the name that events give for it.
    Bank(String, Vec<Cue>),
    /// Nothing, so that every request fails.
    Unloaded,
}

#[derive(Debug, Clone, Default)]
struct FighterParts {
    character: Option<Character>,
    answers: BTreeMap<Question, i16>,
    rig: Rig,
    move_rigs: BTreeMap<MoveKey, Rig>,
    move_file: Option<Vec<u8>>,
}

/// The parts of a [`Content`], in any order. With none, it gives two fighters that have no moves.
#[derive(Debug, Clone, Default)]
pub struct ContentBuilder {
    mode: Mode,
    recipe_layout: RecipeLayout,
    setting: DataTable,
    routing: Routing,
    moves: Vec<(String, Timeline<Effect>)>,
    sheets: BTreeMap<SheetType, Sheet>,
    fighters: PerSide<FighterParts>,
}

impl ContentBuilder {
    /// The kind of battle.
    pub fn mode(&mut self, mode: Mode) -> &mut Self {
        self.mode = mode;
        self
    }

    /// Where training mode's recipe puts its keys, which sources dispute.
    pub fn recipe_layout(&mut self, layout: RecipeLayout) -> &mut Self {
        self.recipe_layout = layout;
        self
    }

    /// The config tree, which goes over the mode's recipe and then through the launcher.
    pub fn setting(&mut self, setting: DataTable) -> &mut Self {
        self.setting = setting;
        self
    }

    /// The tables that turn a trigger into a cue.
    pub fn routing(&mut self, routing: Routing) -> &mut Self {
        self.routing = routing;
        self
    }

    /// A move that either fighter can play, as [`MoveKey::parse`] of its name.
    pub fn add_move(&mut self, name: impl Into<String>, timeline: Timeline<Effect>) -> &mut Self {
        self.moves.push((name.into(), timeline));
        self
    }

    /// What one slot of the sheet table holds.
    pub fn sheet(&mut self, slot: SheetType, sheet: Sheet) -> &mut Self {
        self.sheets.insert(slot, sheet);
        self
    }

    /// Who fights on a side.
    pub fn character(&mut self, side: Side, character: Character) -> &mut Self {
        self.fighters[side].character = Some(character);
        self
    }

    /// A fighter's capsules and poses.
    pub fn rig(&mut self, side: Side, rig: Rig) -> &mut Self {
        self.fighters[side].rig = rig;
        self
    }

    /// The capsules and poses that a fighter has during one move. They follow that move's frame.
    pub fn move_rig(&mut self, side: Side, key: MoveKey, rig: Rig) -> &mut Self {
        self.fighters[side].move_rigs.insert(key, rig);
        self
    }

    /// The bytes of a `.khd` file, whose scripts run on every step and read the fighter's pad.
    pub fn move_file(&mut self, side: Side, bytes: Vec<u8>) -> &mut Self {
        self.fighters[side].move_file = Some(bytes);
        self
    }

    /// Answers to the questions that the fighter's scripts ask, in place of Lux's own.
    pub fn answers(&mut self, side: Side, answers: BTreeMap<Question, i16>) -> &mut Self {
        self.fighters[side].answers = answers;
        self
    }

    /// Checks the parts against each other and takes them, which leaves the builder empty.
    pub fn build(&mut self) -> Result<Content, ContentError> {
        let Self { mode, recipe_layout, setting, routing, moves, sheets, mut fighters } =
            std::mem::take(self);
        let setting = launch(mode, recipe_layout, &setting);
        let mut rules = BattleRules::read(&setting);
        rules.replay |= mode == Mode::Replay;
        rules.recording &= !rules.replay;
        routing.validate()?;

        let mut warnings = Vec::new();
        let voices = rules.dramatic_voice_id;
        let persona = PersonaId::resolve(rules.use_assistor, voices.p1, voices.p2).and_then(|id| {
            routing.persona(id).cloned().map_err(|why| warnings.push(ContentWarning::NoPersona(why))).ok()
        });

        let (mut move_names, mut timelines) = (BTreeMap::new(), BTreeMap::new());
        for (name, timeline) in moves {
            let key = MoveKey::parse(&name);
            timelines.insert(key, timeline);
            if let Some(twin) = move_names.insert(key, name.clone()) {
                return Err(ContentError::SameName(name, twin));
            }
        }
        let mut by_name: Vec<_> = move_names.keys().copied().collect();
        by_name.sort_by_key(|key| &move_names[key]);

        let mut content = Content {
            fighters: PerSide::from_fn(|side| FighterContent {
                character: fighters[side].character,
                rig: std::mem::take(&mut fighters[side].rig),
                move_rigs: FxHashMap::default(),
                scripts: None,
                moves: timelines.iter().map(|(key, timeline)| (*key, timeline.clone())).collect(),
                move_tables: [by_name.clone(), Vec::new()],
            }),
            fingerprint: Fingerprint::of_shared(&setting, rules.replay, &routing, &timelines)?,
            sheets: SheetTable::default(),
            setting,
            rules,
            move_names,
            ground: routing.ground(),
            routing,
            persona,
            warnings,
        };
        for side in Side::ALL {
            content.add_fighter(side, std::mem::take(&mut fighters[side]))?;
        }
        sheets.into_iter().try_for_each(|(slot, sheet)| content.add_sheet(slot, sheet))?;
        Ok(content)
    }
}

/// The setting as the launcher hands it to the battle.
fn launch(mode: Mode, layout: RecipeLayout, setting: &DataTable) -> DataTable {
    let mut cache = match mode {
        Mode::Training => DataTable::training(TimeLimit::Infinite, layout),
        Mode::Versus | Mode::Replay => DataTable::new(),
    };
    cache.overlay(setting);
    Launcher::new(cache).start(StartParam::default())
}

impl Content {
    fn add_fighter(&mut self, side: Side, parts: FighterParts) -> Result<(), ContentError> {
        let FighterParts { character, answers, move_file, move_rigs, .. } = parts;
        self.fingerprint.add_fighter(character, &self.fighters[side].rig)?;
        for (slot, path) in character.into_iter().flat_map(|who| self.routing.banks(side, who)) {
            match path {
                Ok(path) => self.sheets.load(slot, CueSheet::default().with_bank(path.to_string())),
                // Routing without the table does not ask which bank a weapon has.
                Err(_) if self.routing.weapon_banks.rows().is_empty() => {}
                Err(why) => self.warnings.push(ContentWarning::NoWeaponBank(why)),
            }
        }

        for (key, rig) in move_rigs {
            self.fingerprint.add_move_rig(key, &rig)?;
            self.fighters[side].move_rigs.insert(key, rig);
        }

        let Some(bytes) = move_file else { return Ok(()) };
        self.fingerprint.add_move_file(&bytes, &answers)?;
        let file = MoveFile::parse(bytes).map_err(|error| ContentError::MoveFile(side, error))?;
        self.fighters[side].move_tables[1] = file.ids().map(MoveKey::from).collect();
        self.fighters[side].scripts = Some(Scripts::new(file, character, answers));
        Ok(())
    }

    fn add_sheet(&mut self, slot: SheetType, sheet: Sheet) -> Result<(), ContentError> {
        let (mut cues, bank) = match sheet {
            Sheet::Cues(cues) => (cues, self.sheets.bank(slot).cloned()),
            Sheet::Bank(name, cues) => (cues, Some(name.into())),
            Sheet::Unloaded => {
                self.sheets.unload(slot);
                return Ok(self.fingerprint.add_unloaded_sheet(slot)?);
            }
        };
        cues.sort_by_key(|cue| cue.id);
        self.fingerprint.add_sheet(slot, &cues)?;
        let sheet = CueSheet::new(cues).map_err(|error| ContentError::Sheet(slot, error))?;
        self.sheets.load(slot, bank.into_iter().fold(sheet, CueSheet::with_bank));
        Ok(())
    }
}
