//! A plain interpreter that runs every frame and shares no code with the library's. It takes only
//! files whose header, slots and attack table are whole.

use std::collections::{BTreeSet, HashMap};

use lux_core::{CueId, Effect, SheetRef};
use lux_moves::{Fault, Move, Situation};

#[derive(Debug, Default, PartialEq)]
pub struct Timeline {
    effects: Vec<(u16, Effect)>,
    on_exit: Vec<Effect>,
    assumed: BTreeSet<u16>,
}

impl From<&Move> for Timeline {
    fn from(imported: &Move) -> Self {
        Self {
            effects: imported.effects.iter().map(|timed| (timed.frame, timed.effect)).collect(),
            on_exit: imported.on_exit.clone(),
            assumed: imported.assumed.iter().map(|question| question.0).collect(),
        }
    }
}

/// A fault and its offset.
pub type Failure = (Fault, usize);

struct Plain<'a> {
    bytes: &'a [u8],
    situation: &'a Situation,
    slot: usize,
    length: i32,
    /// -1 is the entry run, and one past the length the exit run.
    run: i32,
    steps: u32,
    shared: [i16; 0xF0],
    flags: BTreeSet<i16>,
    cells: HashMap<i16, i16>,
    variant: i16,
    timeline: Timeline,
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(bytes[at]) + 256 * usize::from(bytes[at + 1])
}

fn long(bytes: &[u8], at: usize) -> usize {
    word(bytes, at) + 65536 * word(bytes, at + 2)
}

fn slot(bytes: &[u8], id: u16) -> Option<usize> {
    let (bucket, index) = (usize::from(id >> 12), usize::from(id & 0xFFF));
    (bucket < 4 && index < word(bytes, 0x1E + 4 * bucket))
        .then(|| 0x30 + 0x48 * (word(bytes, 0x1C + 4 * bucket) + index))
}

pub fn import(bytes: &[u8], id: u16, situation: &Situation) -> Result<Timeline, Failure> {
    let slot = slot(bytes, id).unwrap();
    let length = word(bytes, slot + 0x34) as i32;
    let (flags, cells, timeline) = Default::default();
    let mut plain = Plain {
        bytes,
        situation,
        slot,
        length,
        run: 0,
        steps: 0,
        shared: [0; _],
        flags,
        cells,
        variant: 0,
        timeline,
    };
    for run in -1..=length + 1 {
        (plain.run, plain.steps) = (run, 0);
        plain.script(long(bytes, slot + 0x38), &[], 1)?;
    }
    Ok(plain.timeline)
}

fn calculate(opcode: u8, left: i16, right: i16) -> i16 {
    match opcode {
        0x0C => left.wrapping_add(right),
        0x0D => left.wrapping_sub(right),
        0x0E => left.wrapping_mul(right),
        0x0F | 0x10 if right == 0 => 0,
        0x0F => left.wrapping_div(right),
        0x10 => left.wrapping_rem(right),
        0x14 => left & right,
        0x15 => left | right,
        0x17 => (i64::from(left) << (right & 31)) as i16,
        0x18 => (i64::from(left) >> (right & 31)) as i16,
        _ => [left == right, left != right, left < right, left <= right, left > right, left >= right]
            [usize::from(opcode - 0x1F)]
        .into(),
    }
}

