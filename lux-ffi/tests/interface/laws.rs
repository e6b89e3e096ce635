//! The ledger's laws through C, on seeded matches of the tests' own game.

use std::ops::Range;

use lux_ffi::LuxStepKind::{Live, Resimulated};
use lux_ffi::*;

use crate::game::{Call, Cue, EFFECT, EVERY_ID, Mixer, Played, SOUND, VALUE, VOICE};
use crate::hook::{Hook, Match, WINDOW, play};
use crate::{answer, key, new_ledger, ok, start};

const SWING: Cue = Cue { channel: SOUND, owner: 1, id: 73, sub_id: 0 };
const HUM: Cue = Cue { id: 100, ..SWING };

/// `LUX_RUNS=100000` gives the manual's figures.
fn seeds() -> Range<u64> {
    0..std::env::var("LUX_RUNS").map_or(2000, |runs| runs.parse().unwrap())
}

#[derive(Debug, Default, PartialEq)]
struct Faults {
    doubled: usize,
    lost: usize,
    orphaned: usize,
    silenced: usize,
    cut: usize,
    stale: usize,
}

fn copies(mixer: &Mixer, cue: Cue) -> impl Iterator<Item = &Played> {
    mixer.copies.iter().filter(move |copy| copy.cue == cue)
}

fn names(stop: Call, cue: Cue) -> bool {
    match stop {
        Call::StopAll(owner) => owner == cue.owner,
        Call::Stop(named) => {
            (named.channel, named.owner) == (cue.channel, cue.owner) && [cue.id, EVERY_ID].contains(&named.id)
        }
        _ => false,
    }
}

impl Faults {
    fn add(&mut self, Match { heard, truth, asked, withdrawn, .. }: &Match) {
        let mut cues: Vec<_> = heard.copies.iter().chain(&truth.copies).map(|copy| copy.cue).collect();
        cues.sort();
        cues.dedup();
        let was_asked_to_stop = |cue, ticks: Range<usize>| {
            asked.iter().any(|&(tick, _, call)| ticks.contains(&tick) && names(call, cue))
        };
        for cue in cues {
            if cue.loops() {
                let [is_heard, is_true] = [heard, truth].map(|mixer| mixer.loops().contains(&cue));
                self.orphaned += usize::from(is_heard && !is_true);
                self.silenced += usize::from(is_true && !is_heard);
                continue;
            }
            let guesses = withdrawn.iter().filter(|&&guess| guess == cue).count();
            self.doubled += copies(heard, cue).count().saturating_sub(copies(truth, cue).count() + guesses);

            // A cue that came late with a stop behind it was over before it could be known.
            let is_due = |copy: &&Played| !was_asked_to_stop(cue, copy.began + 1..copy.began + WINDOW + 1);
            let due = copies(truth, cue).filter(is_due).count();
            self.lost += due.saturating_sub(copies(heard, cue).count());

            // A stop of a wrong line or effect cannot help reaching its neighbours.
            let is_neighbour = |guess: &Cue| {
                (guess.channel, guess.owner) == (cue.channel, cue.owner)
                    && (cue.channel == VOICE || cue.channel == EFFECT && guess.id == cue.id)
            };
            let is_cancelled =
                |copy: &&Played| copy.stopped.is_some_and(|tick| !was_asked_to_stop(cue, tick..tick + 1));
            if !withdrawn.iter().any(is_neighbour) {
                let cancelled = copies(heard, cue).filter(is_cancelled).count();
                let whole = copies(heard, cue).count() - cancelled;
                self.cut += cancelled.saturating_sub(guesses).max(due.saturating_sub(whole).min(cancelled));
            }
        }
        self.stale += usize::from(heard.values != truth.values);
    }
}

#[test]
fn with_no_hidden_step_the_deliveries_are_the_requests() {
    for seed in seeds() {
        let Match { heard, truth, .. } = play(seed, seed % 2 == 0, 0);
        assert_eq!(heard.calls, truth.calls, "seed {seed}");
    }
}

#[test]
fn with_loop_flags_a_match_ends_with_the_truths_loops_effects_and_values_and_each_one_shot_heard_once() {
    let (mut rounds_ended_in_rollbacks, mut guesses) = (0, 0);
    for seed in seeds() {
        let (played, mut faults) = (play(seed, true, WINDOW), Faults::default());
        faults.add(&played);
        assert_eq!((faults, played.heard.loops()), (Faults::default(), played.truth.loops()), "seed {seed}");
        rounds_ended_in_rollbacks += played.rounds_ended_in_rollbacks as u64;
        guesses += played.withdrawn.len() as u64;
    }
    assert!(rounds_ended_in_rollbacks > seeds().end / 2 && guesses > seeds().end);
}

