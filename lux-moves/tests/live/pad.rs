//! Pad states, and what scripts learn of them.

use lux_core::Side;
use lux_moves::Pad;

use crate::builder::{MoveFileBuilder, Script, small_fighter};
use crate::{ATTACK, Ring, moveset};

/// The steps on which a question holds, for pad states that each last one step.
fn steps_where(question: &[i16], states: &str) -> Vec<u32> {
    let script = Script::new().in_frames(|it| it.ask(question).then(|it| it.sound(1)));
    let moveset = moveset(&MoveFileBuilder::new().with(ATTACK, 200, script));
    let mut ring = Ring::playing(&moveset);
    states.split(' ').for_each(|keys| _ = ring.hold(Side::P1, keys).run(1));
    ring.sounds().into_iter().map(|(step, _)| step).collect()
}

#[test]
fn every_pad_state_reads_back_from_its_text() {
    for pad in (0..=u8::MAX).map(Pad::from_bits) {
        assert_eq!(pad.to_string().parse(), Ok(pad));
    }
    assert_eq!("3b + g".parse(), Ok(Pad::B.with(Pad::G).towards(3)));
}

#[test]
fn a_string_of_presses_is_no_pad_state() {
    for text in ["", "AB", "66", "0", "A+", "3X", "A3", "é"] {
        assert!(text.parse::<Pad>().is_err(), "{text}");
    }
}

#[test]
fn a_patterns_low_byte_asks_for_any_button_and_the_next_for_all() {
    assert_eq!(steps_where(&[0x05, 0x003], "A B A+B K"), [0, 1, 2]);
    assert_eq!(steps_where(&[0x05, 0x300], "A B A+B K"), [2]);
}

#[test]
fn a_press_is_new_for_as_many_steps_as_the_question_says() {
    assert_eq!(steps_where(&[0x06, 1], "5 A A 5 A"), [1, 4]);
    assert_eq!(steps_where(&[0x06, 1, 3], "5 A A A A 5"), [1, 2, 3]);
}

#[test]
fn a_hold_of_n_frames_counts_from_the_step_after_the_press() {
    assert_eq!(steps_where(&[0x20, 2, 3], "B B B B B 5 B"), [3, 4]);
}

#[test]
fn a_direction_has_four_codes() {
    let all = "1 2 3 4 5 6 7 8 9";
    assert_eq!(steps_where(&[0x24, 0x1008], all), [5]);
    assert_eq!(steps_where(&[0x24, 0x2008], all), [7]);
    assert_eq!(steps_where(&[0x24, 0x3008], all), [2, 5, 8]);
    assert_eq!(steps_where(&[0x24, 0x4004, 0x3004], all), [0]);
    assert_eq!(steps_where(&[0x25, 0x1008], "5 6 6 5 6"), [1, 4]);
}

#[test]
fn a_run_is_a_double_tap_or_a_hold_of_20_steps() {
    assert_eq!(steps_where(&[0x2C, 0], "6 5 6 6 5 4"), [2, 3]);
    assert_eq!(steps_where(&[0x2C, 8], &["2"; 21].join(" ")), [19, 20]);
}

#[test]
fn a_motion_needs_its_directions_in_order_and_in_time() {
    assert_eq!(steps_where(&[0x2C, 0x27], "2 3 6 5 3 2 6"), [2, 6]);
    assert_eq!(steps_where(&[0x2C, 0x32], "2 3 6 5 2 1 4"), [6]);
    assert_eq!(steps_where(&[0x2C, 0x27], &format!("2 {} 6", ["3"; 40].join(" "))), [0; 0]);
}

#[test]
fn a_press_during_hitstop_is_not_lost() {
    let moveset = moveset(&small_fighter());
    let mut ring = Ring::playing(&moveset);
    ring.run(12).dilate(0.0).run(1).hold(Side::P1, "A").run(1).hold(Side::P1, "5").run(2).dilate(1.0).run(9);
    assert_eq!(ring.moves(), [(0, 0x100), (18, 0x101)]);
}
