//! The per-frame path of the trace system.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use lux_core::{DilatedTime, Dilation};
use lux_trace::{BoneId, Capsule, InactiveType, Keyframe, Playback, Pose, Rig, Tag, TraceManager};

/// Nine capsules, each between two bones that swing in a loop.
fn rig() -> Rig {
    let mut rig = Rig::default();
    for bone in 0..10 {
        let key =
            |frame, turn| Keyframe::new(frame, [bone.into(); 3], [0.0, 0.0, turn, 1.0], [1.0; 3]).unwrap();
        let keys = [key(0, 0.0), key(20, 1.0), key(50 + u32::from(bone), 0.0)];
        rig.set_pose(BoneId(bone), Pose::keyframed(&keys, Playback::Loop).unwrap()).unwrap();
    }
    for bone in 1..10 {
        let tag = Tag::new(bone.into()).unwrap();
        rig.add_capsule(Capsule::new(tag, BoneId(bone - 1), [0.0; 3], BoneId(bone), [12.0; 3]).unwrap())
            .unwrap();
    }
    rig
}

fn open_and_close(criterion: &mut Criterion) {
    let (rig, mut traces) = (Rig::default(), TraceManager::default());
    criterion.bench_function("trace/open and close 9 tags", |bencher| {
        bencher.iter(|| {
            (1..=9).for_each(|tag| traces.open(black_box(tag), None, None).unwrap());
            (1..=9).for_each(|tag| _ = traces.close(black_box(tag), InactiveType::Immediate));
            traces.step(&rig, DilatedTime::ZERO, Dilation::NORMAL, drop);
        });
    });
}

fn step(criterion: &mut Criterion) {
    let (rig, dilation) = (rig(), Dilation::new(0.75).unwrap());
    for slots in [0, 3, 9] {
        let (mut fighters, mut clock) = ([TraceManager::default(); 2], DilatedTime::ZERO);
        for traces in &mut fighters {
            (1..=slots).for_each(|tag| traces.open(tag, None, None).unwrap());
        }
        criterion.bench_function(&format!("trace/refresh {} capsules", 2 * slots), |bencher| {
            bencher.iter(|| {
                clock += dilation;
                for traces in black_box(&mut fighters) {
                    traces.step(&rig, clock, dilation, drop);
                }
            });
        });
    }
}

criterion_group!(benches, open_and_close, step);
criterion_main!(benches);
