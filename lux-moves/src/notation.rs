//! Commands as players write them: `3B`, `AA(B)`, `bA`, `FC 3B`, `236B`.

use std::fmt;
use std::iter::Peekable;
use std::str::{Chars, FromStr};

use crate::pad::Pad;

/// The most presses in one command, and the most directions in one press.
const MAX_PRESSES: usize = 12;
const MAX_DIRECTIONS: usize = 9;
/// Names for motions, longest first.
const MOTIONS: [(&str, &str); 5] =
    [("qcf", "236"), ("qcb", "214"), ("hcf", "41236"), ("hcb", "63214"), ("dp", "623")];

/// How the fighter is placed before a command's first press.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Start {
    pub crouching: bool,
    pub rising: bool,
    pub back_turned: bool,
    pub soul_charged: bool,
}

/// Directions that end in buttons, or one of the two alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Press {
    /// Numpad digits, of which the last goes with the buttons.
    pub directions: Vec<u8>,
    /// Whether the last direction is held, which before a button is a run.
    pub runs: bool,
    pub buttons: Pad,
    pub held: bool,
    /// Whether the next press follows as quickly as it can.
    pub slides: bool,
}

/// A command in players' notation. It prints as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notation {
    text: String,
    pub(crate) start: Start,
    pub(crate) presses: Vec<Press>,
}

/// Text that is no command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the command `{text}`: {problem}")]
pub struct BadNotation {
    text: String,
    problem: Problem,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("it has no press; write one such as `3B` or `A+B`")]
    Empty,
    #[error("`{0}` is no direction (1 to 9) and no button (A, B, K or G)")]
    Unknown(char),
    #[error("`{0}` is not FC, WR, BT or SC; write a stance as the command that enters it, as in `4B+K A`")]
    Stance(String),
    #[error(
        "a bracket holds one direction, or buttons joined by `+`, and then closes, as in `(6)A` or `(A+B)`"
    )]
    Bracket,
    #[error("`{0}` needs a press on each side, as in `A+B` or `8_9B`")]
    Dangling(char),
    #[error("it is longer than the limit of {MAX_PRESSES} presses, each with {MAX_DIRECTIONS} directions")]
    TooLong,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for Notation {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Self, BadNotation> {
        let (start, presses) = read(text).map_err(|problem| BadNotation { text: text.into(), problem })?;
        Ok(Self { text: text.into(), start, presses })
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '.' | ',')
}

fn read(text: &str) -> Result<(Start, Vec<Press>), Problem> {
    let (start, rest) = read_start(text);
    let rest = MOTIONS.iter().fold(rest.to_owned(), |rest, (name, digits)| {
        rest.replace(name, digits).replace(&name.to_uppercase(), digits)
    });
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_stance = |word: &&str| word.chars().any(|letter| Pad::button(letter).is_none());
    if let Some(word) = rest.split(is_separator).filter(is_word).find(is_stance) {
        return Err(Problem::Stance(word.into()));
    }
    // A slide ends in a capital or a direction, so `aa` and `3b` are only typed in lower case.
    let has_slides = rest.contains(|letter: char| letter.is_ascii_uppercase())
        || rest.trim_end_matches(is_separator).ends_with(|letter: char| letter.is_ascii_digit());
    let mut reader = Reader { letters: rest.chars().peekable(), has_slides };
    let mut presses = Vec::<Press>::new();
    while let Some(press) = reader.press(presses.last())? {
        if presses.len() == MAX_PRESSES || press.directions.len() > MAX_DIRECTIONS {
            return Err(Problem::TooLong);
        }
        presses.push(press);
    }
    if presses.is_empty() { Err(Problem::Empty) } else { Ok((start, presses)) }
}

