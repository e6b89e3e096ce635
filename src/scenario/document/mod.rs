//! A TOML document read as people write it, with a line number for every fault.

mod table;
mod value;

use std::cell::OnceCell;
use std::fmt;
use std::path::Path;

use lux_core::names;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::value::Value;
use super::ScenarioError;
use crate::limits::MAX_SCENARIO_ITEMS;

/// A fault in a value, with the byte offset and the key of the innermost value known to hold it.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Fault {
    message: String,
    place: Option<(usize, String)>,
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), place: None }
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("the key `{field}` is missing; add it"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format_args!("the key `{field}` is given twice; keep one"))
    }
}

/// A parsed scenario file.
pub(super) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    root: Spanned<DeValue<'a>>,
    /// The offset of each line break, found when a line number is first needed.
    breaks: OnceCell<Vec<usize>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str, path: &'a Path) -> Result<Self, ScenarioError> {
        let mut items = text.bytes().enumerate().filter(|(_, byte)| b"\n=,.[{".contains(byte));
        if let Some((offset, _)) = items.nth(MAX_SCENARIO_ITEMS) {
            let limit = format_args!(
                "the file passes the limit of {MAX_SCENARIO_ITEMS} lines, keys and values here; split it"
            );
            return Err(Self::new(text, path, DeTable::default()).error(offset, limit));
        }
        let (table, error) = match DeTable::parse(text) {
            Ok(table) => (table.into_inner(), None),
            Err(error) => (DeTable::default(), Some(error)),
        };
        let document = Self::new(text, path, table);
        let Some(error) = error else { return Ok(document) };
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(document.line(offset) - 1).unwrap_or_default().trim();
        Err(document
            .error(offset, format_args!("{} in `{line:.80}`; {}", error.message(), syntax_remedy(line))))
    }

    fn new(text: &'a str, path: &'a Path, table: DeTable<'a>) -> Self {
        Self { path, text, root: Spanned::new(0..0, DeValue::Table(table)), breaks: OnceCell::new() }
    }

    pub(super) fn top(&self) -> Place<'_> {
        Place { document: self, key: "", value: &self.root }
    }

    fn line(&self, offset: usize) -> usize {
        let breaks = self.breaks.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at).collect());
        1 + breaks.partition_point(|&at| at < offset)
    }

    fn error(&self, offset: usize, message: impl fmt::Display) -> ScenarioError {
        ScenarioError::Invalid {
            path: self.path.to_owned(),
            line: self.line(offset),
            message: message.to_string(),
        }
    }
}

/// The likeliest cure for a line that is not TOML.
fn syntax_remedy(line: &str) -> &'static str {
    if line.contains(|character: char| character.is_whitespace() && !character.is_ascii()) {
        "it has a no-break or wide space, so type its spaces again"
    } else if line.contains(['\u{2018}', '\u{2019}', '\u{201C}', '\u{201D}']) {
        "it has curly quotes, so type its quotes again"
    } else if line.contains('\\') {
        "write a path with `/`, or between 'single quotes'"
    } else {
        "correct the TOML on this line"
    }
}

/// A value to read, or to blame for a fault that shows only after reading. A step to something that
/// the file does not have stays on the enclosing value.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Place<'a> {
    pub(super) fn key(self, key: &str) -> Self {
        let found = self.value.get_ref().as_table().and_then(|table| {
            let loosely = || table.iter().find(|(written, _)| names::same(written.get_ref(), key));
            table.get_key_value(key).or_else(loosely)
        });
        found.map_or(self, |(key, value)| Self { key: key.get_ref(), value, ..self })
    }

    pub(super) fn item(self, index: usize) -> Self {
        Self { value: self.value.get_ref().get(index).unwrap_or(self.value), ..self }
    }

    /// The keys and values of a table, in the order written.
    pub(super) fn entries(self) -> Result<Vec<(&'a str, Self)>, ScenarioError> {
        let entries = self.with(Value::table)?.iter().map(|(key, value)| (&**key.get_ref(), value));
        Ok(entries.map(|(key, value)| (key, Self { key, value, ..self })).collect())
    }

    pub(super) fn read<T: DeserializeOwned>(self) -> Result<T, ScenarioError> {
        self.with(T::deserialize)
    }

    fn with<T>(self, read: impl FnOnce(Value<'a>) -> Result<T, Fault>) -> Result<T, ScenarioError> {
        let value = Value::new(self.key, self.value);
        value.blame(read(value)).map_err(|Fault { message, place }| match place.unwrap_or_default() {
            (offset, key) if key.is_empty() => self.document.error(offset, message),
            (offset, key) => self.document.error(offset, format_args!("in `{key}`: {message}")),
        })
    }

    /// The value as the user wrote it, without quotes.
    pub(super) fn text(self) -> &'a str {
        self.value.get_ref().as_str().or(self.document.text.get(self.value.span())).unwrap_or_default()
    }

    pub(super) fn line(self) -> usize {
        self.document.line(self.value.span().start)
    }

    pub(super) fn error(self, message: impl fmt::Display) -> ScenarioError {
        self.document.error(self.value.span().start, message)
    }

    /// Blames this value if `result` is an error.
    pub(super) fn check<T>(self, result: Result<T, impl fmt::Display>) -> Result<T, ScenarioError> {
        result.map_err(|error| self.error(error))
    }
}
