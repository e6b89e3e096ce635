//! What a script computes with while the frame and the match are left open.

use rustc_hash::FxHashMap;

use super::logic::{ALWAYS, Atom, Condition, Logic, NEVER};
use crate::instruction::Binary;

/// A value with more alternatives than this is taken as unknown.
const MAX_ALTERNATIVES: u8 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Known(i16),
    /// The present frame plus this.
    Frame(i16),
    Term(Atom),
    Choice(u32),
}

pub const ZERO: Value = Value::Known(0);
const ONE: Value = Value::Known(1);

/// Something open. As an atom, it holds if it is not 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    /// Whether the frame is from the one to the other.
    Frames(i16, i16),
    /// What a question gives, in the entry run or later.
    Answer {
        question: u16,
        arguments: [i16; 4],
        count: u8,
        at_entry: bool,
    },
    /// A place of the fighter's memory, as a run finds it.
    Memory {
        place: u16,
        at_entry: bool,
    },
    /// What the move before passed on.
    Argument(u8),
    Draw {
        most: i16,
        serial: u32,
    },
    Unknown {
        serial: u32,
    },
    With(Binary, Atom, i16),
}

#[derive(Clone, Copy)]
struct Choice {
    test: Condition,
    yes: Value,
    no: Value,
    alternatives: u8,
}

#[derive(Default)]
pub struct Values {
    pub logic: Logic,
    terms: Vec<Term>,
    atoms: FxHashMap<Term, Atom>,
    choices: Vec<Choice>,
}

impl Values {
    pub fn clear(&mut self) {
        self.logic.clear();
        self.terms.clear();
        self.atoms.clear();
        self.choices.clear();
    }

    pub fn term(&self, atom: Atom) -> Term {
        self.terms[atom as usize]
    }

