//! What a script sees outside itself: the functions that it calls and the questions that it asks.

use lux_core::Effect;
use rustc_hash::FxHashSet;

use super::horizon::{Horizon, Line, Value};
use super::state::{Place, State};
use super::time::Clock;
use crate::error::Located;
use crate::file::Slot;
use crate::instruction::Binary;
use crate::{MoveFile, Question, Situation, effects};

/// Why a move's script runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Entry,
    Frame,
    Exit,
}

/// One move in its situation.
pub struct World<'a> {
    pub file: &'a MoveFile,
    situation: &'a Situation,
    slot: Slot<'a>,
    clock: Clock,
    pub state: State,
    /// Of the present run.
    pub horizon: Horizon,
    /// Of the present run.
    pub effects: Vec<Effect>,
    /// Of all runs so far.
    pub assumed: FxHashSet<Question>,
}

impl<'a> World<'a> {
    pub fn new(file: &'a MoveFile, situation: &'a Situation, slot: Slot<'a>, length: u16) -> Self {
        Self {
            file,
            situation,
            slot,
            clock: Clock { frame: 0, length: length.into() },
            state: State::new(),
            horizon: Horizon::OPEN,
            effects: Vec::new(),
            assumed: FxHashSet::default(),
        }
    }

    pub fn begin_run(&mut self, phase: Phase, frame: u16) {
        self.state.set(Place::Phase, phase as i16);
        (self.clock.frame, self.horizon) = (frame.into(), Horizon::OPEN);
        self.effects.clear();
    }

    pub fn frame(&self) -> i32 {
        self.clock.frame
    }

    /// After a change, the next run starts from another state.
    pub fn write(&mut self, place: Place, value: Value) {
        let changed = self.state.set(place, self.horizon.read(value));
        self.horizon.close_if(changed);
    }

    /// Any function but the one that runs another script.
    #[inline(never)]
    pub fn call(&mut self, function: u8, arguments: &[Value]) -> Result<Value, Located> {
        let horizon = &mut self.horizon;
        let first = nth(arguments, 0);
        match function {
            0x00 | 0x01 => {
                let question = Question(horizon.read(first).cast_unsigned());
                return self.ask(question, arguments.get(1..).unwrap_or_default());
            }
            0x02 | 0x03 => {
                self.effects.extend(effects::translate(|index| Some(horizon.read(*arguments.get(index)?))));
            }
            0x09 | 0x0A => {
                let flag = Place::Flag(horizon.read(first));
                self.write(flag, Value::steady(function == 0x09));
            }
            0x14 => {
                let cell = Place::Cell(horizon.read(first));
                self.write(cell, nth(arguments, 1));
            }
            0x25 => return Ok(Value::steady(self.is_within(arguments).unwrap_or(false))),
            0x26 => self.write(Place::Variant, first),
            _ => {}
        }
        Ok(Value::default())
    }

    /// Whether this frame is the one time given, or between the two.
    fn is_within(&mut self, times: &[Value]) -> Option<bool> {
        let (horizon, now) = (&mut self.horizon, self.clock.now());
        let first = self.clock.resolve(horizon.read(*times.first()?))?;
        let Some(last) = times.get(1) else { return Some(horizon.compare(Binary::Equal, first, now)) };
        let last = self.clock.resolve(horizon.read(*last))?;
        Some(
            horizon.compare(Binary::LessOrEqual, now, last)
                && horizon.compare(Binary::LessOrEqual, first, now),
        )
    }

    #[inline(always)]
    fn ask(&mut self, question: Question, arguments: &[Value]) -> Result<Value, Located> {
        if let Some(answer) = self.situation.answers.get(&question) {
            return Ok(Value::steady(*answer));
        }
        let mut argument = |index| self.horizon.read(nth(arguments, index));
        let yes = match question.0 {
            0x10 => self.state.get(Place::Phase) == Phase::Entry as i16,
            0x54 => self.state.get(Place::Phase) == Phase::Exit as i16,
            0x09 => self.horizon.compare(
                Binary::GreaterOrEqual,
                self.clock.now(),
                Line::steady(self.clock.length),
            ),
            0x0B => self.state.get(Place::Flag(argument(0))) != 0,
            0x0C => self.state.get(Place::Flag(argument(0))) == 0,
            0x22 => self.state.get(Place::Cell(argument(0))) == argument(1),
            0x11 | 0x6B | 0x13C5 => {
                self.situation.character.is_some_and(|fighter| fighter.id() == argument(0).cast_unsigned())
            }
            0x1399 => {
                let variant = self.state.get(Place::Variant).cast_unsigned();
                let active = self.file.active_frames(self.slot, variant.into())?;
                return Ok(Value::steady(active.map_or(0, |it| if argument(0) == 1 { it.1 } else { it.0 })));
            }
            0x139A => return Ok(self.clock.now().wrapped()),
            0x139B => return Ok(self.clock.resolve(argument(0)).map(Line::wrapped).unwrap_or_default()),
            assumed => {
                self.assumed.insert(question);
                match assumed {
                    // Whether a gauge is in a range; every gauge is empty.
                    0x138A => (argument(1)..=argument(2)).contains(&0),
                    _ => matches!(assumed, 0x1D | 0x40 | 0x62),
                }
            }
        };
        Ok(Value::steady(yes))
    }
}

/// An argument that is absent is 0.
fn nth(arguments: &[Value], index: usize) -> Value {
    arguments.get(index).copied().unwrap_or_default()
}
