//! Puts content together from values and bytes.

use std::collections::BTreeMap;

use lux_audio_sim::{Cue, CueSheet, PersonaId, Routing, SheetTable, Timeline, TimelineEntry};
use lux_core::{Character, DilatedTime, Effect, PerSide, SheetType, Side};
use lux_datatable::{BattleRules, DataTable, Launcher, RecipeLayout, StartParam, TimeLimit};
use lux_moves::{Importer, MoveFile, MoveId, Question, Situation};
use lux_trace::Rig;

use super::error::{ContentError, ContentWarning};
use super::fingerprint::Fingerprint;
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
    situation: Situation,
    rig: Rig,
    move_file: Option<Vec<u8>>,
    wanted: Option<Vec<MoveId>>,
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
        self.fighters[side].situation.character = Some(character);
        self
    }

    /// A fighter's capsules and poses.
    pub fn rig(&mut self, side: Side, rig: Rig) -> &mut Self {
        self.fighters[side].rig = rig;
        self
    }

    /// The bytes of a `.khd` file, whose moves the fighter can play by id.
    pub fn move_file(&mut self, side: Side, bytes: Vec<u8>) -> &mut Self {
        self.fighters[side].move_file = Some(bytes);
        self
    }

    /// Takes only these moves of the fighter's file, and makes a fault in one of them an error.
    pub fn only_moves(&mut self, side: Side, ids: impl IntoIterator<Item = MoveId>) -> &mut Self {
        self.fighters[side].wanted = Some(ids.into_iter().collect());
        self
    }

    /// Answers to the questions that the fighter's scripts ask, in place of Lux's own.
    pub fn answers(&mut self, side: Side, answers: BTreeMap<Question, i16>) -> &mut Self {
        self.fighters[side].situation.answers = answers;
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
                character: fighters[side].situation.character,
                rig: std::mem::take(&mut fighters[side].rig),
                moves: timelines.iter().map(|(key, timeline)| (*key, timeline.clone())).collect(),
                move_tables: [by_name.clone(), Vec::new()],
            }),
            fingerprint: Fingerprint::of_shared(&setting, rules.replay, &routing, &timelines)?,
            sheets: SheetTable::default(),
            setting,
            rules,
            move_names,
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
        let FighterParts { situation, move_file, wanted, .. } = parts;
        self.fingerprint.add_fighter(situation.character, &self.fighters[side].rig)?;
        for (slot, path) in situation.character.into_iter().flat_map(|who| self.routing.banks(side, who)) {
            match path {
                Ok(path) => self.sheets.load(slot, CueSheet::default().with_bank(path.to_string())),
                // Routing without the table does not ask which bank a weapon has.
                Err(_) if self.routing.weapon_banks.rows().is_empty() => {}
                Err(why) => self.warnings.push(ContentWarning::NoWeaponBank(why)),
            }
        }

        let Some(bytes) = move_file else { return Ok(()) };
        self.fingerprint.add_move_file(&bytes, &situation.answers)?;
        let file = MoveFile::parse(bytes).map_err(|error| ContentError::MoveFile(side, error))?;
        let mut importer = Importer::new(&file, &situation);
        let is_whole = wanted.is_none();
        for id in wanted.unwrap_or_else(|| file.ids().filter(|&id| file.info(id).is_ok()).collect()) {
            match self.import(side, id, &mut importer) {
                Err(error) if is_whole => self.warnings.push(ContentWarning::MoveLeftOut(error)),
                outcome => outcome?,
            }
        }
        self.fighters[side].move_tables[1].sort_unstable();
        Ok(())
    }

    fn import(&mut self, side: Side, id: MoveId, importer: &mut Importer<'_>) -> Result<(), ContentError> {
        let (fighter, key) = (&mut self.fighters[side], MoveKey::from(id));
        if let Some(name) = self.move_names.get(&key) {
            return Err(ContentError::NameIsId(side, id, name.clone()));
        }
        if fighter.moves.contains_key(&key) {
            return Ok(());
        }
        let imported = importer.import(id).map_err(|error| ContentError::Move(side, id, error))?;
        let entries =
            imported.effects.iter().map(|timed| TimelineEntry::at(timed.frame.into(), timed.effect));
        let timeline =
            Timeline::new(DilatedTime(imported.length.into()), entries.collect(), imported.on_exit);
        fighter.moves.insert(key, timeline.map_err(|error| ContentError::Timeline(side, id, error))?);
        fighter.move_tables[1].push(key);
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
