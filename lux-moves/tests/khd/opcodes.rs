//! The machine's instructions. An opcode with its top bit set pushes the accumulator afterwards.

use crate::builder::{HELPER, Script};
use crate::{file_with, play, shown, value_of};

fn with(values: &[i16]) -> Script {
    Script::new().push(values)
}

fn binary(opcode: u8, left: i16, right: i16) -> i16 {
    value_of(with(&[left, right]).op(opcode | 0x80))
}

/// What move 0 shows in its entry run, when `helper` is script 1.
fn shown_on_entry(main: impl FnOnce(Script) -> Script, helper: Script) -> Vec<i16> {
    shown(&play(&file_with(Script::new().on_entry(main)).with(1, HELPER, helper)).unwrap())
}

#[test]
fn arithmetic_pops_right_then_left_and_wraps() {
    assert_eq!([0x0C, 0x0D, 0x0E].map(|opcode| binary(opcode, 7, 3)), [10, 4, 21]);
    assert_eq!(binary(0x0C, i16::MAX, 1), i16::MIN);
    assert_eq!(binary(0x0D, i16::MIN, 1), i16::MAX);
    assert_eq!(binary(0x0E, 0x101, 0x100), 0x100);
}

#[test]
fn division_rounds_towards_zero() {
    assert_eq!([binary(0x0F, -7, 2), binary(0x10, -7, 2), binary(0x10, 7, -2)], [-3, -1, 1]);
    assert_eq!([binary(0x0F, i16::MIN, -1), binary(0x10, i16::MIN, -1)], [i16::MIN, 0]);
}

#[test]
fn dividing_by_zero_gives_zero() {
    assert_eq!([binary(0x0F, 7, 0), binary(0x10, 7, 0)], [0, 0]);
}

#[test]
fn and_and_or_work_on_bits() {
    assert_eq!([binary(0x14, 0b110, 0b011), binary(0x15, 0b110, 0b011)], [0b010, 0b111]);
}

#[test]
fn shift_counts_are_taken_modulo_32() {
    assert_eq!([2, 16, 33, -31].map(|count| binary(0x17, 3, count)), [12, 0, 6, 6]);
    assert_eq!([2, 20, 33].map(|count| binary(0x18, -16, count)), [-4, -1, -8]);
}

#[test]
fn comparisons_are_signed() {
    let all = |left, right| [0x1F, 0x20, 0x21, 0x22, 0x23, 0x24].map(|opcode| binary(opcode, left, right));
    assert_eq!(all(-1, 1), [0, 1, 1, 1, 0, 0]);
    assert_eq!(all(1, 1), [1, 0, 0, 1, 0, 1]);
    assert_eq!(all(1, -1), [0, 1, 0, 0, 1, 1]);
}

#[test]
fn negate_and_not_pop_one_value() {
    assert_eq!([5, i16::MIN].map(|value| value_of(with(&[value]).op(0x91))), [-5, i16::MIN]);
    assert_eq!([0, 5].map(|value| value_of(with(&[value]).op(0x96))), [1, 0]);
}

#[test]
fn idle_opcodes_keep_the_accumulator() {
    let loaded = || Script::new().op_with(0x09, 7);
    for opcode in [0x00].into_iter().chain(0x2B..=0x3C) {
        assert_eq!(value_of(loaded().op(opcode | 0x80)), 7);
    }
    assert_eq!(value_of(loaded().op_with(0x81, 0x0202)), 7);
}

#[test]
fn push_and_pop_move_the_accumulator() {
    assert_eq!(value_of(with(&[4, 5]).op(0x27).op(0x27).op(0x26)), 4);
    assert_eq!(value_of(with(&[4]).op(0xA6).op(0x8C).op(0x8C)), 12);
}

#[test]
fn jumps_count_from_the_start_of_the_script() {
    for opcode in [0x03, 0x04, 0x2A] {
        assert_eq!(value_of(with(&[1]).op_with(opcode, 9).push(&[2])), 1);
    }
}

#[test]
fn conditional_jumps_pop_their_test() {
    let jumps = |opcode, test| value_of(with(&[1, test]).op_with(opcode, 12).push(&[0]));
    assert_eq!([jumps(0x28, 0), jumps(0x28, -5), jumps(0x29, 0), jumps(0x29, -5)], [1, 0, 0, 1]);
}

#[test]
fn a_step_loads_the_old_value() {
    for (opcode, after) in [(0x92, 6), (0x93, 4)] {
        let stepped = || with(&[5]).store(3).op_with(opcode, 3);
        assert_eq!([value_of(stepped()), value_of(stepped().load(3))], [5, after]);
    }
}

#[test]
fn a_store_sets_the_accumulator_and_an_update_does_not() {
    assert_eq!(value_of(with(&[5]).op_with(0x0B, 9).op_with(0x99, 3)), 5);
    for (opcode, result) in [(0x9A, 22), (0x9B, 12), (0x9C, 85), (0x9D, 3), (0x9E, 2)] {
        let updated = || with(&[17]).store(3).push(&[5]).op_with(0x0B, 9).op_with(opcode, 3);
        assert_eq!([value_of(updated()), value_of(updated().load(3))], [9, result]);
    }
}

#[test]
fn only_variables_below_0xf0_last_for_the_whole_move() {
    for (variable, last) in [(0xEF, 23), (0xF0, 0), (0x100, 0), (0x11F, 0)] {
        let counts = shown(&play(&file_with(Script::new().op_with(0x92, variable).show())).unwrap());
        assert_eq!(counts.last(), Some(&last), "{variable:#x}");
    }
}

#[test]
fn a_called_script_shares_only_the_low_variables() {
    let variables = [0xEF, 0xF0, 0x100, 0x11F];
    let helper = variables.iter().fold(Script::new(), |script, &it| script.push(&[7]).store(it));
    let main =
        |script: Script| variables.iter().fold(script.call(0x0D, &[1]), |script, &it| script.load(it).show());
    assert_eq!(shown_on_entry(main, helper), [7, 0, 0, 0]);
}

#[test]
fn a_script_has_sixteen_arguments_from_0xf0() {
    let helper = [0xF0, 0xFF, 0x100].into_iter().fold(Script::new(), |script, it| script.load(it).show());
    let arguments: Vec<_> = (1..=18).collect();
    assert_eq!(shown_on_entry(|script| script.call(0x0D, &arguments), helper), [2, 17, 0]);
}

#[test]
fn a_return_gives_zero_or_a_popped_value() {
    for (opcode, result) in [(0x02, 0), (0x06, 0), (0x05, 7)] {
        assert_eq!(
            shown_on_entry(|script| script.get(0x0D, &[1]).show(), with(&[6, 7]).op(opcode)),
            [result]
        );
    }
}

#[test]
fn an_unwinding_return_ends_every_calling_script() {
    for opcode in [0x07, 0x08] {
        let main = |script: Script| script.push(&[1]).show().call(0x0D, &[1]).push(&[2]).show();
        assert_eq!(shown_on_entry(main, with(&[7]).op(opcode)), [1]);
    }
}
