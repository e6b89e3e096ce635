//! The plain interpreter: one instruction at a time, straight from the file's bytes.
//!
//! A script has an accumulator, a stack, 16 arguments and variables of its own. All else, the shared
//! variables and every function but "run a script", belongs to its [`Host`].

use crate::error::{Fault, Located};
use crate::file::MoveFile;
use crate::instruction::{self, Binary, Op, PUSH_BIT};
use crate::limits::{MAX_DEPTH, MAX_RUN_INSTRUCTIONS, MAX_STACK, OWN_VARIABLES};
use crate::move_id::MoveId;

/// Variables below this belong to the host. The script's arguments follow, and then its own.
pub const SHARED_VARIABLES: usize = 0xF0;
pub const ARGUMENTS: usize = 0x10;
/// The function that runs the script that its first argument names.
pub const RUN_SCRIPT: u8 = 0x0D;

/// Why a script stopped before its return. Either stops the scripts that called it too.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// It asked to, or its move is over.
    Break,
    Fault(Located),
}

impl From<Located> for Stop {
    fn from(fault: Located) -> Self {
        Self::Fault(fault)
    }
}

/// What is left to a run, and to all the scripts that it starts.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub instructions: u32,
    pub levels: usize,
}

impl Budget {
    pub const FULL: Self = Self { instructions: MAX_RUN_INSTRUCTIONS, levels: MAX_DEPTH };
}

/// The world outside a script.
pub trait Host {
    fn shared(&mut self) -> &mut [i16; SHARED_VARIABLES];
    fn budget(&mut self) -> &mut Budget;
    /// A question, an effect or any other function. It may [`run`] further scripts.
    fn call(&mut self, function: u8, arguments: &[i16]) -> Result<i16, Stop>;
}

/// Runs a move's or a helper's script once. One that does not exist gives 0.
pub fn run(file: &MoveFile, id: MoveId, arguments: &[i16], host: &mut impl Host) -> Result<i16, Stop> {
    let Some(start) = file.slot(id).and_then(|slot| slot.script()) else { return Ok(0) };
    let levels = host.budget().levels;
    host.budget().levels = levels.checked_sub(1).ok_or(Fault::TooDeep.at(start))?;
    let result = interpret(file, start, arguments, host);
    host.budget().levels = levels;
    result
}

/// [`RUN_SCRIPT`]: the script's id, and then its arguments.
pub fn run_named(file: &MoveFile, arguments: &[i16], host: &mut impl Host) -> Result<i16, Stop> {
    let [id, arguments @ ..] = arguments else { return Ok(0) };
    run(file, MoveId(id.cast_unsigned()), arguments, host)
}

fn interpret(file: &MoveFile, start: usize, arguments: &[i16], host: &mut impl Host) -> Result<i16, Stop> {
    let code = file.bytes().get(start..).unwrap_or_default();
    let mut own = [0; ARGUMENTS + OWN_VARIABLES];
    own[..ARGUMENTS].iter_mut().zip(arguments).for_each(|(variable, argument)| *variable = *argument);
    let (mut stack, mut accumulator, mut rest) = (Stack::EMPTY, 0, code);
    loop {
        let left = rest.len();
        let here = |fault: Fault| {
            std::hint::cold_path();
            fault.at(start + code.len() - left)
        };
        let fuel = &mut host.budget().instructions;
        *fuel = fuel.checked_sub(1).ok_or(Fault::Endless).map_err(here)?;
        let byte = *rest.split_off_first().ok_or(Fault::ScriptOutside).map_err(here)?;
        let mut operand = || instruction::take_operand(&mut rest).ok_or(Fault::ScriptOutside).map_err(here);
        let mut pop = || stack.pop().map_err(here);
        let jump = |target: u16| match usize::from(target) {
            target if target < code.len() => Ok(&code[target..]),
            target => Err(here(Fault::JumpOutside(start + target))),
        };
        match *Op::of(byte) {
            Op::Nothing => {}
            Op::SkipOperand => _ = operand()?,
            Op::Return { pops, unwinds } => {
                let value = if pops { pop()? } else { 0 };
                return if unwinds { Err(Stop::Break) } else { Ok(value) };
            }
            Op::Jump => rest = jump(operand()?)?,
            Op::JumpIf { zero } => {
                let target = operand()?;
                if (pop()? == 0) == zero {
                    rest = jump(target)?;
                }
            }
            Op::Constant => accumulator = operand()?.cast_signed(),
            Op::Load => accumulator = *variable(operand()?, &mut own, host).map_err(here)?,
            Op::LoadAndAdd(step) => {
                let variable = variable(operand()?, &mut own, host).map_err(here)?;
                accumulator = std::mem::replace(variable, Binary::Add.of(*variable, step.into()));
            }
            Op::Store => {
                let variable = variable(operand()?, &mut own, host).map_err(here)?;
                accumulator = pop()?;
                *variable = accumulator;
            }
            Op::Update(operation) => {
                let variable = variable(operand()?, &mut own, host).map_err(here)?;
                *variable = operation.of(*variable, pop()?);
            }
            Op::Binary(operation) => {
                let right = pop()?;
                accumulator = operation.of(pop()?, right);
            }
            Op::Negate => accumulator = Binary::Subtract.of(0, pop()?),
            Op::Not => accumulator = Binary::Equal.of(0, pop()?),
            Op::Push => stack.push(accumulator).map_err(here)?,
            Op::Pop => accumulator = pop()?,
            Op::Call => {
                let [function, count] = operand()?.to_be_bytes();
                let arguments = stack.pop_arguments(count).map_err(here)?;
                accumulator = match function {
                    RUN_SCRIPT => run_named(file, arguments, host)?,
                    _ => host.call(function, arguments)?,
                };
            }
            Op::Unknown => return Err(here(Fault::UnknownOpcode(byte)).into()),
        }
        if byte & PUSH_BIT != 0 {
            stack.push(accumulator).map_err(here)?;
        }
    }
}

fn variable<'a>(index: u16, own: &'a mut [i16], host: &'a mut impl Host) -> Result<&'a mut i16, Fault> {
    match usize::from(index).checked_sub(SHARED_VARIABLES) {
        None => Ok(&mut host.shared()[usize::from(index)]),
        Some(index_in_own) => own.get_mut(index_in_own).ok_or(Fault::UnknownVariable(index)),
    }
}

struct Stack {
    values: [i16; MAX_STACK],
    count: usize,
}

impl Stack {
    const EMPTY: Self = Self { values: [0; _], count: 0 };

    fn push(&mut self, value: i16) -> Result<(), Fault> {
        *self.values.get_mut(self.count).ok_or(Fault::FullStack)? = value;
        self.count += 1;
        Ok(())
    }

    fn pop(&mut self) -> Result<i16, Fault> {
        self.count = self.count.wrapping_sub(1);
        self.values.get(self.count).copied().ok_or(Fault::EmptyStack)
    }

    fn pop_arguments(&mut self, count: u8) -> Result<&[i16], Fault> {
        let top = self.count;
        self.count = top.checked_sub(count.into()).ok_or(Fault::EmptyStack)?;
        Ok(&self.values[self.count..top])
    }
}
