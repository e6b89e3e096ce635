//! The text form of a path.

use std::str::FromStr;

use crate::path::{DataTablePath, MAX_DEPTH, Step, ends_bare_key};

/// Text that is not a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("at character {column}: {problem}")]
pub struct PathError {
    /// Where the faulty step starts, counted in characters from 1.
    pub column: usize,
    /// What is wrong with it.
    pub problem: PathProblem,
}

/// The cause of a [`PathError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathProblem {
    /// A dot has no key before or after it.
    #[error("a key is missing; put one dot between keys, as in `BattleRule.Rounds`")]
    MissingKey,
    /// A step is followed by something other than a step.
    #[error("expected `.` or `[`, as in `PlayerLeft[0].PlayerParam`")]
    MissingSeparator,
    /// A bracket or a quote is left open.
    #[error("the bracket is not closed; write a row as `[0]` and a quoted key as `[\"a.b\"]`")]
    Unclosed,
    /// Brackets hold neither a row number nor a quoted key.
    #[error("a row is a whole number from 0, as in `PlayerLeft[0]`")]
    BadIndex,
    /// There are more than [`MAX_DEPTH`] steps.
    #[error("the path is deeper than the limit of {MAX_DEPTH} steps; use a shorter one")]
    TooDeep,
}

/// A step as it stands in the text.
pub(crate) enum TextStep<'a> {
    Key(&'a str),
    Index(usize),
}

/// Calls `visit` with each step of `text`. Only a quoted key allocates.
pub(crate) fn for_each_step(text: &str, mut visit: impl FnMut(TextStep<'_>)) -> Result<(), PathError> {
    let mut rest = text;
    let mut depth = 0;
    while let Some(&first) = rest.as_bytes().first() {
        let after = match first {
            _ if depth == MAX_DEPTH => Err(PathProblem::TooDeep),
            b'[' => bracket(&rest[1..], &mut visit),
            _ if depth == 0 || first == b'.' => bare_key(&rest[usize::from(depth > 0)..], &mut visit),
            _ => Err(PathProblem::MissingSeparator),
        };
        let column = || text[..text.len() - rest.len()].chars().count() + 1;
        rest = after.map_err(|problem| PathError { column: column(), problem })?;
        depth += 1;
    }
    Ok(())
}

fn bare_key<'a>(text: &'a str, visit: &mut impl FnMut(TextStep<'_>)) -> Result<&'a str, PathProblem> {
    let (key, rest) = text.split_at(text.bytes().position(ends_bare_key).unwrap_or(text.len()));
    if key.is_empty() {
        return Err(PathProblem::MissingKey);
    }
    visit(TextStep::Key(key));
    Ok(rest)
}

/// Reads what follows a `[`.
fn bracket<'a>(text: &'a str, visit: &mut impl FnMut(TextStep<'_>)) -> Result<&'a str, PathProblem> {
    if let Some(quoted) = text.strip_prefix('"') {
        let (key, rest) = unquote(quoted).ok_or(PathProblem::Unclosed)?;
        visit(TextStep::Key(&key));
        return Ok(rest);
    }
    let end = text.bytes().position(|byte| byte == b']').ok_or(PathProblem::Unclosed)?;
    let number = &text[..end];
    let index = number.parse().or_else(|_| lux_core::names::parse_id(number));
    visit(TextStep::Index(index.map_err(|_| PathProblem::BadIndex)?));
    Ok(&text[end + 1..])
}

/// Splits what follows a `["` into the key and what follows its `"]`.
fn unquote(text: &str) -> Option<(String, &str)> {
    let mut key = String::new();
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => return Some((key, characters.as_str().strip_prefix(']')?)),
            '\\' => key.push(characters.next()?),
            character => key.push(character),
        }
    }
}

impl FromStr for DataTablePath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let mut steps = Vec::new();
        for_each_step(text, |step| {
            steps.push(match step {
                TextStep::Key(key) => Step::Key(key.into()),
                TextStep::Index(index) => Step::Index(index),
            });
        })?;
        Ok(Self { steps })
    }
}
