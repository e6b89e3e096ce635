//! Online matches through `lux rollback`, and their journals.

mod common;

use std::fs;

use common::{Folder, example};
use serde_json::Value;

fn online(keys: &str) -> Folder {
    let folder = Folder::new();
    let text = fs::read_to_string(example("online.toml")).unwrap();
    folder.write("s.toml", text.replace("ticks = 1800", &format!("ticks = 600\n{keys}")));
    folder
}

fn rollback(folder: &Folder, options: &[&str]) -> common::Run {
    folder.lux([&["rollback", "s.toml"], options].concat())
}

fn audit_of_run(folder: &Folder, options: &[&str]) -> Value {
    folder.lux([&["run", "s.toml", "--json", "--quiet"], options].concat()).json(0)[0]["audit"].take()
}

fn without_name(mut row: Value) -> Value {
    row.as_object_mut().unwrap().remove("policy");
    row
}

#[test]
fn both_peers_end_on_the_straight_runs_hash_and_reconcile_has_no_fault() {
    for ping in ["50", "330"] {
        let run = rollback(&online(""), &["--seeds", "4", "--ping", ping, "--loss", "10"]);
        assert!(run.code == 0 && run.stdout.contains("In 4 of 4 matches both peers end"), "{run:?}");
    }
}

#[test]
fn a_seed_is_the_sum_of_both_machines() {
    let doubled = |peer: &str| {
        let folder = online("");
        let text = fs::read_to_string(folder.path("s.toml")).unwrap();
        folder.write("s.toml", text.replace("[network]", &format!("[network]\npeer = '{peer}'")));
        audit_of_run(&folder, &["--ping", "100", "--loss", "0"])["doubled"].as_u64().unwrap()
    };
    let rows = rollback(&online(""), &["--seeds", "1", "--json", "--ping", "100", "--loss", "0"]).json(0);
    assert!(doubled("p1") > 0 && doubled("p2") > 0);
    assert_eq!(rows[0]["doubled"], doubled("p1") + doubled("p2"));
}

#[test]
fn one_run_of_the_battle_gives_each_policy_the_counts_of_a_run_of_its_own() {
    let tools = "tool = [{ tick = 99, do = 'mute', side = 'p1', on = true }, { tick = 200, do = 'rewind', frames = 9 }, \
                 { tick = 300, do = 'mute', side = 'p1', on = false }, { tick = 400, do = 'fast_forward', frames = 30 }]";
    for row in rollback(&online(tools), &["--exact", "--json"]).json(0) {
        let alone = online(&format!("policy = {}\n{tools}", row["policy"]));
        assert_eq!(audit_of_run(&alone, &[]), without_name(row));
    }
}

#[test]
fn an_online_failure_is_shrunk_to_a_few_inputs_on_which_lux_run_fails() {
    let folder = online("");
    let run = rollback(&folder, &["--seeds", "2", "--policy", "mute-hidden", "--repro", "r.toml"]);
    assert!(run.code == 1 && run.stderr.contains("'s machine"), "{run:?}");
    let repro = fs::read_to_string(folder.path("r.toml")).unwrap();
    assert!(repro.contains("[network]") && !repro.contains("bot") && repro.matches("[[input]]").count() <= 2);
    assert!(folder.lux(["run", "r.toml", "--json", "--quiet"]).json(1)[0]["ticks"].as_u64() < Some(60));
}

#[test]
fn a_leaking_freeze_parts_the_peers_from_the_straight_run() {
    let tools = "tool = [{ tick = 300, do = 'freeze', gates = ['world', 'replay_clock'] }, { tick = 304, do = 'resume' }]";
    let options = ["--seeds", "1", "--ping", "0", "--delay", "9", "--repro", "r.toml"];
    let folder = online(tools);
    let run = rollback(&folder, &options);
    assert!(run.code == 1 && run.stdout.contains("In 0 of 1 matches"), "{run:?}");
    assert_eq!(folder.lux(["run", "r.toml"]).code, 1);
}

#[test]
fn bots_also_play_under_random_late_inputs() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "ticks = 200\np1.bot = true\nmoves.a = { length = 9, events = { frame = 1, do = 'sound', cue = 1 } }",
    );
    assert!(rollback(&folder, &["--seeds", "7", "--json"]).json(0)[1]["lost"].as_u64() > Some(0));
}

#[test]
fn a_journal_declares_its_channels_has_a_tick_on_each_line_and_says_what_loops() {
    let folder = online("");
    audit_of_run(&folder, &["--journal", "j.jsonl"]);
    let text = fs::read_to_string(folder.path("j.jsonl")).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of = |call: &'static str| lines.iter().filter(move |line| line["call"] == call);
    assert!(lines.iter().all(|line| line["tick"].is_u64()) && of("start").count() > 0);
    for start in of("start") {
        assert_eq!(start["loops"], start["id"] == 13);
        assert!(of("channel").any(|line| line["channel"] == start["channel"]));
    }
}

#[test]
fn the_audit_of_a_runs_journal_is_that_of_the_run() {
    let folder = online("");
    audit_of_run(&folder, &["--journal", "j.jsonl"]);
    assert_eq!(
        folder.lux(["audit", "j.jsonl", "--json"]).json(0),
        rollback(&folder, &["--exact", "--json"]).json(0)
    );
}

#[test]
fn a_journal_replaces_one_that_lux_wrote_and_never_a_hooks() {
    let folder = online("");
    (0..2).for_each(|_| _ = audit_of_run(&folder, &["--journal", "j.jsonl"]));
    folder.write("match.jsonl", r#"{"call":"settings","window":7}"#);
    folder.lux(["run", "s.toml", "--journal", "match.jsonl"]).assert_refused(&["will not overwrite"]);
}
