//! `lux bank`.

#[path = "../../lux-assets/tests/support/acb.rs"]
mod acb;
mod audio;
mod check;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../lux-moves/tests/support/khd.rs"]
mod khd;
mod packing;
#[path = "../../lux-assets/tests/support/pak.rs"]
mod pak;
mod paks;
mod paths;

use acb::{BankBuilder, ENDLESS};
use common::{Folder, Run, lux, sample};
use serde_json::{Value, json};

/// A bank whose cues have these ids, and are named after them.
fn bank_with(ids: &[u32]) -> BankBuilder {
    ids.iter().fold(BankBuilder::new(), |bank, id| bank.cue(*id, &format!("cue_{id}"), 100))
}

fn list(name: &str, bytes: &[u8], args: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write(name, bytes);
    folder.lux([&["bank", "list", name], args].concat())
}

fn diff(old: &BankBuilder, new: &BankBuilder, args: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("old.acb", old.build());
    folder.write("new.acb", new.build());
    folder.lux([&["bank", "diff", "old.acb", "new.acb"], args].concat())
}

fn change(change: &str, name: impl Into<Value>, old_id: Option<u32>, new_id: Option<u32>) -> Value {
    json!({ "change": change, "name": name.into(), "old_id": old_id, "new_id": new_id })
}

#[test]
fn list_prints_each_cue_of_a_bank_or_a_uexp() {
    let bytes = BankBuilder::new().cue(7, "swing", 500).cue(2, "hum", ENDLESS).build();
    let expected = [
        json!({ "id": 7, "name": "swing", "length_ms": 500 }),
        json!({ "id": 2, "name": "hum", "length_ms": null }),
    ];
    assert_eq!(list("a.acb", &bytes, &["--json"]).json(0), expected);
    assert_eq!(list("a.uexp", &[b"asset", &bytes[..], b"end"].concat(), &["--json"]).json(0), expected);
    assert!(list("a.acb", &bytes, &[]).stdout.contains("2   0x2  hum    endless  1\n"));
}

#[test]
fn a_cue_name_stays_text_on_a_terminal() {
    let printed = list("a.acb", &BankBuilder::new().cue(0, "a\x1b[2J\nb", 1).build(), &[]).stdout;
    assert!(printed.contains(r"a\u{1b}[2J\nb"), "{printed}");
}

#[test]
fn list_says_what_to_do_with_a_file_that_is_no_whole_bank() {
    list("a.acb", &bank_with(&[0]).build()[..99], &[]).assert_refused(&[
        "a.acb",
        "cut off after 99 bytes",
        "export it again",
    ]);
    list("a.awb", b"AFS2", &[]).assert_refused(&["a.awb", "not a bank", ".acb"]);
    list("mod.pak", &bank_with(&[0]).build(), &[]).assert_refused(&["mod.pak", "unpack"]);
    lux(["bank", "list", "."]).assert_refused(&["not a plain file"]);
    lux(["bank", "list", "absent.acb"]).assert_refused(&["absent.acb", "check the path"]);
}

/// An editor rebuilt a bank and numbered its cues from 0, as reported against XV2 Tools.
#[test]
fn ids_0_1_5_replaced_by_0_1_2_lose_5_and_add_2() {
    let lines = diff(&bank_with(&[0, 1, 5]), &bank_with(&[0, 1, 2]), &["--json"]).json(1);
    assert_eq!(lines, [change("missing", "cue_5", Some(5), None), change("added", "cue_2", None, Some(2))]);
}

#[test]
fn a_bank_against_itself_passes_and_says_what_was_not_checked() {
    let bank = bank_with(&[0, 1, 5]).streaming();
    let run = diff(&bank, &bank, &["--json"]);
    assert!(run.json(0).is_empty() && run.stderr.contains("not checked: the streamed audio"), "{run:?}");
    assert!(diff(&bank, &bank, &[]).stdout.contains("Not checked: the streamed audio (an .awb is absent)"));
}

#[test]
fn a_renumbered_cue_fails_a_diff_and_names_the_cue_in_its_place() {
    let (old, new) = (BankBuilder::new().cue(0, "a", 1), BankBuilder::new().cue(0, "b", 1).cue(1, "a", 1));
    assert_eq!(diff(&old, &new, &["--json"]).json(1)[0], change("renumbered", "a", Some(0), Some(1)));
    assert!(diff(&old, &new, &[]).stdout.contains("the game gets cue 0 `b` in its place"));
}

#[test]
fn other_changes_are_listed_and_do_not_fail_a_diff() {
    let old = bank_with(&[0, 1]).audio(b"old");
    let new = BankBuilder::new().cue(0, "slash", 100).cue(1, "cue_1", 250).cue(2, "extra", 9).audio(b"new");
    let expected = [
        json!({ "change": "renamed", "name": "cue_0", "old_id": 0, "new_id": 0, "new_name": "slash" }),
        change("length", "cue_1", Some(1), Some(1)),
        change("added", "extra", None, Some(2)),
        change("audio", Value::Null, None, None),
    ];
    assert_eq!(diff(&old, &new, &["--json"]).json(0), expected);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn the_two_play_scene_banks_differ_by_three_renumbered_cues() {
    let [old, new] = ["old", "new"].map(|age| sample(&format!("acb/play_scene_{age}.acb")));
    let mut lines = lux(["bank", "diff", &old, &new, "--json"]).json(1);
    lines.retain(|line| line["change"] != "audio");
    let expected = [("good", 0, 4), ("great", 1, 5), ("perfect", 2, 6)];
    assert_eq!(lines, expected.map(|(name, old, new)| change("renumbered", name, Some(old), Some(new))));
    assert!(lux(["bank", "diff", &old, &old, "--json"]).json(0).is_empty());
}

#[test]
fn a_weapon_path_goes_by_name_or_id() {
    for character in ["2b", "2B", "0x60", "96"] {
        let printed = lux(["bank", "path", "weapon", character, "1"]).stdout;
        assert_eq!(printed, "DLC/01/Sound/_resource/SE/Weapon/CS_060_1.acb\n");
    }
    lux(["bank", "path", "weapon", "ivi", "1"]).assert_refused(&["did you mean `ivy`"]);
}

#[test]
fn a_voice_has_two_banks_and_only_the_option_bank_is_documented() {
    let expected = [
        json!({ "path": "Sound/_resource/Voice/US/Character_Voice/E_VO_CV_011.acb", "standing": "assumed" }),
        json!({ "path": "Sound/_resource/Voice/US/Character_Voice/E_VO_CV_011_OPTION.acb", "standing": "documented" }),
    ];
    assert_eq!(lux(["bank", "path", "voice", "nightmare", "en", "--json"]).json(0), expected);
    lux(["bank", "path", "voice", "nightmare", "fr"]).assert_refused(&["unknown language `fr`"]);
}
