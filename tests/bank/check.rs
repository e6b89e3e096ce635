//! `lux bank check`: what is inside a mod's banks.

use serde_json::{Value, json};

use crate::acb::{BankBuilder, ENDLESS, list, rows};
use crate::bank_with;
use crate::common::{Folder, Run};
use crate::khd::{MoveFileBuilder, Script};

pub const WEAPON: &str = "Sound/_resource/SE/Weapon/CS_011_0.acb";
const JAPANESE: &str = "Sound/_resource/Voice/JP/Character_Voice/J_VO_CV_011_OPTION.acb";
const ENGLISH: &str = "Sound/_resource/Voice/US/Character_Voice/E_VO_CV_011_OPTION.acb";

pub type Files<'a> = &'a [(&'a str, Vec<u8>)];

pub fn folder_with(modded: Files<'_>, original: Files<'_>) -> Folder {
    let folder = Folder::new();
    for (root, files) in [("mod", modded), ("game/SoulcaliburVI/Content", original)] {
        files.iter().for_each(|(path, bytes)| _ = folder.write(&format!("{root}/{path}"), bytes));
    }
    folder
}

pub fn check(modded: Files<'_>, original: Files<'_>) -> Run {
    let against: &[&str] = if original.is_empty() { &[] } else { &["--original", "game"] };
    folder_with(modded, original).lux([&["bank", "check", "mod", "--json"], against].concat())
}

/// This field of each finding of this level.
pub fn found(lines: &[Value], level: &str, field: &str) -> Value {
    lines.iter().filter(|line| line["level"] == level).map(|line| line[field].clone()).collect()
}

pub fn ids(ids: &[u32]) -> Vec<u8> {
    bank_with(ids).build()
}

#[test]
fn a_pass_says_what_was_not_checked() {
    let link_to_another_bank = rows(["ReferenceItems"], [[list(&[5, 0])]]);
    let bank = bank_with(&[0]).with("SynthTable", link_to_another_bank);
    let folder = folder_with(&[(WEAPON, bank.build()), ("readme.txt", Vec::new())], &[]);
    let run = folder.lux(["bank", "check", "mod"]);
    assert_eq!(run.code, 0);
    for part in ["whether each cue has a sound", "readme.txt", "--original", "decodes no audio", "Passed."] {
        assert!(run.stdout.contains(part), "`{part}` is not in: {}", run.stdout);
    }
}

#[test]
fn a_streaming_bank_needs_its_awb_in_any_letter_case() {
    let bank = || (WEAPON, bank_with(&[0]).streaming().build());
    let message = found(&check(&[bank()], &[]).json(1), "error", "message");
    assert_eq!(message, json!(["it streams its audio; put its CS_011_0.awb beside it"]));
    let lines =
        check(&[bank(), ("Sound/_resource/SE/Weapon/cs_011_0.AWB", bank_with(&[0]).streaming().awb(0))], &[])
            .json(0);
    assert_eq!(found(&lines, "not_checked", "path"), json!([".", "."]));
}

#[test]
fn a_cue_without_a_waveform_is_an_error_unless_the_original_has_none_either() {
    let silent = [(WEAPON, bank_with(&[0]).silent_cue(4, "cue_4").build())];
    for original in [&[][..], &[(WEAPON, ids(&[0, 4]))]] {
        let lines = check(&silent, original).json(1);
        assert_eq!(
            [found(&lines, "error", "finding"), found(&lines, "error", "id")],
            [json!(["no_waveform"]), json!([4])]
        );
    }
    check(&silent, &silent).json(0);
}

#[test]
fn lost_and_renumbered_cues_are_found_against_the_original() {
    let modded = bank_with(&[0, 2]).cue(3, "cue_1", 100).build();
    let lines = check(&[(WEAPON, modded)], &[(WEAPON, ids(&[0, 1, 5]))]).json(1);
    let errors = ["finding", "id", "new_id"].map(|field| found(&lines, "error", field));
    assert_eq!(errors, [json!(["renumbered", "missing"]), json!([1, 5]), json!([3, null])]);
}

#[test]
fn new_names_lengths_audio_and_cues_do_not_fail_a_mod() {
    let modded = BankBuilder::new().cue(0, "mine", 9).cue(8, "extra", 9).audio(b"new").build();
    let lines = check(&[(WEAPON, modded)], &[(WEAPON, ids(&[0]))]).json(0);
    assert_eq!(found(&lines, "ok", "finding"), json!(["loaded", "cues_kept"]));
}

#[test]
fn an_unrelated_bank_fails_for_an_endless_cue_and_is_warned_of_for_its_names() {
    let original = BankBuilder::new().cue(0, "good", 120).cue(3, "tap", 144).build();
    let unrelated = BankBuilder::new().cue(0, "ball", 500).cue(3, "music", ENDLESS).build();
    let lines = check(&[(WEAPON, unrelated.clone())], &[(WEAPON, original.clone())]).json(1);
    assert_eq!(
        ["finding", "id"].map(|field| found(&lines, "error", field)),
        [json!(["endless"]), json!([3])]
    );
    assert_eq!(found(&lines, "warning", "finding"), json!(["renamed"]));
    let lines = check(&[(WEAPON, original)], &[(WEAPON, unrelated)]).json(0);
    assert_eq!(found(&lines, "warning", "finding"), json!(["no_longer_endless", "renamed"]));
}

#[test]
fn a_bank_equal_to_its_original_is_a_warning_unless_its_awb_differs() {
    let warnings = |modded: Files<'_>, original: Files<'_>| {
        found(&check(modded, original).json(0), "warning", "finding")
    };
    assert_eq!(warnings(&[(WEAPON, ids(&[0]))], &[(WEAPON, ids(&[0]))]), json!(["unchanged"]));
    let awb = WEAPON.replace("acb", "awb");
    let [old, new] = [b"old", b"new"].map(|audio| bank_with(&[0]).streaming().audio(audio));
    let [old, new] = [old, new].map(|bank| [(WEAPON, bank.build()), (&awb, bank.awb(0))]);
    assert_eq!([warnings(&old, &old), warnings(&new, &old)], [json!(["unchanged"]), json!([])]);
}

#[test]
fn a_weapon_bank_that_the_originals_lack_is_never_said_to_load() {
    for name in ["CS_011_99", "CS_011"] {
        let modded = [(&*WEAPON.replace("CS_011_0", name), ids(&[0]))];
        let run = check(&modded, &[(WEAPON, ids(&[0]))]);
        assert_eq!(found(&run.json(1), "error", "right_paths"), json!([[WEAPON]]));
        let without_the_fighter = check(&modded, &[(JAPANESE, ids(&[0]))]);
        assert_eq!(found(&without_the_fighter.json(0), "ok", "finding"), json!([]));
        for run in [run, without_the_fighter, check(&modded, &[])] {
            assert!(!run.stdout.contains("the game loads this path"), "{run:?}");
        }
    }
}

#[test]
fn a_modders_own_folders_above_the_game_path_are_a_warning() {
    let lines = check(&[(&format!("loud version/{WEAPON}"), ids(&[0]))], &[]).json(0);
    assert_eq!(found(&lines, "warning", "finding"), json!(["outer_folders"]));
}

#[test]
fn a_bank_without_cues_is_an_error() {
    assert_eq!(found(&check(&[(WEAPON, ids(&[]))], &[]).json(1), "error", "finding"), json!(["no_cues"]));
}

#[test]
fn the_original_is_found_for_a_misplaced_bank_and_in_a_flat_folder() {
    let misplaced = format!("DLC/03/{WEAPON}");
    let lines = check(&[(&misplaced, ids(&[0]))], &[(WEAPON, ids(&[0, 1]))]).json(1);
    assert_eq!(found(&lines, "error", "finding"), json!(["wrong_path", "missing"]));
    let lines = check(&[(WEAPON, ids(&[0]))], &[("cs_011_0.acb", ids(&[0, 1]))]).json(1);
    assert_eq!(found(&lines, "error", "finding"), json!(["missing"]));
}

#[test]
fn a_bank_of_the_same_name_on_another_path_is_not_the_original() {
    let run =
        check(&[("Sound/_resource/A/bank.acb", ids(&[0]))], &[("Sound/_resource/B/bank.acb", ids(&[1]))]);
    assert!(found(&run.json(0), "not_checked", "message").to_string().contains("no bank to match it"));
}

#[test]
fn a_path_that_the_game_itself_has_is_right() {
    let files = [(&*format!("DLC/03/{WEAPON}"), ids(&[0]))];
    assert_eq!(found(&check(&files, &files).json(0), "ok", "finding"), json!(["loaded", "cues_kept"]));
}

#[test]
fn moves_that_play_a_lost_id_are_named_as_a_guess() {
    let folder = folder_with(
        &[(WEAPON, ids(&[0])), (JAPANESE, ids(&[0]))],
        &[(WEAPON, ids(&[0, 5])), (JAPANESE, ids(&[0, 5]))],
    );
    let moves = MoveFileBuilder::new()
        .with(0x21, 9, Script::new().sound(5))
        .with(0x22, 9, Script::new().stop_sound(5).sound(0))
        .with(0x23, 9, Script::new().voice(0, 5))
        .with(0x24, 9, Script::new().loop_forever());
    folder.write("fighter.khd", moves.build());
    let args = ["bank", "check", "mod", "--original", "game", "--moves", "fighter.khd", "--json"];
    let lines = folder.lux(args).json(1);
    assert_eq!(found(&lines, "error", "guessed_moves"), json!([[0x21], [0x23]]));
    assert!(found(&lines, "not_checked", "message").to_string().contains("1 of the moves"));
    let printed = folder.lux(&args[..7]).stdout;
    assert!(printed.contains("guess        moves that may use it: 0x21\n"), "{printed}");
    assert!(printed.contains("1 of the moves"), "{printed}");
}

#[test]
fn a_voice_in_one_language_only_is_a_warning() {
    let warnings = |files: Files<'_>| found(&check(files, &[]).json(0), "warning", "message");
    assert!(warnings(&[(JAPANESE, ids(&[0]))])[0].as_str().unwrap().ends_with(ENGLISH));
    assert_eq!(warnings(&[(JAPANESE, ids(&[0])), (&ENGLISH.replace("E_VO", "e_vo"), ids(&[0]))]), json!([]));
}

#[test]
fn a_broken_bank_is_an_error_and_the_others_are_still_checked() {
    let lines = check(&[(WEAPON, ids(&[0])[..99].into()), (JAPANESE, ids(&[0]))], &[]).json(1);
    assert_eq!(found(&lines, "error", "finding"), json!(["unreadable"]));
    assert_eq!(found(&lines, "ok", "path"), json!([WEAPON, JAPANESE]));
}

#[test]
fn a_uexp_is_checked_only_if_it_or_its_original_holds_a_bank() {
    let wrapped = |bytes: Vec<u8>| ("Sound/story.uexp", [b"asset".to_vec(), bytes].concat());
    let texture = || ("Textures/coat.uexp", b"pixels".to_vec());
    let errors = |story| {
        found(
            &check(&[wrapped(story), texture()], &[wrapped(ids(&[0, 1])), texture()]).json(1),
            "error",
            "finding",
        )
    };
    assert_eq!([errors(ids(&[0])), errors(Vec::new())], [json!(["missing"]), json!(["unreadable"])]);
    check(&[texture()], &[]).assert_refused(&["holds no bank"]);
}

#[test]
fn a_folder_without_banks_is_refused_with_what_to_do() {
    let folder = folder_with(&[("sounds.pak", Vec::new())], &[(WEAPON, ids(&[0]))]);
    folder
        .lux(["bank", "check", "mod"])
        .assert_refused(&["mod: it holds no bank", "the .pak that holds them"]);
    folder.lux(["bank", "check", "game", "--original", "mod"]).assert_refused(&["mod: it holds no bank"]);
    folder.lux(["bank", "check", "absent"]).assert_refused(&["absent", "check the path"]);
}

#[test]
fn a_broken_original_is_bad_input_and_no_fault_of_the_mod() {
    check(&[(WEAPON, ids(&[0]))], &[(WEAPON, b"noise".into())]).assert_refused(&["game", "not a bank"]);
}
