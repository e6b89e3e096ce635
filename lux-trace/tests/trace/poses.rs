use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use lux_core::{DilatedTime, StateHash};
use lux_trace::{BoneId, BoneTransform, Keyframe, MAX_POSE_FRAME, Playback, Pose, Rig, RigError};
use proptest::prelude::*;

use crate::{Fighter, NO_TURN, WEAPON, at, key, rig_with, seeded, tag};

fn hilts<const N: usize>(keys: &[Keyframe], playback: Playback, clocks: [f32; N]) -> [f32; N] {
    let rig = rig_with(Pose::keyframed(keys, playback).unwrap());
    clocks.map(|clock| rig.locate(tag(1), DilatedTime(clock)).unwrap().hilt().x)
}

/// The tip of a blade that turns from no rotation to `rotation` over `frames`.
fn turning_tip(rotation: [f32; 4], frames: u32, clock: f32) -> Vec3 {
    let keys = [key(0, 0.0), Keyframe::new(frames, [0.0; 3], rotation, [1.0; 3]).unwrap()];
    rig_with(Pose::keyframed(&keys, Playback::Hold).unwrap())
        .locate(tag(1), DilatedTime(clock))
        .unwrap()
        .tip()
}

#[test]
fn keys_in_any_order_blend_linearly_and_hold_at_both_ends() {
    let keys = [key(20, 0.0), key(4, 10.0), key(12, 50.0)];
    let clocks = [0.0, 4.0, 6.0, 6.5, 12.0, 16.0, 20.0, 20.5, 1e12];
    assert_eq!(hilts(&keys, Playback::Hold, clocks), [10.0, 10.0, 20.0, 22.5, 50.0, 25.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_loop_is_back_at_frame_zero_on_its_last_key() {
    let keys = [key(0, 0.0), key(10, 100.0)];
    assert_eq!(hilts(&keys, Playback::Loop, [9.5, 10.0, 13.25, 1002.0]), [95.0, 0.0, 32.5, 20.0]);
    assert_eq!(hilts(&[key(0, 7.0)], Playback::Loop, [0.0, 5.5]), [7.0, 7.0]);
}

#[test]
fn a_clock_below_zero_or_nan_counts_as_zero() {
    assert_eq!(hilts(&[key(0, 3.0), key(1, 9.0)], Playback::Hold, [-0.5, f32::NAN]), [3.0, 3.0]);
}

#[test]
fn rotation_turns_evenly_by_the_shorter_way() {
    let thirty_degrees = Vec3::new(103.923_05, 60.0, 0.0);
    for sign in [1.0, -1.0] {
        let quarter_turn = [0.0, 0.0, sign * FRAC_1_SQRT_2, sign * FRAC_1_SQRT_2];
        assert!(turning_tip(quarter_turn, 3, 1.0).abs_diff_eq(thirty_degrees, 1e-4));
    }
}

#[test]
fn a_clock_between_two_frames_blends_their_matrices() {
    assert!(turning_tip([0.0, 0.0, 1.0, 1.0], 1, 0.5).abs_diff_eq(Vec3::new(60.0, 60.0, 0.0), 1e-4));
}

#[test]
fn scale_blends_between_keys() {
    let keys = [key(0, 0.0), Keyframe::new(4, [0.0; 3], NO_TURN, [-3.0, 1.0, 1.0]).unwrap()];
    let rig = rig_with(Pose::keyframed(&keys, Playback::Hold).unwrap());
    assert_eq!(rig.locate(tag(1), DilatedTime(2.0)).unwrap().tip(), Vec3::X * -120.0);
}

#[test]
fn a_pose_needs_keys_on_different_frames_within_the_limit() {
    assert_eq!(Pose::keyframed(&[], Playback::Hold), Err(RigError::NoKeys));
    assert_eq!(Pose::baked(Vec::new(), Playback::Hold), Err(RigError::NoKeys));
    assert_eq!(Pose::keyframed(&[key(3, 0.0), key(3, 1.0)], Playback::Hold), Err(RigError::RepeatedKey(3)));
    assert_eq!(Keyframe::new(108_001, [0.0; 3], NO_TURN, [1.0; 3]), Err(RigError::TooLong(108_001)));
    assert_eq!(
        Pose::baked(vec![BoneTransform::IDENTITY; 108_002], Playback::Hold),
        Err(RigError::TooLong(108_001))
    );
}

#[test]
fn a_rig_refuses_more_frames_than_its_limit() {
    let longest = Pose::keyframed(&[key(MAX_POSE_FRAME, 0.0)], Playback::Hold).unwrap();
    let mut rig = Rig::default();
    (0..9).for_each(|bone| rig.set_pose(BoneId(bone), longest.clone()).unwrap());
    assert_eq!(rig.set_pose(BoneId(9), longest.clone()), Err(RigError::TooManyFrames));
    assert_eq!(rig.set_pose(BoneId(8), longest), Ok(()));
}

#[test]
fn a_rigs_fingerprint_follows_its_poses_and_not_their_order() {
    let fingerprint = |poses: [(BoneId, f32); 2]| {
        let mut rig = Rig::default();
        poses.into_iter().for_each(|(bone, x)| rig.set_pose(bone, Pose::still(at([x; 3]))).unwrap());
        StateHash::of(&rig).unwrap()
    };
    assert_eq!(
        fingerprint([(WEAPON, 1.0), (BoneId(2), 2.0)]),
        fingerprint([(BoneId(2), 2.0), (WEAPON, 1.0)])
    );
    assert_ne!(
        fingerprint([(WEAPON, 1.0), (BoneId(2), 2.0)]),
        fingerprint([(WEAPON, 2.0), (BoneId(2), 1.0)])
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_slot_and_the_position_query_agree_to_the_bit(clock in 0.0..40.0_f32, turn in -1.0..1.0_f32, looping: bool) {
        let keys = [key(0, 3.0), Keyframe::new(17, [1.0, 2.0, 3.0], [turn, 0.3, 0.2, 0.5], [2.0; 3]).unwrap()];
        let pose = Pose::keyframed(&keys, if looping { Playback::Loop } else { Playback::Hold }).unwrap();
        let mut fighter = Fighter { clock: DilatedTime(clock), ..Fighter::new(rig_with(pose)) };
        fighter.traces.open(9, None, None).unwrap();
        fighter.step();
        prop_assert_eq!(fighter.slot(9).segment(), fighter.rig.trace_position(8, DilatedTime(clock)));
    }
}
