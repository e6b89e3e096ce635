//! Scripts that are wrong, or that cost too much.

use lux_moves::limits::{MAX_FILE_EFFECTS, MAX_FILE_INSTRUCTIONS, MAX_MOVE_EFFECTS, MAX_MOVE_INSTRUCTIONS};
use lux_moves::{Fault, Importer, MoveError, MoveFile, MoveId, Situation};

use crate::builder::{HELPER, MoveFileBuilder, Script, slow_script};
use crate::{file_with, import};

/// Where the script of a file's only slot starts.
const START: usize = 0x30 + 0x48;

fn fault(file: &MoveFileBuilder) -> Option<(Fault, usize)> {
    match import(file).err()? {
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
    let message = import(&file_with(Script::new().op(0x7F))).unwrap_err().to_string();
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
fn a_run_may_take_100_000_instructions_and_no_more() {
    // With its return.
    let of = |count: usize| fault(&file_with(Script(vec![0; count - 1])));
    assert_eq!([of(100_000), of(100_001)], [None, Some((Fault::Endless, START + 100_000))]);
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

#[test]
fn one_bad_move_leaves_the_others_usable() {
    let spoilt = Script::new().push(&[9]).store(0).call(0x09, &[1]).loop_forever();
    let clean = Script::new()
        .load(0)
        .ask(&[0x0B, 1])
        .op(0x95)
        .op(0x96)
        .then(|script| script.on_exit(|it| it.sound(1)));
    let (file, situation) =
        (MoveFile::parse(file_with(spoilt).with(1, 5, clean).build()).unwrap(), Situation::default());
    let mut importer = Importer::new(&file, &situation);
    assert!(importer.import(MoveId(0)).is_err());
    assert_eq!(importer.import(MoveId(1)).unwrap().on_exit.len(), 1);
}

#[test]
fn the_effects_of_a_move_are_bounded() {
    // A move of this length runs 25,000 times.
    let with_sounds =
        |count| MoveFileBuilder::new().with(0, 24_997, (0..count).fold(Script::new(), Script::sound));
    let imported = import(&with_sounds(4)).unwrap();
    assert_eq!(imported.effects.len() + imported.on_exit.len(), MAX_MOVE_EFFECTS);
    assert_eq!(fault(&with_sounds(5)), Some((Fault::TooManyEffects, START)));
}

#[test]
fn the_work_of_a_move_is_bounded() {
    assert_eq!(fault(&MoveFileBuilder::new().with(0, 0x7FFF, slow_script())), Some((Fault::TooSlow, START)));
}

/// How many of 100 equal moves are tried before the importer gives up.
fn tried_before_the_limit(length: u16, script: &Script) -> Option<usize> {
    let file = (0..100).fold(MoveFileBuilder::new(), |file, id| file.with(id, length, script.clone()));
    let (file, situation) = (MoveFile::parse(file.build()).unwrap(), Situation::default());
    let mut importer = Importer::new(&file, &situation);
    file.ids().position(|id| importer.import(id) == Err(MoveError::FileLimit(id)))
}

#[test]
fn the_effects_of_a_file_are_bounded() {
    assert_eq!(tried_before_the_limit(24_997, &Script::new().sound(1)), Some(MAX_FILE_EFFECTS / 25_000 + 1));
}

#[test]
fn the_work_of_a_file_is_bounded_even_if_its_moves_fail() {
    let failures = (MAX_FILE_INSTRUCTIONS / MAX_MOVE_INSTRUCTIONS) as usize;
    assert_eq!(tried_before_the_limit(0x7FFF, &slow_script()), Some(failures));
}
