//! Scripts that are wrong, or that cost too much.

use lux_moves::{Fault, MoveError, MoveId};

use crate::builder::{HELPER, MoveFileBuilder, Script};
use crate::{file_with, play};

/// Where the script of a file's only slot starts.
const START: usize = 0x30 + 0x48;

fn fault(file: &MoveFileBuilder) -> Option<(Fault, usize)> {
    match play(file).err()? {
        MoveError::Broken { id: MoveId(0), offset, fault } => Some((fault, offset)),
        other => panic!("{other}"),
    }
}

#[test]
fn an_unknown_opcode_names_the_move_the_offset_and_the_remedy() {
    for byte in [0x3D, 0x7F, 0xBD] {
        assert_eq!(
            fault(&file_with(Script::new().op(0).op(byte))),
            Some((Fault::UnknownOpcode(byte), START + 1))
        );
    }
    let message = play(&file_with(Script::new().op(0x7F))).unwrap_err().to_string();
    assert_eq!(
        message,
        "move 0x0, offset 0x78: unknown opcode 0x7f; correct the byte, or the jump that leads to it"
    );
}

#[test]
fn every_instruction_that_pops_fails_on_an_empty_stack() {
    for opcode in [0x05, 0x07, 0x0C, 0x11, 0x16, 0x19, 0x1A, 0x1F, 0x25, 0x27, 0x28, 0x29] {
        assert_eq!(
            fault(&file_with(Script::new().op_with(opcode, 2).op(0))),
            Some((Fault::EmptyStack, START))
        );
    }
}

#[test]
fn a_script_cannot_pop_what_its_caller_pushed() {
    for helper in [Script::new().op(0x27), Script::new().apply(0x05, 1)] {
        let file = file_with(Script::new().push(&[5]).call(0x0D, &[1, 6])).with(1, HELPER, helper);
        assert!(matches!(fault(&file), Some((Fault::EmptyStack, _))));
    }
}

#[test]
fn a_jump_outside_the_file_fails_only_if_it_is_taken() {
    let jump = |test| fault(&file_with(Script::new().push(&[test]).op_with(0x29, 0x1000)));
    assert_eq!([jump(0), jump(1)], [None, Some((Fault::JumpOutside(START + 0x1000), START + 3))]);
}

#[test]
fn runs_may_take_100_000_instructions_and_no_more() {
    // With its return. The last run and the exit run share one step.
    let of = |count: usize| fault(&file_with(Script(vec![0; count - 1])));
    assert_eq!([of(50_000), of(100_001)], [None, Some((Fault::Endless, START + 100_000))]);
    assert_eq!(fault(&file_with(Script::new().loop_forever())), Some((Fault::Endless, START)));
}

#[test]
fn scripts_may_nest_32_levels_and_no_more() {
    let nested = |levels: u16| {
        let calls_next = |id: u16| Script::new().call(0x0D, &[id as i16 + 1]);
        fault(&(0..levels).fold(MoveFileBuilder::new(), |file, id| file.with(id, 1, calls_next(id))))
            .map(|it| it.0)
    };
    assert_eq!([nested(32), nested(33)], [None, Some(Fault::TooDeep)]);
}
