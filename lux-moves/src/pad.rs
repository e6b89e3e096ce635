//! The state of a pad on one frame.

use std::fmt;
use std::str::FromStr;

use lux_core::names;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The buttons in the order of their bits.
const BUTTONS: [char; 4] = ['A', 'B', 'K', 'G'];
const FORWARD: u8 = 0x10;
const BACK: u8 = 0x20;
const DOWN: u8 = 0x40;
const UP: u8 = 0x80;
/// By numpad digit, from 1.
const DIRECTIONS: [u8; 9] =
    [DOWN | BACK, DOWN, DOWN | FORWARD, BACK, 0, FORWARD, UP | BACK, UP, UP | FORWARD];

/// One direction and any buttons, for a fighter who faces right. It is written as `3B`, `B+G` or `5`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Pad(u8);

impl Pad {
    /// Nothing held.
    pub const NEUTRAL: Self = Self(0);
    /// The horizontal attack.
    pub const A: Self = Self(1);
    /// The vertical attack.
    pub const B: Self = Self(2);
    /// The kick.
    pub const K: Self = Self(4);
    /// Guard.
    pub const G: Self = Self(8);

    /// A, B, K and G are bits 0 to 3; forward, back, down and up are bits 4 to 7. Opposites cancel.
    pub const fn from_bits(mut bits: u8) -> Self {
        if bits & (FORWARD | BACK) == FORWARD | BACK {
            bits &= !(FORWARD | BACK);
        }
        if bits & (DOWN | UP) == DOWN | UP {
            bits &= !(DOWN | UP);
        }
        Self(bits)
    }

    /// The bits of [`Self::from_bits`].
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The same buttons with this numpad direction. Any digit but 1 to 9 is neutral.
    pub fn towards(self, digit: u8) -> Self {
        Self(self.buttons().0 | DIRECTIONS.get(usize::from(digit.wrapping_sub(1))).unwrap_or(&0))
    }

    /// The same direction, with `other`'s buttons too.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.buttons().0)
    }

    /// The buttons alone.
    pub const fn buttons(self) -> Self {
        Self(self.0 & 0xF)
    }

    /// Whether any of `other`'s buttons is held.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.buttons().0 != 0
    }

    /// The numpad digit, where 5 is neutral.
    pub fn direction(self) -> u8 {
        let held = |bit| u8::from(self.0 & bit != 0);
        5 + held(FORWARD) + 3 * held(UP) - held(BACK) - 3 * held(DOWN)
    }

    pub(crate) fn button(letter: char) -> Option<Self> {
        BUTTONS.iter().position(|button| button.eq_ignore_ascii_case(&letter)).map(|bit| Self(1 << bit))
    }

    pub(crate) fn is_down(self) -> bool {
        self.0 & DOWN != 0
    }
}

/// Text that is no pad state.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not one state of the pad; write a direction from 1 to 9 and buttons joined by `+`, as in `3B`, \
     `B+G` or `5`. Presses that follow each other are a command"
)]
pub struct BadPad(String);

impl FromStr for Pad {
    type Err = BadPad;

    fn from_str(text: &str) -> Result<Self, BadPad> {
        let keys = text.trim();
        let (pad, buttons) = match keys.as_bytes().first() {
            Some(digit @ b'1'..=b'9') if keys.len() == 1 => return Ok(Self::NEUTRAL.towards(digit - b'0')),
            Some(digit @ b'1'..=b'9') => {
                let rest = keys[1..].trim_start();
                (Self::NEUTRAL.towards(digit - b'0'), rest.strip_prefix('+').unwrap_or(rest))
            }
            _ => (Self::NEUTRAL, keys),
        };
        let add = |pad: Self, letter: &str| Some(pad.with(Self::button(letter.trim().parse().ok()?)?));
        buttons.split('+').try_fold(pad, add).ok_or_else(|| BadPad(text.into()))
    }
}

impl fmt::Display for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.direction() != 5 || self.buttons() == Self::NEUTRAL {
            write!(f, "{}", self.direction())?;
        }
        let mut held = BUTTONS.iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 != 0).enumerate();
        held.try_for_each(|(nth, (_, letter))| write!(f, "{}{letter}", if nth == 0 { "" } else { "+" }))
    }
}

impl fmt::Debug for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pad({self})")
    }
}

/// Text for people, and one byte otherwise.
impl Serialize for Pad {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Pad {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            names::from_text(deserializer, "a state of the pad, such as `3B`")
        } else {
            u8::deserialize(deserializer).map(Self::from_bits)
        }
    }
}
