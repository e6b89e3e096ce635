//! Writes a run back as a scenario file, out of the parts of the file that it was made from.

use std::path::Path;

use lux_assets::files;
use lux_audio_sim::sound_path::Knowledge;
use lux_battle::{Input, MoveKey};
use lux_core::names;
use toml_spanner::{Arena, Array, ArrayStyle, Formatting, Item, Key, Table, TableStyle};

use super::{Failure, resolved, straight_summary};
use crate::scenario::reach::LimitError;
use crate::scenario::{Scenario, TimedInput};

/// The keys that a run sets anew.
const REPLACED: [&str; 6] = ["ticks", "policy", "hook", "input", "tool", "expect"];
const BLADES: [&str; 3] = ["capsules", "bones", "pose"];
const TIMING: [&str; 3] = ["frame", "late", "retracted"];

/// A run that cannot be written as a file.
#[derive(Debug, thiserror::Error)]
pub enum ReproError {
    /// The text, or an input or a tool of the run, is not from the scenario.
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
    let arena = Arena::new();
    let written = toml_spanner::parse(text, &arena).map_err(|_| ReproError::Foreign)?.into_table();
    let repro = Repro { arena: &arena, written: &written, original, case, failure };
    let bytes = Formatting::default().format_table_to_bytes(repro.file()?, &arena);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

struct Repro<'a> {
    arena: &'a Arena,
    written: &'a Table<'a>,
    original: &'a Scenario,
    case: &'a Scenario,
    failure: Failure,
}

impl<'a> Repro<'a> {
    fn file(&self) -> Result<Table<'a>, ReproError> {
        let Self { original, case, .. } = self;
        let mut file = vec![("ticks", number(case.ticks)), ("policy", case.options.policy.name().into())];
        if case.options.knowledge != Knowledge::Full {
            file.push(("hook", true.into()));
        }
        file.extend(without(self.written, &REPLACED).map(|(key, item)| (key, self.content(key, item))));

        let tool_row = |timed| {
            let row = self.row("tool", original.tools.iter().position(|given| given == timed)?)?;
            Some(row.clone_in(self.arena))
        };
        let lists: [(_, Option<Vec<_>>); 3] = [
            ("input", case.inputs.iter().map(|timed| self.input_row(timed)).collect()),
            ("tool", case.tools.iter().map(tool_row).collect()),
            ("expect", Some(vec![self.expectation()?])),
        ];
        for (key, rows) in lists {
            let mut list = Array::new();
            list.set_style(ArrayStyle::Header);
            rows.ok_or(ReproError::Foreign)?
                .into_iter()
                .for_each(|row| list.push(row.into_item(), self.arena));
            file.extend((!list.is_empty()).then(|| (key, list.into_item())));
        }
        Ok(self.table(file))
    }

    /// What the run needs of one of the file's top keys.
    fn content(&self, key: &str, item: &'a Item<'a>) -> Item<'a> {
        let mut kept = match (&*names::canonical(key), item.as_table()) {
            ("moves", Some(moves)) => self.table(
                without(moves, &[])
                    .filter(|(name, _)| self.is_played(MoveKey::parse(name)))
                    .map(|entry| self.copy(entry)),
            ),
            ("sheets", Some(sheets)) => {
                self.table(without(sheets, &[]).map(|(key, sheet)| (key, self.anchored(sheet))))
            }
            // Blades make no sound.
            ("p1" | "p2", Some(fighter)) => {
                self.with_anchored_files(fighter, if self.failure == Failure::Drift { &[] } else { &BLADES })
            }
            _ => return item.clone_in(self.arena),
        };
        kept.set_style(TableStyle::Implicit);
        kept.into_item()
    }

    fn input_row(&self, timed: &TimedInput) -> Option<Table<'a>> {
        let source = self.original.inputs.iter().position(|given| given.input == timed.input);
        let action = match (source, timed.input) {
            (Some(index), _) => {
                without(self.row("input", index)?, &TIMING).map(|entry| self.copy(entry)).collect()
            }
            // The wrong guesses that are not copies of a true input.
            (None, Input::Stop { side }) => vec![("side", side.name().into()), ("do", "stop".into())],
            (None, Input::Hitstop { side, frames }) => {
                vec![("side", side.name().into()), ("do", "hitstop".into()), ("frames", number(frames))]
            }
            (None, _) => return None,
        };
        let timing = TIMING.into_iter().zip([Some(timed.frame.0), timed.late, timed.retracted]);
        Some(self.table(timing.filter_map(|(key, value)| Some((key, number(value?)))).chain(action)))
    }

    fn expectation(&self) -> Result<Table<'a>, LimitError> {
        let wanted = match self.failure {
            Failure::Drift => {
                let hash = straight_summary(self.case, resolved(self.case)?.1)?.hash;
                ("hash", self.arena.alloc_str(&hash.to_string()).into())
            }
            Failure::Sound(fault) => {
                let mut counts = self.table([(fault.name(), 0.into())]);
                counts.set_style(TableStyle::Dotted);
                ("audit", counts.into_item())
            }
        };
        Ok(self.table([("event", "summary".into()), wanted]))
    }

    fn is_played(&self, wanted: MoveKey) -> bool {
        self.case.inputs.iter().any(|timed| matches!(timed.input, Input::Play { key, .. } if key == wanted))
    }

    fn with_anchored_files(&self, table: &'a Table<'a>, left_out: &[&str]) -> Table<'a> {
        self.table(without(table, left_out).map(|(key, item)| {
            match (&*names::canonical(key), item.as_table()) {
                ("movelist" | "gltf", _) => (key, self.anchored(item)),
                ("pose", Some(pose)) => (key, self.with_anchored_files(pose, &[]).into_item()),
                _ => self.copy((key, item)),
            }
        }))
    }

    /// The absolute path of a file that the scenario read, or any other value as it is.
    fn anchored(&self, item: &Item<'a>) -> Item<'a> {
        let read = &self.original.files;
        let folder = read.first().and_then(|path| path.parent()).unwrap_or(Path::new(""));
        let path =
            item.as_str().map(|written| files::resolve(folder, written)).filter(|path| read.contains(path));
        match path.and_then(|path| std::path::absolute(path).ok()) {
            Some(path) => self.arena.alloc_str(&path.to_string_lossy()).into(),
            None => item.clone_in(self.arena),
        }
    }

    /// A row of one of the file's lists. A list of one may be written as a plain table.
    fn row(&self, list: &str, index: usize) -> Option<&'a Table<'a>> {
        let (_, rows) = self.written.iter().find(|(key, _)| names::same(key.name, list))?;
        rows.as_array().map_or(Some(rows), |rows| rows.get(index))?.as_table()
    }

    fn copy(&self, (key, item): (&'a str, &Item<'a>)) -> (&'a str, Item<'a>) {
        (key, item.clone_in(self.arena))
    }

    fn table(&self, entries: impl IntoIterator<Item = (&'a str, Item<'a>)>) -> Table<'a> {
        let mut table = Table::new();
        entries.into_iter().for_each(|(key, item)| table.insert_unique(Key::new(key), item, self.arena));
        table
    }
}

/// A table's entries, less some keys in any spelling.
fn without<'a>(table: &'a Table<'a>, keys: &[&str]) -> impl Iterator<Item = (&'a str, &'a Item<'a>)> {
    let entries = table.iter().map(|(key, item)| (key.name, item));
    entries.filter(|(written, _)| !keys.iter().any(|key| names::same(written, key)))
}

fn number<'a>(number: impl Into<i64>) -> Item<'a> {
    number.into().into()
}
