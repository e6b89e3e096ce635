//! Skips, rewinds, rollbacks and mispredicted inputs.

use lux_core::{Frame, StepKind};
use lux_emu::{Battle, Dispatch, Emulator, Observer, Tool};
use proptest::prelude::*;
use serde_json::json;

use crate::{run, scenario};

/// Each step as its frame and the first three letters of its kind.
#[derive(Default)]
struct Steps(Vec<String>);

impl Observer for Steps {
    fn step(&mut self, frame: Frame, kind: StepKind, _: &Battle, _: &[Dispatch]) {
        self.0.push(format!("{frame}{}", &kind.name()[..3]));
    }
}

/// The steps of the last tick.
fn last_tick(ticks: u32, rest: &str) -> String {
    let mut emulator = Emulator::new(&scenario(&format!("ticks = {}\n{rest}", ticks - 1))).unwrap();
    emulator.run(&mut ());
    let mut steps = Steps::default();
    emulator.tick(&mut steps);
    steps.0.join(" ")
}

#[test]
fn a_rollback_reruns_the_latest_frames_before_the_live_one() {
    assert_eq!(last_tick(13, "tool = { tick = 12, do = 'rollback', frames = 2 }"), "10res 11res 12liv");
}

#[test]
fn a_rollback_comes_after_the_skipped_steps() {
    let tools =
        "tool = [{ tick = 5, do = 'rollback', frames = 1 }, { tick = 5, do = 'fast_forward', frames = 2 }]";
    assert_eq!(last_tick(6, tools), "5ski 6ski 6res 7liv");
}

#[test]
fn rollbacks_due_together_make_one_the_deepest() {
    let rest = "tool = [{ tick = 5, do = 'rollback', frames = 1 }, { tick = 5, do = 'rollback', frames = 2 }]
                input = { frame = 2, side = 'p1', do = 'stop', late = 3 }";
    assert_eq!(last_tick(6, rest), "2res 3res 4res 5liv");
}

#[test]
fn a_rollback_waits_for_a_tick_that_steps() {
    let tools = "tool = [{ tick = 3, do = 'freeze' }, { tick = 4, do = 'rollback', frames = 1 }, { tick = 9, do = 'step' }]";
    assert_eq!(last_tick(10, tools), "2res 3liv");
}

#[test]
fn a_rollback_past_frame_0_stops_there_and_says_so() {
    let run = run("ticks = 3\ntool = { tick = 2, do = 'rollback', frames = 7 }");
    assert_eq!(
        (run.pick("rollback", "to frames"), run.pick("ignored", "tick")),
        (json!([[0, 2]]), json!([2]))
    );
}

#[test]
fn a_rewind_revisits_frames_one_a_tick_and_moves_the_master_clock_too() {
    let rewind = "tool = { tick = 10, do = 'rewind', frames = 2 }";
    assert_eq!([11, 12, 13].map(|ticks| last_tick(ticks, rewind)), ["8rev", "9rev", "10liv"]);
}

#[test]
fn rewinds_add_up() {
    assert_eq!(
        last_tick(
            22,
            "tool = [{ tick = 20, do = 'rewind', frames = 8 }, { tick = 21, do = 'rewind', frames = 8 }]"
        ),
        "5rev"
    );
}

#[test]
fn a_freeze_delays_a_late_input_since_it_counts_frames() {
    let rest = "tool = [{ tick = 3, do = 'freeze' }, { tick = 20, do = 'resume' }]
                input = { frame = 2, side = 'p1', do = 'stop', late = 2 }";
    assert_eq!([21, 22].map(|ticks| last_tick(ticks, rest)), ["3liv", "2res 3res 4liv"]);
}

