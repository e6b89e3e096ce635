use lux_audio_sim::{Family, LastPick, SecondaryAction, SecondaryActionStack, StackError};
use lux_core::{BattleRng, CueId, Effect, SheetRef, SheetType, Side};
use proptest::prelude::*;

use crate::{seeded, sound};

/// It draws CC5E09D5, 9C84EE2D, F20AB596: 213, 45 and 150 modulo 256, and 1, 1, 0 modulo 2.
const KNOWN_RNG: BattleRng = BattleRng::from_state([0x1234_5678, 0x9ABC_DEF0, 0x0FED_CBA9]);

fn picks(groups: &[(u16, u16)], last: &mut LastPick, rng: &mut BattleRng) -> Vec<u32> {
    let (mut stack, mut cues) = (SecondaryActionStack::default(), Vec::new());
    for &(group, count) in groups {
        assert_eq!(stack.submit(SecondaryAction::AnimNotify { group, count }), Ok(None));
    }
    stack.drain(Side::P1, last, rng, |request| cues.push(request.cue.0));
    assert_eq!(stack, SecondaryActionStack::default());
    cues
}

#[test]
fn a_sound_cue_goes_straight_through_even_a_full_stack() {
    let mut stack = SecondaryActionStack::default();
    let pushes = [(); 25].map(|()| stack.submit(SecondaryAction::AnimNotify { group: 0, count: 3 }));
    assert_eq!(pushes[23..], [Ok(None), Err(StackError::Full)]);
    assert_eq!(stack.submit(SecondaryAction::SoundCue(sound(7))), Ok(Some(sound(7))));
}

#[test]
fn a_pick_is_the_draw_modulo_the_count_within_its_groups_cues() {
    let cues = picks(&[(0, 256), (2, 256), (1, 256)], &mut LastPick(None), &mut { KNOWN_RNG });
    assert_eq!(cues, [0x8000 + 213, 0x8200 + 45, 0x8100 + 150]);
}

#[test]
fn a_draw_that_repeats_the_last_pick_is_drawn_again() {
    let (mut rng, mut after_three) = (KNOWN_RNG, KNOWN_RNG);
    assert_eq!(picks(&[(0, 2)], &mut LastPick(Some(1)), &mut rng), [0x8000]);
    for _ in 0..3 {
        after_three.draw();
    }
    assert_eq!(rng, after_three);
}

#[test]
fn a_group_of_one_repeats_its_line() {
    assert_eq!(picks(&[(3, 1), (3, 1)], &mut LastPick(None), &mut { KNOWN_RNG }), [0x8300; 2]);
}

#[test]
fn a_generator_that_is_stuck_still_gives_another_variant() {
    let mut stuck = BattleRng::from_state([0; 3]);
    assert_eq!(picks(&[(0, 3); 3], &mut LastPick(None), &mut stuck), [0x8000, 0x8001, 0x8000]);
}

#[test]
fn a_group_of_none_is_reported() {
    let empty = SecondaryAction::AnimNotify { group: 1, count: 0 };
    assert_eq!(SecondaryActionStack::default().submit(empty), Err(StackError::EmptyGroup));
}

#[test]
fn a_moves_entries_take_their_family_and_sheet_from_the_side_that_plays_them() {
    let routed = |effect| match SecondaryAction::of(&effect, Side::P2) {
        Some(SecondaryAction::SoundCue(request)) => Some((request.family, request.sheet)),
        _ => None,
    };
    let (cue, common) = (CueId(1), SheetRef::default());
    assert_eq!(routed(Effect::Sound { cue, sheet: common }), Some((Family::Move, SheetType::Cmn)));
    let weapon = Effect::Sound { cue, sheet: SheetRef::Weapon };
    assert_eq!(routed(weapon), Some((Family::Weapon, SheetType::PlayerTwoWeapon)));
    assert_eq!(routed(Effect::Voice { cue }), Some((Family::Voice, SheetType::PlayerTwo)));
}

#[test]
fn a_palette_entry_plays_no_sound() {
    assert_eq!(SecondaryAction::of(&Effect::Palette { target: 1.0, frames: 0 }, Side::P1), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_variant_is_picked_twice_running(seed: u64, count in 2u16..6) {
        let cues = picks(&[(0, count); 24], &mut LastPick(None), &mut BattleRng::new(seed));
        prop_assert!(cues.iter().all(|cue| (0x8000..0x8000 + u32::from(count)).contains(cue)));
        prop_assert!(cues.array_windows().all(|[a, b]| a != b));
    }
}
