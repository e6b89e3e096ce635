//! A battle that C builds from values and drives.

use std::ffi::CStr;
use std::ptr::null;

use lux_ffi::*;

use crate::emulator::{events, hash, text, tick};
use crate::{answer, explained, made, new_table, ok};

fn name(name: &CStr, text: &CStr) -> LuxArgument {
    LuxArgument { name: name.as_ptr(), text: text.as_ptr(), number: 0.0 }
}

fn number(name: &CStr, number: f64) -> LuxArgument {
    LuxArgument { name: name.as_ptr(), text: null(), number }
}

fn command(name: &CStr, arguments: &[LuxArgument]) -> LuxCommand {
    LuxCommand { name: name.as_ptr(), arguments: arguments.as_ptr(), count: arguments.len() }
}

const MOVE_FILE: &[u8] = include_bytes!("../../../tests/emulator/released/fighter.khd");

fn after(ticks: u32) -> Box<LuxEmulator> {
    let (mut content, cue) = (made(|out| lux_content_new(out, None)), [number(c"cue", 12.0)]);
    let entries = [(1.0, c"sound"), (LUX_ON_EXIT, c"stop_sound")]
        .map(|(frame, name)| LuxMoveEntry { frame, effect: command(name, &cue) });
    ok(unsafe {
        lux_content_add_move(Some(&mut content), c"slash".as_ptr(), 9.0, entries.as_ptr(), 2, None)
    });
    ok(unsafe { lux_content_set_character(Some(&mut content), 1, c"ivy".as_ptr(), None) });
    ok(unsafe {
        lux_content_set_move_file(Some(&mut content), 1, MOVE_FILE.as_ptr().cast(), MOVE_FILE.len())
    });
    ok(unsafe { lux_content_set_sheet(Some(&mut content), 0, &LuxSheetCue { id: 12, frames: 0 }, 1) });
    ok(lux_content_set_setting(Some(&mut content), Some(&new_table(cr#"{"BattleRule":{"Rounds":1}}"#))));
    let mut emulator =
        made(|out| lux_emulator_from_content(Some(&content), Some(&lux_host_default_settings()), out, None));
    (0..ticks).for_each(|_| _ = tick(&mut emulator));
    emulator
}

fn add(emulator: &mut LuxEmulator, frame: u32, input: LuxCommand) -> (LuxStatus, String) {
    explained(|error| unsafe { lux_emulator_add_input(Some(emulator), frame, 0, Some(&input), error) })
}

/// An event's fields, as `name=value`.
fn fields(emulator: &LuxEmulator, event: u32) -> String {
    let all = (0..)
        .map_while(|index| answer(|out| lux_emulator_event_field(Some(emulator), event, index, out)).ok());
    let value = |field: LuxField| {
        if field.kind == LuxFieldKind::Text { text(&field.text) } else { field.number.to_string() }
    };
    all.map(|field| format!("{}={}", text(&field.name), value(field))).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_late_input_from_c_ends_where_one_in_time_does() {
    let (mut in_time, mut late, keys) = (after(0), after(6), [number(c"side", 1.0), number(c"move", 16.0)]);
    for (emulator, ticks) in [(&mut in_time, 7), (&mut late, 1)] {
        ok(add(emulator, 2, command(c"play", &keys)).0);
        (0..ticks).for_each(|_| _ = tick(emulator));
    }
    assert_eq!([fields(&late, 0), fields(&late, 1)], ["to=2 frames=4", "side=p2 move=16"]);
    assert_eq!(hash(&late), hash(&in_time));
}

#[test]
fn c_takes_every_tool_and_reads_its_fields_back() {
    let (side, on, frames) = (name(c"side", c"p2"), number(c"on", 1.0), number(c"frames", 2.0));
    let tools: [(_, &[_], _); 11] = [
        (c"freeze", &[name(c"gates", c"world, actor")], "do=freeze gates=world,actor"),
        (c"step", &[], "do=step count=1"),
        (c"resume", &[], "do=resume"),
        (c"pause", &[on, name(c"type", c"sync")], "do=pause on=1 type=sync"),
        (c"fast_forward", &[frames], "do=fast_forward frames=2"),
        (c"rollback", &[frames], "do=rollback frames=2"),
        (c"rewind", &[frames], "do=rewind frames=2"),
        (c"mute", &[side, on], "do=mute side=p2 on=1"),
        (c"audio_bits", &[side, number(c"bits", 5.0)], "do=audio_bits side=p2 bits=5"),
        (c"audio_component", &[side, on], "do=audio_component side=p2 on=1"),
        (c"duck", &[name(c"bus", c"bgm")], "do=duck bus=bgm"),
    ];
    for (tool, keys, expected) in tools {
        let mut emulator = after(5);
        let measured = allocation_counter::measure(|| {
            ok(unsafe { lux_emulator_apply_tool(Some(&mut emulator), Some(&command(tool, keys)), None) });
            answer(|out| lux_emulator_event_field(Some(&emulator), 0, 0, out)).unwrap();
        });
        assert_eq!((fields(&emulator, 0).as_str(), measured.count_total), (expected, 0));
    }
}

#[test]
fn a_wrong_input_is_refused_with_its_cause() {
    let (mut emulator, side) = (after(20), name(c"side", c"p1"));
    let wrong: [(_, _, &[_], _); 7] = [
        (20, c"stpo", &[side], "unknown variant `stpo`"),
        (20, c"stop", &[], "missing field `side`"),
        (20, c"stop", &[side, number(c"frames", 1.0)], "unknown field `frames`"),
        (20, c"stop", &[side, LuxArgument { name: null(), ..side }], "is null"),
        (20, c"hitstop", &[side, number(c"frames", 1.5)], "1.5"),
        (20, c"axis", &[number(c"axis", 0.0), number(c"value", f64::NAN)], "NaN"),
        (3, c"stop", &[side], "further back than the window of 16"),
    ];
    for (frame, input, keys, cause) in wrong {
        let (status, message) = add(&mut emulator, frame, command(input, keys));
        assert!(status != LuxStatus::Ok && message.contains(cause), "{message}");
    }
    assert_eq!(tick(&mut emulator).events, 0);
}

#[test]
fn driving_from_c_does_not_allocate() {
    let (mut emulator, keys) = (after(3), [name(c"side", c"p1"), name(c"move", c"Slash")]);
    let mut rollbacks = 0;
    let measured = allocation_counter::measure(|| {
        for frame in 0..500 {
            ok(unsafe {
                lux_emulator_correct_inputs(Some(&mut emulator), frame, 0, &command(c"play", &keys), 1, None)
            });
            ok(lux_emulator_confirm(Some(&mut emulator), frame));
            tick(&mut emulator);
            rollbacks += events(&emulator).filter(|event| event.step == LUX_NO_STEP).count();
        }
    });
    assert_eq!((measured.count_total, rollbacks), (0, 500));
}

#[test]
fn a_peer_that_must_wait_runs_no_frame() {
    let mut emulator = after(16);
    assert_eq!(answer(|out| lux_emulator_must_wait(Some(&mut emulator), out)), Ok(true));
    let waited = answer(|out| lux_emulator_wait(Some(&mut emulator), out)).unwrap();
    assert_eq!((waited.steps, waited.next_frame), (0, 16));
}

#[test]
fn c_fights_from_the_pad_and_goes_on_after_a_load() {
    let new = || {
        let (mut content, file) =
            (made(|out| lux_content_new(out, None)), include_bytes!("../../../examples/pinned_fight.khd"));
        ok(unsafe { lux_content_set_move_file(Some(&mut content), 0, file.as_ptr().cast(), file.len()) });
        made(|out| lux_emulator_from_content(Some(&content), Some(&lux_host_default_settings()), out, None))
    };
    let (mut first, mut second, p1) = (new(), new(), name(c"side", c"p1"));
    ok(add(&mut first, 0, command(c"command", &[p1, name(c"notation", c"A")])).0);
    let guard = [name(c"side", c"p2"), name(c"keys", c"G")];
    let counted = allocation_counter::measure(|| {
        ok(unsafe { lux_emulator_add_input(Some(&mut first), 5, 1, Some(&command(c"pad", &guard)), None) });
    });
    let (mut saved, mut size) = (vec![0_u8; 1 << 16], std::mem::MaybeUninit::uninit());
    ok(unsafe { lux_emulator_save(Some(&first), saved.as_mut_ptr().cast(), saved.len(), Some(&mut size)) });
    ok(unsafe { lux_emulator_load(Some(&mut second), saved.as_ptr().cast(), size.assume_init(), None) });
    (0..12).for_each(|_| _ = tick(&mut second));
    assert_eq!((fields(&second, 0).as_str(), counted.count_total), ("side=p1 result=block damage=0", 0));
}
