//! Lanes: their clocks, their transitions and the life of a move.

use lux_core::{CueId, Effect, Side};
use lux_moves::{Gauge, Happening, LaneId, Moment, MoveError, MoveId};

use crate::builder::{HELPER, MoveFileBuilder, Script, small_fighter};
use crate::{ATTACK, Ring, file_with, moveset, sounds, values};

const NEXT: i16 = 0x101;
const HALF_SPEED: i16 = 0x5240;

/// Plays 1 on entry, 2 on frame 5, and 3 on exit, each plus `base`.
fn marked(base: i16) -> Script {
    Script::new()
        .on_entry(|it| it.sound(base + 1))
        .at(5, |it| it.sound(base + 2))
        .on_exit(|it| it.sound(base + 3))
}

fn chain(first: Script) -> MoveFileBuilder {
    file_with(first).with(NEXT as u16, 20, marked(10))
}

#[test]
fn a_move_past_its_length_gets_one_last_run_and_then_its_exit_run() {
    assert_eq!(
        sounds(marked(0).in_frames(|it| it.ask(&[0x09]).then(|it| it.sound(9)))),
        [(0, 1), (5, 2), (21, 9), (21, 3)]
    );
}

#[test]
fn a_transition_waits_for_its_threshold_and_enters_at_its_frame() {
    let moveset = moveset(&chain(marked(0).at(2, |it| it.call(0x07, &[NEXT, 3, 8]))));
    assert_eq!(Ring::playing(&moveset).run(12).sounds(), [(0, 1), (5, 2), (8, 3), (8, 11), (10, 12)]);
}

#[test]
fn a_transition_that_is_due_runs_its_move_in_the_same_step_with_its_arguments() {
    let next = Script::new().on_entry(|it| it.load(0xF1).show()).at(0x7400, |it| it.ask(&[0x139A]).show());
    let file =
        file_with(Script::new().at(2, |it| it.call(0x07, &[NEXT, 6, 0, 40, 41]))).with(NEXT as u16, 20, next);
    assert_eq!(Ring::playing(&moveset(&file)).run(9).sounds(), [(2, 41), (2, 6)]);
}

#[test]
fn effect_0x33_drops_the_queued_transition() {
    let script = Script::new().at(2, |it| it.call(0x07, &[NEXT, 0, 8])).at(4, |it| it.effect(&[0x33]));
    assert_eq!(Ring::playing(&moveset(&chain(script))).run(30).moves(), [(0, ATTACK)]);
}

#[test]
fn move_0xfffd_and_function_0x10_end_the_lane_with_its_exit_run() {
    assert_eq!(sounds(marked(0).at(1, |it| it.call(0x07, &[-3, 0, 4]))), [(0, 1), (4, 3)]);
    assert_eq!(sounds(marked(0).at(2, |it| it.call(0x10, &[]).sound(9))), [(0, 1), (2, 3)]);
}

#[test]
fn a_held_transition_waits_for_its_release_and_can_be_dropped() {
    let moves = |between: fn(Script) -> Script| {
        let script =
            Script::new().at(1, |it| it.call(0x15, &[0x3000])).at(3, between).at(6, |it| it.call(0x16, &[]));
        let file = chain(script).with(0x3000, HELPER, Script::new().call(0x07, &[NEXT]));
        Ring::playing(&moveset(&file)).run(9).moves()
    };
    assert_eq!(moves(|it| it), [(0, ATTACK), (6, NEXT as u16)]);
    assert_eq!(moves(|it| it.call(0x1A, &[])), [(0, ATTACK)]);
}

#[test]
fn moves_that_lead_to_each_other_at_once_do_not_hang() {
    let moveset = moveset(&file_with(Script::new().in_frames(|it| it.call(0x07, &[ATTACK as i16]))));
    assert_eq!(Ring::playing(&moveset).run(1).moves().len(), 8);
}

#[test]
fn a_link_to_a_move_that_does_not_exist_is_reported_and_dropped() {
    let moveset = moveset(&file_with(marked(0).at(2, |it| it.call(0x07, &[0x999]))));
    let mut ring = Ring::playing(&moveset);
    assert_eq!(ring.run(9).sounds(), [(0, 1), (5, 2)]);
    assert!(ring.log.contains(&(2, Side::P1, Happening::MissingMove(MoveId(0x999)))));
}

#[test]
fn an_effect_behind_a_frame_test_fires_once_at_any_speed() {
    let moveset = moveset(&file_with(marked(0)));
    for (dilation, step) in [(0.25, 20), (0.5, 10), (1.0, 5), (3.0, 2), (50.0, 1)] {
        let heard = Ring::playing(&moveset).dilate(dilation).run(100).sounds();
        assert_eq!((values(heard.clone()), heard[1].0), (vec![1, 2, 3], step), "at {dilation}");
    }
}

