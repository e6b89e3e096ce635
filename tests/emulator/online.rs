//! Two peers, and bots.

use lux_core::{Frame, Side, StateHash};
use lux_emu::{Emulator, Input, Scenario};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::{Folder, lux};
use crate::{Run, run, scenario, seeded};

const MOVES: &str = r#"
[moves]
slash = { length = 20, events = [{ frame = 1, do = "sound", cue = 12 }, { frame = 4, do = "voice_group", group = 1, count = 5 }] }
kick = { length = 30, events = [{ frame = 0, do = "sound", cue = 13 }] }
"#;

/// Each side slashes once, after these keys of P2's input.
fn exchange(network: &str, keys: &str) -> String {
    let p1 = "{ frame = 5, side = 'p1', do = 'play', move = 'slash' }";
    let p2 = format!("{{ {keys} frame = 20, side = 'p2', do = 'play', move = 'slash' }}");
    format!("ticks = 60\n{network}\ninput = [{p1}, {p2}]\n{MOVES}")
}

fn bots(keys: &str) -> String {
    format!("ticks = 300\np1.bot = true\np2.bot = true\n{keys}\n{MOVES}")
}

fn rollbacks(network: &str) -> Value {
    run(&exchange(&format!("network = {{ {network} }}"), "")).pick("rollback", "tick to frames")
}

fn straight_hash(scenario: &Scenario, frames: Frame) -> StateHash {
    Emulator::until(&scenario.straight(), frames.0).unwrap().run(&mut ()).hash
}

#[test]
fn ping_200_with_no_delay_equals_late_6() {
    let mut online = run(&exchange("network.ping = 200", ""));
    assert_eq!(online.pick("arrival", "tick side of late"), json!([[26, "p2", 20, 6]]));
    online.lines.retain(|line| line["event"] != "arrival");
    assert_eq!(online.lines, run(&exchange("", "late = 6,")).lines);
}

#[test]
fn an_input_is_late_by_half_the_ping_rounded_up_less_the_delay() {
    assert_eq!(rollbacks("ping = 150"), json!([[25, 20, 5]]));
    assert_eq!(rollbacks("ping = 200, delay = 2"), json!([[24, 20, 4]]));
    assert_eq!(rollbacks("ping = 200, delay = 6"), json!([]));
    assert_eq!(rollbacks("ping = 0, max_rollback = 0"), json!([]));
}

#[test]
fn the_other_peer_rolls_back_for_the_other_side() {
    assert_eq!(rollbacks("ping = 100, peer = 'p2'"), json!([[8, 5, 3]]));
}

#[test]
fn past_the_deepest_rollback_a_peer_waits() {
    let within = run(&exchange("network.ping = 233", ""));
    assert_eq!((within.pick("wait", "tick"), &within.summary()["frames"]), (json!([]), &json!(60)));

    // Frame 0's input takes 10 ticks, and frames 0 to 6 may run without it.
    let past = run(&exchange("network.ping = 333", ""));
    let waits = past.pick("wait", "tick side of");
    assert_eq!(waits.as_array().unwrap()[..3], [7, 8, 9].map(|tick| json!([tick, "p2", 0])));
    assert_eq!(past.summary()["frames"], 60 - waits.as_array().unwrap().len());
}

#[test]
fn jitter_and_loss_each_make_lateness_vary_as_the_seed_says() {
    for keys in ["jitter = 30", "loss = 30"] {
        let lateness = |seed| {
            run(&bots(&format!("network = {{ ping = 100, seed = {seed}, {keys} }}"))).pick("arrival", "late")
        };
        assert!(lateness(1).as_array().unwrap().iter().any(|late| late.as_u64() > Some(3)), "{keys}");
        assert_eq!(lateness(1), lateness(1));
        assert_ne!(lateness(1), lateness(2));
    }
}

#[test]
fn an_input_with_its_own_lateness_keeps_it() {
    let online = run(&exchange("network.ping = 50", "late = 12,"));
    assert_eq!(online.pick("rollback", "to frames"), json!([[20, 12]]));
}

#[test]
fn a_press_acts_after_the_delay_and_travels() {
    let mut emulator = Emulator::new(&scenario("ticks = 20\nnetwork = { ping = 200, delay = 2 }")).unwrap();
    assert_eq!(emulator.press(Input::Damage { side: Side::P2, amount: 40.0 }), Ok(Frame(2)));
    assert_eq!(Run::finish(emulator).pick("life", "tick frame value"), json!([[6, 2, 200.0]]));
}

#[test]
fn bots_play_the_scenarios_moves_as_their_seed_says() {
    let moves = |seed| run(&bots(&format!("seed = {seed}"))).pick("move_start", "side move");
    for side in ["p1", "p2"] {
        assert!(
            ["slash", "kick"].iter().all(|name| moves(1).as_array().unwrap().contains(&json!([side, name])))
        );
    }
    assert_ne!(moves(1), moves(2));
}

#[test]
fn no_tick_of_an_online_match_allocates() {
    let mut emulator =
        Emulator::new(&scenario(&bots("network = { ping = 300, jitter = 50, loss = 9 }"))).unwrap();
    let ticks = || (0..3000).for_each(|_| _ = emulator.tick(&mut ()));
    assert_eq!(allocation_counter::measure(ticks).count_total, 0);
}

