use lux_ffi::LuxPlayback::{Loop, OneShot};
use lux_ffi::LuxStepKind::{Live, Resimulated};
use lux_ffi::*;

use crate::{answer, drain, key, new_ledger, ok, start, step};

#[test]
fn a_new_c_ledger_reconciles() {
    assert_eq!(lux_ledger_default_settings().policy, LuxPolicy::Reconcile as u32);
}

#[test]
fn a_repeat_is_suppressed_and_names_the_voice_that_it_has() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    let first = step(&mut ledger, 10, Live, |ledger| start(ledger, 1, OneShot, b"")).unwrap();
    ok(lux_ledger_bind(Some(&mut ledger), first.handle, 2053));
    let again = step(&mut ledger, 10, Resimulated, |ledger| start(ledger, 1, OneShot, b"")).unwrap();
    assert_eq!((first.verdict, again.verdict), (LuxVerdict::Forward, LuxVerdict::Suppress));
    assert_eq!(again.voice, LuxVoice { key: key(1), handle: first.handle, native: 2053 });
}

#[test]
fn a_late_start_brings_back_its_whole_payload() {
    let (mut ledger, payload) = (new_ledger(LuxPolicy::Reconcile), std::array::from_fn(|at| at as u8));
    step(&mut ledger, 10, Live, |_| ());
    let asked = step(&mut ledger, 10, Resimulated, |ledger| start(ledger, 1, OneShot, &payload)).unwrap();
    let [late] = drain(&mut ledger).collect::<Vec<_>>()[..] else { panic!("one action is due") };
    assert_eq!(
        (late.kind, late.key, late.frame, late.handle),
        (LuxActionKind::Start, key(1), 10, asked.handle)
    );
    assert_eq!((late.payload, late.payload_size, late.voice.handle), (payload, 0x48, LUX_NO_HANDLE));
}

#[test]
fn a_wrong_prediction_is_polled_as_a_cancelled_end_unless_it_has_finished() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    let [playing, over] =
        step(&mut ledger, 10, Live, |ledger| [1, 2].map(|id| start(ledger, id, OneShot, b"").unwrap()));
    ok(lux_ledger_finished(Some(&mut ledger), over.handle));
    step(&mut ledger, 10, Resimulated, |_| ());
    (11..=13).for_each(|frame| step(&mut ledger, frame, Live, |_| ()));
    let due: Vec<_> =
        drain(&mut ledger).map(|action| (action.kind, action.voice.handle, action.cancelled)).collect();
    assert_eq!(due, [(LuxActionKind::End, playing.handle, true)]);
}

#[test]
fn a_second_copy_of_a_loop_stops_the_first_unless_its_owner_is_muted() {
    for (muted, verdict) in [(false, LuxVerdict::StopThenForward), (true, LuxVerdict::Forward)] {
        let mut ledger = new_ledger(LuxPolicy::Reconcile);
        step(&mut ledger, 0, Live, |ledger| start(ledger, 1, Loop, b"")).unwrap();
        ok(lux_ledger_set_muted(Some(&mut ledger), key(1).owner, muted));
        assert_eq!(
            step(&mut ledger, 1, Live, |ledger| start(ledger, 1, Loop, b"")).unwrap().verdict,
            verdict
        );
    }
}

#[test]
fn confirming_a_frame_releases_its_deferred_stops() {
    let mut ledger = new_ledger(LuxPolicy::Confirmed);
    step(&mut ledger, 0, Live, |ledger| {
        let stop = answer(|out| lux_ledger_stop(Some(ledger), Some(&key(1)), out));
        let stop_all = answer(|out| lux_ledger_stop_all(Some(ledger), 4, out));
        assert_eq!([stop, stop_all].map(|answer| answer.unwrap().verdict), [LuxVerdict::Suppress; 2]);
    });
    ok(lux_ledger_confirm(Some(&mut ledger), 0));
    let due: Vec<_> = drain(&mut ledger).map(|action| (action.kind, action.key.owner)).collect();
    assert_eq!(due, [(LuxActionKind::Stop, 1), (LuxActionKind::StopAll, 4)]);
}

#[test]
fn a_reset_flushes_or_drops_deferred_cues_and_lists_each_open_voice_once() {
    for (flush, expected) in [(true, &[LuxActionKind::Start, LuxActionKind::Open][..]), (false, &[])] {
        let mut ledger = new_ledger(LuxPolicy::Confirmed);
        step(&mut ledger, 0, Live, |ledger| start(ledger, 1, Loop, b"")).unwrap();
        ok(lux_ledger_reset(Some(&mut ledger), flush));
        ok(lux_ledger_reset(Some(&mut ledger), flush));
        assert_eq!(drain(&mut ledger).map(|action| action.kind).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn calls_past_the_capacity_are_forwarded_and_counted() {
    let mut ledger = new_ledger(LuxPolicy::Reconcile);
    let last = step(&mut ledger, 0, Live, |ledger| {
        (0..2000).map(|id| start(ledger, id, OneShot, b"")).fold(None, |_, last| last.ok())
    });
    assert_eq!(last.map(|answer| answer.verdict), Some(LuxVerdict::Forward));
    assert!(answer(|out| lux_ledger_overflows(Some(&ledger), out)).unwrap() > 0);
}
