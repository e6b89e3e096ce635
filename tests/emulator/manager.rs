//! The manager's calls, its axis buffer and its dependency graph.

use std::collections::BTreeSet;

use lux_core::Side::{P1, P2};
use lux_emu::{
    AXIS_DECAY, Battle, Dispatch, Dispatcher, Ignored, Interference, MoveEndReason, MoveKey, MoveRefusal,
    MoveState, Notice, Scenario, StagedCommand, Subsystem, Taken, Toggle,
};

use crate::{run, scenario};

struct Manager {
    scenario: Scenario,
    battle: Battle,
    out: Dispatcher,
}

impl Manager {
    fn with_seed(seed: u64) -> Self {
        let scenario = scenario(
            "ticks = 0
             moves.a = { length = 2 }
             moves.b = { length = 9, events = [
               { frame = 0, do = 'sound', cue = 1 }, { frame = 0, do = 'stop_sound', cue = 1 },
               { frame = 0, do = 'stop_sound', cue = 1, sheet = 'player_one' }, { frame = 0, do = 'palette', target = 1, frames = 0 },
             ] }",
        );
        Self { battle: Battle::new(&scenario.content, seed), scenario, out: Dispatcher::default() }
    }

    fn new() -> Self {
        Self::with_seed(0)
    }

    fn playing(index: u32) -> Self {
        let mut manager = Self::new();
        manager.play(0, 0, index).unwrap();
        manager.out.clear();
        manager
    }

    fn play(&mut self, player: u32, table: u32, index: u32) -> Result<Taken, MoveRefusal> {
        self.battle.play_move(&self.scenario.content, player, table, index, &mut self.out)
    }

    fn step(&mut self, count: u32) {
        for _ in 0..count {
            self.battle.step(&self.scenario.content, [], Interference::default(), &mut self.out);
        }
    }

    fn running(&self) -> Option<MoveKey> {
        self.battle.fighter(P1).running_move().map(|(key, _)| key)
    }
}

#[test]
fn play_move_checks_the_player_the_table_and_the_index() {
    let mut manager = Manager::new();
    let before = manager.battle;
    assert_eq!(manager.play(2, 0, 0), Err(MoveRefusal::NoPlayer(2)));
    assert_eq!(manager.play(1, 2, 0), Err(MoveRefusal::NoTable(P2, 2)));
    assert_eq!(manager.play(0, 0, 2), Err(MoveRefusal::NoEntry(P1, 2)));
    assert_eq!(manager.battle, before);
}

#[test]
fn an_idle_fighter_takes_a_move_at_once_and_is_in_state_5() {
    let mut manager = Manager::new();
    assert_eq!(manager.play(0, 0, 1), Ok(Taken::AtOnce));
    assert_eq!(
        (manager.running(), manager.battle.fighter(P1).move_state() as u8),
        (Some(MoveKey::parse("b")), 5)
    );
}

#[test]
fn a_busy_fighter_stages_a_move_for_the_next_step() {
    let (mut manager, a) = (Manager::playing(1), MoveKey::parse("a"));
    assert_eq!(manager.play(0, 0, 0), Ok(Taken::Staged));
    assert_eq!(
        (manager.running(), manager.battle.fighter(P1).staged()),
        (Some(MoveKey::parse("b")), Some(StagedCommand::Play(a)))
    );
    manager.step(1);
    assert_eq!((manager.running(), manager.battle.fighter(P1).staged()), (Some(a), None));
}

#[test]
fn a_staged_command_that_is_replaced_is_reported() {
    let mut manager = Manager::playing(1);
    manager.play(0, 0, 0).unwrap();
    manager.play(0, 0, 1).unwrap();
    assert_eq!(manager.out.effects(), [Dispatch::Notice(Notice::Ignored(Ignored::StagedCommand(P1)))]);
}

#[test]
fn stop_move_sets_state_6_and_gives_one_notice_with_finish_reason_1() {
    let mut manager = Manager::playing(0);
    assert_eq!(manager.battle.stop_move(P1, &mut manager.out), Taken::Staged);
    assert_eq!(manager.battle.fighter(P1).move_state() as u8, 6);
    manager.step(1);
    let reason = MoveEndReason::from_index(1).unwrap();
    assert_eq!(
        manager.out.effects(),
        [Dispatch::Notice(Notice::MoveEnd { side: P1, key: MoveKey::parse("a"), reason })]
    );
    assert_eq!(manager.battle.fighter(P1).move_state(), MoveState::Idle);
}

#[test]
fn a_move_forbids_photography_and_a_stop_restores_what_it_was() {
    for allowed in [true, false] {
        let mut manager = Manager::new();
        manager.battle.allow_photography(allowed);
        manager.play(0, 0, 1).unwrap();
        manager.play(0, 0, 0).unwrap();
        assert!(!manager.battle.photography_allowed());
        manager.battle.stop_move(P1, &mut manager.out);
        assert_eq!(manager.battle.photography_allowed(), allowed);
    }
}

