//! The scripts' stacks.

use super::horizon::Value;
use crate::Fault;
use crate::limits::MAX_RUN_INSTRUCTIONS;

/// The stack of one script. The scripts that it calls use the room above its top.
pub struct Stack<'a> {
    room: &'a mut [Value],
    top: usize,
}

impl<'a> Stack<'a> {
    pub fn new(room: &'a mut [Value]) -> Self {
        Self { room, top: 0 }
    }

    /// Writing either way spares a branch that is hard to predict.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, value: Value) {
        self.room[self.top] = value;
        self.top += usize::from(condition);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<Value, Fault> {
        self.top = self.top.wrapping_sub(1);
        self.room.get(self.top).copied().ok_or(Fault::EmptyStack)
    }

    /// Pops the arguments of a call, and gives the room above them too.
    #[inline(always)]
    pub fn pop_arguments(&mut self, count: u8) -> Result<(&[Value], &mut [Value]), Fault> {
        let (below, above) = self.room.split_at_mut(self.top);
        self.top = self.top.checked_sub(count.into()).ok_or(Fault::EmptyStack)?;
        Ok((&below[self.top..], above))
    }
}

/// Room for the stacks of any run, as an instruction pushes two values at most.
pub fn room() -> Vec<Value> {
    // The system hands out zeroed memory only as it is touched, and real scripts touch one page.
    bytemuck::zeroed_vec(2 * MAX_RUN_INSTRUCTIONS as usize)
}
