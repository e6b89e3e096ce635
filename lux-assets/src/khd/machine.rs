//! The stack machine that runs scripts.

use rustc_hash::FxHashMap;

use super::error::Located;
use super::horizon::Value;
use super::instruction::{Binary, Instruction, Op};
use super::limits::{MAX_DEPTH, MAX_RUN_INSTRUCTIONS};
use super::world::{Phase, World};
use super::{Fault, MoveId};

/// Variables below this are shared by all scripts of a move. A script's arguments come next.
const SHARED: usize = 0xF0;
const ARGUMENTS: usize = 0x10;
const RUN_SCRIPT: u8 = 0x0D;

/// A script's arguments and own variables.
#[derive(Default)]
struct Locals {
    /// The first few, which are all that the game's scripts use.
    near: [Value; 2 * ARGUMENTS],
    far: FxHashMap<u16, Value>,
}

/// How a script ended.
struct Returned {
    value: Value,
    unwinds: bool,
}

/// Runs the scripts of one move.
pub struct Machine<'a> {
    pub world: World<'a>,
    shared: [i16; SHARED],
    /// The stacks of all running scripts, end to end.
    stack: Vec<Value>,
    /// The instructions that the present run has left.
    fuel: u32,
}

impl<'a> Machine<'a> {
    pub fn new(world: World<'a>) -> Self {
        Self { world, shared: [0; SHARED], stack: Vec::new(), fuel: MAX_RUN_INSTRUCTIONS }
    }

    /// Runs the script at offset `start` once. Its effects and its horizon are left in the world.
    pub fn run(&mut self, start: usize, phase: Phase, frame: u16) -> Result<(), Located> {
        self.world.begin_run(phase, frame);
        self.stack.clear();
        self.fuel = MAX_RUN_INSTRUCTIONS;
        self.script(start, 0, 1).map(drop)
    }

    /// The instructions of the last run, even if it failed.
    pub fn instructions(&self) -> u32 {
        MAX_RUN_INSTRUCTIONS - self.fuel
    }

    /// Runs a script whose arguments are on the stack from `first_argument` up.
    fn script(&mut self, start: usize, first_argument: usize, depth: usize) -> Result<Returned, Located> {
        let file = self.world.file;
        let bytes = file.bytes();
        let mut locals = Locals::default();
        for (local, argument) in locals.near[..ARGUMENTS].iter_mut().zip(&self.stack[first_argument..]) {
            *local = *argument;
        }
        let floor = self.stack.len();
        let (mut accumulator, mut next) = (Value::default(), start);
        loop {
            let offset = next;
            self.fuel = self.fuel.checked_sub(1).ok_or(Fault::Endless.at(offset))?;
            let Instruction { op, pushes, size } =
                Instruction::decode(bytes, offset).map_err(|fault| fault.at(offset))?;
            next += size;
            let mut pop = || match self.stack.len() > floor {
                true => Ok(self.stack.pop().unwrap_or_default()),
                false => Err(Fault::EmptyStack.at(offset)),
            };
            let jump = |target: u16| match start + usize::from(target) {
                target if target < bytes.len() => Ok(target),
                target => Err(Fault::JumpOutside(target).at(offset)),
            };
            let horizon = &mut self.world.horizon;
            match op {
                Op::Nothing => {}
                Op::Return { pops, unwinds } => {
                    return Ok(Returned { value: if pops { pop()? } else { Value::default() }, unwinds });
                }
                Op::Jump(target) => next = jump(target)?,
                Op::JumpIf { zero, target } => {
                    if horizon.is_zero(pop()?) == zero {
                        next = jump(target)?;
                    }
                }
                Op::Constant(value) => accumulator = Value::steady(value),
                Op::Load(variable) => accumulator = self.load(&locals, variable),
                Op::LoadAndAdd(variable, step) => {
                    accumulator = self.update(&mut locals, variable, Binary::Add, Value::steady(step));
                }
                Op::Store(variable) => {
                    accumulator = pop()?;
                    self.store(&mut locals, variable, accumulator);
                }
                Op::Update(variable, operation) => {
                    let right = pop()?;
                    self.update(&mut locals, variable, operation, right);
                }
                Op::Binary(operation) => {
                    let right = pop()?;
                    accumulator = horizon.apply(operation, pop()?, right);
                }
                Op::Negate => accumulator = horizon.apply(Binary::Subtract, Value::default(), pop()?),
                Op::Not => accumulator = Value::steady(horizon.is_zero(pop()?)),
                Op::Push => self.stack.push(accumulator),
                Op::Pop => accumulator = pop()?,
                Op::Call { function, arguments } => {
                    let first =
                        self.stack.len().checked_sub(arguments.into()).filter(|first| *first >= floor);
                    let first = first.ok_or(Fault::EmptyStack.at(offset))?;
                    accumulator = if function != RUN_SCRIPT {
                        self.world.call(function, &self.stack[first..])?
                    } else if let Some(script) = self.script_named_at(first) {
                        if depth == MAX_DEPTH {
                            return Err(Fault::TooDeep.at(offset));
                        }
                        match self.script(script, first + 1, depth + 1)? {
                            Returned { value, unwinds: false } => value,
                            unwinding => return Ok(unwinding),
                        }
                    } else {
                        Value::default()
                    };
                    self.stack.truncate(first);
                }
            }
            if pushes {
                self.stack.push(accumulator);
            }
        }
    }

    /// The script of the move whose id is at this place on the stack.
    fn script_named_at(&mut self, place: usize) -> Option<usize> {
        let id = self.world.horizon.read(*self.stack.get(place)?);
        self.world.file.slot(MoveId(id.cast_unsigned()))?.script()
    }

    #[inline(always)]
    fn load(&self, locals: &Locals, variable: u16) -> Value {
        match usize::from(variable).checked_sub(SHARED) {
            None => Value::steady(self.shared[usize::from(variable)]),
            Some(own) => {
                locals.near.get(own).or_else(|| locals.far.get(&variable)).copied().unwrap_or_default()
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, locals: &mut Locals, variable: u16, value: Value) {
        match usize::from(variable).checked_sub(SHARED) {
            None => self.world.horizon.write(&mut self.shared[usize::from(variable)], value),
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
