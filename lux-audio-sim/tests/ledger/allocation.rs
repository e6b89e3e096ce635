use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::{PathSettings, SoundEvent, SoundPath};
use lux_core::{Frame, StepKind};

use crate::host::{A, B, LOOP, player, request};

/// A tick with a rollback of seven frames, in which each frame changes its mind about one cue.
fn tick(path: &mut SoundPath, live: u32, sink: &mut impl FnMut(SoundEvent)) {
    for frame in live.saturating_sub(7)..=live {
        path.begin_step(
            Frame(frame),
            if frame == live { StepKind::Live } else { StepKind::Resimulated },
            Frame(live),
            sink,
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
fn neither_the_ledger_nor_the_listener_allocates_however_long_the_run() {
    for policy in Policy::ALL {
        let (mut path, mut lines) = (path(policy), 0);
        let used = allocation_counter::measure(|| {
            (0..20_000).for_each(|live| tick(&mut path, live, &mut |_| lines += 1))
        });
        assert_eq!((used.count_total, path.overflows()), (0, 0), "{policy}");
        assert!(lines > 20_000);
    }
}
