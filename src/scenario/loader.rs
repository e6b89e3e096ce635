//! Turns a scenario as written into content, and keeps track of the files that this takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lux_assets::files;
use lux_audio_sim::PersonaId;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::Knowledge;
use lux_core::{PerSide, Side, StateHash};
use lux_datatable::{BattleRules, DataTable, Launcher, StartParam, Step, TimeLimit, lint};
use serde::Serialize;

use super::document::Place;
use super::file::ScenarioFile;
use super::{Expectation, Options, Scenario, ScenarioError, moves};
use crate::content::FighterContent;
use crate::host::Reach;
use crate::{Content, Culprit, Mode};

pub(super) struct Loader<'a> {
    pub(super) top: Place<'a>,
    pub(super) files: Vec<PathBuf>,
    folder: &'a Path,
    warnings: Vec<String>,
    fingerprint: StateHash,
}

impl<'a> Loader<'a> {
    pub(super) fn new(top: Place<'a>, path: &'a Path) -> Self {
        let folder = path.parent().unwrap_or(path);
        Self {
            top,
            files: vec![path.to_owned()],
            folder,
            warnings: Vec::new(),
            fingerprint: StateHash::default(),
        }
    }

    pub(super) fn load(mut self) -> Result<Scenario, ScenarioError> {
        let top = self.top;
        let mut written: ScenarioFile = top.read()?;
        if let Some(index) =
            written.input.iter().position(|input| input.late.is_some() && input.retracted.is_some())
        {
            return Err(top
                .key("input")
                .item(index)
                .error("an input cannot be both `late` and `retracted`; keep one"));
        }
        let authored = moves::authored(top.key("moves"), std::mem::take(&mut written.moves))?;
        let expectations =
            (0..written.expect.len()).map(|index| expectation(top.key("expect").item(index), &authored));
        let expectations = expectations.collect::<Result<_, _>>()?;
        let options = Options {
            seed: written.seed,
            audio_seed: (written.audio_seed ^ (written.audio_seed >> 32)) as u32,
            policy: written.policy.unwrap_or(Policy::Stock),
            knowledge: if written.hook { Knowledge::HOOK } else { Knowledge::Full },
            window: written.window,
            shared_rand: written.shared_rand,
            pause_runs_clock: written.pause_runs_clock,
            random_tick: written.random_tick,
            detail: false,
        };
        let content = Arc::new(self.load_content(&mut written, authored)?);

        let ScenarioFile { ticks, input: inputs, tool: tools, .. } = written;
        let Self { files, warnings, .. } = self;
        let scenario = Scenario { ticks, options, content, inputs, tools, expectations, files, warnings };
        Reach::of(&scenario).map_err(|error| match error.culprit() {
            Culprit::Ticks => top.key("ticks").error(error),
            Culprit::Window => top.key("window").error(error),
            Culprit::Input(index) => top.key("input").item(index).error(error),
            Culprit::Tool(index) => top.key("tool").item(index).error(error),
        })?;
        Ok(scenario)
    }

    fn load_content(
        &mut self,
        written: &mut ScenarioFile,
        authored: moves::Authored,
    ) -> Result<Content, ScenarioError> {
        let top = self.top;
        let setting = self.launch(written);
        let mut rules = BattleRules::read(&setting);
        rules.replay |= written.mode == Mode::Replay;
        rules.recording &= !rules.replay;

        let routing = std::mem::take(&mut written.routing);
        top.key("routing").check(routing.validate())?;
        let persona_id =
            PersonaId::resolve(rules.use_assistor, rules.dramatic_voice_id.p1, rules.dramatic_voice_id.p2);
        let persona = persona_id.and_then(|id| {
            let found = routing.persona(id).cloned();
            found
                .map_err(|why| {
                    self.warn(top.key("setting"), format_args!("{why}, so no dramatic voice plays"))
                })
                .ok()
        });
        let timelines: Vec<_> = authored.iter().map(|(key, (_, timeline))| (key, timeline)).collect();
        self.add_to_fingerprint(top, &(setting.hash().0, rules.replay, &routing, timelines))?;

        let mut fighters = PerSide::<FighterContent>::default();
        for (side, file) in [(Side::P1, &written.p1), (Side::P2, &written.p2)] {
            let (place, fighter) = (top.key(side.name()), &mut fighters[side]);
            fighter.character = file.character;
            fighter.rig = self.load_rig(place, file)?;
            self.add_to_fingerprint(place, &(file.character.map(|character| character.id()), &fighter.rig))?;
            self.load_moves(side, file, &authored, &written.input, fighter)?;
        }
        let characters = PerSide::from_fn(|side| fighters[side].character);
        let sheets = self.load_sheets(std::mem::take(&mut written.sheets), &routing, characters)?;

        let move_names = authored.into_iter().map(|(key, (name, _))| (key, name)).collect();
        Ok(Content {
            setting,
            rules,
            fighters,
            move_names,
            routing,
            persona,
            sheets,
            fingerprint: self.fingerprint,
        })
    }

    /// The setting as the launcher hands it to the battle.
    fn launch(&mut self, written: &ScenarioFile) -> DataTable {
        for finding in lint(&written.setting) {
            let place = finding.path.steps().iter().fold(self.top.key("setting"), |place, step| match step {
                Step::Key(key) => place.key(key.as_str()),
                Step::Index(index) => place.item(*index),
            });
            self.warn(place, finding);
        }
        let mut cache = match written.mode {
            Mode::Training => DataTable::training(TimeLimit::Infinite, written.recipe_layout),
            Mode::Versus | Mode::Replay => DataTable::new(),
        };
        cache.overlay(&written.setting);
        Launcher::new(cache).start(StartParam::default())
    }

    pub(super) fn warn(&mut self, place: Place<'_>, message: impl std::fmt::Display) {
        self.warnings.push(place.error(message).to_string());
    }

    pub(super) fn find_file(&mut self, place: Place<'_>, written: &str) -> Result<PathBuf, ScenarioError> {
        let path = files::resolve(self.folder, written);
        if written.contains(char::is_control) && !path.exists() {
            let remedy = "between double quotes a backslash starts an escape, so write the path with `/`, or between 'single quotes'";
            return Err(place.error(format_args!("cannot find {}; {remedy}", path.display())));
        }
        self.files.push(path.clone());
        Ok(path)
    }

    pub(super) fn add_to_fingerprint(
        &mut self,
        place: Place<'_>,
        part: &impl Serialize,
    ) -> Result<(), ScenarioError> {
        self.fingerprint = place.check(StateHash::of(&(self.fingerprint.0, part)))?;
        Ok(())
    }
}

fn expectation(place: Place<'_>, authored: &moves::Authored) -> Result<Expectation, ScenarioError> {
    let expectation = Expectation::read(place)?;
    if expectation.move_key().is_some_and(|key| key.id().is_none() && !authored.contains_key(&key)) {
        return Err(place.key("move").error(moves::unknown_move(place.key("move").text(), authored)));
    }
    Ok(expectation)
}
