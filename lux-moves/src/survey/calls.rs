//! What a survey makes of the functions that scripts call. What the move itself settles, the live
//! machine answers; all else is left open.

use super::action::Action;
use super::logic::{Condition, NEVER};
use super::memory::{FIRST_CELL, FIRST_FLAG, VARIANT};
use super::values::{Term, Value, ZERO};
use super::walk::{Deed, Walker};
use crate::function::Function;
use crate::instruction::Binary;
use crate::live::flags::{ACTIVE, ATTACKING, BLOCKED, HIT, MISSED, THROWING, TIME_PASSES};
use crate::live::lane::{END_LANE, Lane, LaneId, NO_MOVE};
use crate::live::probe::Pass;
use crate::move_id::MoveId;
use crate::moveset::OWN_MOVES;

const FRAME_TEST: u16 = 0x08;
/// As one end of a frame test: no bound.
const OPEN: i16 = 0x7FFF;
/// The most lists of arguments that one call is followed with.
const MAX_CASES: usize = 64;

impl Walker<'_> {
    pub fn call(&mut self, function: u8, arguments: &[Value]) -> Value {
        let (first, rest) = arguments.split_first().map_or((ZERO, arguments), |(first, rest)| (*first, rest));
        match Function::of(function) {
            Function::Ask => {
                let Value::Known(question) = first else { return self.values.unknown() };
                return self.each(rest, |it, arguments| it.ask(question.cast_unsigned(), arguments));
            }
            Function::TestFrame => return self.each(arguments, |it, times| it.ask(FRAME_TEST, times)),
            Function::Run => return self.run(first, rest),
            Function::RunHoldingBack => {
                self.threshold = rest.first().copied();
                let result = self.run(first, rest);
                self.threshold = None;
                return result;
            }
            Function::Release => return self.values.unknown(),
            Function::Draw => {
                return self.each(arguments, |it, arguments| match *arguments {
                    [Value::Known(most)] => it.values.draw(most),
                    _ => it.values.unknown(),
                });
            }
            Function::Perform => self.perform(arguments, None),
            Function::Schedule => {
                _ = self.each(&[first], |it, due| {
                    let due = it.resolve(due[0]);
                    it.perform(rest, Some(due));
                    ZERO
                })
            }
            Function::Request(lane) => {
                _ = self.each(&arguments[..arguments.len().min(3)], |it, request| {
                    it.request(lane, request, arguments.get(3..).unwrap_or_default());
                    ZERO
                })
            }
            Function::EndAction if self.id >= OWN_MOVES.start => {
                if self.pass != Pass::Last {
                    self.note(Action::End, None, &[]);
                }
                self.path = NEVER;
            }
            Function::SetFlag(on) => {
                if let Some(place) = flag(first) {
                    self.remember(place, Value::Known(on.into()));
                }
            }
            Function::SetCell => {
                if let Some(place) = cell(first) {
                    self.remember(place, rest.first().copied().unwrap_or(ZERO));
                }
            }
            Function::SelectVariant => {
                _ = self.each(&[first], |it, variant| {
                    if let Value::Known(variant) = variant[0]
                        && it.variants.contains(&variant)
                    {
                        it.remember(VARIANT, Value::Known(variant));
                        it.note(Action::Variant { variant }, None, &[]);
                    }
                    ZERO
                })
            }
            _ => {}
        }
        ZERO
    }

    /// Acts once for each list of plain values that the arguments can be, on the path where they are.
    fn each(&mut self, arguments: &[Value], mut act: impl FnMut(&mut Self, &[Value]) -> Value) -> Value {
        if arguments.iter().all(|it| matches!(it, Value::Known(_))) {
            return act(self, arguments);
        }
        let mut cases: Vec<(Vec<Value>, Condition)> = vec![(Vec::new(), self.path)];
        for argument in arguments {
            let mut longer = Vec::new();
            for (before, path) in &cases {
                let mut found = Vec::new();
                self.values.split(*argument, *path, &mut found);
                longer.extend(found.into_iter().map(|(value, path)| ([before, &[value][..]].concat(), path)));
            }
            if longer.len() > MAX_CASES {
                cases.iter_mut().for_each(|(before, _)| before.push(self.values.unknown()));
            } else {
                cases = longer;
            }
        }
        let (outer, mut result) = (self.path, None);
        for (arguments, path) in cases {
            self.path = path;
            let value = act(self, &arguments);
            result = Some(self.values.choose(path, value, result.unwrap_or(value)));
        }
        self.path = outer;
        result.unwrap_or(ZERO)
    }

    fn run(&mut self, script: Value, arguments: &[Value]) -> Value {
        let has_assumed = std::mem::take(&mut self.has_assumed);
        let result = self.each(&[script], |it, script| {
            let Value::Known(id) = script[0] else { return it.values.unknown() };
            it.walk(MoveId(id.cast_unsigned()), arguments)
        });
        // A yes or no that rests on the usual situation must not hide a branch of the move.
        let is_doubtful = self.is_open && self.has_assumed && matches!(result, Value::Known(0 | 1));
        self.has_assumed |= has_assumed;
        if is_doubtful { self.values.unknown() } else { result }
    }

    fn ask(&mut self, question: u16, arguments: &[Value]) -> Value {
        if let Some((_, answer)) = self.answers.iter().find(|(it, _)| it.0 == question) {
            return Value::Known(*answer);
        }
        let (a, b) = (arguments.first().copied().unwrap_or(ZERO), arguments.get(1).copied().unwrap_or(ZERO));
        match question {
            FRAME_TEST => return self.test_frame(arguments),
            0x139A => return self.now(),
            0x139B => return self.resolve(a),
            0x22 if let Some(place) = cell(a) => {
                let held = self.recall(place);
                return self.values.binary(Binary::Equal, held, b);
            }
            0x0B if let Some(place) = flag(a) => return self.recall(place),
            // Whether a flag was just set or cleared, which a helper asks to play a jump or a landing.
            0x66 | 0x67
                if !self.is_open
                    && self.pass == Pass::Frame
                    && let Some(place) = flag(a) =>
            {
                let Some(first) = self.memory.first_change(place) else { return ZERO };
                let is_later = self.values.holds(Term::Frames(first.saturating_add(1), i16::MAX));
                let arguments = [(place - FIRST_FLAG) as i16, 0, 0, 0];
                let changed =
                    self.values.holds(Term::Answer { question, arguments, count: 1, at_entry: false });
                return self.values.binary(Binary::And, is_later, changed);
            }
            0x7F => {
                let drawn = self.values.draw(99);
                return self.values.binary(Binary::Less, drawn, a);
            }
            // Each of these is the opposite of the question before it.
            0x0C | 0x1D | 0x62 if self.answers.iter().all(|(it, _)| it.0 != question - 1) => {
                let opposite = self.ask(question - 1, arguments);
                return self.values.not(opposite);
            }
            _ => {}
        }
        let (mut words, count) = ([0; 4], arguments.len().min(4));
        for (word, argument) in words.iter_mut().zip(arguments) {
            let Value::Known(known) = argument else { return self.values.unknown() };
            *word = *known;
        }
        let is_settled = match question {
            0x09 | 0x0E | 0x10 | 0x54 => true,
            0x0B if TIME_PASSES.contains(&words[0]) || [ATTACKING, THROWING].contains(&words[0]) => true,
            // A move before the fighter's own may run on either lane.
            0x0F | 0x12 if self.id >= OWN_MOVES.start => true,
            0x13B3 if self.id >= OWN_MOVES.start && words[0] == 1 => true,
            // Helpers are alike in all files, and hold every fighter's branches.
            0x11 | 0x6B | 0x13C5 => self.is_cast || self.has_owner && !self.is_open,
            0x31 | 0x32 | 0x138B | 0x138E | 0x1399 | 0x13A6 | 0x13B0 | 0x13B4 => {
                return self.ask_of_attack(question, &words[..count]);
            }
            0x0B | 0x66 if [HIT, BLOCKED, MISSED].contains(&words[0]) => false,
            0x35 | 0x57 => false,
            0x8F if count > 1 => false,
            // The pad and the gauges, unless a helper of a helper asks.
            0x05 | 0x06 | 0x20 | 0x138A if self.depth == 2 => false,
            _ => {
                self.has_assumed = true;
                !self.is_open
            }
        };
        if is_settled {
            return Value::Known(self.probe.ask(self.pass, 0, question, &words[..count]));
        }
        let at_entry = self.pass == Pass::Entry;
        self.values.open(Term::Answer { question, arguments: words, count: count as u8, at_entry })
    }

    fn ask_of_attack(&mut self, question: u16, arguments: &[i16]) -> Value {
        let selected = self.recall(VARIANT);
        let mut answer = Value::Known(self.probe.ask(self.pass, 0, question, arguments));
        for index in 0..self.variants.len() {
            let variant = self.variants[index];
            let its = Value::Known(self.probe.ask(self.pass, variant, question, arguments));
            if its != answer {
                let is_selected = self.values.binary(Binary::Equal, selected, Value::Known(variant));
                let is_selected = self.values.truth(is_selected);
                answer = self.values.choose(is_selected, its, answer);
            }
        }
        answer
    }

    fn now(&mut self) -> Value {
        match self.pass {
            Pass::Entry => Value::Known(self.probe.lane().entry_frame as i16),
            Pass::Last => Value::Known(self.probe.lane().length as i16),
            Pass::Frame | Pass::Exit => Value::Frame(0),
        }
    }

    /// The frame that a script means by a time.
    fn resolve(&mut self, time: Value) -> Value {
        let Value::Known(time) = time else { return time };
        let now = self.now();
        let lane = self.probe.lane();
        let mut on = |frame: i16| {
            let before = std::mem::replace(&mut lane.frame, frame.into());
            let resolved = lane.resolve(time, &Lane::IDLE) as i16;
            lane.frame = before;
            resolved
        };
        match (now, on(0), on(1)) {
            (Value::Known(frame), ..) => Value::Known(on(frame)),
            (_, first, next) if next == first => Value::Known(first),
            (_, first, next) if next > first => Value::Frame(first),
            _ => self.values.unknown(),
        }
    }

    fn test_frame(&mut self, times: &[Value]) -> Value {
        let (&[first @ last] | &[first, last]) = times else { return ZERO };
        if let [Value::Known(time)] = *times {
            self.probe.lane().learn_length(&[time]);
        }
        let mut bound =
            |time, open| if time == Value::Known(OPEN) { Value::Known(open) } else { self.resolve(time) };
        match (bound(first, i16::MIN), bound(last, i16::MAX), self.now()) {
            (Value::Known(first), Value::Known(last), Value::Known(now)) => {
                Value::Known((first..=last).contains(&now).into())
            }
            (Value::Known(first), Value::Known(last), _) => self.values.holds(Term::Frames(first, last)),
            _ => self.values.unknown(),
        }
    }

    fn perform(&mut self, words: &[Value], due: Option<Value>) {
        let Some(&Value::Known(effect)) = words.first() else { return };
        let Some(count) = Action::words_of(effect) else { return };
        self.each(&words[..words.len().min(count)], |it, words| {
            let known: Option<Vec<_>> = words.iter().map(known).collect();
            let action = match known {
                Some(known) => Action::of_effect(&known, &mut it.probe),
                None => Some(Action::Unknown { effect: effect.cast_unsigned() }),
            };
            action.inspect(|action| it.note(*action, due, words));
            ZERO
        });
    }

    fn request(&mut self, lane: LaneId, request: &[Value], arguments: &[Value]) {
        let Some(to) = request.first().and_then(known).map(i16::cast_unsigned) else { return };
        if lane == LaneId::Stance && self.id >= OWN_MOVES.start && self.depth > 1 {
            // Every action's helpers hand lane 0 its waiting and standing moves.
            return;
        }
        let entry_frame = request.get(1).and_then(known).filter(|frame| (0..0x6000).contains(frame));
        let threshold = self.resolve(self.threshold.or(request.get(2).copied()).unwrap_or(ZERO));
        let action = match to {
            NO_MOVE => return,
            END_LANE if self.pass == Pass::Last => return,
            END_LANE => Action::End,
            _ => Action::GoTo {
                to: MoveId(to),
                lane: lane as u8,
                entry_frame: entry_frame.unwrap_or(0).cast_unsigned(),
                at: known(&threshold).filter(|frame| *frame > 0).map(i16::cast_unsigned),
            },
        };
        self.linked = self.path;
        self.note(action, None, arguments);
    }

    /// One action on paths that exclude each other is one deed.
    fn note(&mut self, action: Action, due: Option<Value>, words: &[Value]) {
        let (pass, when, script) = (self.pass, self.path, self.script);
        let words: Vec<_> = words.iter().map(known).collect();
        let logic = &mut self.values.logic;
        for deed in self.deeds.iter_mut().rev().take(MAX_CASES) {
            if (deed.action, deed.pass, deed.due, deed.script) == (action, pass, due, script)
                && deed.words == words
                && logic.and(deed.when, when) == NEVER
                && let either = logic.or(deed.when, when)
                && !logic.is_tangled(either)
            {
                deed.when = either;
                return;
            }
        }
        self.deeds.push(Deed { action, when, pass, due, script, words });
    }
}

fn known(value: &Value) -> Option<i16> {
    if let Value::Known(known) = value { Some(*known) } else { None }
}

/// A cell's place in the fighter's memory.
fn cell(number: Value) -> Option<usize> {
    Some(FIRST_CELL + usize::try_from(known(&number)?).ok()?).filter(|place| *place < FIRST_FLAG)
}

/// A flag's place, unless the engine sets that flag.
fn flag(number: Value) -> Option<usize> {
    let is_the_engines = |flag: &i16| {
        [ACTIVE, ATTACKING, BLOCKED, HIT, MISSED, THROWING].contains(flag) || TIME_PASSES.contains(flag)
    };
    let flag = known(&number).filter(|flag| !is_the_engines(flag))?;
    Some(FIRST_FLAG + usize::try_from(flag).ok()?).filter(|place| *place < VARIANT)
}
