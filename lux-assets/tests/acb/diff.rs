//! What a replacement changes.

use std::fs;

use lux_assets::acb::{AudioComparison, Bundle, diff_cues};

use crate::builder::{BankBuilder, ENDLESS};
use crate::{read, three_cues};

type Cues<'a> = &'a [(u32, &'a str, u32)];

/// Each change's name, and its ids in the two banks.
fn changes(old: Cues<'_>, new: Cues<'_>) -> Vec<(&'static str, Option<u32>, Option<u32>)> {
    let [old, new] = [old, new].map(|cues| {
        read(
            &cues
                .iter()
                .fold(BankBuilder::new(), |bank, &(id, name, length)| bank.cue(id, name, length))
                .build(),
        )
        .unwrap()
    });
    let changes = diff_cues(&old, &new).into_iter().map(|change| {
        assert_eq!(change.lost().is_some(), ["renumbered", "missing"].contains(&change.name()));
        let (old, new) = change.cues();
        (change.name(), old.map(|cue| cue.id.0), new.map(|cue| cue.id.0))
    });
    changes.collect()
}

#[test]
fn the_order_of_rows_is_no_change() {
    assert_eq!(changes(&[(0, "a", 1), (1, "b", 2)], &[(1, "b", 2), (0, "a", 1)]), []);
}

#[test]
fn swapped_ids_are_renumbered_and_nothing_else() {
    let expected = [("renumbered", Some(0), Some(1)), ("renumbered", Some(1), Some(0))];
    assert_eq!(changes(&[(0, "a", 1), (1, "b", 2)], &[(1, "a", 1), (0, "b", 2)]), expected);
}

#[test]
fn a_cue_is_missing_or_added_only_with_both_its_id_and_its_name() {
    assert_eq!(
        changes(&[(5, "a", 1)], &[(2, "b", 1)]),
        [("missing", Some(5), None), ("added", None, Some(2))]
    );
    assert_eq!(changes(&[(5, "a", 1)], &[(2, "a", 1)]), [("renumbered", Some(5), Some(2))]);
    assert_eq!(changes(&[(5, "a", 1)], &[(5, "b", 1)]), [("renamed", Some(5), Some(5))]);
}

#[test]
fn a_length_is_compared_with_the_same_cue() {
    assert_eq!(changes(&[(5, "a", 1)], &[(5, "a", ENDLESS)]), [("length", Some(5), Some(5))]);
    assert_eq!(
        changes(&[(5, "a", 1)], &[(6, "a", 2)]),
        [("renumbered", Some(5), Some(6)), ("length", Some(5), Some(6))]
    );
}

#[test]
fn a_bank_with_repeated_ids_and_names_equals_itself() {
    let cues = [(0, "a", 1), (1, "a", 2), (1, "b", 3), (1, "b", 4)];
    assert_eq!(changes(&cues, &cues), []);
}

#[test]
fn cues_without_names_match_by_id() {
    assert_eq!(
        changes(&[(0, "", 1), (5, "", 1)], &[(0, "", 1), (2, "", 1)]),
        [("missing", Some(5), None), ("added", None, Some(2))]
    );
}

/// Compares two banks, each with the bytes of its `.awb` if it has one.
fn audio(sides: [(BankBuilder, Option<&[u8]>); 2]) -> AudioComparison {
    let [old, new] = sides.map(|(bank, stream)| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bank.acb");
        fs::write(&path, bank.build()).unwrap();
        stream.inspect(|bytes| fs::write(folder.path().join("BANK.AWB"), bytes).unwrap());
        (Bundle::open(&path).unwrap(), folder)
    });
    old.0.compare_audio(&new.0).unwrap()
}

#[test]
fn audio_differs_by_one_byte_anywhere_and_not_by_its_place() {
    let sound = vec![1; 300_000];
    let against = |other: &[u8]| {
        audio([
            (three_cues().audio(&sound), None),
            (three_cues().audio(other).with("More", vec![0; 9]), None),
        ])
    };
    assert_eq!(against(&sound), AudioComparison::Same);
    assert_eq!(against(&sound[1..]), AudioComparison::Different);
    assert_eq!(against(&[&sound[1..], &[2]].concat()), AudioComparison::Different);
}

#[test]
fn streamed_audio_is_compared_where_both_awb_files_are_there() {
    let against =
        |other| audio([(three_cues().streaming(), Some(b"one")), (three_cues().streaming(), other)]);
    assert_eq!(against(Some(b"one")), AudioComparison::Same);
    assert_eq!(against(Some(b"two")), AudioComparison::Different);
    assert_eq!(against(None), AudioComparison::StreamsAbsent);
}
