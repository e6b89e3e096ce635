//! Live fights with the game's own move files.

use std::collections::BTreeSet;

use lux_core::{BattleRng, PerSide, Side};
use lux_emu::determinism::Variation;
use lux_emu::lux_moves::Pad;
use lux_emu::{
    Battle, Dispatcher, Emulator, Event, EventKind, Frame, Input, Interference, Notice, Scenario, TimedInput,
};
use serde_json::{Value, json};

use crate::common::sample;
use crate::fight::inputs;
use crate::workloads::rollback::SyncTest;
use crate::{Run, run, scenario};

const FIGHTERS: [&str; 6] = ["2b", "ivy", "mitsurugi", "nightmare", "taki", "voldo"];

fn pair(p1: &str, p2: &str) -> String {
    let [p1, p2] = [p1, p2].map(|name| sample(&format!("khd/{name}.khd")));
    format!("p1.movelist = '{p1}'\np2.movelist = '{p2}'\n")
}

fn mirror(fighter: &str, short: &str) -> Run {
    run(&format!("ticks = 300\n{}{}", pair(fighter, fighter), inputs(short)))
}

fn those(rows: Value, wanted: impl Fn(&Value) -> bool) -> Value {
    rows.as_array().unwrap().iter().filter(|row| wanted(row)).cloned().collect()
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_b_g_gives_the_games_log_for_a_tap_and_for_a_hold() {
    for (released, stop) in [(12, 40), (80, 60)] {
        let run = mirror("nightmare", &format!("10 p1 pad keys='B+G'; {released} p1 pad keys=5"));
        let sparks = those(run.pick("effect", "frame id on"), |row| row[1] == 0x80F || row[1] == 0x810);
        assert_eq!(sparks, json!([[10, 0x80F, true], [10, 0x810, true], [stop, 0x80F, false]]));
        let cues = run.pick("cue", "frame family cue");
        assert_eq!((&cues[0], &cues[1]), (&json!([10, "move", 0x49]), &json!([10, "move", 0x77])));
        assert_eq!(those(cues, |row| row[1] == "voice")[0][0], 14);
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn mitsurugis_b_k_goes_on_into_0x137() {
    for input in ["command notation='B+K'", "play move=0x136"] {
        assert_eq!(
            mirror("mitsurugi", &format!("0 p1 contact result='whiff'; 5 p1 {input}"))
                .pick("move_start", "move"),
            json!([0x136, 0x137])
        );
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn mitsurugis_throw_plays_from_the_pad_and_by_its_id() {
    let thrown = mirror("mitsurugi", "5 p1 command notation='A+G'");
    let moves = those(thrown.pick("move_start", "side move"), |row| row[0] == "p1");
    assert_eq!(moves, json!([["p1", 0x181], ["p1", 0x186]]));
    assert!(thrown.emulator.battle().fighter(Side::P2).life() <= 200.0);
    let played = mirror("mitsurugi", "5 p1 play move=0x186");
    assert_eq!(those(played.pick("cue", "cue"), |cue| cue == 0x94).as_array().unwrap().len(), 3);
    assert_eq!((played.pick("life", "value"), played.pick("move_start", "side")), (json!([]), json!(["p1"])));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_3b_gives_each_of_its_two_voices_over_some_seeds() {
    let text = inputs("0 p1 contact result='whiff'; 5 p1 command notation='3B'");
    let mut scenario = scenario(&format!("ticks = 70\n{}{text}", pair("nightmare", "taki")));
    let mut heard = BTreeSet::new();
    for seed in 0..20 {
        scenario.options.seed = seed;
        let cues = Run::finish(Emulator::new(&scenario).unwrap()).pick("cue", "family cue");
        heard.extend(
            cues.as_array().unwrap().iter().filter(|row| row[0] == "voice").map(|row| row[1].as_u64()),
        );
    }
    assert_eq!(heard.len(), 2, "{heard:x?}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_real_high_attack_hits_a_standing_fighter_is_blocked_by_g_and_misses_2g() {
    for (keys, result) in [("5", "hit"), ("G", "block"), ("2G", "whiff")] {
        let run = mirror("mitsurugi", &format!("0 p2 pad keys='{keys}'; 30 p1 command notation='A'"));
        assert_eq!(run.pick("contact", "result"), json!([result]));
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_blocked_string_and_a_hit_one_sound_different() {
    let [hit, blocked] = ["5", "G"]
        .map(|keys| mirror("mitsurugi", &format!("0 p2 pad keys='{keys}'; 30 p1 command notation='AA'")));
    assert_eq!(hit.pick("contact", "result"), json!(["hit", "hit"]));
    assert_eq!(blocked.pick("contact", "result"), json!(["block", "block"]));
    assert_ne!(hit.pick("cue", "side cue"), blocked.pick("cue", "side cue"));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_real_run_reversal_edge_and_critical_edge_reach_the_routing() {
    let keys = "setting.PlayerLeft.DramaticVoiceID = 3
        routing.stage_materials = { material = 'stone', on = 'run', cue = 1 }
        routing.personas = { id = 3, lines = [{ trigger = 'reversal_edge', cue = 2 },
            { trigger = 'critical_edge', cue = 3 }, { trigger = 'critical_edge_hit', cue = 4 }] }";
    for (notation, expected) in [("(6)", vec![1]), ("B+G", vec![2]), ("A+B+K", vec![3, 4])] {
        let text = inputs(&format!(
            "0 p1 toggle name='soul_gauge_infinity' on=true; 5 p1 command notation='{notation}'"
        ));
        let cues = run(&format!("ticks = 400\n{}{text}\n{keys}", pair("mitsurugi", "taki")))
            .pick("cue", "family cue");
        let routed = cues.as_array().unwrap().iter().filter(|row| row[0] == "foley" || row[0] == "dramatic");
        let routed: BTreeSet<_> = routed.map(|row| row[1].as_u64().unwrap()).collect();
        assert_eq!(Vec::from_iter(routed), expected, "{notation}");
    }
}

/// A new state of each pad about every seventh frame.
fn random_pads(frames: std::ops::Range<u32>, dice: &mut BattleRng) -> Vec<TimedInput> {
    let mut pads = Vec::new();
    for (frame, side) in frames.flat_map(|frame| Side::ALL.map(|side| (Frame(frame), side))) {
        if dice.draw().is_multiple_of(7) {
            let buttons = [0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 8, 3, 6, 9, 10, 7][dice.draw() as usize % 16];
            let keys = Pad::from_bits(buttons).towards(dice.draw() as u8 % 13);
            pads.push(TimedInput::on(frame, Input::Pad { side, keys }));
        }
    }
    pads
}

/// Ten minutes of random pads. After each half minute the players tap guard until both stand idle.
fn brawl(p1: &str, p2: &str, mode: &str) {
    let text = format!("ticks = 0\nmode = '{mode}'\n{}", pair(p1, p2));
    let (mut emulator, mut dice) = (Emulator::new(&scenario(&text)).unwrap(), BattleRng::new(7));
    let mut moves = PerSide::<BTreeSet<_>>::default();
    let mut tick = |emulator: &mut Emulator| {
        emulator.tick(&mut |event: &Event| match event.kind {
            EventKind::Notice(Notice::MoveStart { side, key }) => _ = moves[side].insert(key),
            EventKind::Notice(Notice::Ignored(why)) => panic!("{p1} against {p2}: {why}"),
            _ => {}
        })
    };
    for _ in 0..20 {
        for _ in 0..1800 {
            random_pads(0..1, &mut dice)
                .into_iter()
                .for_each(|timed| _ = emulator.press(timed.input).unwrap());
            tick(&mut emulator);
        }
        let mut idle_for = 0;
        let rested = (0..2400).any(|count| {
            let keys = if count % 200 < 20 && count > 20 { Pad::G } else { Pad::NEUTRAL };
            Side::ALL.into_iter().for_each(|side| _ = emulator.press(Input::Pad { side, keys }).unwrap());
            tick(&mut emulator);
            let is_idle = Side::ALL.iter().all(|&side| emulator.battle().fight().unwrap()[side].is_idle());
            idle_for = if is_idle { idle_for + 1 } else { 0 };
            idle_for > 60
        });
        let place = format!("{p1} against {p2}, frame {}", emulator.battle().frame());
        assert!(rested, "{place}: stuck");
        assert_eq!(emulator.player().voices().len(), 0, "{place}: {:?}", emulator.player().voices());
        for traces in Side::ALL.map(|side| *emulator.battle().fighter(side).traces()) {
            assert!(traces.trails().is_empty() && traces.slots().is_empty(), "{place}: {traces:?}");
        }
    }
    assert!(moves.p1.len().min(moves.p2.len()) >= 100, "{p1} against {p2}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn ten_minutes_of_random_pads_on_every_pair_reach_100_moves_and_leave_nobody_stuck_and_nothing_open() {
    for (p1, p2) in (0..6).flat_map(|p1| (p1..6).map(move |p2| (p1, p2))) {
        brawl(FIGHTERS[p1], FIGHTERS[p2], ["versus", "training"][(p1 + p2) % 2]);
    }
}

fn random_match(p1: &str, p2: &str) -> Scenario {
    let inputs = random_pads(0..3600, &mut BattleRng::new(3));
    Scenario { inputs, ..scenario(&format!("ticks = 3600\n{}", pair(p1, p2))) }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_variation_of_a_random_match_matches() {
    let scenario = random_match("ivy", "voldo");
    Variation::ALL.into_iter().for_each(|variation| variation.check(&scenario).unwrap());
}

/// Whether ggrs finds every hash the same when it reruns 7 frames before each new one.
pub fn passes_sync_test(scenario: &Scenario) -> bool {
    let (content, mut out) = (&scenario.content, Dispatcher::default());
    let mut step = |battle: &mut Battle| {
        let frame = battle.frame();
        let inputs = scenario.inputs.iter().filter(|timed| timed.frame == frame).map(|timed| &timed.input);
        out.clear();
        battle.step(content, inputs, Interference::default(), &mut out);
    };
    let mut test = SyncTest::new(Battle::new(content, scenario.options.seed), 7);
    (0..scenario.ticks).all(|_| test.advance(&mut step, |battle| battle.hash().0))
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_random_match_passes_ggrs_sync_test() {
    assert!(passes_sync_test(&random_match("2b", "nightmare")));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn no_tick_of_a_random_match_allocates_and_its_generator_is_known_as_its_seeds() {
    let mut emulator = Emulator::new(&random_match("taki", "mitsurugi")).unwrap();
    let counted = allocation_counter::measure(|| (0..3600).for_each(|_| _ = emulator.tick(&mut ())));
    assert_eq!((counted.count_total, emulator.battle().is_from_seed(0)), (0, true));
}
