//! The four simple policies, each with its known weakness.

use lux_audio_sim::driver::EndReason::Stopped;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::CueGate::{Deduped, Deferred, Submitted, Suppressed};

use crate::host::Tool::{Rewind, Rollback, Skip};
use crate::host::{A, B, LOOP, Script, script, start, stop};

#[test]
fn stock_plays_every_request_of_every_step() {
    let heard =
        script([start(10, A)]).tool(8, Skip(4)).tool(10, Rollback(5)).tool(12, Rewind(7)).run(Policy::Stock);
    assert_eq!(heard.starts(), [(A, 10, 2), (A, 10, 4), (A, 10, 0)]);
}

#[test]
fn stock_stops_only_the_newest_copy_and_then_nothing() {
    let heard = script([start(1, LOOP), start(2, LOOP), stop(3, LOOP), stop(4, LOOP)]).run(Policy::Stock);
    assert_eq!((heard.cuts(), heard.playing), (vec![(3, 2, Stopped)], vec![LOOP]));
}

#[test]
fn mute_hidden_plays_on_live_steps_only() {
    let script =
        script([start(2, A), start(10, A)]).tool(4, Rollback(3)).tool(8, Skip(4)).tool(12, Rewind(7));
    assert_eq!(
        script.run(Policy::MuteHidden).gates(),
        [(2, Submitted), (2, Suppressed), (10, Suppressed), (10, Suppressed)]
    );
}

#[test]
fn mute_hidden_stops_on_live_steps_only() {
    let heard = script([start(2, LOOP), stop(10, LOOP).learnt_before(12)]).run(Policy::MuteHidden);
    assert_eq!(heard.counts.orphaned, 1);
    assert_eq!(script([start(2, LOOP), stop(10, LOOP)]).run(Policy::MuteHidden).cuts(), [(10, 2, Stopped)]);
}

#[test]
fn dedupe_counts_the_occurrences_on_a_frame() {
    let script = script([start(10, A), start(10, A).learnt_before(12)]).tool(14, Rollback(5));
    let gates = [Submitted, Deduped, Submitted, Deduped, Deduped].map(|gate| (10, gate));
    assert_eq!(script.run(Policy::Dedupe).gates(), gates);
}

#[test]
fn dedupe_remembers_a_cue_that_went_away_and_came_back() {
    let script = script([start(10, A).retracted_before(11), start(10, A).learnt_before(17)]);
    assert_eq!(script.run(Policy::Dedupe).gates(), [(10, Submitted), (10, Deduped)]);
}

#[test]
fn dedupe_plays_skipped_steps_and_not_revisited_ones() {
    let heard = script([start(10, A)]).tool(5, Skip(10)).tool(30, Rewind(35)).run(Policy::Dedupe);
    assert_eq!(heard.gates(), [(10, Submitted), (10, Deduped)]);
}

#[test]
fn dedupe_sends_a_repeated_stop_which_hits_a_later_copy() {
    let script = script([start(8, LOOP), stop(9, LOOP), start(10, LOOP)]).tool(12, Rollback(3));
    assert_eq!(script.run(Policy::Dedupe).cuts(), [(9, 8, Stopped), (12, 10, Stopped)]);
}

#[test]
fn dedupe_leaves_a_ghost_of_a_cue_that_moves() {
    let script = script([start(10, A).retracted_before(13), start(11, A).learnt_before(13)]);
    assert_eq!(script.run(Policy::Dedupe).counts.ghost, 1);
}

#[test]
fn confirmed_is_late_by_the_window() {
    for window in [0, 1, 7] {
        let heard = Script { window, ..script([start(10, LOOP), stop(20, LOOP)]) }.run(Policy::Confirmed);
        assert_eq!(heard.gates(), [(10, Deferred), (10, Submitted)]);
        assert_eq!(
            (heard.starts(), heard.cuts()),
            (vec![(LOOP, 10, window)], vec![(20 + window, 10, Stopped)])
        );
    }
}

#[test]
fn confirmed_plays_only_the_last_run_of_a_frame() {
    let script = script([start(10, A).retracted_before(17), start(10, B).learnt_before(17)]);
    assert_eq!(script.run(Policy::Confirmed).starts(), [(B, 10, 7)]);
}

#[test]
fn confirmed_loses_nothing_that_is_still_deferred_at_the_end() {
    let heard = script([start(55, A)]).run(Policy::Confirmed);
    assert_eq!((heard.gates(), heard.counts.lost), (vec![(55, Deferred)], 0));
}

#[test]
fn confirmed_repeats_neither_start_nor_stop_after_a_rewind() {
    let script = script([start(5, LOOP), stop(6, LOOP), start(7, LOOP), start(18, A)]).tool(20, Rewind(18));
    let heard = script.run(Policy::Confirmed);
    assert_eq!(heard.starts(), [(LOOP, 5, 7), (LOOP, 7, 7), (A, 18, 7)]);
    assert_eq!(heard.cuts(), [(13, 5, Stopped)]);
}
