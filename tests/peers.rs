//! Both sides of each comparison in `benches/peers.rs` give the same answers.

#[path = "../benches/workloads/mod.rs"]
mod workloads;

use lux_core::{Dilation, PerSide};
use lux_emu::Battle;
use workloads::live::Replay;
use workloads::netplay::{LATENESS, Netplay, PERIOD};
use workloads::{rollback, scheduler, trace, tree};

fn passes(mut check: impl FnMut() -> bool) -> bool {
    (0..30).all(|_| check())
}

/// A step that depends on how often it has been called, which no rollback can restore.
fn drifting_step() -> impl FnMut(&mut Battle) {
    let mut calls = 0.0;
    move |battle| {
        calls += 1.0;
        battle.animate(PerSide::from_fn(|_| Dilation::new(calls).unwrap()));
    }
}

#[test]
fn both_checkers_pass_a_deterministic_step() {
    assert!(passes(rollback::lux(Battle::actor_pass)));
    assert!(passes(rollback::peer(Battle::actor_pass)));
}

#[test]
fn both_checkers_catch_a_drifting_step() {
    assert!(!passes(rollback::lux(drifting_step())));
    assert!(!passes(rollback::peer(drifting_step())));
}

macro_rules! agree {
    ($($name:ident: $workload:expr,)*) => {$(
        #[test]
        fn $name() {
            let (ours, theirs) = (&mut $workload, &mut $workload);
            for _ in 0..300 {
                assert_eq!(ours.lux(), theirs.peer());
            }
        }
    )*};
}

agree! {
    compiled_paths_read_what_serde_json_reads: tree::PathCompiled::default(),
    text_paths_read_what_serde_json_reads: tree::PathText::default(),
    snapshots_hold_what_serde_json_holds: tree::SnapshotJson::default(),
    snapshots_hold_what_imbl_holds: tree::SnapshotImbl::default(),
    slots_answer_as_a_hash_map_does: trace::Slots::new(),
    the_scheduler_fires_as_a_binary_heap_does: scheduler::Workload::default(),
}

#[test]
fn capsules_land_where_bare_matrix_products_put_them() {
    let (mut ours, mut theirs) = (trace::Capsules::new(), trace::Capsules::new());
    for _ in 0..100 {
        let placed: Vec<_> = ours.lux().collect();
        assert_eq!(placed.len(), 18);
        assert_eq!(placed, theirs.peer().collect::<Vec<_>>());
    }
}

#[test]
fn both_interpreters_play_a_match_of_bots_alike() {
    let replay = Replay::new(1200);
    let (fight, reports) = replay.peer();
    assert!(reports > 20);
    assert_eq!([replay.lux(), replay.lux_at_first()], [(fight, reports); 2]);
}

#[test]
fn lux_and_ggrs_roll_back_as_often_and_end_in_the_same_battle() {
    let netplay = Netplay::new(20);
    let (hashes, steps) = netplay.floor();
    assert_eq!((hashes[0], steps), (hashes[1], 2 * (20 * PERIOD + 19 * LATENESS)));
    assert_eq!([netplay.lux(), netplay.peer()], [(hashes, steps); 2]);
}
