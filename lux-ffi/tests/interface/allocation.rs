use lux_audio_sim::TweenRecord;
use lux_ffi::*;
use lux_trace::CapsuleRecord;

use crate::{
    answer, drain, made, new_governor, new_ledger, new_path, new_table, new_timeline, ok, start, step, tick,
};

#[test]
fn no_per_frame_c_call_allocates_even_when_it_fails() {
    let (mut ledger, mut governor) = (new_ledger(LuxPolicy::Confirmed), new_governor(LUX_GATE_ALL));
    let (timeline, mut scheduler) =
        (new_timeline(&[LuxEntry { time: 3.0, payload: 1 }]), LuxScheduler::default());
    let (mut tween, mut fraction) = (TweenRecord::default(), 0.0);
    let (table, mut snapshot, path) = (new_table(cr#"{"a":{"b":[1.5]}}"#), new_table(c"{}"), new_path(c"a"));
    let mut slots = made(|out| lux_trace_slots_new(out, None));
    let capsule = CapsuleRecord { capsule_type: 1, ..CapsuleRecord::from_bytes(&[0; _]) };
    let (bone, mut records, mut text) = (LuxMatrix { rows: [[1.0; 4]; 4] }, Vec::with_capacity(9), [0; 80]);
    let mut polled = 0;

    let measured = allocation_counter::measure(|| {
        for frame in 0..100 {
            tick(&mut governor, &mut 1);
            step(&mut ledger, frame, LuxStepKind::Live, |ledger| {
                (0..60).for_each(|id| assert!(start(ledger, id, LuxPlayback::OneShot, b"request").is_ok()));
                assert!(start(ledger, 0, LuxPlayback::OneShot, &[0; 99]).is_err());
            });
            if frame == 99 {
                ok(lux_ledger_reset(Some(&mut ledger), true));
            }
            polled += drain(&mut ledger).filter(|action| action.kind == LuxActionKind::Start).count();

            let dilation = answer(|out| lux_dilation(Some(&lux_default_timing()), 0, out)).unwrap();
            answer(|out| lux_scheduler_step(Some(&mut scheduler), Some(&timeline), dilation, out)).unwrap();
            ok(lux_tween_trigger(Some(&mut tween), Some(&mut fraction), 1.0, 5, 1));
            ok(lux_tween_advance(Some(&mut tween), Some(&mut fraction), dilation));

            let blade =
                answer(|out| lux_capsule_to_world(Some(&capsule), Some(&bone), Some(&bone), out)).unwrap();
            ok(lux_trace_slots_open(Some(&mut slots), 1));
            ok(unsafe { lux_trace_slots_refresh(Some(&mut slots), &blade, 1) });
            answer(|out| unsafe { lux_trace_slots_records(Some(&slots), records.as_mut_ptr(), 9, out) })
                .unwrap();

            ok(lux_table_copy(Some(&mut snapshot), Some(&table)));
            answer(|out| lux_table_get(Some(&table), Some(&path), out)).unwrap();
            answer(|out| unsafe {
                lux_table_get_json(Some(&table), Some(&path), text.as_mut_ptr(), 80, out)
            })
            .unwrap();
            answer(|out| unsafe { lux_weapon_bank_path(0x60, 1, text.as_mut_ptr(), 80, out) }).unwrap();
        }
    });
    assert_eq!((measured.count_total, polled), (0, 6000));
}
