//! Sheets, voices in flight, and the log line of a cue.

use std::collections::BTreeSet;

use serde_json::json;

use crate::acb::{BankBuilder, ENDLESS};
use crate::common::Folder;
use crate::{Log, both_play};

const WEAPON_SOUND: &str = r#"{ frame = 3, do = "sound", sheet = "weapon", cue = 5 }"#;

#[test]
fn a_cue_line_has_the_seven_fields_of_the_verification_checklist() {
    let rest = r#"p2.character = "ivy"
        routing.weapon_banks = [{ character = "ivy", bank = 2 }]"#;
    let lines = Log::of(&both_play(WEAPON_SOUND, rest))
        .fields("cue", &["frame", "side", "family", "sheet", "bank", "cue", "gate"]);
    let bank = "Sound/_resource/SE/Weapon/CS_00B_2.acb";
    assert_eq!(lines[1], json!([3, "p2", "weapon", "player_two_weapon", bank, 5, "submitted"]));
}

#[test]
fn a_cue_that_is_not_heard_as_authored_names_the_layer_at_fault() {
    let cases = [
        ("sheets.player_one_weapon = false", "failed", "routing"),
        ("sheets.player_one_weapon = [{ id = 6 }]", "failed", "content"),
        (
            "sheets = { player_one_weapon = [{ id = 6 }], player_two_weapon = [{ id = 5 }] }",
            "failed",
            "side_slot",
        ),
        (r#"tool = [{ tick = 0, do = "mute", side = "p1", on = true }]"#, "muted", "mute"),
        (r#"tool = [{ tick = 0, do = "audio_component", side = "p1", on = false }]"#, "muted", "mute"),
        (
            r#"tool = [{ tick = 0, do = "duck", bus = "bgm" }]
            routing.ducking = [{ source = "bgm", target = "se_real", send = 0.5, hold = 9 }]"#,
            "ducked",
            "ducking",
        ),
        (
            r#"tool = [{ tick = 1, do = "fast_forward", frames = 9 }]
            policy = "mute-hidden""#,
            "suppressed",
            "gate",
        ),
    ];
    for (rest, gate, layer) in cases {
        let log = Log::of(&both_play(WEAPON_SOUND, rest));
        let line = log.events("cue").next().unwrap();
        let blamed = line["reason"].as_str().unwrap().split(':').next();
        assert_eq!((line["gate"].as_str(), blamed), (Some(gate), Some(layer)), "{rest}");
        assert_eq!(line["handle"].is_null(), gate != "ducked", "{rest}");
    }
}

#[test]
fn an_entry_that_is_never_due_is_a_fault_of_the_trigger() {
    let log = Log::of(&both_play(r#"{ frame = 55, do = "sound", cue = 5 }"#, ""));
    assert!(log.field("ignored", "reason")[0].as_str().unwrap().starts_with("trigger: "));
    assert_eq!(log.events("cue").count(), 0);
}

#[test]
fn a_bank_gives_a_sheet_its_cues_their_lengths_and_its_name() {
    let folder = Folder::new();
    folder.write("banks/Common.acb", BankBuilder::new().cue(7, "swing", 101).cue(2, "hum", ENDLESS).build());
    let sounds = [7, 2, 0].map(|cue| format!(r#"{{ frame = 10, do = "sound", cue = {cue} }},"#)).concat();
    let log = Log::in_folder(&folder, &both_play(&sounds, "sheets.cmn = 'banks/Common.acb'"));
    let of_one_side = [(7, "submitted"), (2, "submitted"), (0, "failed")]
        .map(|(cue, gate)| json!([cue, gate, "banks/Common.acb"]));
    assert_eq!(log.fields("cue", &["cue", "gate", "bank"]), json!([&of_one_side[..], &of_one_side].concat()));
    // 101 ms is a little over 6 frames, so the voice takes 7 ticks.
    assert_eq!(log.field("voice_end", "tick"), json!([16, 16]));
    assert_eq!(log.field("summary", "voices"), json!([2]));
}

#[test]
fn a_broken_bank_is_refused_with_the_line_that_names_it() {
    let folder = Folder::new();
    folder.write("cut.acb", &BankBuilder::new().build()[..50]);
    folder.write("battle.toml", "ticks = 1\n[sheets]\ncmn = 'cut.acb'");
    folder.lux(["run", "battle.toml"]).assert_refused(&["battle.toml:3", "cut.acb", "cut off"]);
}

#[test]
fn the_65th_voice_steals_the_oldest() {
    let sounds: String =
        (0..33).map(|cue| format!(r#"{{ frame = 40, do = "sound", cue = {cue} }},"#)).collect();
    let log = Log::of(&both_play(&sounds, ""));
    let handles = log.field("cue", "handle");
    assert_eq!(
        log.fields("voice_end", &["handle", "reason"]),
        json!([[handles[0], "stolen"], [handles[1], "stolen"]])
    );
    assert_eq!(log.field("summary", "voices"), json!([64]));
    let in_flight: BTreeSet<_> =
        (2..66).filter_map(|index| handles[index].as_u64()).filter(|it| *it != 0).collect();
    assert_eq!(in_flight.len(), 64);
}
