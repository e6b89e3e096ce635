//! Goes through a script with what is known ahead of a run, as far as the next thing that is not.
//!
//! A test is walked once for each outcome, which is a constant from there on. So `&&`, `||` and `!`
//! leave nothing behind. A variable on the stack is read when it is used, or before anything is written.

mod instructions;
mod joins;

use arrayvec::ArrayVec;

use crate::disassembly::Instruction;
use crate::error::{Fault, Located};
use crate::file::MoveFile;
use crate::instruction::{Binary, Op};
use crate::limits::MAX_STACK;
use crate::machine::RUN_SCRIPT;
use crate::tuned::code::{Action, Bits, Code, Edge, NodeId, Place};
use crate::tuned::host::{Host, Plan};
use crate::tuned::liveness::uses_accumulator;
use crate::tuned::value::{OWN, Test, Value};

/// Finds where an edge leads, when the run is about to take it. A fault on the way is the run's own.
#[cold]
pub fn edge<'a>(
    file: &MoveFile,
    code: &mut Code,
    from: NodeId,
    edge: usize,
    host: &mut impl Host<'a>,
) -> Result<(), Located> {
    let (fuel, place, last) =
        (host.budget().instructions, code.places[from as usize], code.nodes[from as usize].action);
    let switched = if let Action::Switch(bits) = last {
        Some((bits, bits.read(host.words(), &code.registers)))
    } else {
        None
    };
    let (script, own, stack) = Default::default();
    let mut walk =
        Walk { file, script, code, host, fuel, place, own, stack, last, holds: edge != 0, switched };
    walk.go_to(place);
    for value in walk.stack.last_mut().into_iter().chain([&mut walk.place.accumulator]) {
        if *value == Value::OUTCOME {
            *value = Value::constant(edge as i16);
        }
    }
    let found = loop {
        if let Some(found) = walk.step().transpose() {
            break found;
        }
    };
    let left = walk.fuel;
    let place = walk.here();
    let action = found.inspect_err(|_| host.budget().instructions = left)?;
    code.nodes[from as usize].edges[edge] = Edge { to: code.node(action, place), cost: fuel - left };
    Ok(())
}

/// Each method that gives an action ends the walk with it.
struct Walk<'w, H> {
    file: &'w MoveFile,
    script: &'w [u8],
    code: &'w mut Code,
    host: &'w H,
    fuel: u32,
    /// Its lists are out of date: the next two fields hold them.
    place: Place,
    own: ArrayVec<Value, OWN>,
    stack: ArrayVec<Value, MAX_STACK>,
    /// The action that the edge leaves, and whether by edge 1.
    last: Action,
    holds: bool,
    /// The four bits that picked the edge, and their value.
    switched: Option<(Bits, u16)>,
}

