//! The first event at which two logs of `lux run --json` differ.

use std::path::{Path, PathBuf};

use lux_assets::files::{FileError, LineReader};
use lux_core::names;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;

use crate::determinism::Difference;

/// A log that cannot be compared.
#[derive(Debug, thiserror::Error)]
pub enum LogError {
    /// It could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A line is not an event.
    #[error("{}:{line}: {cause}; give a log that `lux run --json` wrote", path.display())]
    NotAnEvent {
        /// The log.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// An event of one log, with what may vary between replays left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// Its line, counted from 1.
    pub line: usize,
    /// Its fields.
    pub event: Value,
}

/// Where two logs part.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parting {
    /// Each log's event there, or `None` if it has ended.
    pub entries: [Option<Entry>; 2],
    /// The first field that differs, with the first log's value as the expected one.
    pub difference: Difference,
}

/// Compares two logs of any length in constant memory. Voice handles do not count, nor does the choice
/// of a ranked line or how long it plays.
pub fn first_difference(a: &Path, b: &Path) -> Result<Option<Parting>, LogError> {
    let (mut a, mut b) = (Log::open(a)?, Log::open(b)?);
    loop {
        let entries = [a.next()?, b.next()?];
        let difference = match &entries {
            [None, None] => return Ok(None),
            [Some(a), Some(b)] if a.event == b.event => None,
            [Some(a), Some(b)] => Difference::between(&respelt(&a.event), &respelt(&b.event)),
            _ => {
                let [expected, found] =
                    entries.each_ref().map(|entry| entry.as_ref().map(|entry| entry.event["event"].clone()));
                Some(Difference { field: "event".into(), expected, found })
            }
        };
        if let Some(difference) = difference {
            return Ok(Some(Parting { entries, difference }));
        }
    }
}

/// An event with one spelling for each name, and with numbers in quotes as numbers.
fn respelt(event: &Value) -> Value {
    let field = |(key, value): (&String, &Value)| {
        let value = match value.as_str() {
            Some(text) => {
                names::parse_id::<u32>(text).map_or_else(|_| names::canonical(text).into(), Value::from)
            }
            None => value.clone(),
        };
        (names::canonical(key), value)
    };
    event.as_object().into_iter().flatten().map(field).collect()
}

struct Log<'a> {
    path: &'a Path,
    lines: LineReader,
    /// The handles of the ranked lines that are playing.
    ranked: FxHashSet<u64>,
}

impl<'a> Log<'a> {
    fn open(path: &'a Path) -> Result<Self, LogError> {
        Ok(Self { path, lines: LineReader::open(path)?, ranked: FxHashSet::default() })
    }

    fn next(&mut self) -> Result<Option<Entry>, LogError> {
        while let Some((line, text)) = self.lines.next_line()? {
            let refuse = |cause| LogError::NotAnEvent { path: self.path.to_owned(), line, cause };
            let mut event: Value = serde_json::from_str(text)
                .map_err(|error| refuse(format!("this line is not JSON from column {}", error.column())))?;
            if !event["event"].is_string() {
                return Err(refuse("this line has no `event`".into()));
            }
            if self.leave_out_what_varies(&mut event) {
                return Ok(Some(Entry { line, event }));
            }
        }
        Ok(None)
    }

    /// Says whether anything is left of the event.
    fn leave_out_what_varies(&mut self, event: &mut Value) -> bool {
        let handle = event["handle"].as_f64().map(|handle| handle as u64);
        let mut varying: &[&str] = &["handle"];
        match event["event"].as_str() {
            Some("voice_end") if handle.is_some_and(|handle| self.ranked.remove(&handle)) => return false,
            Some("cue") if event["family"] == "ranked" => {
                self.ranked.extend(handle.filter(|_| event["gate"] != "deduped"));
                varying = &["handle", "cue"];
            }
            Some("summary") => {
                if let Some(voices) = event["voices"].as_f64() {
                    event["voices"] = (voices as u64).saturating_sub(self.ranked.len() as u64).into();
                }
            }
            _ => {}
        }
        if let Some(fields) = event.as_object_mut() {
            fields.retain(|name, _| !varying.contains(&name.as_str()));
        }
        true
    }
}
