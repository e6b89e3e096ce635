//! One step of the battle, one tick of the emulator, and what a rollback adds.
//!
//! With `LUX_COUNT="busy 1000"` it only runs that many steps, for `scripts/count-instructions`.
//! `LUX_COUNT="percentiles 10800"` times that many ticks of a live match one by one.

#![allow(missing_docs, reason = "criterion's macros make public items")]

mod workloads;

use std::hint::black_box;
use std::time::Instant;

use criterion::{BatchSize, Criterion, Throughput, criterion_group};
use lux_audio_sim::ledger::Policy;
use lux_core::Tick;
use lux_emu::{Emulator, Scenario, TimedTool, Tool};
use workloads::battle::{Stepper, busy_text, scenario};
use workloads::live::{bot_match, match_text};

const TICKS: u32 = 3_600;

fn step(criterion: &mut Criterion) {
    for (name, mut stepper) in [("step/idle", Stepper::idle()), ("step/busy", Stepper::busy())] {
        criterion.bench_function(name, |bencher| bencher.iter(|| stepper.step()));
    }
}

fn state(criterion: &mut Criterion) {
    for (name, scenario) in [("state", scenario(&busy_text(25, true))), ("live_state", bot_match(90))] {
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

fn always_rolling_back(scenario: &Scenario) -> Scenario {
    let tool = |tick| TimedTool { tick: Tick(tick), tool: Tool::Rollback { frames: 7 } };
    let mut scenario = Scenario { tools: (7..scenario.ticks).map(tool).collect(), ..scenario.clone() };
    scenario.options.policy = Policy::Reconcile;
    scenario
}

fn minute_of_ticks(criterion: &mut Criterion) {
    let plain = scenario(&busy_text(TICKS, true));
    let rolled_back = always_rolling_back(&plain);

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

/// Times each tick of a match of bots in which every tick rolls back, from freshly opened files.
fn slowest_ticks(ticks: u32) {
    let mut emulator = Emulator::new(&always_rolling_back(&bot_match(ticks))).unwrap();
    let mut time_tick = |_| {
        let start = Instant::now();
        emulator.tick(&mut ());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..ticks).map(&mut time_tick).collect();
    times.sort();
    for per_mille in [500, 990, 999] {
        println!("{}th percentile: {:?}", per_mille as f32 / 10.0, times[times.len() * per_mille / 1000]);
    }
}

criterion_group!(benches, step, state, minute_of_ticks);

fn main() {
    let Ok(count) = std::env::var("LUX_COUNT") else { return benches() };
    let (workload, count) = count.split_once(' ').expect("a workload and a count");
    let count = count.parse().expect("a count");
    let mut stepper = match workload {
        "idle" => Stepper::idle(),
        "busy" => Stepper::busy(),
        "percentiles" => return slowest_ticks(count),
        "bots" => return print!("{}", match_text(count)),
        _ => return print!("{}", busy_text(count, false)),
    };
    (0..count).for_each(|_| stepper.step());
}
