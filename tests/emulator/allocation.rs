//! Nothing on the per-frame path allocates.

use lux_audio_sim::ledger::Policy;
use lux_core::{Gates, Tick};
use lux_emu::{Emulator, Event, TimedTool, Tool};

use crate::scenario;
use crate::workloads::battle::{Stepper, busy_text};
use crate::workloads::rollback;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn a_step_does_not_allocate() {
    let mut stepper = Stepper::busy();
    assert_eq!(allocations(|| (0..300).for_each(|_| stepper.step())), 0);
}

#[test]
fn a_hash_does_not_allocate() {
    let battle = Stepper::busy().battle;
    assert_eq!(allocations(|| _ = battle.hash()), 0);
}

#[test]
fn no_tick_allocates_under_any_policy_or_tool() {
    let mut busy = scenario(&busy_text(1500, true));
    busy.options.detail = true;
    busy.inputs.iter_mut().step_by(2).for_each(|input| input.late = Some(5));
    let cycle = [
        Tool::Rollback { frames: 7 },
        Tool::Freeze { gates: Gates::WORLD },
        Tool::Step { count: 2 },
        Tool::Resume,
        Tool::FastForward { frames: 9 },
        Tool::Rewind { frames: 12 },
    ];
    busy.tools = (20..1500)
        .step_by(11)
        .zip(cycle.iter().cycle())
        .map(|(tick, &tool)| TimedTool { tick: Tick(tick), tool })
        .collect();
    for policy in Policy::ALL {
        busy.options.policy = policy;
        let mut emulator = Emulator::new(&busy).unwrap();
        let mut print =
            |event: &Event| serde_json::to_writer(std::io::sink(), &event.line(&busy.content)).unwrap();
        assert_eq!(
            allocations(|| (0..busy.ticks).for_each(|_| _ = emulator.tick(&mut print))),
            0,
            "{policy}"
        );
    }
}

#[test]
fn the_determinism_checker_does_not_allocate() {
    let mut check = rollback::lux(lux_emu::Battle::actor_pass);
    assert_eq!(allocations(|| assert!((0..50).all(|_| check()))), 0);
}
