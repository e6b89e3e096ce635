//! What a call costs through C, against the same work from Rust.
//!
//! Each `c` side calls through a function pointer that the optimizer cannot see through, as a mod calls
//! a DLL. Each `rust` side is free to inline.

#![allow(missing_docs, unsafe_code)]

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicI32;

use criterion::{Criterion, criterion_group, criterion_main};
use lux_audio_sim::ledger::{Key, Ledger, Payload, Playback, Settings};
use lux_audio_sim::{CueScheduler, PaletteTween, Timeline, TimelineEntry};
use lux_core::{DilatedTime, Dilation, Frame, Governor, PolicySlot, Side, StepKind, Timing};
use lux_datatable::{DataTable, DataTablePath, Node};
use lux_emu::{Emulator, Event, Scenario};
use lux_ffi::*;
use lux_trace::{BoneTransform, Capsule, CapsuleRecord, Tag, TraceSlots};

/// Calls a function of the C interface through an opaque pointer, and checks its status as a mod would.
macro_rules! through_c {
    ($function:ident($($argument:expr),*)) => {{
        let function: unsafe extern "C" fn($(through_c!(@any $argument)),*) -> LuxStatus = $function;
        // SAFETY: every pointer is to a local of the right size.
        let status = unsafe { black_box(function)($($argument),*) };
        assert!(matches!(status, LuxStatus::Ok | LuxStatus::NotFound));
    }};
    (@any $argument:expr) => { _ };
}

/// The handle that a constructor makes.
macro_rules! made {
    ($function:ident($($argument:expr),*)) => {{
        let mut handle = MaybeUninit::uninit();
        through_c!($function($($argument,)* Some(&mut handle), None));
        // SAFETY: the constructor succeeded, so it wrote a pointer from a `Box`.
        unsafe { Box::from_raw(handle.assume_init()) }
    }};
}

// Declared here, since it uses the macros above.
mod alone;

fn compare<T>(criterion: &mut Criterion, name: &str, mut rust: impl FnMut() -> T, mut c: impl FnMut()) {
    let mut group = criterion.benchmark_group(format!("c_call/{name}"));
    group.bench_function("rust", |bencher| bencher.iter(&mut rust));
    group.bench_function("c", |bencher| bencher.iter(&mut c));
}

/// Four calls: a step with one start, and the poll after it.
fn ledger(criterion: &mut Criterion) {
    let mut direct = Ledger::new(Settings::default()).unwrap();
    let mut ledger = made!(lux_ledger_new(Some(&lux_ledger_default_settings())));
    let (request, mut frames) = ([7u8; LUX_PAYLOAD_BYTES], (0, 0));
    let (mut answer, mut action) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let rust = || {
        frames.0 += 1;
        let _ = direct.begin_step(Frame(frames.0), black_box(StepKind::Live));
        let (key, payload) = (Key { id: frames.0 % 8, ..Key::default() }, Payload::new(black_box(&request)));
        let answer = direct.start(key, payload.unwrap(), black_box(Playback::Unknown));
        let _ = direct.end_step();
        (answer, direct.poll().is_some())
    };
    compare(criterion, "ledger_4_calls", rust, || {
        frames.1 += 1;
        let (key, bytes) = (LuxKey { id: frames.1 % 8, ..LuxKey::default() }, request.as_ptr().cast());
        through_c!(lux_ledger_begin_step(Some(&mut *ledger), frames.1, LuxStepKind::Live as u32));
        through_c!(lux_ledger_start(
            Some(&mut *ledger),
            Some(&key),
            0,
            bytes,
            request.len(),
            Some(&mut answer)
        ));
        through_c!(lux_ledger_end_step(Some(&mut *ledger)));
        through_c!(lux_ledger_poll(Some(&mut *ledger), Some(&mut action)));
    });
}

fn dilation(criterion: &mut Criterion) {
    let (direct, timing, mut out) = (Timing::default(), lux_default_timing(), MaybeUninit::uninit());
    let rust = || black_box(&direct).dilation(black_box(Side::P2));
    compare(criterion, "dilation", rust, || through_c!(lux_dilation(Some(&timing), 1, Some(&mut out))));
}

fn scheduler(criterion: &mut Criterion) {
    let entries = [0, 4, 5, 11, 20, 31, 32, 50].map(|frame| TimelineEntry::at(frame, frame));
    let direct = Timeline::new(DilatedTime(60.0), entries.into(), vec![]).unwrap();
    let entries = entries.map(|entry| LuxEntry { time: entry.time.0, payload: entry.payload });
    let timeline = made!(lux_timeline_new(60.0, entries.as_ptr(), entries.len()));
    let (mut cursor, mut scheduler, mut out) =
        (CueScheduler::default(), LuxScheduler::default(), MaybeUninit::uninit());
    let rust = || {
        if cursor.is_finished(&direct) {
            cursor = CueScheduler::default();
        }
        cursor.step(&direct, black_box(Dilation::NORMAL)).len()
    };
    compare(criterion, "scheduler", rust, || {
        if scheduler.clock >= 60.0 {
            scheduler = LuxScheduler::default();
        }
        through_c!(lux_scheduler_step(Some(&mut scheduler), Some(&*timeline), 1.0, Some(&mut out)));
    });
}

