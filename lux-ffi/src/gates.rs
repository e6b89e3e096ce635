//! The gates' policy slot, the pause and the master clock.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicI32, Ordering};

use lux_core::{Gates, Governor, PauseType, PolicySlot, TickPlan};

use crate::same_values;
use crate::status::{LuxError, LuxStatus, Outcome, construct, give, guard, known, need};

/// The gate that stops battle steps.
pub const LUX_GATE_WORLD: u32 = 1;
/// The gate that pins the replay master clock.
pub const LUX_GATE_REPLAY_CLOCK: u32 = 2;
/// The gate that stops the round timer, the replay cursor and the axis buffer.
pub const LUX_GATE_ACTOR: u32 = 4;
/// The gate that forces dilation to 0.
pub const LUX_GATE_DILATION: u32 = 8;
/// All four gates, which a whole freeze needs.
pub const LUX_GATE_ALL: u32 = 15;

/// A policy slot's value while the game runs freely. At 0 the gates hold, and above 0 it counts steps.
pub const LUX_SLOT_RUNNING: i32 = -1;

const _: () = assert!(
    LUX_GATE_WORLD == Gates::WORLD.bits() as u32
        && LUX_GATE_REPLAY_CLOCK == Gates::REPLAY_CLOCK.bits() as u32
        && LUX_GATE_ACTOR == Gates::ACTOR.bits() as u32
        && LUX_GATE_DILATION == Gates::DILATION.bits() as u32
        && LUX_GATE_ALL == Gates::all().bits() as u32
);

/// A reason for the engine's pause, which holds while any is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxPauseType {
    /// The pause menu.
    User,
    /// Waiting for the other machine.
    Sync,
    /// A tutorial's prompt.
    Tutorial,
    /// An incoming challenge.
    FightRequest,
}

same_values!(LuxPauseType, PauseType: User, Sync, Tutorial, FightRequest);

/// Which gates a mod has installed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxGovernorSettings {
    /// A set of `LUX_GATE_` bits.
    pub gates: u32,
    /// Not 0 if the master clock runs on through a pause, which sources dispute.
    pub pause_runs_clock: u32,
}

/// What one tick does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxTickPlan {
    /// Steps to run. All but the last are skipped steps.
    pub steps: u32,
    /// The `LUX_GATE_` bits of the gates that hold.
    pub holding: u32,
    /// Frames by which the master clock is ahead. They come back as a burst.
    pub backlog: u32,
    /// Whether the engine's pause holds.
    pub paused: bool,
    /// Whether the round timer and the replay cursor move although no step runs.
    pub leaks_actor_pass: bool,
    /// Whether a replay's fighters animate although no step runs.
    pub leaks_animation: bool,
    /// Whether the steps run with dilation forced to 0, which corrupts the real game.
    pub zero_delta: bool,
}

/// Decides how many steps each tick runs, from the policy slot, the pause and the master clock.
#[derive(Debug)]
pub struct LuxGovernor {
    governor: Governor,
    running: Option<TickPlan>,
}

pub(crate) fn gate_set(bits: u32) -> Outcome<Gates> {
    known(u8::try_from(bits).ok().and_then(Gates::from_bits))
}

/// # Safety
/// `slot` is null, or valid for `'a` and only ever used atomically.
#[inline]
unsafe fn policy<'a>(slot: *mut i32) -> Outcome<PolicySlot<'a>> {
    // SAFETY: `array` checks the pointer, and an `AtomicI32` is laid out as an `i32`.
    unsafe { crate::memory::array(slot.cast::<AtomicI32>(), 1) }.map(|slot| PolicySlot(&slot[0]))
}

/// Sets a policy slot to 0, so that the gates hold. The slot is an atomic `int32_t` that the caller owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_slot_freeze(slot: *mut i32) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { policy(slot) }.map(PolicySlot::clear))
}

/// Lets `count` more ticks step, after which the gates hold. A game that was running freezes then too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_slot_add_steps(slot: *mut i32, count: u32) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { policy(slot) }.map(|slot| slot.add_credits(count)))
}

/// Sets a policy slot to `LUX_SLOT_RUNNING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_slot_resume(slot: *mut i32) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { policy(slot) }.map(|slot| slot.0.store(LUX_SLOT_RUNNING, Ordering::Release)))
}

/// All four gates, and a master clock that stops in a pause.
#[unsafe(no_mangle)]
pub extern "C" fn lux_governor_default_settings() -> LuxGovernorSettings {
    LuxGovernorSettings { gates: LUX_GATE_ALL, pause_runs_clock: 0 }
}

/// Makes a governor. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_governor_new(
    settings: Option<&LuxGovernorSettings>,
    governor: Option<&mut MaybeUninit<*mut LuxGovernor>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(governor, error, || {
        let settings = need(settings)?;
        let gates = gate_set(settings.gates)?;
        let mut governor = Governor::default();
        governor.pause_runs_clock = settings.pause_runs_clock != 0;
        // A hook's gates stay installed, and only its own slot says whether they hold.
        governor.freeze(gates, PolicySlot(&AtomicI32::new(0)));
        Ok(LuxGovernor { governor, running: None })
    })
}

/// Frees a governor.
#[unsafe(no_mangle)]
pub extern "C" fn lux_governor_free(governor: Option<Box<LuxGovernor>>) {
    drop(governor);
}

/// Sets or clears one reason to pause; `pause_type` is a `LuxPauseType`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_governor_set_pause(
    governor: Option<&mut LuxGovernor>,
    pause_type: u32,
    on: bool,
) -> LuxStatus {
    guard(|| {
        need(governor)?.governor.set_pause(known(PauseType::from_index(pause_type))?, on);
        Ok(())
    })
}

/// Adds skipped steps to the next tick that steps.
#[unsafe(no_mangle)]
pub extern "C" fn lux_governor_fast_forward(governor: Option<&mut LuxGovernor>, frames: u32) -> LuxStatus {
    guard(|| need(governor).map(|handle| handle.governor.fast_forward(frames)))
}

/// Reads the slot, runs the master clock for one tick, and says what the tick does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_governor_begin_tick(
    governor: Option<&mut LuxGovernor>,
    slot: *mut i32,
    plan: Option<&mut MaybeUninit<LuxTickPlan>>,
) -> LuxStatus {
    give(plan, || {
        let LuxGovernor { governor, running } = need(governor)?;
        // SAFETY: the header's rule for pointers.
        let plan = *running.insert(governor.begin_tick(unsafe { policy(slot) }?));
        Ok(LuxTickPlan {
            steps: plan.steps,
            holding: plan.holding.bits().into(),
            backlog: governor.clock.backlog(),
            paused: plan.paused,
            leaks_actor_pass: plan.leaks_actor_pass(),
            leaks_animation: plan.leaks_animation(),
            zero_delta: plan.zero_delta(),
        })
    })
}

/// Takes the step credit that the tick began with, if any. Call it after the tick's last gate has run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_governor_end_tick(
    governor: Option<&mut LuxGovernor>,
    slot: *mut i32,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, slot) = (need(governor)?, unsafe { policy(slot) }?);
        if let Some(plan) = handle.running.take() {
            handle.governor.end_tick(plan, slot);
        }
        Ok(())
    })
}
