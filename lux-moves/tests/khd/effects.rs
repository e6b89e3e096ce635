//! What a script's effects become.

use lux_core::{CueId, Effect, SheetRef, SheetType};

use crate::builder::Script;
use crate::{file_with, play};

const CMN: SheetRef = SheetRef::Fixed(SheetType::Cmn);

fn effect(arguments: &[i16]) -> Option<Effect> {
    let through = |function| play(&file_with(Script::new().call(function, arguments))).unwrap().pop();
    assert_eq!(through(0x02), through(0x03));
    through(0x02)
}

#[test]
fn sounds_are_on_the_common_sheet() {
    for code in [0x7D0, 0x7E6] {
        assert_eq!(effect(&[code, 0x49]), Some(Effect::Sound { cue: CueId(0x49), sheet: CMN }));
    }
    assert_eq!(effect(&[0x7E7, 0x91]), Some(Effect::StopSound { cue: CueId(0x91), sheet: CMN }));
}

#[test]
fn a_voice_is_its_category_and_the_low_byte_of_its_index() {
    assert_eq!(effect(&[0x7D1, 0x14, 0x1203]), Some(Effect::Voice { cue: CueId(0x1403) }));
    assert_eq!(effect(&[0x7E9, 0x7FFF, -1]), Some(Effect::Voice { cue: CueId(0x7F_FFFF) }));
    assert_eq!(effect(&[0x7E9, 0x14]), Some(Effect::Voice { cue: CueId(0x1400) }));
}

#[test]
fn a_voice_group_has_three_lines() {
    assert_eq!(effect(&[0x7DF, 4]), Some(Effect::VoiceGroup { group: 4, count: 3 }));
}

#[test]
fn a_trail_counts_its_part_and_kind_from_one() {
    assert_eq!(effect(&[0x3E8, 0]), Some(Effect::TraceOn { tag: 1, kind: None, life: None }));
    assert_eq!(effect(&[0x3E8, 2, 9, 50, 4]), Some(Effect::TraceOn { tag: 3, kind: Some(5), life: Some(9) }));
}

#[test]
fn a_trail_lives_for_its_low_14_bits_or_for_ever() {
    for (written, life) in [(0x4005, Some(5)), (-1, Some(0x3FFF)), (0x7FFF, None)] {
        assert_eq!(effect(&[0x3E8, 0, written]), Some(Effect::TraceOn { tag: 1, kind: None, life }));
    }
}

#[test]
fn closing_without_a_part_closes_every_trail() {
    assert_eq!(effect(&[0x3EC, 2]), Some(Effect::TraceOff { tag: 3 }));
    for arguments in [&[0x3EC][..], &[0x3EC, -1], &[0x3EC, -9]] {
        assert_eq!(effect(arguments), Some(Effect::TraceOff { tag: 0 }));
    }
}

#[test]
fn an_effect_with_no_argument_or_a_negative_one_is_left_out() {
    for code in [0x7D0, 0x7E6, 0x7E7, 0x7D1, 0x7E9, 0x7DF, 0x3E8] {
        assert_eq!([effect(&[code]), effect(&[code, -1, 1])], [None, None]);
    }
    assert_eq!([effect(&[]), effect(&[0x7D2, 1])], [None, None]);
}