fn read_start(mut text: &str) -> (Start, &str) {
    let mut start = Start::default();
    loop {
        text = text.trim_start_matches(is_separator);
        *match text.get(..2).map(str::to_ascii_uppercase).as_deref() {
            Some("FC") => &mut start.crouching,
            Some("WR") => &mut start.rising,
            Some("BT") => &mut start.back_turned,
            Some("SC") => &mut start.soul_charged,
            _ => return (start, text),
        } = true;
        text = &text[2..];
    }
}

#[derive(Clone)]
struct Reader<'a> {
    letters: Peekable<Chars<'a>>,
    has_slides: bool,
}

impl Reader<'_> {
    fn press(&mut self, before: Option<&Press>) -> Result<Option<Press>, Problem> {
        self.skip_separators();
        let Some(&first) = self.letters.peek() else { return Ok(None) };
        let mut press = Press::default();
        while let Some((digit, held)) = self.direction() {
            press.directions.push(digit);
            press.runs = held;
            while self.take('_') {
                self.direction().ok_or(Problem::Dangling('_'))?;
                while !held && press.directions.len() > 1 && self.direction().is_some() {}
            }
            if before.is_some_and(|it| it.slides) {
                return Ok(Some(press));
            }
        }
        // `6 A` is `6A`, but in `A6 B` the direction ends the first move.
        if before.is_none() {
            self.skip_separators();
        }
        let joined = !press.directions.is_empty() && self.take('+');
        if !self.buttons(&mut press)? && (joined || press.directions.is_empty()) {
            return Err(match first {
                _ if joined => Problem::Dangling('+'),
                '+' | '_' => Problem::Dangling(first),
                ')' | ']' => Problem::Bracket,
                _ => Problem::Unknown(first),
            });
        }
        while self.take('_') {
            if self.buttons(&mut Press::default())? {
                continue;
            }
            // Another way to write the whole command.
            self.direction().ok_or(Problem::Dangling('_'))?;
            self.letters.by_ref().for_each(drop);
        }
        if let [first, second] = press.directions[..]
            && first == second
        {
            (press.directions, press.runs) = (vec![first], true);
        }
        Ok(Some(press))
    }

    fn skip_separators(&mut self) {
        while self.letters.next_if(|letter| is_separator(*letter)).is_some() {}
    }

    fn take(&mut self, wanted: char) -> bool {
        let mut ahead = self.clone();
        ahead.skip_separators();
        let found = ahead.letters.next() == Some(wanted);
        if found {
            *self = ahead;
        }
        found
    }

    fn open(&mut self) -> Option<char> {
        self.letters.next_if(|letter| matches!(letter, '(' | '[')).map(|it| if it == '(' { ')' } else { ']' })
    }

    /// A digit, and whether it is in brackets.
    fn direction(&mut self) -> Option<(u8, bool)> {
        let mut ahead = self.clone();
        let close = ahead.open();
        let digit = ahead.letters.next_if(|letter| matches!(letter, '1'..='9'))?;
        if close.is_some_and(|close| !ahead.take(close)) {
            return None;
        }
        *self = ahead;
        Some((digit as u8 - b'0', close.is_some()))
    }

    /// Buttons joined by `+`, if any come next.
    fn buttons(&mut self, press: &mut Press) -> Result<bool, Problem> {
        let mut close = None;
        loop {
            close = close.or_else(|| self.open());
            let Some(letter) = self.letters.next_if(|letter| Pad::button(*letter).is_some()) else {
                return match (close, press.buttons) {
                    (Some(_), _) => Err(Problem::Bracket),
                    (None, Pad::NEUTRAL) => Ok(false),
                    _ => Err(Problem::Dangling('+')),
                };
            };
            press.buttons = press.buttons.with(Pad::button(letter).unwrap_or_default());
            press.held |= close.is_some();
            press.slides = self.has_slides && letter.is_ascii_lowercase() && !press.held;
            close.take_if(|close| self.take(*close));
            if !self.take('+') {
                return if close.is_some() { Err(Problem::Bracket) } else { Ok(true) };
            }
            self.skip_separators();
        }
    }
}
