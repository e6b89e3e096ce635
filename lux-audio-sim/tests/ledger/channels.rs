//! `reconcile` with a hook's knowledge, on each kind of channel.

use lux_audio_sim::ledger::Playback::{Loop, OneShot, Unknown};
use lux_audio_sim::ledger::{Key, Policy, Refusal, StopVerdict, Verdict};
use lux_core::StepKind::{Live, Resimulated, Skipped};

use crate::hook::{HANDLED, LINE, SOUND, Steps, ledger, outline};

const OTHER_LINE: Key = Key { id: 13, ..LINE };

#[test]
fn live_copies_overlap_on_every_channel_unless_a_flagged_loop_would_be_out_of_reach() {
    for key in [SOUND, LINE, HANDLED] {
        for playback in [Unknown, OneShot, Loop] {
            let mut ledger = ledger(Policy::Reconcile);
            let [first, second] =
                [0, 600].map(|frame| ledger.step(frame, Live, |ledger| ledger.start(key, 0, playback)));
            match second.verdict {
                Verdict::Replace(older) => {
                    assert_eq!((key, playback, older.sound.handle), (SOUND, Loop, first.handle))
                }
                verdict => assert_eq!((verdict, (key, playback) == (SOUND, Loop)), (Verdict::Forward, false)),
            }
        }
    }
}

#[test]
fn a_cancelled_cue_that_comes_back_plays_again() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.ask(0, Live, SOUND);
    ledger.idle(1..4, Live);
    ledger.idle(0..4, Resimulated);
    assert_eq!(outline(&ledger.due()), [("cancel", 12)]);
    let _ = ledger.ask(0, Resimulated, SOUND);
    ledger.idle(1..4, Resimulated);
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_missed_stop_goes_out_when_the_rollback_has_caught_up() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.ask(0, Live, SOUND);
    ledger.idle(1..5, Live);
    assert_eq!(ledger.step(2, Resimulated, |ledger| ledger.stop(SOUND)), StopVerdict::Suppress);
    ledger.idle(3..5, Resimulated);
    assert_eq!(outline(&ledger.due()), [("end", 12)]);
}

#[test]
fn a_stop_that_would_hit_a_later_voice_is_suppressed() {
    for (stopped, later) in [(SOUND, SOUND), (LINE, OTHER_LINE), (HANDLED, HANDLED)] {
        let mut ledger = ledger(Policy::Reconcile);
        ledger.idle(0..1, Live);
        let _ = ledger.ask(1, Live, later);
        assert_eq!(ledger.step(0, Resimulated, |ledger| ledger.stop(stopped)), StopVerdict::Suppress);
    }
}

#[test]
fn a_stop_of_a_voice_that_the_ledger_never_saw_is_forwarded() {
    for key in [SOUND, LINE, HANDLED] {
        assert_eq!(ledger(Policy::Reconcile).step(0, Live, |ledger| ledger.stop(key)), StopVerdict::Forward);
    }
}

#[test]
fn stop_all_ends_one_owners_voices_on_every_channel() {
    for policy in [Policy::Stock, Policy::Reconcile] {
        let mut ledger = ledger(policy);
        let opponents = Key { owner: 1, ..SOUND };
        ledger
            .step(0, Live, |ledger| [SOUND, LINE, opponents].map(|key| ledger.start(key, 0, Unknown).handle));
        assert_eq!(ledger.step(1, Live, |ledger| ledger.stop_all(0)), StopVerdict::Forward);
        assert_eq!(ledger.open_voices().map(|sound| sound.key).collect::<Vec<_>>(), [opponents]);
    }
}

#[test]
fn a_late_stop_all_spares_the_voices_of_later_frames() {
    let mut ledger = ledger(Policy::Reconcile);
    let _ = ledger.ask(0, Live, SOUND);
    ledger.idle(1..2, Live);
    let _ = ledger.ask(2, Live, OTHER_LINE);
    assert_eq!(ledger.step(1, Resimulated, |ledger| ledger.stop_all(0)), StopVerdict::Suppress);
    let _ = ledger.ask(2, Resimulated, OTHER_LINE);
    assert_eq!(outline(&ledger.due()), [("end", 12)]);
}

#[test]
fn only_a_known_loop_starts_again_after_a_wrong_stop() {
    for (playback, expected) in [(Loop, vec![("start", 12)]), (Unknown, vec![])] {
        let mut ledger = ledger(Policy::Reconcile);
        let _ = ledger.step(0, Live, |ledger| ledger.start(SOUND, 0, playback));
        let _ = ledger.step(1, Live, |ledger| ledger.stop_all(0));
        ledger.idle(1..2, Resimulated);
        ledger.idle(2..3, Live);
        assert_eq!(outline(&ledger.due()), expected);
    }
}

#[test]
fn a_skipped_cue_is_not_started_on_the_guess_that_it_loops() {
    let mut ledger = ledger(Policy::Reconcile);
    assert_eq!(ledger.ask(0, Skipped, SOUND).verdict, Verdict::Suppress(Refusal::Hidden));
    ledger.idle(1..2, Live);
    assert_eq!(ledger.due(), []);
}

#[test]
fn a_cancel_that_would_hit_a_newer_copy_is_reported_and_not_sent() {
    let mut ledger = ledger(Policy::Reconcile);
    let mut ask = |frame, kind| ledger.step(frame, kind, |ledger| ledger.start(SOUND, 0, OneShot).handle);
    let _ = (ask(0, Live), ask(1, Live));
    ledger.idle(2..4, Live);
    ledger.idle(0..1, Resimulated);
    let _ = ledger.step(1, Resimulated, |ledger| ledger.start(SOUND, 0, OneShot));
    ledger.idle(2..4, Resimulated);
    assert_eq!(outline(&ledger.due()), [("out of reach", 12)]);
}

#[test]
fn a_late_line_plays_though_a_newer_one_has() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.idle(0..1, Live);
    let _ = ledger.ask(1, Live, OTHER_LINE);
    let _ = (ledger.ask(0, Resimulated, LINE), ledger.ask(1, Resimulated, OTHER_LINE));
    assert_eq!(outline(&ledger.due()), [("start", 12)]);
}

#[test]
fn a_late_copy_that_is_already_stopped_does_not_cut_off_a_newer_one() {
    let mut ledger = ledger(Policy::Reconcile);
    ledger.idle(0..1, Live);
    let _ = ledger.ask(1, Live, SOUND);
    let _ = ledger.step(0, Resimulated, |ledger| (ledger.start(SOUND, 0, Unknown), ledger.stop(SOUND)));
    let _ = ledger.ask(1, Resimulated, SOUND);
    assert_eq!(outline(&ledger.due()), [("dropped", 12)]);
}
