use lux_ffi::*;

use crate::{new_governor, ok, tick};

#[test]
fn a_credit_is_taken_once_however_often_the_tick_is_ended() {
    let (mut governor, mut slot) = (new_governor(LUX_GATE_ALL), LUX_SLOT_RUNNING);
    ok(unsafe { lux_slot_add_steps(&mut slot, 3) });
    assert_eq!(tick(&mut governor, &mut slot).steps, 1);
    ok(unsafe { lux_governor_end_tick(Some(&mut governor), &mut slot) });
    assert_eq!(slot, 2);
}

#[test]
fn a_plan_names_what_each_missing_gate_leaks() {
    let leaks =
        [LUX_GATE_WORLD, LUX_GATE_REPLAY_CLOCK, LUX_GATE_ACTOR, LUX_GATE_DILATION, 0].map(|missing| {
            let plan = tick(&mut new_governor(LUX_GATE_ALL & !missing), &mut 0);
            assert_eq!(plan.holding, LUX_GATE_ALL & !missing);
            [plan.zero_delta, plan.backlog > 0, plan.leaks_actor_pass, plan.leaks_animation].map(u8::from)
        });
    assert_eq!(leaks, [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0; 4]]);
}

#[test]
fn a_fast_forward_waits_out_a_pause() {
    let (mut governor, mut slot) = (new_governor(LUX_GATE_ALL), LUX_SLOT_RUNNING);
    ok(lux_governor_fast_forward(Some(&mut governor), 5));
    let plans = [true, false].map(|paused| {
        ok(lux_governor_set_pause(Some(&mut governor), LuxPauseType::Sync as u32, paused));
        tick(&mut governor, &mut slot)
    });
    assert_eq!(plans.map(|plan| (plan.paused, plan.steps)), [(true, 0), (false, 6)]);
}
