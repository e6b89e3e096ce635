//! The game's own move files.

use std::path::PathBuf;

use lux_core::{CueId, Effect, SheetRef};
use lux_moves::{FormatError, Importer, Move, MoveFile, MoveId, Situation};
use serde_json::{Value, json};

use crate::reference;

const FIGHTERS: [&str; 6] = ["2b", "ivy", "mitsurugi", "nightmare", "taki", "voldo"];

/// The ids below this have attack rows too, but hardly any of them plays a sound at all.
const FIRST_OWN_MOVE: MoveId = MoveId(0x100);

fn sample(name: &str) -> PathBuf {
    let folder = std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files");
    PathBuf::from(folder).join("khd").join(name)
}

fn as_fighter(name: &str) -> Situation {
    Situation { character: Some(name.parse().unwrap()), ..Situation::default() }
}

fn open(fighter: &str) -> MoveFile {
    MoveFile::parse(std::fs::read(sample(&format!("{fighter}.khd"))).unwrap()).unwrap()
}

fn all_moves(fighter: &str) -> Vec<Move> {
    let (file, situation) = (open(fighter), as_fighter(fighter));
    let mut importer = Importer::new(&file, &situation);
    file.ids().map(|id| importer.import(id).unwrap()).collect()
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_expected_row_matches() {
    let rows = std::fs::read_to_string(sample("expected.jsonl")).unwrap();
    assert_eq!(rows.lines().count(), 76);
    for row in rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let file = MoveFile::parse(std::fs::read(sample(row["file"].as_str().unwrap())).unwrap()).unwrap();
        let situation = row["character"].as_str().map(as_fighter).unwrap_or_default();
        let imported = file.import(MoveId(row["move"].as_u64().unwrap() as u16), &situation).unwrap();
        assert_eq!(json!([imported.length, imported.active]), json!([row["length"], row["active"]]), "{row}");

        let timed = imported.effects.iter().map(|timed| (timed.frame, timed.effect, false));
        let effects: Vec<_> =
            timed.chain(imported.on_exit.iter().map(|it| (imported.length, *it, true))).collect();
        let expected = row["effects"].as_array().unwrap();
        assert_eq!(effects.len(), expected.len(), "{row}");
        for ((frame, effect, exit), expected) in effects.into_iter().zip(expected) {
            let mut actual = json!(effect);
            (actual["frame"], actual["exit"]) = (json!(frame), json!(exit));
            for (field, value) in expected.as_object().unwrap() {
                assert_eq!(&actual[field], value, "{field} in {row}");
            }
        }
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_move_of_every_sample_imports() {
    for fighter in FIGHTERS {
        assert!((1200..1500).contains(&all_moves(fighter).len()), "{fighter}");
    }
}

/// A rollback mod logged this from the game.
#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmare_0x149_plays_two_sounds_and_a_voice_four_frames_later() {
    let imported = open("nightmare").import(MoveId(0x149), &as_fighter("nightmare")).unwrap();
    let timeline: Vec<_> = imported.effects.iter().map(|timed| (timed.frame, timed.effect)).collect();
    let sound = |cue| Effect::Sound { cue: CueId(cue), sheet: SheetRef::default() };
    assert_eq!(timeline, [(0, sound(0x49)), (0, sound(0x77)), (4, Effect::Voice { cue: CueId(0x1400) })]);
}

/// A swing is heard just before it can hit. A wrong reading of times or of the attack table would
/// part the two.
#[test]
#[ignore = "needs LUX_SAMPLES"]
fn most_attacks_make_a_sound_just_before_they_are_active() {
    let (mut attacks, mut heard) = (0, 0);
    for imported in FIGHTERS.into_iter().flat_map(all_moves).filter(|it| it.id >= FIRST_OWN_MOVE) {
        let Some(first) = imported.active.map(|active| i32::from(active.0)) else { continue };
        attacks += 1;
        heard += usize::from(imported.effects.iter().any(|timed| {
            matches!(timed.effect, Effect::Sound { .. }) && (first - 6..=first).contains(&timed.frame.into())
        }));
    }
    assert!(attacks >= 375 && heard * 10 >= attacks * 9, "{heard} of {attacks}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_sample_move_equals_the_plain_interpreter() {
    for fighter in FIGHTERS {
        let bytes = std::fs::read(sample(&format!("{fighter}.khd"))).unwrap();
        for imported in all_moves(fighter) {
            let expected = reference::import(&bytes, imported.id.0, &as_fighter(fighter));
            assert_eq!(Ok(reference::Timeline::from(&imported)), expected, "{fighter} {}", imported.id);
        }
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_sample_cut_anywhere_is_refused() {
    for fighter in FIGHTERS {
        let bytes = std::fs::read(sample(&format!("{fighter}.khd"))).unwrap();
        // Cuts in the last few scripts are the hard ones to notice. The very last byte may be a return
        // that nothing reaches, and without it the file is still whole.
        for size in (4..bytes.len()).step_by(9973).chain(bytes.len() - 1000..bytes.len() - 1) {
            let error = MoveFile::parse(bytes[..size].to_vec()).err();
            assert!(matches!(error, Some(FormatError::CutOff { .. })), "{fighter} cut to {size}");
        }
    }
}
