//! Each call of a ledger that a hook drives alone.

use lux_audio_sim::ledger::Playback::{Loop, OneShot, Unknown};
use lux_audio_sim::ledger::{
    Action, Deferred, Handle, Key, Ledger, Leftover, MAX_LOOPS, MAX_OPEN_VOICES, Misuse, Payload,
    PayloadTooLong, Policy, Refusal, Settings, SettingsError, Sound, StopVerdict, Verdict,
};
use lux_core::Frame;
use lux_core::StepKind::{Live, Resimulated, Skipped};

use crate::hook::{HANDLED, SOUND, Steps, TestLedger, ledger, outline, settings};

const OTHER: Key = Key { id: 13, ..SOUND };
const TOO_OLD: Verdict = Verdict::Suppress(Refusal::Misuse(Misuse::TooFarBack));

fn reset(ledger: &mut TestLedger, deferred: Deferred) -> (Vec<(&'static str, u32)>, Vec<u32>) {
    let (mut due, mut open) = (Vec::new(), Vec::new());
    ledger.reset(deferred, |leftover| match leftover {
        Leftover::Due(action) => due.push(action),
        Leftover::Open(sound) => open.push(sound.key.id),
    });
    (outline(&due), open)
}

#[test]
fn a_new_ledger_reconciles() {
    assert_eq!(Settings::default().policy, Policy::Reconcile);
}

#[test]
fn settings_past_a_limit_are_refused() {
    let made = |window, rewind, calls_per_frame| {
        TestLedger::new(Settings { window, rewind, calls_per_frame, ..Settings::default() }).err()
    };
    assert_eq!([made(3600, 3600, 64), made(1023, 0, 1024)], [None, None]);
    assert_eq!([made(3601, 0, 64), made(0, 3601, 64)], [Some(SettingsError::TooFarBack(3601)); 2]);
    assert_eq!(made(7, 0, 63), Some(SettingsError::TooFewCalls(63)));
    assert_eq!(made(1023, 0, 1025), Some(SettingsError::TooManyCalls(1024 * 1025)));
}

#[test]
fn every_start_gets_its_own_handle_with_the_top_bit_set() {
    for policy in Policy::ALL {
        let mut ledger = ledger(policy);
        let handles = [ledger.ask(0, Live, SOUND), ledger.ask(1, Skipped, SOUND)].map(|answer| answer.handle);
        assert_ne!(handles[0], handles[1]);
        assert!(
            handles
                .iter()
                .all(|&handle| handle.bits() >> 31 == 1 && Handle::from_bits(handle.bits()) == Some(handle))
        );
    }
    assert_eq!([0, 0x7FFF_FFFF, 0xFFFF_FFFF].map(Handle::from_bits), [None; 3]);
}

#[test]
fn a_repeat_has_the_first_handle_and_the_bound_one() {
    let mut ledger = ledger(Policy::Reconcile);
    let handle = ledger.ask(0, Live, SOUND).handle;
    let _ = ledger.ask(1, Live, OTHER);
    ledger.bind(handle, 77);
    let again = ledger.ask(0, Resimulated, SOUND);
    let sound = Sound { key: SOUND, handle, native: Some(77) };
    assert_eq!((again.handle, again.verdict), (handle, Verdict::Suppress(Refusal::Repeat(Some(sound)))));
}

#[test]
fn a_handle_bound_in_the_middle_of_a_rollback_is_kept() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.idle(0..1, Live);
    let handle = ledger.ask(1, Live, SOUND).handle;
    ledger.step(0, Resimulated, |ledger| ledger.bind(handle, 77));
    let verdict = ledger.ask(1, Resimulated, SOUND).verdict;
    assert!(matches!(verdict, Verdict::Suppress(Refusal::Repeat(Some(Sound { native: Some(77), .. })))));
}

#[test]
fn every_part_of_a_key_tells_cues_apart() {
    for other in [Key { channel: 9, ..SOUND }, Key { owner: 5, ..SOUND }, OTHER, Key { sub_id: 1, ..SOUND }] {
        let mut ledger = ledger(Policy::Reconcile);
        let _ = ledger.ask(0, Live, SOUND);
        assert_eq!(ledger.ask(0, Resimulated, other).verdict, Verdict::Suppress(Refusal::Undecided));
    }
}

