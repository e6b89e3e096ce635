//! `lux moves`.

mod common;
#[path = "../lux-moves/tests/support/khd.rs"]
mod khd;

use common::{Folder, Run, lux, sample};
use khd::{HELPER, MID, MoveFileBuilder, Script, Strike, small_fighter};
use serde_json::{Value, json};

fn two_moves() -> MoveFileBuilder {
    let slash = Script::new()
        .on_frame(3, |script| script.effect(&[0x3E8, 0, 9]).sound(0x49))
        .on_frame(7, |script| script.voice(0x14, 0))
        .on_exit(|script| script.stop_sound(0x49));
    let taunt = Script::new()
        .on_frame(2, |script| script.ask(&[0x35]).then(|script| script.sound(0x49)))
        .on_frame(4, |script| script.ask(&[0x11, 0x11]).then(|script| script.sound(5)));
    MoveFileBuilder::new()
        .with_attack(0x10, 30, &[(12, 14)], slash)
        .with(0x3011, HELPER, Script::new())
        .with(0x1002, 8, taunt)
}

fn moves_of(bytes: &[u8], args: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("fighter.khd", bytes);
    folder.lux([&["moves", "fighter.khd"], args].concat())
}

fn moves(args: &[&str]) -> Run {
    moves_of(&two_moves().build(), args)
}

/// The move and the frame of each line.
fn places(lines: Vec<Value>) -> Value {
    lines.iter().map(|line| json!([line["move"], line["frame"]])).collect()
}

#[test]
fn the_list_has_each_move_with_its_length_and_active_frames() {
    let expected = [
        json!({ "move": 0x10, "length": 30, "active": [12, 14] }),
        json!({ "move": 0x1002, "length": 8, "active": null }),
    ];
    assert_eq!(moves(&["--json"]).json(0), expected);
    assert_eq!(moves(&[]).stdout, "move    length  active\n0x10    30      12 to 14\n0x1002  8       -\n");
}

#[test]
fn a_timeline_has_its_effects_in_script_order_with_the_exit_last() {
    let expected = [
        json!({ "move": 16, "frame": 3, "do": "trace_on", "tag": 1, "life": 9, "name": "ARMS1", "exit": false }),
        json!({ "move": 16, "frame": 3, "do": "sound", "cue": 0x49, "sheet": "cmn", "exit": false }),
        json!({ "move": 16, "frame": 7, "do": "voice", "cue": 0x1400, "name": "reversal edge start", "exit": false }),
        json!({ "move": 16, "frame": 30, "do": "stop_sound", "cue": 0x49, "sheet": "cmn", "exit": true }),
    ];
    for id in ["0x10", "16", "0X10"] {
        assert_eq!(moves(&[id, "--json"]).json(0), expected);
    }
}

#[test]
fn a_timeline_reads_as_a_table() {
    let expected = "move    frame    step  effect\n\
                    0x10    30 frames, active 12 to 14, damage 0\n\
                    0x10    3        3     trace_on     tag 1, life 9 [ARMS1]\n\
                    0x10    3        3     sound        cue 0x49 (73)\n\
                    0x10    7        7     voice        cue 0x1400 (5120) [reversal edge start]\n\
                    0x10    30       30    stop_sound   cue 0x49 (73)  (on exit)\n";
    assert_eq!(moves(&["0x10"]).stdout, expected);
}

#[test]
fn the_character_and_the_answers_settle_branches() {
    let played = |args: &[&str]| -> Value {
        let lines = moves(&[&["0x1002", "--json"], args].concat()).json(0);
        lines.iter().map(|line| json!([line["frame"], line["when"]])).collect()
    };
    assert_eq!(played(&[]), json!([[2, "on counter hit"], [4, "if the fighter is nightmare"]]));
    assert_eq!(played(&["--character", "Nightmare", "--answer", "0x35=0"]), json!([[4, null]]));
    assert_eq!(played(&["--character", "taki", "--answer", "0x35=-1"]), json!([[2, null]]));
}

#[test]
fn all_prints_every_timeline() {
    let lines = moves(&["--all", "--character", "0x11", "--json"]).json(0);
    assert_eq!(places(lines), json!([[16, 3], [16, 3], [16, 7], [16, 30], [0x1002, 2], [0x1002, 4]]));
}

#[test]
fn a_command_stands_wherever_an_id_does() {
    let run = |args: &[&str]| moves_of(&small_fighter().build(), args);
    assert_eq!(places(run(&["AA", "--cue", "1", "--json"]).json(0)), json!([[0x101, 2]]));
    assert_eq!(run(&["B", "--json"]).stdout, run(&["0x103", "--json"]).stdout);
    assert_eq!(run(&["B", "--script"]).stdout, run(&["0x103", "--script"]).stdout);
    run(&["K"]).assert_refused(&["`K` starts no move", "lux frames"]);
}

#[test]
fn a_script_has_the_bytes_and_file_offset_of_each_instruction() {
    let bytes = two_moves().build();
    let lines = moves(&["0x10", "--script", "--json"]).json(0);
    assert_eq!((&lines[0]["bytes"], &lines[1]["call"]), (&json!("8b 00 03"), &json!("test frame 3")));
    assert_eq!(bytes[lines[0]["file_offset"].as_u64().unwrap() as usize..][..3], [0x8B, 0, 3]);
}

