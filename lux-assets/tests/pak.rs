//! Paks: reading them from any position, writing them, and refusing damaged ones.

#[path = "support/acb.rs"]
mod acb;
#[path = "support/pak.rs"]
mod builder;

use std::fs;
use std::io::{Read, Seek, SeekFrom};

use acb::BankBuilder;
use builder::PakBuilder;
use lux_assets::mod_check::{self, Kind, Options, Unchecked};
use lux_assets::pak::limits::MAX_VERIFIED_BYTES;
use lux_assets::pak::{self, Pak, PakProblem};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tempfile::TempPath;

fn saved(bytes: &[u8]) -> TempPath {
    let path = tempfile::Builder::new().suffix("_P.pak").tempfile().unwrap().into_temp_path();
    fs::write(&path, bytes).unwrap();
    path
}

/// Why a pak does not open, or does not verify.
fn problem(bytes: &[u8]) -> PakProblem {
    let path = saved(bytes);
    Pak::open(&path).and_then(|pak| pak.verify()).unwrap_err().problem
}

fn contents(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let path = saved(bytes);
    let pak = Pak::open(&path).unwrap();
    assert_eq!(pak.verify().unwrap(), 0);
    let read = |entry: &pak::Entry| {
        let mut bytes = Vec::new();
        pak.read(entry).unwrap().read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), bytes)
    };
    pak.entries().iter().map(read).collect()
}

fn three_files() -> PakBuilder {
    PakBuilder::new(&[("a/one.bin", (0..=255).collect()), ("empty", Vec::new()), ("剣/two.bin", vec![2; 9])])
}

fn sound_mod() -> PakBuilder {
    let inside = BankBuilder::new().cue(0, "a", 1).cue(1, "b", 1);
    let streamed = inside.clone().ports(&["x", "y"]);
    PakBuilder::new(&[
        ("Sound/_resource/SE/Weapon/CS_011_0.acb", inside.clone().old_format().build()),
        ("Sound/s.acb", streamed.build()),
        ("Sound/x.awb", streamed.awb(0)),
        ("Sound/y.awb", streamed.awb(1)),
    ])
}

#[test]
fn every_version_up_to_4_reads_plain_and_from_3_on_with_zlib() {
    let plain = (1..=4).map(|version| PakBuilder { version, ..three_files() });
    for pak in plain.clone().chain(plain.skip(2).map(|pak| pak.zlib(100))) {
        assert_eq!(contents(&pak.build()), pak.files, "{pak:?}");
    }
}

#[test]
fn a_written_pak_has_the_layout_of_version_4() {
    let expected = PakBuilder { mount_point: "../../../".into(), ..three_files() };
    let files: Vec<_> = expected.files.iter().map(|(name, bytes)| (name, saved(bytes))).collect();
    let mut written = Vec::new();
    pak::write(&mut written, &files).unwrap();
    assert_eq!(written, expected.build());
}

#[test]
fn a_pak_cut_at_any_length_is_refused() {
    let bytes = three_files().build();
    for length in (0..bytes.len()).step_by(7).chain([bytes.len() - 1]) {
        assert!(matches!(problem(&bytes[..length]), PakProblem::NoFooter), "{length}");
    }
    assert!(problem(&bytes[9..]).to_string().contains("a part of it is missing"));
}

#[test]
fn damage_to_the_index_a_header_or_a_file_is_named() {
    let cases = [
        (three_files(), 470, "its index does not match its checksum"),
        (three_files(), 9, "the header of `a/one.bin` differs"),
        (three_files(), 99, "`a/one.bin` does not match its checksum"),
        (three_files().zlib(100), 150, "block 0 of `a/one.bin` does not unpack"),
    ];
    for (pak, at, cause) in cases {
        let mut bytes = pak.build();
        bytes[at] ^= 1;
        let message = problem(&bytes).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_name_may_lead_out_of_the_pak() {
    for name in ["../a", "a/../../b", "a\\..\\..\\b", "/etc/a", "\\a", "C:/a", "C:a"] {
        assert!(
            matches!(problem(&PakBuilder::new(&[(name, vec![1])]).build()), PakProblem::Escapes(_)),
            "{name}"
        );
    }
}

#[test]
fn no_file_may_lie_outside_the_paks_data() {
    let pak = three_files();
    let (data, index) = pak.parts();
    let message = problem(&pak.seal(&data[..data.len() - 1], &index)).to_string();
    assert!(message.contains("`剣/two.bin` lies outside"), "{message}");
}

#[test]
fn a_large_file_is_not_verified_and_the_check_says_so() {
    let mut pak = sound_mod();
    pak.files.push(("movie.usm".into(), vec![0; MAX_VERIFIED_BYTES as usize]));
    let findings = mod_check::check(&saved(&pak.zlib(1 << 20).build()), Options::default()).unwrap();
    assert!(findings.iter().any(|finding| matches!(finding.kind, Kind::NotChecked(Unchecked::Checksums(1)))));
}

/// `PROPTEST_CASES` makes a fuzzer of these.
fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(0x9AC), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_packed_file_reads_from_any_position_as_its_bytes_do(
        bytes in prop::collection::vec(any::<u8>(), 0..300),
        block_size in prop::option::of(16..200_usize),
        reads in prop::collection::vec((0..320_usize, 0..320_usize), 1..6),
    ) {
        let path = saved(&PakBuilder { block_size, ..PakBuilder::new(&[("a", bytes.clone()), ("b", vec![9; 9])]) }.build());
        let pak = Pak::open(&path).unwrap();
        let mut reader = pak.read(&pak.entries()[0]).unwrap();
        for (start, length) in reads {
            let mut read = Vec::new();
            reader.seek(SeekFrom::Start(start as u64)).unwrap();
            reader.by_ref().take(length as u64).read_to_end(&mut read).unwrap();
            prop_assert_eq!(read, bytes.iter().copied().skip(start).take(length).collect::<Vec<_>>());
        }
    }

    /// The checksums are made after the damage, so that it reaches the code behind them.
    #[test]
    fn a_corrupt_pak_is_judged_in_little_memory(
        block_size in prop::option::of(Just(1024)),
        damage in prop::collection::vec((0..4, any::<Index>(), prop_oneof![Just(0), Just(0xFF), 0..9_u8, any::<u8>()]), 1..5),
    ) {
        let mut pak = PakBuilder { block_size, ..sound_mod() };
        let harm = |part: i32, bytes: &mut Vec<u8>| {
            damage.iter().filter(|it| it.0 == part).for_each(|(_, place, byte)| *place.get_mut(bytes) = *byte);
        };
        pak.files.iter_mut().for_each(|(_, bytes)| harm(0, bytes));
        let (mut data, mut index) = pak.parts();
        harm(1, &mut data);
        harm(2, &mut index);
        let mut bytes = pak.seal(&data, &index);
        harm(3, &mut bytes);
        let path = saved(&bytes);
        let mut options = Options::default();
        options.original = Some(&path);
        let peak = allocation_counter::measure(|| drop(mod_check::check(&path, options))).bytes_max;
        prop_assert!(peak < 1 << 20, "{} bytes", peak);
    }
}
