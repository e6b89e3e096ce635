//! What each instruction does to values that may not be known yet.

use super::{Walk, constants};
use crate::disassembly::Instruction;
use crate::error::{Fault, Located};
use crate::instruction::{Binary, Op};
use crate::machine::{RUN_SCRIPT, SHARED_VARIABLES};
use crate::move_id::MoveId;
use crate::tuned::code::Action;
use crate::tuned::host::{Host, Plan};
use crate::tuned::liveness::only_tests;
use crate::tuned::value::{Level, OWN, Test, Value};

impl<'a, H: Host<'a>> Walk<'_, H> {
    fn pop(&mut self) -> Result<Value, Fault> {
        self.stack.pop().ok_or(Fault::EmptyStack)
    }

    /// Leaves an action's result in the register from which it is pushed.
    fn result_at(&mut self, depth: usize) -> u16 {
        self.place.accumulator = Value::register(self.place.level.stack(depth));
        self.place.accumulator.register
    }

    pub(super) fn execute(&mut self, instruction: Instruction) -> Result<Option<Action>, Fault> {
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
    pub(super) fn home(&self, variable: u16) -> u16 {
        usize::from(variable)
            .checked_sub(SHARED_VARIABLES)
            .map_or(variable, |index| self.place.level.own(index))
    }

    pub(super) fn load(&self, variable: u16) -> Result<Value, Fault> {
        match usize::from(variable).checked_sub(SHARED_VARIABLES) {
            None => Ok(Value::register(variable)),
            Some(index @ ..OWN) => Ok(self.own.get(index).copied().unwrap_or(Value::ZERO)),
            Some(_) => Err(Fault::UnknownVariable(variable)),
        }
    }

    /// Says whether the variable is the script's own.
    pub(super) fn note(&mut self, variable: u16, value: Value) -> bool {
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
    pub(super) fn call(&mut self, function: u8, first: usize) -> Result<Option<Action>, Located> {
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
