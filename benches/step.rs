//! One step of the battle, one tick of the emulator, and what a rollback adds.
//!
//! With `LUX_COUNT="busy 1000"` it only runs that many steps, for `scripts/count-instructions`.

#![allow(missing_docs, reason = "criterion's macros make public items")]

mod workloads;

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group};
use lux_audio_sim::ledger::Policy;
use lux_core::Tick;
use lux_emu::{Emulator, Scenario, TimedTool, Tool};
use workloads::battle::{Stepper, busy_text, scenario};

const TICKS: u32 = 3_600;

fn step(criterion: &mut Criterion) {
    for (name, mut stepper) in [("step/idle", Stepper::idle()), ("step/busy", Stepper::busy())] {
        criterion.bench_function(name, |bencher| bencher.iter(|| stepper.step()));
    }
}

fn live_fight() -> Scenario {
    Scenario::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pinned_fight.toml").as_ref()).unwrap()
}

fn state(criterion: &mut Criterion) {
    let live = Scenario { ticks: 90, ..live_fight() };
    for (name, scenario) in [("state", scenario(&busy_text(25, true))), ("live_state", live)] {
        let mut emulator = Emulator::new(&scenario).unwrap();
        emulator.run(&mut ());
        let (battle, mut snapshot, saved) = (*emulator.battle(), *emulator.battle(), emulator.save());
        let mut group = criterion.benchmark_group(name);
        group.bench_function("snapshot", |it| {
            it.iter(|| black_box(&mut snapshot).clone_from(black_box(&battle)))
        });
        group.bench_function("hash", |it| it.iter(|| black_box(&battle).hash()));
        group.bench_function("save", |it| it.iter(|| emulator.save()));
        group.bench_function("load", |it| it.iter(|| emulator.load(&saved).unwrap()));
        group.finish();
    }
}

fn minute_of_ticks(criterion: &mut Criterion) {
    let plain = scenario(&busy_text(TICKS, true));
    let tools =
        (7..TICKS).map(|tick| TimedTool { tick: Tick(tick), tool: Tool::Rollback { frames: 7 } }).collect();
    let mut rolled_back = Scenario { tools, ..plain.clone() };
    rolled_back.options.policy = Policy::Reconcile;

    let mut group = criterion.benchmark_group("3600_ticks");
    group.throughput(Throughput::Elements(TICKS.into()));
    for (name, scenario) in [("busy", plain), ("busy_with_rollback_7", rolled_back)] {
        let new = || Emulator::new(&scenario).unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(new, |emulator| emulator.run(&mut ()), BatchSize::LargeInput)
        });
    }
    group.finish();
}

criterion_group!(benches, step, state, minute_of_ticks);

fn main() {
    let Ok(count) = std::env::var("LUX_COUNT") else { return benches() };
    let (workload, count) = count.split_once(' ').expect("a workload and a count");
    let count = count.parse().expect("a count");
    let mut stepper = match workload {
        "idle" => Stepper::idle(),
        "busy" => Stepper::busy(),
        _ => return print!("{}", busy_text(count, false)),
    };
    (0..count).for_each(|_| stepper.step());
}
