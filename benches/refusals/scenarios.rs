//! Scenarios that are filled to the limit, and then have a fault.

use lux_datatable::MAX_DOCUMENT_VALUES;
use lux_emu::limits::{MAX_EXPECTATIONS, MAX_MOVES, MAX_SCENARIO_BYTES, MAX_SCENARIO_ITEMS};

use crate::{Case, each};

/// One way to fill a file.
#[derive(Clone, Copy)]
struct Filler {
    name: &'static str,
    before: &'static str,
    row: fn(usize) -> String,
    after: &'static str,
    most_rows: usize,
}

impl Filler {
    const fn new(
        name: &'static str,
        before: &'static str,
        row: fn(usize) -> String,
        after: &'static str,
    ) -> Self {
        Self { name, before, row, after, most_rows: usize::MAX }
    }

    const fn at_most(self, most_rows: usize) -> Self {
        Self { most_rows, ..self }
    }

    /// As many rows as the limits allow, between `head` and `tail`.
    fn fill(self, head: &str, tail: &str) -> String {
        let items = |text: &str| text.matches(['=', '.', ',', '[']).count() + text.matches('=').count();
        let (mut text, tail) = (format!("{head}\n{}", self.before), format!("{}\n{tail}", self.after));
        let (taken, items_a_row) = (items(&text) + items(&tail), items(&(self.row)(0)));
        let rows = (MAX_SCENARIO_ITEMS - taken) / items_a_row.max(1);
        for row in (0..rows.min(self.most_rows)).map(self.row) {
            if (text.len() + row.len() + tail.len()) as u64 > MAX_SCENARIO_BYTES {
                break;
            }
            text += &row;
        }
        text + &tail
    }
}

const INPUTS: Filler = Filler::new(
    "inputs",
    "",
    |n| format!("[[input]]\nframe = {n}\nside = 'p1'\ndo = 'hitstop'\nframes = 1\n"),
    "",
);
const EXPECTATIONS: Filler =
    Filler::new("expectations", "expect = [", |n| format!("{{audit.lost={n}}},"), "]");
const MOVES: Filler = Filler::new("moves", "[moves]\n", |n| format!("m{n:x}.length=1\n"), "");
const EVENTS: Filler =
    Filler::new("events", "[moves.m]\nlength = 1\nevents = [", |_| "{frame=1,do='voice',cue=1},".into(), "]");
const KEYFRAMES: Filler =
    Filler::new("keyframes", "p1.bones.0.keyframes = [", |n| format!("{{frame={}}},", n % 100_000), "]");
const KEYS: Filler = Filler::new("setting keys", "[setting]\n", |n| format!("{n:x}=1\n"), "");

// These cost the parser the most for their size.
const BONES: Filler = Filler::new("bones", "[p1.bones]\n", |n| format!("{n:x}={{}}\n"), "");
const DOTTED: Filler =
    Filler::new("dotted keys", "[setting]\n", |n| format!("{n:x}{}=1\n", ".a".repeat(60)), "");
const NESTED: Filler =
    Filler::new("nested lists", "setting.a = [", |_| format!("{}{},", "[".repeat(60), "]".repeat(60)), "]");
const GROWING: Filler = Filler::new("growing tables", "setting.a = [", |_| growing_table(), "]");
const BLANK: Filler = Filler::new("blank lines", "", |_| "\n".repeat(100), "");

/// A table with one key more than a power of two, which has to move each time that it grows.
fn growing_table() -> String {
    let entry = |key: usize| format!("{key}={},", if (key + 1).is_power_of_two() { "[1]" } else { "1" });
    format!("{{{}}},", each(17, entry))
}

fn long_poses(side: &str, bones: usize) -> String {
    let keys = "[{ frame = 0 }, { frame = 104_000, rotation = [0, 1, 1, 0] }]";
    each(bones, |bone| format!("[{side}.bones.{}]\nkeyframes = {keys}\n", bone + 1))
}

pub fn cases() -> Vec<Case> {
    let run = "run s.toml";
    let mut cases = vec![
        Case::of_file("scenario: size", run, "limit of 16 MiB", || "\n".repeat((16 << 20) + 1)),
        Case::of_file("scenario: keys and values", run, "keys and values", || "a=1\n".repeat(4 << 20)),
    ];
    let mut add = |fault: &str, cause, ticks: u32, fillers: &[Filler], tail: &str| {
        for &filler in fillers {
            let (name, tail) = (format!("scenario: {fault}, in a file of {}", filler.name), tail.to_owned());
            cases.push(Case::of_file(&name, run, cause, move || {
                filler.fill(&format!("ticks = {ticks}"), &tail)
            }));
        }
    };
    add("ticks", "limit of 16000000", 16_000_001, &[INPUTS, KEYS, BONES, DOTTED, NESTED, GROWING, BLANK], "");
    let rewind = "[[tool]]\ntick = 15_999_999\ndo = 'rewind'\nframes = 3601";
    add("depth", "limit of 3600", 16_000_000, &[INPUTS], rewind);
    add("nesting", "limit of 256", 1, &[KEYS], &format!("z = {}", "[".repeat(300)));
    add("moves", "more moves", 1, &[MOVES], "");
    add("expectations", "more expectations", 1, &[EXPECTATIONS], "");
    add("the setting's size", "use a smaller setting", 1, &[KEYS, DOTTED, NESTED, GROWING], "");
    let too_deep = format!("[setting]\nz{} = 1", ".z".repeat(65));
    add(
        "the setting's nesting",
        "limit of 64",
        1,
        &[EXPECTATIONS.at_most(MAX_EXPECTATIONS), EVENTS, KEYFRAMES],
        &too_deep,
    );
    let sound = [MOVES.at_most(MAX_MOVES), KEYS.at_most(MAX_DOCUMENT_VALUES)];
    add("a sheet's cue", "whole number", 1, &sound, "[[sheets.cmn]]\nid = 1e30");
    add("magnitude", "at most 1000000", 1, &[EVENTS], "[moves.z]\nlength = 1e7");
    add("pose frames", "1048576", 1, &[KEYFRAMES], &(long_poses("p1", 9) + &long_poses("p2", 11)));
    let capsules = "[[p2.capsules]]\ntag = 1\nbone_a = 1\nbone_b = 1\n".repeat(257);
    add("capsules", "256", 1, &[INPUTS], &(long_poses("p1", 10) + &capsules));
    let rows = each(65_537, |n| format!("[[routing.voice_conversion]]\nfrom = {n}\nto = 1\n"));
    add("routing rows", "65536", 1, &[KEYFRAMES], &rows);
    cases
}
