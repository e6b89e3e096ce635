//! A TOML document read as people write it, with a line number for every fault.

mod deserializer;
mod place;
mod source;
mod syntax;
mod table;
mod value;

use std::fmt;
use std::path::Path;

use toml_spanner::Arena;

pub(super) use self::place::Place;
use self::source::Source;
use super::ScenarioError;
use crate::limits::MAX_SCENARIO_ITEMS;

/// A fault in a value, with the byte offset and the key of the innermost value known to hold it.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Fault {
    message: String,
    place: Option<(u32, String)>,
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

/// Parses a scenario file, and lends its top table to `load`.
pub(super) fn read<T>(
    text: &str,
    path: &Path,
    load: impl FnOnce(Place<'_>) -> Result<T, ScenarioError>,
) -> Result<T, ScenarioError> {
    let source = Source::new(text, path);
    if let Some(offset) = first_item_past_the_limit(text) {
        let limit =
            format_args!("the file passes the limit of {MAX_SCENARIO_ITEMS} keys and values here; split it");
        return Err(source.error(offset, limit));
    }
    let arena = Arena::new();
    let root =
        toml_spanner::parse(text, &arena).map_err(|error| syntax::explain(&source, &error))?.into_item();
    load(Place::top(&source, &root))
}

/// Counts by the marks that bring keys and values, each of which takes the parser some 100 bytes at most.
fn first_item_past_the_limit(text: &str) -> Option<u32> {
    let mut items = 0;
    let offset = text.bytes().position(|byte| {
        items += 2 * usize::from(byte == b'=') + usize::from(matches!(byte, b'.' | b',' | b'['));
        items > MAX_SCENARIO_ITEMS
    });
    offset.map(|offset| offset as u32)
}
