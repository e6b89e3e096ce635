//! `lux run`, `check`, `freeze`, `diff`, `new`, `schema` and `completions`, and what all commands share.

#[path = "../lux-assets/tests/support/acb.rs"]
mod acb;
mod common;
#[path = "../lux-moves/tests/support/khd.rs"]
mod khd;

use std::fs;

use common::{Folder, example, lux, utf16};
use khd::{MoveFileBuilder, Script};
use serde_json::{Value, json};

fn slash() -> String {
    fs::read_to_string(example("slash.toml")).unwrap()
}

fn folder_with(scenario: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", scenario);
    folder
}

fn hash(lines: &[Value]) -> &Value {
    &lines.last().unwrap()["hash"]
}

#[test]
fn the_table_has_a_row_for_each_event_and_no_colour_in_a_pipe() {
    let run = lux(["run", &example("slash.toml")]);
    let rows: Vec<_> =
        run.stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[..2], ["tick frame step side event details", "10 10 live p1 move_start move=slash"]);
    assert!(!run.stdout.contains('\u{1b}'));
}

#[test]
fn every_json_line_has_an_event_and_a_tick_and_the_summary_is_last() {
    let lines = lux(["run", "--json", &example("slash.toml")]).json(0);
    assert!(lines.iter().all(|line| line["event"].is_string() && line["tick"].is_u64()));
    let summary = lines.last().unwrap();
    assert_eq!(
        [&summary["event"], &summary["ticks"], &summary["frames"]],
        [&json!("summary"), &json!(60), &json!(60)]
    );
    assert_eq!(summary["audit"].as_object().unwrap().len(), 12);
}

#[test]
fn quiet_prints_only_the_summary() {
    assert_eq!(lux(["run", "--json", "--quiet", "--detail", &example("slash.toml")]).json(0).len(), 1);
}

#[test]
fn slots_are_printed_only_with_detail_but_can_always_be_expected() {
    let folder = folder_with(&(slash() + "[[expect]]\nevent = 'slot'\nframe = 13\nlive = true\ncount = 1"));
    let slots =
        |args: &[&str]| folder.lux(args).json(0).iter().filter(|line| line["event"] == "slot").count();
    assert_eq!(
        [slots(&["run", "s.toml", "--json"]), slots(&["run", "s.toml", "--json", "--detail"])],
        [0, 21]
    );
}

#[test]
fn a_failed_expectation_exits_1_and_names_its_line() {
    let run = folder_with("ticks = 1\n[[expect]]\nevent = 'cue'\ncount = 2").lux(["run", "s.toml", "--json"]);
    assert_eq!(run.json(1).len(), 1);
    assert_eq!(run.stderr.trim(), "failed: s.toml:2: expected 2 with event=cue, found 0");
}

#[test]
fn a_scenario_as_powershell_saves_it_gives_the_same_run() {
    let folder = folder_with(&slash());
    folder.write("utf16.toml", utf16(&slash()));
    folder.write("bom.toml", format!("\u{feff}{}\n\n", slash()));
    let [clean, wide, marked] =
        ["s.toml", "utf16.toml", "bom.toml"].map(|name| folder.lux(["run", name, "--json"]).json(0));
    assert_eq!([wide, marked], [clean.clone(), clean]);
}

#[test]
fn a_scenario_in_another_encoding_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("s.toml", b"ticks = 1\nmoves.'\xe9p\xe9e'.length = 1");
    folder.lux(["run", "s.toml"]).assert_refused(&["s.toml", "line 2", "save the file as UTF-8"]);
}

#[test]
fn a_scenario_past_the_size_limit_is_refused_unread() {
    let folder = Folder::new();
    fs::File::create(folder.path("s.toml")).unwrap().set_len(65 << 20).unwrap();
    folder.lux(["run", "s.toml"]).assert_refused(&["s.toml", "limit of 16 MiB"]);
}

fn move_file() -> Vec<u8> {
    let (good, endless) =
        (Script::new().on_frame(4, |script| script.sound(0x49)), Script::new().loop_forever());
    MoveFileBuilder::new().with(0x149, 20, good).with(0x14A, 20, endless).build()
}

fn playing(id: &str, movelist: &str) -> String {
    format!(
        "ticks = 9\np1.movelist = '{movelist}'\n[[input]]\nframe = 0\nside = 'p1'\ndo = 'play'\nmove = {id}"
    )
}

#[test]
fn paths_are_relative_to_the_scenario_in_either_slash_and_any_case() {
    let folder = Folder::new();
    folder.write("mod/Data/Moves.khd", move_file());
    folder.write("mod/cases/s.toml", playing("0x149", r"..\data\MOVES.khd"));
    let lines = folder.lux(["run", "mod/cases/s.toml", "--json"]).json(0);
    assert_eq!([&lines[0]["move"], &lines[1]["cue"], &lines[1]["frame"]], [0x149, 0x49, 4]);
}

