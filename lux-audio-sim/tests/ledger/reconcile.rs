//! The rules of `reconcile`, with full knowledge.

use lux_audio_sim::driver::EndReason::{Cancelled, Stolen, Stopped};
use lux_audio_sim::sound_path::CueGate::{Deduped, Deferred, Muted, Submitted, Suppressed};
use lux_audio_sim::sound_path::Knowledge;

use crate::host::Tool::{Mute, Rewind, Rollback, Skip};
use crate::host::{A, B, Entry, LONG, LOOP, Outcome, SHORT, Script, script, start, stop};

/// A cue predicted on one frame that proves, before frame `known`, to be on another.
fn moves(cue: u32, from: u32, to: u32, known: u32) -> [Entry; 2] {
    [start(from, cue).retracted_before(known), start(to, cue).learnt_before(known)]
}

/// For each cue line, the place of the first line with its handle.
fn voices(heard: &Outcome) -> Vec<usize> {
    heard
        .cues()
        .map(|(_, line)| heard.cues().position(|(_, first)| first.handle == line.handle).unwrap())
        .collect()
}

#[test]
fn a_cue_that_moves_up_to_three_frames_keeps_its_voice() {
    for to in 7..=13 {
        // The first correction reruns the new frame, and the second has yet to reach it.
        for known in [14, 11] {
            let heard = script(moves(A, 10, to, known)).tool(known, Rollback(4)).reconciled();
            assert_eq!(heard.gates(), [(10, Submitted), (to, Deduped)]);
            assert_eq!(voices(&heard), [0, 0]);
            assert_eq!((heard.counts.is_clean(), heard.counts.ghost, heard.counts.cancelled), (true, 0, 0));
        }
    }
}

#[test]
fn a_cue_that_moves_four_frames_is_another_cue() {
    for (to, known, late) in [(6, 11, 5), (14, 11, 0), (14, 15, 1)] {
        let heard = script(moves(A, 10, to, known)).reconciled();
        assert_eq!(heard.starts(), [(A, 10, 0), (A, to, late)]);
        assert_eq!(heard.cuts(), [(known.max(13), 10, Cancelled)]);
    }
}

#[test]
fn the_nearest_frames_pair_first_whatever_their_order() {
    let [old, nearer] = moves(A, 12, 13, 15);
    let heard = script([old, start(10, A).learnt_before(15), nearer]).reconciled();
    assert_eq!(heard.gates(), [(12, Submitted), (10, Submitted), (13, Deduped)]);
}

#[test]
fn of_two_old_cues_the_farther_is_cancelled() {
    let [nearer, new] = moves(A, 13, 12, 15);
    let heard = script([start(10, A).retracted_before(15), nearer, new]).reconciled();
    assert_eq!(heard.cuts(), [(15, 10, Cancelled)]);
}

#[test]
fn a_cue_can_move_again_in_each_rollback() {
    let entries = [
        start(10, A).retracted_before(14),
        start(13, A).learnt_before(14).retracted_before(18),
        start(16, A).learnt_before(18),
    ];
    assert_eq!(script(entries).reconciled().gates(), [(10, Submitted), (13, Deduped), (16, Deduped)]);
}

#[test]
fn a_moved_cue_keeps_a_voice_that_has_finished() {
    let heard = script(moves(SHORT, 10, 11, 15)).reconciled();
    assert_eq!((voices(&heard), heard.counts.is_clean()), (vec![0, 0], true));
}

#[test]
fn two_equal_cues_on_a_frame_each_keep_their_own_voice() {
    let heard = script([start(10, A), start(10, A)]).tool(12, Rollback(3)).tool(13, Rollback(4)).reconciled();
    assert_eq!(voices(&heard), [0, 1, 0, 1, 0, 1]);
}

#[test]
fn a_wrong_second_copy_on_one_frame_is_taken_back() {
    for cue in [A, LOOP] {
        let heard = script([start(10, cue), start(10, cue).retracted_before(14)]).reconciled();
        assert_eq!((heard.counts.cancelled, heard.counts.is_clean()), (1, true));
    }
}

#[test]
fn a_wrong_one_shot_that_finishes_before_the_correction_is_a_ghost() {
    assert_eq!(script([start(10, SHORT).retracted_before(15)]).reconciled().counts.ghost, 1);
}

