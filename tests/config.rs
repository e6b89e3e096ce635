//! `lux config`.

mod common;

use common::{Folder, Run, lux, utf16};
use serde_json::{Value, json};

const VERSUS: &str = r#"{
  "Zeta": [0.1, null, "é"],
  "CommonParam": { "BattleTime": 60.0 },
  "PlayerLeft": [{ "PlayerParam": { "Gauge": { "LifeInit": 240 } } }],
  "alpha": { "v1.2": true }
}
"#;

/// Runs `lux config` beside `a.json`, which holds `contents`.
fn config(contents: impl AsRef<[u8]>, args: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("a.json", contents);
    folder.lux([&["config"], args].concat())
}

fn diff(a: Value, b: Value, flags: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("a.json", a.to_string());
    folder.write("b.json", b.to_string());
    folder.lux([&["config", "diff", "a.json", "b.json"], flags].concat())
}

#[test]
fn get_prints_the_value_and_a_whole_number_has_no_point() {
    for (path, printed) in [
        ("commonparam.BATTLETIME", "60\n"),
        ("PlayerLeft[0].PlayerParam.Gauge", "{\n  \"LifeInit\": 240\n}\n"),
        ("Zeta[2]", "\"é\"\n"),
        (r#"alpha["v1.2"]"#, "true\n"),
    ] {
        let run = config(VERSUS, &["get", "a.json", path]);
        assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, printed, ""));
    }
}

#[test]
fn get_prints_null_for_a_missing_path_and_says_what_is_there() {
    for (path, note) in [
        ("CommonParam.BatleTime", "did you mean `BattleTime`?"),
        ("PlayerLeft[1].PlayerParam", "`PlayerLeft` is an array of length 1"),
        ("CommonParam.BattleTime.Seconds", "type number"),
    ] {
        let run = config(VERSUS, &["get", "a.json", path, "--json"]);
        assert_eq!(run.json(0), [Value::Null]);
        assert!(run.stderr.contains(note), "{run:?}");
    }
}

#[test]
fn set_prints_the_new_tree_with_other_keys_untouched_and_in_order() {
    let folder = Folder::new();
    let file = folder.write("a.json", VERSUS);
    let run = folder.lux(["config", "set", "a.json", "CommonParam.BattleTime", "-1", "--json"]);
    let expected = r#"{"Zeta":[0.1,null,"é"],"CommonParam":{"BattleTime":-1},"PlayerLeft":[{"PlayerParam":{"Gauge":{"LifeInit":240}}}],"alpha":{"v1.2":true}}"#;
    assert_eq!((run.code, run.stdout.trim_end()), (0, expected));
    assert_eq!(std::fs::read_to_string(file).unwrap(), VERSUS);
}

