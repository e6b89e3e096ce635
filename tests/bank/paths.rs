//! `lux bank check`: whether the game would load a bank from where it lies.

use lux_audio_sim::{BankId, BankPath, Language, VoiceBank};
use lux_core::Character;
use serde_json::{Value, json};

use crate::bank_with;
use crate::common::Folder;

const WEAPON: &str = "Sound/_resource/SE/Weapon";
const JP: &str = "Sound/_resource/Voice/JP/Character_Voice";
const US: &str = "Sound/_resource/Voice/US/Character_Voice";

/// What `lux bank check GIVEN` says first, when `file` is the only bank.
fn verdict_from(given: &str, file: &str) -> Value {
    let folder = Folder::new();
    folder.write(file, bank_with(&[0]).build());
    let run = folder.lux(["bank", "check", given, "--json"]);
    let first = run.json(run.code).remove(0);
    assert_eq!(run.code, i32::from(first["level"] == "error"), "{run:?}");
    first
}

fn verdict(path: &str) -> Value {
    verdict_from("mod", &format!("mod/{path}"))
}

#[track_caller]
fn assert_moved_to(path: &str, right_paths: &[String], why: &str) {
    let verdict = verdict(path);
    assert_eq!((&verdict["finding"], &verdict["right_paths"]), (&json!("wrong_path"), &json!(right_paths)));
    assert!(verdict["message"].as_str().unwrap().contains(why), "{verdict}");
}

#[test]
fn every_routed_bank_of_every_fighter_passes() {
    let folder = Folder::new();
    for character in Character::roster() {
        let voices = Language::ALL
            .map(|language| VoiceBank::ALL.map(|bank| BankPath::Voice { character, language, bank }));
        for bank in voices.concat().into_iter().chain([BankPath::Weapon { character, bank: BankId(12) }]) {
            folder.write(&format!("mod/SoulcaliburVI/Content/{bank}"), bank_with(&[0]).build());
        }
    }
    let lines = folder.lux(["bank", "check", "mod", "--json"]).json(0);
    // Inferno shares a weapon bank with Nightmare.
    assert_eq!(lines.iter().filter(|line| line["finding"] == "loaded").count(), 29 * 5 - 1);
    assert!(lines.iter().all(|line| line["finding"] == "loaded" || line["path"] == "."));
}

#[test]
fn letter_case_and_a_modders_own_folders_above_do_not_matter() {
    for above in ["", "Sound/", "DLC/my mod/Content/", "Content/", "my mod/soulcaliburvi/content/", "a/b/c/"]
    {
        for path in
            ["dlc/01/SOUND/_Resource/se/weapon/cs_060_1.ACB", "Sound/_resource/SE/Weapon/CS_00b_0.acb"]
        {
            assert_eq!(verdict(&format!("{above}{path}"))["finding"], "loaded", "{above}{path}");
        }
    }
    assert_eq!(verdict_from("DLC/mod", &format!("DLC/mod/{WEAPON}/CS_001_0.acb"))["finding"], "loaded");
}

#[test]
fn a_wrong_root_is_an_error_that_gives_the_right_one() {
    let path = format!("{WEAPON}/CS_011_0.acb");
    for root in ["SoulCalibur6/Contents", "MyProject/Content", "SoulcaliburVI/Contents", "SoulcaliburVI"] {
        let verdict = verdict(&format!("{root}/{path}"));
        assert_eq!(verdict["finding"], "wrong_root", "{root}");
        assert_eq!(verdict["right_paths"], json!([format!("SoulcaliburVI/Content/{path}")]));
    }
    assert_eq!(verdict(&format!("SoulcaliburVI/Content/Mine/{path}"))["right_paths"][0], path);
}

#[test]
fn the_given_folder_may_lie_inside_the_game_path() {
    for given in ["DLC", "DLC/01", "DLC/01/Sound", &format!("DLC/01/{WEAPON}")] {
        assert_eq!(verdict_from(given, &format!("DLC/01/{WEAPON}/CS_060_1.acb"))["finding"], "loaded");
    }
}

