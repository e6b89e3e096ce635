use lux_ffi::*;

use crate::{answer, explained, made, ok};

/// P2's swing of frame 5 reaches P1's machine 6 frames late.
const SCENARIO: &std::ffi::CStr = c"
ticks = 40
network.ping = 200
moves.slash = { length = 9, events = [{ frame = 0, do = 'sound', cue = 12 }] }
input = [{ frame = 5, side = 'p2', do = 'play', move = 'slash' }]";

fn new_trial(peer: LuxSide) -> Box<LuxTrial> {
    let settings = LuxTrialSettings { peer: peer as u32, ..lux_trial_default_settings() };
    made(|out| unsafe { lux_trial_new(SCENARIO.as_ptr(), Some(&settings), out, None) })
}

/// The ticks of the starts that a gate which mutes rollbacks is asked for, and its verdict.
fn mute_hidden(peer: LuxSide) -> (Vec<u32>, LuxCounts) {
    let (mut trial, mut is_live, mut asked) = (new_trial(peer), false, Vec::new());
    while let Ok(call) = answer(|out| lux_trial_next(Some(&mut trial), out)) {
        if call.kind == LuxCallKind::BeginStep as u32 {
            is_live = call.step == LuxStepKind::Live as u32;
        } else if call.kind == LuxCallKind::Start as u32 {
            asked.push(call.tick);
            is_live.then(|| ok(lux_trial_deliver(Some(&mut trial), Some(&call))));
        }
    }
    (asked, answer(|out| lux_trial_verdict(Some(&mut trial), out)).unwrap())
}

#[test]
fn muting_rollbacks_loses_the_other_sides_sound_on_one_machine_only() {
    let [(late, far), (in_time, near)] = [LuxSide::P1, LuxSide::P2].map(mute_hidden);
    assert_eq!((late, far.audit.lost, far.passes), (vec![11], 1, false));
    assert_eq!((in_time, near.passes), (vec![5], true));
}

#[test]
fn the_verdict_ends_a_trial_and_can_be_read_again() {
    let mut trial = new_trial(LuxSide::P2);
    for _ in 0..2 {
        assert_eq!(answer(|out| lux_trial_verdict(Some(&mut trial), out)).unwrap().audit.lost, 1);
    }
    assert_eq!(answer(|out| lux_trial_next(Some(&mut trial), out)), Err(LuxStatus::NotFound));
    assert_eq!(lux_trial_deliver(Some(&mut trial), Some(&LuxCall::default())), LuxStatus::NotFound);
}

#[test]
fn only_a_call_can_be_delivered_and_a_bad_scenario_says_why() {
    let step = LuxCall { kind: LuxCallKind::BeginStep as u32, ..LuxCall::default() };
    assert_eq!(lux_trial_deliver(Some(&mut new_trial(LuxSide::P1)), Some(&step)), LuxStatus::BadEnum);
    let (settings, mut trial) = (lux_trial_default_settings(), std::mem::MaybeUninit::uninit());
    let refusal =
        explained(|error| unsafe { lux_trial_new(c"".as_ptr(), Some(&settings), Some(&mut trial), error) });
    assert!(refusal.0 == LuxStatus::BadInput && refusal.1.contains("ticks"), "{refusal:?}");
}