impl Plain<'_> {
    /// Gives the result, and whether the callers return too.
    fn script(&mut self, start: usize, arguments: &[i16], depth: u32) -> Result<(i16, bool), Failure> {
        let mut own: Vec<i16> = arguments.iter().copied().take(16).collect();
        let (mut stack, mut accumulator, mut next) = (Vec::new(), 0, start);
        loop {
            let at = next;
            self.steps += 1;
            if self.steps > 100_000 {
                return Err((Fault::Endless, at));
            }
            let byte_at = |offset: usize| self.bytes.get(offset).copied().ok_or((Fault::ScriptOutside, at));
            let byte = byte_at(at)?;
            let opcode = byte & 0x7F;
            let is_long =
                matches!(opcode, 1 | 3 | 4 | 9..=0x0B | 0x12 | 0x13 | 0x19..=0x1E | 0x25 | 0x28..=0x2A);
            let operand =
                if is_long { usize::from(byte_at(at + 1)?) * 256 + usize::from(byte_at(at + 2)?) } else { 0 };
            next += if is_long { 3 } else { 1 };
            let mut pop = || stack.pop().ok_or((Fault::EmptyStack, at));
            match opcode {
                0x00 | 0x01 | 0x2B..=0x3C => {}
                0x02 | 0x06 | 0x08 => return Ok((0, opcode == 0x08)),
                0x05 | 0x07 => return Ok((pop()?, opcode == 0x07)),
                0x28 if pop()? != 0 => {}
                0x29 if pop()? == 0 => {}
                0x03 | 0x04 | 0x28..=0x2A => {
                    next = start + operand;
                    if next >= self.bytes.len() {
                        return Err((Fault::JumpOutside(next), at));
                    }
                }
                0x09 | 0x0B => accumulator = operand as i16,
                0x0A | 0x12 | 0x13 | 0x19..=0x1E => {
                    own.resize(own.len().max((operand + 1).saturating_sub(0xF0)), 0);
                    let variable =
                        if operand < 0xF0 { &mut self.shared[operand] } else { &mut own[operand - 0xF0] };
                    (accumulator, *variable) = match opcode {
                        0x0A => (*variable, *variable),
                        0x12 => (*variable, variable.wrapping_add(1)),
                        0x13 => (*variable, variable.wrapping_sub(1)),
                        0x19 => pop().map(|value| (value, value))?,
                        _ => (accumulator, calculate(opcode - 0x1A + 0x0C, *variable, pop()?)),
                    };
                }
                0x0C..=0x10 | 0x14 | 0x15 | 0x17 | 0x18 | 0x1F..=0x24 => {
                    let right = pop()?;
                    accumulator = calculate(opcode, pop()?, right);
                }
                0x11 => accumulator = pop()?.wrapping_neg(),
                0x16 => accumulator = (pop()? == 0).into(),
                0x26 => stack.push(accumulator),
                0x27 => accumulator = pop()?,
                0x25 => {
                    let first = stack.len().checked_sub(operand & 0xFF).ok_or((Fault::EmptyStack, at))?;
                    let arguments = &stack[first..];
                    let id = arguments.first().filter(|_| operand >> 8 == 0x0D);
                    accumulator = match id.and_then(|id| slot(self.bytes, id.cast_unsigned())) {
                        None => self.function(operand >> 8, arguments),
                        Some(_) if depth == 32 => return Err((Fault::TooDeep, at)),
                        Some(slot) => {
                            match self.script(long(self.bytes, slot + 0x38), &arguments[1..], depth + 1)? {
                                (value, true) => return Ok((value, true)),
                                (value, false) => value,
                            }
                        }
                    };
                    stack.truncate(first);
                }
                _ => return Err((Fault::UnknownOpcode(byte), at)),
            }
            if byte >= 0x80 {
                stack.push(accumulator);
            }
        }
    }

    fn frame(&self) -> i32 {
        self.run.clamp(0, self.length)
    }

    fn time(&self, time: i16) -> Option<i32> {
        let (time, frame) = (i32::from(time), self.frame());
        let bases = [
            (0x7400, 0),
            (0x7600, self.length),
            (0x7800, frame),
            (0x7A00, self.length - frame),
            (0x7C00, frame + 1),
        ];
        match time {
            ..0x6000 => Some(time),
            0x7FFF => Some(frame),
            _ => bases
                .iter()
                .find(|(base, _)| (-0x100..=0xFF).contains(&(time - base)))
                .map(|(base, at)| at + time - base),
        }
    }

    fn function(&mut self, function: usize, arguments: &[i16]) -> i16 {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or(0);
        match (function, arguments) {
            (0x00 | 0x01, _) => {
                return self.answer(argument(0) as u16, argument(1), argument(2), argument(3));
            }
            (0x02 | 0x03, _) if self.run > self.length => self.timeline.on_exit.extend(effect(arguments)),
            (0x02 | 0x03, _) => {
                let frame = self.frame() as u16;
                self.timeline.effects.extend(effect(arguments).map(|effect| (frame, effect)));
            }
            (0x09, _) => _ = self.flags.insert(argument(0)),
            (0x0A, _) => _ = self.flags.remove(&argument(0)),
            (0x14, _) => _ = self.cells.insert(argument(0), argument(1)),
            (0x25, &[time]) => return (self.time(time) == Some(self.frame())).into(),
            (0x25, &[from, to, ..]) => {
                let range = self.time(from).zip(self.time(to));
                return range.is_some_and(|(from, to)| (from..=to).contains(&self.frame())).into();
            }
            (0x26, _) => self.variant = argument(0),
            _ => {}
        }
        0
    }

    fn answer(&mut self, question: u16, a: i16, b: i16, c: i16) -> i16 {
        if let Some((_, answer)) = self.situation.answers.iter().find(|(asked, _)| asked.0 == question) {
            return *answer;
        }
        match question {
            0x10 => (self.run < 0).into(),
            0x54 => (self.run > self.length).into(),
            0x09 => (self.frame() == self.length).into(),
            0x0B | 0x0C => (self.flags.contains(&a) == (question == 0x0B)).into(),
            0x22 => (*self.cells.get(&a).unwrap_or(&0) == b).into(),
            0x11 | 0x6B | 0x13C5 => (self.situation.character.map(|it| it.id() as i16) == Some(a)).into(),
            0x1399 if !(0..6).contains(&self.variant) => 0,
            0x1399 => match word(self.bytes, self.slot + 0x3C + 2 * self.variant as usize) {
                0x1000.. => 0,
                row => {
                    word(self.bytes, long(self.bytes, 0x10) + 0x70 * row + if a == 1 { 0x38 } else { 0x36 })
                        as i16
                }
            },
            0x139A => self.frame() as i16,
            0x139B => self.time(a).unwrap_or(0) as i16,
            _ => {
                self.timeline.assumed.insert(question);
                ([0x1D, 0x40, 0x62].contains(&question) || (question == 0x138A && b <= 0 && 0 <= c)).into()
            }
        }
    }
}

