//! The stack machine that runs scripts.

use rustc_hash::FxHashMap;

use super::horizon::{Horizon, Value};
use super::memo::{MAX_REMEMBERED, Memo, Memos, Returned};
use super::stack::Stack;
use super::state::{Place, SHARED_VARIABLES};
use super::world::{Phase, World};
use crate::error::Located;
use crate::instruction::{self, Binary, Op, PUSH_BIT};
use crate::limits::{MAX_DEPTH, MAX_RUN_INSTRUCTIONS};
use crate::{Fault, MoveId};

const ARGUMENTS: usize = 0x10;
const RUN_SCRIPT: u8 = 0x0D;

/// A script's arguments and own variables, which follow the shared ones in that order.
#[derive(Default)]
struct Locals {
    /// The first few, which are all that the game's scripts use.
    near: [Value; 2 * ARGUMENTS],
    far: FxHashMap<u16, Value>,
}

/// Runs the scripts of one move.
pub struct Machine<'a> {
    pub world: World<'a>,
    pub memos: Memos,
    /// The instructions that the present run has left.
    pub fuel: u32,
    /// Of the instructions that it has used, those that a memo stood for.
    pub spared: u32,
}

impl<'a> Machine<'a> {
    pub fn new(world: World<'a>) -> Self {
        Self { world, memos: Memos::default(), fuel: MAX_RUN_INSTRUCTIONS, spared: 0 }
    }

    /// Runs the script at offset `start` once. Its effects and its horizon are left in the world.
    pub fn run(&mut self, start: usize, phase: Phase, frame: u16, room: &mut [Value]) -> Result<(), Located> {
        self.world.begin_run(phase, frame);
        (self.fuel, self.spared) = (MAX_RUN_INSTRUCTIONS, 0);
        self.script(start, &[], room, 1).map(drop)
    }

    /// The instructions that the last run executed, even if it failed.
    pub fn instructions(&self) -> u32 {
        MAX_RUN_INSTRUCTIONS - self.fuel - self.spared
    }

    fn script(
        &mut self,
        start: usize,
        arguments: &[Value],
        room: &mut [Value],
        depth: usize,
    ) -> Result<Returned, Located> {
        let code = self.world.file.bytes().get(start..).unwrap_or_default();
        let mut locals = Locals::default();
        let count = arguments.len().min(ARGUMENTS);
        locals.near[..count].copy_from_slice(&arguments[..count]);
        let mut stack = Stack::new(room);
        let (mut accumulator, mut rest) = (Value::default(), code);
        loop {
            let left = rest.len();
            let here = |fault: Fault| {
                std::hint::cold_path();
                fault.at(start + code.len() - left)
            };
            self.fuel = self.fuel.checked_sub(1).ok_or(Fault::Endless).map_err(here)?;
            let byte = *rest.split_off_first().ok_or(Fault::ScriptOutside).map_err(here)?;
            let mut operand =
                || instruction::take_operand(&mut rest).ok_or(Fault::ScriptOutside).map_err(here);
            let mut pop = || stack.pop().map_err(here);
            let jump = |target: u16| match usize::from(target) {
                target if target < code.len() => Ok(&code[target..]),
                target => Err(here(Fault::JumpOutside(start + target))),
            };
            let horizon = &mut self.world.horizon;
            match *Op::of(byte) {
                Op::Nothing => {}
                Op::SkipOperand => _ = operand()?,
                Op::Return { pops, unwinds } => {
                    return Ok(Returned { value: if pops { pop()? } else { Value::default() }, unwinds });
                }
                Op::Jump => rest = jump(operand()?)?,
                Op::JumpIf { zero } => {
                    let target = operand()?;
                    if horizon.is_zero(pop()?) == zero {
                        rest = jump(target)?;
                    }
                }
                Op::Constant => accumulator = Value::steady(operand()?.cast_signed()),
                Op::Load => accumulator = self.load(&locals, operand()?),
                Op::LoadAndAdd(step) => {
                    accumulator = self.update(&mut locals, operand()?, Binary::Add, Value::steady(step));
                }
                Op::Store => {
                    let variable = operand()?;
                    accumulator = pop()?;
                    self.store(&mut locals, variable, accumulator);
                }
                Op::Update(operation) => _ = self.update(&mut locals, operand()?, operation, pop()?),
                Op::Binary(operation) => {
                    let right = pop()?;
                    accumulator = horizon.apply(operation, pop()?, right);
                }
                Op::Negate => accumulator = horizon.apply(Binary::Subtract, Value::default(), pop()?),
                Op::Not => accumulator = Value::steady(horizon.is_zero(pop()?)),
                Op::Push => stack.push_if(true, accumulator),
                Op::Pop => accumulator = pop()?,
                Op::Call => {
                    let [function, count] = operand()?.to_be_bytes();
                    let (arguments, room) = stack.pop_arguments(count).map_err(here)?;
                    accumulator = match (function, arguments) {
                        (RUN_SCRIPT, [id, others @ ..]) => match self.script_of(*id) {
                            None => Value::default(),
                            Some(_) if depth == MAX_DEPTH => return Err(here(Fault::TooDeep)),
                            Some(script) => match self.recall_or_run(arguments, depth, |it| {
                                it.script(script, others, room, depth + 1)
                            })? {
                                Returned { value, unwinds: false } => value,
                                unwinding => return Ok(unwinding),
                            },
                        },
                        _ => self.world.call(function, arguments)?,
                    };
                }
                Op::Unknown => return Err(here(Fault::UnknownOpcode(byte))),
            }
            stack.push_if(byte & PUSH_BIT != 0, accumulator);
        }
    }

