//! Traces in a running battle.

use lux_core::Side;
use serde_json::json;

use crate::common::sample;
use crate::{Run, run};

/// A blade that slides 1 cm a frame, with its tag open from frame 2 to frame 20.
fn swing(inputs: &str) -> Run {
    run(&format!(
        "ticks = 40
         input = [{{ frame = 0, side = 'p1', do = 'play', move = 'swing' }}, {inputs}]
         moves.swing = {{ length = 30, events = [{{ frame = 2, do = 'trace_on', tag = 1 }}, {{ frame = 20, do = 'trace_off', tag = 1 }}] }}
         [p1]
         capsules = [
           {{ tag = 1, bone_a = 'WEAPON1', bone_b = 'WEAPON1', offset_b = [0, 0, 12] }},
           {{ tag = 21, bone_a = 'WEAPON1', bone_b = 'WEAPON1', offset_b = [0, 1, 0] }},
         ]
         bones.WEAPON1.keyframes = [{{ frame = 0 }}, {{ frame = 64, position = [64, 0, 0] }}]"
    ))
}

#[test]
fn a_slot_is_there_from_the_frame_that_opens_it_until_the_one_that_closes_it() {
    assert_eq!(swing("").pick("slot", "frame"), json!((2..20).collect::<Vec<_>>()));
}

#[test]
fn on_frame_n_a_blade_has_the_pose_of_frame_n() {
    assert_eq!(swing("").pick("slot", "frame hilt tip")[3], json!([5, [5.0, 0.0, 0.0], [5.0, 0.0, 120.0]]));
}

#[test]
fn hitstop_holds_the_blade_still() {
    let hilts = swing("{ frame = 4, side = 'p1', do = 'hitstop', frames = 3 }").pick("slot", "hilt");
    let along: Vec<_> = hilts.as_array().unwrap()[..8].iter().map(|hilt| hilt[0].as_f64().unwrap()).collect();
    assert_eq!(along, [2.0, 3.0, 4.0, 5.0, 5.0, 5.0, 5.0, 6.0]);
}

#[test]
fn a_gate_closed_on_frame_10_is_live_through_15_and_holds_its_last_place() {
    let slots = swing("{ frame = 10, side = 'p1', do = 'trace_gate', open = false }")
        .pick("slot", "frame live countdown hilt");
    let held = [9.0, 0.0, 0.0];
    assert_eq!(
        [&slots[8], &slots[13], &slots[14]],
        [&json!([10, true, 6, held]), &json!([15, true, 1, held]), &json!([16, false, 0, held])]
    );
}

#[test]
fn a_slot_whose_gate_never_opened_has_no_place() {
    let run = swing("{ frame = 0, side = 'p1', do = 'trace_gate', open = false }");
    assert_eq!(run.pick("slot", "live hilt tip")[0], json!([false, null, null]));
}

#[test]
fn a_capsule_on_a_bone_without_a_pose_is_pointed_out() {
    let scenario = crate::scenario(
        "ticks = 1\np1.bones.TE_R = {}\np1.capsules = { tag = 1, bone_a = 'TE_R', bone_b = 'WEAPON1' }",
    );
    assert_eq!(
        scenario.warnings,
        ["test.toml:3: bone WEAPON1 has no pose, so this capsule has no position; give it one"]
    );
}

#[test]
fn a_trail_ends_twelve_frames_after_its_tag_closes() {
    assert_eq!(swing("").pick("trail_end", "frame tag"), json!([[32, 1]]));
}

#[test]
fn the_position_query_goes_by_player_and_slot_and_takes_tags_above_9() {
    let run = swing("");
    let query = |player, slot| run.emulator.battle().trace_position(run.emulator.content(), player, slot);
    assert_eq!(query(0, 20).unwrap().tip().to_array(), [40.0, 10.0, 0.0]);
    assert_eq!([query(1, 20), query(2, 20), query(0, 21)], [None; 3]);
}

#[test]
fn a_hidden_side_draws_no_trail() {
    let mut emulator = lux_emu::Emulator::new(&crate::scenario(
        "ticks = 1
         moves.a = { length = 9, events = { frame = 0, do = 'trace_on', tag = 'TE_R', kind = 'flame' } }
         input = [{ frame = 0, side = 'p1', do = 'play', move = 'a' }, { frame = 0, side = 'p1', do = 'trace_visible', on = false }]",
    ))
    .unwrap();
    emulator.run(&mut ());
    let traces = emulator.battle().fighter(Side::P1).traces();
    assert_eq!((traces.trails().len(), traces.visible_trails().len()), (1, 0));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_0x104_opens_slot_1_from_frame_9_to_57_with_a_moving_tip() {
    let run = run(&format!(
        "ticks = 70
         input = [{{ frame = 0, side = 'p1', do = 'play', move = 0x104 }}]
         [p1]
         character = 'nightmare'
         movelist = '{}'
         capsules = [{{ tag = 1, bone_a = 'WEAPON1', bone_b = 'WEAPON1', offset_b = [12, 0, 0] }}]
         pose = {{ gltf = '{}', clip = 'Run', bones = {{ WEAPON1 = 'b_Tail03_014' }} }}",
        sample("khd/nightmare.khd"),
        sample("gltf/fox.glb")
    ));
    assert_eq!(run.pick("slot", "frame"), json!((9..57).collect::<Vec<_>>()));
    assert!(run.pick("slot", "tip").as_array().unwrap().windows(2).all(|pair| pair[0] != pair[1]));
}
