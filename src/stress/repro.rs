//! Writes a run back as a scenario file.

use std::path::Path;

use lux_assets::files;
use lux_audio_sim::sound_path::Knowledge;
use lux_battle::{Input, MoveKey};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::case::straight_hash;
use super::pace::resolved;
use super::study::Failure;
use crate::scenario::file::{Later, ScenarioFile, SheetFile};
use crate::scenario::reach::LimitError;
use crate::scenario::{Scenario, ScenarioError};

/// A run that cannot be written as a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReproError {
    /// The text is no scenario.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// The run is past a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// One of the run's values has no written form.
    #[error(transparent)]
    Value(#[from] serde_json::Error),
}

/// The text of a scenario that makes the run `case`, and expects it not to have `failure`, so that
/// `lux run` fails on it. Without a failure it expects nothing. `case` has the content of `original`, which was read from `text`, and any
/// inputs and tools. Its paths are absolute, so it can be saved anywhere.
pub fn write_repro(
    text: &str,
    original: &Scenario,
    case: &Scenario,
    failure: impl Into<Option<Failure>>,
) -> Result<String, ReproError> {
    let failure = failure.into();
    let case = &if case.has_bots() { case.with_bots_played(resolved(case)?.1).0 } else { case.clone() };
    let path = original.files.first().map_or(Path::new(""), |path| path);
    let mut file = ScenarioFile::read_whole(text, path)?;
    (file.ticks, file.policy) = (case.ticks, Some(case.options.policy));
    file.hook = case.options.knowledge != Knowledge::Full;
    (file.input, file.tool) = (case.inputs.clone(), case.tools.clone());
    (file.p1.bot, file.p2.bot, file.network) = (false, false, case.network);
    file.expect.extend(failure.map(|failure| expectation(case, failure)).transpose()?.map(Later));

    let played = |input| if let Input::Play { key, .. } = input { Some(key) } else { None };
    let played: FxHashSet<_> = case.inputs.iter().filter_map(|timed| played(timed.input)).collect();
    file.moves.0.retain(|name, _| played.contains(&MoveKey::parse(name)));
    for fighter in [&mut file.p1, &mut file.p2] {
        let is_kept = |key: MoveKey| case.content.move_name(key).is_none() || played.contains(&key);
        fighter.pose.retain(|pose| pose.tied_to.as_ref().is_none_or(|name| is_kept(MoveKey::parse(&name.0))));
    }

    let anchor = |written: &mut String| {
        if let Ok(path) = std::path::absolute(files::resolve(path.parent().unwrap_or(path), written)) {
            *written = path.to_string_lossy().into_owned();
        }
    };
    for fighter in [&mut file.p1, &mut file.p2] {
        // Blades make no sound.
        if failure != Some(Failure::Drift) {
            (fighter.capsules, fighter.bones, fighter.pose) = Default::default();
        }
        fighter
            .movelist
            .iter_mut()
            .chain(fighter.pose.iter_mut().map(|pose| &mut pose.gltf))
            .for_each(anchor);
    }
    for sheet in file.sheets.0.values_mut() {
        if let SheetFile::Bank(written) = sheet {
            anchor(written);
        }
    }
    Ok(file.to_toml(&case.content)?)
}

fn expectation(case: &Scenario, failure: Failure) -> Result<Value, LimitError> {
    Ok(match failure {
        Failure::Drift => {
            json!({ "event": "summary", "hash": straight_hash(case, resolved(case)?.1)? })
        }
        Failure::Sound(fault) => json!({ "event": "summary", "audit": { fault.failing_name(): 0 } }),
    })
}