#[test]
fn effect_0x18_sets_the_lanes_speed_and_0x15_does_not() {
    assert_eq!(sounds(marked(0).at(1, |it| it.effect(&[0x18, HALF_SPEED])))[1], (9, 2));
    assert_eq!(sounds(marked(0).at(1, |it| it.effect(&[0x15, HALF_SPEED])))[1], (5, 2));
}

#[test]
fn effect_0x13cd_scales_the_fighters_time_for_some_steps() {
    assert_eq!(sounds(marked(0).on_entry(|it| it.effect(&[0x13CD, 0x3800, 4])))[1], (7, 2));
}

#[test]
fn a_scheduled_effect_fires_once_however_often_it_is_asked_for() {
    assert_eq!(sounds(Script::new().call(0x19, &[7, 0x7D0, 4])), [(7, 4)]);
}

#[test]
fn a_move_as_long_as_its_animation_lasts_60_frames_or_20_past_the_last_that_it_names() {
    let end = |script| {
        Ring::playing(&moveset(&MoveFileBuilder::new().with(ATTACK, HELPER, script))).run(200).sounds().pop()
    };
    assert_eq!(end(marked(0)), Some((61, 3)));
    assert_eq!(end(marked(0).at(100, |it| it.sound(9))), Some((121, 3)));
}

#[test]
fn play_can_start_in_the_middle_and_refuses_what_is_no_move() {
    let moveset = moveset(&file_with(marked(0)).with(0x3000, HELPER, Script::new()));
    let mut ring = Ring::new(&moveset, None);
    let mut play = |id, frame| {
        ring.with(|fight, world| fight.play(Side::P1, MoveId(id), frame, world)).map_err(|it| it.error)
    };
    assert_eq!(play(0x999, 0.0), Err(MoveError::Unknown(MoveId(0x999))));
    assert_eq!(play(0x3000, 0.0), Err(MoveError::Helper(MoveId(0x3000))));
    assert_eq!(play(ATTACK, 4.0), Ok(()));
    assert_eq!(ring.run(3).sounds(), [(0, 1), (1, 2)]);
}

#[test]
fn a_sustained_sound_stops_with_its_action_at_the_latest() {
    let script = Script::new().at(2, |it| it.effect(&[0x7E6, 7])).at(99, |it| it.stop_sound(7));
    let moveset = moveset(&file_with(script));
    let switches = Ring::playing(&moveset).run(40).of(Side::P1, |happening| match happening {
        Happening::Sustained(CueId(7)) => Some(true),
        Happening::Effect(Effect::StopSound { cue: CueId(7), .. }) => Some(false),
        _ => None,
    });
    assert_eq!(switches, [(2, true), (21, false)]);
}

#[test]
fn a_trail_does_not_open_once_its_move_has_handed_back_to_standing() {
    let reopening = Script::new().in_frames(|it| it.effect(&[0x3E8, 0])).at(19, |it| it.call(0x06, &[0]));
    let moveset =
        moveset(&file_with(reopening).with(0, HELPER, Script::new().on_entry(|it| it.effect(&[0x3EC]))));
    let effects = Ring::playing(&moveset)
        .run(30)
        .of(Side::P1, |it| if let Happening::Effect(it) = it { Some(it) } else { None });
    assert_eq!(effects.last(), Some(&(20, Effect::TraceOff { tag: 0 })));
}

#[test]
fn a_reset_ends_every_move_and_keeps_only_the_soul_gauge() {
    let moveset = moveset(&small_fighter().with(ATTACK, 20, marked(0).push(&[4]).store(9)));
    let mut ring = Ring::playing(&moveset);
    ring.fight[Side::P1].set_gauge(Gauge::Soul, 90);
    ring.run(2).with(|fight, world| fight.reset(world)).unwrap();
    assert_eq!(ring.run(1).sounds(), [(0, 1), (2, 3)]);
    let fighter = &ring.fight[Side::P1];
    assert_eq!((fighter.move_on(LaneId::Stance), fighter.is_idle()), (Some(MoveId(0)), true));
    assert_eq!((fighter.gauge(Gauge::Soul), fighter.variables()[9]), (90, 0));
}

#[test]
fn moments_follow_from_flags_and_gauges() {
    let script = Script::new().at(1, |it| it.call(0x09, &[4])).at(3, |it| it.call(0x0A, &[4]));
    let script = script.at(5, |it| it.effect(&[0x13A1, 10, 600])).at(7, |it| it.effect(&[0x13A1, 10, 0]));
    let moveset = moveset(&file_with(script));
    let moments = Ring::playing(&moveset)
        .run(9)
        .of(Side::P1, |it| if let Happening::Moment(it) = it { Some(it) } else { None });
    assert_eq!(
        moments,
        [(1, Moment::Jump), (3, Moment::Landing), (5, Moment::SoulCharge), (7, Moment::SoulChargeEnd)]
    );
}