    pub fn open(&mut self, term: Term) -> Value {
        Value::Term(*self.atoms.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() as Atom - 1
        }))
    }

    pub fn unknown(&mut self) -> Value {
        self.terms.push(Term::Unknown { serial: self.terms.len() as u32 });
        Value::Term(self.terms.len() as Atom - 1)
    }

    pub fn draw(&mut self, most: i16) -> Value {
        if most <= 0 { ZERO } else { self.open(Term::Draw { most, serial: self.terms.len() as u32 }) }
    }

    /// The condition itself or, if it is tangled, a part of it and something unknown.
    pub fn untangle(&mut self, it: Condition) -> Condition {
        if !self.logic.is_tangled(it) {
            return it;
        }
        let (necessary, rest) = (self.logic.necessary(it), self.unknown());
        let rest = self.truth(rest);
        self.logic.and(necessary, rest)
    }

    pub fn choose(&mut self, test: Condition, yes: Value, no: Value) -> Value {
        if test == ALWAYS || yes == no {
            return yes;
        } else if test == NEVER {
            return no;
        }
        let (test, yes, no) = match (self.as_test(yes), self.as_test(no)) {
            (Some(yes), Some(no)) => match self.logic.choose(test, yes, no) {
                ALWAYS => return ONE,
                NEVER => return ZERO,
                test => (self.untangle(test), ONE, ZERO),
            },
            _ => (test, yes, no),
        };
        let alternatives = self.alternatives(yes) + self.alternatives(no);
        if alternatives > MAX_ALTERNATIVES {
            return self.unknown();
        }
        self.choices.push(Choice { test, yes, no, alternatives });
        Value::Choice(self.choices.len() as u32 - 1)
    }

    /// The condition under which a value is 1, if it is 0 otherwise.
    fn as_test(&self, value: Value) -> Option<Condition> {
        match (value, self.choice(value)) {
            (ZERO, _) => Some(NEVER),
            (ONE, _) => Some(ALWAYS),
            (_, Some(Choice { test, yes: ONE, no: ZERO, .. })) => Some(test),
            _ => None,
        }
    }

    fn choice(&self, value: Value) -> Option<Choice> {
        if let Value::Choice(index) = value { Some(self.choices[index as usize]) } else { None }
    }

    fn alternatives(&self, value: Value) -> u8 {
        self.choice(value).map_or(1, |it| it.alternatives)
    }

    /// When a value is not 0.
    pub fn truth(&mut self, value: Value) -> Condition {
        match value {
            ZERO => NEVER,
            Value::Known(_) => ALWAYS,
            Value::Term(atom) => self.logic.atom(atom),
            Value::Frame(_) => {
                let differs = self.binary(Binary::NotEqual, value, ZERO);
                self.truth(differs)
            }
            Value::Choice(index) => {
                let Choice { test, yes, no, .. } = self.choices[index as usize];
                let (yes, no) = (self.truth(yes), self.truth(no));
                let truth = self.logic.choose(test, yes, no);
                self.untangle(truth)
            }
        }
    }

    /// The parts of `path` on which a value is not 0, and on which it is.
    pub fn fork(&mut self, path: Condition, value: Value) -> (Condition, Condition) {
        let test = self.truth(value);
        let (yes, no) = (self.logic.and(path, test), self.logic.without(path, test));
        (self.untangle(yes), self.untangle(no))
    }

    /// A frame before which the condition cannot hold.
    pub fn earliest(&self, it: Condition) -> i16 {
        let Some((atom, yes, no)) = self.logic.branches(it) else {
            return if it == NEVER { i16::MAX } else { -1 };
        };
        let (yes, no) = (self.earliest(yes), self.earliest(no));
        match self.term(atom) {
            Term::Frames(i16::MIN, last) => yes.min(no.max(last.saturating_add(1))),
            Term::Frames(first, _) => no.min(yes.max(first)),
            _ => yes.min(no),
        }
    }

    /// 1 if the term holds, or 0.
    pub fn holds(&mut self, term: Term) -> Value {
        let term = self.open(term);
        let test = self.truth(term);
        self.choose(test, ONE, ZERO)
    }

    /// A value without the outer alternatives that `path` rules out.
    pub fn given(&mut self, mut value: Value, path: Condition) -> Value {
        while let Some(Choice { test, yes, no, .. }) = self.choice(value) {
            value = match self.logic.and(path, test) {
                NEVER => no,
                both if both == path => yes,
                _ => break,
            };
        }
        value
    }

    /// Each plain value that `value` can be on `path`, and when.
    pub fn split(&mut self, value: Value, path: Condition, found: &mut Vec<(Value, Condition)>) {
        if path == NEVER {
        } else if let Some(Choice { test, yes, no, .. }) = self.choice(value) {
            for (value, path) in [(yes, self.logic.and(path, test)), (no, self.logic.without(path, test))] {
                let path = self.untangle(path);
                self.split(value, path, found);
            }
        } else if let Value::Term(atom) = value
            && let Some((draw, most)) = self.draw_in(atom).filter(|it| it.1 < MAX_ALTERNATIVES.into())
        {
            for drawn in 0..=most {
                let is_drawn = self.binary(Binary::Equal, Value::Term(draw), Value::Known(drawn));
                let is_drawn = self.truth(is_drawn);
                found.push((Value::Known(self.after_draw(atom, drawn)), self.logic.and(path, is_drawn)));
            }
        } else {
            found.push((value, path));
        }
    }

    /// The draw that a term is worked out from, and its largest result.
    pub fn draw_in(&self, atom: Atom) -> Option<(Atom, i16)> {
        match self.term(atom) {
            Term::Draw { most, .. } => Some((atom, most)),
            Term::With(_, inner, _) => self.draw_in(inner),
            _ => None,
        }
    }

    pub fn after_draw(&self, atom: Atom, drawn: i16) -> i16 {
        match self.term(atom) {
            Term::With(operation, inner, right) => operation.of(self.after_draw(inner, drawn), right),
            _ => drawn,
        }
    }

    pub fn binary(&mut self, operation: Binary, left: Value, right: Value) -> Value {
        use Binary::*;
        use Value::{Frame, Known};
        if let (Known(left), Known(right)) = (left, right) {
            return Known(operation.of(left, right));
        } else if let Some(Choice { test, yes, no, .. }) = self.choice(left) {
            let (yes, no) = (self.binary(operation, yes, right), self.binary(operation, no, right));
            return self.choose(test, yes, no);
        } else if let Some(Choice { test, yes, no, .. }) = self.choice(right) {
            let (yes, no) = (self.binary(operation, left, yes), self.binary(operation, left, no));
            return self.choose(test, yes, no);
        }
        match (operation, left, right) {
            (Add | Multiply | And | Or | Equal | NotEqual, Known(_), _) => {
                self.binary(operation, right, left)
            }
            (Less, Known(_), _) => self.binary(Greater, right, left),
            (Greater, Known(_), _) => self.binary(Less, right, left),
            (LessOrEqual, Known(_), _) => self.binary(GreaterOrEqual, right, left),
            (GreaterOrEqual, Known(_), _) => self.binary(LessOrEqual, right, left),
            (NotEqual | Greater | GreaterOrEqual, ..) => {
                let opposite = match operation {
                    NotEqual => Equal,
                    Greater => LessOrEqual,
                    _ => Less,
                };
                let opposite = self.binary(opposite, left, right);
                self.not(opposite)
            }
            (Add | Subtract, Frame(offset), Known(right)) => Frame(operation.of(offset, right)),
            (Equal | Less | LessOrEqual, Frame(offset), Known(right)) => {
                let last = right.saturating_sub(offset).saturating_sub((operation == Less).into());
                self.holds(Term::Frames(if operation == Equal { last } else { i16::MIN }, last))
            }
            (Equal, Value::Term(_), ZERO) => self.not(left),
            (_, Value::Term(atom), Known(right)) if self.is_shallow(atom) => {
                let term = Term::With(operation, atom, right);
                if matches!(operation, Equal | Less | LessOrEqual) {
                    self.holds(term)
                } else {
                    self.open(term)
                }
            }
            _ => self.unknown(),
        }
    }

    pub fn not(&mut self, value: Value) -> Value {
        let test = self.truth(value);
        self.choose(test, ZERO, ONE)
    }

    fn is_shallow(&self, atom: Atom) -> bool {
        match self.term(atom) {
            Term::With(_, inner, _) => !matches!(self.term(inner), Term::With(..)),
            _ => true,
        }
    }
}
