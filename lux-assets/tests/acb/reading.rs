//! Whole banks, in every form that CRI's tools write.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use lux_assets::acb::{Bank, BankError};
use serde_json::{Value, json};

use crate::builder::{BankBuilder, Cell, Column, table};
use crate::{bank_of, cue_table, read, samples, three_cues};

#[test]
fn cues_come_in_table_order_with_their_own_ids_and_names() {
    let bank = read(&three_cues().build()).unwrap();
    let cues: Vec<_> =
        bank.cues.iter().map(|cue| (cue.id.0, cue.name.as_deref().unwrap(), cue.length_ms)).collect();
    assert_eq!(cues, [(7, "swing", Some(500)), (2, "hum", None), (300, "clash", Some(0))]);
    assert_eq!((bank.name.as_str(), bank.version.to_string().as_str()), ("bank", "1.29.00"));
}

#[test]
fn a_column_with_both_flags_is_a_constant_and_takes_no_room_in_the_rows() {
    let columns = [
        ("Length", Column::Both(Cell::u32(70))),
        ("CueId", Column::PerRow(vec![Cell::u32(4), Cell::u32(5)])),
    ];
    let bank = read(&bank_of(&[("CueTable", table(2, &columns))])).unwrap();
    let cues: Vec<_> = bank.cues.iter().map(|cue| (cue.id.0, cue.length_ms)).collect();
    assert_eq!(cues, [(4, Some(70)), (5, Some(70))]);
}

#[test]
fn a_bank_may_have_no_cues() {
    assert_eq!(read(&BankBuilder::new().build()).unwrap().cues, []);
    assert_eq!(read(&bank_of(&[("CueTable", Vec::new())])).unwrap().cues, []);
}

#[test]
fn a_bank_streams_if_any_waveform_does() {
    let streams = |values: [u64; 2]| {
        let waveforms =
            table(2, &[("Streaming", Column::PerRow(values.map(|it| Cell::Number(0, it)).into()))]);
        read(&bank_of(&[("CueTable", cue_table(1)), ("WaveformTable", waveforms)])).unwrap().streams()
    };
    assert_eq!([[0, 0], [0, 1], [2, 0]].map(streams), [false, true, true]);
}

#[test]
fn columns_of_every_type_and_storage_are_stepped_over() {
    for code in 0..=9 {
        let number = |value| Cell::Number(code, value);
        let columns = [
            ("A", Column::Zero(code)),
            ("B", Column::Constant(number(9))),
            ("C", Column::PerRow(vec![number(9), number(9)])),
            ("CueId", Column::PerRow([4, 5].map(|id| Cell::Number(code % 8, id)).into())),
            ("Length", Column::Constant(Cell::u32(70))),
        ];
        let bank = read(&bank_of(&[("CueTable", table(2, &columns))])).unwrap();
        let cues: Vec<_> = bank.cues.into_iter().map(|cue| (cue.id.0, cue.name, cue.length_ms)).collect();
        assert_eq!(cues, [(4, None, Some(70)), (5, None, Some(70))], "type {code}");
    }
}

#[test]
fn names_are_in_the_encoding_that_their_table_states() {
    for (encoding, name) in [(0, &b"\x8c\x95"[..]), (1, "剣".as_bytes())] {
        let mut names = table(
            1,
            &[("CueName", Column::Constant(Cell::Text(name.into()))), ("CueIndex", Column::Zero(2))],
        );
        names[9] = encoding;
        let bank = read(&bank_of(&[("CueTable", cue_table(1)), ("CueNameTable", names)])).unwrap();
        assert_eq!(bank.cues[0].name.as_deref(), Some("剣"));
    }
}

#[test]
fn the_top_table_may_understate_its_row_width() {
    let mut bytes = three_cues().build();
    bytes[0x1B] -= 24;
    assert_eq!(read(&bytes).unwrap(), read(&three_cues().build()).unwrap());
}

#[test]
fn a_uexp_holds_its_bank_from_the_first_utf_on() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = [&[b'@'; 9000][..], &three_cues().audio(b"noise").build(), b"@UTF trailer"].concat();
    let open = |name| {
        std::fs::write(folder.path().join(name), &bytes)
            .map(|()| Bank::open(&folder.path().join(name)))
            .unwrap()
    };
    assert_eq!(open("story.UEXP").unwrap().cues, read(&three_cues().build()).unwrap().cues);
    assert!(matches!(open("story.acb").unwrap_err().problem, BankError::NotABank));
}

/// Counts the bytes that are read.
struct Metered(Cursor<Vec<u8>>, usize);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1 += count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_large_bank_costs_its_tables_and_not_its_audio() {
    let mut file = Metered(Cursor::new(three_cues().audio(&vec![1; 1 << 20]).build()), 0);
    assert_eq!(Bank::read(&mut file).unwrap().cues[0].waveforms, Some(1));
    assert!(file.1 < 2000, "{} bytes were read", file.1);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_sample_bank_matches_its_expected_values() {
    let all: Value =
        serde_json::from_slice(&std::fs::read(samples().join("expected.json")).unwrap()).unwrap();
    assert_eq!(all.as_object().unwrap().len(), 8);
    for (name, expected) in all.as_object().unwrap() {
        let bank = Bank::open(&samples().join(name)).unwrap();
        let cues =
            bank.cues.iter().map(|cue| json!({ "id": cue.id, "name": cue.name, "length_ms": cue.length_ms }));
        assert_eq!(cues.collect::<Value>(), expected["cues"], "{name}");
        assert!(bank.cues.iter().all(|cue| cue.fault.is_none() && cue.waveforms > Some(0)), "{name}");
        assert_eq!(
            json!([bank.version.to_string(), bank.streams()]),
            json!([expected["version"], expected["streams"]])
        );
    }
}
