use std::collections::HashSet;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use lux_audio_sim::TweenRecord;
use lux_ffi::LuxStatus::{BadEnum, BadInput, NullPointer, OutOfRange, ShortBuffer};
use lux_ffi::*;

use crate::{
    answer, explained, key, made, new_governor, new_ledger, new_path, new_table, new_timeline, ok, start,
};

/// A place for a result that the test does not read.
macro_rules! out {
    () => {
        Some(&mut MaybeUninit::uninit())
    };
}

#[track_caller]
fn all_are(expected: LuxStatus, statuses: &[LuxStatus]) {
    assert_eq!(statuses, vec![expected; statuses.len()]);
}

#[test]
fn a_null_handle_or_result_is_a_status() {
    let (mut ledger, table, path) = (new_ledger(LuxPolicy::Stock), new_table(c"{}"), new_path(c""));
    let statuses = [
        lux_ledger_new(None, out!(), None),
        lux_ledger_new(Some(&lux_ledger_default_settings()), None, None),
        lux_ledger_begin_step(None, 0, 0),
        lux_ledger_stop(Some(&mut ledger), None, out!()),
        lux_ledger_stop(Some(&mut ledger), Some(&key(1)), None),
        lux_ledger_poll(Some(&mut ledger), None),
        lux_governor_new(None, out!(), None),
        lux_dilation(None, 0, out!()),
        lux_scheduler_step(Some(&mut LuxScheduler::default()), None, 1.0, out!()),
        lux_tween_advance(Some(&mut TweenRecord::default()), None, 1.0),
        lux_capsule_to_world(None, None, None, out!()),
        lux_trace_slots_open(None, 1),
        lux_table_get(Some(&table), None, out!()),
        lux_table_set_number(None, Some(&path), 1.0, None),
    ];
    all_are(NullPointer, &statuses);
    lux_ledger_free(None);
}

#[test]
fn a_null_text_array_buffer_or_slot_is_a_status() {
    let (mut ledger, mut slots) = (new_ledger(LuxPolicy::Stock), made(|out| lux_trace_slots_new(out, None)));
    let statuses = unsafe {
        [
            lux_ledger_start(Some(&mut ledger), Some(&key(1)), 0, null(), 4, out!()),
            lux_slot_freeze(null_mut()),
            lux_slot_add_steps(null_mut(), 1),
            lux_slot_resume(null_mut()),
            lux_governor_begin_tick(Some(&mut new_governor(0)), null_mut(), out!()),
            lux_timeline_new(1.0, null(), 1, out!(), None),
            lux_trace_slots_refresh(Some(&mut slots), null(), 1),
            lux_trace_slots_records(Some(&slots), null_mut(), 1, out!()),
            lux_table_new(null(), out!(), None),
            lux_path_new(null(), out!(), None),
            lux_character_id(null(), out!(), None),
            lux_weapon_bank_path(1, 0, null_mut(), 80, out!()),
        ]
    };
    all_are(NullPointer, &statuses);
}

#[test]
fn a_number_outside_its_enum_is_a_status() {
    let (mut ledger, defaults) = (new_ledger(LuxPolicy::Stock), lux_ledger_default_settings());
    let statuses = [
        lux_ledger_new(Some(&LuxLedgerSettings { policy: 5, ..defaults }), out!(), None),
        lux_ledger_new(Some(&LuxLedgerSettings { stop_by: [4; _], ..defaults }), out!(), None),
        lux_ledger_begin_step(Some(&mut ledger), 0, 256),
        unsafe { lux_ledger_start(Some(&mut ledger), Some(&key(1)), 3, null(), 0, out!()) },
        lux_governor_new(Some(&LuxGovernorSettings { gates: 16, pause_runs_clock: 0 }), out!(), None),
        lux_governor_new(Some(&LuxGovernorSettings { gates: 257, pause_runs_clock: 0 }), out!(), None),
        lux_governor_set_pause(Some(&mut new_governor(0)), 4, true),
        lux_dilation(Some(&LuxTiming { exclusive: 2, ..lux_default_timing() }), 0, out!()),
        unsafe { lux_voice_bank_path(1, 2, 0, null_mut(), 0, out!()) },
        unsafe { lux_voice_bank_path(1, 0, 2, null_mut(), 0, out!()) },
    ];
    all_are(BadEnum, &statuses);
}