#[test]
fn the_hook_examples_table_is_that_of_a_file_with_its_one_loop() {
    let charge = Script::new()
        .on_frame(2, |it| it.effect(&[0x7E6, 0x77]).effect(&[0x7E6, 0x49]))
        .on_exit(|it| it.stop_sound(0x77));
    let bytes = MoveFileBuilder::new().with(0x100, 20, charge).build();
    assert_eq!(
        moves_of(&bytes, &["--loops", "--json"]).json(0),
        [json!({ "cue": 0x77, "started_by": [0x100] })]
    );
    let table = include_str!("../examples/hook/ledger_mod/loops.h").replace('\r', "");
    assert_eq!(moves_of(&bytes, &["--loops", "--c"]).stdout, table);
}

#[test]
fn diff_and_check_exit_with_1_and_name_the_move() {
    let folder = Folder::new();
    let weaker = Strike { level: MID, active: (9, 11), damage: 7, block_stun: 21 };
    let script = Script::new().on_entry(|it| it.push(&[10]).store(0)).on_frame(2, |it| it.sound(1));
    folder.write("old.khd", small_fighter().build());
    folder.write("weak.khd", small_fighter().with_strike(0x101, 50, weaker, script).build());
    folder.write("bad.khd", small_fighter().with(0x105, 9, Script::new().call(0x07, &[0x999])).build());

    assert_eq!(folder.lux(["moves", "diff", "old.khd", "weak.khd"]).stdout, "0x101 AA: damage 10 → 7\n");
    assert_eq!(folder.lux(["moves", "diff", "old.khd", "weak.khd", "--json"]).json(1)[0]["move"], 0x101);
    assert!(folder.lux(["--json", "moves", "diff", "old.khd", "old.khd"]).json(0).is_empty());
    assert!(folder.lux(["moves", "--json", "check", "old.khd"]).json(0).is_empty());
    assert_eq!(folder.lux(["moves", "check", "bad.khd", "--json"]).json(1)[0]["move"], 0x105);
    assert!(folder.lux(["moves", "check", "bad.khd", "--original", "bad.khd", "--json"]).json(0).is_empty());
}

#[test]
fn cue_finds_the_moves_that_play_it_and_not_those_that_stop_it() {
    let found = |cue| places(moves(&["--cue", cue, "--json"]).json(0));
    assert_eq!(found("0x49"), json!([[16, 3], [0x1002, 2]]));
    assert_eq!(found("5120"), json!([[16, 7]]));
    assert_eq!(found("1"), json!([]));
    assert!(moves(&["--cue", "1"]).stdout.contains("No cue 0x1 (1) is played"));
}

#[test]
fn an_unknown_move_and_a_helper_script_are_refused() {
    moves(&["0x12"]).assert_refused(&["fighter.khd", "no move 0x12", "lux moves"]);
    moves(&["0x3011"]).assert_refused(&["fighter.khd", "0x3011 is a helper script"]);
}

#[test]
fn bad_arguments_are_refused_with_the_right_form() {
    moves(&["slash"]).assert_refused(&["slash", "hex (0x49)"]);
    moves(&["0x10", "--all"]).assert_refused(&["--all"]);
    moves(&["0x10", "--character", "nightmar"]).assert_refused(&["did you mean `nightmare`"]);
    moves(&["0x10", "--answer", "0x35"]).assert_refused(&["0x35=1"]);
    moves(&["0x10", "--answer", "0x35=40000"]).assert_refused(&["-32768 to 32767"]);
    moves(&["0x10", "--answer", "0x35=1", "--answer", "53=2"])
        .assert_refused(&["0x35 has two different answers"]);
}

#[test]
fn a_file_that_is_absent_cut_off_or_of_another_kind_is_refused() {
    lux(["moves", "absent.khd"]).assert_refused(&["absent.khd", "check the path"]);
    moves_of(b"ticks = 1", &[]).assert_refused(&["fighter.khd", "KH11"]);
    let bytes = two_moves().build();
    for args in [&[][..], &["0x10"], &["--all"]] {
        let run = moves_of(&bytes[..bytes.len() - 5], args);
        run.assert_refused(&["fighter.khd", "cut off at offset", "extract it again"]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn an_endless_script_is_refused_and_the_other_moves_still_print() {
    let bytes = two_moves().with(2, 5, Script::new().loop_forever()).build();
    let message = ["fighter.khd", "move 0x2, offset 0x", "a loop that never ends"];
    moves_of(&bytes, &["2"]).assert_refused(&message);
    assert_eq!(moves_of(&bytes, &["0x10", "--json"]).json(0).len(), 4);
    assert_eq!(moves_of(&bytes, &["--json"]).json(0).len(), 3);
    let all = moves_of(&bytes, &["--all", "--json"]);
    all.assert_refused(&[&message[..], &["1 of 3 moves"]].concat());
    assert_eq!(all.json(2).len(), 6);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn cue_0x49_of_nightmare_is_on_the_first_frame_of_move_0x149() {
    let lines = lux(["moves", &sample("khd/nightmare.khd"), "--cue", "0x49", "--json"]).json(0);
    assert!(lines.iter().all(|line| line["cue"] == 0x49));
    assert!(places(lines).as_array().unwrap().contains(&json!([0x149, 0])));
}
