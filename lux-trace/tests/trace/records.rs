use lux_trace::{
    ActiveParamRecord, BoneId, Capsule, CapsuleRecord, RigError, SlotRecord, TraceError, TraceManager,
};

use crate::{Fighter, sliding_rig, tag};

/// Zeros, with these bytes at these offsets.
fn dump<const N: usize>(fields: &[(usize, &[u8])]) -> [u8; N] {
    let mut bytes = [0; N];
    fields.iter().for_each(|(offset, field)| bytes[*offset..][..field.len()].copy_from_slice(field));
    bytes
}

fn floats(numbers: [f32; 3]) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

/// Tag 7 after two refreshes.
fn slot_record() -> SlotRecord {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.open(7, None, None).unwrap();
    fighter.step();
    fighter.step();
    fighter.traces.slots().records().next().unwrap()
}

#[test]
fn a_slot_is_written_as_the_games_0x44_bytes() {
    let expected = dump(&[
        (0x00, &[7]),
        (0x04, &floats([2.0, 0.0, 0.0])),
        (0x10, &floats([2.0, 0.0, 0.0])),
        (0x1C, &floats([62.0, 0.0, 0.0])),
        (0x28, &floats([1.0, 0.0, 0.0])),
        (0x34, &[1]),
        (0x38, &[5]),
        (0x3C, &[0xFF; 4]),
    ]);
    assert_eq!(slot_record().to_bytes(), expected);
    assert_eq!(SlotRecord::from_bytes(&expected), slot_record());
}

#[test]
fn a_dump_is_checked_field_by_field_without_its_padding() {
    let difference = |offset: usize| {
        let mut bytes = slot_record().to_bytes();
        bytes[offset] ^= 0x40;
        slot_record().first_difference(&SlotRecord::from_bytes(&bytes), 1e-3)
    };
    let fields = [
        (0x00, "tag"),
        (0x07, "velocity_a"),
        (0x13, "velocity_b"),
        (0x1F, "position_mid"),
        (0x2B, "direction_unit"),
        (0x34, "gate_state"),
        (0x38, "gate_countdown"),
        (0x3C, "hash_next"),
        (0x40, "hash_bucket"),
    ];
    fields.into_iter().for_each(|(offset, name)| assert_eq!(difference(offset), Some(name)));
    assert_eq!([0x01, 0x35, 0x04].map(difference), [None; 3], "padding, and a float's last bits");
}

#[test]
fn a_capsule_is_read_and_written_as_the_games_0x50_bytes() {
    let bytes = dump(&[
        (0x30, &[15, 10]),
        (0x34, &floats([1.0, 2.0, 3.0])),
        (0x40, &[24]),
        (0x44, &floats([4.0, 5.0, 6.0])),
    ]);
    let capsule = Capsule::new(tag(15), BoneId(10), [1.0, 2.0, 3.0], BoneId(24), [4.0, 5.0, 6.0]).unwrap();
    assert_eq!(Capsule::try_from(&CapsuleRecord::from_bytes(&bytes)), Ok(capsule));
    assert_eq!(CapsuleRecord::from(&capsule).to_bytes(), bytes);
}

#[test]
fn a_dumped_capsule_with_a_bad_tag_or_nan_is_refused() {
    let read = |bytes| Capsule::try_from(&CapsuleRecord::from_bytes(&bytes));
    assert_eq!(read([0; 0x50]), Err(RigError::Tag(TraceError::BadTag(0))));
    assert!(matches!(read(dump(&[(0x30, &[1]), (0x44, &[0xFF; 4])])), Err(RigError::OutOfRange { .. })));
}

#[test]
fn only_the_first_byte_of_the_active_parameter_opens_the_slot() {
    let mut bytes = [0xAB; 0x30];
    bytes[0] = 3;
    let (mut from_param, mut plain) = (TraceManager::default(), TraceManager::default());
    from_param.activate(&ActiveParamRecord::from_bytes(&bytes)).unwrap();
    plain.open(3, None, None).unwrap();
    assert_eq!(from_param, plain);
    assert_eq!(ActiveParamRecord::from_bytes(&bytes).to_bytes(), bytes);
}
