//! Sound under rollback through the command: other projects' faults, and `lux rollback`.

mod common;

use std::fs;

use common::{Folder, Run, example, lux, sample, utf16};
use serde_json::{Value, json};

const POLICIES: [&str; 5] = ["stock", "mute-hidden", "dedupe", "confirmed", "reconcile"];

/// Both fighters, with a loop, a stop, a voice and one-shots that outlast the window.
const EXCHANGE: &str = r#"
ticks = 120
sheets.cmn = [{ id = 12 }, { id = 13, loops = true }, { id = 14, frames = 45 }]
input = [
  { frame = 10, side = "p1", do = "play", move = "charge" },
  { frame = 18, side = "p2", do = "play", move = "slash" },
  { frame = 22, side = "p1", do = "hitstop", frames = 5 },
  { frame = 55, side = "p2", do = "play", move = "charge" },
  { frame = 70, side = "p1", do = "play", move = "slash" },
]
[moves]
slash = { length = 20, events = [{ frame = 1, do = "sound", cue = 12 }, { frame = 4, do = "voice", cue = 3 }] }
[moves.charge]
length = 25
events = [{ frame = 0, do = "sound", cue = 13 }, { frame = 15, do = "sound", cue = 14 }]
on_exit = [{ do = "stop_sound", cue = 13 }]
"#;

/// The lines of one of `examples/reports/` without its expectations, after these replacements.
fn report(name: &str, policy: &str, changes: &[(&str, &str)]) -> Vec<Value> {
    let text = fs::read_to_string(example(&format!("reports/{name}.toml"))).unwrap();
    let kept = text.lines().take_while(|line| !line.starts_with("[[expect]]"));
    let text = kept.filter(|line| !line.starts_with("policy")).collect::<Vec<_>>().join("\n");
    let text = changes.iter().fold(text, |text, (from, to)| text.replace(from, to));
    run(&format!("policy = '{policy}'\n{text}"))
}

fn run(scenario: &str) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("s.toml", scenario);
    folder.lux(["run", "s.toml", "--json"]).json(0)
}

/// The cue and the lateness of each start.
fn starts(lines: &[Value]) -> Value {
    lines
        .iter()
        .filter(|line| line["gate"] == "submitted")
        .map(|line| json!([line["cue"], line["late"]]))
        .collect()
}

/// Why each voice that was cut short ended.
fn cuts(lines: &[Value]) -> Value {
    let ends = lines.iter().filter(|line| line["event"] == "voice_end" && line["reason"] != "finished");
    ends.map(|line| line["reason"].clone()).collect()
}

fn audit(lines: &[Value]) -> &Value {
    &lines.last().unwrap()["audit"]
}

