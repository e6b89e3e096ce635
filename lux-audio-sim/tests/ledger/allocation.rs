use lux_audio_sim::audit::Audit;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::{PathSettings, SoundEvent, SoundPath};
use lux_core::{Frame, StepKind, Tick};

use crate::host::{A, B, LOOP, player, request};

/// A tick with a rollback of seven frames, in which each frame changes its mind about one cue.
fn tick(path: &mut SoundPath, live: u32, sink: &mut impl FnMut(SoundEvent)) {
    for frame in live.saturating_sub(7)..=live {
        path.begin_step(
            Frame(frame),
            if frame == live { StepKind::Live } else { StepKind::Resimulated },
            Frame(live),
        );
        match frame % 8 {
            0 => path.start(request(if live - frame < 5 { A } else { B }), sink),
            2 => path.start(request(LOOP), sink),
            5 => path.stop(request(LOOP), sink),
            _ => {}
        }
        path.end_step(sink);
    }
    path.end_tick(sink);
}

fn path(policy: Policy) -> SoundPath {
    SoundPath::new(player(), PathSettings { policy, window: 7, ..PathSettings::default() }).unwrap()
}

#[test]
fn the_path_never_allocates_and_neither_does_its_clone() {
    for policy in Policy::ALL {
        let (mut path, mut lines) = (path(policy).clone(), 0);
        let used = allocation_counter::measure(|| {
            (0..3000).for_each(|live| tick(&mut path, live, &mut |_| lines += 1))
        });
        assert_eq!((used.count_total, path.overflows()), (0, 0), "{policy}");
        assert!(lines > 3000);
    }
}

#[test]
fn the_audit_does_not_allocate_however_long_the_run() {
    for policy in Policy::ALL {
        let (mut path, mut audit) = (path(policy), Audit::for_window(7));
        let mut run = |ticks: std::ops::Range<u32>| {
            for live in ticks {
                tick(&mut path, live, &mut |event| {
                    event.heard().into_iter().for_each(|heard| audit.hear(Tick(live), heard))
                });
                match live % 8 {
                    0 => audit.true_start(Frame(live), request(B).into()),
                    2 => audit.true_start(Frame(live), request(LOOP).into()),
                    _ => {}
                }
                audit.settle_before(Frame(live) - 6, |_| {});
            }
        };
        assert_eq!(allocation_counter::measure(|| run(0..20_000)).count_total, 0, "{policy}");
    }
}