    fn script_of(&mut self, id: Value) -> Option<usize> {
        let id = MoveId(self.world.horizon.read(id).cast_unsigned());
        self.world.file.slot(id)?.script()
    }

    #[inline(always)]
    fn load(&mut self, locals: &Locals, variable: u16) -> Value {
        match usize::from(variable).checked_sub(SHARED_VARIABLES) {
            None => Value::steady(self.world.state.get(Place::Variable(variable as u8))),
            Some(own) => {
                locals.near.get(own).or_else(|| locals.far.get(&variable)).copied().unwrap_or_default()
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, locals: &mut Locals, variable: u16, value: Value) {
        match usize::from(variable).checked_sub(SHARED_VARIABLES) {
            None => self.world.write(Place::Variable(variable as u8), value),
            Some(own) => {
                *locals.near.get_mut(own).unwrap_or_else(|| locals.far.entry(variable).or_default()) = value
            }
        }
    }

    /// Applies an operation to a variable, and gives its old value.
    fn update(&mut self, locals: &mut Locals, variable: u16, operation: Binary, right: Value) -> Value {
        let old = self.load(locals, variable);
        let new = self.world.horizon.apply(operation, old, right);
        self.store(locals, variable, new);
        old
    }
}

impl Machine<'_> {
    /// The outcome of `run`, which makes the call with these arguments at this depth.
    #[inline(never)]
    pub fn recall_or_run(
        &mut self,
        call: &[Value],
        depth: usize,
        run: impl FnOnce(&mut Self) -> Result<Returned, Located>,
    ) -> Result<Returned, Located> {
        let (frame, world) = (self.world.frame(), &mut self.world);
        let stands = |memo: &&mut Memo| {
            frame < memo.until
                && depth <= memo.depth
                && memo.instructions <= self.fuel
                && world.state.is_unchanged_since(memo.changes, memo.read)
        };
        if let Some(memo) = self.memos.get_mut(call).filter(stands) {
            memo.changes = world.state.changes();
            self.fuel -= memo.instructions;
            self.spared += memo.instructions;
            world.horizon.limit(memo.until - frame);
            world.state.read |= memo.read;
            return Ok(memo.returned);
        }

        let callers_horizon = std::mem::replace(&mut world.horizon, Horizon::OPEN);
        let callers_reads = std::mem::take(&mut world.state.read);
        let (fuel, effects) = (self.fuel, world.effects.len());
        let returned = run(self)?;

        let world = &mut self.world;
        // A change closes the horizon.
        let is_pure = world.horizon.frames() > 1 && world.effects.len() == effects;
        if is_pure && call.iter().chain([&returned.value]).all(|value| value.is_steady()) {
            let memo = Memo {
                returned,
                until: frame.saturating_add(world.horizon.frames()),
                read: world.state.read,
                changes: world.state.changes(),
                instructions: fuel - self.fuel,
                depth,
            };
            if let Some(stale) = self.memos.get_mut(call) {
                *stale = memo;
            } else if self.memos.len() < MAX_REMEMBERED {
                self.memos.insert(call.into(), memo);
            }
        }
        world.horizon.limit(callers_horizon.frames());
        world.state.read |= callers_reads;
        Ok(returned)
    }
}
