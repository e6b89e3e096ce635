use std::hint::black_box;

use lux_core::{Dilation, StateHash};
use lux_trace::{BoneRemap, BoneTransform, InactiveType, TraceManager};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{Fighter, WEAPON, blade, seeded, sliding_rig};

pub fn reloaded(traces: &TraceManager) -> TraceManager {
    postcard::from_bytes(&postcard::to_stdvec(traces).unwrap()).unwrap()
}

/// Opens each positive tag and closes each other one, with a step after each.
fn after(changes: &[i16]) -> Fighter {
    let mut fighter = Fighter::new(sliding_rig());
    for &change in changes {
        let tag = change.unsigned_abs();
        match change {
            1.. => fighter.traces.open(tag, None, (tag % 2 == 0).then_some(20)).unwrap(),
            _ => _ = fighter.traces.close(tag, InactiveType::Standard).unwrap(),
        }
        fighter.step();
    }
    fighter
}

fn edited(changes: &[i16], pointer: &str, value: Value) -> serde_json::Result<TraceManager> {
    let mut saved = serde_json::to_value(after(changes).traces).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value(saved)
}

#[test]
fn the_state_fits_in_700_bytes() {
    assert!(size_of::<TraceManager>() <= 700);
}

#[test]
fn one_state_reached_by_two_histories_is_equal_and_hashes_alike() {
    let mut used = after(&[1, 2, -2, -1]);
    (0..12).for_each(|_| _ = used.step());
    assert_eq!(used.traces, TraceManager::default());
    assert_eq!(StateHash::of(&used.traces), StateHash::of(&TraceManager::default()));
}

#[test]
fn every_part_of_the_saved_form_counts_for_equality_and_shows_in_debug_output() {
    let edits = [
        ("/slots/open/0/tag", json!(5)),
        ("/slots/open/1/countdown", json!(0)),
        ("/slots/open/1/tip_velocity/2", json!(1)),
        ("/slots/free_indices", json!([8, 7, 6, 5, 4, 3, 2])),
        ("/slots/only_chain", json!([0, 1])),
        ("/slots/only_chain", json!(null)),
        ("/trails/1/age", json!(20)),
    ];
    for (pointer, value) in edits {
        let (edited, original) = (edited(&[1, 2], pointer, value).unwrap(), after(&[1, 2]).traces);
        assert_ne!(edited, original, "{pointer}");
        assert_ne!(format!("{edited:?}"), format!("{original:?}"), "{pointer}");
    }
}

#[test]
fn a_saved_state_that_no_run_could_reach_is_refused() {
    let edits = [
        ("/slots/open/0/tag", json!(2)),
        ("/slots/open/0/tag", json!(10)),
        ("/slots/open/0/index", json!(200)),
        ("/slots/open/0/countdown", json!(7)),
        ("/slots/open/0/tip/0", json!(3e38)),
        ("/slots/free_indices", json!([])),
        ("/slots/only_chain", json!([1, 1])),
        ("/trails/0/tag", json!(2)),
        ("/trails/0/tag", json!(3)),
        ("/trails/0/age", json!(-1)),
        ("/trails/1/age", json!(21)),
        ("/last_input/1", json!(2e6)),
    ];
    for (pointer, value) in edits {
        assert!(edited(&[1, 2], pointer, value).is_err(), "{pointer}");
    }
    assert!(edited(&[1, 2, 3, 4], "/slots/only_chain", json!([3, 2, 1, 0])).is_err());
}

#[test]
fn nothing_on_the_per_frame_path_allocates() {
    let Fighter { mut traces, rig, clock } = after(&[1, 2]);
    let mut remap = BoneRemap::default();
    remap.set(WEAPON, 0);
    let counted = allocation_counter::measure(|| {
        (1..=12).for_each(|tag| traces.open(tag, None, Some(5)).unwrap());
        traces.step(&rig, clock, Dilation::NORMAL, drop);
        black_box((
            StateHash::of(&traces).unwrap(),
            traces.slots().records().last(),
            rig.trace_position(3, clock),
        ));
        black_box(blade(1).to_world(&remap, &[BoneTransform::IDENTITY]));
        traces.close(3, InactiveType::Immediate).unwrap();
        traces.end_round();
        (0..13).for_each(|_| traces.step(&rig, clock, Dilation::NORMAL, drop));
    });
    assert_eq!(counted.count_total, 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_state_survives_a_save_and_a_load(changes in prop::collection::vec(-11..=11_i16, 0..30)) {
        let traces = after(&changes).traces;
        prop_assert_eq!(reloaded(&traces), traces);
        prop_assert!(reloaded(&traces).slots().records().eq(traces.slots().records()));
    }

    #[test]
    fn a_damaged_save_is_refused_or_harmless(place: prop::sample::Index, byte: u8) {
        let mut fighter = after(&[1, 2, 3, -2, 12]);
        let mut bytes = postcard::to_stdvec(&fighter.traces).unwrap();
        *place.get_mut(&mut bytes) = byte;
        if let Ok(traces) = postcard::from_bytes(&bytes) {
            fighter.traces = traces;
            (1..=9).for_each(|tag| fighter.traces.open(tag, None, None).unwrap());
            fighter.step();
            prop_assert_eq!(fighter.traces.slots().records().len(), 9);
            prop_assert!(StateHash::of(&fighter.traces).is_ok());
        }
    }
}
