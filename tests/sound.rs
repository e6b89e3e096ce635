//! Sound in whole runs: cases that a gate or its judge has got wrong, and sound across a save and a load.

mod common;

use common::Folder;
use lux_audio_sim::ledger::Policy;
use lux_emu::{Emulator, Event, EventKind, Scenario};
use proptest::prelude::*;
use serde_json::{Value, json};

const HUM: &str = r#"
    sheets.cmn = [{ id = 1, loops = true }, { id = 2, frames = 100 }, { id = 3, frames = 100 }, { id = 4, frames = 7 }]
    moves.hum = { length = 500, events = [{ frame = 0, do = "sound", cue = 1 }], on_exit = [{ do = "stop_sound", cue = 1 }] }
"#;

fn lux(text: &str, args: &[&str], code: i32) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("s.toml", text);
    folder.lux([&args[..1], &["s.toml", "--json"], &args[1..]].concat()).json(code)
}

fn run(text: &str) -> Vec<Value> {
    lux(text, &["run"], 0)
}

fn summary(lines: &[Value]) -> &Value {
    lines.last().unwrap()
}

fn ends(lines: &[Value]) -> Vec<Value> {
    lines
        .iter()
        .filter(|line| line["event"] == "voice_end")
        .map(|line| json!([line["tick"], line["reason"]]))
        .collect()
}

fn starts(lines: &[Value], cue: u32) -> Vec<&Value> {
    lines
        .iter()
        .filter(|line| line["cue"] == cue && line["gate"] == "submitted")
        .map(|line| &line["tick"])
        .collect()
}

