//! A TOML document read as people write it, with a line number for every fault.

mod place;
mod source;
mod table;
mod value;

use std::fmt;
use std::path::Path;

use toml_spanner::{Arena, ErrorKind};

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
    let root = toml_spanner::parse(text, &arena).map_err(|error| syntax_error(&source, &error))?.into_item();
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

fn syntax_error(source: &Source<'_>, error: &toml_spanner::Error) -> ScenarioError {
    let offset = error.span().start;
    // Numbers have errors of their own, so only the depth can be out of range.
    if let ErrorKind::OutOfRange { .. } = error.kind() {
        return source.error(offset, "lists and tables are nested past the limit of 256 here; flatten them");
    }
    let line = source.text.lines().nth(source.line(offset) - 1).unwrap_or_default().trim();
    let cause = error.message(source.text);
    source.error(offset, format_args!("{cause:.160} in `{line:.80}`; {}", syntax_remedy(line)))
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
