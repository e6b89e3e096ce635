//! The rules that the setting gives a battle.

use lux_core::Side;
use serde_json::json;

use crate::{Run, run, scenario};

fn battle(ticks: u32, setting: &str, inputs: &[String]) -> Run {
    run(&format!("ticks = {ticks}\ninput = [{}]\n[setting]\n{setting}", inputs.join(",")))
}

fn damage(frame: u32, side: &str, amount: u32) -> String {
    format!("{{ frame = {frame}, side = '{side}', do = 'damage', amount = {amount} }}")
}

#[test]
fn fifteen_seconds_end_the_round_with_its_900th_frame() {
    assert_eq!(
        battle(1801, "CommonParam.BattleTime = 15", &[]).pick("round_end", "frame"),
        json!([899, 1799])
    );
}

#[test]
fn infinite_time_never_ends_a_round() {
    assert_eq!(battle(10_000, "CommonParam.BattleTime = -1", &[]).pick("round_end", "frame"), json!([]));
}

#[test]
fn by_default_a_match_is_three_rounds_of_sixty_seconds() {
    let run = battle(15_000, "", &[]);
    assert_eq!(
        run.pick("round_end", "frame winner"),
        json!([[3599, "draw"], [7199, "draw"], [10799, "draw"]])
    );
    assert_eq!(run.pick("match_end", "frame winner"), json!([[10799, "draw"]]));
}

#[test]
fn the_timer_loses_a_second_every_sixty_passes() {
    let seconds_after = |ticks| {
        let run = battle(ticks, "", &[]);
        run.emulator.battle().clocks().seconds_left(run.emulator.content().rules())
    };
    assert_eq!([0, 59, 60, 120].map(seconds_after), [Some(60), Some(60), Some(59), Some(58)]);
}

#[test]
fn at_time_up_the_fighter_with_more_life_wins() {
    assert_eq!(
        battle(60, "CommonParam.BattleTime = 1", &[damage(3, "p1", 1)]).pick("round_end", "winner"),
        json!(["p2"])
    );
}

#[test]
fn a_round_ends_when_240_life_is_gone() {
    let run = battle(20, "", &[damage(3, "p2", 239), damage(9, "p2", 1)]);
    assert_eq!(run.pick("round_end", "frame winner"), json!([[9, "p1"]]));
}

#[test]
fn life_comes_from_each_sides_first_row() {
    let run = battle(1, "PlayerRight = [{ PlayerParam.Gauge.LifeInit = 100 }]", &[]);
    assert_eq!(Side::ALL.map(|side| run.emulator.battle().fighter(side).life()), [240.0, 100.0]);
}

#[test]
fn a_double_knockout_gives_both_a_win_however_hard_the_blows() {
    let run = battle(5, "", &[damage(3, "p1", 240), damage(3, "p2", 999)]);
    assert_eq!(Side::ALL.map(|side| run.emulator.battle().fighter(side).wins()), [1, 1]);
}

#[test]
fn rounds_is_the_wins_needed() {
    let run = battle(
        9,
        "BattleRule.Rounds = 2",
        &[damage(1, "p1", 240), damage(2, "p2", 240), damage(3, "p1", 240)],
    );
    assert_eq!(run.pick("match_end", "frame winner"), json!([[3, "p2"]]));
}

#[test]
fn after_the_match_steps_go_on_without_timer_or_damage() {
    let run = battle(200, "BattleRule.Rounds = 1\nCommonParam.BattleTime = 1", &[damage(70, "p1", 240)]);
    assert_eq!((run.pick("round_end", "frame"), run.pick("ignored", "frame")), (json!([59]), json!([70])));
    assert_eq!((run.emulator.battle().frame().0, run.emulator.battle().clocks().round_timer), (200, 0));
}

#[test]
fn an_endless_battle_ends_no_round() {
    let run = battle(200, "BattleRule.Endless = true\nCommonParam.BattleTime = 1", &[damage(1, "p1", 240)]);
    assert_eq!(run.pick("round_end", "frame"), json!([]));
}

#[test]
fn training_mode_starts_from_the_endless_recipe() {
    assert!(scenario("ticks = 1\nmode = 'training'").content.rules().endless());
}

#[test]
fn an_immortal_fighter_takes_no_damage() {
    let immortal = "{ frame = 0, side = 'p1', do = 'toggle', name = 'immortality', on = true }";
    let run = battle(5, "", &[immortal.into(), damage(1, "p1", 240)]);
    assert_eq!(
        (run.emulator.battle().fighter(Side::P1).life(), run.pick("ignored", "frame")),
        (240.0, json!([1]))
    );
}

#[test]
fn a_rounds_end_stops_moves_closes_slots_and_resets_life_while_voices_play_on() {
    let run = run("ticks = 6
         moves.a = { length = 99, events = [{ frame = 0, do = 'trace_on', tag = 1 }, { frame = 0, do = 'sound', cue = 1 }] }
         input = [{ frame = 0, side = 'p2', do = 'play', move = 'a' }, { frame = 5, side = 'p2', do = 'damage', amount = 240 }]");
    let (battle, fighter) = (run.emulator.battle(), run.emulator.battle().fighter(Side::P2));
    assert_eq!(run.pick("move_end", "frame reason"), json!([[5, "round_end"]]));
    assert!(fighter.traces().slots().is_empty());
    assert_eq!((fighter.life(), battle.clocks().round_timer, battle.frame().0), (240.0, 0, 6));
    assert_eq!(run.summary()["voices"], 1);
}

#[test]
fn a_rollback_undoes_a_rounds_end() {
    let wrong = "{ frame = 3, side = 'p1', do = 'damage', amount = 240, retracted = 2 }";
    let run = battle(10, "BattleRule.Rounds = 1", &[wrong.into()]);
    assert_eq!(run.pick("match_end", "frame"), json!([3]));
    assert_eq!(run.summary()["hash"], battle(10, "BattleRule.Rounds = 1", &[]).summary()["hash"]);
}

#[test]
fn the_system_timer_and_the_replay_cursor_run_on_across_rounds() {
    let clocks = battle(100, "CommonParam.BattleTime = 1", &[]).emulator.battle().clocks();
    assert_eq!([clocks.round_timer, clocks.system_timer, clocks.replay_cursor], [40, 100, 100]);
}

#[test]
fn the_predicates_follow_the_match() {
    let predicates = |ticks| {
        let emulator = battle(ticks, "BattleRule.Rounds = 1", &[damage(1, "p1", 240)]).emulator;
        [
            emulator.is_battle_playing(),
            emulator.battle().is_finish_blow(),
            emulator.battle().is_match_finished(),
        ]
    };
    assert_eq!([1, 2, 3].map(predicates), [[true, false, false], [false, true, true], [false, false, true]]);
}

#[test]
fn a_replay_is_not_under_local_control_and_is_not_recorded() {
    let of_mode = |mode| {
        let emulator = run(&format!("ticks = 0\nmode = '{mode}'\nsetting.BattleRecord = true")).emulator;
        [emulator.is_local_user_control(), emulator.content().rules().recording]
    };
    assert_eq!(["versus", "replay"].map(of_mode), [[true, true], [false, false]]);
}