const TOOLS: [&str; 4] = [
    "",
    "{ tick = 40, do = 'fast_forward', frames = 50 }",
    "{ tick = 40, do = 'rewind', frames = 9 }, { tick = 90, do = 'rollback', frames = 12 }",
    "{ tick = 250, do = 'freeze' }",
];

fn any_match() -> impl Strategy<Value = String> {
    (0..500, 0..80, 0..40, 0..5, 0..10_u32, 1..3, 0..99, 0..TOOLS.len()).prop_map(
        |(ping, jitter, loss, delay, most, peer, seed, tools)| {
            let keys = format!("ping = {ping}, jitter = {jitter}, loss = {loss}, delay = {delay}");
            let network = format!("network = {{ {keys}, max_rollback = {most}, peer = 'p{peer}' }}");
            bots(&format!("seed = {seed}\ntool = [{}]\n{network}", TOOLS[tools]))
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn under_any_connection_a_peer_ends_on_the_straight_runs_hash(text in any_match()) {
        let (scenario, online) = (scenario(&text), run(&text));
        let battle = online.emulator.battle();
        prop_assert_eq!(battle.hash(), straight_hash(&scenario, battle.frame()));
        let most = scenario.network.unwrap().max_rollback.get().into();
        prop_assert!(online.pick("arrival", "late").as_array().unwrap().iter().all(|late| late.as_u64() <= Some(most)));
    }

    #[test]
    fn a_state_saved_amid_predictions_goes_on_to_the_same_end(text in any_match(), tick in 0..200) {
        let scenario = scenario(&text);
        let [mut whole, mut rest] = [(); 2].map(|()| Emulator::new(&scenario).unwrap());
        (0..tick).for_each(|_| _ = whole.tick(&mut ()));
        rest.load(&whole.save()).unwrap();
        let summary = rest.run(&mut ());
        prop_assert_eq!(summary.hash, straight_hash(&scenario, summary.frames));
        prop_assert!(!scenario.tools.is_empty() || summary.hash == whole.run(&mut ()).hash);
    }
}

fn lux_run(text: &str, options: &[&str]) -> crate::common::Run {
    let folder = Folder::new();
    folder.write("s.toml", text);
    folder.lux([&["run", "s.toml", "--json"], options].concat())
}

#[test]
fn units_and_options_mean_what_a_player_means() {
    let plain = lux_run(&bots("network = { ping = 150, jitter = 20, loss = 2.5, delay = 2 }"), &[]).json(0);
    let typed = "[Network]\nPing = '0.15 s'\njitter = '20ms'\nloss = '2.5%'\ndelay = '2 frames'";
    assert_eq!(lux_run(&bots(typed), &[]).json(0), plain);
    let options = ["--ping", "150MS", "--jitter", "20", "--loss", "2.5%", "--delay", "2f"];
    assert_eq!(lux_run(&bots(""), &options).json(0), plain);
    assert_eq!(lux_run(&bots("network = { ping = 9, loss = 50 }"), &options).json(0), plain);
}

#[test]
fn a_bad_connection_is_refused_with_the_cause() {
    for (keys, remedy) in [
        ("network.jitter = 5", "`ping`"),
        ("network.ping = -1", "0 to 10000"),
        ("network.ping = '2%'", "milliseconds"),
        ("network.ping = 150ms", "between quotes"),
        ("network = { ping = 9, loss = 100 }", "0 to 99"),
        ("network = { ping = 9, delay = '33ms' }", "whole frames"),
        ("network = { ping = 9, pong = 9 }", "`ping`"),
    ] {
        lux_run(&bots(keys), &[]).assert_refused(&["s.toml:4", remedy]);
    }
    lux_run(&bots(""), &["--loss", "2"]).assert_refused(&["add --ping"]);
    lux_run(&bots(""), &["--ping", "nan"]).assert_refused(&["0 to 10000"]);
    lux_run("ticks = 9\np2.bot = true", &[]).assert_refused(&["s.toml:2", "no move"]);
}

#[test]
fn a_saved_match_of_bots_goes_on_as_if_it_had_never_stopped_online_or_not() {
    for network in ["", "network = { ping = 300, jitter = 40, loss = 5 }"] {
        let folder = Folder::new();
        folder.write("s.toml", bots(network));
        let lines = |options: &[&str]| folder.lux([&["run", "s.toml", "--json"], options].concat()).json(0);
        for tick in ["111", "300", "302"] {
            let mut parts = lines(&["--ticks", tick, "--save", "s.state"]);
            parts.pop();
            parts.extend(lines(&["--load", "s.state", "--ticks", "400"]));
            let whole = lines(&["--ticks", "400"]);
            assert_eq!(parts.last().unwrap()["hash"], whole.last().unwrap()["hash"]);
            assert_eq!(parts[..parts.len() - 1], whole[..whole.len() - 1], "saved at {tick}");
        }
    }
}

#[test]
fn lux_check_passes_a_match_of_bots_and_says_that_it_leaves_the_network_out() {
    let run = lux(["check", &crate::common::example("online.toml")]);
    assert!(run.code == 0 && run.stderr.contains("leaves out the network"), "{run:?}");
}
