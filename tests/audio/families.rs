//! Each family of cues, and the tables that route it.

use std::collections::BTreeSet;
use std::fs;

use lux_audio_sim::Family;
use serde_json::json;

use crate::common::example;
use crate::{Log, both_play};

#[test]
fn the_examples_meet_their_expectations_and_cover_every_family() {
    let mut families = BTreeSet::new();
    for entry in fs::read_dir(example("audio")).unwrap() {
        let scenario = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(scenario.contains("[[expect]]"));
        families.extend(
            Log::of(&scenario)
                .events("cue")
                .map(|line| line["family"].as_str().unwrap().parse::<Family>().unwrap()),
        );
    }
    assert_eq!(families, Family::ALL.into());
}

#[test]
fn each_family_plays_from_its_own_sheet() {
    let log = Log::of(
        r#"ticks = 1
        input = [
          { frame = 0, do = "ranked_voice", side = "p2", pool = "round_ready" },
          { frame = 0, do = "enshutsu", side = "p1", pose = 4, anim_type = 2 },
          { frame = 0, do = "creation_voice", side = "p2", cue = 9 },
          { frame = 0, do = "part_sound", side = "p2", on = "walk" },
          { frame = 0, do = "part_break", side = "p2", on = "low" },
          { frame = 0, do = "foley", side = "p1", material = "wood", on = "run" },
          { frame = 0, do = "ambience", on = true },
        ]
        [routing]
        ranked = { not_eligible = [91], round_ready = [1], ranked_match = [92] }
        enshutsu = [{ pose = 4, cues = [93] }, { pose = 4, anim_type = 2, cues = [2] }]
        creation_voices = [{ voice = 6, from = 9, to = 94 }, { voice = 7, from = 9, to = 3 }]
        part_sounds = [{ category = "arm", size = "l", on = "walk", cue = 95 }, { category = "arm", on = "walk", cue = 4 }]
        part_breaks = [{ category = "arm", on = "mid", cue = 96 }, { category = "arm", on = "low", cue = 5 }]
        stage_materials = [{ material = "wood", on = "walk", cue = 97 }, { material = "wood", on = "run", cue = 6 }]
        ambience = [7]
        p2 = { creation_voice = 7, parts = [{ category = "arm" }] }"#,
    );
    let expected = json!([
        ["ranked", "p2", "player_two", 1],
        ["enshutsu", "p1", "player_one", 2],
        ["creation", "p2", "player_two", 3],
        ["parts", "p2", "foley", 4],
        ["parts", "p2", "foley", 5],
        ["foley", "p1", "ground", 6],
        ["ambience", null, "back_ground", 7],
    ]);
    assert_eq!(log.fields("cue", &["family", "side", "sheet", "cue"]), expected);
}

#[test]
fn a_trigger_without_a_row_is_reported_as_a_fault_of_routing() {
    let log = Log::of(
        r#"ticks = 1
        input = [
          { frame = 0, do = "ranked_voice", side = "p1", pool = "ranked_match" },
          { frame = 0, do = "enshutsu", side = "p1", pose = 4 },
          { frame = 0, do = "creation_voice", side = "p1", cue = 9 },
          { frame = 0, do = "part_sound", side = "p1", on = "walk" },
          { frame = 0, do = "part_break", side = "p1", on = "low" },
          { frame = 0, do = "foley", side = "p1", material = "wood", on = "run" },
          { frame = 0, do = "ambience", on = true },
        ]"#,
    );
    let is_routing = |line: &&serde_json::Value| line["reason"].as_str().unwrap().starts_with("routing: ");
    assert_eq!((log.events("ignored").filter(is_routing).count(), log.events("cue").count()), (7, 0));
}

#[test]
fn a_moves_voice_takes_the_creation_table_then_the_npc_table_then_the_general_one() {
    let voices =
        (1..=4).map(|cue| format!(r#"{{ frame = 1, do = "voice", cue = {cue} }},"#)).collect::<String>();
    let routing = "[routing]
        creation_voices = [{ voice = 0, from = 1, to = 11 }]
        b5_npc_voices = [{ from = 1, to = 21 }, { from = 2, to = 22 }]
        voice_conversion = [{ from = 1, to = 31 }, { from = 2, to = 32 }, { from = 3, to = 33 }]
        p1 = { creation_voice = 0, npc = true }";
    assert_eq!(
        Log::of(&both_play(&voices, routing)).field("cue", "cue"),
        json!([11, 22, 33, 4, 31, 32, 33, 4])
    );
}

#[test]
fn a_weapon_cue_names_the_bank_of_the_weapon_in_hand() {
    let banks = |weapon: &str| {
        let rest = format!(
            r#"p1.character = "hilde"
            p2.character = "inferno"
            [routing]
            weapon_banks = [
              {{ character = "hilde", bone_hash = 2, bank = 3 }},
              {{ character = "hilde", bone_hash = 7, bank = 12 }},
              {{ character = "inferno", bank = 1 }},
            ]
            p1 = {{ bone_hash = 2, alternate_bone_hash = 7, weapon = "{weapon}" }}"#
        );
        Log::of(&both_play(r#"{ frame = 1, do = "sound", sheet = "weapon", cue = 1 }"#, &rest))
            .field("cue", "bank")
    };
    let inferno = "Sound/_resource/SE/Weapon/CS_011_1.acb";
    assert_eq!(banks("main"), json!(["DLC/07/Sound/_resource/SE/Weapon/CS_028_3.acb", inferno]));
    assert_eq!(banks("alternate"), json!(["DLC/07/Sound/_resource/SE/Weapon/CS_028_12.acb", inferno]));
}

#[test]
fn a_voice_names_the_bank_of_its_fighter_and_language() {
    let rest = r#"p1.character = "taki"
        p2.character = "taki"
        routing.p2.language = "en""#;
    let expected = ["JP/Character_Voice/J_VO_CV_003.acb", "US/Character_Voice/E_VO_CV_003.acb"];
    let log = Log::of(&both_play(r#"{ frame = 1, do = "voice", cue = 1 }"#, rest));
    assert_eq!(log.field("cue", "bank"), json!(expected.map(|path| format!("Sound/_resource/Voice/{path}"))));
}
