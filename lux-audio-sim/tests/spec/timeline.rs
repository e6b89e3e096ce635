//! What a timeline and its scheduler tell their caller about themselves.

use lux_audio_sim::{CueScheduler, Timeline, TimelineEntry};
use lux_core::DilatedTime;

#[test]
fn a_timeline_gives_its_length_its_entries_in_firing_order_and_its_exits() {
    let [late, early] = [TimelineEntry::at(9, "late"), TimelineEntry::at(2, "early")];
    let timeline = Timeline::new(DilatedTime(40.0), vec![late, early], vec!["exit"]).unwrap();
    assert_eq!(timeline.length(), DilatedTime(40.0));
    assert_eq!(timeline.entries(), [early, late]);
    assert_eq!(timeline.on_exit(), ["exit"]);
}

#[test]
fn a_scheduler_has_started_only_after_its_first_step() {
    let timeline = Timeline::<()>::new(DilatedTime(1.0), vec![], vec![]).unwrap();
    let mut scheduler = CueScheduler::default();
    assert!(!scheduler.has_started());
    scheduler.step(&timeline, crate::scale(0.0));
    assert!(scheduler.has_started());
}
