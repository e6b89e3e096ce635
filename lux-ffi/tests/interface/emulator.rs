use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use lux_emu::{Emulator, Event, Scenario};
use lux_ffi::*;

use crate::{answer, explained, made, ok};

const SLASH: &CStr = cr#"
    ticks = 30
    window = 8
    moves.slash = { length = 20, events = [{ frame = 0, do = "trace_on", tag = 1 }, { frame = 3, do = "voice", cue = 12 }] }
    input = [{ frame = 2, side = "p2", do = "play", move = "slash" }]
"#;

fn slash(settings: LuxEmulatorSettings) -> Box<LuxEmulator> {
    made(|out| unsafe { lux_emulator_new(SLASH.as_ptr(), Some(&settings), out, None) })
}

fn after(ticks: u32) -> Box<LuxEmulator> {
    let mut emulator = slash(lux_emulator_default_settings());
    for _ in 0..ticks {
        tick(&mut emulator);
    }
    emulator
}

pub fn tick(emulator: &mut LuxEmulator) -> LuxTickResult {
    answer(|out| lux_emulator_tick(Some(emulator), out)).unwrap()
}

pub fn hash(emulator: &LuxEmulator) -> u64 {
    answer(|out| lux_emulator_hash(Some(emulator), out)).unwrap()
}

pub fn text(text: &[c_char]) -> String {
    text.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte as u8)).collect()
}

pub fn events(emulator: &LuxEmulator) -> impl Iterator<Item = LuxEvent> {
    (0..).map_while(|index| answer(|out| lux_emulator_event(Some(emulator), index, out)).ok())
}

fn json(emulator: &LuxEmulator, index: u32, line: &mut [c_char; 512]) {
    answer(|out| unsafe { lux_emulator_event_json(Some(emulator), index, line.as_mut_ptr(), 512, out) })
        .unwrap();
}

#[test]
fn c_gets_the_lines_and_the_hash_that_rust_gets() {
    let mut scenario = Scenario::parse(SLASH.to_str().unwrap(), "slash".as_ref()).unwrap();
    scenario.options.detail = true;
    let (mut expected, mut lines, mut line) = (Vec::new(), Vec::new(), [0; 512]);
    let mut record =
        |event: &Event| expected.push(serde_json::to_string(&event.line(&scenario.content)).unwrap());
    let summary = Emulator::new(&scenario).unwrap().run(&mut record);

    let mut emulator = slash(LuxEmulatorSettings { detail: 1, ..lux_emulator_default_settings() });
    for _ in 0..30 {
        for index in 0..tick(&mut emulator).events {
            json(&emulator, index, &mut line);
            lines.push(text(&line));
        }
    }
    assert_eq!((&lines[..], hash(&emulator)), (expected.split_last().unwrap().1, summary.hash.0));
}

#[test]
fn a_tool_actions_events_come_with_the_next_ticks() {
    let mut emulator = after(5);
    ok(lux_emulator_tool(Some(&mut emulator), LuxTool::Mute as u32, LuxSide::P2 as u32));
    tick(&mut emulator);
    let [tool, voice] = events(&emulator).collect::<Vec<_>>()[..] else { panic!("two events are due") };
    assert_eq!(
        [tool, voice].map(|event| (text(&event.name), event.frame)),
        [("tool".into(), LUX_NO_STEP), ("cue".into(), 5)]
    );
    assert_eq!(
        voice.cue,
        LuxCue { side: 1, sheet: 8, id: 12, gate: LuxCueGate::Muted as u32, handle: LUX_NO_HANDLE }
    );
}

#[test]
fn each_tool_moves_the_frame_as_it_should() {
    use LuxTool::*;
    let mut emulator = after(10);
    for (tool, value, next_frame) in [
        (Freeze, LUX_GATE_ALL, 10),
        (Step, 1, 11),
        (Resume, 0, 12),
        (Pause, 1, 12),
        (Unpause, 1, 13),
        (FastForward, 5, 19),
        (Rollback, 3, 20),
        (Rewind, 4, 17),
        (Unmute, 0, 18),
    ] {
        ok(lux_emulator_tool(Some(&mut emulator), tool as u32, value));
        assert_eq!(tick(&mut emulator).next_frame, next_frame, "{tool:?}");
    }
}

#[test]
fn a_tool_or_a_value_that_does_not_exist_is_a_status() {
    let mut emulator = after(0);
    let asked =
        [(10, 0), (LuxTool::Freeze as u32, 16), (LuxTool::Pause as u32, 4), (LuxTool::Mute as u32, 2)];
    assert_eq!(
        asked.map(|(tool, value)| lux_emulator_tool(Some(&mut emulator), tool, value)),
        [LuxStatus::BadEnum; 4]
    );
    let skips = [9_000_000; 2]
        .map(|frames| lux_emulator_tool(Some(&mut emulator), LuxTool::FastForward as u32, frames));
    assert_eq!(skips, [LuxStatus::Ok, LuxStatus::OutOfRange]);
}

#[test]
pub fn events_past_the_capacity_are_counted() {
    let mut emulator = slash(LuxEmulatorSettings { event_capacity: 1, detail: 0 });
    let counts = [(); 4].map(|()| tick(&mut emulator)).map(|result| (result.events, result.dropped_events));
    assert_eq!(counts[2..], [(1, 1), (0, 0)]);
}

#[test]
fn a_saved_state_that_is_cut_short_is_refused_and_changes_nothing() {
    let (mut saved, mut emulator) = ([0u8; 8192], after(3));
    let size =
        answer(|out| unsafe { lux_emulator_save(Some(&after(9)), saved.as_mut_ptr().cast(), 8192, out) })
            .unwrap();
    let mut load = |size| {
        let (status, why) = explained(|error| unsafe {
            lux_emulator_load(Some(&mut emulator), saved.as_ptr().cast(), size, error)
        });
        (status, why.contains("cut short"), hash(&emulator))
    };
    assert_eq!(load(size - 1), (LuxStatus::BadInput, true, hash(&after(3))));
    assert_eq!(load(size), (LuxStatus::Ok, false, hash(&after(9))));
}

#[test]
fn a_fault_in_a_scenario_file_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typo.toml");
    std::fs::write(&path, "ticks = 3\npolcy = \"stock\"").unwrap();
    let (path, settings) = (CString::new(path.to_str().unwrap()).unwrap(), lux_emulator_default_settings());
    let (status, why) = explained(|error| unsafe {
        lux_emulator_open(path.as_ptr(), Some(&settings), Some(&mut MaybeUninit::uninit()), error)
    });
    assert!(status == LuxStatus::BadInput && why.contains("typo.toml:2") && why.contains("policy"), "{why}");
}

#[test]
fn no_tick_of_the_c_emulator_allocates() {
    let (mut emulator, mut read) = (after(0), 0);
    let measured = allocation_counter::measure(|| {
        for _ in 0..30 {
            ok(lux_emulator_tool(Some(&mut emulator), LuxTool::Rollback as u32, 3));
            (0..tick(&mut emulator).events).for_each(|index| json(&emulator, index, &mut [0; 512]));
            read += events(&emulator).count();
            hash(&emulator);
        }
    });
    assert!(measured.count_total == 0 && read > 60, "{measured:?}");
}
