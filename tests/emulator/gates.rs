//! Freezes, pauses and credits in a running battle.

use lux_core::{Gate, Gates, Side};
use lux_emu::Mode;
use lux_emu::freeze::{Clock, Method, probe};
use serde_json::json;

use crate::{Run, run};

/// Each clock's movement in 60 ticks: frame, backlog, round timer, cursor, zero-delta steps, P1 and P2.
fn moved(method: Method, mode: Mode) -> [u32; 7] {
    probe(method, mode, 60).unwrap().movements.map(|movement| movement.moved)
}

fn without(gate: Gates) -> Method {
    Method::Gates(Gates::all() - gate)
}

#[test]
fn with_all_four_gates_nothing_moves_in_any_mode() {
    assert_eq!(Mode::ALL.map(|mode| moved(Method::Gates(Gates::all()), mode)), [[0; 7]; 3]);
}

#[test]
fn without_the_world_gate_steps_run_at_zero_delta() {
    assert_eq!(moved(without(Gates::WORLD), Mode::Replay), [60, 0, 60, 60, 60, 0, 0]);
}

#[test]
fn without_the_clock_gate_a_backlog_builds() {
    assert_eq!(moved(without(Gates::REPLAY_CLOCK), Mode::Replay), [0, 60, 0, 0, 0, 0, 0]);
}

#[test]
fn without_the_actor_gate_the_timer_and_the_cursor_run() {
    assert_eq!(moved(without(Gates::ACTOR), Mode::Replay), [0, 0, 60, 60, 0, 0, 0]);
}

#[test]
fn without_the_dilation_gate_only_a_replay_animates() {
    assert_eq!(moved(without(Gates::DILATION), Mode::Replay), [0, 0, 0, 0, 0, 60, 60]);
    assert_eq!(moved(without(Gates::DILATION), Mode::Versus), [0; 7]);
}

#[test]
fn the_freeze_byte_leaves_p1_moving_in_a_replay() {
    assert_eq!(moved(Method::VmByte, Mode::Replay), [60, 0, 60, 60, 0, 60, 0]);
    assert_eq!(moved(Method::VmByte, Mode::Versus), [60, 0, 60, 60, 0, 0, 0]);
}

#[test]
fn pause_stops_every_clock_unless_it_is_taken_to_run_the_master_clock() {
    assert_eq!(moved(Method::Pause { runs_clock: false }, Mode::Replay), [0; 7]);
    assert_eq!(moved(Method::Pause { runs_clock: true }, Mode::Replay), [0, 60, 0, 0, 0, 0, 0]);
}

#[test]
fn a_timer_that_steps_drive_is_blamed_on_the_world_gate() {
    let timer = probe(without(Gates::WORLD), Mode::Replay, 1).unwrap().movements[2];
    assert_eq!((timer.clock, timer.stopped_by), (Clock::RoundTimer, Gate::World));
}

/// A cue every 10 frames from frame 0, under these tools.
fn metronome(head: &str, tools: &str) -> Run {
    let beats: Vec<_> =
        (0..20).map(|beat| format!("{{ frame = {}, do = 'sound', cue = {beat} }}", beat * 10)).collect();
    run(&format!(
        "{head}
         tool = [{tools}]
         moves.beat = {{ length = 200, events = [{}] }}
         input = [{{ frame = 0, side = 'p1', do = 'play', move = 'beat' }}]",
        beats.join(",")
    ))
}

#[test]
fn report_7_a_freeze_without_the_clock_gate_bursts_on_release() {
    let tools =
        "{ tick = 5, do = 'freeze', gates = ['world', 'actor', 'dilation'] }, { tick = 65, do = 'resume' }";
    assert_eq!(metronome("ticks = 65", tools).emulator.governor().clock.backlog(), 60);
    let run = metronome("ticks = 66", tools);
    assert_eq!(run.pick("cue", "tick frame step late")[1], json!([65, 10, "skipped", 55]));
    assert_eq!((&run.summary()["frames"], &run.summary()["audit"]["peak_starts"]), (&json!(66), &json!(6)));
}

#[test]
fn report_7_a_freeze_with_all_gates_does_not_burst() {
    let run = metronome("ticks = 66", "{ tick = 5, do = 'freeze' }, { tick = 65, do = 'resume' }");
    assert_eq!((&run.summary()["frames"], &run.summary()["audit"]["peak_starts"]), (&json!(6), &json!(1)));
}

#[test]
fn report_9_ten_credits_and_one_more_give_eleven_frames() {
    let run = metronome(
        "ticks = 60",
        "{ tick = 0, do = 'freeze' }, { tick = 1, do = 'step', count = 10 }, { tick = 40, do = 'step' }",
    );
    assert_eq!(run.summary()["frames"], 11);
    assert_eq!(run.summary()["hash"], metronome("ticks = 11", "").summary()["hash"]);
}

#[test]
fn voices_age_through_a_freeze_and_a_pause() {
    for tool in ["{ tick = 1, do = 'freeze' }", "{ tick = 1, do = 'pause', on = true, type = 'sync' }"] {
        assert_eq!(metronome("ticks = 40", tool).pick("voice_end", "tick frame"), json!([[29, null]]));
    }
}

#[test]
fn each_zero_delta_step_is_reported_and_stalls_the_schedule() {
    let run = metronome(
        "ticks = 15",
        "{ tick = 2, do = 'freeze', gates = 'dilation' }, { tick = 4, do = 'resume' }",
    );
    assert_eq!((run.pick("zero_delta", "frame"), run.pick("cue", "frame")), (json!([2, 3]), json!([0, 12])));
}

#[test]
fn a_leaking_timer_ends_the_round_only_when_a_step_runs() {
    let tools =
        "{ tick = 5, do = 'freeze', gates = ['world', 'replay_clock'] }, { tick = 100, do = 'resume' }";
    let run = metronome("ticks = 101\nsetting.CommonParam.BattleTime = 1", tools);
    assert_eq!(run.pick("round_end", "tick frame"), json!([[100, 5]]));
}

#[test]
fn a_rollback_undoes_what_leaked() {
    let leak = "{ tick = 5, do = 'freeze', gates = ['world', 'replay_clock'] }, { tick = 25, do = 'resume' }";
    let after = |tools: &str| *metronome("ticks = 30\nmode = 'replay'", tools).emulator.battle();
    assert_eq!(after(leak).fighter(Side::P1).animation().0, 30.0);
    let straight = *metronome("ticks = 10\nmode = 'replay'", "").emulator.battle();
    assert_eq!(after(&format!("{leak}, {{ tick = 25, do = 'rollback', frames = 1 }}")), straight);
}

#[test]
fn the_option_pause_runs_clock_makes_a_pause_end_in_a_burst() {
    let pause = "{ tick = 5, do = 'pause', on = true }, { tick = 15, do = 'pause', on = false }";
    assert_eq!(metronome("ticks = 20", pause).summary()["frames"], 10);
    assert_eq!(metronome("ticks = 20\npause_runs_clock = true", pause).summary()["frames"], 20);
}
