//! What scripts call and ask, and the times that they test.

use crate::builder::{HELPER, Script};
use crate::{file_with, frames_where, play, shown, value_of};

fn frames_of(times: &[i16]) -> Vec<u16> {
    frames_where(Script::new().get(0x25, times))
}

fn answers(question: &[i16]) -> Vec<i16> {
    shown(&play(&file_with(Script::new().ask(question).show())).unwrap())
}

#[test]
fn one_time_is_one_frame_and_two_include_both_ends() {
    assert_eq!(frames_of(&[5]), [5]);
    assert_eq!(frames_of(&[5, 7]), [5, 6, 7]);
    assert_eq!(frames_of(&[-3, 1]), [0, 1]);
    assert!(frames_of(&[7, 5]).is_empty());
}

#[test]
fn time_0x7fff_is_no_bound() {
    assert_eq!(frames_of(&[18, 0x7FFF]), [18, 19, 20]);
    assert_eq!(frames_of(&[0x7FFF, 1]), [0, 1]);
}

#[test]
fn each_time_base_reaches_0x100_below_and_0xff_above() {
    // On frame 6 of 20.
    for (base, origin) in [(0x7400, 0), (0x7600, 20), (0x7800, 6), (0x7A00, 14), (0x7C00, 7)] {
        for offset in [-0x100, -1, 0, 0xFF] {
            assert_eq!(answers(&[0x139B, base + offset])[7], origin + offset, "{base:#x} {offset}");
        }
    }
    assert_eq!(frames_of(&[0x7600 - 2]), [18]);
    assert_eq!(frames_of(&[0x7A00]), [10]);
}

#[test]
fn a_flag_stays_set_until_it_is_cleared() {
    let flagged =
        || Script::new().on_frame(3, |it| it.call(0x09, &[7])).on_frame(6, |it| it.call(0x0A, &[7]));
    assert_eq!(frames_where(flagged().ask(&[0x0B, 7])), [3, 4, 5]);
    assert_eq!(frames_where(flagged().ask(&[0x0C, 7]).op(0x96)), [3, 4, 5]);
    assert!(frames_where(flagged().ask(&[0x0B, 8])).is_empty());
}

#[test]
fn a_cell_holds_zero_until_it_is_written() {
    let written = || Script::new().on_frame(19, |script| script.call(0x14, &[2, 9]));
    assert_eq!(frames_where(written().ask(&[0x22, 2, 9])), [19, 20]);
    assert_eq!(frames_where(written().ask(&[0x22, 2, 0])), Vec::from_iter(0..19));
}

#[test]
fn running_a_script_that_does_not_exist_gives_zero() {
    for id in [1, 0x4000, -1] {
        assert_eq!(value_of(Script::new().op_with(0x0B, 5).get(0x0D, &[id])), 0);
    }
}

#[test]
fn a_script_is_found_in_any_bucket() {
    let file = file_with(Script::new().get(0x0D, &[0x3002]).show()).with(
        0x3002,
        HELPER,
        Script::new().push(&[8]).op(0x05),
    );
    assert_eq!(shown(&play(&file).unwrap())[0], 8);
}
