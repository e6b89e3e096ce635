//! The game's own files.

use std::collections::BTreeSet;
use std::path::Path;

use lux_core::BattleRng;
use lux_moves::{ContactRule, Line, MoveFile, MoveId, Moveset, Pad, Premises, Subject, Survey};

use crate::heard;

const FIGHTERS: [&str; 6] = ["2b", "ivy", "mitsurugi", "nightmare", "taki", "voldo"];

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(&std::env::var("LUX_SAMPLES").unwrap()).join(format!("{name}.khd"))).unwrap()
}

fn parse(bytes: Vec<u8>) -> Moveset {
    Moveset::new(MoveFile::parse(bytes).unwrap())
}

fn fighter(name: &str) -> Moveset {
    parse(bytes(&format!("khd/{name}")))
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn each_file_passes_the_check_and_is_the_same_as_itself() {
    for file in FIGHTERS.map(fighter) {
        assert_eq!(file.check(None, &Premises::default()), Ok(Vec::new()));
        assert_eq!(file.changes_from(&file, &Premises::default()), Ok(Vec::new()));
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nearly_every_cue_that_the_live_machine_plays_is_in_the_moves_timeline_on_its_step() {
    let (premises, mut count, mut missed, mut elsewhen) = (Premises::default(), 0, Vec::new(), Vec::new());
    for (name, file) in FIGHTERS.into_iter().zip(FIGHTERS.map(fighter)) {
        let mut survey = Survey::new(&file, &premises);
        for id in file.file().move_ids().filter(|id| (0x100..0x1000).contains(&id.0)) {
            let rows = survey.outline(id).unwrap().rows;
            let rules = [ContactRule::Whiff, ContactRule::Block, ContactRule::Hit];
            for (step, action) in
                (1..).zip(rules).flat_map(|(seed, it)| heard(&file, id, it, Pad::NEUTRAL, seed))
            {
                let mut alike = rows.iter().filter(|row| row.action == action).peekable();
                count += 1;
                if alike.peek().is_none() {
                    missed.push(format!("{name} {id} {step} {action}"));
                } else if !alike
                    .any(|row| row.until.is_some() || row.step.unwrap_or(row.frame.into()) == step)
                {
                    elsewhen.push(format!("{name} {id} {step} {action}"));
                }
            }
        }
    }
    println!("{} of {count} cues are in no timeline", missed.len());
    assert_eq!(elsewhen, [""; 0]);
    assert!(missed.len() * 100 < count, "{missed:?}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn the_patch_changed_the_damage_of_1a_and_its_report_is_short() {
    let changes =
        fighter("nightmare").changes_from(&parse(bytes("patch/nightmare_earlier")), &Premises::default());
    let lines = Vec::from_iter(changes.unwrap().iter().map(ToString::to_string));
    assert!(lines.contains(&"0x115 1A: damage 37 → 32".into()), "{lines:#?}");
    assert!(lines.len() < 100, "{lines:#?}");
}

/// The place in the file of each last argument of a call whose words start so.
fn arguments(lines: &[Line], call: &str) -> Vec<(MoveId, usize)> {
    let is_wanted = |[before, it]: &&[Line; 2]| {
        before.bytes.starts_with("8b") && it.call.as_ref().is_some_and(|words| words.starts_with(call))
    };
    lines.array_windows().filter(is_wanted).map(|[it, _]| (it.id, it.file_offset + 2)).collect()
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_random_edit_shows_on_its_move_and_on_few_others() {
    let (premises, mut rng) = (Premises::default(), BattleRng::new(18));
    for name in FIGHTERS {
        let (old, mut edited) = (fighter(name), bytes(&format!("khd/{name}")));
        let survey = Survey::new(&old, &premises);
        let own = old.file().move_ids().filter(|id| (0x100..0x1000).contains(&id.0));
        let lines: Vec<_> = own.flat_map(|id| survey.script(&Subject::Move(id)).unwrap()).collect();
        let mut touched = BTreeSet::new();
        for call in ["effect 0x7d0", "effect 0x7d1", "effect 0x18", "test frame", "go to move"].repeat(8) {
            let places = arguments(&lines, call);
            let Some(&(id, at)) = places.get(rng.draw() as usize % places.len().max(1)) else { continue };
            if touched.insert(id) {
                edited[at] ^= 1;
            }
        }
        let changes = parse(edited).changes_from(&old, &premises).unwrap();
        let shown: BTreeSet<_> =
            changes.iter().flat_map(|it| it.also.iter().chain([&it.id])).copied().collect();
        assert_eq!(Vec::from_iter(touched.difference(&shown)), [&MoveId(0); 0], "{name}");
        assert!(shown.len() <= 2 * touched.len(), "{name}: {changes:#?}");
    }
}
