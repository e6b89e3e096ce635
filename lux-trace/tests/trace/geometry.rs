use glam::{DAffine3, DQuat, DVec3, Vec3};
use lux_core::DilatedTime;
use lux_trace::{BoneId, BoneRemap, BoneTransform, Capsule, MAX_CAPSULES, Pose, Rig, RigError, Segment};
use proptest::array::{uniform3, uniform4};
use proptest::prelude::*;

use crate::{Fighter, NO_TURN, WEAPON, at, blade, rig_with, seeded, sliding_rig, tag};

fn place(bone: &BoneTransform, offset: [f32; 3]) -> Vec3 {
    Capsule::new(tag(1), WEAPON, offset, WEAPON, offset).unwrap().place(bone, bone).tip()
}

#[test]
fn an_offset_counts_ten_centimetres_a_unit() {
    assert_eq!(place(&at([0.0, 0.0, 100.0]), [12.0, -1.0, 0.5]), Vec3::new(120.0, -10.0, 105.0));
}

#[test]
fn a_matrix_is_for_row_vectors_with_the_translation_last() {
    let rows = [[0.0, 2.0, 0.0, 0.0], [-1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [5.0, 6.0, 7.0, 1.0]];
    assert_eq!(
        place(&BoneTransform::from_rows(&rows).unwrap(), [1.0, 2.0, 3.0]),
        Vec3::new(-15.0, 26.0, 37.0)
    );
}

#[test]
fn battle_space_swaps_y_and_z_for_local_and_world_vectors() {
    let stretched_up = DAffine3::from_scale_rotation_translation(
        DVec3::new(1.0, 2.0, 1.0),
        DQuat::IDENTITY,
        DVec3::new(1.0, 2.0, 3.0),
    );
    let bone = BoneTransform::from_battle_space(&stretched_up).unwrap();
    assert_eq!(place(&bone, [0.0, 1.0, 1.0]), Vec3::new(100.0, 310.0, 220.0));
}

#[test]
fn end_a_is_the_hilt_and_end_b_the_tip_each_on_its_own_bone() {
    let mut remap = BoneRemap::default();
    remap.set(BoneId(10), 1);
    remap.set(WEAPON, 0);
    let capsule = Capsule::new(tag(1), BoneId(10), [1.0, 0.0, 0.0], WEAPON, [4.0, 0.0, 0.0]).unwrap();
    let blade = capsule.to_world(&remap, &[at([0.0, 40.0, 0.0]), BoneTransform::IDENTITY]).unwrap();
    assert_eq!((blade.hilt(), blade.tip()), (Vec3::new(10.0, 0.0, 0.0), Vec3::new(40.0, 40.0, 0.0)));
    assert_eq!((blade.middle(), blade.direction()), (Vec3::new(25.0, 20.0, 0.0), Vec3::new(0.6, 0.8, 0.0)));
}

#[test]
fn direction_is_zero_only_if_the_ends_coincide() {
    assert_eq!(Segment::new([3.0; 3], [3.0; 3]).unwrap().direction(), Vec3::ZERO);
    assert_eq!(Segment::new([0.0; 3], [0.0, 1e-30, 0.0]).unwrap().direction(), Vec3::Y);
}

#[test]
fn a_bone_that_does_not_remap_gives_no_position() {
    let mut remap = BoneRemap::default();
    assert_eq!(remap.index(WEAPON), 0xFFFF_FFFF);
    assert_eq!(blade(1).to_world(&remap, &[BoneTransform::IDENTITY]), None);
    remap.set(WEAPON, 1);
    assert_eq!(blade(1).to_world(&remap, &[BoneTransform::IDENTITY]), None);
}

#[test]
fn the_first_capsule_with_a_tag_wins() {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.rig.add_capsule(Capsule::new(tag(1), WEAPON, [0.0; 3], WEAPON, [99.0; 3]).unwrap()).unwrap();
    fighter.rig.set_pose(WEAPON, Pose::still(at([5.0, 0.0, 0.0]))).unwrap();
    fighter.traces.open(1, None, None).unwrap();
    fighter.step();
    assert_eq!(fighter.slot(1).segment().unwrap().tip(), Vec3::X * 125.0);
}

#[test]
fn the_position_query_takes_the_tag_less_one_up_to_63_open_or_not() {
    let mut rig = sliding_rig();
    rig.add_capsule(blade(63)).unwrap();
    let tip = |slot| rig.trace_position(slot, DilatedTime(5.0)).map(|blade| blade.tip().x);
    assert_eq!([0, 8, 62].map(tip), [Some(130.0); 3]);
    assert_eq!([9, 63, 0xFFFF, 0x1_0000, u32::MAX].map(tip), [None; 5]);
}

#[test]
fn magnitudes_above_a_million_and_nan_are_refused() {
    for bad in [1.000_001e6, -2e6, f32::NAN, f32::INFINITY] {
        let vector = [0.0, bad, 0.0];
        let errors = [
            BoneTransform::from_trs(vector, NO_TURN, [1.0; 3]).err(),
            BoneTransform::from_trs([0.0; 3], [bad; 4], [1.0; 3]).err(),
            BoneTransform::from_trs([0.0; 3], NO_TURN, vector).err(),
            BoneTransform::from_rows(&[[bad; 4]; 4]).err(),
            Capsule::new(tag(1), WEAPON, vector, WEAPON, [0.0; 3]).err(),
            Capsule::new(tag(1), WEAPON, [0.0; 3], WEAPON, vector).err(),
            Segment::new([0.0; 3], vector).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(RigError::OutOfRange { .. }))), "{errors:?}");
    }
}