#[test]
fn a_payload_comes_back_with_a_late_start_and_is_no_part_of_identity() {
    let payload = |byte| Payload::new(&[byte; 0x48]).unwrap();
    let mut ledger: Ledger = Ledger::new(Settings::default()).unwrap();
    ledger.begin_step(Frame(0), Live).unwrap();
    let _ = ledger.start(SOUND, payload(1), Unknown);
    ledger.end_step().unwrap();
    ledger.begin_step(Frame(0), Resimulated).unwrap();
    let _ = ledger.start(SOUND, payload(2), Unknown);
    let answer = ledger.start(OTHER, payload(3), Unknown);
    ledger.end_step().unwrap();
    let [Action::Start { request, .. }] = ledger.drain().collect::<Vec<_>>()[..] else {
        panic!("not one start")
    };
    assert_eq!((request.handle, request.payload.bytes()), (answer.handle, &[3; 0x48][..]));
}

#[test]
fn a_payload_holds_at_most_0x48_bytes() {
    assert_eq!(Payload::new(b"abc").unwrap().bytes(), b"abc");
    assert_eq!(Payload::new(&[0; 0x49]), Err(PayloadTooLong(0x49)));
}

#[test]
fn a_moved_cue_is_reported_with_both_its_handles() {
    let mut ledger = ledger(Policy::Reconcile);
    let first = ledger.ask(0, Live, SOUND).handle;
    ledger.idle(1..2, Live);
    ledger.idle(0..1, Resimulated);
    let second = ledger.ask(1, Resimulated, SOUND).handle;
    assert!(
        matches!(ledger.due()[..], [Action::Kept { request, sound }] if (sound.handle, request.handle) == (first, second))
    );
}

#[test]
fn the_drain_waits_until_a_rollback_has_caught_up() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.idle(0..3, Live);
    let _ = ledger.ask(0, Resimulated, SOUND);
    assert_eq!(ledger.due(), []);
    // A second rollback begins before the first is over.
    ledger.idle(1..2, Resimulated);
    ledger.idle(1..2, Resimulated);
    assert_eq!(ledger.due(), []);
    assert_eq!(ledger.step(2, Resimulated, Steps::due), []);
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_drain_after_the_live_step_still_ends_what_that_step_stopped() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.idle(0..1, Live);
    let _ = ledger.ask(0, Resimulated, SOUND);
    let _ = ledger.step(1, Live, |ledger| ledger.stop(SOUND));
    ledger.idle(2..30, Live);
    assert_eq!(outline(&ledger.due()), [("start", 12), ("end", 12)]);
}

#[test]
fn a_rerun_cue_has_first_claim_to_a_voice_even_without_a_drain() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.ask(0, Live, HANDLED);
    ledger.idle(1..2, Live);
    ledger.idle(0..1, Resimulated);
    let _ = ledger.ask(1, Resimulated, HANDLED);
    assert_eq!(ledger.ask(2, Live, HANDLED).verdict, Verdict::Forward);
}

#[test]
fn confirm_releases_frames_before_the_window_does() {
    let mut ledger = ledger(Policy::Confirmed);
    let _ = (ledger.ask(0, Live, SOUND), ledger.ask(1, Live, OTHER));
    let stops = ledger.step(2, Live, |ledger| [ledger.stop(SOUND), ledger.stop_all(4)]);
    assert_eq!((stops, ledger.due()), ([StopVerdict::Suppress; 2], vec![]));
    ledger.confirm(Frame(0));
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
    ledger.confirm(Frame(2));
    assert_eq!(outline(&ledger.due()), [("start", 13), ("stop", 12), ("stop all", 4)]);
}

#[test]
fn confirming_frames_that_have_not_run_loses_nothing() {
    let mut ledger = ledger(Policy::Confirmed);
    ledger.idle(0..1, Live);
    ledger.confirm(Frame(100));
    assert_eq!(ledger.ask(1, Skipped, SOUND).verdict, Verdict::Suppress(Refusal::Deferred));
}