#[test]
fn a_wrong_dlc_folder_is_an_error_that_gives_the_right_path() {
    for wrong in [format!("DLC/02/{WEAPON}"), format!("DLC/1/{WEAPON}"), WEAPON.into(), "Weapon".into()] {
        assert_moved_to(
            &format!("{wrong}/CS_060_1.acb"),
            &[format!("DLC/01/{WEAPON}/CS_060_1.acb")],
            "folder",
        );
    }
    assert_moved_to(&format!("DLC/01/{WEAPON}/CS_001_1.acb"), &[format!("{WEAPON}/CS_001_1.acb")], "folder");
}

#[test]
fn a_decimal_id_is_an_error_that_gives_the_hex_one() {
    assert_moved_to(
        &format!("DLC/01/{WEAPON}/CS_096_1.acb"),
        &[format!("DLC/01/{WEAPON}/CS_060_1.acb")],
        "decimal",
    );
    assert_moved_to(
        &format!("{JP}/J_VO_CV_101_OPTION.acb"),
        &[format!("{JP}/J_VO_CV_065_OPTION.acb")],
        "decimal",
    );
}

/// 0x17 is Cassandra, and 17 is Nightmare.
#[test]
fn an_id_that_fits_two_fighters_gives_both_paths() {
    let both = [format!("DLC/06/{WEAPON}/CS_017_0.acb"), format!("{WEAPON}/CS_011_0.acb")];
    assert_moved_to(&format!("{WEAPON}/CS_017_0.acb"), &both, "for nightmare");
}

#[test]
fn infernos_own_weapon_bank_is_never_loaded() {
    let both = [format!("{WEAPON}/CS_011_0.acb"), format!("{WEAPON}/CS_00D_0.acb")];
    assert_moved_to(&format!("{WEAPON}/CS_013_0.acb"), &both, "another's weapon banks");
}

#[test]
fn the_wrong_number_of_digits_is_an_error() {
    for name in ["CS_B_1", "CS_00B_01"] {
        assert_moved_to(&format!("{WEAPON}/{name}.acb"), &[format!("{WEAPON}/CS_00B_1.acb")], "three digits");
    }
}

#[test]
fn the_wrong_language_letter_is_an_error_that_gives_either_language() {
    let both = [format!("{US}/E_VO_CV_003_OPTION.acb"), format!("{JP}/J_VO_CV_003_OPTION.acb")];
    assert_moved_to(&format!("{US}/J_VO_CV_003_OPTION.acb"), &both, "with E under US");
    assert_moved_to(&format!("{US}/U_VO_CV_003_OPTION.acb"), &both[..1], "with E under US");
}

#[test]
fn a_name_that_a_copy_added_to_is_a_warning() {
    for name in ["CS_011_1 - Copy.acb", "CS_011_1.acb.acb", "CS_011_1 (2).acb"] {
        let verdict = verdict(&format!("{WEAPON}/{name}"));
        assert_eq!([&verdict["level"], &verdict["finding"]], ["warning", "stray_name"], "{name}");
    }
}

#[test]
fn a_right_path_names_its_fighter_since_a_decimal_id_can_be_anothers_hex() {
    assert_eq!(
        verdict(&format!("{US}/E_VO_CV_011_OPTION.acb"))["message"],
        "the game loads this path for nightmare"
    );
}

#[test]
fn a_path_that_no_source_settles_is_not_checked() {
    let paths = [
        "Sound/_resource/BGM/stage_01.acb".into(),
        "Sound/_resource/SE/Story/CS_100_1.acb".into(),
        format!("{WEAPON}/CS_CMN.acb"),
        format!("{WEAPON}/CS_0F0_1.acb"),
        format!("{JP}/J_VO_CV_001_STORY.acb"),
        format!("DLC/01/{JP}/J_VO_CV_060.acb"),
        "Sound/story.uexp".into(),
    ];
    for path in paths {
        assert_eq!(verdict(&path)["level"], "not_checked", "{path}");
    }
}