#[test]
fn a_run_imports_only_the_moves_that_it_plays() {
    let folder = folder_with(&playing("0x149", "m.khd"));
    folder.write("m.khd", move_file());
    assert_eq!(folder.lux(["run", "s.toml"]).code, 0);
    folder.write("s.toml", playing("0x14A", "m.khd"));
    folder.lux(["run", "s.toml"]).assert_refused(&["s.toml:7", "m.khd", "0x14", "offset"]);
}

#[test]
fn a_move_that_the_file_lacks_is_refused() {
    let folder = folder_with(&playing("0x999", "m.khd"));
    folder.write("m.khd", move_file());
    folder.lux(["run", "s.toml"]).assert_refused(&["s.toml:7", "no move 0x999", "lux moves"]);
}

#[test]
fn a_cut_off_move_file_is_refused() {
    let folder = folder_with(&playing("0x149", "m.khd"));
    folder.write("m.khd", &move_file()[..0x60]);
    folder.lux(["run", "s.toml"]).assert_refused(&["s.toml:2", "m.khd", "cut"]);
}

#[test]
fn a_weapon_without_a_bank_and_a_cue_without_a_waveform_are_pointed_out() {
    let folder = folder_with(
        "ticks = 1\np1.character = 'ivy'\nrouting.weapon_banks = { character = 'taki', bank = 1 }\nsheets.cmn = 'b.acb'",
    );
    folder.write("b.acb", acb::BankBuilder::new().silent_cue(7, "hush").build());
    let warnings = folder.lux(["run", "s.toml"]).stderr;
    assert!(warnings.contains("s.toml:3: routing: weapon_banks has no row for ivy"), "{warnings}");
    assert!(warnings.contains("s.toml:4: content: cue 7 has no waveform"), "{warnings}");
}

#[test]
fn a_saved_run_goes_on_to_the_same_hash_in_another_process() {
    let folder = folder_with(&slash());
    folder.lux(["run", "s.toml", "--json", "--ticks", "17", "--save", "mid.lux"]).json(0);
    let rest = folder.lux(["run", "s.toml", "--json", "--load", "mid.lux"]).json(0);
    assert_eq!(rest[0]["tick"], 17);
    assert_eq!(hash(&rest), hash(&folder.lux(["run", "s.toml", "--json"]).json(0)));
}

#[test]
fn a_load_with_another_seed_says_so_and_one_with_the_same_does_not() {
    // The battle draws when the move ends, so the first state has a fresh generator and the second not.
    for ticks in ["5", "55"] {
        let folder = folder_with(&format!("seed = 7\n{}", slash()));
        folder.lux(["run", "s.toml", "--ticks", ticks, "--save", "mid.lux"]);
        for (seed, is_other) in [("seed = 7", false), ("seed = 8", true), ("", true)] {
            folder.write("s.toml", format!("{seed}\n{}", slash()));
            let run = folder.lux(["run", "s.toml", "--load", "mid.lux"]);
            assert_eq!((run.code, run.stderr.contains("another `seed`")), (0, is_other), "{ticks} {seed}");
        }
    }
}

#[test]
fn a_refused_state_is_named_with_its_reason() {
    let folder = folder_with(&slash());
    folder.lux(["run", "s.toml", "--save", "end.lux"]);
    folder.write("s.toml", "ticks = 90");
    folder.lux(["run", "s.toml", "--load", "end.lux"]).assert_refused(&["end.lux", "other content"]);
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = folder_with(&format!("sheets.cmn = 'b.acb'\n{}", playing("0x149", "m.khd")));
    folder.write("m.khd", move_file());
    folder.write("b.acb", acb::BankBuilder::new().cue(1, "a", 10).build());
    assert_eq!(folder.lux(["run", "s.toml", "--save", "old.lux"]).code, 0);
    for input in ["./s.toml", "m.khd", "b.acb", "old.lux"] {
        let before = fs::read(folder.path(input)).unwrap();
        folder
            .lux(["run", "s.toml", "--load", "old.lux", "--save", input])
            .assert_refused(&["will not overwrite"]);
        assert_eq!(fs::read(folder.path(input)).unwrap(), before);
    }
}