#[test]
fn a_cue_that_is_retriggered_plays_out_each_time() {
    let lines = run(r#"
        ticks = 60
        policy = "reconcile"
        hook = true
        moves.a = { length = 9, events = [{ frame = 0, do = "sound", cue = 1 }, { frame = 0, do = "sound", cue = 1 }, { frame = 2, do = "sound", cue = 1 }] }
        input = [{ frame = 1, side = "p1", do = "play", move = "a" }]
    "#);
    assert_eq!(ends(&lines), [30, 30, 32].map(|tick| json!([tick, "finished"])));
}

#[test]
fn a_loop_is_silenced_wherever_it_stays_off_after_a_wrong_stop() {
    let inputs = r#"input = [{ frame = 0, side = "p1", do = "play", move = "hum" }, { frame = 10, side = "p1", do = "stop", retracted = 3 }]"#;
    for (policy, silenced) in Policy::ALL.into_iter().zip([1, 1, 1, 0, 0]) {
        let lines = run(&format!("ticks = 200\nhook = true\npolicy = '{policy}'\n{HUM}\n{inputs}"));
        let found = [&summary(&lines)["audit"]["silenced"], &summary(&lines)["voices"]];
        assert_eq!(found, [silenced, 1 - silenced], "{policy}");
    }
}

/// anura 148.
#[test]
fn a_loop_whose_voice_a_wrong_guess_stole_returns() {
    let crowd = vec![r#"{ frame = 0, do = "sound", cue = 2 }"#; 63].join(", ");
    let scenario = |policy| {
        format!(
            r#"ticks = 120
            policy = "{policy}"
            {HUM}
            moves.many = {{ length = 5, events = [{crowd}] }}
            moves.one = {{ length = 5, events = [{{ frame = 0, do = "sound", cue = 3 }}] }}
            input = [
              {{ frame = 0, side = "p1", do = "play", move = "hum" }},
              {{ frame = 2, side = "p2", do = "play", move = "many" }},
              {{ frame = 10, side = "p2", do = "play", move = "one", retracted = 3 }},
            ]"#
        )
    };
    let [mended, left] = ["reconcile", "dedupe"].map(|policy| run(&scenario(policy)));
    assert_eq!(starts(&mended, 1), [0, 13]);
    assert_eq!([&mended, &left].map(|lines| &summary(lines)["audit"]["silenced"]), [0, 1]);
}

/// osu 34721.
#[test]
fn a_rewind_to_before_a_loop_ends_it_until_its_frame_comes_again() {
    let lines = run(&format!(
        r#"ticks = 70
        mode = "replay"
        policy = "reconcile"
        {HUM}
        input = [{{ frame = 20, side = "p1", do = "play", move = "hum" }}]
        tool = [{{ tick = 30, do = "rewind", frames = 30 }}]"#
    ));
    assert_eq!((ends(&lines), json!(starts(&lines, 1))), (vec![json!([30, "cancelled"])], json!([20, 50])));
    assert_eq!([&summary(&lines)["voices"], &summary(&lines)["audit"]["wrong_frames"]], [1, 0]);
}

#[test]
fn a_wrong_one_shot_that_had_already_ended_does_not_fail_reconcile() {
    let text = format!(
        r#"ticks = 60
        {HUM}
        moves.a = {{ length = 20, on_exit = [{{ do = "sound", cue = 4 }}] }}
        input = [{{ frame = 10, side = "p1", do = "play", move = "a" }}, {{ frame = 12, side = "p1", do = "play", move = "a" }}]"#
    );
    assert!(lux(&text, &["rollback", "--policy", "reconcile"], 0)[0]["ghost"].as_u64() > Some(0));
}

#[test]
fn a_loop_that_the_true_run_leaves_playing_is_no_orphan() {
    let text = format!(
        r#"ticks = 30
        {HUM}
        moves.a = {{ length = 20, events = [{{ frame = 0, do = "sound", cue = 1 }}, {{ frame = 2, do = "sound", cue = 1 }}, {{ frame = 5, do = "stop_sound", cue = 1 }}] }}
        input = [{{ frame = 1, side = "p1", do = "play", move = "a" }}]"#
    );
    assert_eq!(lux(&text, &["rollback", "--policy", "confirmed"], 0)[0]["orphaned"], 0);
}

#[test]
fn a_muted_fighters_cue_is_not_lost() {
    let late = r#"
        ticks = 40
        policy = "mute-hidden"
        moves.a = { length = 20, events = [{ frame = 1, do = "sound", cue = 12 }] }
        input = [{ frame = 10, side = "p1", do = "play", move = "a", late = 5 }]
    "#;
    let muted = format!("{late}\ntool = [{{ tick = 0, do = 'mute', side = 'p1', on = true }}]");
    assert_eq!([late, &muted].map(|text| summary(&run(text))["audit"]["lost"].clone()), [1, 0]);
}

#[test]
fn with_a_hooks_knowledge_a_stop_of_a_voice_ends_all_of_its_owners_lines() {
    let text = r#"
        ticks = 20
        moves.a = { length = 9, events = [{ frame = 0, do = "voice", cue = 1 }, { frame = 1, do = "voice", cue = 2 }, { frame = 5, do = "stop_sound", sheet = "player_one", cue = 2 }] }
        input = [{ frame = 0, side = "p1", do = "play", move = "a" }]
    "#;
    assert_eq!([text, &format!("hook = true\n{text}")].map(|text| ends(&run(text)).len()), [1, 2]);
}

/// The lines of a run from `tick` on, as it is and after a save and a load there, and the loaded run's verdict.
fn across_a_load(text: &str, tick: u32) -> (Vec<String>, Vec<String>, bool) {
    let scenario = Scenario::parse(text, "s.toml".as_ref()).unwrap();
    let [mut whole, mut loaded] = [(); 2].map(|()| Emulator::new(&scenario).unwrap());
    (0..tick).for_each(|_| _ = whole.tick(&mut ()));
    loaded.load(&whole.save()).unwrap();
    let rest = |emulator: &mut Emulator| {
        let mut lines = Vec::new();
        let summary = emulator.run(&mut |event: &Event| match event.kind {
            EventKind::Cue(cue) if cue.late.is_some() => {
                lines.push(format!("{} {:?} {:?}", event.tick, cue.request, cue.handle))
            }
            EventKind::VoiceEnd(end) => lines.push(format!("{} {} {}", event.tick, end.handle, end.reason)),
            _ => {}
        });
        lines.push(format!("{} voices", summary.voices));
        (lines, summary.audit.is_clean())
    };
    let ((expected, _), (found, is_clean)) = (rest(&mut whole), rest(&mut loaded));
    (expected, found, is_clean)
}

#[test]
fn a_cue_that_was_deferred_at_a_save_plays_after_the_load() {
    let text = r#"
        ticks = 60
        policy = "confirmed"
        window = 8
        moves.a = { length = 5, events = [{ frame = 0, do = "sound", cue = 1 }] }
        input = [{ frame = 10, side = "p1", do = "play", move = "a" }]
    "#;
    let (_, found, is_clean) = across_a_load(text, 12);
    assert!(is_clean && found[0].starts_with("18 CueRequest"), "{found:?}");
}

#[test]
fn a_cue_that_played_before_a_save_is_not_lost_when_it_moves_after_the_load() {
    let text = r#"
        ticks = 100
        policy = "reconcile"
        moves.b = { length = 4, events = [{ frame = 3, do = "sound", cue = 5 }] }
        input = [{ frame = 30, do = "play", side = "p1", move = "b", late = 4 }, { frame = 27, do = "play", side = "p1", move = "b", late = 5 }]
        tool = [{ tick = 11, do = "fast_forward", frames = 7 }]
    "#;
    for tick in 20..32 {
        let (expected, found, is_clean) = across_a_load(text, tick);
        assert_eq!((found, is_clean), (expected, true), "saved at {tick}");
    }
}

#[test]
fn a_loop_that_ran_at_a_save_runs_after_the_load() {
    let text =
        format!("ticks = 90\n{HUM}\ninput = [{{ frame = 2, side = 'p1', do = 'play', move = 'hum' }}]");
    assert_eq!(across_a_load(&text, 50).1, ["1 voices"]);
}

fn inputs() -> impl Strategy<Value = String> {
    let deed = prop::sample::select(
        &["play', move = 'hum", "play', move = 'swing", "play', move = 'shout", "stop"][..],
    );
    let input = (0..40, 1..=2, deed, prop::sample::select(&["", "late", "retracted"][..]), 1..7).prop_map(
        |(frame, side, deed, error, depth)| {
            let error = if error.is_empty() { String::new() } else { format!(", {error} = {depth}") };
            format!("{{ frame = {frame}, side = 'p{side}', do = '{deed}'{error} }}")
        },
    );
    prop::collection::vec(input, 1..12).prop_map(|inputs| inputs.join(", "))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn a_load_changes_nothing_that_is_heard(
        inputs in inputs(),
        policy in prop::sample::select(&[Policy::Stock, Policy::MuteHidden, Policy::Confirmed, Policy::Reconcile][..]),
        hook: bool,
        tick in 0..50_u32,
    ) {
        let text = format!(
            "ticks = 70\npolicy = '{policy}'\nhook = {hook}\n{HUM}\ninput = [{inputs}]
            moves.swing = {{ length = 9, events = [{{ frame = 1, do = 'sound', cue = 2 }}] }}
            moves.shout = {{ length = 9, events = [{{ frame = 2, do = 'voice', cue = 1 }}] }}"
        );
        let (expected, found, is_clean) = across_a_load(&text, tick);
        prop_assert_eq!(found, expected);
        prop_assert!(is_clean || matches!(policy, Policy::Stock | Policy::MuteHidden));
    }
}
