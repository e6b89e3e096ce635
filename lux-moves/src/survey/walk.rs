//! Walks all the paths of a script together. Paths that meet again go on as one.

use super::action::Action;
use super::logic::{Condition, NEVER};
use super::memory::{Access, Memory};
use super::values::{Value, Values, ZERO};
use crate::disassembly::Instruction;
use crate::error::{Fault, Located};
use crate::instruction::{Binary, Op};
use crate::limits::{MAX_DEPTH, MAX_STACK, OWN_VARIABLES};
use crate::live::probe::{Pass, Probe};
use crate::machine::{ARGUMENTS, SHARED_VARIABLES};
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::question::Question;

/// How often a loop is followed while each turn narrows its condition.
const MAX_OPEN_TURNS: usize = 16;

/// Something that a run can do.
pub struct Deed {
    pub action: Action,
    pub when: Condition,
    pub pass: Pass,
    /// The frame that it is scheduled for.
    pub due: Option<Value>,
    /// The script that does it.
    pub script: MoveId,
    /// The words of its effect, or the arguments of the move that it asks for.
    pub words: Vec<Option<i16>>,
}

pub struct Walker<'a> {
    pub moveset: &'a Moveset,
    pub probe: Probe<'a>,
    pub answers: &'a [(Question, i16)],
    /// Whether the user has said who the fighter is.
    pub is_cast: bool,
    /// Whether the file says so.
    pub has_owner: bool,
    pub values: Values,
    pub memory: Memory,
    /// The helpers that are read like a move's own script, in order.
    pub opened: Vec<MoveId>,
    /// Whether the script in progress is, so that all it asks about the match is open.
    pub is_open: bool,
    /// Whether a helper has been given the answer of an idle fighter.
    pub has_assumed: bool,
    pub id: MoveId,
    /// The script in progress.
    pub script: MoveId,
    pub variants: Vec<i16>,
    pub pass: Pass,
    /// When the present instruction runs.
    pub path: Condition,
    pub depth: usize,
    /// The threshold that replaces a transition's own.
    pub threshold: Option<Value>,
    /// The path of the last transition that was asked for.
    pub linked: Condition,
    pub fuel: u32,
    pub deeds: Vec<Deed>,
    pub fault: Option<Located>,
}

/// A path that waits at a jump's target.
struct Waiting {
    offset: usize,
    path: Condition,
    accumulator: Value,
    stack: Vec<Value>,
}

/// One script in progress.
struct Script {
    own: [Value; ARGUMENTS + OWN_VARIABLES],
    offset: usize,
    accumulator: Value,
    stack: Vec<Value>,
    /// The nearest is last.
    waiting: Vec<Waiting>,
    entered: Condition,
    returned: Condition,
    /// Whether every path that entered is still in the script.
    is_whole: bool,
    has_broken: bool,
    result: Option<Value>,
    last_turn: Condition,
    open_turns: usize,
}