#[test]
fn a_save_that_cannot_be_written_is_an_error_and_leaves_nothing_behind() {
    let folder = folder_with("ticks = 1");
    folder.lux(["run", "s.toml", "--save", "missing/out.lux"]).assert_refused(&["out.lux", "cannot write"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let name = r#""a\u001b[31m\u009b\u202e\n""#;
    let scenario = format!(
        "ticks = 3\nmoves.{name}.length = 1\ninput = {{ frame = 0, side = 'p1', do = 'play', move = {name} }}"
    );
    let folder = folder_with(&scenario);
    folder.write("bad.toml", format!("{name} = 1"));
    let runs = [
        &["run", "s.toml"][..],
        &["run", "s.toml", "--json"],
        &["run", "bad.toml"],
        &["run", "--a\u{1b}[31m\u{9b}"],
    ]
    .map(|args| folder.lux(args));
    for text in runs.iter().flat_map(|run| [&run.stdout, &run.stderr]) {
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
    }
    assert_eq!(runs[1].json(0)[0]["move"], "a\u{1b}[31m\u{9b}\u{202e}\n");
}

#[test]
fn check_passes_a_deterministic_scenario_seven_ways() {
    let verdicts = lux(["check", "--json", &example("pinned_hash.toml")]).json(0);
    let checks: Vec<_> =
        verdicts.iter().filter(|verdict| verdict["ok"] == true).map(|verdict| &verdict["check"]).collect();
    assert_eq!(checks, ["rerun", "stepped", "skipped", "rolled_back", "reloaded", "muted", "reseeded"]);
}

#[test]
fn check_names_the_first_frame_and_the_field_that_differ() {
    let verdicts = lux(["check", "--json", &example("shared_rand.toml")]).json(1);
    assert_eq!(
        [&verdicts[6]["frame"], &verdicts[6]["field"]],
        [&json!(30), &json!("state.fighters.p1.post_attack_delay")]
    );
}

#[test]
fn freeze_by_the_vm_byte_shows_p1_moving_and_names_the_dilation_gate() {
    let rows = lux(["freeze", "--by", "VM_Byte", "--mode", "replay", "--json"]).json(1);
    let p1 = json!({ "clock": "animation", "side": "p1", "moved": 60, "stopped_by": "dilation", "address": "0x14030A8C0" });
    assert_eq!((&rows[5], &rows[6]["moved"]), (&p1, &json!(0)));
}

#[test]
fn freeze_gives_each_clock_the_sites_that_drive_it() {
    let args = ["freeze", "--gates", "world,replay_clock,dilation"];
    let rows = lux(args.into_iter().chain(["--json"])).json(1);
    let address = |clock: &str| &rows.iter().find(|row| row["clock"] == clock).unwrap()["address"];
    assert_eq!(address("replay_cursor"), "0x1403F8410, 0x1403FBDF0");
    assert_eq!(address("round_timer"), "0x1403FBF30, 0x140437590");
    assert!(lux(args).stdout.contains("0x1403D0590, 0x1404865B0, 0x140486C60"));
}

#[test]
fn a_check_of_no_frames_and_a_freeze_of_no_ticks_do_not_pass() {
    folder_with("ticks = 0").lux(["check", "s.toml"]).assert_refused(&["no frame to check"]);
    lux(["freeze", "--by", "vm-byte", "--ticks", "0"]).assert_refused(&["0 ticks"]);
}

#[test]
fn check_covers_the_frames_that_a_fast_forward_reaches() {
    let skipping = "ticks = 20
        moves.jab = { length = 20, events = [{ frame = 2, do = 'sound', cue = 1 }] }
        input = { frame = 30, side = 'p1', do = 'play', move = 'jab' }
        tool = { tick = 1, do = 'fast_forward', frames = 45 }";
    assert!(folder_with(skipping).lux(["check", "s.toml"]).stdout.contains("all 65 frames"));
    let verdicts =
        folder_with(&format!("shared_rand = true\n{skipping}")).lux(["check", "s.toml", "--json"]).json(1);
    assert_eq!(verdicts[6]["frame"], 50);
}

#[test]
fn commands_that_leave_expectations_aside_say_so() {
    let folder = folder_with("ticks = 9\nexpect = { event = 'cue' }");
    for command in ["check", "rollback"] {
        assert!(
            folder.lux([command, "s.toml"]).stderr.contains("does not judge the scenario's expectations")
        );
    }
}

#[test]
fn freeze_with_all_gates_finds_nothing() {
    assert!(lux(["freeze", "--json"]).json(0).iter().all(|row| row["moved"] == 0));
}

#[test]
fn freeze_takes_a_list_of_gates_with_commas_or_spaces() {
    let rows = lux(["freeze", "--gates", "world,Actor", "dilation", "--ticks", "9", "--json"]).json(1);
    assert_eq!(
        [&rows[1]["clock"], &rows[1]["moved"], &rows[1]["stopped_by"]],
        [&json!("backlog"), &json!(9), &json!("replay_clock")]
    );
}

/// `lux diff --json` on the logs of two scenarios.
fn diff(a: &str, b: &str) -> common::Run {
    let folder = folder_with(a);
    folder.write("a.jsonl", folder.lux(["run", "s.toml", "--json"]).stdout);
    folder.write("s.toml", b);
    folder.write("b.jsonl", utf16(&(folder.lux(["run", "s.toml", "--json"]).stdout + "\n\n")));
    folder.lux(["diff", "a.jsonl", "b.jsonl", "--json"])
}

#[test]
fn diff_ignores_handles_and_ranked_lines() {
    let with_seed = |seed| {
        format!(
            "ticks = 20\naudio_seed = {seed}
             sheets.player_one = [{{ id = 1, frames = 5 }}, {{ id = 2, frames = 50 }}, {{ id = 3, frames = 9 }}]
             routing.ranked.ranked_match = [1, 2, 3]
             input = {{ frame = 0, side = 'p1', do = 'ranked_voice', pool = 'ranked_match' }}"
        )
    };
    for seed in 1..5 {
        assert_eq!(diff(&with_seed(0), &with_seed(seed)).json(0), [Value::Null; 0]);
    }
}

#[test]
fn diff_names_the_first_frame_and_field_that_differ() {
    let found = &diff(&slash(), &slash().replace("cue = 3", "cue = 4")).json(1)[0];
    assert_eq!(
        [&found["frame"], &found["field"], &found["b"]["event"]["cue"]],
        [&json!(22), &json!("cue"), &json!(4)]
    );
}

#[test]
fn diff_takes_other_spellings_of_a_name_or_a_number_as_equal() {
    let folder = Folder::new();
    folder.write("a.jsonl", r#"{"event":"cue","tick":3,"cue":73,"sheet":"player_one"}"#);
    folder.write("b.jsonl", r#"{ "sheet": "Player-One", "cue": "0x49", "tick": 3.0, "event": "cue" }"#);
    assert_eq!(folder.lux(["diff", "a.jsonl", "b.jsonl"]).code, 0);
}

#[test]
fn diff_finds_a_log_that_ends_early_and_refuses_one_that_is_no_log() {
    let folder = Folder::new();
    folder.write("a.jsonl", "{\"event\":\"zero_delta\",\"tick\":3}\n");
    folder.write("empty.jsonl", "");
    folder.write("table.txt", "\ntick frame\n");
    assert_eq!(folder.lux(["diff", "a.jsonl", "empty.jsonl", "--json"]).json(1)[0]["b"], Value::Null);
    folder.lux(["diff", "a.jsonl", "table.txt"]).assert_refused(&["table.txt:2", "lux run --json"]);
}

#[test]
fn diff_refuses_two_empty_logs() {
    let folder = Folder::new();
    folder.write("a.jsonl", "");
    folder.write("b.jsonl", utf16("\n"));
    folder.lux(["diff", "a.jsonl", "b.jsonl"]).assert_refused(&["a.jsonl", "b.jsonl", "empty"]);
}

#[test]
fn new_writes_a_scenario_that_runs_and_never_overwrites_one() {
    let folder = folder_with("mine");
    assert_eq!([folder.lux(["new", "first.toml"]).code, folder.lux(["run", "first.toml"]).code], [0, 0]);
    folder.lux(["new", "s.toml"]).assert_refused(&["exists already"]);
    assert_eq!(fs::read_to_string(folder.path("s.toml")).unwrap(), "mine");
}

#[test]
fn the_schema_requires_only_ticks() {
    let schema: Value = serde_json::from_str(&lux(["schema"]).stdout).unwrap();
    assert_eq!((&schema["required"], &schema["additionalProperties"]), (&json!(["ticks"]), &json!(false)));
}

#[test]
fn the_schema_takes_any_object_as_the_setting() {
    let schema: Value = serde_json::from_str(&lux(["schema"]).stdout).unwrap();
    assert!(schema["properties"]["setting"].to_string().contains("#/definitions/DataTable"));
    let setting = &schema["definitions"]["DataTable"];
    assert_eq!((&setting["type"], setting.get("additionalProperties")), (&json!("object"), None));
}

#[test]
fn completions_cover_the_usual_shells_and_powershell() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(lux(["completions", shell]).stdout.contains("rollback"), "{shell}");
    }
}

#[test]
fn every_help_has_an_example() {
    let (mut commands, mut seen) = (vec![Vec::<String>::new()], 0);
    while let Some(command) = commands.pop() {
        let help = lux(command.iter().map(String::as_str).chain(["--help"])).stdout;
        assert!(help.contains("Example") && help.contains("  lux "), "{command:?}");
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        commands.extend(
            listed.filter(|name| *name != "help").map(|name| [command.clone(), vec![name.into()]].concat()),
        );
        seen += 1;
    }
    assert!(seen > 20, "only {seen} commands were found");
}
