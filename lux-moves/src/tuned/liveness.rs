//! What a script can still read. Paths that differ only in the rest can meet.

use super::value::OWN;
use crate::disassembly::Instruction;
use crate::instruction::Op;
use crate::machine::SHARED_VARIABLES;

/// How many instructions ahead a use of the accumulator is ruled out.
const LOOKAHEAD: u32 = 6;

/// For each of a script's own variables, an offset from which it is never read.
pub type Lifetimes = [u32; OWN];

pub fn lifetimes(script: &[u8]) -> Lifetimes {
    let (mut ends, mut reached) = ([0; OWN], [0_u64; 1 << 10]);
    let (mut offset, mut furthest) = (0, 0);
    reached[0] = 1;
    while offset <= furthest {
        let is_reached = reached[offset / 64] >> (offset % 64) & 1 != 0;
        offset += 1;
        let Some(it) = Instruction::read(script, offset - 1).filter(|_| is_reached) else { continue };
        let operand = usize::from(it.operand.unwrap_or(0));
        if let Op::Load | Op::LoadAndAdd(_) | Op::Update(_) = it.op()
            && let Some(end) = ends.get_mut(operand.wrapping_sub(SHARED_VARIABLES))
        {
            *end = offset as u32;
        }
        let next = match it.op() {
            Op::Return { .. } | Op::Unknown => continue,
            Op::Jump => [operand; 2],
            Op::JumpIf { .. } => [operand, it.end()],
            _ => [it.end(); 2],
        };
        for next in next {
            // A loop may read anything again.
            let Some(bits) = reached.get_mut(next / 64).filter(|_| next >= offset) else {
                return [u32::MAX; _];
            };
            *bits |= 1 << (next % 64);
            furthest = furthest.max(next);
        }
    }
    ends
}

/// Whether the accumulator may be pushed before it is set again.
pub fn uses_accumulator(script: &[u8], offset: usize) -> bool {
    fn within(script: &[u8], offset: usize, lookahead: u32) -> bool {
        let Some(it) = Instruction::read(script, offset) else { return false };
        let from = |offset| it.pushes() || lookahead == 0 || within(script, offset, lookahead - 1);
        let target = it.operand.unwrap_or(0).into();
        match it.op() {
            Op::Push => true,
            Op::Nothing | Op::SkipOperand | Op::Update(_) => from(it.end()),
            Op::Jump => from(target),
            Op::JumpIf { .. } => from(target) || from(it.end()),
            _ => false,
        }
    }
    within(script, offset, LOOKAHEAD)
}

/// Whether the instruction here pops a value only to see if it is 0, and nothing reads it again.
pub fn only_tests(script: &[u8], offset: usize) -> bool {
    Instruction::read(script, offset).is_some_and(|it| matches!(it.op(), Op::JumpIf { .. } | Op::Not))
        && !uses_accumulator(script, offset)
}
