use lux_trace::InactiveType::{Immediate, Standard, Stopped};
use lux_trace::{Rig, TraceError, TraceManager, TrailKind, TrailPhase};

use crate::{Fighter, tag};

fn with_trail(life: Option<u16>) -> Fighter {
    let mut fighter = Fighter::new(Rig::default());
    fighter.traces.open(1, None, life).unwrap();
    fighter
}

/// The step, counted from 0, on which a trail ends.
fn end_step(fighter: &mut Fighter, scale: f32) -> Option<usize> {
    (0..200).position(|_| !fighter.step_at(scale).is_empty())
}

#[test]
fn an_open_trail_lasts_until_its_tag_closes() {
    let mut fighter = with_trail(None);
    assert_eq!(end_step(&mut fighter, 1.0), None);
    assert_eq!(fighter.traces.trails()[0].opacity(), 1.0);
}

#[test]
fn a_closed_trail_fades_linearly_over_twelve_dilated_frames() {
    for (scale, steps) in [(1.0, Some(12)), (0.5, Some(24)), (5.0, Some(3)), (0.0, None)] {
        let mut fighter = with_trail(None);
        fighter.traces.close(1, Standard).unwrap();
        assert_eq!(end_step(&mut fighter, scale), steps);
    }
    let mut fighter = with_trail(None);
    fighter.traces.close(1, Standard).unwrap();
    let opacities = [(); 4].map(|()| (fighter.step_at(3.0), fighter.traces.trails()[0].opacity()).1);
    assert_eq!(opacities, [1.0, 0.75, 0.5, 0.25]);
}

#[test]
fn a_life_closes_the_trail_and_leaves_the_slot_open() {
    let mut fighter = with_trail(Some(2));
    let open = [(); 4].map(|()| (fighter.step(), fighter.traces.trails()[0].is_open()).1);
    assert_eq!(open, [true, true, false, false]);
    assert_eq!(end_step(&mut fighter, 1.0), Some(10));
    assert!(fighter.traces.slots().get(tag(1)).is_some());
}

#[test]
fn a_life_runs_on_dilated_time() {
    assert_eq!(end_step(&mut with_trail(Some(20)), 0.5), Some(64));
    assert_eq!(end_step(&mut with_trail(Some(20)), 16.0), Some(2));
    assert_eq!(end_step(&mut with_trail(Some(0)), 1.0), Some(12));
}

#[test]
fn the_three_ways_to_close() {
    for (how, phase, steps) in [
        (Immediate, TrailPhase::Fading, 0),
        (Standard, TrailPhase::Fading, 12),
        (Stopped, TrailPhase::Stopped, 12),
    ] {
        let mut fighter = with_trail(Some(50));
        (0..5).for_each(|_| _ = fighter.step());
        fighter.traces.close(1, how).unwrap();
        assert!(fighter.traces.slots().is_empty());
        assert_eq!((fighter.traces.trails()[0].phase(), end_step(&mut fighter, 1.0)), (phase, Some(steps)));
    }
}

#[test]
fn closing_a_fading_trail_does_not_restart_its_fade() {
    let mut fighter = with_trail(None);
    fighter.traces.close(1, Standard).unwrap();
    (0..5).for_each(|_| _ = fighter.step());
    assert_eq!(fighter.traces.close(1, Standard), Ok(false));
    assert_eq!(end_step(&mut fighter, 1.0), Some(7));
}

#[test]
fn reopening_a_fading_trail_revives_it() {
    let mut fighter = with_trail(None);
    fighter.traces.close(1, Standard).unwrap();
    fighter.step();
    fighter.traces.open(1, Some(7), None).unwrap();
    assert_eq!(end_step(&mut fighter, 1.0), None);
    assert!(fighter.traces.trails().iter().map(|trail| trail.kind()).eq([TrailKind::Flame]));
}

#[test]
fn a_rounds_end_closes_all_and_the_trails_end_twelve_frames_on() {
    let mut fighter = with_trail(None);
    fighter.traces.open(30, None, None).unwrap();
    fighter.traces.open(12, None, None).unwrap();
    fighter.step();
    fighter.traces.end_round();
    assert!(fighter.traces.slots().is_empty());
    assert!((1..12).all(|_| fighter.step().is_empty()));
    assert_eq!(fighter.step(), [1, 12, 30]);
}

#[test]
fn a_tag_above_nine_opens_only_a_trail() {
    let mut traces = TraceManager::default();
    traces.open(22, None, None).unwrap();
    assert!(traces.slots().is_empty());
    assert_eq!(
        (traces.trails()[0].tag().part_name(), traces.trails()[0].kind()),
        (Some("ASHI_R"), TrailKind::Auto)
    );
    assert_eq!([traces.close(21, Standard), traces.close(0, Standard)], [Ok(false), Ok(true)]);
}

#[test]
fn the_kind_none_opens_only_a_slot() {
    let mut traces = TraceManager::default();
    traces.open(1, Some(0), None).unwrap();
    assert!(traces.trails().is_empty() && !traces.slots().is_empty());
    assert_eq!(traces.close(1, Standard), Ok(true));
}

#[test]
fn a_tag_out_of_range_is_reported_and_changes_nothing() {
    let mut traces = TraceManager::default();
    for bad in [0, 64, 257, u16::MAX] {
        assert_eq!(traces.open(bad, None, None), Err(TraceError::BadTag(bad)));
    }
    assert_eq!(traces.close(257, Standard), Err(TraceError::BadTag(257)));
    assert_eq!(traces, TraceManager::default());
}

#[test]
fn an_unknown_kind_is_reported_and_the_tag_still_opens() {
    let mut traces = TraceManager::default();
    assert_eq!(traces.open(1, Some(48), None), Err(TraceError::BadKind(48)));
    assert_eq!((traces.slots().iter().len(), traces.trails()[0].kind()), (1, TrailKind::Auto));
}

#[test]
fn a_seventeenth_trail_is_reported_and_its_slot_still_opens() {
    let mut traces = TraceManager::default();
    (10..26).for_each(|number| traces.open(number, None, None).unwrap());
    assert_eq!(traces.open(25, None, None), Ok(()));
    assert_eq!(traces.open(1, None, None), Err(TraceError::TooManyTrails(tag(1))));
    assert_eq!((traces.slots().iter().len(), traces.trails().len()), (1, 16));
}

#[test]
fn a_hidden_side_draws_no_trails_and_they_go_on_ageing() {
    let mut fighter = with_trail(Some(3));
    assert_eq!(fighter.traces.visible_trails().len(), 1);
    fighter.traces.set_visible(false);
    assert!(fighter.traces.visible_trails().is_empty());
    assert_eq!(end_step(&mut fighter, 1.0), Some(15));
}
