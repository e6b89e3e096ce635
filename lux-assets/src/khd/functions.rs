//! The functions that scripts call, and the questions that they ask.

use std::collections::BTreeSet;

use lux_core::Effect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::Located;
use super::file::Slot;
use super::{MoveFile, Question, Situation, effects, time};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Entry,
    Frame,
    Exit,
}

pub struct World<'a> {
    pub file: &'a MoveFile,
    pub situation: &'a Situation,
    pub slot: Slot<'a>,
    pub length: i16,
    pub phase: Phase,
    pub frame: i16,
    pub flags: FxHashSet<i16>,
    pub cells: FxHashMap<i16, i16>,
    pub variant: i16,
    pub effects: Vec<Effect>,
    pub assumed: BTreeSet<Question>,
}

impl World<'_> {
    pub fn call(&mut self, function: u8, arguments: &[i16]) -> Result<i16, Located> {
        let [a, b, c, d] = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        match function {
            0x00 | 0x01 => return self.ask(Question(a.cast_unsigned()), b, c, d),
            0x02 | 0x03 => self.effects.extend(effects::translate(arguments)),
            0x09 => drop(self.flags.insert(a)),
            0x0A => drop(self.flags.remove(&a)),
            0x14 => drop(self.cells.insert(a, b)),
            0x25 if !arguments.is_empty() => {
                let [first, last] = [a, if arguments.len() > 1 { b } else { a }]
                    .map(|time| time::resolve(time, self.frame, self.length));
                let range = first.zip(last);
                return Ok(range
                    .is_some_and(|(first, last)| (first..=last).contains(&self.frame.into()))
                    .into());
            }
            0x26 => self.variant = a,
            _ => {}
        }
        Ok(0)
    }

    fn ask(&mut self, question: Question, a: i16, b: i16, c: i16) -> Result<i16, Located> {
        if let Some(answer) = self.situation.answers.get(&question) {
            return Ok(*answer);
        }
        Ok(match question.0 {
            0x10 => (self.phase == Phase::Entry).into(),
            0x54 => (self.phase == Phase::Exit).into(),
            0x09 => (self.frame >= self.length).into(),
            0x0B => self.flags.contains(&a).into(),
            0x0C => (!self.flags.contains(&a)).into(),
            0x22 => (self.cells.get(&a).copied().unwrap_or(0) == b).into(),
            0x11 | 0x6B | 0x13C5 => {
                self.situation.character.is_some_and(|it| it.id() == a.cast_unsigned()).into()
            }
            0x1399 => {
                let active = self.file.active_frames(self.slot, self.variant.cast_unsigned().into())?;
                active.map_or(0, |active| if a == 1 { active.1 } else { active.0 })
            }
            0x139A => self.frame,
            0x139B => time::resolve(a, self.frame, self.length).unwrap_or(0) as i16,
            other => {
                self.assumed.insert(question);
                (matches!(other, 0x1D | 0x40 | 0x62) || other == 0x138A && (b..=c).contains(&0)).into()
            }
        })
    }
}
