//! What scripts call and ask, and the times that they test.

use lux_moves::{Question, Situation};

use crate::builder::{HELPER, MoveFileBuilder, Script};
use crate::{LENGTH, file_with, frames_where, import, import_in, shown, value_of};

fn frames_of(times: &[i16]) -> Vec<u16> {
    frames_where(Script::new().get(0x25, times))
}

/// The answer in each run.
fn answers_in(situation: &Situation, question: &[i16]) -> Vec<i16> {
    shown(&import_in(situation, &file_with(Script::new().ask(question).show())).unwrap())
}

fn answers(question: &[i16]) -> Vec<i16> {
    answers_in(&Situation::default(), question)
}

#[test]
fn a_script_runs_for_entry_for_each_frame_and_for_exit() {
    let frames: Vec<_> = [0].into_iter().chain(0..=20).chain([20]).collect();
    assert_eq!(answers(&[0x139A]), frames);
    assert_eq!(answers(&[0x10]), [&[1][..], &[0; 22]].concat());
    assert_eq!(answers(&[0x54]), [&[0; 22][..], &[1]].concat());
    assert_eq!(answers(&[0x09]), [&[0; 21][..], &[1, 1]].concat());
}

#[test]
fn one_time_is_one_frame_and_two_include_both_ends() {
    assert_eq!(frames_of(&[5]), [5]);
    assert_eq!(frames_of(&[5, 7]), [5, 6, 7]);
    assert_eq!(frames_of(&[-3, 1]), [0, 1]);
    assert!(frames_of(&[7, 5]).is_empty());
}

#[test]
fn time_0x7fff_is_this_frame() {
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
fn any_other_time_fails_its_test() {
    assert_eq!(frames_of(&[0, 0x5FFF]).len(), usize::from(LENGTH) + 1);
    for time in [0x6000, 0x72FF, 0x7D00, 0x7FFE] {
        assert_eq!((frames_of(&[0, time]), frames_of(&[time, 20])), (vec![], vec![]), "{time:#x}");
        assert_eq!(answers(&[0x139B, time])[7], 0);
    }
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
    assert_eq!(shown(&import(&file).unwrap())[0], 8);
}

#[test]
fn other_functions_take_their_arguments_and_do_nothing() {
    // Function 5 would change to move 1.
    let file = file_with(Script::new().push(&[4]).get(0x05, &[1, 2]).show().show()).with(
        1,
        9,
        Script::new().sound(1),
    );
    assert_eq!(shown(&import(&file).unwrap())[..4], [0, 4, 0, 4]);
}

#[test]
fn the_active_frames_are_those_of_the_selected_variant() {
    let both = |script: Script| script.ask(&[0x1399]).show().ask(&[0x1399, 1]).show();
    let all =
        |script| [1, 2, 6, -1].into_iter().fold(both(script), |script, it| both(script.call(0x26, &[it])));
    let file = MoveFileBuilder::new().with_attack(0, 20, &[(3, 5), (7, 9)], Script::new().on_entry(all));
    assert_eq!(shown(&import(&file).unwrap()), [3, 5, 7, 9, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn the_fighter_is_the_character_that_was_given() {
    let nightmare = Situation { character: Some("nightmare".parse().unwrap()), ..Situation::default() };
    for question in [0x11, 0x6B, 0x13C5] {
        assert_eq!([0x11, 0x12].map(|id| answers_in(&nightmare, &[question, id])[0]), [1, 0]);
        assert_eq!([0x11, 0].map(|id| answers(&[question, id])[0]), [0, 0]);
    }
}

#[test]
fn every_gauge_is_empty() {
    assert_eq!(
        [[0, 0], [-5, 5], [1, 5], [-5, -1]].map(|[b, c]| answers(&[0x138A, 3, b, c])[0]),
        [1, 1, 0, 0]
    );
}

#[test]
fn three_questions_are_assumed_true_and_the_rest_false() {
    assert_eq!([0x1D, 0x40, 0x62, 0x35, 0x1234].map(|question| answers(&[question])[0]), [1, 1, 1, 0, 0]);
    assert_eq!(value_of(Script::new().get(0x00, &[0x1D])), 1);
}

#[test]
fn a_user_can_replace_any_answer() {
    for question in [0x35, 0x1D, 0x54, 0x139A] {
        let situation = Situation { answers: [(Question(question), -7)].into(), ..Situation::default() };
        assert_eq!(answers_in(&situation, &[question as i16]), [-7; 23]);
    }
}

#[test]
fn a_move_lists_the_questions_that_were_answered_by_assumption() {
    let script =
        [0x138A, 0x10, 0x36, 0x35, 0x1D].into_iter().fold(Script::new(), |script, it| script.ask(&[it]));
    let situation = Situation { answers: [(Question(0x36), 1)].into(), ..Situation::default() };
    let assumed = import_in(&situation, &file_with(script)).unwrap().assumed;
    assert_eq!(assumed, [0x1D, 0x35, 0x138A].map(Question).into());
}