#[test]
fn a_finished_voice_is_not_open_and_is_not_cancelled() {
    let mut ledger = ledger(Policy::Reconcile);
    let handle = ledger.ask(0, Live, SOUND).handle;
    ledger.finished(handle);
    ledger.idle(1..5, Live);
    ledger.idle(0..5, Resimulated);
    assert_eq!((ledger.due(), ledger.open_voices().count()), (vec![], 0));
}

#[test]
fn a_reset_flushes_or_drops_deferred_cues_and_lists_open_voices() {
    for policy in [Policy::Confirmed, Policy::Reconcile] {
        for (deferred, expected) in
            [(Deferred::Flush, (vec![("start", 12)], vec![12])), (Deferred::Drop, (vec![], vec![]))]
        {
            let mut ledger = ledger(policy);
            ledger.idle(0..1, Live);
            let _ = ledger.step(1, Skipped, |ledger| ledger.start(SOUND, 0, Loop));
            assert_eq!(reset(&mut ledger, deferred), expected, "{policy}");
        }
    }
}

#[test]
fn a_reset_cancels_a_wrong_voice_without_waiting_for_it_to_move() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = (ledger.ask(0, Live, OTHER), ledger.ask(1, Live, SOUND));
    ledger.idle(1..2, Resimulated);
    assert_eq!(reset(&mut ledger, Deferred::Drop), (vec![("cancel", 12)], vec![13]));
}

#[test]
fn a_cue_on_the_last_frame_there_is_does_not_hold_up_the_next_round() {
    let mut ledger = ledger(Policy::Confirmed);
    let _ = ledger.ask(u32::MAX, Live, OTHER);
    reset(&mut ledger, Deferred::Drop);
    let _ = ledger.ask(0, Live, SOUND);
    ledger.confirm(lux_core::Frame(0));
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_new_round_is_no_rollback_and_its_stops_reach_the_last_rounds_voices() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.step(0, Live, |ledger| ledger.start(HANDLED, 0, Loop));
    let _ = ledger.ask(1, Live, SOUND);
    ledger.idle(2..3, Skipped);
    ledger.idle(3..50, Live);
    reset(&mut ledger, Deferred::Flush);
    let stop = ledger.step(0, Live, |ledger| ledger.stop(HANDLED));
    assert_eq!((stop, ledger.ask(1, Live, SOUND).verdict), (StopVerdict::Forward, Verdict::Forward));
    assert!(ledger.open_voices().all(|sound| sound.key == SOUND));
    ledger.idle(2..3, Live);
    let _ = ledger.ask(2, Resimulated, OTHER);
    assert_eq!(outline(&ledger.due()), [("start", 13)]);
}

#[test]
fn a_copy_that_no_stop_can_reach_is_followed_only_while_it_can_be_rolled_back() {
    for (policy, at_first) in [(Policy::Stock, 1), (Policy::Reconcile, 2)] {
        let mut ledger = ledger(policy);
        ledger.step(0, Live, |ledger| [0; 2].map(|payload| ledger.start(SOUND, payload, OneShot).handle));
        assert_eq!(ledger.open_voices().count(), at_first);
        ledger.idle(1..9, Live);
        assert_eq!(ledger.open_voices().count(), 1);
    }
}

#[test]
fn calls_outside_a_step_are_forwarded_and_are_no_overflow() {
    for policy in Policy::ALL {
        let mut ledger = ledger(policy);
        ledger.idle(0..1, Skipped);
        assert_eq!(ledger.start(SOUND, 0, Unknown).verdict, Verdict::Forward);
        assert_eq!(
            (ledger.stop(SOUND), ledger.overflows(), ledger.open_voices().count()),
            (StopVerdict::Forward, 0, 0)
        );
    }
}