impl<'a, H: Host<'a>> Walk<'_, H> {
    fn go_to(&mut self, place: Place) {
        (self.place, self.script) =
            (place, self.file.bytes().get(place.script as usize..).unwrap_or_default());
        self.own.clear();
        self.own.extend(place.own.of(&self.code.values).iter().copied());
        self.stack.clear();
        self.stack.extend(place.stack.of(&self.code.values).iter().copied());
    }

    fn here(&mut self) -> Place {
        let Place { script, next, pushing, accumulator, .. } = self.place;
        let is_used = pushing.is_some() || uses_accumulator(self.script, next as usize);
        Place {
            own: self.code.live_variables(self.file.bytes(), script, next, &mut self.own),
            stack: self.code.list(&self.stack),
            accumulator: if is_used { accumulator } else { Value::ZERO },
            ..self.place
        }
    }

    fn step(&mut self) -> Result<Option<Action>, Located> {
        let (script, offset) = (self.place.script as usize, self.place.next as usize);
        if let Some(size) = self.place.pushing.take() {
            self.push().map_err(|fault| fault.at(script + offset - usize::from(size)))?;
        }
        let instruction = Instruction::read(self.script, offset);
        if let Some(action) = self.keep_accumulator().or_else(|| self.prepare(instruction?)) {
            return Ok(Some(action));
        }
        let here = |fault: Fault| fault.at(script + offset);
        self.fuel = self.fuel.checked_sub(1).ok_or_else(|| here(Fault::Endless))?;
        let instruction = instruction.ok_or_else(|| here(Fault::ScriptOutside))?;
        self.place.next = instruction.end() as u32;
        let pushes = instruction.pushes() && !matches!(instruction.op(), Op::Return { .. });
        let action = if instruction.op() == Op::Call {
            let [function, count] = instruction.operand.unwrap_or(0).to_be_bytes();
            let first = self.stack.len().checked_sub(count.into()).ok_or_else(|| here(Fault::EmptyStack))?;
            let action = self.call(function, first)?;
            self.stack.truncate(first);
            action
        } else {
            self.execute(instruction).map_err(here)?
        };
        match action {
            _ if !pushes => {}
            Some(_) => self.place.pushing = Some((instruction.end() - offset) as u8),
            None => self.push().map_err(here)?,
        }
        Ok(action.and_then(|action| self.improve(action)))
    }

    /// Reads the first of the stack's values that is not in its own register yet, and may not wait.
    fn settle(&mut self, may_wait: impl Fn(usize, Value) -> bool) -> Option<Action> {
        self.stack.iter_mut().enumerate().find_map(|(index, value)| {
            let to = self.place.level.stack(index);
            let is_settled = value.as_constant().is_some() || value.register == to || may_wait(index, *value);
            (!is_settled).then(|| Action::Copy { to, from: std::mem::replace(value, Value::register(to)) })
        })
    }

    /// The game's scripts never push the accumulator twice, but any script may.
    fn keep_accumulator(&mut self) -> Option<Action> {
        let (to, from) = (self.place.level.accumulator(), self.place.accumulator);
        if from.as_constant().is_some() || from.register == to {
            return None;
        }
        if !uses_accumulator(self.script, self.place.next as usize) {
            self.place.accumulator = Value::ZERO;
            return None;
        }
        self.settle(|_, _| false).or_else(|| {
            self.place.accumulator = Value::register(to);
            Some(Action::Copy { to, from })
        })
    }

    /// What must be found out before an instruction can be walked.
    fn prepare(&mut self, instruction: Instruction) -> Option<Action> {
        let [function, count] = instruction.operand.unwrap_or(0).to_be_bytes();
        let operands = match instruction.op() {
            Op::JumpIf { .. } => return self.decide(),
            Op::LoadAndAdd(_) => 0,
            Op::Store | Op::Update(_) | Op::Negate | Op::Not => 1,
            Op::Binary(_) => 2,
            Op::Call => count.into(),
            _ => return None,
        };
        let (first, registers) = (self.stack.len().checked_sub(operands)?, self.place.level.own(0));
        let runs_script = instruction.op() == Op::Call && function == RUN_SCRIPT;
        // A script reads its arguments where they are, so they must be where it cannot write.
        self.settle(|index, value| index >= first && (!runs_script || value.register >= registers)).or_else(
            || {
                if runs_script && self.host.is_rare() {
                    return self.hide_constant(first + 1);
                }
                let bits = self.worth_switching(instruction.op(), function, &self.stack[first..])?;
                self.switched.is_none_or(|it| it.0 != bits).then_some(Action::Switch(bits))
            },
        )
    }

    /// Moves the next constant from `first` on to its register.
    fn hide_constant(&mut self, first: usize) -> Option<Action> {
        let index = (first..self.stack.len())
            .find(|index| self.stack[*index].as_constant().is_some_and(|it| it != 0))?;
        let to = self.place.level.stack(index);
        Some(Action::Copy { to, from: std::mem::replace(&mut self.stack[index], Value::register(to)) })
    }

    /// The bits that an answer follows from. And scripts compare one value with constant after constant:
    /// from the second on, its low bits rule most of them out.
    fn worth_switching(&self, op: Op, function: u8, operands: &[Value]) -> Option<Bits> {
        let compared = self.last.comparison().map(|(bits, _)| bits);
        let bits = match (op, operands) {
            (Op::Binary(Binary::Equal | Binary::NotEqual), [left, right]) => {
                right.as_constant().and(left.as_register()).map(Bits::OfRegister)
            }
            (Op::Call, _) => {
                let arguments = constants(operands)?;
                if let Some(bits) = self.host.follows_from(function, &arguments) {
                    return Some(bits);
                }
                let Bits::OfWord(..) = compared? else { return None };
                let Plan::Test(test) = self.host.plan(function, &arguments)? else { return None };
                Action::TestWord(test).comparison().map(|(bits, _)| bits)
            }
            _ => None,
        };
        bits.filter(|_| bits == compared)
    }

    /// Makes the top of the stack 0 or 1.
    fn decide(&mut self) -> Option<Action> {
        let index = self.stack.len().checked_sub(1)?;
        let top = self.stack[index];
        if let Some(is_true) = self.is_true(top) {
            self.stack[index] = Value::constant(is_true.into());
            return None;
        }
        let Some(register) = top.as_register() else {
            return self.settle(|at, _| at == index).or_else(|| {
                let to = self.place.level.stack(index);
                self.stack[index] = Value::register(to);
                Some(Action::Copy { to, from: top })
            });
        };
        self.stack[index] = Value::OUTCOME;
        Some(Action::TestRegister(Test::differs(register, u16::MAX, 0)))
    }

    fn is_true(&self, value: Value) -> Option<bool> {
        let is_last_result = { self.last }.result_mut().copied().map(Value::register) == Some(value);
        value.as_constant().map(|it| it != 0).or(is_last_result.then_some(self.holds))
    }

    fn push(&mut self) -> Result<(), Fault> {
        self.stack.try_push(self.place.accumulator).map_err(|_| Fault::FullStack)
    }
}

fn constants(values: &[Value]) -> Option<ArrayVec<i16, MAX_STACK>> {
    values.iter().map(|it| it.as_constant()).collect()
}
