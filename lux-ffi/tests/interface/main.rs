//! The C interface as Rust can see it. `examples/hook` tests it from C and C++.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each pointer is null or to a local of the right size")]

mod allocation;
mod driven;
mod emulator;
mod game;
mod gates;
mod header;
mod hook;
mod laws;
mod ledger;
mod misuse;
mod trial;

use std::ffi::CStr;
use std::mem::MaybeUninit;

use lux_ffi::*;

/// The result of a call that has one.
fn answer<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> LuxStatus) -> Result<T, LuxStatus> {
    let mut result = MaybeUninit::uninit();
    match call(Some(&mut result)) {
        LuxStatus::Ok => Ok(unsafe { result.assume_init() }),
        status => Err(status),
    }
}

/// The handle that a constructor makes.
fn made<T>(construct: impl FnOnce(Option<&mut MaybeUninit<*mut T>>) -> LuxStatus) -> Box<T> {
    unsafe { Box::from_raw(answer(construct).unwrap()) }
}

/// The status and the message of a call that takes a `LuxError`.
fn explained(call: impl FnOnce(Option<&mut MaybeUninit<LuxError>>) -> LuxStatus) -> (LuxStatus, String) {
    let mut error = MaybeUninit::uninit();
    let status = call(Some(&mut error));
    let bytes = unsafe { error.assume_init() }.message.map(|byte| byte as u8);
    (status, CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().into())
}

#[track_caller]
fn ok(status: LuxStatus) {
    assert_eq!(status, LuxStatus::Ok);
}

fn new_ledger(policy: LuxPolicy) -> Box<LuxLedger> {
    let settings = LuxLedgerSettings { policy: policy as u32, ..lux_ledger_default_settings() };
    made(|out| lux_ledger_new(Some(&settings), out, None))
}

fn new_governor(gates: u32) -> Box<LuxGovernor> {
    made(|out| {
        lux_governor_new(Some(&LuxGovernorSettings { gates, ..lux_governor_default_settings() }), out, None)
    })
}

fn new_timeline(entries: &[LuxEntry]) -> Box<LuxTimeline> {
    made(|out| unsafe { lux_timeline_new(60.0, entries.as_ptr(), entries.len(), out, None) })
}

fn new_table(json: &CStr) -> Box<LuxTable> {
    made(|out| unsafe { lux_table_new(json.as_ptr(), out, None) })
}

fn new_path(text: &CStr) -> Box<LuxPath> {
    made(|out| unsafe { lux_path_new(text.as_ptr(), out, None) })
}

fn key(id: u32) -> LuxKey {
    LuxKey { channel: 2, owner: 1, id, sub_id: 7 }
}

fn start(
    ledger: &mut LuxLedger,
    id: u32,
    playback: LuxPlayback,
    payload: &[u8],
) -> Result<LuxAnswer, LuxStatus> {
    let (bytes, size) = (payload.as_ptr().cast(), payload.len());
    answer(|out| unsafe { lux_ledger_start(Some(ledger), Some(&key(id)), playback as u32, bytes, size, out) })
}

/// Runs `calls` inside one step.
fn step<T>(
    ledger: &mut LuxLedger,
    frame: u32,
    kind: LuxStepKind,
    calls: impl FnOnce(&mut LuxLedger) -> T,
) -> T {
    ok(lux_ledger_begin_step(Some(ledger), frame, kind as u32));
    let result = calls(ledger);
    ok(lux_ledger_end_step(Some(ledger)));
    result
}

fn drain(ledger: &mut LuxLedger) -> impl Iterator<Item = LuxAction> {
    std::iter::from_fn(|| answer(|out| lux_ledger_poll(Some(ledger), out)).ok())
}

fn tick(governor: &mut LuxGovernor, slot: &mut i32) -> LuxTickPlan {
    let plan = answer(|out| unsafe { lux_governor_begin_tick(Some(governor), slot, out) }).unwrap();
    ok(unsafe { lux_governor_end_tick(Some(governor), slot) });
    plan
}