#[test]
fn photography_returns_when_the_last_move_ends() {
    let mut manager = Manager::playing(0);
    manager.play(1, 0, 1).unwrap();
    let allowed = [3, 7].map(|steps| {
        manager.step(steps);
        manager.battle.photography_allowed()
    });
    assert_eq!(allowed, [false, true]);
}

#[test]
fn a_move_that_ends_by_itself_draws_a_delay_of_1_to_5_that_counts_down() {
    let delay_for = |seed| {
        let mut manager = Manager::with_seed(seed);
        manager.play(0, 0, 0).unwrap();
        manager.step(3);
        let drawn = manager.battle.fighter(P1).post_attack_delay();
        manager.step(1);
        assert_eq!(manager.battle.fighter(P1).post_attack_delay(), drawn - 1);
        drawn
    };
    assert_eq!((0..60).map(delay_for).collect::<BTreeSet<_>>(), (1..=5).collect());
}

#[test]
fn a_stopped_move_draws_no_delay() {
    let mut manager = Manager::playing(0);
    manager.battle.stop_move(P1, &mut manager.out);
    manager.step(1);
    assert_eq!(manager.battle.fighter(P1).post_attack_delay(), 0);
}

#[test]
fn effects_go_through_the_four_slots_of_the_dispatcher() {
    let mut manager = Manager::playing(1);
    manager.step(1);
    let slots: Vec<_> = manager.out.effects().iter().map(|effect| effect.slot().unwrap() as u8).collect();
    assert_eq!(slots, [0x38, 0x30, 0x40, 0x70]);
}

#[test]
fn a_full_dispatcher_counts_what_it_drops() {
    let mut manager = Manager { out: Dispatcher::with_capacity(1), ..Manager::playing(1) };
    manager.step(1);
    assert_eq!(manager.out.effects()[1..], [Dispatch::Notice(Notice::Ignored(Ignored::DispatcherFull(3)))]);
}

fn after(ticks: u32, inputs: &[&str]) -> Battle {
    let inputs: Vec<_> = inputs.iter().map(|input| format!("{{ {input} }}")).collect();
    *run(&format!("ticks = {ticks}\ninput = [{}]", inputs.join(","))).emulator.battle()
}

const HOLD_2: &str = "frame = 0, do = 'axis', axis = 2, value = 0.5";
const HOLD_3: &str = "frame = 0, do = 'axis', axis = 3, value = -1";

#[test]
fn each_trace_manager_is_fed_the_tick_length_and_its_players_axis() {
    let battle = after(3, &[HOLD_2, HOLD_3]);
    assert_eq!(
        [P1, P2].map(|side| battle.fighter(side).traces().last_input()),
        [[1.0 / 60.0, 0.5], [1.0 / 60.0, -1.0]]
    );
}

#[test]
fn an_inhibit_flag_zeroes_its_own_axis() {
    let battle = after(3, &[HOLD_2, HOLD_3, "frame = 2, do = 'axis_inhibit', axis = 2, on = true"]);
    assert_eq!(battle.axes().values(), [0.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
}

#[test]
fn the_global_inhibit_zeroes_every_axis() {
    assert_eq!(
        after(3, &[HOLD_2, HOLD_3, "frame = 2, do = 'axis_inhibit', on = true"]).axes().values(),
        [0.0; 6]
    );
}

#[test]
fn has_axis_input_means_that_axis_4_is_above_0() {
    let with = |value| {
        after(1, &[HOLD_2, &format!("frame = 0, do = 'axis', axis = 4, value = {value}")]).axes().has_input()
    };
    assert_eq!([1, 0, -1].map(with), [true, false, false]);
}

#[test]
fn the_accumulators_decay_to_0() {
    let tap = ["frame = 0, do = 'axis', axis = 1, value = 1", "frame = 1, do = 'axis', axis = 1, value = 0"];
    let accumulators = [1, 2, 200].map(|ticks| after(ticks, &tap).axes().accumulators());
    assert_eq!(accumulators, [[0.0, 1.0], [0.0, AXIS_DECAY], [0.0, 0.0]]);
}

#[test]
fn a_toggle_is_stored_for_its_own_fighter() {
    let battle =
        after(1, &["frame = 0, do = 'toggle', side = 'p2', name = 'soul_gauge_infinity', on = true"]);
    assert_eq!(
        [P1, P2].map(|side| Toggle::ALL.map(|name| battle.fighter(side).is_on(name))),
        [[false; 3], [false, true, false]]
    );
}

#[test]
fn the_graph_says_what_lies_downstream_of_a_subsystem() {
    use Subsystem::*;
    let downstream = |subsystem: Subsystem| subsystem.downstream().collect::<Vec<_>>();
    assert_eq!(downstream(CommonInput), [PauseController, ShortcutController]);
    assert_eq!(downstream(ReplayPlayer), [FrameInput, FrameInputLog, ReplayRecorder]);
    assert_eq!(
        downstream(TimeManager),
        [Charas, VfxInstanceManager, StageActorManager, ColorFade, StageInfinity]
    );
    assert_eq!(downstream(SpecialtyVfxManager), [VfxInstanceManager, ColorFade]);
    assert_eq!(downstream(ReplayRecorder), []);
}
