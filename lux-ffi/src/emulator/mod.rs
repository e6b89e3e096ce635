//! The whole emulator.

mod command;
mod content;
mod counts;
mod events;
mod fields;
mod inputs;
mod tools;
mod trial;

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use lux_emu::{Emulator, Scenario, ScenarioError};

pub use self::command::*;
pub use self::content::*;
pub use self::counts::*;
use self::events::EventLog;
pub use self::events::*;
pub use self::fields::*;
pub use self::inputs::*;
pub use self::tools::*;
pub use self::trial::*;
use crate::memory::{self, Buffer};
use crate::status::{Failure, LuxError, LuxStatus, construct, explain, give, guard, need, refused};

/// The most events that an emulator can keep for one tick.
pub const LUX_MAX_EVENTS: u32 = 1_048_576;

/// What an emulator reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxEmulatorSettings {
    /// How many events of one tick it keeps: `LUX_MAX_EVENTS` at most.
    pub event_capacity: u32,
    /// Not 0 for `slot` and `bus` events too, as with `lux run --detail`.
    pub detail: u32,
}

/// What one tick of an emulator did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxTickResult {
    /// The live, skipped and revisited steps that ran.
    pub steps: u32,
    /// The next frame to run.
    pub next_frame: u32,
    /// How many events there are to read.
    pub events: u32,
    /// How many more did not fit in `event_capacity`.
    pub dropped_events: u32,
    /// Whether the scenario's ticks have all run, or a move file's script has failed, which an `ignored`
    /// event explains. More can run all the same.
    pub finished: bool,
}

/// A battle, its host and its sound, run tick by tick.
#[derive(Debug)]
pub struct LuxEmulator {
    emulator: Emulator,
    log: EventLog,
}

impl LuxEmulator {
    fn new(
        scenario: Result<Scenario, ScenarioError>,
        settings: &LuxEmulatorSettings,
    ) -> Result<Self, Failure> {
        if settings.event_capacity > LUX_MAX_EVENTS {
            return Err(LuxStatus::OutOfRange.into());
        }
        let mut scenario = scenario.map_err(refused)?;
        scenario.options.detail |= settings.detail != 0;
        let emulator = Emulator::new(&scenario).map_err(refused)?;
        Ok(Self { emulator, log: EventLog::with_capacity(settings.event_capacity as usize) })
    }

    #[inline]
    fn end_tick(&mut self, steps: u32) -> LuxTickResult {
        self.log.is_complete = true;
        LuxTickResult {
            steps,
            next_frame: self.emulator.battle().frame().0,
            events: self.log.events.len() as u32,
            dropped_events: self.log.dropped,
            finished: self.emulator.is_finished(),
        }
    }
}

/// Room for 4096 events a tick, and no detail.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_default_settings() -> LuxEmulatorSettings {
    LuxEmulatorSettings { event_capacity: 4096, detail: 0 }
}

/// Makes an emulator from a scenario's text, whose paths are relative to the working folder. Allocates
/// all the memory that its ticks will use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_new(
    toml: *const c_char,
    settings: Option<&LuxEmulatorSettings>,
    emulator: Option<&mut MaybeUninit<*mut LuxEmulator>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(emulator, error, || {
        // SAFETY: the header's rule for pointers.
        LuxEmulator::new(
            Scenario::parse(unsafe { memory::text(toml) }?, "scenario".as_ref()),
            need(settings)?,
        )
    })
}

/// The same from a scenario's file. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_open(
    path: *const c_char,
    settings: Option<&LuxEmulatorSettings>,
    emulator: Option<&mut MaybeUninit<*mut LuxEmulator>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(emulator, error, || {
        // SAFETY: the header's rule for pointers.
        LuxEmulator::new(Scenario::open(unsafe { memory::text(path) }?.as_ref()), need(settings)?)
    })
}

/// Frees an emulator.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_free(emulator: Option<Box<LuxEmulator>>) {
    drop(emulator);
}

/// Runs one tick. Read its events afterwards, or leave them.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_tick(
    emulator: Option<&mut LuxEmulator>,
    result: Option<&mut MaybeUninit<LuxTickResult>>,
) -> LuxStatus {
    give(result, || {
        let handle = need(emulator)?;
        let steps = handle.emulator.tick(handle.log.reopen()).steps;
        Ok(handle.end_tick(steps))
    })
}

/// A tick on which the battle stands still, as when a peer waits for inputs. Voices age all the same.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_wait(
    emulator: Option<&mut LuxEmulator>,
    result: Option<&mut MaybeUninit<LuxTickResult>>,
) -> LuxStatus {
    give(result, || {
        let handle = need(emulator)?;
        handle.emulator.wait(handle.log.reopen());
        Ok(handle.end_tick(0))
    })
}

/// The battle's hash, which is equal on every target. `lux run` prints it as 16 hex digits.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_hash(
    emulator: Option<&LuxEmulator>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> LuxStatus {
    give(hash, || Ok(need(emulator)?.emulator.battle().hash().0))
}

/// The first part of `lux_emulator_counts`. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_audit(
    emulator: Option<&LuxEmulator>,
    audit: Option<&mut MaybeUninit<LuxAudit>>,
) -> LuxStatus {
    give(audit, || Ok(LuxCounts::from(need(emulator)?.emulator.finish(&mut ()).audit).audit))
}

/// All that the listener counts of the sound so far, and its verdict. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_counts(
    emulator: Option<&LuxEmulator>,
    counts: Option<&mut MaybeUninit<LuxCounts>>,
) -> LuxStatus {
    give(counts, || Ok(need(emulator)?.emulator.finish(&mut ()).audit.into()))
}

/// The battle, the host and the sound, as the bytes that `lux run --save` writes. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_save(
    emulator: Option<&LuxEmulator>,
    buffer: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { Buffer::new(buffer.cast(), capacity, size) }?.fill(need(emulator)?.emulator.save()))
}

/// Goes on from a saved state of the same content, with its sound and the inputs that you had given.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_load(
    emulator: Option<&mut LuxEmulator>,
    bytes: *const c_void,
    size: usize,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        need(emulator)?.emulator.load(unsafe { memory::array(bytes.cast(), size) }?).map_err(refused)
    })
}
