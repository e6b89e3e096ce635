//! `reconcile` at its edges: what must not pair, the last frame in reach, and a ledger that is full.

use lux_audio_sim::ledger::Playback::{Loop, OneShot, Unknown};
use lux_audio_sim::ledger::{Deferred, Key, Leftover, MAX_LOOPS, Policy, Refusal, Verdict};
use lux_core::Frame;
use lux_core::StepKind::{Live, Resimulated, Revisited, Skipped};

use crate::hook::{LINE, SOUND, Steps, ledger, outline};
use crate::host::Tool::Mute;
use crate::host::{A, B, SHORT, script, start, stop};

const OTHER: Key = Key { id: 13, ..SOUND };

/// The calls that a ledger with a window of 7 holds.
const CAPACITY: usize = 8 * 64;

#[test]
fn a_cue_takes_no_voice_from_another_cue_nearby() {
    let heard = script([start(10, A).retracted_before(14), start(11, B).learnt_before(14)]).reconciled();
    assert_eq!(heard.starts(), [(A, 10, 0), (B, 11, 3)]);
}

#[test]
fn a_muted_cue_that_moves_has_no_voice_to_keep() {
    let script = script([start(10, A).retracted_before(14), start(11, A).learnt_before(14)]);
    assert_eq!(script.tool(10, Mute(true)).tool(11, Mute(false)).reconciled().starts(), [(A, 11, 3)]);
}

#[test]
fn a_cancelled_voice_is_not_handed_to_a_cue_nearby() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.ask(0, Live, SOUND);
    ledger.idle(1..4, Live);
    ledger.idle(0..4, Resimulated);
    assert_eq!(outline(&ledger.due()), [("cancel", 12)]);
    let _ = ledger.ask(3, Resimulated, SOUND);
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_finished_voice_can_move_to_the_last_frame_in_reach() {
    let heard = script([start(10, SHORT).retracted_before(11), start(13, SHORT).learnt_before(20)]);
    assert_eq!(heard.reconciled().starts(), [(SHORT, 10, 0)]);
}

#[test]
fn wrong_cues_are_forgotten_once_they_are_out_of_reach() {
    let mut ledger = ledger(Policy::Dedupe);
    for frame in (0..4 * CAPACITY as u32).map(|round| 20 * round) {
        let _ = ledger.ask(frame, Live, SOUND);
        ledger.idle(frame..frame + 1, Resimulated);
    }
    assert_eq!(ledger.overflows(), 0);
}

#[test]
fn another_cue_in_between_does_not_take_a_one_shots_stop() {
    assert_eq!(script([start(1, A), start(2, B), stop(3, A)]).reconciled().cuts().len(), 1);
}

#[test]
fn a_voice_that_was_out_of_a_cancels_reach_is_kept_if_its_cue_comes_back() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.step(0, Live, |ledger| [0; 2].map(|payload| ledger.start(SOUND, payload, OneShot).handle));
    ledger.idle(1..4, Live);
    ledger.idle(0..4, Resimulated);
    assert_eq!(outline(&ledger.due()), [("out of reach", 12), ("cancel", 12)]);
    let back = ledger.step(0, Resimulated, |ledger| ledger.start(SOUND, 0, OneShot));
    assert!(matches!(back.verdict, Verdict::Suppress(Refusal::Repeat(_))));
}

#[test]
fn a_loop_starts_again_as_soon_as_a_revisit_passes_its_missing_stop() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.step(0, Live, |ledger| ledger.start(SOUND, 0, Loop));
    let _ = ledger.step(1, Live, |ledger| ledger.stop(SOUND));
    let _ = ledger.step(2, Live, |ledger| ledger.stop(OTHER));
    ledger.idle(1..2, Revisited);
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_reset_flushes_or_drops_a_skipped_loop() {
    for (deferred, starts) in [(Deferred::Flush, 1), (Deferred::Drop, 0)] {
        let (mut ledger, mut due) = (ledger(Policy::Reconcile), 0);
        let _ = ledger.step(0, Skipped, |ledger| ledger.start(SOUND, 0, Loop));
        ledger.reset(deferred, |leftover| due += u32::from(matches!(leftover, Leftover::Due(_))));
        assert_eq!(due, starts);
    }
}

#[test]
fn making_room_for_a_loop_spares_those_still_in_the_window() {
    let mut ledger = ledger(Policy::Reconcile);
    let ended = (1..MAX_LOOPS as u32).map(|sub_id| Key { sub_id, ..SOUND });
    ledger
        .step(0, Skipped, |ledger| ended.for_each(|key| _ = (ledger.start(key, 0, Loop), ledger.stop(key))));
    ledger.idle(1..20, Skipped);
    ledger.step(20, Skipped, |ledger| [SOUND, OTHER].map(|key| ledger.start(key, 0, Loop).handle));
    ledger.idle(21..22, Live);
    assert_eq!(outline(&ledger.due()), [("start", 12), ("start", 13)]);
}

#[test]
fn a_stop_that_overflows_holds_back_its_own_cue_and_no_other() {
    for policy in [Policy::Confirmed, Policy::Reconcile] {
        let mut ledger = ledger(policy);
        ledger.step(0, Skipped, |ledger| {
            let _ = [SOUND, OTHER].map(|key| ledger.start(key, 0, Loop).handle);
            (2..CAPACITY).for_each(|_| _ = ledger.stop(LINE));
            let _ = ledger.stop(SOUND);
        });
        ledger.idle(1..2, Live);
        ledger.confirm(Frame(1));
        let starts: Vec<_> =
            outline(&ledger.due()).into_iter().filter(|(what, _)| *what == "start").collect();
        assert_eq!((starts, ledger.overflows()), (vec![("start", 13)], 1), "{policy}");
    }
}

#[test]
fn a_long_run_of_sparse_calls_never_uses_up_the_room() {
    for policy in [Policy::Confirmed, Policy::Reconcile] {
        let mut ledger = ledger(policy);
        for frame in (0..3 * CAPACITY as u32).map(|round| 20 * round) {
            for kind in [Live, Resimulated] {
                let _ =
                    ledger.step(frame, kind, |ledger| (ledger.stop(OTHER), ledger.start(SOUND, 0, Unknown)));
            }
            ledger.idle(frame + 10..frame + 11, Live);
            assert_eq!(ledger.due().len(), if policy == Policy::Confirmed { 2 } else { 0 });
        }
        assert_eq!(ledger.overflows(), 0);
    }
}