impl Walker<'_> {
    /// Walks a script, and leaves `path` as the condition under which it returns.
    pub fn walk(&mut self, id: MoveId, arguments: &[Value]) -> Value {
        let file = self.moveset.file();
        let Some(start) = file.slot(id).and_then(|slot| slot.script()) else { return ZERO };
        if self.depth == MAX_DEPTH {
            self.fail(Fault::TooDeep.at(start));
            return ZERO;
        }
        let code = file.bytes().get(start..).unwrap_or_default();
        let mut script = Script {
            own: [ZERO; _],
            offset: 0,
            accumulator: ZERO,
            stack: Vec::with_capacity(16),
            waiting: Vec::new(),
            entered: self.path,
            returned: NEVER,
            is_whole: true,
            has_broken: false,
            result: None,
            last_turn: NEVER,
            open_turns: 0,
        };
        script.own[..ARGUMENTS].iter_mut().zip(arguments).for_each(|(to, from)| *to = *from);
        let is_open = self.depth == 0 || self.opened.binary_search(&id).is_ok();
        let was_open = std::mem::replace(&mut self.is_open, is_open);
        let caller = std::mem::replace(&mut self.script, id);
        self.depth += 1;
        while self.join(&mut script, code) {
            let offset = script.offset;
            if let Err(fault) = self.step(&mut script, code, start) {
                self.fail(fault.at(start + offset));
                (script.is_whole, script.has_broken) = (false, true);
            }
        }
        (self.depth, self.is_open, self.script) = (self.depth - 1, was_open, caller);
        self.path = if script.has_broken { self.values.untangle(script.returned) } else { script.entered };
        script.result.unwrap_or(ZERO)
    }

    pub fn fail(&mut self, fault: Located) {
        self.fault.get_or_insert(fault);
        self.path = NEVER;
    }

    /// Goes on with the path that is furthest behind, joined by all that wait there. False if none is left.
    #[inline]
    fn join(&mut self, script: &mut Script, code: &[u8]) -> bool {
        while let Some(next) = script.waiting.pop_if(|it| self.path == NEVER || it.offset <= script.offset) {
            if self.path == NEVER || next.offset < script.offset || next.stack.len() != script.stack.len() {
                if self.path != NEVER {
                    Self::wait(script, script.offset, self.path);
                }
                let is_level = self.path != NEVER && next.offset == script.offset;
                (script.offset, self.path) = (next.offset, next.path);
                (script.accumulator, script.stack) = (next.accumulator, next.stack);
                if is_level {
                    break;
                }
                continue;
            }
            for (mine, theirs) in script.stack.iter_mut().zip(next.stack) {
                *mine = self.values.choose(next.path, theirs, *mine);
            }
            if let Some(Op::Push) = code.get(script.offset).map(|byte| Op::of(*byte)) {
                script.accumulator = self.values.choose(next.path, next.accumulator, script.accumulator);
            }
            if !script.is_whole || !script.waiting.is_empty() {
                let either = self.values.logic.or(self.path, next.path);
                self.path = self.values.untangle(either);
            }
        }
        if self.path != NEVER && script.is_whole && script.waiting.is_empty() {
            self.path = script.entered;
        }
        self.path != NEVER
    }

    fn wait(script: &mut Script, offset: usize, path: Condition) {
        let place = script.waiting.partition_point(|it| it.offset > offset);
        let waiting = Waiting { offset, path, accumulator: script.accumulator, stack: script.stack.clone() };
        script.waiting.insert(place, waiting);
    }

    #[inline]
    fn step(&mut self, script: &mut Script, code: &[u8], start: usize) -> Result<(), Fault> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Fault::Endless)?;
        let instruction = Instruction::read(code, script.offset).ok_or(Fault::ScriptOutside)?;
        let operand = instruction.operand.unwrap_or(0);
        script.offset = instruction.end();
        let mut pop = || script.stack.pop().ok_or(Fault::EmptyStack);
        let mut jumps = NEVER;
        match instruction.op() {
            Op::Nothing | Op::SkipOperand => {}
            Op::Return { pops, unwinds } => {
                let value = if pops { pop()? } else { ZERO };
                if !unwinds {
                    let earlier = script.result.unwrap_or(value);
                    script.result = Some(self.values.choose(self.path, value, earlier));
                    let returned = self.values.logic.or(script.returned, self.path);
                    script.returned = self.values.untangle(returned);
                }
                // All that follows rests on the move not having gone on, which goes without saying.
                let goes_on =
                    (unwinds || self.depth == 1) && self.linked == self.path && self.path != script.entered;
                script.is_whole &= goes_on;
                script.has_broken |= unwinds && !goes_on;
                self.path = NEVER;
                return Ok(());
            }
            Op::Jump => jumps = std::mem::replace(&mut self.path, NEVER),
            Op::JumpIf { zero } => {
                let (yes, no) = match pop()? {
                    ZERO => (NEVER, self.path),
                    Value::Known(_) => (self.path, NEVER),
                    test => self.values.fork(self.path, test),
                };
                (jumps, self.path) = if zero { (no, yes) } else { (yes, no) };
            }
            Op::Constant => script.accumulator = Value::Known(operand.cast_signed()),
            Op::Load => script.accumulator = self.load(script, operand)?,
            Op::LoadAndAdd(step) => {
                script.accumulator = self.load(script, operand)?;
                let sum = self.values.binary(Binary::Add, script.accumulator, Value::Known(step.into()));
                self.store(script, operand, sum)?;
            }
            Op::Store => {
                script.accumulator = pop()?;
                self.store(script, operand, script.accumulator)?;
            }
            Op::Update(operation) => {
                let (right, left) = (pop()?, self.load(script, operand)?);
                let result = self.values.binary(operation, left, right);
                self.store(script, operand, result)?;
            }
            Op::Binary(operation) => {
                let right = pop()?;
                script.accumulator = self.values.binary(operation, pop()?, right);
            }
            Op::Negate => script.accumulator = self.values.binary(Binary::Subtract, ZERO, pop()?),
            Op::Not => script.accumulator = self.values.not(pop()?),
            Op::Push => script.stack.push(script.accumulator),
            Op::Pop => script.accumulator = pop()?,
            Op::Call => {
                let [function, count] = operand.to_be_bytes();
                let first = script.stack.len().checked_sub(count.into()).ok_or(Fault::EmptyStack)?;
                let before = self.path;
                script.accumulator = self.call(function, &script.stack[first..]);
                script.stack.truncate(first);
                script.has_broken |= self.path != before;
                script.is_whole &= self.path == before;
            }
            Op::Unknown => return Err(Fault::UnknownOpcode(instruction.opcode)),
        }
        if instruction.pushes() {
            script.stack.push(script.accumulator);
        }
        if script.stack.len() > MAX_STACK {
            return Err(Fault::FullStack);
        } else if jumps == NEVER {
            return Ok(());
        }
        let target = usize::from(operand);
        if target >= code.len() {
            return Err(Fault::JumpOutside(start + target));
        } else if target <= instruction.offset && std::mem::replace(&mut script.last_turn, jumps) != jumps {
            script.open_turns += 1;
            if script.open_turns > MAX_OPEN_TURNS {
                (script.open_turns, script.is_whole) = (0, false);
                return Ok(());
            }
        }
        if self.path == NEVER {
            (script.offset, self.path) = (target, jumps);
        } else {
            Self::wait(script, target, jumps);
        }
        Ok(())
    }

    fn load(&mut self, script: &Script, variable: u16) -> Result<Value, Fault> {
        let Some(index) = usize::from(variable).checked_sub(SHARED_VARIABLES) else {
            return Ok(self.recall(variable.into()));
        };
        Ok(self.values.given(*script.own.get(index).ok_or(Fault::UnknownVariable(variable))?, self.path))
    }

    fn store(&mut self, script: &mut Script, variable: u16, value: Value) -> Result<(), Fault> {
        match usize::from(variable).checked_sub(SHARED_VARIABLES) {
            None => self.remember(variable.into(), value),
            Some(index) => {
                let own = script.own.get_mut(index).ok_or(Fault::UnknownVariable(variable))?;
                *own = if script.waiting.is_empty() {
                    value
                } else {
                    self.values.choose(self.path, value, *own)
                };
            }
        }
        Ok(())
    }

    fn access(&self) -> Access {
        Access { path: self.path, at_entry: self.pass == Pass::Entry, is_open: self.is_open }
    }

    pub fn recall(&mut self, place: usize) -> Value {
        self.has_assumed = true;
        self.memory.read(place, self.access(), &mut self.values)
    }

    pub fn remember(&mut self, place: usize, value: Value) {
        self.memory.write(place, value, self.access(), &mut self.values);
    }
}
