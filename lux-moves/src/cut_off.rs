//! Tells a file that lost its end from a whole file with a bad move in it.
//!
//! The format records no size. But scripts lie end to end, so a cut leaves a script that runs, jumps
//! or starts right at the new end, whereas a mistyped offset points anywhere.

use rustc_hash::FxHashSet;

use super::instruction::{self, Op};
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

/// Every offset at which the script that starts at `start` may look for an instruction.
fn reachable(bytes: &[u8], start: usize) -> FxHashSet<usize> {
    let mut seen = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(offset) = pending.pop().filter(|_| seen.len() < MAX_RUN_INSTRUCTIONS as usize) {
        let is_new = seen.insert(offset);
        let Some(&op) = bytes.get(offset).filter(|_| is_new).map(|byte| Op::of(*byte)) else { continue };
        let target =
            instruction::take_operand(&mut &bytes[offset + 1..]).map(|target| start + usize::from(target));
        let next = offset + 1 + if op.has_operand() { size_of::<u16>() } else { 0 };
        match op {
            Op::Return { .. } | Op::Unknown => {}
            Op::Jump => pending.push(target.unwrap_or(next)),
            Op::JumpIf { .. } => pending.extend(target.into_iter().chain([next])),
            _ => pending.push(next),
        }
    }
    seen
}
