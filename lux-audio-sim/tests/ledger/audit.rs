//! The seven counts, on runs written out by hand.

use lux_audio_sim::VoiceHandle;
use lux_audio_sim::audit::EndReason::{self, Cancelled, Finished, Stolen, Stopped};
use lux_audio_sim::audit::{Audit, Counts, Fault, Finding, Heard};
use lux_audio_sim::ledger::Key;
use lux_core::{Frame, Tick};

use crate::hook::SOUND;

const TEN: Frame = Frame(10);

fn started(voice: u32) -> Heard {
    Heard::Started { key: SOUND, frame: TEN, voice, handle: VoiceHandle(voice), late: 0, loops: true }
}

fn ended(voice: u32, reason: EndReason) -> Heard {
    Heard::Ended { voice, reason }
}

/// An audit with `wanted` true cues on frame 10.
fn audit(wanted: usize, heard: &[Heard]) -> Audit {
    let mut audit = Audit::default();
    (0..wanted).for_each(|_| audit.true_start(TEN, SOUND));
    heard.iter().for_each(|&heard| audit.hear(Tick(12), heard));
    audit
}

fn faults(audit: Audit) -> Vec<Fault> {
    let mut found = Vec::new();
    let counts = audit.finish(Frame(20), |finding| found.push(finding.fault));
    assert!(
        Fault::ALL
            .iter()
            .all(|fault| counts.of(*fault) == found.iter().filter(|&other| other == fault).count() as u64)
    );
    found
}

#[test]
fn a_voice_with_no_true_cue_is_a_ghost_unless_it_was_cut_short() {
    for (reason, fault) in [
        (Finished, Fault::Ghost),
        (Stolen, Fault::Ghost),
        (Stopped, Fault::Cancelled),
        (Cancelled, Fault::Cancelled),
    ] {
        assert_eq!(faults(audit(0, &[started(1), ended(1, reason)])), [fault]);
    }
    assert_eq!(faults(audit(0, &[started(1)])), [Fault::Ghost]);
}

#[test]
fn a_cancelled_voice_neither_doubles_nor_serves_a_cue() {
    assert_eq!(faults(audit(1, &[started(1), ended(1, Cancelled)])), [Fault::Cancelled, Fault::Lost]);
    assert_eq!(faults(audit(1, &[started(1), started(2), ended(1, Cancelled)])), [Fault::Cancelled]);
}

#[test]
fn a_start_past_the_true_number_is_doubled() {
    assert_eq!(faults(audit(2, &[started(1), started(2)])), []);
    assert_eq!(faults(audit(2, &[started(1), ended(1, Finished), started(2), started(3)])), [Fault::Doubled]);
}

#[test]
fn a_voice_that_was_stopped_earlier_does_not_make_a_start_doubled() {
    assert_eq!(faults(audit(1, &[started(1), ended(1, Stopped), started(2)])), []);
    assert_eq!(faults(audit(1, &[started(1), started(2), ended(1, Stopped)])), [Fault::Doubled]);
}

#[test]
fn each_true_cue_short_of_a_voice_is_lost() {
    assert_eq!(faults(audit(3, &[started(1)])), [Fault::Lost; 2]);
}

#[test]
fn a_muted_skipped_or_deferred_cue_is_not_lost() {
    assert_eq!(faults(audit(1, &[Heard::Muted { key: SOUND, frame: TEN }])), []);
    assert_eq!(faults(audit(1, &[Heard::Deferred { key: SOUND, frame: TEN }])), []);
    for (skipped, expected) in [(&[12, 9, 10, 11, 9][..], vec![]), (&[8, 9, 11], vec![Fault::Lost])] {
        let mut audit = audit(1, &[]);
        skipped.iter().for_each(|&frame| audit.skipped(Frame(frame)));
        assert_eq!(faults(audit), expected);
    }
}

#[test]
fn a_deferred_cue_that_never_plays_is_lost_once_its_frame_is_settled() {
    let mut audit = audit(1, &[Heard::Deferred { key: SOUND, frame: TEN }]);
    audit.settle_before(Frame(11), |_| {});
    assert_eq!(faults(audit), [Fault::Lost]);
}

#[test]
fn a_voice_belongs_to_the_last_cue_that_claimed_it() {
    assert_eq!(
        faults(audit(1, &[started(1), Heard::Kept { frame: Frame(11), voice: 1 }])),
        [Fault::Lost, Fault::Ghost]
    );
}

#[test]
fn a_loop_is_orphaned_if_its_last_true_request_is_a_stop() {
    let mut stopped = audit(1, &[started(1)]);
    stopped.true_stop(TEN, SOUND);
    assert_eq!(faults(stopped.clone()), [Fault::Orphaned]);
    stopped.true_start(Frame(11), SOUND);
    assert_eq!(faults(stopped), [Fault::Lost]);
}

#[test]
fn the_truth_ends_with_the_run_and_can_be_taken_back() {
    let mut audit = audit(1, &[]);
    audit.true_start(Frame(11), SOUND);
    audit.forget_truth_from(Frame(11));
    audit.true_start(Frame(20), SOUND);
    assert_eq!(faults(audit), [Fault::Lost]);
}

#[test]
fn the_peaks_are_the_latest_start_and_the_busiest_tick() {
    let mut audit = Audit::default();
    for (voice, (tick, late)) in (0..).zip([(0, 1), (0, 5), (3, 0), (3, 0), (3, 2), (4, 0)]) {
        let handle = VoiceHandle(voice);
        audit.hear(Tick(tick), Heard::Started { key: SOUND, frame: TEN, voice, handle, late, loops: false });
    }
    let counts = audit.finish(Frame(20), |_| {});
    assert_eq!((counts.max_late, counts.peak_starts), (5, 3));
}

#[test]
fn a_finding_names_its_cue_and_its_voice() {
    let other = Key { id: 99, ..SOUND };
    let mut audit = audit(1, &[started(1), started(2)]);
    audit.true_start(TEN, other);
    let mut found = Vec::new();
    audit.finish(Frame(20), |finding| found.push(finding));
    let doubled = Finding {
        fault: Fault::Doubled,
        key: SOUND,
        frame: TEN,
        tick: Some(Tick(12)),
        handle: Some(VoiceHandle(2)),
    };
    assert_eq!(
        found,
        [doubled, Finding { fault: Fault::Lost, key: other, frame: TEN, tick: None, handle: None }]
    );
}

#[test]
fn merged_counts_add_their_faults_and_keep_the_larger_peaks() {
    let one =
        Counts { cancelled: 1, ghost: 2, doubled: 3, lost: 4, orphaned: 5, max_late: 6, peak_starts: 7 };
    assert_eq!(one.merge(one), Counts { cancelled: 2, ghost: 4, doubled: 6, lost: 8, orphaned: 10, ..one });
    assert!(!one.is_clean() && Counts { cancelled: 1, max_late: 1, ..Counts::default() }.is_clean());
}
