use lux_audio_sim::{CueScheduler, MAX_TIMELINE_ENTRIES, Timeline, TimelineEntry, TimelineError};
use lux_core::{DilatedTime, Dilation};
use proptest::prelude::*;

use crate::{any_dilation, scale, seeded};

/// Each entry's payload is its place as authored.
fn timeline(length: u32, frames: &[u32]) -> Timeline<usize> {
    let entries = frames.iter().enumerate().map(|(index, &frame)| TimelineEntry::at(frame, index));
    Timeline::new(DilatedTime(length as f32), entries.collect(), vec![]).unwrap()
}

fn step(scheduler: &mut CueScheduler, timeline: &Timeline<usize>, dilation: Dilation) -> Vec<usize> {
    scheduler.step(timeline, dilation).iter().map(|entry| entry.payload).collect()
}

fn firing_step(frame: u32, dilation: f32) -> Option<u32> {
    let (timeline, mut scheduler) = (timeline(100, &[frame]), CueScheduler::default());
    (0..1000).find(|_| !step(&mut scheduler, &timeline, scale(dilation)).is_empty())
}

#[test]
fn an_entry_fires_when_dilated_time_reaches_it() {
    let steps = [1.0, 0.5, 2.0, 0.1, 0.0].map(|dilation| firing_step(3, dilation));
    assert_eq!(steps, [Some(3), Some(6), Some(2), Some(31), None]);
}

#[test]
fn an_entry_at_time_zero_fires_on_the_starting_frame_at_any_dilation() {
    assert_eq!([0.0, 0.1, 1.0, 1e6].map(|dilation| firing_step(0, dilation)), [Some(0); 4]);
}

#[test]
fn the_clock_is_zero_on_the_starting_frame() {
    assert_eq!(firing_step(1, 50.0), Some(1));
}

#[test]
fn skipped_times_fire_in_one_step_by_time_and_then_as_authored() {
    let (timeline, mut scheduler) = (timeline(40, &[9, 2, 9, 2, 11]), CueScheduler::default());
    step(&mut scheduler, &timeline, scale(10.0));
    assert_eq!(step(&mut scheduler, &timeline, scale(10.0)), [1, 3, 0, 2]);
}

#[test]
fn a_move_ends_on_the_step_that_reaches_its_length_after_that_steps_entries() {
    let (timeline, mut scheduler) = (timeline(2, &[2]), CueScheduler::default());
    let steps = [(); 3].map(|()| {
        (step(&mut scheduler, &timeline, Dilation::NORMAL).len(), scheduler.is_finished(&timeline))
    });
    assert_eq!(steps, [(0, false), (0, false), (1, true)]);
}

#[test]
fn a_move_of_no_length_still_runs_its_starting_frame() {
    let (timeline, mut scheduler) = (timeline(0, &[0]), CueScheduler::default());
    assert!(!scheduler.is_finished(&timeline));
    assert_eq!(step(&mut scheduler, &timeline, Dilation::STOPPED), [0]);
    assert!(scheduler.is_finished(&timeline));
}

#[test]
fn exit_entries_keep_their_order_and_are_not_on_the_clock() {
    let timeline = Timeline::new(DilatedTime::ZERO, vec![], vec![2, 1]).unwrap();
    assert_eq!(step(&mut CueScheduler::default(), &timeline, Dilation::NORMAL), [0; 0]);
    assert_eq!(timeline.on_exit(), [2, 1]);
}

#[test]
fn a_time_or_length_that_is_negative_huge_or_nan_is_refused() {
    for bad in [-1.0, 1e7, f32::NAN, f32::INFINITY].map(DilatedTime) {
        let entries = vec![TimelineEntry::at(1, ()), TimelineEntry { time: bad, payload: () }];
        let refused = Timeline::new(DilatedTime::ZERO, entries, vec![]);
        assert!(matches!(refused, Err(TimelineError::Time { index: 1, .. })));
        assert!(matches!(Timeline::<()>::new(bad, vec![], vec![]), Err(TimelineError::Length(_))));
    }
}

#[test]
fn a_timeline_past_its_capacity_is_refused() {
    let with_exits = |count| Timeline::new(DilatedTime::ZERO, vec![], vec![(); count]).err();
    assert_eq!(with_exits(MAX_TIMELINE_ENTRIES), None);
    assert_eq!(with_exits(MAX_TIMELINE_ENTRIES + 1), Some(TimelineError::TooManyEntries));
}

#[test]
fn a_cursor_past_the_end_of_its_timeline_fires_nothing() {
    let mut scheduler = CueScheduler::resume(DilatedTime(5.0), u32::MAX, true);
    assert_eq!(step(&mut scheduler, &timeline(9, &[1]), Dilation::NORMAL), [0; 0]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_cue_fires_exactly_once_under_any_dilations(
        frames in prop::collection::vec(0u32..=60, 0..30),
        dilations in prop::collection::vec(any_dilation(), 0..80),
    ) {
        let (timeline, mut scheduler) = (timeline(60, &frames), CueScheduler::default());
        let mut pending: Vec<_> = frames.iter().copied().zip(0..).collect();
        let mut clock = 0.0;
        for (index, dilation) in dilations.into_iter().chain([scale(60.0); 2]).enumerate() {
            clock += if index == 0 { 0.0 } else { dilation.get() };
            let mut due: Vec<_> = pending.extract_if(.., |(frame, _)| *frame as f32 <= clock).collect();
            due.sort();
            let due: Vec<usize> = due.into_iter().map(|(_, authored)| authored).collect();
            prop_assert_eq!(step(&mut scheduler, &timeline, dilation), due);
            scheduler = CueScheduler::resume(scheduler.clock(), scheduler.fired(), scheduler.has_started());
        }
        prop_assert_eq!(scheduler.fired() as usize, frames.len());
    }
}
