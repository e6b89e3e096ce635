//! The stack machine that runs scripts.

use rustc_hash::FxHashMap;

use super::error::Located;
use super::functions::World;
use super::instruction::{Instruction, Op};
use super::limits::{MAX_DEPTH, MAX_RUN_INSTRUCTIONS};
use super::{Fault, MoveId};

const SHARED: usize = 0xF0;

pub struct Machine<'a> {
    pub world: World<'a>,
    pub shared: [i16; SHARED],
    pub steps: u32,
}

impl Machine<'_> {
    pub fn script(&mut self, start: usize, arguments: &[i16], depth: usize) -> Result<(i16, bool), Located> {
        let file = self.world.file;
        let mut own: FxHashMap<u16, i16> = (0xF0..0x100).zip(arguments.iter().copied()).collect();
        let (mut stack, mut accumulator, mut next) = (Vec::new(), 0, start);
        loop {
            let offset = next;
            self.steps += 1;
            if self.steps > MAX_RUN_INSTRUCTIONS {
                return Err(Fault::Endless.at(offset));
            }
            let Instruction { op, pushes, size } =
                Instruction::decode(file.bytes(), offset).map_err(|fault| fault.at(offset))?;
            next += size;
            let mut pop = || stack.pop().ok_or(Fault::EmptyStack.at(offset));
            let jump = |target: u16| match start + usize::from(target) {
                target if target < file.bytes().len() => Ok(target),
                target => Err(Fault::JumpOutside(target).at(offset)),
            };
            let mut change = |index: u16, change: &dyn Fn(i16) -> i16| {
                let variable =
                    self.shared.get_mut(usize::from(index)).unwrap_or_else(|| own.entry(index).or_default());
                std::mem::replace(variable, change(*variable))
            };
            match op {
                Op::Nothing => {}
                Op::Return { pops, unwinds } => return Ok((if pops { pop()? } else { 0 }, unwinds)),
                Op::Jump(target) => next = jump(target)?,
                Op::JumpIf { zero, target } => {
                    if (pop()? == 0) == zero {
                        next = jump(target)?;
                    }
                }
                Op::Constant(value) => accumulator = value,
                Op::Load(index) => accumulator = change(index, &|old| old),
                Op::LoadAndAdd(index, step) => accumulator = change(index, &|old| old.wrapping_add(step)),
                Op::Store(index) => {
                    accumulator = pop()?;
                    change(index, &|_| accumulator);
                }
                Op::Update(index, operation) => {
                    let value = pop()?;
                    change(index, &|old| operation.apply(old, value));
                }
                Op::Binary(operation) => {
                    let right = pop()?;
                    accumulator = operation.apply(pop()?, right);
                }
                Op::Negate => accumulator = pop()?.wrapping_neg(),
                Op::Not => accumulator = (pop()? == 0).into(),
                Op::Push => stack.push(accumulator),
                Op::Pop => accumulator = pop()?,
                Op::Call { function, arguments } => {
                    let first =
                        stack.len().checked_sub(arguments.into()).ok_or(Fault::EmptyStack.at(offset))?;
                    accumulator = match (function, &stack[first..]) {
                        (0x0D, [id, rest @ ..]) => {
                            match file.slot(MoveId(id.cast_unsigned())).and_then(|slot| slot.script()) {
                                None => 0,
                                Some(_) if depth == MAX_DEPTH => return Err(Fault::TooDeep.at(offset)),
                                Some(script) => match self.script(script, rest, depth + 1)? {
                                    (value, false) => value,
                                    unwinding => return Ok(unwinding),
                                },
                            }
                        }
                        (_, arguments) => self.world.call(function, arguments)?,
                    };
                    stack.truncate(first);
                }
            }
            if pushes {
                stack.push(accumulator);
            }
        }
    }
}