fn effect(arguments: &[i16]) -> Option<Effect> {
    let sheet = SheetRef::default();
    let plus_one = |value: i16| (value as u16).wrapping_add(1);
    Some(match *arguments {
        [0x3EC, part @ 0..=0x7FFF, ..] => Effect::TraceOff { tag: plus_one(part) },
        [0x3EC, ..] => Effect::TraceOff { tag: 0 },
        [0x7D0 | 0x7E6, cue @ 0..=0x7FFF, ..] => Effect::Sound { cue: CueId(cue as u32), sheet },
        [0x7E7, cue @ 0..=0x7FFF, ..] => Effect::StopSound { cue: CueId(cue as u32), sheet },
        [0x7D1 | 0x7E9, category @ 0..=0x7FFF, ref rest @ ..] => Effect::Voice {
            cue: CueId(category as u32 * 256 + rest.first().map_or(0, |index| index & 0xFF) as u32),
        },
        [0x7DF, group @ 0..=0x7FFF, ..] => Effect::VoiceGroup { group: group as u16, count: 3 },
        [0x3E8, part @ 0..=0x7FFF, ref rest @ ..] => Effect::TraceOn {
            tag: plus_one(part),
            life: rest.first().filter(|life| **life != 0x7FFF).map(|life| (life & 0x3FFF) as u16),
            kind: rest.get(2).filter(|kind| **kind >= -1).map(|kind| plus_one(*kind)),
        },
        _ => return None,
    })
}
