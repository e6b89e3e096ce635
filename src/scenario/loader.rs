//! Turns a scenario as written into content, inputs and tools, and gives each fault its line.

use std::path::Path;
use std::sync::Arc;

use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::Knowledge;
use lux_battle::{Content, ContentError, ContentWarning, Options};
use lux_core::{PerSide, Side};
use lux_datatable::{DataTable, Step, lint};

use super::document::Place;
use super::file::{ScenarioFile, SettingFile};
use super::movelist::Movelists;
use super::moves;
use super::reach::{self, Culprit};
use super::reading::Reading;
use super::rig::RigPlan;
use super::{Expectation, Scenario, ScenarioError, sheets};
use crate::limits::MAX_EXPECTATIONS;
use crate::setting_file::MAX_LISTED_FINDINGS;

pub(super) fn load(
    top: Place<'_>,
    path: &Path,
    move_files: PerSide<Option<Vec<u8>>>,
) -> Result<Scenario, ScenarioError> {
    let written: ScenarioFile = top.read()?;
    if let Some(index) =
        written.input.iter().position(|input| input.late.is_some() && input.retracted.is_some())
    {
        return Err(top
            .key("input")
            .item(index)
            .error("an input cannot be both `late` and `retracted`; keep one"));
    }
    let mut options = options(&written);
    // Limits come before content, so that a refusal costs little more than the parse.
    reach::capacity(written.ticks, options, &written.input, &written.tool, written.network.as_ref())
        .map_err(|error| match error.culprit() {
            Culprit::Ticks => top.key("ticks").error(error),
            Culprit::Window => top.key("window").error(error),
            Culprit::Input(index) => top.key("input").item(index).error(error),
            Culprit::Tool(index) => top.key("tool").item(index).error(error),
        })?;
    let rigs = [RigPlan::read(top.key("p1"), &written.p1)?, RigPlan::read(top.key("p2"), &written.p2)?];
    let authored = moves::authored(top)?;
    let expectations = expectations(top.key("expect"), written.expect.len(), &authored)?;
    let names_a_count =
        |index| ["questions", "defaulted"].iter().any(|key| top.key("expect").item(index).get(key).is_some());
    options.count_questions = (0..expectations.len()).any(names_a_count);
    let setting = top.get("setting").map(Place::read::<SettingFile>).transpose()?;
    let setting = setting.map(|setting| setting.0).unwrap_or_default();

    let (mut reading, mut builder) = (Reading::of(path), Content::builder());
    let (mut movelists, mut tied) = (Movelists::new(move_files), Vec::new());
    for ((side, fighter), rig) in [(Side::P1, &written.p1), (Side::P2, &written.p2)].into_iter().zip(rigs) {
        if fighter.bot && fighter.movelist.is_none() && authored.is_empty() {
            let remedy = "give this side a `movelist`, or write a move under [moves]";
            return Err(top.key(side.name()).key("bot").error(format_args!("the bot has no move; {remedy}")));
        }
        let (rig, move_rigs) = rig.build(&mut reading, top.key(side.name()), &fighter.pose)?;
        builder.rig(side, rig);
        for (place, key, rig) in move_rigs {
            builder.move_rig(side, key, rig);
            tied.push((place, side, key));
        }
        if let Some(character) = fighter.character {
            builder.character(side, character);
        }
        movelists.read(top.key(side.name()), side, fighter, &mut reading, &mut builder)?;
    }
    let sheets = sheets::read(top, &mut reading, &mut builder)?;
    for (name, timeline) in authored.into_values() {
        builder.add_move(name, timeline);
    }
    builder.mode(written.mode).recipe_layout(written.recipe_layout).setting(setting.clone());
    let content = builder.routing(written.routing).build().map_err(|error| match error {
        ContentError::Routing(_) => top.key("routing").error(error),
        ContentError::Sheet(slot, _) => sheets.get(&slot).unwrap_or(&top).error(error),
        ContentError::MoveFile(side, _) => movelists.blame(top.key(side.name()).key("movelist"), side, error),
        _ => top.error(error),
    })?;
    movelists.check_inputs(top, &written.input, &content)?;
    tied.into_iter().try_for_each(|(place, side, key)| movelists.check_move(place, side, key, &content))?;

    for warning in content.warnings() {
        match warning {
            ContentWarning::NoWeaponBank(_) => reading.warn(top.key("routing").key("weapon_banks"), warning),
            _ => reading.warn(top.key("setting"), warning),
        }
    }
    lint_setting(top.key("setting"), &setting, &mut reading);

    let bots =
        PerSide { p1: written.p1.bot.then_some(options.seed), p2: written.p2.bot.then_some(options.seed) };
    let ScenarioFile { ticks, input: inputs, tool: tools, network, .. } = written;
    let Reading { files, warnings, .. } = reading;
    let content = Arc::new(content);
    Ok(Scenario { ticks, options, content, inputs, tools, bots, network, expectations, files, warnings })
}

fn options(written: &ScenarioFile) -> Options {
    let mut options = Options::default();
    options.seed = written.seed;
    options.audio_seed = (written.audio_seed ^ (written.audio_seed >> 32)) as u32;
    options.policy = written.policy.unwrap_or(Policy::Stock);
    options.knowledge = if written.hook { Knowledge::Hook } else { Knowledge::Full };
    options.window = written.window;
    options.shared_rand = written.shared_rand;
    options.pause_runs_clock = written.pause_runs_clock;
    options.random_tick = written.random_tick;
    options
}

fn lint_setting(root: Place<'_>, setting: &DataTable, reading: &mut Reading<'_>) {
    let findings = lint(setting);
    for finding in findings.iter().take(MAX_LISTED_FINDINGS) {
        let place = finding.path.steps().iter().fold(root, |place, step| match step {
            Step::Key(key) => place.key(key.as_str()),
            Step::Index(index) => place.item(*index),
        });
        reading.warn(place, finding);
    }
    if let unlisted @ 1.. = findings.len().saturating_sub(MAX_LISTED_FINDINGS) {
        reading.warn(root, format_args!("and {unlisted} more in the setting"));
    }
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
        return Err(place.key("move").error(moves::unknown_move(
            place.key("move").text(),
            authored.values().map(|(name, _)| &**name),
        )));
    }
    Ok(expectation)
}
