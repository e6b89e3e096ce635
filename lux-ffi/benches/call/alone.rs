//! The remaining calls, timed through C alone, on a small input and on a
//! large one where its size matters. A constructor's time includes freeing what it made.

use std::ffi::CString;
use std::hint::black_box;
use std::mem::MaybeUninit;

use criterion::Criterion;
use lux_ffi::*;
use lux_trace::SlotRecord;

/// Times some calls together. `$out` is a place for the result of the last.
macro_rules! time {
    ($criterion:ident, $name:expr, |$out:pat_param| $($function:ident($($argument:expr),*));+) => {
        $criterion.bench_function(&format!("c_alone/{}", $name), |bencher| {
            bencher.iter(|| {
                let $out = &mut MaybeUninit::<_>::uninit();
                $(through_c!($function($($argument),*));)+
            })
        });
    };
}

fn time_new<T>(criterion: &mut Criterion, name: &str, mut make: impl FnMut() -> T) {
    criterion.bench_function(&format!("c_alone/{name}"), |bencher| bencher.iter(&mut make));
}

fn ledger(criterion: &mut Criterion) {
    for window in [7, 3600] {
        let settings = LuxLedgerSettings { window, ..lux_ledger_default_settings() };
        let new = || made!(lux_ledger_new(Some(&settings)));
        time_new(criterion, &format!("ledger_new/{window}"), new);
        let (mut ledger, mut frame) = (new(), 0);
        let (key, mut answer) = (LuxKey { channel: 0, owner: 0, id: 1, sub_id: 0 }, MaybeUninit::uninit());
        time!(criterion, format!("ledger_step_with_7_more_calls/{window}"), |out|
            lux_ledger_begin_step(Some(&mut *ledger), { frame += 1; frame }, 0);
            lux_ledger_stop(Some(&mut *ledger), Some(&key), Some(&mut answer));
            lux_ledger_stop_all(Some(&mut *ledger), 1, Some(&mut answer));
            lux_ledger_bind(Some(&mut *ledger), 0x8000_0001, 5);
            lux_ledger_finished(Some(&mut *ledger), 0x8000_0001);
            lux_ledger_set_muted(Some(&mut *ledger), 1, false);
            lux_ledger_end_step(Some(&mut *ledger));
            lux_ledger_confirm(Some(&mut *ledger), 0);
            lux_ledger_overflows(Some(&*ledger), Some(out)));
        time_new(criterion, &format!("ledger_reset/{window}"), || {
            through_c!(lux_ledger_reset(Some(&mut *ledger), true))
        });
    }
}

fn table(criterion: &mut Criterion) {
    time_new(criterion, "path_new", || {
        made!(lux_path_new(c"PlayerRight[0].PlayerParam.Gauge.LifeInit".as_ptr()))
    });
    for keys in [10, 100_000] {
        let entries: Vec<_> = (0..keys).map(|key| format!("\"key{key}\":{key}")).collect();
        let json = CString::new(format!("{{{}}}", entries.join(","))).unwrap();
        let new = || made!(lux_table_new(json.as_ptr()));
        time_new(criterion, &format!("table_new/{keys}"), new);
        let (mut table, mut copy, path) = (new(), new(), made!(lux_path_new(c"key7".as_ptr())));
        let (mut text, mut length) = ([0; 64], MaybeUninit::uninit());
        time!(criterion, format!("table_2_gets/{keys}"), |out|
            lux_table_get_json(Some(&*table), Some(&*path), text.as_mut_ptr(), text.len(), Some(&mut length));
            lux_table_get_int32(Some(&*table), Some(&*path), Some(out)));
        time!(criterion, format!("table_2_sets/{keys}"), |out|
            lux_table_set_number(Some(&mut *table), Some(&*path), 1.5, None);
            lux_table_set_json(Some(&mut *table), Some(&*path), c"2".as_ptr(), Some(out)));
        time_new(criterion, &format!("table_copy/{keys}"), || {
            through_c!(lux_table_copy(Some(&mut *copy), Some(&*table)))
        });
    }
}