#[test]
fn a_zero_quaternion_is_refused() {
    assert_eq!(BoneTransform::from_trs([0.0; 3], [0.0; 4], [1.0; 3]), Err(RigError::ZeroRotation));
}

#[test]
fn a_capsule_past_the_limit_is_refused() {
    let mut rig = Rig::default();
    (0..MAX_CAPSULES).for_each(|_| rig.add_capsule(blade(1)).unwrap());
    assert_eq!(rig.add_capsule(blade(1)), Err(RigError::TooManyCapsules));
}

/// `rot * (offset * 10 * scale) + pos`, with the quaternion applied by its definition.
fn wiki_formula(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3], offset: [f32; 3]) -> DVec3 {
    let wide = |vector: [f32; 3]| Vec3::from(vector).as_dvec3();
    let [x, y, z, w] = rotation;
    let (axis, w) = (wide([x, y, z]), f64::from(w));
    let local = wide(offset) * 10.0 * wide(scale);
    local + 2.0 * axis.cross(axis.cross(local) + w * local) / (axis.length_squared() + w * w) + wide(position)
}

fn extreme() -> impl Strategy<Value = f32> + Clone {
    prop::sample::select(vec![0.0, 1e-45, -1e-20, 1.0, 1e6, -1e6])
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_transform_matches_the_formula_in_f64(
        position in uniform3(-1e3..1e3_f32),
        rotation in uniform4(-2.0..2.0_f32),
        scale in uniform3(-4.0..4.0_f32),
        offset in uniform3(-20.0..20.0_f32),
    ) {
        let expected = |offset| wiki_formula(position, rotation, scale, offset);
        let axis = |unit: Vec3| (expected((unit / 10.0).into()) - expected([0.0; 3])).as_vec3().extend(0.0).into();
        let rows = [axis(Vec3::X), axis(Vec3::Y), axis(Vec3::Z), Vec3::from(position).extend(1.0).into()];
        for bone in [BoneTransform::from_trs(position, rotation, scale), BoneTransform::from_rows(&rows)] {
            prop_assert!(place(&bone.unwrap(), offset).as_dvec3().abs_diff_eq(expected(offset), 1e-3));
        }
    }

    #[test]
    fn nothing_that_is_taken_in_yields_nan(
        position in uniform3(extreme()),
        rotation in uniform4(extreme()),
        scale in uniform3(extreme()),
        offset in uniform3(extreme()),
        clock in prop::num::f32::ANY,
    ) {
        prop_assume!(rotation != [0.0; 4]);
        let mut rig = Rig::default();
        rig.set_pose(WEAPON, Pose::still(BoneTransform::from_trs(position, rotation, scale).unwrap())).unwrap();
        rig.add_capsule(Capsule::new(tag(1), WEAPON, [0.0; 3], WEAPON, offset).unwrap()).unwrap();
        let mut fighter = Fighter { clock: DilatedTime(clock), ..Fighter::new(rig_with(Pose::still(at(offset)))) };
        fighter.traces.open(1, None, None).unwrap();
        fighter.step();
        fighter.rig = rig;
        fighter.step();
        let record = fighter.traces.slots().records().next().unwrap();
        let vectors = [record.velocity_a, record.velocity_b, record.position_mid, record.direction_unit];
        prop_assert!(vectors.as_flattened().iter().all(|number| number.is_finite()));
        prop_assert_eq!(crate::state::reloaded(&fighter.traces), fighter.traces);
    }
}
