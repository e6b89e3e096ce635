//! The determinism contract, and the checkers that hold it.

use lux_core::Frame;
use lux_emu::determinism::{CheckError, Checker, Simulation, Variation};
use lux_emu::{Battle, Dispatcher, Emulator, Interference};
use serde_json::json;

use crate::workloads::battle::busy_text;
use crate::workloads::rollback::SyncTest;
use crate::{run, scenario};

pub const PINNED_SCENARIO: &str = include_str!("../../examples/pinned_hash.toml");

#[test]
fn the_pinned_hash_holds() {
    let pinned = scenario(PINNED_SCENARIO).expectations[0].to_string();
    assert_eq!(
        format!("event=summary hash={}", run(PINNED_SCENARIO).summary()["hash"].as_str().unwrap()),
        pinned
    );
}

#[test]
fn report_10_no_variation_changes_any_frame_of_a_busy_battle() {
    let busy = scenario(&busy_text(200, true));
    assert_eq!(Variation::ALL.map(|variation| variation.check(&busy)), [const { Ok(()) }; 7]);
}

#[test]
fn report_10_the_ledgers_policy_changes_no_hash() {
    let hash_under =
        |policy| run(&format!("policy = '{policy}'\n{PINNED_SCENARIO}")).summary()["hash"].clone();
    assert_eq!(
        ["mute-hidden", "dedupe", "confirmed", "reconcile"].map(hash_under),
        ["stock"; 4].map(hash_under)
    );
}

#[test]
fn report_10_shared_rand_is_caught_at_the_post_attack_delay() {
    let shared = scenario(
        "ticks = 40\nshared_rand = true\nmoves.a.length = 20\ninput = { frame = 3, side = 'p2', do = 'play', move = 'a' }",
    );
    let Err(CheckError::Diverged(divergence)) = Variation::Reseeded.check(&shared) else {
        panic!("it went unnoticed")
    };
    assert_eq!(
        (divergence.frame, &*divergence.difference.field),
        (Frame(23), "state.fighters.p2.post_attack_delay")
    );
}

#[test]
fn report_11_one_state_reached_by_two_histories_has_one_hash() {
    let after = |inputs: &str| {
        let moves = "moves.flash = { length = 50, events = [{ frame = 0, do = 'trace_on', tag = 2 }], on_exit = { do = 'trace_off', tag = 0 } }";
        run(&format!("ticks = 60\n{moves}\ninput = [{inputs}]")).summary()["hash"].clone()
    };
    let damage =
        |frame, amount| format!("{{ frame = {frame}, side = 'p1', do = 'damage', amount = {amount} }},");
    let flash =
        "{ frame = 2, side = 'p2', do = 'play', move = 'flash' }, { frame = 9, side = 'p2', do = 'stop' }";
    assert_eq!(after(&damage(1, 30)), after(&(damage(4, 10) + &damage(7, 20) + flash)));
    assert_ne!(after(&damage(1, 30)), after(&damage(1, 31)));
}

#[test]
fn a_hash_does_not_depend_on_moves_that_are_not_played() {
    let hash = |moves: &str| {
        run(&format!("ticks = 5\n{moves}\ninput = {{ frame = 0, side = 'p1', do = 'play', move = 'm' }}"))
            .summary()["hash"]
            .clone()
    };
    assert_eq!(hash("moves.m.length = 9"), hash("moves = { a.length = 1, M.length = 9, z.length = 1 }"));
}

#[test]
fn a_battle_wired_to_ggrs_passes_its_sync_test() {
    let busy = scenario(&busy_text(300, true));
    let mut out = Dispatcher::default();
    let mut step = |battle: &mut Battle| {
        let frame = battle.frame();
        let inputs = busy.inputs.iter().filter(|timed| timed.frame == frame).map(|timed| &timed.input);
        out.clear();
        battle.step(&busy.content, inputs, Interference::default(), &mut out);
    };
    let mut test = SyncTest::new(Battle::new(&busy.content, 0), 7);
    assert!((0..300).all(|_| test.advance(&mut step, |battle| battle.hash().0)));
    assert_eq!(test.state.hash(), Emulator::new(&busy).unwrap().run(&mut ()).hash);
}

#[derive(Clone, Default, PartialEq, serde::Serialize)]
struct Intro {
    timer: u32,
    has_shouted: bool,
}

impl Intro {
    fn step(&mut self) -> Option<&'static str> {
        self.timer += 1;
        (self.timer > 10 && !std::mem::replace(&mut self.has_shouted, true)).then_some("fight!")
    }
}

enum Latch {
    InTheSnapshot,
    LeftOutOfTheSnapshot,
    /// As in a global, which not even the state knows of.
    Outside(bool),
}

impl Simulation for Latch {
    type State = Intro;
    type Snapshot = Intro;
    type Event = &'static str;

    fn step(&mut self, intro: &mut Intro, _: Frame, events: &mut Vec<&'static str>) {
        let Self::Outside(has_shouted) = self else { return events.extend(intro.step()) };
        let mut whole = Intro { has_shouted: *has_shouted, ..*intro };
        events.extend(whole.step());
        (intro.timer, *has_shouted) = (whole.timer, whole.has_shouted);
    }

    fn save(&self, intro: &Intro) -> Intro {
        intro.clone()
    }

    fn load(&self, intro: &mut Intro, snapshot: &Intro) {
        intro.timer = snapshot.timer;
        if matches!(self, Self::InTheSnapshot) {
            intro.has_shouted = snapshot.has_shouted;
        }
    }
}

#[test]
fn the_checker_passes_a_whole_snapshot() {
    let mut checker = Checker::new(Latch::InTheSnapshot, Intro::default(), 7);
    assert_eq!((checker.run(40), checker.state().timer), (Ok(()), 40));
}

#[test]
fn report_12_a_latch_left_out_of_the_snapshot_is_caught_and_named() {
    let found = |depth| {
        let divergence =
            Checker::new(Latch::LeftOutOfTheSnapshot, Intro::default(), depth).run(40).unwrap_err();
        (divergence.frame.0, divergence.difference.field)
    };
    let expected = [(10, "events[0]"), (9, "state.has_shouted"), (4, "state.has_shouted")];
    assert_eq!([1, 2, 7].map(found), expected.map(|(frame, field)| (frame, field.to_owned())));
}

#[test]
fn report_12_a_latch_outside_the_state_is_caught_by_its_event() {
    let divergence = Checker::new(Latch::Outside(false), Intro::default(), 7).run(40).unwrap_err();
    assert_eq!((divergence.frame, divergence.difference.expected), (Frame(10), Some(json!("fight!"))));
}

#[test]
fn report_12_ggrs_sync_test_misses_the_latch() {
    for depth in [1, 2, 7] {
        let (mut test, mut has_shouted) = (SyncTest::new(0, depth), false);
        let mut step = |timer: &mut u32| {
            let mut intro = Intro { timer: *timer, has_shouted };
            intro.step();
            (*timer, has_shouted) = (intro.timer, intro.has_shouted);
        };
        assert!((0..40).all(|_| test.advance(&mut step, |&timer| timer.into())));
    }
}
