//! Moves in a running battle.

use lux_core::Side;
use serde_json::json;

use crate::common::sample;
use crate::{Run, run};

/// A 40-frame move with these events, played by P1 on frame 10, and then more inputs.
fn play(events: &str, inputs: &str) -> Run {
    run(&format!(
        "ticks = 80
         moves.a = {{ length = 40, events = [{events}], on_exit = [{{ do = 'sound', cue = 99 }}] }}
         moves.b = {{ length = 5 }}
         input = [{{ frame = 10, side = 'p1', do = 'play', move = 'a' }}, {inputs}]"
    ))
}

const CUE_AT_3: &str = "{ frame = 3, do = 'sound', cue = 1 }";

fn at_scale(scale: f32, events: &str) -> Run {
    play(events, &format!("{{ frame = 0, side = 'p1', do = 'dilation', scale = {scale} }}"))
}

#[test]
fn an_entry_at_time_3_fires_by_the_fighters_dilation() {
    let fired_on = |scale| at_scale(scale, CUE_AT_3).pick("cue", "frame")[0].clone();
    assert_eq!(
        [1.0, 0.5, 2.0, 0.1, 0.0].map(fired_on),
        [json!(13), json!(16), json!(12), json!(41), json!(null)]
    );
}

#[test]
fn an_entry_at_time_0_fires_on_the_starting_frame_even_when_time_stands_still() {
    assert_eq!(at_scale(0.0, "{ frame = 0, do = 'sound', cue = 1 }").pick("cue", "frame"), json!([10]));
}

#[test]
fn a_move_ends_when_its_clock_reaches_its_length_and_fires_on_exit() {
    let run = play("", "");
    assert_eq!(run.pick("move_end", "frame move reason"), json!([[50, "a", "finished"]]));
    assert_eq!(run.pick("cue", "frame cue"), json!([[50, 99]]));
}

#[test]
fn a_stop_drops_pending_entries_and_fires_on_exit() {
    let run = play(CUE_AT_3, "{ frame = 12, side = 'p1', do = 'stop' }");
    assert_eq!(run.pick("cue", "frame cue"), json!([[12, 99]]));
    assert_eq!(run.pick("move_end", "frame reason"), json!([[12, "stopped"]]));
}

#[test]
fn a_new_move_ends_the_running_one_first() {
    let run = play(CUE_AT_3, "{ frame = 12, side = 'p1', do = 'play', move = 'b' }");
    let on_12: Vec<_> =
        run.lines.iter().filter(|line| line["frame"] == 12).map(|line| &line["event"]).collect();
    assert_eq!(on_12, ["cue", "move_end", "move_start"]);
}

#[test]
fn a_stop_without_a_move_prints_no_move_end() {
    assert_eq!(play("", "{ frame = 12, side = 'p2', do = 'stop' }").pick("move_end", "side"), json!(["p1"]));
}

#[test]
fn the_move_ended_notice_counts_players_from_1() {
    let run = play("", "{ frame = 0, side = 'p2', do = 'play', move = 'b' }");
    assert_eq!(run.pick("move_end", "side player"), json!([["p2", 2], ["p1", 1]]));
}

#[test]
fn an_entry_past_the_end_of_its_move_is_reported() {
    let run = play("{ frame = 41, do = 'sound', cue = 1 }", "");
    assert_eq!((run.pick("cue", "cue"), run.pick("ignored", "frame")), (json!([99]), json!([50])));
}

#[test]
fn a_moves_end_leaves_its_tags_tween_and_voices_alone() {
    let events =
        "{ frame = 39, do = 'trace_on', tag = 1 }, { frame = 39, do = 'palette', target = 1, frames = 4 },
                  { frame = 39, do = 'sound', cue = 1 }";
    let run = play(events, "");
    assert_eq!(run.pick("palette", "frame"), json!([50, 51, 52, 53]));
    assert_eq!(run.pick("voice_end", "tick reason")[0], json!([78, "finished"]));
    assert_eq!(run.emulator.battle().fighter(Side::P1).traces().slots().iter().count(), 1);
}

