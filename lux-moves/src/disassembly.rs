//! Scripts as instructions that people and tools can read.

use std::collections::BTreeMap;
use std::fmt;

use crate::file::MoveFile;
use crate::function::Function;
use crate::instruction::{self, Op, PUSH_BIT};
use crate::limits::MAX_RUN_INSTRUCTIONS;
use crate::move_id::MoveId;

/// One instruction of a script. It prints as a line of assembly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// Where it is, counted from the start of its script, as jumps count.
    pub offset: usize,
    /// Its first byte.
    pub opcode: u8,
    /// Its variable, constant, target, or function and count of arguments.
    pub operand: Option<u16>,
}

impl Instruction {
    pub(crate) fn read(code: &[u8], offset: usize) -> Option<Self> {
        let (&opcode, mut rest) = code.get(offset..)?.split_first()?;
        let operand =
            if Op::of(opcode).has_operand() { Some(instruction::take_operand(&mut rest)?) } else { None };
        Some(Self { offset, opcode, operand })
    }

    /// The offset after it.
    pub(crate) fn end(self) -> usize {
        self.offset + if self.operand.is_some() { 3 } else { 1 }
    }

    pub(crate) fn op(self) -> Op {
        *Op::of(self.opcode)
    }

    pub(crate) fn pushes(self) -> bool {
        self.opcode & PUSH_BIT != 0
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = self.operand.unwrap_or(0);
        let name = |operation| format!("{operation:?}").to_lowercase();
        write!(f, "{:04x}  ", self.offset)?;
        match self.op() {
            Op::Nothing | Op::SkipOperand => write!(f, "nothing"),
            Op::Return { pops, unwinds } => {
                write!(f, "{}{}", if unwinds { "break" } else { "return" }, if pops { " value" } else { "" })
            }
            Op::Jump => write!(f, "jump {operand:04x}"),
            Op::JumpIf { zero } => {
                write!(f, "jump {operand:04x} if {}", if zero { "zero" } else { "not zero" })
            }
            Op::Constant => write!(f, "constant {operand:#x}"),
            Op::Load => write!(f, "load {operand:#x}"),
            Op::LoadAndAdd(step) => write!(f, "load {operand:#x}, then add {step}"),
            Op::Store => write!(f, "store {operand:#x}"),
            Op::Update(operation) => write!(f, "update {operand:#x} by {}", name(operation)),
            Op::Binary(operation) => write!(f, "{}", name(operation)),
            Op::Negate => write!(f, "negate"),
            Op::Not => write!(f, "not"),
            Op::Call => write!(f, "call {:#04x} with {}", operand >> 8, operand & 0xFF),
            Op::Push => write!(f, "push"),
            Op::Pop => write!(f, "pop"),
            Op::Unknown => write!(f, "unknown {:#04x}", self.opcode),
        }?;
        if self.pushes() { write!(f, ", push") } else { Ok(()) }
    }
}

impl MoveFile {
    /// The instructions that a move's or a helper's script can reach, in the file's order.
    pub fn disassemble(&self, id: MoveId) -> Vec<Instruction> {
        let code = self.slot(id).and_then(|slot| self.bytes().get(slot.script()?..)).unwrap_or_default();
        let (mut found, mut pending) = (BTreeMap::new(), vec![0]);
        while let Some(offset) = pending.pop().filter(|_| found.len() < MAX_RUN_INSTRUCTIONS as usize) {
            let Some(instruction) = Instruction::read(code, offset) else { continue };
            if found.insert(offset, instruction).is_some() {
                continue;
            }
            if let Op::Jump | Op::JumpIf { .. } = instruction.op() {
                pending.extend(instruction.operand.map(usize::from));
            }
            if !matches!(instruction.op(), Op::Jump | Op::Return { .. } | Op::Unknown) {
                pending.push(instruction.end());
            }
        }
        found.into_values().collect()
    }
}

/// Hands on each call of a file: its script, its function, and those of its arguments that are constants.
pub(crate) fn each_call(file: &MoveFile, mut take: impl FnMut(MoveId, Function, &[Option<u16>])) {
    let mut starts: Vec<_> =
        file.script_ids().filter_map(|id| Some((file.slot(id)?.script()?, id))).collect();
    starts.sort_unstable();
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([usize::MAX]);
    for (&(start, id), end) in starts.iter().zip(ends) {
        let code = file.bytes().get(start..end.min(file.bytes().len())).unwrap_or_default();
        let script =
            std::iter::successors(Instruction::read(code, 0), |it| Instruction::read(code, it.end()));
        calls_in(script, |_, function, words| take(id, function, words));
    }
}

/// The same for one script, with each call's place among the instructions.
pub(crate) fn calls_in(
    script: impl Iterator<Item = Instruction>,
    mut take: impl FnMut(usize, Function, &[Option<u16>]),
) {
    let mut stack = Vec::with_capacity(32);
    for (index, it) in script.enumerate() {
        let pops = match (it.op(), it.operand.map(u16::to_be_bytes)) {
            (Op::Call, Some([function, count])) => {
                if let Some(first) = stack.len().checked_sub(count.into()) {
                    take(index, Function::of(function), &stack[first..]);
                }
                count.into()
            }
            (Op::Binary(_), _) => 2,
            (Op::JumpIf { .. } | Op::Store | Op::Update(_) | Op::Negate | Op::Not | Op::Pop, _) => 1,
            _ => 0,
        };
        stack.truncate(stack.len().saturating_sub(pops));
        if it.pushes() {
            stack.push(it.operand.filter(|_| it.op() == Op::Constant));
        }
    }
}
