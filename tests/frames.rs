//! `lux frames`, as a user runs it.

#[path = "../lux-moves/tests/support/khd.rs"]
mod builder;

use std::process::Command;

use builder::Script;
use serde_json::{Value, json};

/// The exit status, standard output and standard error for a file and arguments.
fn frames_of(file: builder::MoveFileBuilder, arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fighter.khd");
    std::fs::write(&path, file.build()).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_lux")).arg("frames").arg(path).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn frames(arguments: &[&str]) -> (i32, String, String) {
    frames_of(builder::small_fighter(), arguments)
}

fn rows(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn nulls(notation: &str) -> Value {
    json!({"notation": notation, "moves": null, "startup": null, "damage": null, "level": null,
           "on_block": null, "on_hit": null})
}

#[test]
fn a_json_row_has_the_notation_as_given_and_nulls_where_there_is_no_attack() {
    let (status, output, _) = frames(&["a,a", "K", "--json"]);
    let string = json!({"notation": "a,a", "moves": [0x100, 0x101], "startup": 12, "damage": [8, 10],
                        "level": ["H", "M"], "on_block": -10, "on_hit": 0});
    assert_eq!((status, rows(&output)), (0, vec![string, nulls("K")]));
}

#[test]
fn one_unreadable_notation_among_several_gets_a_message_and_nulls() {
    let (status, output, errors) = frames(&["3X", "A", "--json"]);
    assert_eq!((status, &rows(&output)[0], &rows(&output)[1]["startup"]), (1, &nulls("3X"), &json!(12)));
    assert!(errors.contains("`X` is no direction"), "{errors}");
}

#[test]
fn a_lone_unreadable_notation_is_bad_input() {
    let (status, output, _) = frames(&["3X"]);
    assert_eq!((status, output.as_str()), (2, ""));
}

#[test]
fn csv_keeps_signs_and_lists_and_holds_no_formula() {
    let (_, output, _) = frames(&["A", "AA", "=A+B", "--csv"]);
    let expected = [
        "notation,startup,damage,level,on_block,on_hit,moves",
        "A,12,8,H,-8,+2,0x100",
        r#"AA,12,"8, 10","H, M",-10,0,"0x100, 0x101""#,
        "'=A+B,,,,,,",
    ];
    assert_eq!(output.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn without_a_notation_it_lists_every_command() {
    let listed: Vec<_> = rows(&frames(&["--json"]).1).iter().map(|row| row["notation"].clone()).collect();
    assert_eq!(listed, ["A", "AA", "aB", "B", "(B)"]);
}

#[test]
fn a_broken_move_is_named_and_spoils_only_its_commands() {
    let file = builder::small_fighter().with(0x101, 50, Script::new().loop_forever());
    let (status, output, errors) = frames_of(file, &["AA", "A", "--json"]);
    assert_eq!((status, &rows(&output)[0], &rows(&output)[1]["startup"]), (2, &nulls("AA"), &json!(12)));
    assert!(errors.contains("AA: move 0x101, offset 0x"), "{errors}");
}
