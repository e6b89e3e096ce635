//! Fewer actions: helpers that become part of their callers, and stores that join what comes before.

use super::Walk;
use crate::disassembly::Instruction;
use crate::instruction::Op;
use crate::machine::SHARED_VARIABLES;
use crate::tuned::code::{Action, Place};
use crate::tuned::host::Host;
use crate::tuned::value::Value;

impl<'a, H: Host<'a>> Walk<'_, H> {
    /// Does without the action that an instruction has come to, or lets it do the work of the next too.
    pub(super) fn improve(&mut self, mut action: Action) -> Option<Action> {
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
}
