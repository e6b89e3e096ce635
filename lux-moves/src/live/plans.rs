//! Tells the tuned interpreter what each call depends on. What a call means is not written here.

use std::mem::offset_of;

use lux_core::Character;

use super::fighter::Fighter;
use super::flags;
use super::history::History;
use super::questions::TOUCHES_GROUND;
use super::readings::{Reading, bit_of_flag, word_of_cell};
use super::shortcuts;
use super::turn::{Reason, Turn};
use crate::function::{ASK, CLEAR_FLAG, PERFORM, RUN_SCRIPTS, SET_CELL, SET_FLAG};
use crate::tuned::code::{Bits, Code};
use crate::tuned::host::{Host, Plan};
use crate::tuned::value::{Test, Write};

/// The questions about the run's lane and reason, the round's phase, and who the fighters are.
const OF_THE_SETTING: [u16; 11] = [0x0F, 0x10, 0x54, 0x15, 0x16, 0x11, 0x6B, 0x13C5, 0x3C, 0x8A, 0x13C6];
/// Those that follow from whether the fighter's back is turned.
const OF_THE_FACING: [u16; 2] = [0x13, 0x42];

impl<'a> Host<'a> for Turn<'a> {
    #[inline(always)]
    fn words(&mut self) -> &mut [i16] {
        bytemuck::must_cast_slice_mut(std::slice::from_mut(self.me))
    }

    #[inline(always)]
    fn other_words(&self) -> &[i16] {
        self.opponent.words()
    }

    fn setting(&self) -> u64 {
        let id = |character: Option<Character>| character.map_or(0, |it| u64::from(it.id()) + 1);
        let run = (self.phase as u64) << 4 | (self.run.lane as u64) << 2 | self.run.reason as u64;
        run << 40 | id(self.corner.character) << 20 | id(self.opposite.character)
    }

    fn is_rare(&self) -> bool {
        self.run.reason != Reason::Frame
    }

    fn follows_from(&self, function: u8, arguments: &[i16]) -> Option<Bits> {
        const PAD: usize = offset_of!(Fighter, history) + offset_of!(History, pad);
        let is_direction = |clause: &i16| (1..=4).contains(&(clause >> 12));
        let first_bit = match arguments {
            _ if !ASK.contains(&function) => return None,
            [0x05, ..] => 0,
            [0x01 | 0x03, ..] => 4,
            [0x24 | 0x13AE, clauses @ ..] if clauses.iter().all(is_direction) => 4,
            _ => return None,
        };
        Some(Bits::OfWord((PAD / 2) as u16, 8 * (PAD % 2) as u8 + first_bit))
    }

    fn plan(&self, function: u8, arguments: &[i16]) -> Option<Plan> {
        match arguments {
            [question, rest @ ..] if ASK.contains(&function) => self.plan_question(
                question.cast_unsigned(),
                rest,
                self.follows_from(function, arguments).is_some(),
            ),
            _ if PERFORM.contains(&function) => {
                (!self.try_out(|it| it.take_effect(arguments))).then_some(Plan::Fixed(0))
            }
            &[cell, set] if function == SET_CELL => Some(Plan::Write(Write {
                word: word_of_cell(offset_of!(Fighter, cells), cell)?,
                keep: 0,
                set,
            })),
            &[flag] if matches!(function, SET_FLAG | CLEAR_FLAG) && !flags::is_a_reaction(flag) => {
                let (word, bit) = bit_of_flag(offset_of!(Fighter, flags), flag);
                let bit = bit.cast_signed();
                Some(Plan::Write(Write { word, keep: !bit, set: if function == SET_FLAG { bit } else { 0 } }))
            }
            _ => None,
        }
    }

    fn find_shortcut(function: u8, first: Option<i16>, count: usize) -> Option<u8> {
        shortcuts::find(function, first, count)
    }

    #[inline(always)]
    fn take_shortcut(&mut self, shortcut: u8, a: i16, b: i16) -> i16 {
        shortcuts::take(self, shortcut, a, b)
    }

    fn runs_scripts(function: u8) -> bool {
        RUN_SCRIPTS.contains(&function)
    }

    fn code(&mut self) -> &mut Option<&'a mut Code> {
        &mut self.code
    }
}

impl Turn<'_> {
    fn plan_question(&self, question: u16, arguments: &[i16], is_switched: bool) -> Option<Plan> {
        if let Some(Reading { test, is_of_opponent, is_change }) =
            Reading::of(question, arguments, self.run.lane)
        {
            return (!is_change).then_some(if is_of_opponent {
                Plan::TestOther(test)
            } else {
                Plan::Test(test)
            });
        }
        self.try_out(|it| {
            if OF_THE_FACING.contains(&question) {
                return Some(it.plan_facing(question, arguments));
            }
            let is_fixed = is_switched
                || OF_THE_SETTING.contains(&question)
                || question != TOUCHES_GROUND && !it.models(question, arguments);
            is_fixed.then(|| Plan::Fixed(it.ask(question, arguments)))
        })
    }

    fn plan_facing(&mut self, question: u16, arguments: &[i16]) -> Plan {
        const AT: usize = offset_of!(Fighter, back_turned);
        let (word, mask) = ((AT / 2) as u16, 0xFF << (8 * (AT % 2)));
        let answers = [false, true].map(|is_turned| {
            self.me.set_back_turned(is_turned);
            self.ask(question, arguments)
        });
        match answers {
            [1, 0] => Plan::Test(Test::equals(word, mask, 0)),
            [0, 1] => Plan::Test(Test::differs(word, mask, 0)),
            [both, _] => Plan::Fixed(both),
        }
    }

    /// Acts on a copy of the fight, which nobody hears.
    fn try_out<T>(&self, act: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let (mut me, mut opponent, mut rng) = (*self.me, *self.opponent, *self.rng);
        act(&mut Turn {
            me: &mut me,
            opponent: &mut opponent,
            rng: &mut rng,
            sink: &mut |_, _| {},
            code: None,
            ..*self
        })
    }
}