#[test]
fn p1_goes_before_p2_whatever_the_order_of_the_inputs() {
    let run = run("ticks = 1
         moves.a = { length = 9, events = [{ frame = 0, do = 'voice', cue = 1 }, { frame = 0, do = 'sound', cue = 2, sheet = 'weapon' }] }
         input = [{ frame = 0, side = 'p2', do = 'play', move = 'a' }, { frame = 0, side = 'p1', do = 'play', move = 'a' }]");
    assert_eq!(run.pick("move_start", "side"), json!(["p2", "p1"]));
    let cues = json!([
        ["voice", "player_one"],
        ["weapon", "player_one_weapon"],
        ["voice", "player_two"],
        ["weapon", "player_two_weapon"]
    ]);
    assert_eq!(run.pick("cue", "family sheet"), cues);
}

#[test]
fn a_ten_frame_tween_first_moves_on_the_next_frame_and_lands_ten_or_twenty_later() {
    for (scale, first, last) in [(1.0, 11, 20), (0.5, 12, 30)] {
        let moves = at_scale(scale, "{ frame = 0, do = 'palette', target = 0.5, frames = 10 }")
            .pick("palette", "frame value");
        assert_eq!((&moves[0][0], &moves[9], &moves[10]), (&json!(first), &json!([last, 0.5]), &json!(null)));
    }
}

#[test]
fn the_palette_prints_once_a_step_however_often_it_snaps() {
    let snaps = "{ frame = 1, do = 'palette', target = 2, frames = 0 }, { frame = 1, do = 'palette', target = 3, frames = 0 }";
    assert_eq!(play(snaps, "").pick("palette", "frame value"), json!([[11, 3.0]]));
}

#[test]
fn hitstop_shows_as_a_dilation_of_0_from_the_next_frame() {
    let run = play(CUE_AT_3, "{ frame = 11, side = 'p1', do = 'hitstop', frames = 6 }");
    assert_eq!(run.pick("dilation", "frame value"), json!([[12, 0.0], [18, 1.0]]));
    assert_eq!(run.pick("cue", "frame")[0], 19);
}

#[test]
fn each_row_of_the_dilation_rule_can_be_reached_from_a_scenario() {
    let run = run("ticks = 6
         input = [
           { frame = 0, do = 'time_factors', base_alpha = 0.5, blend_weight = 0.25, cap = 2 },
           { frame = 0, do = 'dilation', side = 'p1', scale = 3 },
           { frame = 0, do = 'dilation', side = 'p2', scale = 0 },
           { frame = 1, do = 'vm_freeze', on = true },
           { frame = 2, do = 'fighter_timing', side = 'p1', slow_motion = true },
           { frame = 3, do = 'fighter_timing', side = 'p1', state = 2 },
           { frame = 4, do = 'exclusive_time', side = 'p2' },
           { frame = 5, do = 'fighter_timing', side = 'p2', mode_cell = 3 },
         ]");
    let changes = json!([
        [0, "p2", 0.0],
        [1, "p1", 0.0],
        [2, "p1", 0.75],
        [3, "p1", 3.0],
        [4, "p1", 0.0],
        [5, "p1", 3.0]
    ]);
    assert_eq!(run.pick("dilation", "frame side value"), changes);
}

#[test]
fn a_step_with_thousands_of_cues_drops_none() {
    assert_eq!(play(&vec![CUE_AT_3; 3000].join(","), "").pick("cue", "cue").as_array().unwrap().len(), 3001);
}

#[test]
fn a_25th_voice_group_in_one_step_is_reported() {
    let run = play(&["{ frame = 3, do = 'voice_group', group = 1, count = 3 }"; 25].join(","), "");
    assert_eq!(
        (run.pick("cue", "frame").as_array().unwrap().len(), run.pick("ignored", "frame")),
        (24 + 1, json!([13]))
    );
}

fn nightmare_0x149(more_inputs: &str) -> Run {
    run(&format!(
        "ticks = 30
         p1 = {{ character = 'nightmare', movelist = '{}' }}
         input = [{{ frame = 5, side = 'p1', do = 'play', move = 0x149 }}, {more_inputs}]",
        sample("khd/nightmare.khd")
    ))
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_0x149_plays_two_sounds_and_a_voice_four_frames_later() {
    let cues = json!([
        [5, "move", 0x49, "submitted"],
        [5, "move", 0x77, "submitted"],
        [9, "voice", 0x1400, "submitted"]
    ]);
    assert_eq!(nightmare_0x149("").pick("cue", "frame family cue gate"), cues);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn six_frames_of_hitstop_delay_the_voice_of_0x149_by_six() {
    let run = nightmare_0x149("{ frame = 6, side = 'p1', do = 'hitstop', frames = 6 }");
    assert_eq!(run.pick("cue", "frame"), json!([5, 5, 15]));
}
