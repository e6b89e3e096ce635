//! The questions that only look at one word of a fighter's state.

use std::mem::offset_of;
use std::ops::RangeInclusive;

use super::fighter::{CELLS, Fighter, GAUGES, word};
use super::flags::Flags;
use super::lane::{Lane, LaneId, NO_MOVE, stage};
use crate::tuned::value::Test;

/// As the start of a range: no bound.
const OPEN: i16 = 0x7FFF;
/// The bits of its word that only a stage from [`stage::OVER`] on has.
const OVER_BITS: u16 = (!(stage::OVER - 1) as u16) << (8 * (offset_of!(Lane, stage) % 2));

#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub test: Test,
    pub is_of_opponent: bool,
    /// Whether it asks for a change.
    pub is_change: bool,
}

impl Reading {
    /// A flag, a cell or a gauge that does not exist is 0.
    #[inline(always)]
    pub fn of(question: u16, arguments: &[i16], lane: LaneId) -> Option<Self> {
        let (a, b) = (word(arguments, 0), word(arguments, 1));
        let index = usize::from(a.cast_unsigned());
        let flag = |offset: usize, is_set: bool| {
            let (word, bit) = bit_of_flag(offset, a);
            Test::equals(word, bit, if is_set { bit.max(1) } else { 0 })
        };
        let cell = |offset| {
            let (word, mask) = word_of_cell(offset, a).map_or((0, 0), |word| (word, u16::MAX));
            Test::equals(word, mask, b.cast_unsigned())
        };
        let gauge = || {
            let range = range(arguments.get(1..)?);
            Some(match index {
                ..GAUGES => Test::within(
                    (offset_of!(Fighter, gauges) / 2 + index) as u16,
                    *range.start(),
                    *range.end(),
                ),
                _ => Test::equals(0, 0, (!range.contains(&0)).into()),
            })
        };
        let of = |lane: LaneId, offset| {
            ((offset_of!(Fighter, lanes) + lane as usize * size_of::<Lane>() + offset) / 2) as u16
        };
        let (test, is_of_opponent, is_change) = match question {
            0x09 => (Test::differs(of(lane, offset_of!(Lane, stage)), OVER_BITS, 0), false, false),
            0x0E => (Test::equals(of(lane, offset_of!(Lane, id)), u16::MAX, a.cast_unsigned()), false, false),
            0x12 => {
                (Test::differs(of(LaneId::Action, offset_of!(Lane, id)), u16::MAX, NO_MOVE), false, false)
            }
            0x138A => (gauge()?, false, false),
            0x13CE => (gauge()?, true, false),
            0x0B | 0x0C => (flag(offset_of!(Fighter, flags), question == 0x0B), false, false),
            0x1C | 0x1D => (flag(offset_of!(Fighter, flags), question == 0x1C), true, false),
            0x5F => (flag(offset_of!(Fighter, last_moves_flags), true), false, false),
            0x61 | 0x62 => (flag(offset_of!(Fighter, earlier_flags), question == 0x61), true, false),
            0x66 => (flag(offset_of!(Fighter, risen), true), false, true),
            0x67 => (flag(offset_of!(Fighter, fallen), true), false, true),
            0x68 => (flag(offset_of!(Fighter, risen), true), true, true),
            0x69 => (flag(offset_of!(Fighter, fallen), true), true, true),
            0x22 => (cell(offset_of!(Fighter, cells)), false, false),
            0x23 => (cell(offset_of!(Fighter, cells)), true, false),
            0x97 => (cell(offset_of!(Fighter, earlier_cells)), false, false),
            0x98 => (cell(offset_of!(Fighter, earlier_cells)), true, false),
            _ => return None,
        };
        Some(Self { test, is_of_opponent, is_change })
    }
}

/// The word and the bit of a flag, if the flags start at this byte. One that does not exist has no bit.
#[inline(always)]
pub fn bit_of_flag(offset: usize, flag: i16) -> (u16, u16) {
    let flag = flag.cast_unsigned();
    if usize::from(flag) < 8 * size_of::<Flags>() {
        ((offset / 2) as u16 + flag / 16, 1 << (flag % 16))
    } else {
        (0, 0)
    }
}

/// Where in a fighter's words a cell is, if the cells start at this byte.
pub fn word_of_cell(offset: usize, cell: i16) -> Option<u16> {
    (usize::from(cell.cast_unsigned()) < CELLS).then(|| (offset / 2) as u16 + cell.cast_unsigned())
}

/// The one bound given, or all between the two.
#[inline(always)]
pub fn range(bounds: &[i16]) -> RangeInclusive<i16> {
    match *bounds {
        [] => RangeInclusive::new(1, 0),
        [only] => only..=only,
        [OPEN, high, ..] => i16::MIN..=high,
        [low, high, ..] => low..=high,
    }
}