fn emulator(criterion: &mut Criterion) {
    let (settings, folder) = (lux_emulator_default_settings(), tempfile::tempdir().unwrap());
    for window in [0, 3600] {
        let text = format!("ticks = 0\nwindow = {window}\nsetting.CommonParam.BattleTime = -1");
        let file = folder.path().join("idle.toml");
        std::fs::write(&file, &text).unwrap();
        let [text, file] = [&text, file.to_str().unwrap()].map(|text| CString::new(text).unwrap());
        let new = || made!(lux_emulator_new(text.as_ptr(), Some(&settings)));
        time_new(criterion, &format!("emulator_new/{window}"), new);
        time_new(criterion, &format!("emulator_open/{window}"), || {
            made!(lux_emulator_open(file.as_ptr(), Some(&settings)))
        });

        let (mut emulator, mut ticked) = (new(), MaybeUninit::uninit());
        (0..window).for_each(|_| through_c!(lux_emulator_tick(Some(&mut *emulator), Some(&mut ticked))));
        let (mut saved, mut size) = (vec![0_u8; 16 << 20], MaybeUninit::new(0));
        let mut save = || {
            through_c!(lux_emulator_save(
                Some(&*emulator),
                saved.as_mut_ptr().cast(),
                saved.len(),
                Some(&mut size)
            ))
        };
        save();
        time_new(criterion, &format!("emulator_save/{window}"), save);
        // SAFETY: it was made with a value.
        let size = unsafe { size.assume_init() };
        time!(criterion, format!("emulator_load/{window}"), |out| lux_emulator_load(
            Some(&mut *emulator),
            saved.as_ptr().cast(),
            size,
            Some(out)
        ));
        time!(criterion, format!("emulator_hash/{window}"), |out| lux_emulator_hash(
            Some(&*emulator),
            Some(out)
        ));
        time!(criterion, format!("emulator_audit/{window}"), |out| lux_emulator_audit(
            Some(&*emulator),
            Some(out)
        ));
        let (mut line, mut event) = ([0; 256], MaybeUninit::uninit());
        time!(criterion, format!("emulator_tool_tick_and_event/{window}"), |out|
            lux_emulator_tool(Some(&mut *emulator), LuxTool::Mute as u32, 0);
            lux_emulator_tick(Some(&mut *emulator), Some(&mut ticked));
            lux_emulator_event(Some(&*emulator), 0, Some(&mut event));
            lux_emulator_event_json(Some(&*emulator), 0, line.as_mut_ptr(), line.len(), Some(out)));
    }
}

fn small_parts(criterion: &mut Criterion) {
    for count in [8, 100_000] {
        let entries: Vec<_> =
            (0..count).map(|at| LuxEntry { time: (at * 7 % 60) as f32, payload: at }).collect();
        time_new(criterion, &format!("timeline_new/{count}"), || {
            made!(lux_timeline_new(60.0, entries.as_ptr(), entries.len()))
        });
    }

    let (mut slots, mut copy) = (made!(lux_trace_slots_new()), made!(lux_trace_slots_new()));
    let blades: Vec<_> = (1..=9).map(|tag| LuxBlade { tag, hilt: [1.0; 3], tip: [2.0; 3] }).collect();
    (1..=9).for_each(|tag| through_c!(lux_trace_slots_open(Some(&mut *slots), tag)));
    let (mut records, mut slot) = ([MaybeUninit::<SlotRecord>::uninit(); 9], MaybeUninit::uninit());
    time!(criterion, "9_slots_refresh_copy_get_and_records", |out|
        lux_trace_slots_refresh(Some(&mut *slots), blades.as_ptr(), blades.len());
        lux_trace_slots_copy(Some(&mut *copy), Some(&*slots));
        lux_trace_slots_get(Some(&*slots), 5, Some(&mut slot));
        lux_trace_slots_records(Some(&*slots), records.as_mut_ptr().cast(), 9, Some(out)));

    let (mut path, mut length) = ([0; 128], MaybeUninit::uninit());
    time!(criterion, "character_id_and_2_bank_paths", |out|
        lux_weapon_bank_path(0x60, 1, path.as_mut_ptr(), path.len(), Some(&mut length));
        lux_voice_bank_path(0x60, 1, 0, path.as_mut_ptr(), path.len(), Some(&mut length));
        lux_character_id(c"geralt".as_ptr(), Some(out), None));

    let (mut governor, mut policy) = (made!(lux_governor_new(Some(&lux_governor_default_settings()))), 0);
    let lux_audio_sim::PaletteTween { mut record, mut fraction } = Default::default();
    time_new(criterion, "6_setters", || {
        through_c!(lux_slot_freeze(&raw mut policy));
        through_c!(lux_slot_add_steps(&raw mut policy, 1));
        through_c!(lux_slot_resume(&raw mut policy));
        through_c!(lux_governor_set_pause(Some(&mut *governor), 0, false));
        through_c!(lux_governor_fast_forward(Some(&mut *governor), 0));
        through_c!(lux_tween_trigger(Some(&mut record), Some(&mut fraction), 1.0, 10, 1));
    });
}

pub fn all(criterion: &mut Criterion) {
    for part in [ledger, table, emulator, small_parts] {
        part(criterion);
    }
}
