//! Banks that are cut or corrupt give a typed error, and never a large allocation.

use lux_assets::acb::limits::{MAX_ROWS, MAX_TABLE_BYTES};
use lux_assets::acb::{Bank, BankError, Damage};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::builder::{Cell, Column, table};
use crate::{bank_of, cue_table, read, samples, three_cues};

/// The offset and size of each header field.
const FIELDS: [(usize, usize); 10] =
    [(0, 4), (4, 4), (9, 1), (0x0A, 2), (0x0C, 4), (0x10, 4), (0x14, 4), (0x18, 2), (0x1A, 2), (0x1C, 4)];

/// Reads a bank, and asserts that this takes no more memory than a few times its size.
fn read_frugally(bytes: &[u8]) -> Result<Bank, BankError> {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(read(bytes))).bytes_max;
    assert!(peak <= 8 * bytes.len() as u64 + 1024, "{peak} bytes for a file of {}", bytes.len());
    result.unwrap()
}

fn table_offsets(bytes: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|at| bytes[*at..].starts_with(b"@UTF")).collect()
}

fn damage_of(bytes: &[u8]) -> Damage {
    match read(bytes) {
        Err(BankError::Damaged { damage, .. }) => damage,
        other => panic!("{other:?}"),
    }
}

fn assert_every_cut_is_refused(bytes: &[u8]) {
    for cut in 4..bytes.len() {
        let result = read_frugally(&bytes[..cut]);
        assert!(
            matches!(result, Err(BankError::CutOff { size, .. }) if size == cut as u64),
            "{cut}: {result:?}"
        );
    }
}

#[test]
fn a_bank_cut_at_any_length_is_refused() {
    assert_every_cut_is_refused(&three_cues().audio(b"noise").build());
    assert!(matches!(read(b"@U"), Err(BankError::NotABank)));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_sample_bank_cut_at_any_length_is_refused() {
    assert_every_cut_is_refused(&std::fs::read(samples().join("play_scene_old.acb")).unwrap());
}

#[test]
fn a_wild_value_in_any_header_field_is_refused() {
    let whole = three_cues().build();
    for (start, (at, size)) in
        table_offsets(&whole).into_iter().flat_map(|start| FIELDS.map(|field| (start, field)))
    {
        for byte in [0x7F, 0xFF] {
            let mut bytes = whole.clone();
            bytes[start + at..][..size].fill(byte);
            assert!(read_frugally(&bytes).is_err(), "field {at:#x} of the table at {start:#x}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(0xACB),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A few values are harmless, such as the other text encoding.
    #[test]
    fn a_corrupt_header_field_is_an_error_or_changes_no_cue(
        table in any::<Index>(),
        (at, size) in select(&FIELDS[..]),
        change in prop_oneof![-40..40_i32, any::<i32>()],
    ) {
        let mut bytes = three_cues().build();
        let whole = read(&bytes).unwrap();
        let start = *table.get(&table_offsets(&bytes));
        let field = &mut bytes[start + at..][..size];
        let old = field.iter().fold(0, |value: i32, byte| value << 8 | i32::from(*byte));
        field.copy_from_slice(&old.wrapping_add(change).to_be_bytes()[4 - size..]);
        if let Ok(bank) = read_frugally(&bytes) {
            prop_assert_eq!(bank.cues, whole.cues);
        }
    }

    #[test]
    fn corrupt_bytes_anywhere_take_little_memory(damage in prop::collection::vec((any::<Index>(), any::<u8>()), 1..6)) {
        let mut bytes = three_cues().build();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        drop(read_frugally(&bytes));
    }
}

#[test]
fn an_error_names_the_table_its_offset_and_the_remedy() {
    let mut bytes = bank_of(&[("CueTable", cue_table(1))]);
    let start = table_offsets(&bytes)[1];
    bytes[start + 0x20] |= 0x0F;
    let expected = "a column has the unknown type 0xf; export the bank again, or restore it from a copy";
    assert_eq!(read(&bytes).unwrap_err().to_string(), format!("CueTable at offset {start:#x}: {expected}"));
}

#[test]
fn a_table_may_have_65536_rows_and_no_more() {
    assert_eq!(read(&bank_of(&[("CueTable", cue_table(MAX_ROWS))])).unwrap().cues.len(), 65_536);
    assert_eq!(damage_of(&bank_of(&[("CueTable", cue_table(MAX_ROWS + 1))])), Damage::TooManyRows(65_537));
}

#[test]
fn rows_that_take_no_bytes_cannot_make_cues() {
    let cues = table(60_000, &[("CueId", Column::Zero(4)), ("Length", Column::Zero(4))]);
    assert_eq!(damage_of(&bank_of(&[("CueTable", cues)])), Damage::BadValue("CueId"));
}

#[test]
fn names_are_bounded_in_all_even_if_they_share_one_string() {
    let name = Column::Constant(Cell::Text(vec![b'a'; MAX_TABLE_BYTES as usize / 16]));
    let names = table(17, &[("CueName", name), ("CueIndex", Column::Zero(2))]);
    assert_eq!(damage_of(&bank_of(&[("CueTable", cue_table(1)), ("CueNameTable", names)])), Damage::TooLarge);
}

#[test]
fn a_name_must_belong_to_a_cue() {
    let names = table(
        1,
        &[("CueName", Column::Constant(Cell::text("a"))), ("CueIndex", Column::Constant(Cell::u16(1)))],
    );
    assert_eq!(
        damage_of(&bank_of(&[("CueTable", cue_table(1)), ("CueNameTable", names)])),
        Damage::BadValue("CueIndex")
    );
}

#[test]
fn a_column_that_is_absent_or_of_another_type_is_named() {
    let with_id = |name| {
        bank_of(&[(
            "CueTable",
            table(1, &[(name, Column::Constant(Cell::text("1"))), ("Length", Column::Zero(4))]),
        )])
    };
    assert_eq!(damage_of(&with_id("CueIds")), Damage::MissingColumn("CueId"));
    assert_eq!(damage_of(&with_id("CueId")), Damage::BadValue("CueId"));
    assert!(matches!(read(&cue_table(1)), Err(BankError::NoCueTable)));
}
