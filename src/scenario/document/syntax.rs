//! What to tell someone whose file is not TOML.

use toml_spanner::ErrorKind;

use super::source::Source;
use crate::scenario::ScenarioError;

pub(super) fn explain(source: &Source<'_>, error: &toml_spanner::Error) -> ScenarioError {
    // A file that ends too soon is blamed on its last line with text.
    let offset = error.span().start.min(source.text.trim_ascii_end().len() as u32);
    // Numbers have errors of their own, so only the depth can be out of range.
    if let ErrorKind::OutOfRange { .. } = error.kind() {
        return source.error(offset, "lists and tables are nested past the limit of 256 here; flatten them");
    }
    let line = source.text.lines().nth(source.line(offset) - 1).unwrap_or_default().trim();
    let cause = error.message(source.text);
    source.error(offset, format_args!("{cause:.160} in `{line:.80}`; {}", remedy(line, error.kind())))
}

/// The likeliest cure for a line that is not TOML.
fn remedy(line: &str, kind: ErrorKind<'_>) -> &'static str {
    let code = line.split('#').next().unwrap_or_default().trim_end();
    let is_unquoted = matches!(kind, ErrorKind::UnquotedString);
    if line.contains(|character: char| character.is_whitespace() && !character.is_ascii()) {
        "it has a no-break or wide space, so type its spaces again"
    } else if line.contains(['\u{2018}', '\u{2019}', '\u{201C}', '\u{201D}']) {
        "it has curly quotes, so type its quotes again"
    } else if line.contains('\\') {
        "write a path with `/`, or between 'single quotes'"
    } else if line.contains('\r') {
        "save the file with LF or CRLF line endings"
    } else if code.ends_with('=') {
        "give the key a value"
    } else if ["ms", "%"].iter().any(|unit| code.to_lowercase().ends_with(unit)) {
        "leave out the unit, or put it with its number between quotes, as in \"150ms\""
    } else if code.contains("0X") {
        "write hex with a small `0x`"
    } else if is_unquoted && ["True", "TRUE", "False", "FALSE"].iter().any(|flag| code.contains(flag)) {
        "write `true` and `false` in lower case"
    } else if is_unquoted && code.starts_with('[') && code.ends_with(']') {
        "a list above this heading is still open, so close it with `]`"
    } else {
        "correct the TOML on this line"
    }
}