#[test]
fn without_flags_nothing_is_doubled_orphaned_or_cut() {
    let (mut faults, mut true_loops) = (Faults::default(), 0);
    for seed in seeds() {
        let played = play(seed, false, WINDOW);
        faults.add(&played);
        true_loops += played.truth.loops().len();
        assert_eq!([faults.doubled, faults.orphaned, faults.cut], [0; 3], "seed {seed}");
    }
    println!("{faults:?} with {true_loops} true copies of loops at the end");
}

fn idle(hook: &mut Hook, frames: impl IntoIterator<Item = u32>, kind: LuxStepKind) {
    for frame in frames {
        run(hook, frame, kind, &[]);
    }
}

fn run(hook: &mut Hook, frame: u32, kind: LuxStepKind, calls: &[Call]) {
    hook.step(frame, kind, calls);
    hook.drain();
}

fn playing(hook: &Hook) -> Vec<Cue> {
    hook.mixer.copies.iter().filter(|copy| copy.stopped.is_none()).map(|copy| copy.cue).collect()
}

/// A hook that has run up to the last frame of a round, but not that frame.
fn near_the_end(last: u32) -> Hook {
    let mut hook = Hook::new(true);
    idle(&mut hook, last - 599..last, Live);
    hook
}

#[test]
fn a_flagged_loop_replaces_its_older_copy() {
    let mut hook = Hook::new(true);
    (0..2).for_each(|frame| run(&mut hook, frame, Live, &[Call::Start(HUM)]));
    assert_eq!(hook.mixer.calls, [Call::Start(HUM), Call::Stop(HUM), Call::Start(HUM)]);
}

#[test]
fn a_line_long_after_another_is_forwarded_as_it_is() {
    let (mut hook, line) = (Hook::new(false), Call::Start(Cue { channel: VOICE, ..SWING }));
    [0, 600].into_iter().for_each(|frame| run(&mut hook, frame, Live, &[line]));
    assert_eq!(hook.mixer.calls, [line; 2]);
}

#[test]
fn after_a_rollback_across_a_rounds_end_a_missed_stop_still_ends_its_loop() {
    for (last, calls_reset) in [(599, true), (599, false), (u32::MAX, false)] {
        let mut hook = near_the_end(last);
        idle(&mut hook, [last], Live);
        if calls_reset {
            hook.reset();
        }
        idle(&mut hook, [0, 1], Live);
        idle(&mut hook, [last - 1, last, 0, 1], Resimulated);
        run(&mut hook, 2, Live, &[Call::Start(HUM)]);
        idle(&mut hook, 3..6, Live);
        run(&mut hook, 4, Resimulated, &[Call::Stop(HUM)]);
        idle(&mut hook, [5], Resimulated);
        assert_eq!(playing(&hook), [], "{last} {calls_reset}");
    }
}

#[test]
fn a_rollback_that_runs_the_reset_again_plays_the_last_rounds_cue_once() {
    let mut hook = near_the_end(599);
    for kind in [Live, Resimulated] {
        run(&mut hook, 599, kind, &[Call::Start(SWING)]);
        hook.reset();
        idle(&mut hook, [0, 1], kind);
    }
    idle(&mut hook, 2..20, Live);
    assert_eq!(hook.mixer.calls, [Call::Start(SWING)]);
}

#[test]
fn a_loop_of_the_last_round_starts_again_after_a_wrong_stop() {
    let mut hook = near_the_end(599);
    run(&mut hook, 599, Live, &[Call::Start(HUM)]);
    hook.reset();
    idle(&mut hook, 0..50, Live);
    run(&mut hook, 50, Live, &[Call::Stop(HUM)]);
    idle(&mut hook, [50], Resimulated);
    idle(&mut hook, [51], Live);
    assert_eq!(playing(&hook), [HUM]);
}

#[test]
fn a_stop_of_all_effects_does_not_excuse_a_wrong_sound_loop() {
    let (mut hook, stop) = (Hook::new(true), Call::Stop(Cue { channel: EFFECT, id: EVERY_ID, ..HUM }));
    for (kind, guess) in [(Live, &[Call::Start(HUM)][..]), (Resimulated, &[])] {
        run(&mut hook, 8, kind, guess);
        run(&mut hook, 9, kind, &[stop]);
    }
    idle(&mut hook, 10..12, Live);
    assert_eq!(playing(&hook), []);
}

