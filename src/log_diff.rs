//! The first event at which two logs of `lux run --json` differ.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use lux_assets::files::{FileError, LineReader};
use lux_core::names;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::determinism::Difference;

/// A log that cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// It could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Neither log has an event, as when the runs that should have written them failed.
    #[error("{} and {} are both empty, so there is nothing to compare; give logs that `lux run --json` wrote", .0.display(), .1.display())]
    BothEmpty(PathBuf, PathBuf),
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
        let (has_a, has_b) = (a.advance()?, b.advance()?);
        if !has_a && !has_b {
            return if a.line + b.line > 0 {
                Ok(None)
            } else {
                Err(LogError::BothEmpty(a.path.into(), b.path.into()))
            };
        }
        // Most lines are the same text, and need no closer look.
        if has_a && has_b && a.text == b.text && a.ranked.len() == b.ranked.len() {
            continue;
        }
        let entries = [has_a.then(|| a.entry()).transpose()?, has_b.then(|| b.entry()).transpose()?];
        let difference = match &entries {
            [Some(a), Some(b)] => Difference::between(&respelt(&a.event), &respelt(&b.event)),
            _ => {
                let name = |entry: &Option<Entry>| entry.as_ref().map(|entry| entry.event["event"].clone());
                Some(Difference {
                    field: "event".into(),
                    expected: name(&entries[0]),
                    found: name(&entries[1]),
                })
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

/// The fields that say whether a line is about a ranked voice.
#[derive(Deserialize)]
struct Head<'a> {
    #[serde(borrow)]
    event: Cow<'a, str>,
    #[serde(default, borrow)]
    family: Cow<'a, str>,
    #[serde(default, borrow)]
    gate: Cow<'a, str>,
    #[serde(default)]
    handle: Value,
}

struct Log<'a> {
    path: &'a Path,
    lines: LineReader,
    line: usize,
    text: String,
    /// The handles of the ranked lines that are playing.
    ranked: FxHashSet<u64>,
}

impl<'a> Log<'a> {
    fn open(path: &'a Path) -> Result<Self, LogError> {
        Ok(Self {
            path,
            lines: LineReader::open(path)?,
            line: 0,
            text: String::new(),
            ranked: FxHashSet::default(),
        })
    }

    /// Goes to the next line that is not the end of a ranked voice, and says whether there is one.
    fn advance(&mut self) -> Result<bool, LogError> {
        while let Some((line, text)) = self.lines.next_line()? {
            self.line = line;
            text.clone_into(&mut self.text);
            let head: Head<'_> = serde_json::from_str(&self.text).map_err(|error| self.refuse(&error))?;
            match (&*head.event, head.handle.as_f64().map(|handle| handle as u64)) {
                ("voice_end", Some(handle)) if self.ranked.remove(&handle) => continue,
                ("cue", Some(handle)) if head.family == "ranked" && head.gate != "deduped" => {
                    _ = self.ranked.insert(handle)
                }
                _ => {}
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn entry(&self) -> Result<Entry, LogError> {
        let mut fields: Map<String, Value> =
            serde_json::from_str(&self.text).map_err(|error| self.refuse(&error))?;
        fields.shift_remove("handle");
        fields.shift_remove("not_judged");
        if fields.get("family").is_some_and(|family| family == "ranked") {
            fields.shift_remove("cue");
        }
        if let Some(voices) = fields.get_mut("voices")
            && let Some(count) = voices.as_f64()
        {
            *voices = (count as u64).saturating_sub(self.ranked.len() as u64).into();
        }
        Ok(Entry { line: self.line, event: fields.into() })
    }

    fn refuse(&self, error: &serde_json::Error) -> LogError {
        let cause = match error.is_data() {
            true => "this line is no object with the name of an `event`".into(),
            false => format!("this line is not JSON from column {}", error.column()),
        };
        LogError::NotAnEvent { path: self.path.to_owned(), line: self.line, cause }
    }
}
