//! Where in a scenario file a value stands.

use std::fmt;

use lux_core::names;
use serde::de::DeserializeOwned;
use toml_spanner::Item;

use super::Fault;
use super::source::Source;
use super::value::Value;
use crate::scenario::ScenarioError;

/// A value to read, or to blame for a fault that shows only after reading. A step to something that
/// the file does not have stays on the enclosing value.
#[derive(Clone, Copy)]
pub(in crate::scenario) struct Place<'a> {
    source: &'a Source<'a>,
    value: Value<'a>,
}

impl<'a> Place<'a> {
    pub(super) fn top(source: &'a Source<'a>, root: &'a Item<'a>) -> Self {
        Self { source, value: Value::root(source.text, root) }
    }

    /// The value of a key, in any spelling. This is a scan: to visit every key, use [`Self::entries`].
    pub fn get(self, key: &str) -> Option<Self> {
        let entries = self.value.item.as_table()?.entries();
        let loosely = || entries.iter().find(|(written, _)| names::same(written.name, key));
        let (key, item) = entries.iter().find(|(written, _)| written.name == key).or_else(loosely)?;
        Some(Self { value: self.value.child(key.name, item), ..self })
    }

    pub fn key(self, key: &str) -> Self {
        self.get(key).unwrap_or(self)
    }

    pub fn item(self, index: usize) -> Self {
        self.value.elements().get(index).map_or(self, |item| Self { value: self.value.element(item), ..self })
    }

    /// The keys and values of a table, in the order written.
    pub fn entries(self) -> Result<impl ExactSizeIterator<Item = (&'a str, Self)> + Clone, ScenarioError> {
        let entries = self.with(Value::table)?.iter();
        Ok(entries
            .map(move |(key, item)| (key.name, Self { value: self.value.child(key.name, item), ..self })))
    }

    /// The entries of the table under a key, or none without that key.
    pub fn entries_of(
        self,
        key: &str,
    ) -> Result<impl Iterator<Item = (&'a str, Self)> + use<'a>, ScenarioError> {
        Ok(self.get(key).map(Self::entries).transpose()?.into_iter().flatten())
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, ScenarioError> {
        self.with(T::deserialize)
    }

    fn with<T>(self, read: impl FnOnce(Value<'a>) -> Result<T, Fault>) -> Result<T, ScenarioError> {
        self.value.blame(read(self.value)).map_err(|Fault { message, place }| {
            match place.unwrap_or_default() {
                (offset, key) if key.is_empty() => self.source.error(offset, message),
                (offset, key) => self.source.error(offset, format_args!("in `{key}`: {message}")),
            }
        })
    }

    /// The value as the user wrote it, without quotes.
    pub fn text(self) -> &'a str {
        self.value.text()
    }

    pub fn line(self) -> usize {
        self.source.line(self.value.item.span().start)
    }

    pub fn error(self, message: impl fmt::Display) -> ScenarioError {
        self.source.error(self.value.item.span().start, message)
    }

    /// Blames this value if `result` is an error.
    pub fn check<T>(self, result: Result<T, impl fmt::Display>) -> Result<T, ScenarioError> {
        result.map_err(|error| self.error(error))
    }
}
