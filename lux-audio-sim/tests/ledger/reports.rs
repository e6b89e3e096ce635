//! Faults that other projects have reported, each reduced to its smallest case.

use lux_audio_sim::driver::EndReason::{Cancelled, Stopped};
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::Knowledge;

use crate::host::Tool::{Rollback, Skip};
use crate::host::{A, B, LONG, LOOP, Script, script, start, stop};

/// Ikemen GO 3426.
#[test]
fn a_rollback_over_a_cue_neither_repeats_nor_stops_it() {
    for (depth, doubled_by_stock) in [(1, 0), (2, 1), (3, 1)] {
        let script = script([start(10, A)]).tool(12, Rollback(depth));
        let mended = script.reconciled();
        assert_eq!((mended.starts(), mended.cuts()), (vec![(A, 10, 0)], vec![]));
        assert_eq!(script.run(Policy::Stock).counts.doubled, doubled_by_stock);
    }
}

/// OpenOMF 848.
#[test]
fn a_wrong_cue_is_cancelled_and_the_right_one_starts_late() {
    let script = script([start(10, A).retracted_before(13), start(10, B).learnt_before(13)]);
    let mended = script.reconciled();
    assert_eq!(mended.starts(), [(A, 10, 0), (B, 10, 3)]);
    assert_eq!(mended.cuts(), [(13, 10, Cancelled)]);
    assert_eq!(script.run(Policy::Stock).counts.ghost, 1);
}

/// Hub OS 138.
#[test]
fn a_cue_that_only_the_correction_has_is_not_lost() {
    let script = script([start(10, A).learnt_before(13)]);
    assert_eq!(script.reconciled().starts(), [(A, 10, 3)]);
    assert_eq!(script.run(Policy::MuteHidden).counts.lost, 1);
}

/// OpenLiero 92.
#[test]
fn right_predictions_are_heard_once_under_every_policy() {
    for policy in Policy::ALL {
        let heard = script([start(10, A), start(10, A), start(12, B), start(14, A)]).run(policy);
        let cues: Vec<_> = heard.starts().iter().map(|&(cue, frame, _)| (cue, frame)).collect();
        assert_eq!(cues, [(A, 10), (A, 10), (B, 12), (A, 14)], "{policy}");
        assert!(heard.counts.is_clean(), "{policy}");
    }
}

/// Slippi 299f6ed.
#[test]
fn a_rollback_over_a_loops_start_strands_no_voice() {
    for (back_to, orphaned_by_stock) in [(7, 1), (9, 0)] {
        let script = script([start(8, LOOP), stop(10, LOOP)]).tool(10, Rollback(10 - back_to));
        let mended = script.reconciled();
        assert_eq!((mended.cuts(), mended.playing), (vec![(10, 8, Stopped)], vec![]));
        assert_eq!(script.run(Policy::Stock).counts.orphaned, orphaned_by_stock);
    }
}

/// The notes of sc6-rollback.
#[test]
fn a_late_copy_of_a_loop_leaves_no_older_one_behind() {
    let late = script([start(5, LOOP), start(10, LOOP).learnt_before(13), stop(20, LOOP)]);
    let heard = Script { knowledge: Knowledge::Hook, ..late }.reconciled();
    assert_eq!((heard.cuts(), heard.playing), (vec![(13, 5, Stopped), (20, 10, Stopped)], vec![]));
}

/// ET: Legacy 2260.
#[test]
fn a_skip_starts_no_burst_and_leaves_a_long_voice_playing() {
    let script = script([start(0, LONG), start(10, A), start(20, A), start(30, A)]).tool(5, Skip(35));
    assert_eq!(script.run(Policy::Stock).counts.peak_starts, 3);
    for policy in [Policy::MuteHidden, Policy::Reconcile] {
        let gated = script.run(policy);
        assert_eq!((gated.starts(), gated.counts.lost, gated.playing), (vec![(LONG, 0, 0)], 0, vec![LONG]));
    }
}
