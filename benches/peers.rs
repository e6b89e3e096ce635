//! Lux against what a modder would use instead. `tests/peers.rs` checks that both sides agree.

#![allow(missing_docs, reason = "criterion's macros make public items")]

mod workloads;

use criterion::{Criterion, criterion_group, criterion_main};
use workloads::live::{MATCH_TICKS, Replay};
use workloads::netplay::{Netplay, PERIOD};
use workloads::{rollback, scheduler, trace, tree};

fn compare<A, B>(
    criterion: &mut Criterion,
    row: &str,
    mut lux: impl FnMut() -> A,
    mut peer: impl FnMut() -> B,
) {
    let mut group = criterion.benchmark_group(row);
    group.bench_function("lux", |bencher| bencher.iter(&mut lux));
    group.bench_function("peer", |bencher| bencher.iter(&mut peer));
    group.finish();
}

/// Compares the `lux` and `peer` methods of a workload.
macro_rules! row {
    ($criterion:ident, $row:literal, $workload:expr) => {{
        let (mut ours, mut theirs) = (Box::new($workload), Box::new($workload));
        let (ours, theirs) = (&mut *ours, &mut *theirs);
        compare(
            $criterion,
            $row,
            || _ = std::hint::black_box(ours.lux()),
            || _ = std::hint::black_box(theirs.peer()),
        );
    }};
}

fn peers(criterion: &mut Criterion) {
    compare(criterion, "rollback", rollback::lux(rollback::empty_step), rollback::peer(rollback::empty_step));
    compare(
        criterion,
        "rollback_raw_bytes",
        rollback::lux(rollback::empty_step),
        rollback::peer_on_raw_bytes(),
    );
    row!(criterion, "path_compiled", tree::PathCompiled::default());
    row!(criterion, "path_text", tree::PathText::default());
    row!(criterion, "snapshot_json", tree::SnapshotJson::default());
    row!(criterion, "snapshot_imbl", tree::SnapshotImbl::default());
    row!(criterion, "slots", trace::Slots::new());
    row!(criterion, "capsules", trace::Capsules::new());
    row!(criterion, "scheduler", scheduler::Workload::default());
}

/// Each batch is a match of three minutes.
fn matches(criterion: &mut Criterion) {
    let replay = Replay::new(MATCH_TICKS);
    let mut group = criterion.benchmark_group("live");
    group.sample_size(10).bench_function("lux", |bencher| bencher.iter(|| replay.lux()));
    group.bench_function("lux_at_first", |bencher| bencher.iter(|| replay.lux_at_first()));
    group.bench_function("peer", |bencher| bencher.iter(|| replay.peer()));
    group.finish();

    let netplay = Netplay::new((MATCH_TICKS / PERIOD) as usize);
    let mut group = criterion.benchmark_group("netplay");
    group.sample_size(10).bench_function("lux", |bencher| bencher.iter(|| netplay.lux()));
    group.bench_function("peer", |bencher| bencher.iter(|| netplay.peer()));
    group.bench_function("floor", |bencher| bencher.iter(|| netplay.floor()));
    group.finish();
}

criterion_group!(benches, peers, matches);
criterion_main!(benches);
