//! Every other input: settings, logs, journals, saved states, pages, move files, banks and poses.

#[path = "../../lux-assets/tests/support/acb.rs"]
mod acb;
#[path = "../../lux-moves/tests/support/khd.rs"]
mod khd;
#[path = "../../lux-assets/tests/support/pak.rs"]
mod pak;

use std::fs::{self, File};
use std::path::Path;

use lux_assets::mod_check::MAX_ENTRIES;
use lux_assets::pak::limits::MAX_FILES;

use self::acb::{BankBuilder, Column, list, table};
use self::khd::{MoveFileBuilder, Script, slow_script};
use self::pak::PakBuilder;
use crate::{Case, each};

/// A file of 4 GiB that takes no room on disk.
fn huge(name: &str, command: &'static str, cause: &'static str, file: &'static str) -> Case {
    Case::new(name, command, cause, move |folder| {
        fs::write(folder.join("s.toml"), POSED).unwrap();
        fs::write(folder.join("idle.toml"), "ticks = 1").unwrap();
        File::create(folder.join(file)).unwrap().set_len(4 << 30).unwrap();
    })
}

const POSED: &str = "ticks = 1\np1.pose = { gltf = 'm.gltf', bones = { 1 = 0 } }";

fn gltf(name: &str, cause: &'static str, members: impl Fn() -> String + 'static) -> Case {
    Case::new(name, "run s.toml", cause, move |folder| {
        fs::write(folder.join("s.toml"), POSED).unwrap();
        let json = format!(r#"{{"asset":{{"version":"2.0"}},{}}}"#, members());
        fs::write(folder.join("m.gltf"), json).unwrap();
    })
}

/// A clip of 17 channels, with a million key times each, in an embedded buffer that fills the file.
fn long_clip() -> String {
    let list = |text: fn(usize) -> String| each(17, text).trim_end_matches(',').to_owned();
    let channels = list(|n| format!(r#"{{"sampler":{n},"target":{{"node":1,"path":"scale"}}}},"#));
    let samplers = list(|n| format!(r#"{{"input":{n},"output":0}},"#));
    let accessors =
        list(|_| r#"{"bufferView":0,"componentType":5126,"type":"SCALAR","count":1000000},"#.into());
    format!(
        r#""nodes":[{}{{}}],"animations":[{{"channels":[{channels}],"samplers":[{samplers}]}}],"accessors":[{accessors}],
        "bufferViews":[{{"buffer":0,"byteLength":4000000}}],"buffers":[{{"byteLength":1,"uri":"data:;base64,{}"}}]"#,
        "{},".repeat(249_000),
        "A".repeat(62 << 20),
    )
}

fn many_files(folder: &Path) {
    for part in 0..=MAX_ENTRIES / 1000 {
        let part = folder.join(format!("mod/Sound/_resource/voice/{part}"));
        fs::create_dir_all(&part).unwrap();
        let first = part.join("first.acb");
        File::create(&first).unwrap();
        (1..1000).for_each(|n| fs::hard_link(&first, part.join(format!("voice_{n}.acb"))).unwrap());
    }
}

/// Enough moves to pass the limit of a file.
fn moves(script: &Script) -> Vec<u8> {
    (0..1000).fold(MoveFileBuilder::new(), |file, id| file.with(id, 20, script.clone())).build()
}

fn busy_run() -> String {
    let events = each(100, |n| format!("{{ frame = 0, do = 'sound', cue = {n} }},"));
    let plays = each(10_000, |n| format!("{{ frame = {n}, side = 'p1', do = 'play', move = 'm' }},"));
    format!("ticks = 216_000\nmoves.m = {{ length = 9, events = [{events}] }}\ninput = [{plays}]")
}

pub fn cases() -> Vec<Case> {
    let get = "config get c.json a";
    let step = |n| {
        format!(
            "{{\"call\":\"begin_step\",\"frame\":{n},\"kind\":\"live\"}}\n{{\"call\":\"start\",\"id\":{n}}}\n{{\"call\":\"end_step\"}}\n"
        )
    };
    vec![
        huge("setting: size", get, "limit of 16 MiB", "c.json"),
        Case::of_file("setting: values", get, "limit of 524288", || {
            format!("{{{}", each(1_100_000, |n| format!("\"{n:x}\":\"a\",")))
        }),
        Case::of_file("setting: objects", get, "limit of 131072", || {
            format!("{{{}", each(270_000, |n| format!(r#""{n:x}":{{"a":"a","b":"b"}},"#)))
        }),
        Case::of_file("setting: nesting", get, "limit of 64", || r#"{"a":"#.repeat(3_000_000)),
        huge("log: line", "diff a.jsonl a.jsonl", "limit of 1 MiB", "a.jsonl"),
        huge("journal: line", "audit a.jsonl", "limit of 1 MiB", "a.jsonl"),
        Case::of_file("journal: cues", "audit a.jsonl", "16384", move || each(20_000, step)),
        huge("saved state: size", "run idle.toml --load a.lux", "limit of 64 MiB", "a.lux"),
        Case::of_file("page: ticks", "run s.toml --html p.html", "216000 ticks", || "ticks = 16_000_000"),
        Case::of_file("page: events", "run s.toml --html p.html", "1000000 events", busy_run),
        huge("move file: size", "moves m.khd --all", "limit of 64 MiB", "m.khd"),
        Case::of_file("move file: instructions", "moves m.khd --all", "limit of 100000000", || {
            moves(&slow_script())
        }),
        Case::of_file("bank: rows", "bank list b.acb", "65536", || {
            (0..65_537).fold(BankBuilder::new(), |bank, id| bank.silent_cue(id, "a")).build()
        }),
        Case::of_file("bank: links", "bank list b.acb", "4194304 links", || {
            let synths = table(65_536, &[("ReferenceItems", Column::Constant(list(&[1, 0].repeat(64))))]);
            (0..65_535)
                .fold(BankBuilder::new(), |bank, id| bank.cue(id, "a", 1))
                .with("SynthTable", synths)
                .build()
        }),
        huge("pak: no footer", "bank check a_P.pak", "cut off or no pak", "a_P.pak"),
        Case::of_file("pak: last of its files", "bank check a_P.pak", "leads out of the pak", || {
            let name =
                |n| format!("{}Sound/_resource/Voice/line_{n}.acb", if n == MAX_FILES { "../" } else { "" });
            let files = (1..=MAX_FILES).map(|n| (name(n), Vec::new())).collect();
            PakBuilder { files, ..PakBuilder::new(&[]) }.build()
        }),
        huge("bank: bytes before it", "bank list b.uexp", "not a bank", "b.uexp"),
        Case::new("mod: files", "bank check mod", "limit of 500000", many_files),
        huge("glTF: size", "run s.toml", "bytes of JSON", "m.gltf"),
        gltf("glTF: values", "values in its JSON", || format!(r#""a":[{}0]"#, "0,".repeat(30 << 20))),
        gltf("glTF: buffers", "1024 buffers", || {
            format!(
                r#""nodes":[{}{{}}],"buffers":[{}{{"byteLength":1,"uri":"{}"}}]"#,
                "{},".repeat(248_000),
                r#"{"byteLength":1},"#.repeat(1024),
                "A".repeat(62 << 20)
            )
        }),
        gltf("glTF: numbers", "numbers in the clip", long_clip),
    ]
}
