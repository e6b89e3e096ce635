//! Goes through a script with what is known ahead of a run, as far as the next thing that is not.
//!
//! A test is walked once for each outcome, which is a constant from there on. So `&&`, `||` and `!`
//! leave nothing behind. A variable on the stack is read when it is used, or before anything is written.

use arrayvec::ArrayVec;

use super::code::{Action, Bits, Code, Edge, NodeId, Place};
use super::host::{Host, Plan};
use super::liveness::{only_tests, uses_accumulator};
use super::value::{Level, OWN, Test, Value};
use crate::disassembly::Instruction;
use crate::error::{Fault, Located};
use crate::file::MoveFile;
use crate::instruction::{Binary, Op};
use crate::limits::MAX_STACK;
use crate::machine::{RUN_SCRIPT, SHARED_VARIABLES};
use crate::move_id::MoveId;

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

    /// Does without the action that an instruction has come to, or lets it do the work of the next too.
    fn improve(&mut self, mut action: Action) -> Option<Action> {
        match action {
            Action::Enter { start, .. } if !self.host.is_rare() => {
                let (callee, place) = (self.code.places[start as usize], self.here());
                if let caller @ Some(_) = self.code.caller(self.file.bytes(), callee.script, place) {
                    self.go_to(Place { caller, ..callee });
                    return None;
                }
            }
            Action::Return(accumulator) if let Some(caller) = self.place.caller => {
                self.go_to(Place { accumulator, ..self.code.places[caller as usize] });
                return None;
            }
            Action::Copy { to, from } if let Some(value) = from.as_constant() => {
                let first = (to, value);
                let second = self.take_constant_store().unwrap_or(first);
                return Some(Action::Set([first, second, self.take_constant_store().unwrap_or(second)]));
            }
            _ => {}
        }
        if let Some(to) = action.result_mut()
            && self.place.accumulator == Value::register(*to)
            && let Some(variable) = self.take_store()
        {
            *to = self.home(variable);
            self.note(variable, Value::register(*to));
            self.place.accumulator = Value::register(*to);
        }
        Some(action)
    }

    /// The variable that the instruction at `offset` stores to, if that is all it does.
    fn store_at(&self, offset: usize) -> Option<(u16, u32)> {
        let it = Instruction::read(self.script, offset).filter(|it| it.op() == Op::Store && !it.pushes())?;
        Some((it.operand.filter(|variable| self.load(*variable).is_ok())?, it.end() as u32))
    }

    /// Walks past a push of the accumulator and its store, if they come next and cannot fault.
    fn take_store(&mut self) -> Option<u16> {
        let (variable, next) = self.store_at(self.place.next as usize)?;
        self.place.pushing.filter(|_| !self.stack.is_full() && usize::from(variable) >= SHARED_VARIABLES)?;
        (self.fuel, self.place.next, self.place.pushing) = (self.fuel.checked_sub(1)?, next, None);
        Some(variable)
    }

    /// Likewise past a store of a constant in a shared variable.
    fn take_constant_store(&mut self) -> Option<(u16, i16)> {
        let constant = Instruction::read(self.script, self.place.next as usize).filter(|it| {
            it.op() == Op::Constant && it.pushes() && self.place.pushing.is_none() && !self.stack.is_full()
        })?;
        let (variable, next) =
            self.store_at(constant.end()).filter(|it| usize::from(it.0) < SHARED_VARIABLES)?;
        let value = constant.operand?.cast_signed();
        (self.fuel, self.place.next) = (self.fuel.checked_sub(2)?, next);
        self.place.accumulator = Value::constant(value);
        Some((variable, value))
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

    fn pop(&mut self) -> Result<Value, Fault> {
        self.stack.pop().ok_or(Fault::EmptyStack)
    }

    /// Leaves an action's result in the register from which it is pushed.
    fn result_at(&mut self, depth: usize) -> u16 {
        self.place.accumulator = Value::register(self.place.level.stack(depth));
        self.place.accumulator.register
    }

    fn execute(&mut self, instruction: Instruction) -> Result<Option<Action>, Fault> {
        let operand = instruction.operand.unwrap_or(0);
        match instruction.op() {
            Op::Nothing | Op::SkipOperand | Op::Call => {}
            Op::Return { pops, unwinds } => {
                let value = if pops { self.pop()? } else { Value::ZERO };
                return Ok(Some(if unwinds { Action::Break } else { Action::Return(value) }));
            }
            Op::Jump => self.jump(operand)?,
            Op::JumpIf { zero } => {
                if (self.pop()? == Value::ZERO) == zero {
                    self.jump(operand)?;
                }
            }
            Op::Constant => self.place.accumulator = Value::constant(operand.cast_signed()),
            Op::Load => self.place.accumulator = self.load(operand)?,
            Op::LoadAndAdd(step) => {
                let (old, variable) = (self.load(operand)?, self.home(operand));
                if old == Value::register(variable) {
                    return Ok(Some(Action::LoadAndAdd {
                        step,
                        to: self.result_at(self.stack.len()),
                        variable,
                    }));
                }
                self.place.accumulator = old;
                return Ok(self.update(operand, Binary::Add, old, Value::constant(step.into())));
            }
            Op::Store => {
                self.load(operand)?;
                let value = self.pop()?;
                let action = self.store(operand, value);
                self.place.accumulator =
                    value.as_constant().map_or(Value::register(self.home(operand)), Value::constant);
                return Ok(action);
            }
            Op::Update(operation) => {
                let (left, right) = (self.load(operand)?, self.pop()?);
                return Ok(self.update(operand, operation, left, right));
            }
            Op::Binary(operation) => {
                let (right, left) = (self.pop()?, self.pop()?);
                return Ok(self.compute(operation, left, right, instruction.pushes()));
            }
            Op::Negate => {
                return self.pop().map(|value| self.compute(Binary::Subtract, Value::ZERO, value, false));
            }
            Op::Not => return self.pop().map(|value| self.compute(Binary::Equal, value, Value::ZERO, false)),
            Op::Push => self.push()?,
            Op::Pop => self.place.accumulator = self.pop()?,
            Op::Unknown => return Err(Fault::UnknownOpcode(instruction.opcode)),
        }
        Ok(None)
    }

    fn jump(&mut self, target: u16) -> Result<(), Fault> {
        if usize::from(target) >= self.script.len() {
            return Err(Fault::JumpOutside(self.place.script as usize + usize::from(target)));
        }
        self.place.has_looped |= u32::from(target) < self.place.next;
        self.place.next = target.into();
        Ok(())
    }

    /// The register in which a variable is written.
    fn home(&self, variable: u16) -> u16 {
        usize::from(variable)
            .checked_sub(SHARED_VARIABLES)
            .map_or(variable, |index| self.place.level.own(index))
    }

    fn load(&self, variable: u16) -> Result<Value, Fault> {
        match usize::from(variable).checked_sub(SHARED_VARIABLES) {
            None => Ok(Value::register(variable)),
            Some(index @ ..OWN) => Ok(self.own.get(index).copied().unwrap_or(Value::ZERO)),
            Some(_) => Err(Fault::UnknownVariable(variable)),
        }
    }

    /// Says whether the variable is the script's own.
    fn note(&mut self, variable: u16, value: Value) -> bool {
        let Some(index) = usize::from(variable).checked_sub(SHARED_VARIABLES) else { return false };
        self.own.extend(std::iter::repeat_n(Value::ZERO, (index + 1).saturating_sub(self.own.len())));
        self.own[index] = value;
        true
    }

    fn store(&mut self, variable: u16, from: Value) -> Option<Action> {
        if from.as_constant().is_some() && !self.place.has_looped && self.note(variable, from) {
            return None;
        }
        let to = self.home(variable);
        self.note(variable, Value::register(to));
        Some(Action::Copy { to, from })
    }

    fn update(&mut self, variable: u16, operation: Binary, left: Value, right: Value) -> Option<Action> {
        if let Some(value) = Value::fold(operation, left, right) {
            return self.store(variable, value);
        }
        let to = self.home(variable);
        self.note(variable, Value::register(to));
        Some(Action::Compute { operation, to, left, right })
    }

    fn compute(&mut self, operation: Binary, left: Value, right: Value, is_pushed: bool) -> Option<Action> {
        let negation = self.is_true(left).filter(|_| (operation, right) == (Binary::Equal, Value::ZERO));
        // The register above the result's place on the stack is about to be used again.
        let above = self.place.level.stack(self.stack.len() + 1);
        let folded = Value::fold(operation, left, right).filter(|it| it.register != above);
        if let Some(value) = folded.or(negation.map(|is_true| Value::constant((!is_true).into()))) {
            self.place.accumulator = value;
            return None;
        }
        let test = left.as_register().zip(right.as_constant()).and_then(|(register, right)| {
            if operation == Binary::And && is_pushed && only_tests(self.script, self.place.next as usize) {
                return Some(Test::differs(register, right.cast_unsigned(), 0));
            }
            Test::comparing(register, operation, right)
        });
        match test {
            Some(test) => self.test(Action::TestRegister(test)),
            None => Some(Action::Compute { operation, to: self.result_at(self.stack.len()), left, right }),
        }
    }

    /// A test, unless the last switch has decided it.
    fn test(&mut self, test: Action) -> Option<Action> {
        self.place.accumulator = Value::OUTCOME;
        if let Some(((bits, test), (switched, value))) = test.comparison().zip(self.switched)
            && let Some((single, others)) = test.singles_out()
            && bits == switched
            && single & 0xF != value
        {
            self.place.accumulator = Value::constant(others.into());
            return None;
        }
        Some(test)
    }

    /// Its arguments are the stack's values from `first` on.
    fn call(&mut self, function: u8, first: usize) -> Result<Option<Action>, Located> {
        let to = self.result_at(first);
        let arguments = &self.stack[first..];
        let number = arguments.first().and_then(|it| it.as_constant());
        if let (RUN_SCRIPT, Some(id)) = (function, number) {
            let Some(script) = self.file.slot(MoveId(id.cast_unsigned())).and_then(|slot| slot.script())
            else {
                self.place.accumulator = Value::ZERO;
                return Ok(None);
            };
            let level = Level(self.place.level.0.checked_sub(1).ok_or(Fault::TooDeep.at(script))?);
            let arguments = arguments[1..].iter().copied();
            let start =
                self.code.start(self.file.bytes(), script as u32, level, self.place.setting, arguments);
            return Ok(Some(Action::Enter { to, start }));
        }
        Ok(match constants(arguments).and_then(|it| self.host.plan(function, &it)) {
            Some(Plan::Fixed(value)) => {
                self.place.accumulator = Value::constant(value);
                None
            }
            Some(Plan::Test(test)) => self.test(Action::TestWord(test)),
            Some(Plan::TestOther(test)) => self.test(Action::TestOther(test)),
            Some(Plan::Write(write)) => {
                self.place.accumulator = Value::ZERO;
                Some(Action::Write(write))
            }
            None => Some(match H::find_shortcut(function, number, arguments.len()) {
                Some(shortcut) => {
                    let mut last = arguments.iter().rev().copied().chain([Value::ZERO; 2]);
                    let [b, a] = std::array::from_fn(|_| last.next().unwrap_or(Value::ZERO));
                    Action::Shortcut { shortcut, to, a, b }
                }
                None => Action::Call { function, to, arguments: self.code.list(arguments) },
            }),
        })
    }
}

fn constants(values: &[Value]) -> Option<ArrayVec<i16, MAX_STACK>> {
    values.iter().map(|it| it.as_constant()).collect()
}