fn tween(criterion: &mut Criterion) {
    let mut direct = PaletteTween::default();
    direct.trigger(1.0, i32::MAX, 1).unwrap();
    let (PaletteTween { mut record, mut fraction }, quarter) = (direct, Dilation::new(0.25).unwrap());
    let rust = || black_box(&mut direct).advance(black_box(quarter));
    compare(criterion, "tween", rust, || {
        through_c!(lux_tween_advance(Some(&mut record), Some(&mut fraction), 0.25))
    });
}

fn capsule(criterion: &mut Criterion) {
    let record =
        CapsuleRecord { capsule_type: 1, local_offset_b: [12.0; 3], ..CapsuleRecord::from_bytes(&[0; _]) };
    let (bone, mut out) = (LuxMatrix { rows: [[0.5; 4]; 4] }, MaybeUninit::uninit());
    let rust = || {
        let matrix = || BoneTransform::from_rows(black_box(&bone.rows)).unwrap();
        Capsule::try_from(black_box(&record)).unwrap().place(&matrix(), &matrix())
    };
    let c = || through_c!(lux_capsule_to_world(Some(&record), Some(&bone), Some(&bone), Some(&mut out)));
    compare(criterion, "capsule", rust, c);
}

fn table(criterion: &mut Criterion) {
    let json = cr#"{"PlayerRight":[{"PlayerParam":{"Gauge":{"LifeMax":240,"LifeInit":120}}}]}"#;
    let text = c"PlayerRight[0].PlayerParam.Gauge.LifeInit";
    let direct: DataTable = serde_json::from_slice(json.to_bytes()).unwrap();
    let direct_path: DataTablePath = text.to_str().unwrap().parse().unwrap();
    let (table, path) = (made!(lux_table_new(json.as_ptr())), made!(lux_path_new(text.as_ptr())));
    let mut out = MaybeUninit::uninit();
    let rust = || black_box(&direct).get(&direct_path).and_then(Node::as_f64);
    compare(criterion, "table", rust, || {
        through_c!(lux_table_get(Some(&*table), Some(&*path), Some(&mut out)))
    });
}

fn slots(criterion: &mut Criterion) {
    let (mut direct, mut slots) = (TraceSlots::default(), made!(lux_trace_slots_new()));
    let rust = || {
        let tag = || Tag::new(black_box(3)).unwrap();
        (black_box(&mut direct).open(tag()), black_box(&mut direct).close(tag()))
    };
    compare(criterion, "slots_2_calls", rust, || {
        through_c!(lux_trace_slots_open(Some(&mut *slots), 3));
        through_c!(lux_trace_slots_close(Some(&mut *slots), 3));
    });
}

fn governor(criterion: &mut Criterion) {
    let (mut direct, atomic) = (Governor::default(), AtomicI32::new(-1));
    let mut governor = made!(lux_governor_new(Some(&lux_governor_default_settings())));
    let (mut slot, mut plan) = (-1, MaybeUninit::uninit());
    let rust = || {
        let plan = black_box(&mut direct).begin_tick(PolicySlot(&atomic));
        direct.end_tick(plan, PolicySlot(&atomic));
        plan
    };
    compare(criterion, "governor_2_calls", rust, || {
        through_c!(lux_governor_begin_tick(Some(&mut *governor), &raw mut slot, Some(&mut plan)));
        through_c!(lux_governor_end_tick(Some(&mut *governor), &raw mut slot));
    });
}

fn emulator(criterion: &mut Criterion) {
    let text = c"ticks = 0\nsetting.CommonParam.BattleTime = -1";
    let mut direct =
        Emulator::new(&Scenario::parse(text.to_str().unwrap(), "idle".as_ref()).unwrap()).unwrap();
    let mut emulator = made!(lux_emulator_new(text.as_ptr(), Some(&lux_emulator_default_settings())));
    let mut result = MaybeUninit::uninit();
    compare(
        criterion,
        "emulator_tick",
        || direct.tick(&mut |event: &Event| _ = black_box(event)),
        || through_c!(lux_emulator_tick(Some(&mut *emulator), Some(&mut result))),
    );
}

criterion_group!(
    calls,
    ledger,
    dilation,
    scheduler,
    tween,
    capsule,
    table,
    slots,
    governor,
    emulator,
    alone::all
);
criterion_main!(calls);
