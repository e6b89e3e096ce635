//! Saved states.

use lux_emu::{Emulator, LoadError, Scenario};
use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::determinism::PINNED_SCENARIO;
use crate::{Run, run, scenario};

/// Every part of the host is in use around tick 30.
fn eventful() -> String {
    let tools = "tool = [
        { tick = 5, do = 'mute', side = 'p1', on = true },
        { tick = 26, do = 'rewind', frames = 3 },
        { tick = 28, do = 'freeze', gates = ['world', 'actor'] },
        { tick = 29, do = 'rollback', frames = 6 },
        { tick = 29, do = 'fast_forward', frames = 2 },
        { tick = 33, do = 'step', count = 3 },
        { tick = 40, do = 'resume' },
    ]";
    format!("{tools}\n{}", PINNED_SCENARIO.replace("amount = 33.3", "amount = 33.3, late = 7"))
}

fn saved_at(ticks: u32, text: &str) -> Vec<u8> {
    Run::finish(Emulator::new(&Scenario { ticks, ..scenario(text) }).unwrap()).emulator.save()
}

fn load(text: &str, bytes: &[u8]) -> Result<Emulator, LoadError> {
    let mut emulator = Emulator::new(&scenario(text)).unwrap();
    emulator.load(bytes).map(|()| emulator)
}

fn refusal(bytes: &[u8]) -> LoadError {
    load(PINNED_SCENARIO, bytes).unwrap_err()
}

/// Makes the checksum fit again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_run_saved_on_any_tick_goes_on_to_the_same_end() {
    let (text, whole) = (eventful(), run(&eventful()));
    for tick in 0..45 {
        let rest = Run::finish(load(&text, &saved_at(tick, &text)).unwrap());
        assert_eq!(rest.emulator.battle(), whole.emulator.battle(), "saved at {tick}");
    }
}

/// The fixture is `examples/pinned_hash.toml` with `window = 1`, as version 1 saved it at tick 30.
/// It must load in every later release.
#[test]
fn a_state_of_version_1_loads() {
    let digits: Vec<_> =
        include_str!("saved_v1.hex").chars().filter_map(|digit| digit.to_digit(16)).collect();
    let bytes: Vec<_> = digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect();
    let rest = Run::finish(load(PINNED_SCENARIO, &bytes).unwrap());
    assert_eq!(rest.lines[0]["tick"], 30);
    assert_eq!(rest.emulator.battle(), run(PINNED_SCENARIO).emulator.battle());
}

#[test]
fn after_a_load_the_mute_switches_are_as_the_tools_left_them() {
    let rest = Run::finish(load(&eventful(), &saved_at(50, &eventful())).unwrap());
    assert_eq!(rest.pick("cue", "side gate"), serde_json::json!([["p1", "muted"]]));
}

#[test]
fn the_audit_of_a_loaded_run_blames_it_for_nothing_before_the_load() {
    assert!(load(PINNED_SCENARIO, &saved_at(50, PINNED_SCENARIO)).unwrap().run(&mut ()).audit.is_clean());
}

#[test]
fn a_rollback_across_a_load_does_not_report_a_full_ledger() {
    let text = "ticks = 30\npolicy = 'reconcile'\nmoves.a = { length = 8, events = { frame = 0, do = 'sound', cue = 2 } }
                input = { frame = 9, side = 'p1', do = 'play', move = 'a', late = 4 }";
    let rest = Run::finish(load(text, &saved_at(11, text)).unwrap());
    assert_eq!(
        (rest.pick("rollback", "to"), rest.pick("ignored", "reason")),
        (serde_json::json!([9]), serde_json::json!([]))
    );
}

#[test]
fn a_state_cut_at_any_length_is_refused_as_cut_short() {
    let bytes = saved_at(30, PINNED_SCENARIO);
    let mut emulator = Emulator::new(&scenario(PINNED_SCENARIO)).unwrap();
    for length in 0..bytes.len() {
        assert_eq!(emulator.load(&bytes[..length]), Err(LoadError::CutShort(length)));
    }
}

#[test]
fn a_state_with_any_byte_past_its_length_changed_is_refused_as_altered() {
    let bytes = saved_at(30, PINNED_SCENARIO);
    let mut emulator = Emulator::new(&scenario(PINNED_SCENARIO)).unwrap();
    for at in 16..bytes.len() {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert_eq!(emulator.load(&altered), Err(LoadError::Altered));
    }
}

#[test]
fn a_newer_state_is_refused_as_newer() {
    let mut bytes = saved_at(30, PINNED_SCENARIO);
    bytes[8] = 3;
    assert_eq!(refusal(&resealed(bytes)), LoadError::Newer(3));
}

#[test]
fn another_kind_of_file_is_refused_as_such() {
    assert_eq!(refusal(PINNED_SCENARIO.as_bytes()), LoadError::NotASave);
}

#[test]
fn a_state_from_other_content_is_refused() {
    let changes = [
        ("length = 40", "length = 41"),
        ("[12, 1, 0]", "[12, 2, 0]"),
        ("[30, -7", "[31, -7"),
        ("Time = 1", "Time = 2"),
        ("seed = 6", "mode = 'replay'"),
        ("seed = 6", "sheets.cmn = []"),
        ("seed = 6", "routing.ambience = [1]"),
    ];
    for (from, to) in changes {
        assert_eq!(
            refusal(&saved_at(3, &PINNED_SCENARIO.replace(from, to))),
            LoadError::OtherContent,
            "{to}"
        );
    }
}

#[test]
fn comments_spelling_and_later_inputs_are_not_content() {
    let retyped = PINNED_SCENARIO
        .replace("# A rot", "# The rot")
        .replace("BattleTime = 1", "battletime = 1.0")
        .replace("frame = 80", "frame = 81");
    assert_eq!(load(&retyped, &saved_at(30, PINNED_SCENARIO)).unwrap().next_tick().0, 30);
}

#[test]
fn a_forged_number_that_would_overflow_later_is_refused() {
    let mut bytes = saved_at(30, PINNED_SCENARIO);
    let held_axis = bytes.windows(4).position(|word| word == 0.3_f32.to_le_bytes()).unwrap();
    bytes[held_axis..][..4].copy_from_slice(&f32::MAX.to_le_bytes());
    assert_eq!(refusal(&resealed(bytes)), LoadError::Altered);
}

#[test]
fn a_refused_load_changes_nothing() {
    let mut emulator = run(PINNED_SCENARIO).emulator;
    let before = emulator.save();
    let mut bytes = saved_at(30, PINNED_SCENARIO);
    bytes[25] = 0; // The frontier, which cannot be behind the battle.
    assert_eq!((emulator.load(&resealed(bytes)), emulator.save()), (Err(LoadError::Altered), before));
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 600, ..crate::seeded() })]

    #[test]
    fn a_forged_state_is_refused_or_runs_on(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = saved_at(30, PINNED_SCENARIO);
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes[24..]) = *byte);
        if let Ok(mut emulator) = load(PINNED_SCENARIO, &resealed(bytes)) {
            let first = emulator.next_tick();
            (0..20).for_each(|_| _ = emulator.tick(&mut ()));
            prop_assert_eq!(emulator.next_tick(), first + 20);
            prop_assert!(lux_core::StateHash::of(emulator.battle()).is_ok());
        }
    }
}