#[test]
fn a_cue_that_comes_back_plays_again_only_if_it_was_cancelled() {
    let comes_back =
        |cue| script([start(10, cue).retracted_before(11), start(10, cue).learnt_before(17)]).reconciled();
    assert_eq!(comes_back(A).starts(), [(A, 10, 0), (A, 10, 7)]);
    assert_eq!(comes_back(SHORT).starts(), [(SHORT, 10, 0)]);
}

#[test]
fn a_new_cue_starts_late_even_if_a_stop_ends_it_at_once() {
    for cue in [A, LOOP] {
        let heard = script([start(10, cue).learnt_before(14), stop(12, cue)]).reconciled();
        assert_eq!((heard.starts(), heard.cuts()), (vec![(cue, 10, 4)], vec![(14, 10, Stopped)]));
    }
}

#[test]
fn a_late_copy_that_is_already_stopped_leaves_a_newer_one_alone() {
    let heard = script([start(10, LOOP).learnt_before(14), stop(11, LOOP), start(12, LOOP)]).reconciled();
    assert_eq!((heard.cuts(), heard.playing), (vec![(14, 10, Stopped)], vec![LOOP]));
}

#[test]
fn a_missed_stop_goes_out_late() {
    for cue in [A, LOOP] {
        assert_eq!(
            script([start(2, cue), stop(10, cue).learnt_before(14)]).reconciled().cuts(),
            [(14, 2, Stopped)]
        );
    }
}

#[test]
fn a_missed_stop_reaches_a_voice_that_moved() {
    let [old, new] = moves(LOOP, 10, 9, 14);
    assert_eq!(script([old, new, stop(11, LOOP).learnt_before(14)]).reconciled().cuts(), [(14, 10, Stopped)]);
}

#[test]
fn a_repeated_stop_spares_a_later_copy() {
    for cue in [A, LOOP] {
        let heard = script([start(8, cue), stop(9, cue), start(10, cue)]).tool(12, Rollback(5)).reconciled();
        assert_eq!(heard.cuts(), [(9, 8, Stopped)]);
    }
}

#[test]
fn a_stop_reaches_only_the_newest_copy_of_a_one_shot_as_in_the_game() {
    for window in [0, 7, 30] {
        let script =
            Script { window, ..script([start(1, LONG), start(2, LONG), stop(20, LONG), stop(21, LONG)]) };
        assert_eq!(script.reconciled().cuts(), [(20, 2, Stopped)]);
    }
}

#[test]
fn a_stop_goes_by_frame_and_not_by_which_copy_started_last() {
    let late = start(10, A).learnt_before(14);
    assert_eq!(script([late, start(12, A), stop(13, A)]).reconciled().cuts(), [(13, 12, Stopped)]);
    assert_eq!(script([late, start(12, A), stop(30, A)]).reconciled().cuts(), [(30, 12, Stopped)]);
    let missed = stop(13, A).learnt_before(14);
    assert_eq!(script([start(1, A), late, missed]).reconciled().cuts(), [(14, 10, Stopped)]);
}

#[test]
fn a_loop_whose_stop_was_wrong_starts_again_with_its_first_frame() {
    for began in [2, 28] {
        let heard = script([start(began, LOOP), stop(30, LOOP).retracted_before(33)]).reconciled();
        assert_eq!(heard.starts(), [(LOOP, began, 0), (LOOP, began, 33 - began)]);
        assert_eq!((heard.playing, heard.counts.is_clean()), (vec![LOOP], true));
    }
}

#[test]
fn a_one_shot_whose_stop_was_wrong_does_not_start_again() {
    assert_eq!(
        script([start(2, LONG), stop(30, LONG).retracted_before(33)]).reconciled().starts(),
        [(LONG, 2, 0)]
    );
}

#[test]
fn a_loop_does_not_start_again_for_a_stop_that_moved_to_the_live_frame() {
    let script = script([start(2, LOOP), stop(30, LOOP).retracted_before(33), stop(33, LOOP)]);
    assert_eq!(script.reconciled().starts(), [(LOOP, 2, 0)]);
}

#[test]
fn a_loop_comes_back_when_the_copy_that_took_over_proves_wrong() {
    let guess = script([start(2, LOOP), start(30, LOOP).retracted_before(31)]);
    let heard = Script { knowledge: Knowledge::Hook, ..guess }.reconciled();
    assert_eq!(heard.cuts(), [(30, 2, Stopped), (31, 30, Cancelled)]);
    assert_eq!(heard.starts().last(), Some(&(LOOP, 2, 29)));
}

