//! The file's header, slots and attack table.

use lux_moves::{
    ActiveFrames, Fault, FormatError, MoveError, MoveFile, MoveId, MoveInfo, Moveset, Outline, Premises,
    Survey,
};

use crate::builder::{HELPER, MoveFileBuilder, Script};

const SECOND_SLOT: usize = 0x30 + 0x48;

fn three_moves() -> Vec<u8> {
    // As the game's compiler does, this leaves a dead jump after a return.
    let script = || Script::new().on_frame(3, |it| it.sound(1).op(0x02).op_with(0x2A, 0)).sound(2);
    (0..3).fold(MoveFileBuilder::new(), |file, id| file.with_attack(id, 20, &[(4, 6)], script())).build()
}

fn outline(file: &MoveFile, id: u16) -> Result<Outline, MoveError> {
    Survey::new(&Moveset::new(file.clone()), &Premises::default()).outline(MoveId(id))
}

fn patched(at: usize, value: &[u8]) -> Result<MoveFile, FormatError> {
    let mut bytes = three_moves();
    bytes[at..at + value.len()].copy_from_slice(value);
    MoveFile::parse(bytes)
}

#[test]
fn a_move_id_is_its_bucket_and_its_index() {
    let file = MoveFileBuilder::new().with(2, 9, Script::new()).with_attack(
        0x2001,
        0x7FFF,
        &[(-1, 6)],
        Script::new(),
    );
    let file = MoveFile::parse(file.build()).unwrap();
    let expected = [
        MoveInfo { id: MoveId(2), length: 9, active: None },
        MoveInfo { id: MoveId(0x2001), length: 0x7FFF, active: Some(ActiveFrames(-1, 6)) },
    ];
    assert_eq!(file.ids().map(|id| file.info(id).unwrap()).collect::<Vec<_>>(), expected);
    for id in [3, 0x1000, 0x4002].map(MoveId) {
        assert_eq!(file.info(id), Err(MoveError::Unknown(id)));
    }
}

#[test]
fn a_helper_script_is_not_a_move() {
    for length in [0, 0x8000, HELPER] {
        let file = MoveFile::parse(MoveFileBuilder::new().with(0, length, Script::new()).build()).unwrap();
        assert_eq!(file.ids().count(), 0);
        assert_eq!(file.info(MoveId(0)), Err(MoveError::Helper(MoveId(0))));
    }
}

#[test]
fn an_attack_row_from_0x1000_up_is_no_attack() {
    let file = patched(SECOND_SLOT + 0x3C, &0x1000_u16.to_le_bytes()).unwrap();
    assert_eq!(file.info(MoveId(1)).unwrap().active, None);
}

#[test]
fn a_slot_without_a_script_does_nothing() {
    let file = patched(SECOND_SLOT + 0x38, &[0; 4]).unwrap();
    assert_eq!(outline(&file, 1).unwrap().rows, []);
}

#[test]
fn other_bytes_are_not_a_move_file() {
    assert_eq!(patched(0, b"KH12").err(), Some(FormatError::NotAMoveFile));
    assert_eq!(MoveFile::parse(Vec::new()).err(), Some(FormatError::NotAMoveFile));
    let oversized = FormatError::OversizedBucket { bucket: 1, offset: 0x22, count: 0x1001 };
    assert_eq!(patched(0x22, &[1, 0x10]).err(), Some(oversized));
}

#[test]
fn a_file_cut_at_any_length_is_refused() {
    let bytes = three_moves();
    for cut in 4..bytes.len() {
        let error = MoveFile::parse(bytes[..cut].to_vec()).err();
        assert!(matches!(error, Some(FormatError::CutOff { size, .. }) if size == cut), "{cut}: {error:?}");
    }
}

#[test]
fn bytes_after_the_last_script_are_harmless() {
    assert_eq!(MoveFile::parse([three_moves(), vec![0x8B; 2]].concat()).unwrap().ids().count(), 3);
}

#[test]
fn a_wild_offset_in_one_slot_spoils_only_that_move() {
    let cases =
        [(0x38, Fault::ScriptOutside, 0xFFF), (0x3C, Fault::AttackOutside(0xFFF), SECOND_SLOT + 0x3C)];
    for (field, fault, offset) in cases {
        let file = patched(SECOND_SLOT + field, &[0xFF, 0x0F]).unwrap();
        let errors = [0, 1, 2].map(|id| outline(&file, id).err());
        assert_eq!(errors, [None, Some(MoveError::Broken { id: MoveId(1), offset, fault }), None]);
    }
}
