//! Following each cue to its audio.

use lux_assets::acb::limits::MAX_LINKS;
use lux_assets::acb::{ArchiveFault, BankError, Damage, Fault, WaveFault};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::builder::{BankBuilder, Cell, Column, afs2, hca, list, note_on, rows, table};
use crate::read;

fn cues(count: u32) -> BankBuilder {
    (0..count).fold(BankBuilder::new(), |bank, id| bank.cue(id, "a", 1))
}

/// The waveforms and the fault of the first cue.
fn first(bank: BankBuilder) -> (Option<u32>, Option<Fault>) {
    let cue = read(&bank.build()).unwrap().cues.remove(0);
    (cue.waveforms, cue.fault)
}

fn referring_to(reference_type: u16, row: u16) -> BankBuilder {
    let columns = ["CueId", "Length", "ReferenceType", "ReferenceIndex"];
    cues(3)
        .with("CueTable", rows(columns, [[0, 1, reference_type, row].map(Cell::u16)]))
        .with("CueNameTable", Vec::new())
}

fn synths<'a>(items: impl IntoIterator<Item = &'a [u16]>) -> Vec<u8> {
    rows(["ReferenceItems"], items.into_iter().map(|items| [list(items)]))
}

#[test]
fn a_cue_reaches_its_wave_through_any_type_of_reference_in_any_version() {
    for bank in [1, 2, 3].map(|reference_type| referring_to(reference_type, 2)) {
        assert_eq!([first(bank.clone()), first(bank.old_format())], [(Some(1), None); 2]);
    }
    let sequences = [[Cell::u16(1), list(&[0]), Cell::u16(1), list(&[0])]];
    let blocks = referring_to(8, 0)
        .with("BlockSequenceTable", rows(["NumTracks", "TrackIndex", "NumBlocks", "BlockIndex"], sequences))
        .with("BlockTable", rows(["NumTracks", "TrackIndex"], [[Cell::u16(1), list(&[1, 2])]]));
    assert_eq!(first(blocks), (Some(2), None));
}

#[test]
fn a_cue_whose_links_end_early_or_run_in_a_circle_has_no_waveform() {
    let breaks = [
        ("SequenceTable", rows(["NumTracks", "TrackIndex"], [[Cell::u16(0), list(&[])]])),
        ("TrackTable", rows(["EventIndex"], [[Cell::u16(0xFFFF)]])),
        ("TrackEventTable", rows(["Command"], [[Cell::Data(vec![0; 3])]])),
        ("TrackEventTable", rows(["Command"], [[note_on(3, 0)]])),
        ("SynthTable", synths([&[][..]])),
        ("SynthTable", synths([&[0, 0, 1, 0][..]])),
    ];
    for (part, bytes) in breaks {
        assert_eq!(first(cues(1).with(part, bytes)), (Some(0), Some(Fault::NoLink)), "{part}");
    }
}

#[test]
fn a_link_to_a_row_that_is_not_there_is_named() {
    for table in ["SequenceTable", "TrackTable", "TrackEventTable", "SynthTable", "WaveformTable"] {
        assert_eq!(
            first(cues(1).with(table, Vec::new())),
            (Some(0), Some(Fault::DeadLink { table, row: 0 }))
        );
    }
}

#[test]
fn a_cue_that_only_acts_on_others_or_leads_out_of_the_bank_has_no_fault() {
    let acting =
        rows(["NumTracks", "TrackIndex", "NumActionTracks"], [[Cell::u16(0), list(&[]), Cell::u16(1)]]);
    assert_eq!(first(cues(1).with("SequenceTable", acting)), (Some(0), None));
    assert_eq!(first(referring_to(5, 0)), (None, None));
}

#[test]
fn a_wave_must_be_in_the_archive_whole_and_in_the_declared_format() {
    let fault = |id, wave: &[u8]| first(cues(1).with("AwbFile", afs2(&[(id, wave.to_vec())]))).1;
    let not_hca = |found| WaveFault::Codec { declared: "HCA", found };
    let whole = hca(b"noise");
    let cases = [
        (1, &whole[..], WaveFault::Absent),
        (0, &[], WaveFault::Empty),
        (0, &[0; 99], WaveFault::Empty),
        (0, &whole[..whole.len() - 1], WaveFault::CutOff),
        (0, b"RIFF....WAVE", not_hca("RIFF (a .wav)")),
        (0, &[0x80, 0, 0, 0x20], not_hca("ADX")),
    ];
    for (id, wave, expected) in cases {
        assert_eq!(fault(id, wave), Some(Fault::Wave(0, expected)));
    }
    let encrypted = [&[0xC8, 0xC3, 0xC1, 0], &whole[4..]].concat();
    assert_eq!([fault(0, &whole), fault(0, &encrypted)], [None; 2]);
}

#[test]
fn an_archive_that_is_absent_zeroed_or_cut_silences_its_cues() {
    let whole = cues(1).awb(0);
    let size = whole.len() as u64;
    let cases = [
        (Vec::new(), ArchiveFault::Empty),
        (vec![0; whole.len()], ArchiveFault::Signature),
        (whole[..whole.len() - 1].into(), ArchiveFault::Size { size: size - 1, stated: size }),
    ];
    for (archive, fault) in cases {
        assert_eq!(first(cues(1).with("AwbFile", archive)), (Some(0), Some(Fault::Archive(fault))));
    }
}

#[test]
fn links_are_bounded_in_all_even_if_the_cues_share_them() {
    let items = Column::Constant(list(&[1, 0].repeat(MAX_LINKS / 64)));
    let bank = cues(65).with("SynthTable", table(65, &[("ReferenceItems", items)]));
    assert!(matches!(read(&bank.build()), Err(BankError::Damaged { damage: Damage::TooManyLinks, .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each synth lists waveforms (1) and synths (2). The model grows the set that the first one reaches.
    #[test]
    fn a_cue_counts_each_waveform_that_any_path_reaches(
        graph in prop::collection::vec(prop::collection::vec([1..3_u16, 0..6_u16], 0..4), 6),
    ) {
        let mut reached = std::collections::BTreeSet::from([[2, 0]]);
        for _ in 0..graph.len() {
            let synths = reached.clone().into_iter().filter(|[kind, _]| *kind == 2);
            reached.extend(synths.flat_map(|[_, row]| &graph[usize::from(row)]));
        }
        let expected = reached.iter().filter(|[kind, _]| *kind == 1).count() as u32;
        let bank = cues(6).with("SynthTable", synths(graph.iter().map(|items| items.as_flattened())));
        prop_assert_eq!(first(bank), (Some(expected), (expected == 0).then_some(Fault::NoLink)));
    }
}
