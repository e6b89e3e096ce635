//! Parts, bones and kinds as people write them: by name or by number.

use lux_core::names::{self, BadId, UnknownName};

/// Text that is neither the name nor the number of a bone, a part or a trail kind.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// No such name.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// No such number.
    #[error("there is no {what} {number}; use a name, or a number from 0 to {last}")]
    Number {
        /// What was wanted, such as `"bone"`.
        what: &'static str,
        /// The number as written.
        number: String,
        /// The highest number that is allowed.
        last: u16,
    },
}

/// Reads a number up to `last`, or the place of a name in `choices`.
pub(crate) fn name_or_number(
    what: &'static str,
    text: &str,
    choices: &[&str],
    last: u16,
) -> Result<u16, NameError> {
    let text = text.trim();
    match names::parse_id::<u16>(text) {
        Ok(number) if number <= last => Ok(number),
        Ok(_) | Err(BadId::OutOfRange(_)) => Err(NameError::Number { what, number: text.into(), last }),
        Err(BadId::NotANumber(_)) => match choices.iter().position(|name| names::same(name, text)) {
            Some(place) => Ok(place as u16),
            None => Err(UnknownName::new(what, text, choices.iter().copied()).into()),
        },
    }
}