#[test]
fn it_holds_64_calls_on_every_frame_of_its_window() {
    let mut ledger = ledger(Policy::Reconcile);
    let mut run = |frame, kind| {
        ledger.step(frame, kind, |ledger| {
            (0..64).map(|_| ledger.start(SOUND, 0, Unknown).verdict).collect::<Vec<_>>()
        })
    };
    for live in 0..40_u32 {
        let reruns: Vec<_> =
            (live.saturating_sub(7)..live).flat_map(|frame| run(frame, Resimulated)).collect();
        assert!(reruns.iter().all(|verdict| matches!(verdict, Verdict::Suppress(Refusal::Repeat(_)))));
        run(live, Live);
    }
    assert_eq!(ledger.overflows(), 0);
}

/// A ledger whose frame 0 has used all its room, with the step still open.
fn full(policy: Policy) -> TestLedger {
    let mut ledger = Ledger::new(Settings { window: 1, ..settings(policy) }).unwrap();
    ledger.begin_step(Frame(0), Live).unwrap();
    (0..128).for_each(|_| _ = ledger.start(SOUND, 0, Unknown));
    assert_eq!(ledger.overflows(), 0);
    ledger
}

#[test]
fn past_its_capacity_it_forwards_live_calls_and_counts_them() {
    for policy in [Policy::Dedupe, Policy::Confirmed, Policy::Reconcile] {
        let mut ledger = full(policy);
        assert_eq!(ledger.start(OTHER, 0, Unknown).verdict, Verdict::Forward);
        assert_eq!(ledger.overflows(), 1);
        assert_eq!(ledger.stop(OTHER), StopVerdict::Forward);
    }
}

#[test]
fn a_cue_that_overflowed_is_not_doubled_by_a_rollback() {
    let mut ledger = full(Policy::Reconcile);
    let _ = ledger.start(OTHER, 0, Unknown);
    ledger.end_step().unwrap();
    assert_eq!((ledger.ask(0, Resimulated, OTHER).verdict, ledger.due()), (TOO_OLD, vec![]));
}

#[test]
fn a_stop_that_overflowed_leaves_no_deferred_start_to_play_for_ever() {
    let mut ledger = full(Policy::Confirmed);
    let _ = ledger.stop(SOUND);
    ledger.idle(1..3, Live);
    assert_eq!(ledger.due(), []);
}

#[test]
fn a_rollback_past_the_window_or_the_first_step_is_silent_and_says_so() {
    for (first, rerun) in [(0, 2), (9, 8)] {
        let mut ledger = ledger(Policy::Reconcile);
        ledger.idle(first..10, Live);
        let answers = ledger
            .step(rerun, Resimulated, |ledger| (ledger.start(SOUND, 0, Unknown).verdict, ledger.stop(SOUND)));
        assert_eq!((answers, ledger.overflows()), ((TOO_OLD, StopVerdict::Misuse(Misuse::TooFarBack)), 2));
    }
}

#[test]
fn a_full_list_of_voices_forgets_one_shots_before_loops() {
    let mut ledger = ledger(Policy::Stock);
    let looping = ledger.start(HANDLED, 0, Loop).handle;
    (0..2 * MAX_OPEN_VOICES).for_each(|_| _ = ledger.start(HANDLED, 0, OneShot));
    assert_eq!(ledger.overflows(), 0);
    (0..2 * MAX_OPEN_VOICES as u32)
        .for_each(|id| _ = ledger.start(Key { id: 100 + id, ..HANDLED }, 0, Unknown));
    assert_eq!(ledger.overflows(), MAX_OPEN_VOICES as u64 + 1);
    assert_eq!(ledger.open_voices().next().unwrap().handle, looping);
}

#[test]
fn loops_that_have_ended_make_room_for_others() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.step(0, Skipped, |ledger| ledger.start(SOUND, 0, Loop));
    for frame in 1..2 * MAX_LOOPS as u32 {
        let key = Key { id: 100 + frame, ..SOUND };
        let _ = ledger.step(frame, Skipped, |ledger| (ledger.start(key, 0, Loop), ledger.stop(key)));
    }
    ledger.idle(2 * MAX_LOOPS as u32..600, Live);
    assert_eq!((outline(&ledger.due()), ledger.overflows()), (vec![("start", 12)], 0));
}
