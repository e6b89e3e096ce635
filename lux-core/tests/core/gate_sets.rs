//! Sets of gates, the set of reasons to pause, and the steps that a freeze leaves owing.

use lux_core::{Gate, Gates, Governor, PauseType};

#[test]
fn each_gate_is_its_own_member_of_a_set() {
    assert_eq!(
        Gate::ALL.map(Gates::from),
        [Gates::WORLD, Gates::REPLAY_CLOCK, Gates::ACTOR, Gates::DILATION]
    );
}

#[test]
fn a_set_gives_back_its_gates_once_each_and_in_order() {
    let set: Gates = [Gate::Dilation, Gate::World, Gate::Dilation].into_iter().collect();
    assert_eq!(set.gates().collect::<Vec<_>>(), [Gate::World, Gate::Dilation]);
}

#[test]
fn setting_or_clearing_a_reason_to_pause_twice_is_the_same_as_once() {
    for pause in PauseType::ALL {
        let mut governor = Governor::default();
        for on in [false, true, true, false, false] {
            governor.set_pause(pause, on);
            assert_eq!(governor.is_paused(), on, "{pause}");
        }
    }
}

#[test]
fn the_steps_owed_are_the_backlog_and_the_fast_forward() {
    let mut governor = Governor::default();
    governor.clock.advance(60);
    governor.fast_forward(5);
    assert_eq!(governor.steps_owed(), 65);
}

#[test]
fn the_clock_gate_sits_on_the_two_increments_of_the_master_clock() {
    assert_eq!(Gate::ReplayClock.sites(), [0x1_403E_1FEA, 0x1_403E_2033]);
}
