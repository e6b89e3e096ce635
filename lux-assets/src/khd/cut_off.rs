//! Tells a file that lost its end from a whole file with a bad move in it.
//!
//! The format records no size. But scripts lie end to end, so a cut leaves a script that runs, jumps
//! or starts right at the new end, whereas a mistyped offset points anywhere.

use rustc_hash::FxHashSet;

use super::Fault;
use super::instruction::{Instruction, Op};
use super::limits::MAX_RUN_INSTRUCTIONS;

/// The game's compiler leaves a dead jump or return after a return, so the first live byte that a cut
/// removes can be this far past it.
const DEAD_BYTES: usize = 4;

/// `scripts` holds the offset of each slot's script, in the order of their ids.
pub fn scripts_are_cut(bytes: &[u8], scripts: &[usize]) -> bool {
    let is_lost = |offset: &usize| *offset >= bytes.len();
    let is_at_cut = |offset: &usize| is_lost(offset) && offset - bytes.len() <= DEAD_BYTES;
    let Some(last) = scripts.iter().filter(|offset| !is_lost(offset)).max() else {
        return !scripts.is_empty();
    };
    scripts.iter().any(is_at_cut)
        || scripts.last_chunk().is_some_and(|[a, b]| is_lost(a) && is_lost(b) && a != b)
        || reachable(bytes, *last).iter().any(is_at_cut)
}

/// Every offset at which the script that starts at `start` may look for an instruction or its operand.
fn reachable(bytes: &[u8], start: usize) -> FxHashSet<usize> {
    let mut seen = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(offset) = pending.pop().filter(|_| seen.len() < MAX_RUN_INSTRUCTIONS as usize) {
        if !seen.insert(offset) {
            continue;
        }
        match Instruction::decode(bytes, offset) {
            Ok(Instruction { op, size, .. }) => match op {
                Op::Return { .. } => {}
                Op::Jump(target) => pending.push(start + usize::from(target)),
                Op::JumpIf { target, .. } => pending.extend([start + usize::from(target), offset + size]),
                _ => pending.push(offset + size),
            },
            Err(Fault::ScriptOutside) if offset < bytes.len() => pending.push(bytes.len()),
            Err(_) => {}
        }
    }
    seen
}