#[test]
fn a_cue_whose_sub_id_was_guessed_wrong_leaves_one_true_copy() {
    for has_flags in [true, false] {
        let mut hook = Hook::new(has_flags);
        run(&mut hook, 9, Live, &[Call::Start(Cue { sub_id: 1, ..SWING })]);
        run(&mut hook, 9, Resimulated, &[Call::Start(Cue { sub_id: 2, ..SWING })]);
        idle(&mut hook, 10..20, Live);
        assert_eq!(playing(&hook), [Cue { sub_id: 2, ..SWING }]);
    }
}

#[test]
fn a_missed_stop_of_id_minus_one_ends_its_own_channel_and_no_other() {
    let (mut hook, spark) = (Hook::new(true), Cue { channel: EFFECT, ..HUM });
    run(&mut hook, 0, Live, &[SWING, HUM, spark].map(Call::Start));
    idle(&mut hook, [1], Live);
    run(&mut hook, 1, Resimulated, &[Call::Stop(Cue { id: LUX_EVERY_ID, ..HUM })]);
    assert_eq!(playing(&hook), [spark]);
}

#[test]
fn running_one_old_frame_again_leaves_the_sounds_since_then_playing() {
    let mut hook = Hook::new(true);
    idle(&mut hook, 0..7, Live);
    run(&mut hook, 7, Live, &[SWING, HUM].map(Call::Start));
    idle(&mut hook, 8..10, Live);
    idle(&mut hook, [5], Resimulated);
    idle(&mut hook, 10..30, Live);
    assert_eq!(hook.mixer.calls, [SWING, HUM].map(Call::Start));
}

#[test]
fn a_value_that_a_wrong_guess_set_is_set_back() {
    let (mut hook, glow) = (Hook::new(true), Cue { channel: VALUE, id: 0, ..SWING });
    run(&mut hook, 0, Live, &[Call::Set(glow, 0.25)]);
    idle(&mut hook, 1..100, Live);
    run(&mut hook, 100, Live, &[Call::Set(glow, 1.0)]);
    idle(&mut hook, [100], Resimulated);
    assert_eq!(hook.mixer.calls, [0.25, 1.0, 0.25].map(|value| Call::Set(glow, value)));
}

#[test]
fn a_step_past_the_window_and_its_calls_say_so_and_stay_silent() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    (0..20).for_each(|frame| crate::step(&mut ledger, frame, Live, |_| ()));
    assert_eq!(lux_ledger_begin_step(Some(&mut ledger), 3, Resimulated as u32), LuxStatus::TooFarBack);
    assert_eq!(start(&mut ledger, 1, LuxPlayback::OneShot, b""), Err(LuxStatus::TooFarBack));
    let mut written = std::mem::MaybeUninit::uninit();
    assert_eq!(lux_ledger_stop(Some(&mut ledger), Some(&key(1)), Some(&mut written)), LuxStatus::TooFarBack);
    assert_eq!(unsafe { written.assume_init() }.verdict, LuxVerdict::Suppress);
}

#[test]
fn a_rerun_with_more_calls_than_there_is_room_for_says_so() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    crate::step(&mut ledger, 0, Live, |_| ());
    let refusal = crate::step(&mut ledger, 0, Resimulated, |ledger| {
        (0..5000).find_map(|id| start(ledger, id, LuxPlayback::OneShot, b"").err().map(|status| (id, status)))
    });
    assert_eq!(refusal, Some((17 * 64, LuxStatus::LedgerFull)));
}

#[test]
fn steps_that_are_not_bracketed_are_an_error() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    assert_eq!(lux_ledger_end_step(Some(&mut ledger)), LuxStatus::Unbracketed);
    ok(lux_ledger_begin_step(Some(&mut ledger), 0, Live as u32));
    assert_eq!(lux_ledger_begin_step(Some(&mut ledger), 1, Live as u32), LuxStatus::Unbracketed);
}

#[test]
fn a_value_that_is_not_a_number_is_refused() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    assert_eq!(
        answer(|out| lux_ledger_set(Some(&mut ledger), Some(&key(0)), f32::NAN, out)),
        Err(LuxStatus::OutOfRange)
    );
}

#[test]
fn a_missed_stop_ends_an_unflagged_effect_whose_second_copy_went_away_and_came_back() {
    let (mut hook, spark) = (Hook::new(false), [Call::Start(Cue { channel: EFFECT, ..HUM })]);
    run(&mut hook, 0, Live, &[spark[0], Call::Start(SWING)]);
    run(&mut hook, 20, Live, &spark);
    idle(&mut hook, 21..25, Live);
    for calls in [&[][..], &spark] {
        run(&mut hook, 20, Resimulated, calls);
        idle(&mut hook, 21..25, Resimulated);
    }
    idle(&mut hook, 25..40, Live);
    run(&mut hook, 39, Resimulated, &[Call::StopAll(HUM.owner)]);
    assert_eq!(playing(&hook), []);
}
