//! Reading move files, banks and paks. It takes real files from the folder that `LUX_SAMPLES` names, and
//! without it generates files of about their size.

#[path = "../lux-assets/tests/support/acb.rs"]
mod acb;
#[path = "../lux-moves/tests/support/khd.rs"]
mod khd;
#[path = "../lux-assets/tests/support/pak.rs"]
mod pak;

use std::hint::black_box;
use std::io::Cursor;
use std::path::Path;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use lux_assets::acb::{Bank, diff_cues};
use lux_assets::mod_check::{self, Options};
use lux_moves::{MoveFile, MoveId, Moveset, Premises, Subject, Survey};

use acb::BankBuilder;
use khd::{HELPER, MoveFileBuilder, Script};
use pak::PakBuilder;

/// The bytes of a sample or of its stand-in, and a word for the bench's name that says which.
fn sample_or(name: &str, generate: fn() -> Vec<u8>) -> (&'static str, Vec<u8>) {
    match std::env::var_os("LUX_SAMPLES") {
        Some(folder) => ("sample", std::fs::read(Path::new(&folder).join(name)).expect("the sample exists")),
        None => ("generated", generate()),
    }
}

/// 1,300 moves that call ten helpers on every frame, each of which holds a flag for some frames.
fn generated_moves() -> Vec<u8> {
    let idle =
        |script: Script| (0..20).fold(script, |it, flag| it.ask(&[0x0B, 100 + flag]).then(|it| it.sound(1)));
    let window = idle(Script::new())
        .load(0xF1)
        .apply(0x25, 1)
        .then(|script| script.load(0xF0).apply(0x09, 1).sound(2))
        .ask(&[0x139A])
        .load(0xF2)
        .op(0xA3)
        .then(|script| script.load(0xF0).apply(0x0A, 1));
    (0..1300)
        .fold(MoveFileBuilder::new().with(0x3000, HELPER, window), |file, id| {
            let call = |script: Script, flag: i16| {
                script.call(0x0D, &[0x3000, flag, 3 * flag + id % 7, 5 * flag + 9])
            };
            let length = if id % 30 == 0 { 9999 } else { 70 };
            file.with(id.cast_unsigned(), length, (0..10).fold(Script::new(), call))
        })
        .build()
}

fn generated_bank() -> Vec<u8> {
    let cues = (0..200).fold(BankBuilder::new(), |bank, id| bank.cue(2 * id, &format!("cue_{id}"), 500));
    cues.audio(&[0; 1500]).build()
}

fn moves(c: &mut Criterion) {
    let (source, bytes) = sample_or("khd/nightmare.khd", generated_moves);
    let (moveset, premises) = (Moveset::new(MoveFile::parse(bytes.clone()).unwrap()), Premises::default());
    let mut group = c.benchmark_group(format!("move_file_{source}"));
    group.bench_function("parse", |b| {
        b.iter_batched(|| bytes.clone(), |bytes| MoveFile::parse(bytes).unwrap(), BatchSize::PerIteration);
    });
    group.bench_function("timeline_0x104", |b| {
        b.iter(|| {
            Survey::new(&moveset, &premises).timeline(black_box(&Subject::Move(MoveId(0x104)))).unwrap()
        })
    });
    group.sample_size(10).bench_function("survey_all", |b| {
        b.iter(|| {
            Survey::new(&moveset, &premises).outlines().map(|it| it.unwrap().rows.len()).sum::<usize>()
        });
    });
}

fn banks(c: &mut Criterion) {
    let (source, bytes) = sample_or("acb/pinball.acb", generated_bank);
    let read = || Bank::read(Cursor::new(black_box(&bytes))).unwrap();
    let (old, mut new) = (read(), read());
    new.cues.iter_mut().for_each(|cue| cue.id.0 += 1);
    let mut group = c.benchmark_group(format!("bank_{source}"));
    group.bench_function("read", |b| b.iter(read));
    group.bench_function("diff", |b| b.iter(|| diff_cues(black_box(&old), &new)));
}

/// A mod of twenty banks, checked against itself.
fn paks(c: &mut Criterion) {
    let (source, bytes) = sample_or("acb/pinball.acb", generated_bank);
    let files =
        (0..20).map(|n| (format!("Sound/_resource/SE/Weapon/CS_011_{n}.acb"), bytes.clone())).collect();
    let plain = PakBuilder { files, ..PakBuilder::new(&[]) };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod_P.pak");
    let mut options = Options::default();
    options.original = Some(&path);
    let mut group = c.benchmark_group(format!("pak_{source}"));
    for (name, pak) in [("check_plain", plain.clone()), ("check_zlib", plain.zlib(64 << 10))] {
        std::fs::write(&path, pak.build()).unwrap();
        group.bench_function(name, |b| b.iter(|| mod_check::check(&path, options).unwrap()));
    }
}

criterion_group!(benches, moves, banks, paks);
criterion_main!(benches);
