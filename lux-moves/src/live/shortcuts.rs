//! The calls that scripts make most, each compiled for one question and one count of arguments.

use super::questions::FRAME_TEST;
use super::turn::Turn;
use crate::function::{ASK, CLEAR_FLAG, PERFORM, SET_CELL, SET_FLAG, TEST_FRAME};

type Shortcut = fn(&mut Turn<'_>, i16, i16) -> i16;

/// A function, its first argument if that is a question's or an effect's number, and the count of the rest.
type Signature = (u8, Option<i16>, usize);

fn ask<const QUESTION: u16, const COUNT: usize>(turn: &mut Turn<'_>, a: i16, b: i16) -> i16 {
    let arguments = &[a, b][2 - COUNT..];
    turn.answer(QUESTION, arguments).unwrap_or_else(|| turn.default_answer(QUESTION, arguments))
}

fn perform<const EFFECT: i16>(turn: &mut Turn<'_>, a: i16, b: i16) -> i16 {
    turn.set(EFFECT, &[a, b]);
    0
}

fn set_flag<const ON: bool>(turn: &mut Turn<'_>, _: i16, flag: i16) -> i16 {
    turn.me.flags.set(flag, ON);
    0
}

fn set_cell(turn: &mut Turn<'_>, cell: i16, value: i16) -> i16 {
    turn.set_cell(cell, value);
    0
}

const SHORTCUTS: &[(Signature, Shortcut)] = &[
    ((TEST_FRAME, None, 1), ask::<FRAME_TEST, 1>),
    ((TEST_FRAME, None, 2), ask::<FRAME_TEST, 2>),
    ((SET_FLAG, None, 1), set_flag::<true>),
    ((CLEAR_FLAG, None, 1), set_flag::<false>),
    ((SET_CELL, None, 2), set_cell),
    ((PERFORM[1], Some(0x13A1), 2), perform::<0x13A1>),
    question::<0x06, 1>(),
    question::<0x06, 2>(),
    question::<0x19, 0>(),
    question::<0x2B, 1>(),
    question::<0x2C, 1>(),
    question::<0x31, 1>(),
    question::<0x32, 1>(),
    question::<0x41, 0>(),
    question::<0x66, 1>(),
    question::<0x67, 1>(),
    question::<0x69, 1>(),
    question::<0x8F, 1>(),
    question::<0x138B, 0>(),
    question::<0x1399, 0>(),
    question::<0x139A, 0>(),
    question::<0x139B, 1>(),
    question::<0x13A6, 0>(),
];

const fn question<const QUESTION: u16, const COUNT: usize>() -> (Signature, Shortcut) {
    ((ASK[1], Some(QUESTION.cast_signed()), COUNT), ask::<QUESTION, COUNT>)
}

pub fn find(function: u8, first: Option<i16>, count: usize) -> Option<u8> {
    let fits = |&(its_function, number, rest): &Signature| {
        its_function == function
            && count == rest + usize::from(number.is_some())
            && (number.is_none() || number == first)
    };
    SHORTCUTS.iter().position(|(signature, _)| fits(signature)).map(|index| index as u8)
}

#[inline(always)]
pub fn take(turn: &mut Turn<'_>, shortcut: u8, a: i16, b: i16) -> i16 {
    // With an entry for every byte, no index is checked.
    static TABLE: [Shortcut; 256] = {
        let (mut table, mut index) = ([SHORTCUTS[0].1; 256], 0);
        while index < SHORTCUTS.len() {
            table[index] = SHORTCUTS[index].1;
            index += 1;
        }
        table
    };
    TABLE[usize::from(shortcut)](turn, a, b)
}
