//! Inputs, their corrections and their confirmation, between ticks.

use std::mem::MaybeUninit;

use lux_core::Frame;
use lux_emu::{Input, Source};

use super::LuxEmulator;
use super::command::LuxCommand;
use crate::memory;
use crate::status::{LuxError, LuxStatus, explain, give, guard, need, refused};

/// The most inputs in one correction.
pub const LUX_MAX_CORRECTION: usize = 32;

/// Adds an input to a frame. If that has run, the next tick rolls back to it. A step takes its inputs
/// by `source`, which is any number below 2^31 such as a `LuxSide`, so peers agree on their order.
/// Allocates if it fails, for a `command`, or if a move's name starts like a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_add_input(
    emulator: Option<&mut LuxEmulator>,
    frame: u32,
    source: u32,
    input: Option<&LuxCommand>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        let (handle, input) = (need(emulator)?, unsafe { need(input)?.read() }?);
        handle.emulator.inputs().add(Frame(frame), Source(source), input).map_err(refused)
    })
}

/// Makes these, `LUX_MAX_CORRECTION` at most, all of a source's inputs for a frame. If they are what it
/// had, nothing rolls back. Allocates only as `lux_emulator_add_input` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_correct_inputs(
    emulator: Option<&mut LuxEmulator>,
    frame: u32,
    source: u32,
    inputs: *const LuxCommand,
    count: usize,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        let (handle, mut room) = (need(emulator)?, [Input::VmFreeze { on: false }; LUX_MAX_CORRECTION]);
        let read = room.get_mut(..count).ok_or(LuxStatus::OutOfRange)?;
        // SAFETY: the header's rule for pointers.
        for (place, input) in read.iter_mut().zip(unsafe { memory::array(inputs, count) }?) {
            // SAFETY: the same.
            *place = unsafe { input.read() }?;
        }
        handle.emulator.inputs().correct(Frame(frame), Source(source), read).map_err(refused)
    })
}

/// Promises that no input of this frame or an earlier one will change. Sound that waits for that plays
/// on the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_confirm(emulator: Option<&mut LuxEmulator>, frame: u32) -> LuxStatus {
    guard(|| need(emulator).map(|handle| handle.emulator.inputs().confirm(Frame(frame))))
}

/// Whether one more frame would push an unconfirmed one out of the window. A peer then calls
/// `lux_emulator_wait` in place of a tick.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_must_wait(
    emulator: Option<&mut LuxEmulator>,
    must_wait: Option<&mut MaybeUninit<bool>>,
) -> LuxStatus {
    give(must_wait, || Ok(need(emulator)?.emulator.inputs().must_wait()))
}
