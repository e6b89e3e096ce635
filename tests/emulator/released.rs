//! What users stored with release 0.1.0 still opens. That release's command made every file in
//! `released/` and every figure here, so none of them may ever be made again.

use std::fs;
use std::path::PathBuf;

use lux_emu::stress::{Failure, write_repro};
use lux_emu::{Emulator, Scenario};
use serde_json::Value;

use crate::Run;
use crate::common::lux;

/// Each scenario without a move file, and its final hash.
const HASHES: [(&str, &str); 5] = [
    ("training", "893150ec12a20dfa"),
    ("pinned_hash", "bf9cca03c49b5f51"),
    ("showcase", "6efcd57258b0d60a"),
    ("frozen", "cf42de42541f1656"),
    ("everything", "b847df7eb43b6676"),
];

/// Each of their saved states: the scenario, the tick, and the hash there.
const STATES: [(&str, u32, &str); 8] = [
    ("training", 10, "138307dedde2a182"),
    ("pinned_hash", 30, "2af3153364b7e8d3"),
    ("showcase", 66, "1cc958d5bfb3c81b"),
    ("showcase", 95, "7674cb64fb89371f"),
    ("frozen", 26, "041d6defab60ec0e"),
    ("frozen", 30, "9a17b36757772f8c"),
    ("everything", 25, "a67711c54ce8b95a"),
    ("everything", 125, "79b4443b44982733"),
];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/emulator/released", name].iter().collect()
}

fn scenario(name: &str) -> Scenario {
    Scenario::open(&path(&format!("{name}.toml"))).unwrap()
}

fn state(name: &str, tick: u32) -> Vec<u8> {
    fs::read(path(&format!("{name}.{tick}.state"))).unwrap()
}

fn loaded(name: &str, tick: u32) -> Emulator {
    let mut emulator = Emulator::new(&scenario(name)).unwrap();
    emulator.load(&state(name, tick)).unwrap_or_else(|error| panic!("{name} at {tick}: {error}"));
    emulator
}

fn final_hash(mut emulator: Emulator) -> String {
    emulator.run(&mut ()).hash.to_string()
}

#[test]
fn a_released_scenario_keeps_its_hash() {
    for (name, hash) in HASHES {
        assert_eq!(final_hash(Emulator::new(&scenario(name)).unwrap()), hash, "{name}");
    }
}

#[test]
fn a_released_state_loads_whole_and_silent() {
    for (name, tick, hash) in STATES {
        let emulator = loaded(name, tick);
        let found =
            (emulator.next_tick().0, emulator.battle().hash().to_string(), emulator.player().voices().len());
        assert_eq!(found, (tick, hash.into(), 0), "{name}");
    }
}

#[test]
fn a_released_state_goes_on_to_its_scenarios_hash() {
    for (name, tick, _) in STATES {
        assert!(HASHES.contains(&(name, &final_hash(loaded(name, tick)))), "{name} at {tick}");
    }
}

#[test]
fn a_released_state_in_the_middle_of_a_files_move_plays_the_rest_of_it() {
    let rest = Run::finish(loaded("move_file", 12));
    assert_eq!(rest.pick("cue", "frame cue"), serde_json::json!([[19, 0x1400], [24, 5], [42, 7]]));
}

#[test]
fn a_released_log_still_agrees_with_the_run_on_all_but_sound() {
    let of_battle =
        |line: &Value| !["cue", "voice_end", "summary"].contains(&line["event"].as_str().unwrap());
    let log = fs::read_to_string(path("showcase.jsonl")).unwrap();
    let released: Vec<Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).filter(of_battle).collect();
    let lines = lux(["run", path("showcase.toml").to_str().unwrap(), "--json"]).json(0);
    assert_eq!(lines.into_iter().filter(of_battle).collect::<Vec<_>>(), released);
}

#[test]
fn a_released_journal_is_audited_under_every_policy() {
    let lines = lux(["audit", path("match.jsonl").to_str().unwrap(), "--json"]).json(0);
    let of = |policy: &str| lines.iter().find(|line| line["policy"] == policy).unwrap();
    assert_eq!([&of("stock")["doubled"], &of("mute-hidden")["lost"], &of("reconcile")["doubled"]], [1, 1, 0]);
}

#[test]
fn a_scenario_that_is_written_from_its_values_reads_back_the_same() {
    for name in HASHES.map(|(name, _)| name).into_iter().chain(["move_file"]) {
        let (original, text) = (scenario(name), fs::read_to_string(path(&format!("{name}.toml"))).unwrap());
        let written = write_repro(&text, &original, &original, Failure::Drift).unwrap();
        let again = Scenario::parse(&written, "elsewhere.toml".as_ref())
            .unwrap_or_else(|why| panic!("{why}\n{written}"));
        let parts =
            |all: Scenario| (all.content.fingerprint(), all.ticks, all.options, all.inputs, all.tools);
        assert_eq!(parts(again), parts(original), "{written}");
    }
}
