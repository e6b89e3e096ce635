use glam::DQuat;
use serde::Serialize;

use crate::error::RigError;
use crate::limits::MAX_POSE_FRAME;
use crate::track::{Playback, Track};
use crate::transform::{BoneTransform, Trs};

/// Where a bone is on one frame of the animation clock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Keyframe {
    frame: u32,
    value: Trs,
}

impl Keyframe {
    /// The three parts are those of [`BoneTransform::from_trs`].
    pub fn new(
        frame: u32,
        position: [f32; 3],
        rotation: [f32; 4],
        scale: [f32; 3],
    ) -> Result<Self, RigError> {
        if frame > MAX_POSE_FRAME {
            return Err(RigError::TooLong(frame.into()));
        }
        Ok(Self { frame, value: Trs::new(position, rotation, scale)? })
    }

    fn towards(&self, next: &Self, frame: u32) -> Trs {
        let part = f64::from(frame - self.frame) / f64::from(next.frame - self.frame);
        let (from, to) = (self.value, next.value);
        Trs {
            position: from.position + (to.position - from.position) * part,
            rotation: slerp(from.rotation, to.rotation, part),
            scale: from.scale + (to.scale - from.scale) * part,
        }
    }
}

/// One bone's transform over time, baked for each frame. A clock between two frames blends their
/// matrices linearly.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Pose(pub(crate) Track<BoneTransform>);

impl Pose {
    /// A bone that never moves.
    pub fn still(transform: BoneTransform) -> Self {
        Self(Track::new([transform].into(), Playback::Hold))
    }

    /// From keys in any order. Between two keys position and scale change linearly, and the rotation
    /// turns evenly by the shorter way. Before the first key the bone waits there.
    pub fn keyframed(keys: &[Keyframe], playback: Playback) -> Result<Self, RigError> {
        let mut keys = keys.to_vec();
        keys.sort_by_key(|key| key.frame);
        let (first, last) = keys.first().zip(keys.last()).ok_or(RigError::NoKeys)?;
        let mut frames = Vec::with_capacity(last.frame as usize + 1);
        frames.resize(first.frame as usize, first.value.transform());
        for [from, to] in keys.array_windows() {
            if from.frame == to.frame {
                return Err(RigError::RepeatedKey(to.frame));
            }
            frames.extend((from.frame..to.frame).map(|frame| from.towards(to, frame).transform()));
        }
        frames.push(last.value.transform());
        Self::baked(frames, playback)
    }

    /// From one transform for each frame, counted from 0.
    pub fn baked(frames: Vec<BoneTransform>, playback: Playback) -> Result<Self, RigError> {
        match (frames.len() as u64).checked_sub(1) {
            None => Err(RigError::NoKeys),
            Some(last) if last > MAX_POSE_FRAME.into() => Err(RigError::TooLong(last)),
            Some(_) => Ok(Self(Track::new(frames.into(), playback))),
        }
    }
}

/// Turns evenly from one unit quaternion to another by the shorter way. Unlike glam's, it gives the
/// same bits on every target.
pub fn slerp(from: DQuat, to: DQuat, part: f64) -> DQuat {
    /// Past this the sines are too small to divide by, and a straight line is as good as the arc.
    const NEARLY_EQUAL: f64 = 1.0 - 1e-9;

    let to = if from.dot(to) < 0.0 { -to } else { to };
    let cosine = from.dot(to);
    let (from_weight, to_weight) = if cosine > NEARLY_EQUAL {
        (1.0 - part, part)
    } else {
        let angle = libm::acos(cosine);
        (libm::sin((1.0 - part) * angle), libm::sin(part * angle))
    };
    (from * from_weight + to * to_weight).normalize()
}