#[test]
fn a_value_is_read_as_people_type_it() {
    for (typed, value) in [
        ("3.0", json!(3)),
        ("-.5", json!(-0.5)),
        ("0x49", json!(73)),
        ("True", json!(true)),
        ("FALSE", json!(false)),
        ("null", json!(null)),
        ("STG002", json!("STG002")),
        ("", json!("")),
        (r#""15""#, json!("15")),
        (r#" {"a": [1]}"#, json!({ "a": [1] })),
    ] {
        assert_eq!(config("{}", &["set", "a.json", "x", typed, "--json"]).json(0), [json!({ "x": value })]);
    }
}

#[test]
fn a_value_that_is_not_finite_or_is_broken_json_is_refused() {
    for (typed, cause) in
        [("NaN", "finite"), ("1e999", "finite"), ("{a:1}", "double quotes"), ("[1]]", "trailing")]
    {
        config("{}", &["set", "a.json", "x", typed]).assert_refused(&["`x`", cause]);
    }
}

#[test]
fn a_write_that_the_tree_refuses_names_the_file_and_the_place() {
    let set = |path| config(VERSUS, &["set", "a.json", path, "1"]);
    set("PlayerLeft[2].X").assert_refused(&["a.json", "`PlayerLeft`", "write row 1 first"]);
    set("CommonParam.BattleTime.X").assert_refused(&["a.json", "`CommonParam.BattleTime` is of type number"]);
    set("PlayerLeft[x]").assert_refused(&["character 11", "a row is a whole number"]);
    let deep = ["a"; 65].join(".");
    set(&deep).assert_refused(&["limit of 64"]);
}

#[test]
fn findings_go_to_standard_error_and_leave_the_output_and_the_status_alone() {
    let run = config(
        r#"{"BattleRule": {"Rounds": "3"}}"#,
        &["set", "a.json", "BattleRule.EndlessMode", "true", "--json"],
    );
    assert_eq!(run.json(0), [json!({ "BattleRule": { "Rounds": "3", "EndlessMode": true } })]);
    let warnings: Vec<_> = run.stderr.lines().collect();
    assert_eq!(warnings.len(), 2);
    assert!(
        warnings[0].starts_with("warning: a.json: `BattleRule.Rounds`")
            && warnings[0].contains("type string")
    );
    assert!(warnings[1].ends_with("did you mean `BattleRule.Endless`?"));
}

#[test]
fn a_set_that_mends_a_finding_does_not_report_it() {
    let run = config(r#"{"BattleRule": {"Rounds": "3"}}"#, &["set", "a.json", "BattleRule.Rounds", "3"]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_repeated_key_keeps_its_last_value_with_a_warning() {
    let run = config(r#"{"Mod": 1, "mod": 2}"#, &["get", "a.json", "MOD"]);
    assert_eq!(run.json(0), [json!(2)]);
    assert!(run.stderr.contains("`mod`: the key is given more than once"), "{run:?}");
}

#[test]
fn a_flood_of_warnings_is_counted() {
    let contents = format!(r#"{{"PlayerLeft": {:?}{}}}"#, [0; 57], r#", "a": 0"#.repeat(24));
    let stderr = config(contents, &["get", "a.json", "a"]).stderr;
    assert_eq!(stderr.lines().count(), 20 + 1 + 50 + 1);
    assert!(stderr.contains("and 3 more") && stderr.contains("and 7 more"), "{stderr}");
}

#[test]
fn diff_lists_each_change_and_exits_1() {
    let (a, b) = (json!({ "n": { "x": 60 }, "gone": [1] }), json!({ "N": { "X": 15 }, "new": "a" }));
    assert_eq!(
        diff(a.clone(), b.clone(), &["--json"]).json(1),
        [
            json!({ "change": "changed", "path": "n.x", "old": 60, "new": 15 }),
            json!({ "change": "removed", "path": "gone", "old": [1], "new": null }),
            json!({ "change": "added", "path": "new", "old": null, "new": "a" }),
        ]
    );
    assert_eq!(diff(a, b, &[]).stdout, "changed  n.x  60 -> 15\nremoved  gone  [1]\nadded    new  \"a\"\n");
}

#[test]
fn diff_ignores_key_order_and_letter_case() {
    assert!(diff(json!({ "a": 1, "b": 2 }), json!({ "B": 2.0, "A": 1 }), &["--json"]).json(0).is_empty());
}

#[test]
fn training_prints_the_recipe_with_the_time_and_the_layout_asked_for() {
    let training = |args: &[&str]| lux([&["config", "training", "--json"], args].concat());
    let default = &training(&[]).json(0)[0];
    assert_eq!(default["CommonParam"]["BattleTime"], -1);
    assert_eq!(default["PlayerParam"]["PlayerRight"][0]["CPUType"], "CPU_TYPE_STAND");
    assert_eq!(&training(&["--time", "-1"]).json(0)[0], default);
    let reported = &training(&["--time", "99.0", "--layout", "Reported"]).json(0)[0];
    assert_eq!(reported["CommonParam"]["BattleTime"], 99);
    assert_eq!(reported["CommonParam"]["Demo"]["OutroType"], "BATTLE_RULE_OUTROTYPE_NOTHING");
    training(&["--time", "1.5"]).assert_refused(&["whole seconds"]);
    training(&["--layout", "x"]).assert_refused(&["documented, reported"]);
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let get = |contents: &[u8]| config(contents, &["get", "a.json", "", "--json"]).json(0);
    assert_eq!(get(&utf16(VERSUS)), get(VERSUS.as_bytes()));
    assert_eq!(get(format!("\u{feff}{VERSUS}\r\n\r\n").as_bytes()), get(VERSUS.as_bytes()));
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_line() {
    let get = |contents: &str| config(contents, &["get", "a.json", "a"]);
    get("{\n\"a\": 1,\n}").assert_refused(&["a.json", "line 3", "trailing commas"]);
    get("").assert_refused(&["a.json", "one JSON object"]);
    get("{} {}").assert_refused(&["a.json", "one JSON object"]);
    get("[]").assert_refused(&["a.json", "an object of settings"]);
    get(&r#"{"a":"#.repeat(100_000)).assert_refused(&["a.json", "limit of 64 levels", "line 1"]);
    get(&" ".repeat((16 << 20) + 1)).assert_refused(&["a.json", "16 MiB"]);
    lux(["config", "get", "absent.json", "a"]).assert_refused(&["absent.json", "check the path"]);
}

#[test]
fn text_that_a_terminal_could_act_on_is_escaped_and_still_reads_back() {
    let setting = json!({ "k\u{1b}[2J": "a\u{9b}b\u{202e}c\u{7f}剣" });
    let printed = config(setting.to_string(), &["get", "a.json", ""]).stdout;
    assert!(printed.contains(r#""k\u001b[2J": "a\u009bb\u202ec\u007f剣""#), "{printed}");
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), setting);
}