fn rollback(scenario: &str, options: &[&str]) -> (Folder, Run) {
    let folder = Folder::new();
    folder.write("s.toml", scenario);
    let run = folder.lux([&["rollback", "s.toml"], options].concat());
    (folder, run)
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Each of the other policies shows its weakness, and `reconcile` none of these faults.
#[track_caller]
fn assert_known_weaknesses(lines: &[Value], clean: &[&str]) {
    assert_eq!(lines.iter().map(|line| line["policy"].as_str().unwrap()).collect::<Vec<_>>(), POLICIES);
    for (line, weakness) in lines.iter().zip(["doubled", "lost", "ghost", "max_late"]) {
        assert!(line[weakness].as_u64().unwrap() > 0, "{line}");
    }
    assert!(clean.iter().all(|&fault| lines[4][fault] == 0), "{}", lines[4]);
}

#[test]
fn the_reports_on_sound_meet_their_own_expectations() {
    for name in [
        "01-doubled-cue",
        "02-wrong-prediction",
        "03-lost-cue",
        "05-stuck-loop",
        "06-late-loop",
        "08-skip-burst",
    ] {
        let run = lux(["run", &example(&format!("reports/{name}.toml"))]);
        assert_eq!(run.code, 0, "{run:?}");
    }
}

#[test]
fn report_1_a_rollback_over_a_cue_doubles_it_only_under_stock() {
    for (depth, doubled) in [("frames = 1", 0), ("frames = 2", 1), ("frames = 3", 1)] {
        let under = |policy| report("01-doubled-cue", policy, &[("frames = 2", depth)]);
        assert_eq!(audit(&under("stock"))["doubled"], doubled);
        let mended = under("reconcile");
        assert_eq!((starts(&mended), cuts(&mended)), (json!([[12, 0]]), json!([])));
    }
}

#[test]
fn report_2_a_wrong_cue_is_stopped_once_and_the_right_one_starts_three_late() {
    let mended = report("02-wrong-prediction", "reconcile", &[]);
    assert_eq!((starts(&mended), cuts(&mended)), (json!([[12, 0], [40, 3]]), json!(["cancelled"])));
    assert_eq!(audit(&report("02-wrong-prediction", "dedupe", &[]))["ghost"], 1);
}

#[test]
fn report_3_a_cue_of_the_correction_starts_late_unless_rollbacks_are_muted() {
    assert_eq!(starts(&report("03-lost-cue", "reconcile", &[])), json!([[12, 3]]));
    assert_eq!(starts(&report("03-lost-cue", "mute-hidden", &[])), json!([]));
}

#[test]
fn report_4_right_predictions_are_heard_once_under_every_policy() {
    for policy in POLICIES {
        let lines = run(&format!("policy = '{policy}'\n{EXCHANGE}"));
        assert_eq!(starts(&lines), json!([13, 12, 3, 14, 13, 14, 12, 3].map(|cue| [cue, 0])), "{policy}");
    }
}

#[test]
fn report_5_a_rollback_over_a_loop_strands_it_only_under_stock() {
    for (depth, left) in [("frames = 3", 1), ("frames = 1", 0)] {
        let voices = |policy| {
            report("05-stuck-loop", policy, &[("frames = 3", depth)]).pop().unwrap()["voices"].take()
        };
        assert_eq!([voices("stock"), voices("reconcile")], [left, 0]);
    }
}

#[test]
fn report_6_a_late_loop_replaces_a_copy_that_a_hooks_stop_would_miss() {
    assert_eq!(cuts(&report("06-late-loop", "reconcile", &[])), json!(["stopped", "stopped"]));
    assert_eq!(report("06-late-loop", "dedupe", &[]).pop().unwrap()["voices"], 1);
}

#[test]
fn report_8_a_gated_skip_starts_nothing_and_the_long_voice_plays_on() {
    assert_eq!(audit(&report("08-skip-burst", "stock", &[]))["peak_starts"], 3);
    for policy in ["mute-hidden", "reconcile"] {
        let lines = report("08-skip-burst", policy, &[]);
        assert_eq!((starts(&lines), &lines.last().unwrap()["voices"]), (json!([[1, 0]]), &json!(1)));
    }
}

#[test]
fn side_by_side_each_policy_shows_its_weakness_and_that_is_no_failure() {
    let (folder, run) = rollback(EXCHANGE, &["--json"]);
    assert_known_weaknesses(&run.json(0), &["doubled", "lost", "ghost", "orphaned"]);
    assert_eq!((files(&folder), &*run.stderr), (vec!["s.toml".to_owned()], ""));
}

#[test]
fn with_a_hooks_knowledge_reconcile_doubles_and_orphans_nothing_and_restarts_no_loop() {
    let lines = rollback(EXCHANGE, &["--json", "--hook"]).1.json(0);
    assert_known_weaknesses(&lines, &["doubled", "orphaned"]);
    assert_eq!(lines[4]["max_late"], 7);
}

#[test]
fn a_line_has_the_policy_and_the_listeners_counts() {
    let lines = rollback(EXCHANGE, &["--json", "--policy", "Reconcile", "--seeds", "1"]).1.json(0);
    let keys: Vec<_> = lines.iter().flat_map(|line| line.as_object().unwrap().keys()).collect();
    let faults =
        ["cancelled", "ghost", "avoidable_ghost", "doubled", "lost", "orphaned", "silenced", "cut", "stale"];
    assert_eq!(keys, [&["policy"], &faults[..], &["max_late", "peak_starts", "wrong_frames"]].concat());
}

#[test]
fn the_depth_is_the_deepest_rollback() {
    for depth in [1, 12] {
        let options = ["--json", "--policy", "confirmed", "--seeds", "30", "--depth", &depth.to_string()];
        assert_eq!(rollback(EXCHANGE, &options).1.json(0)[0]["max_late"], depth);
    }
}

#[test]
fn a_study_is_the_sum_of_its_seeds_each_run_alone() {
    let ghosts = |first, seeds| {
        let lines = rollback(EXCHANGE, &["--json", "--first-seed", first, "--seeds", seeds]).1.json(0);
        lines[0]["ghost"].as_u64().unwrap()
    };
    assert_eq!(ghosts("0", "9"), ghosts("0", "4") + ghosts("4", "5"));
}

#[test]
fn a_ghost_that_ended_before_its_correction_fails_no_gate() {
    let short = EXCHANGE.replace("{ id = 12 }", "{ id = 12, frames = 1 }");
    assert!(rollback(&short, &["--json"]).1.json(0)[4]["ghost"].as_u64().unwrap() > 0);
    assert_eq!(rollback(&short, &["--policy", "reconcile"]).1.code, 0);
}

#[test]
fn a_failure_is_shrunk_to_a_small_file_on_which_lux_run_fails() {
    for (policy, fault) in [("stock", "doubled"), ("mute-hidden", "lost"), ("dedupe", "ghost")] {
        let (folder, run) = rollback(EXCHANGE, &["--policy", policy, "--seeds", "7"]);
        let name = format!("s.{policy}.1.toml");
        assert_eq!(run.code, 1);
        assert!(run.stderr.contains(&name) && run.stderr.contains("on frame "), "{run:?}");
        let repro = fs::read_to_string(folder.path(&name)).unwrap();
        assert!(repro.matches("[[input]]").count() <= 3, "{repro}");
        assert!(
            audit(&folder.lux(["run", &name, "--json"]).json(1))[fault].as_u64().unwrap() > 0,
            "{policy}"
        );
    }
}

#[test]
fn a_shrunk_run_keeps_the_hooks_knowledge_and_the_spelling_of_its_source_does_not_matter() {
    let typed = EXCHANGE
        .replace("ticks", "Policy = 'reconcile'\nTicks")
        .replace("input", "INPUT")
        .replace("frame = 1", "Frame = 1");
    let folder = Folder::new();
    folder.write("s.toml", utf16(&typed));
    assert_eq!(
        folder.lux(["rollback", "s.toml", "--policy", "dedupe", "--hook", "--repro", "r.toml"]).code,
        1
    );
    assert!(fs::read_to_string(folder.path("r.toml")).unwrap().contains("hook = true"));
    assert_eq!(folder.lux(["run", "r.toml"]).code, 1);
}

#[test]
fn a_shrunk_run_keeps_a_seed_of_64_bits() {
    let scenario = format!("seed = 0xFFFF_FFFF_FFFF_FFFF\n{EXCHANGE}");
    let (folder, _) = rollback(&scenario, &["--policy", "stock", "--repro", "r.toml"]);
    assert!(fs::read_to_string(folder.path("r.toml")).unwrap().contains("seed = 18446744073709551615"));
    assert_eq!(folder.lux(["run", "r.toml"]).code, 1);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_shrunk_run_finds_its_move_file_from_another_folder() {
    let folder = Folder::new();
    folder.write("a/moves/nightmare.khd", fs::read(sample("khd/nightmare.khd")).unwrap());
    let input = "input = [{ frame = 10, side = 'p1', do = 'play', move = 0x149 }]";
    folder.write("a/s.toml", format!("ticks = 60\np1.movelist = 'Moves\\nightmare.khd'\n{input}"));
    fs::create_dir(folder.path("b")).unwrap();
    assert_eq!(folder.lux(["rollback", "a/s.toml", "--policy", "stock", "--repro", "b/r.toml"]).code, 1);
    assert_eq!(folder.lux(["run", "b/r.toml"]).code, 1);
}

#[test]
fn a_shrunk_run_overwrites_no_file_that_was_not_named() {
    let folder = Folder::new();
    folder.write("s.toml", EXCHANGE);
    let mine = folder.write("s.stock.1.toml", "mine");
    for _ in 0..2 {
        assert_eq!(folder.lux(["rollback", "s.toml", "--policy", "stock", "--seeds", "7"]).code, 1);
    }
    assert_eq!(files(&folder), ["s.stock.1.toml", "s.stock.2.toml", "s.toml"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn no_output_may_be_the_scenario_or_the_other_output() {
    for option in ["--repro", "--html"] {
        let (folder, run) = rollback(EXCHANGE, &["--policy", "stock", option, "./s.toml"]);
        run.assert_refused(&["will not overwrite"]);
        assert_eq!(fs::read_to_string(folder.path("s.toml")).unwrap(), EXCHANGE);
    }
    rollback(EXCHANGE, &["--repro", "out", "--html", "./out"]).1.assert_refused(&["both name this file"]);
}

#[test]
fn a_leaking_freeze_fails_on_the_hash_and_names_the_frame_and_the_field() {
    let tools = "tool = [{ tick = 100, do = 'freeze', gates = ['world', 'replay_clock'] }, { tick = 104, do = 'resume' }]";
    let (folder, run) = rollback(&format!("{tools}\n{EXCHANGE}"), &["--seeds", "7", "--repro", "r.toml"]);
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("on frame 100, `state."), "{run:?}");
    assert!(!fs::read_to_string(folder.path("r.toml")).unwrap().contains("[[input]]"));
    assert_eq!(folder.lux(["run", "r.toml"]).code, 1);
}

#[test]
fn a_scenarios_own_tools_and_unfinished_predictions_fail_nothing() {
    let tools = "tool = [{ tick = 12, do = 'fast_forward', frames = 9 }, { tick = 40, do = 'rewind', frames = 6 }, \
                 { tick = 90, do = 'freeze' }]";
    let own = EXCHANGE
        .replace("frame = 70,", "frame = 70, late = 50,")
        .replace("frame = 55,", "frame = 55, retracted = 99,");
    let options = ["--policy", "reconcile", "--seeds", "50"];
    let run = rollback(&format!("{tools}\n{own}"), &options).1;
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn a_scenario_without_sound_gets_a_warning() {
    assert!(rollback("ticks = 0", &["--seeds", "2"]).1.stderr.contains("nothing to audit"));
}

#[test]
fn bad_options_are_refused_with_their_range() {
    let cases = [
        ["--depth", "0", "1 to 3600"],
        ["--depth", "3601", "1 to 3600"],
        ["--seeds", "0", "1 to 10000000"],
        ["--policy", "dedup", "`dedupe`"],
    ];
    for [option, value, remedy] in cases {
        rollback(EXCHANGE, &[option, value]).1.assert_refused(&[remedy]);
    }
}