#[test]
fn a_late_input_keeps_its_place_in_the_files_order() {
    let run = run("ticks = 9
         moves = { a.length = 50, b.length = 50 }
         input = [{ frame = 2, side = 'p1', do = 'play', move = 'a', late = 3 }, { frame = 2, side = 'p1', do = 'play', move = 'b' }]");
    assert_eq!(
        run.pick("move_start", "tick step move"),
        json!([[2, "live", "b"], [5, "resimulated", "a"], [5, "resimulated", "b"]])
    );
}

#[test]
fn a_retracted_input_is_believed_until_its_correction() {
    let run = run("ticks = 9
         tool = [{ tick = 4, do = 'rollback', frames = 3 }, { tick = 7, do = 'rollback', frames = 6 }]
         input = { frame = 2, side = 'p1', do = 'damage', amount = 1, retracted = 3 }");
    assert_eq!(run.pick("life", "tick"), json!([2, 4]));
}

#[test]
fn a_tool_given_from_outside_reaches_back_as_far_as_the_window() {
    let mut emulator = Emulator::new(&scenario("ticks = 10\nwindow = 2")).unwrap();
    emulator.run(&mut ());
    let mut steps = Steps::default();
    emulator.apply_tool(Tool::Rollback { frames: 5 }, &mut steps);
    emulator.tick(&mut steps);
    assert_eq!(steps.0, ["8res", "9res", "10liv"]);
}

#[test]
fn a_saved_history_is_no_longer_than_the_deepest_rollback() {
    let saved_after = |ticks| {
        run(&format!("ticks = {ticks}\ntool = {{ tick = 9, do = 'rollback', frames = 7 }}"))
            .emulator
            .save()
            .len()
    };
    assert_eq!(saved_after(200), saved_after(2000));
}

const MOVES: &str = "
    setting.CommonParam.BattleTime = 1
    p1.capsules = { tag = 1, bone_a = 'WEAPON1', bone_b = 'WEAPON1', offset_b = [9, 0, 0] }
    p1.bones.WEAPON1 = { loop = true, keyframes = [{ frame = 0 }, { frame = 13, rotation = [0, 0, 1, 1] }] }
    moves.a = { length = 9, events = [{ frame = 1, do = 'trace_on', tag = 1 }, { frame = 2, do = 'voice_group', group = 1, count = 3 }] }
    moves.b = { length = 14, events = [{ frame = 0, do = 'palette', target = 2, frames = 9 }, { frame = 4, do = 'trace_off', tag = 0 }] }";

fn any_input() -> impl Strategy<Value = (String, &'static str, u32)> {
    let actions = [
        "'play', move = 'a'",
        "'play', move = 'b'",
        "'stop'",
        "'hitstop', frames = 3",
        "'dilation', scale = 0.7",
        "'damage', amount = 130",
    ];
    let input = (0..60_u32, 1..=2, prop::sample::select(actions.to_vec()));
    let input =
        input.prop_map(|(frame, side, action)| format!("frame = {frame}, side = 'p{side}', do = {action}"));
    (input, prop::sample::select(vec!["late", "retracted"]), 0..8_u32)
}

fn any_tool() -> impl Strategy<Value = String> {
    let with_frames = |name| (0..9_u32).prop_map(move |frames| format!("'{name}', frames = {frames}"));
    let plain = prop::sample::select(vec![
        "'freeze'",
        "'freeze', gates = ['world', 'actor', 'dilation']",
        "'step', count = 2",
        "'resume'",
    ]);
    let action = prop_oneof![
        with_frames("rollback"),
        with_frames("rewind"),
        with_frames("fast_forward"),
        plain.prop_map(String::from)
    ];
    (0..60_u32, action).prop_map(|(tick, action)| format!("{{ tick = {tick}, do = {action} }},"))
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_mix_of_tools_and_mispredictions_changes_the_final_hash(
        inputs in prop::collection::vec(any_input(), 0..24),
        tools in prop::collection::vec(any_tool(), 0..12),
    ) {
        let guessed: String = inputs.iter().map(|(input, how, frames)| format!("{{ {input}, {how} = {frames} }},")).collect();
        let tools = tools.concat() + "{ tick = 60, do = 'resume' }";
        let disturbed = run(&format!("ticks = 230\ninput = [{guessed}]\ntool = [{tools}]\n{MOVES}"));

        let true_inputs: String = inputs.iter().filter(|(_, how, _)| *how == "late").map(|(input, ..)| format!("{{ {input} }},")).collect();
        let straight = run(&format!("ticks = {}\ninput = [{true_inputs}]\n{MOVES}", disturbed.summary()["frames"]));
        prop_assert_eq!(&disturbed.summary()["hash"], &straight.summary()["hash"]);
    }
}
