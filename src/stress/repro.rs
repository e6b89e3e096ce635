//! Writes a run back as a scenario file, out of the parts of the file that it was made from.

use std::path::Path;

use lux_assets::files;
use lux_audio_sim::sound_path::Knowledge;
use lux_core::names;
use toml::{Table, Value};

use super::{Failure, resolved, straight_summary};
use crate::{Input, LimitError, MoveKey, Scenario, TimedInput};

/// A run that cannot be written as a file.
#[derive(Debug, thiserror::Error)]
pub enum ReproError {
    /// The scenario's text has a value that a TOML table does not hold, such as a 64-bit seed.
    #[error("{}", .0.message())]
    Toml(#[from] toml::de::Error),
    /// The run has an input or a tool that is not from the scenario.
    #[error("the run is not one of this scenario's")]
    Foreign,
    /// The run is past a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// The text of a scenario that makes the run `case`, and expects it not to have `failure`, so that
/// `lux run` fails on it. `case` comes from `original`, which was read from `text`. Its paths are
/// absolute, so it can be saved anywhere.
pub fn write_repro(
    text: &str,
    original: &Scenario,
    case: &Scenario,
    failure: Failure,
) -> Result<String, ReproError> {
    let mut written: Table = text.parse()?;
    let (inputs, tools) = (take_rows(&mut written, "input"), take_rows(&mut written, "tool"));
    for key in ["ticks", "policy", "hook", "expect"] {
        take(&mut written, key);
    }

    let mut file = Table::new();
    file.insert("ticks".into(), case.ticks.into());
    file.insert("policy".into(), case.options.policy.name().into());
    if case.options.knowledge != Knowledge::Full {
        file.insert("hook".into(), true.into());
    }
    for (key, mut value) in written {
        match (&*names::canonical(&key), &mut value) {
            ("moves", Value::Table(moves)) => moves.retain(|name, _| is_played(case, MoveKey::parse(name))),
            ("sheets", Value::Table(sheets)) => {
                sheets.iter_mut().for_each(|(_, sheet)| anchor(sheet, original))
            }
            ("p1" | "p2", Value::Table(fighter)) => {
                // Blades make no sound.
                for key in ["capsules", "bones", "pose"].into_iter().filter(|_| failure != Failure::Drift) {
                    take(fighter, key);
                }
                anchor_files(fighter, original);
            }
            _ => {}
        }
        file.insert(key, value);
    }

    let input_row = |timed: &TimedInput| {
        let source = original.inputs.iter().position(|given| given.input == timed.input);
        let mut row =
            source.and_then(|index| inputs.get(index).cloned()).or_else(|| invented(timed.input))?;
        for (key, value) in
            [("frame", Some(timed.frame.0)), ("late", timed.late), ("retracted", timed.retracted)]
        {
            take(&mut row, key);
            row.extend(value.map(|value| (key.to_owned(), value.into())));
        }
        Some(row)
    };
    let tool_row = |timed| tools.get(original.tools.iter().position(|given| given == timed)?).cloned();
    let lists: [(_, Option<Vec<_>>); 3] = [
        ("input", case.inputs.iter().map(input_row).collect()),
        ("tool", case.tools.iter().map(tool_row).collect()),
        ("expect", Some(vec![expectation(case, failure)?])),
    ];
    for (key, rows) in lists {
        let rows = rows.ok_or(ReproError::Foreign)?;
        file.extend((!rows.is_empty()).then(|| (key.to_owned(), rows.into())));
    }
    Ok(lay_out(&file))
}

/// TOML with a heading for each table and list, and one line for each key under it.
fn lay_out(file: &Table) -> String {
    let line = |(key, value): (&String, &Value)| {
        // The library quotes the key, if it must, between braces.
        let inline = Value::from(row([(key, value.clone())])).to_string();
        format!("{}\n", inline[1..inline.len() - 1].trim())
    };
    let (mut plain, mut sections) = (String::new(), String::new());
    for (key, value) in file {
        let (heading, tables) = match value {
            Value::Table(table) => (format!("[{key}]"), vec![table]),
            Value::Array(rows) => (format!("[[{key}]]"), rows.iter().filter_map(Value::as_table).collect()),
            _ => {
                plain += &line((key, value));
                continue;
            }
        };
        for table in tables.into_iter().filter(|table| !table.is_empty()) {
            sections += &format!("\n{heading}\n{}", table.iter().map(line).collect::<String>());
        }
    }
    plain + &sections
}

fn expectation(case: &Scenario, failure: Failure) -> Result<Table, LimitError> {
    let (key, value) = match failure {
        Failure::Drift => ("hash", straight_summary(case, resolved(case)?.1)?.hash.to_string().into()),
        Failure::Sound(fault) => ("audit", row([(fault.name(), 0.into())]).into()),
    };
    Ok(row([("event", "summary".into()), (key, value)]))
}

/// The wrong guesses that are not copies of a true input.
fn invented(input: Input) -> Option<Table> {
    match input {
        Input::Stop { side } => Some(row([("side", side.name().into()), ("do", "stop".into())])),
        Input::Hitstop { side, frames } => {
            Some(row([("side", side.name().into()), ("do", "hitstop".into()), ("frames", frames.into())]))
        }
        _ => None,
    }
}

fn is_played(case: &Scenario, wanted: MoveKey) -> bool {
    case.inputs.iter().any(|timed| matches!(timed.input, Input::Play { key, .. } if key == wanted))
}

fn anchor_files(table: &mut Table, original: &Scenario) {
    for (key, value) in table {
        match (&*names::canonical(key), value) {
            ("movelist" | "gltf", path) => anchor(path, original),
            ("pose", Value::Table(pose)) => anchor_files(pose, original),
            _ => {}
        }
    }
}

/// Makes the path of a file that the scenario read absolute, and leaves any other value alone.
fn anchor(value: &mut Value, original: &Scenario) {
    let folder = original.files.first().and_then(|path| path.parent()).unwrap_or(Path::new(""));
    let read = value
        .as_str()
        .map(|written| files::resolve(folder, written))
        .filter(|path| original.files.contains(path));
    if let Some(path) = read.and_then(|path| std::path::absolute(path).ok()) {
        *value = path.to_string_lossy().as_ref().into();
    }
}

fn row<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Removes a key, however it is spelt.
fn take(table: &mut Table, key: &str) -> Option<Value> {
    let written = table.keys().find(|written| names::same(written, key))?.clone();
    table.remove(&written)
}

/// A list of one may be written as a plain table.
fn take_rows(table: &mut Table, key: &str) -> Vec<Table> {
    let rows = match take(table, key) {
        Some(Value::Array(rows)) => rows,
        other => other.into_iter().collect(),
    };
    rows.into_iter().filter_map(|row| row.try_into().ok()).collect()
}
