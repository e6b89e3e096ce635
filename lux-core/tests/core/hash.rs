use lux_core::{HashError, StateHash};
use proptest::prelude::*;

#[test]
fn negative_zero_hashes_as_zero() {
    assert_eq!(StateHash::of(&(-0.0_f32, -0.0_f64)), StateHash::of(&(0.0_f32, 0.0_f64)));
}

#[test]
fn a_number_that_is_not_finite_has_no_hash() {
    assert_eq!(StateHash::of(&[1.0, f32::NAN]), Err(HashError::NotFinite));
    assert_eq!(StateHash::of(&f64::NEG_INFINITY), Err(HashError::NotFinite));
}

#[test]
fn broken_states_that_must_be_hashed_agree_only_if_they_are_alike() {
    let states = [(f32::NAN, 1), (f32::NAN, 2), (f32::INFINITY, 1), (f32::NEG_INFINITY, 1), (0.0, 1)];
    let hashes: std::collections::HashSet<_> = states.iter().map(StateHash::of_any).collect();
    assert_eq!(hashes.len(), states.len());
    assert_eq!(StateHash::of_any(&f32::NAN), StateHash::of_any(&-f32::NAN));
    assert_eq!(Ok(StateHash::of_any(&states[4])), StateHash::of(&states[4]));
}

#[test]
fn moving_an_item_between_lists_changes_the_hash() {
    assert_ne!(StateHash::of(&(vec![1_u8, 1], vec![1_u8])), StateHash::of(&(vec![1_u8], vec![1_u8, 1])));
}

#[test]
fn a_hash_prints_as_sixteen_hex_digits() {
    assert_eq!(StateHash(0xAB).to_string(), "00000000000000ab");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_one_change_in_a_long_state_changes_the_hash(
        mut state in prop::collection::vec(any::<Option<u32>>(), 1..800),
        place: prop::sample::Index,
    ) {
        let before = StateHash::of(&state);
        let item = place.get_mut(&mut state);
        *item = Some(item.map_or(0, |value| value ^ 1));
        prop_assert_ne!(before, StateHash::of(&state));
    }
}
