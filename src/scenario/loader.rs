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
use super::file::{ScenarioFile, SettingFile};
use super::rig::RigPlan;
use super::{Expectation, Options, Scenario, ScenarioError, moves};
use crate::content::FighterContent;
use crate::host::Reach;
use crate::limits::MAX_EXPECTATIONS;
use crate::setting_file::MAX_LISTED_FINDINGS;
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
        // Limits come before content, so that a refusal costs little more than the parse.
        Reach::of(written.ticks, options, &written.input, &written.tool).map_err(|error| {
            match error.culprit() {
                Culprit::Ticks => top.key("ticks").error(error),
                Culprit::Window => top.key("window").error(error),
                Culprit::Input(index) => top.key("input").item(index).error(error),
                Culprit::Tool(index) => top.key("tool").item(index).error(error),
            }
        })?;
        let rigs = [RigPlan::read(top.key("p1"), &written.p1)?, RigPlan::read(top.key("p2"), &written.p2)?];
        let authored = moves::authored(top)?;
        let expectations = expectations(top.key("expect"), written.expect.len(), &authored)?;
        let setting = top.get("setting").map(Place::read::<SettingFile>).transpose()?;
        let setting = setting.map(|setting| setting.0).unwrap_or_default();
        let launched = launch(&written, &setting);
        let content = Arc::new(self.load_content(&mut written, launched, authored, rigs)?);
        self.lint_setting(&setting);

        let ScenarioFile { ticks, input: inputs, tool: tools, .. } = written;
        let Self { files, warnings, .. } = self;
        Ok(Scenario { ticks, options, content, inputs, tools, expectations, files, warnings })
    }

    fn load_content(
        &mut self,
        written: &mut ScenarioFile,
        setting: DataTable,
        authored: moves::Authored,
        [rig_1, rig_2]: [RigPlan<'_>; 2],
    ) -> Result<Content, ScenarioError> {
        let top = self.top;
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
        for (side, file, rig) in [(Side::P1, &written.p1, rig_1), (Side::P2, &written.p2, rig_2)] {
            let (place, fighter) = (top.key(side.name()), &mut fighters[side]);
            fighter.character = file.character;
            fighter.rig = self.load_rig(place, file.pose.as_ref(), rig)?;
            self.add_to_fingerprint(place, &(file.character.map(|character| character.id()), &fighter.rig))?;
            self.load_moves(side, file, &authored, &written.input, fighter)?;
        }
        let characters = PerSide::from_fn(|side| fighters[side].character);
        let sheets = self.load_sheets(&routing, characters)?;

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

    fn lint_setting(&mut self, setting: &DataTable) {
        let (findings, root) = (lint(setting), self.top.key("setting"));
        for finding in findings.iter().take(MAX_LISTED_FINDINGS) {
            let place = finding.path.steps().iter().fold(root, |place, step| match step {
                Step::Key(key) => place.key(key.as_str()),
                Step::Index(index) => place.item(*index),
            });
            self.warn(place, finding);
        }
        if let unlisted @ 1.. = findings.len().saturating_sub(MAX_LISTED_FINDINGS) {
            self.warn(root, format_args!("and {unlisted} more in the setting"));
        }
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

/// The setting as the launcher hands it to the battle.
fn launch(written: &ScenarioFile, setting: &DataTable) -> DataTable {
    let mut cache = match written.mode {
        Mode::Training => DataTable::training(TimeLimit::Infinite, written.recipe_layout),
        Mode::Versus | Mode::Replay => DataTable::new(),
    };
    cache.overlay(setting);
    Launcher::new(cache).start(StartParam::default())
}

fn expectations(
    list: Place<'_>,
    count: usize,
    authored: &moves::Authored,
) -> Result<Vec<Expectation>, ScenarioError> {
    if count > MAX_EXPECTATIONS {
        let limit = format_args!(
            "there are more expectations than the limit of {MAX_EXPECTATIONS}; compare logs with `lux diff` instead"
        );
        return Err(list.item(MAX_EXPECTATIONS).error(limit));
    }
    (0..count).map(|index| expectation(list.item(index), authored)).collect()
}

fn expectation(place: Place<'_>, authored: &moves::Authored) -> Result<Expectation, ScenarioError> {
    let expectation = Expectation::read(place)?;
    if expectation.move_key().is_some_and(|key| key.id().is_none() && !authored.contains_key(&key)) {
        return Err(place.key("move").error(moves::unknown_move(place.key("move").text(), authored)));
    }
    Ok(expectation)
}