#[test]
fn a_loop_that_true_cues_steal_is_not_started_again() {
    for began in [2, 9] {
        let flood = std::iter::repeat_n(start(10, A), 64);
        let script = script(flood.chain([start(began, LOOP), stop(11, LOOP).retracted_before(12)]));
        let heard = script.tool(12, Rollback(4)).reconciled();
        assert_eq!((heard.cuts(), heard.starts().len()), (vec![(10, began, Stolen)], 65));
    }
}

#[test]
fn a_skip_starts_the_loops_that_are_running_at_its_end() {
    let heard = script([start(10, LOOP), stop(12, LOOP), start(15, A), start(20, LOOP)])
        .tool(5, Skip(35))
        .reconciled();
    assert_eq!(heard.gates(), [(10, Deferred), (15, Suppressed), (20, Deferred), (20, Submitted)]);
    assert_eq!(heard.starts(), [(LOOP, 20, 20)]);
}

#[test]
fn a_skip_sends_its_stops() {
    assert_eq!(
        script([start(1, LOOP), stop(12, LOOP)]).tool(5, Skip(35)).reconciled().cuts(),
        [(5, 1, Stopped)]
    );
}

#[test]
fn a_rollback_over_skipped_frames_does_not_let_their_cues_out() {
    let script =
        script([start(10, B).learnt_before(13), start(38, A)]).tool(5, Skip(35)).tool(6, Rollback(7));
    assert_eq!(script.reconciled().gates(), [(10, Suppressed), (38, Suppressed), (38, Suppressed)]);
}

#[test]
fn a_cue_that_moves_from_a_skipped_frame_to_a_live_one_plays() {
    assert_eq!(script(moves(A, 39, 40, 42)).tool(5, Skip(35)).reconciled().starts(), [(A, 40, 2)]);
}

#[test]
fn a_rewind_ends_what_began_after_its_target_and_plays_it_again() {
    let heard = script([start(1, LONG), start(5, A), start(18, LOOP)])
        .tool(30, Rewind(28))
        .tool(38, Rollback(7))
        .reconciled();
    assert_eq!(heard.cuts(), [(30, 5, Cancelled), (30, 18, Cancelled)]);
    assert_eq!(heard.starts(), [(LONG, 1, 0), (A, 5, 0), (LOOP, 18, 0), (A, 5, 0), (LOOP, 18, 0)]);
    assert!(heard.counts.is_clean());
}

#[test]
fn a_rewind_does_not_repeat_a_one_shot_that_had_ended() {
    assert_eq!(script([start(5, SHORT)]).tool(30, Rewind(28)).reconciled().starts(), [(SHORT, 5, 0)]);
}

#[test]
fn a_rewind_into_a_loop_that_has_ended_starts_it_until_its_stop() {
    let heard = script([start(6, LOOP), stop(15, LOOP)]).tool(30, Rewind(20)).reconciled();
    assert_eq!(
        (heard.starts(), heard.cuts()),
        (vec![(LOOP, 6, 0), (LOOP, 6, 4)], vec![(15, 6, Stopped), (35, 6, Stopped)])
    );
}

#[test]
fn a_revisited_step_plays_what_was_skipped_or_muted() {
    let script =
        script([start(3, A), start(10, B)]).tool(0, Mute(true)).tool(5, Mute(false)).tool(5, Skip(10));
    assert_eq!(script.tool(10, Rewind(20)).reconciled().starts(), [(A, 3, 0), (B, 10, 0)]);
}

#[test]
fn a_muted_cue_is_not_played_by_a_later_rollback() {
    let script = script([start(10, A), start(10, LOOP)])
        .tool(10, Mute(true))
        .tool(11, Mute(false))
        .tool(12, Rollback(3));
    let heard = script.reconciled();
    assert_eq!(heard.gates(), [(10, Muted), (10, Muted), (10, Deduped), (10, Deduped)]);
    assert!(heard.counts.is_clean());
}

#[test]
fn a_muted_copy_of_a_loop_ends_no_voice() {
    let script = script([start(2, LOOP), start(10, LOOP), stop(20, LOOP)]).tool(5, Mute(true));
    assert_eq!(script.reconciled().cuts(), [(20, 2, Stopped)]);
}

#[test]
fn the_longest_window_works() {
    let entries = [start(1, LONG), start(2, LOOP).learnt_before(3602), start(3000, B)];
    let heard =
        Script { frames: 3610, window: 3600, ..script(entries) }.tool(3601, Rollback(3600)).reconciled();
    assert_eq!(heard.starts(), [(LONG, 1, 0), (B, 3000, 0), (LOOP, 2, 3600)]);
}
