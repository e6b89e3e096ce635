//! The trace system's behaviour, as the SC6 Modding Docs and this project's assumptions give it.

mod geometry;
mod grace;
mod names;
mod poses;
mod records;
mod slots;
mod state;
mod trails;

use lux_core::{DilatedTime, Dilation};
use lux_trace::{BoneId, BoneTransform, Capsule, Keyframe, Playback, Pose, Rig, Slot, Tag, TraceManager};
use proptest::test_runner::{Config, RngSeed};

const WEAPON: BoneId = BoneId(24);
const NO_TURN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn tag(number: u16) -> Tag {
    Tag::new(number).unwrap()
}

fn at(position: [f32; 3]) -> BoneTransform {
    BoneTransform::from_trs(position, NO_TURN, [1.0; 3]).unwrap()
}

fn key(frame: u32, x: f32) -> Keyframe {
    Keyframe::new(frame, [x, 0.0, 0.0], NO_TURN, [1.0; 3]).unwrap()
}

/// A capsule from the weapon bone to 120 cm along its X axis.
fn blade(number: u16) -> Capsule {
    Capsule::new(tag(number), WEAPON, [0.0; 3], WEAPON, [12.0, 0.0, 0.0]).unwrap()
}

/// A blade for each of the nine slots, on this pose.
fn rig_with(pose: Pose) -> Rig {
    let mut rig = Rig::default();
    (1..=9).for_each(|number| rig.add_capsule(blade(number)).unwrap());
    rig.set_pose(WEAPON, pose).unwrap();
    rig
}

/// Blades that move 2 cm along X each frame.
fn sliding_rig() -> Rig {
    rig_with(Pose::keyframed(&[key(0, 0.0), key(1000, 2000.0)], Playback::Hold).unwrap())
}

/// A fighter's traces with their rig and clock.
struct Fighter {
    traces: TraceManager,
    rig: Rig,
    clock: DilatedTime,
}

impl Fighter {
    fn new(rig: Rig) -> Self {
        Self { traces: TraceManager::default(), rig, clock: DilatedTime::ZERO }
    }

    /// Runs one step and returns the tags whose trails ended.
    fn step_at(&mut self, scale: f32) -> Vec<u8> {
        let (dilation, mut ended) = (Dilation::new(scale).unwrap(), Vec::new());
        self.traces.step(&self.rig, self.clock, dilation, |tag| ended.push(tag.get()));
        self.clock += dilation;
        ended
    }

    fn step(&mut self) -> Vec<u8> {
        self.step_at(1.0)
    }

    fn slot(&self, number: u16) -> Slot {
        *self.traces.slots().get(tag(number)).unwrap()
    }
}
