use std::mem::offset_of;

use lux_audio_sim::{DISPATCHER_PALETTE, PaletteTween, TweenRecord};
use lux_core::Dilation;
use proptest::prelude::*;

use crate::{any_dilation, scale, seeded};

fn heading_for(target: f32, frames: i32) -> PaletteTween {
    let mut tween = PaletteTween::default();
    tween.trigger(target, frames, DISPATCHER_PALETTE).unwrap();
    tween
}

fn values(mut tween: PaletteTween, dilation: f32) -> impl Iterator<Item = f32> {
    (0..1000).map(move |_| {
        tween.advance(scale(dilation));
        tween.value()
    })
}

#[test]
fn the_tween_record_has_the_games_layout() {
    let offsets = [
        offset_of!(TweenRecord, palette_id),
        offset_of!(TweenRecord, frames_left),
        offset_of!(TweenRecord, value),
        offset_of!(TweenRecord, target),
        offset_of!(TweenRecord, delta),
    ];
    assert_eq!(offsets.map(|offset| 0x971A8 + offset), [0x971A8, 0x971AC, 0x971B0, 0x971B4, 0x971B8]);
}

#[test]
fn a_trigger_writes_the_five_fields_and_does_not_move_the_value() {
    let expected = TweenRecord { palette_id: 1, frames_left: 4, value: 0.0, target: 2.0, delta: 0.5 };
    assert_eq!(heading_for(2.0, 4).record, expected);
}

#[test]
fn a_count_of_zero_or_less_snaps() {
    for frames in [0, -1, i32::MIN] {
        assert_eq!(heading_for(0.3, frames).value(), 0.3);
    }
}

#[test]
fn a_ten_frame_tween_lands_after_ten_steps_or_twenty_at_half_speed() {
    let steps = |dilation| 1 + values(heading_for(0.7, 10), dilation).position(|value| value == 0.7).unwrap();
    assert_eq!([1.0, 0.5].map(steps), [10, 20]);
}

#[test]
fn the_value_moves_only_on_whole_dilated_frames() {
    let moved: Vec<_> = values(heading_for(4.0, 4), 0.75).take(7).collect();
    assert_eq!(moved, [0.0, 1.0, 2.0, 3.0, 3.0, 4.0, 4.0]);
}

#[test]
fn a_new_trigger_starts_from_the_present_value_and_clears_the_fraction() {
    let mut tween = heading_for(4.0, 4);
    tween.advance(scale(2.5));
    tween.trigger(0.0, 2, DISPATCHER_PALETTE).unwrap();
    assert_eq!(values(tween, 0.5).take(4).collect::<Vec<_>>(), [2.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_million_frames_in_one_step_move_the_value_by_a_million_deltas() {
    let mut tween = heading_for(1024.0, 1 << 30);
    tween.advance(scale(1e6));
    assert_eq!((tween.value(), tween.record.frames_left), (1e6 / 1_048_576.0, (1 << 30) - 1_000_000));
}

#[test]
fn a_refused_target_leaves_the_tween_alone() {
    let mut tween = heading_for(1.0, 5);
    assert!(tween.trigger(f32::NAN, 3, 2).is_err());
    assert_eq!(tween, heading_for(1.0, 5));
}

#[test]
fn a_tween_that_has_landed_equals_one_that_snapped() {
    let mut tween = heading_for(0.7, 3);
    tween.advance(scale(3.25));
    assert_eq!(tween, heading_for(0.7, 0));
}

#[test]
fn a_corrupt_fraction_never_winds_the_countdown_back() {
    for fraction in [f32::NAN, f32::NEG_INFINITY, -1e30] {
        let mut tween = PaletteTween { fraction, ..heading_for(1.0, i32::MAX) };
        tween.advance(Dilation::NORMAL);
        assert_eq!(tween.record.frames_left, i32::MAX);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_tween_follows_the_frame_by_frame_rule_and_lands_exactly(
        target in -100.0f32..100.0,
        frames in 1..90,
        dilations in prop::collection::vec(any_dilation(), 0..60),
    ) {
        let mut tween = heading_for(target, frames);
        let (mut value, mut left, mut fraction) = (0.0, frames, 0.0);
        for dilation in dilations.into_iter().chain([scale(90.0)]) {
            fraction += dilation.get();
            while fraction >= 1.0 && left > 0 {
                fraction -= 1.0;
                left -= 1;
                value = if left == 0 { target } else { value + target / frames as f32 };
            }
            tween.advance(dilation);
            prop_assert_eq!((tween.value(), tween.record.frames_left), (value, left));
        }
        prop_assert_eq!(tween.value(), target);
    }
}
