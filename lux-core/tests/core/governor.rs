use std::sync::atomic::AtomicI32;

use lux_core::{Gates, Governor, PauseHandler, PauseType, PolicySlot, TickPlan};

#[derive(Default)]
struct Host {
    governor: Governor,
    slot: AtomicI32,
}

impl Host {
    fn frozen(gates: Gates) -> Self {
        let mut host = Self::default();
        host.governor.freeze(gates, PolicySlot(&host.slot));
        host
    }

    fn paused() -> Self {
        let mut host = Self::default();
        host.governor.set_pause(PauseType::User, true);
        host
    }

    fn slot(&self) -> PolicySlot<'_> {
        PolicySlot(&self.slot)
    }

    fn resume(&mut self) {
        self.governor.resume(PolicySlot(&self.slot));
    }

    fn tick(&mut self) -> TickPlan {
        let plan = self.governor.begin_tick(PolicySlot(&self.slot));
        self.governor.end_tick(plan, self.slot());
        plan
    }

    fn steps_in(&mut self, ticks: u32) -> u32 {
        (0..ticks).map(|_| self.tick().steps).sum()
    }
}

fn leaks(plan: TickPlan) -> [bool; 3] {
    [plan.leaks_actor_pass(), plan.leaks_animation(), plan.zero_delta()]
}

#[test]
fn an_undisturbed_tick_runs_one_step_and_leaks_nothing() {
    let plan = Host::default().tick();
    assert_eq!((plan.steps, leaks(plan)), (1, [false; 3]));
}

#[test]
fn all_four_gates_stop_everything() {
    let mut host = Host::frozen(Gates::all());
    let plan = host.tick();
    assert_eq!((plan.steps, leaks(plan), host.governor.clock.backlog()), (0, [false; 3], 0));
}

#[test]
fn each_missing_gate_has_its_own_leak() {
    let without = |gate| leaks(Host::frozen(Gates::all() - gate).tick());
    assert_eq!(without(Gates::ACTOR), [true, false, false]);
    assert_eq!(without(Gates::DILATION), [false, true, false]);
    assert_eq!(without(Gates::WORLD), [false, false, true]);
}

#[test]
fn a_clock_left_running_comes_back_as_one_burst() {
    let mut host = Host::frozen(Gates::all() - Gates::REPLAY_CLOCK);
    assert_eq!(host.steps_in(60), 0);
    assert_eq!(host.governor.clock.backlog(), 60);
    host.resume();
    assert_eq!([host.tick().steps, host.tick().steps], [61, 1]);
}

#[test]
fn a_burst_uses_one_credit() {
    let mut host = Host::frozen(Gates::WORLD);
    host.steps_in(5);
    host.slot().add_credits(2);
    assert_eq!((host.tick().steps, host.slot().get()), (6, 1));
}

#[test]
fn a_credit_is_taken_after_its_tick() {
    let mut host = Host::frozen(Gates::all());
    host.slot().add_credits(1);
    let plan = host.governor.begin_tick(PolicySlot(&host.slot));
    assert_eq!((plan.holding, host.slot().get()), (Gates::empty(), 1));
    host.governor.end_tick(plan, host.slot());
    assert_eq!(host.slot().get(), 0);
}

#[test]
fn credits_cleared_during_a_tick_do_not_go_negative() {
    let mut host = Host::frozen(Gates::all());
    host.slot().add_credits(1);
    let plan = host.governor.begin_tick(PolicySlot(&host.slot));
    host.slot().clear();
    host.governor.end_tick(plan, host.slot());
    assert_eq!(host.slot().get(), 0);
}

#[test]
fn a_negative_slot_runs_freely_until_it_gets_credits() {
    let mut host = Host::frozen(Gates::all());
    host.slot = AtomicI32::new(-1);
    assert_eq!(host.steps_in(5), 5);
    host.slot().add_credits(2);
    assert_eq!(host.steps_in(5), 2);
}

#[test]
fn freeze_and_resume_clear_credits_and_leave_pause_alone() {
    let mut host = Host::paused();
    host.slot().add_credits(3);
    host.governor.freeze(Gates::ACTOR, PolicySlot(&host.slot));
    assert_eq!((host.slot().get(), host.governor.installed()), (0, Gates::ACTOR));
    host.slot().add_credits(3);
    host.resume();
    assert_eq!((host.steps_in(5), host.governor.installed()), (0, Gates::empty()));
}

#[test]
fn pause_holds_while_any_of_its_four_types_is_set() {
    let mut host = Host::default();
    for pause in PauseType::ALL {
        host.governor.set_pause(pause, true);
    }
    let steps = PauseType::ALL.map(|pause| {
        host.governor.set_pause(pause, false);
        host.tick().steps
    });
    assert_eq!(steps, [0, 0, 0, 1]);
}

#[test]
fn pause_prevents_the_leaks_of_a_partial_freeze() {
    let mut host = Host::frozen(Gates::WORLD);
    host.governor.set_pause(PauseType::Sync, true);
    assert_eq!((leaks(host.tick()), host.governor.clock.backlog()), ([false; 3], 0));
}

#[test]
fn a_credit_steps_while_paused() {
    let mut host = Host::paused();
    host.slot().add_credits(2);
    assert_eq!(host.steps_in(10), 2);
}

#[test]
fn six_handlers_tick_under_pause_and_none_under_the_gates() {
    use PauseHandler::*;
    let six = [CommonInput, PauseController, FrameInput, FrameInputLog, TutorialManager, Sound];
    assert_eq!(Host::paused().tick().pause_handlers(), six);
    assert_eq!(Host::frozen(Gates::all()).tick().pause_handlers(), []);
}

#[test]
fn pause_runs_clock_builds_a_backlog() {
    let mut host = Host::paused();
    host.governor.pause_runs_clock = true;
    host.steps_in(7);
    assert_eq!(host.governor.clock.backlog(), 7);
}

#[test]
fn skips_wait_for_a_tick_that_steps_and_add_to_the_backlog() {
    let mut host = Host::frozen(Gates::WORLD);
    host.governor.fast_forward(10);
    host.governor.fast_forward(20);
    assert_eq!(host.steps_in(3), 0);
    host.resume();
    assert_eq!([host.tick().steps, host.tick().steps], [34, 1]);
}