#[test]
fn a_number_out_of_range_is_a_status_and_changes_nothing() {
    let (mut ledger, mut slots) = (new_ledger(LuxPolicy::Stock), made(|out| lux_trace_slots_new(out, None)));
    let (timeline, mut scheduler, mut tween) =
        (new_timeline(&[]), LuxScheduler::default(), TweenRecord::default());
    let (lost, mut pair) = (LuxBlade { tag: 1, hilt: [f32::NAN; 3], tip: [0.0; 3] }, [0i32; 2]);
    let statuses = [
        start(&mut ledger, 1, LuxPlayback::Unknown, &[0; 0x49]).unwrap_err(),
        lux_ledger_bind(Some(&mut ledger), LUX_NO_HANDLE, 1),
        lux_ledger_finished(Some(&mut ledger), 2053),
        lux_dilation(Some(&LuxTiming { cap: -1.0, ..lux_default_timing() }), 0, out!()),
        lux_scheduler_step(Some(&mut scheduler), Some(&timeline), f32::NAN, out!()),
        lux_scheduler_step(Some(&mut LuxScheduler { fired: 1, ..scheduler }), Some(&timeline), 1.0, out!()),
        lux_tween_trigger(Some(&mut tween), Some(&mut 0.0), f32::INFINITY, 3, 1),
        lux_trace_slots_open(Some(&mut slots), 0),
        lux_trace_slots_open(Some(&mut slots), 10),
        unsafe { lux_trace_slots_refresh(Some(&mut slots), &lost, 1) },
        unsafe { lux_trace_slots_refresh(Some(&mut slots), &lost, usize::MAX) },
        unsafe { lux_slot_resume(pair.as_mut_ptr().byte_add(1)) },
        unsafe { lux_weapon_bank_path(0x1_0001, 0, null_mut(), 0, out!()) },
        lux_table_get_int32(Some(&new_table(c"{\"a\":3e9}")), Some(&new_path(c"a")), out!()),
    ];
    all_are(OutOfRange, &statuses);
    assert_eq!((scheduler, tween, pair), (LuxScheduler::default(), TweenRecord::default(), [0; 2]));
}

#[test]
fn a_short_buffer_gets_the_size_needed_and_no_part_of_the_text() {
    const PATH: &CStr = c"Sound/_resource/SE/Weapon/CS_001_0.acb";
    for capacity in 0..=PATH.count_bytes() + 1 {
        let (mut buffer, mut length) = ([b'#'; 64], MaybeUninit::uninit());
        let status =
            unsafe { lux_weapon_bank_path(1, 0, buffer.as_mut_ptr().cast(), capacity, Some(&mut length)) };
        let expected = match capacity {
            0 => (ShortBuffer, None),
            _ if capacity <= PATH.count_bytes() => (ShortBuffer, Some(c"")),
            _ => (LuxStatus::Ok, Some(PATH)),
        };
        assert_eq!((status, CStr::from_bytes_until_nul(&buffer).ok()), expected);
        assert_eq!(unsafe { length.assume_init() }, PATH.count_bytes());
        assert!(buffer[capacity..].iter().all(|&byte| byte == b'#'));
    }
}

#[test]
fn the_longest_bank_paths_fit_their_constant() {
    let mut buffer = [0 as c_char; LUX_BANK_PATH_BYTES];
    ok(unsafe { lux_weapon_bank_path(0x60, u32::MAX, buffer.as_mut_ptr(), buffer.len(), out!()) });
    ok(unsafe { lux_voice_bank_path(0xFFF, 1, 1, buffer.as_mut_ptr(), buffer.len(), out!()) });
}

#[test]
fn refused_input_says_why_and_leaves_a_null_handle() {
    let mut table = MaybeUninit::new(std::ptr::dangling_mut());
    let (status, message) =
        explained(|error| unsafe { lux_table_new(c"{\n,".as_ptr(), Some(&mut table), error) });
    assert_eq!((status, unsafe { table.assume_init() }), (BadInput, null_mut()));
    assert!(message.contains("line 2"), "{message}");

    let too_deep = LuxLedgerSettings { window: 3601, ..lux_ledger_default_settings() };
    assert!(explained(|error| lux_ledger_new(Some(&too_deep), out!(), error)).1.contains("3600"));
    assert!(explained(|error| unsafe { lux_path_new(c"\xFF".as_ptr(), out!(), error) }).1.contains("UTF-8"));
    assert!(explained(|error| lux_ledger_new(None, out!(), error)).1.contains("null"));
    assert_eq!(explained(|error| unsafe { lux_character_id(c"ivy".as_ptr(), out!(), error) }).1, "");
}

#[test]
fn a_long_message_is_cut_between_characters() {
    for lead in ["", "a", "aa"] {
        let key = lead.to_string() + &"剣".repeat(LUX_ERROR_BYTES);
        let mut table = new_table(&CString::new(format!("{{\"{key}\":1}}")).unwrap());
        let through_a_number = new_path(&CString::new(key + ".below").unwrap());
        let (status, message) =
            explained(|error| lux_table_set_number(Some(&mut table), Some(&through_a_number), 1.0, error));
        assert!(status == BadInput && message.ends_with('剣'), "{message}");
    }
}

#[test]
fn every_status_has_its_own_message() {
    let message = |status| unsafe { CStr::from_ptr(lux_status_message(status)) };
    assert_eq!((0..=LuxStatus::Panic as u32).chain([u32::MAX]).map(message).collect::<HashSet<_>>().len(), 9);
}

#[test]
fn a_value_has_the_fields_of_its_kind_alone() {
    let table = new_table(cr#"{"flag":true,"rows":[1.5,2,3]}"#);
    let read = |path| {
        let value = answer(|out| lux_table_get(Some(&table), Some(&new_path(path)), out)).unwrap();
        assert!(value.text.is_null());
        (value.kind, value.boolean, value.number, value.length)
    };
    let expected = [(6, false, 0.0, 2), (4, true, 0.0, 0), (5, false, 0.0, 3), (3, false, 1.5, 0)];
    assert_eq!([c"", c"FLAG", c"rows", c"rows[0]"].map(read), expected);
}
