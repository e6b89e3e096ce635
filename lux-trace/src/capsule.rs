use glam::{Vec3, Vec3A};
use serde::Serialize;

use crate::bone::{BoneId, BoneRemap};
use crate::error::{RigError, in_range};
use crate::tag::Tag;
use crate::transform::{BoneTransform, OFFSET_SCALE};

/// A blade as authored: two points, each fixed to a bone. End A is the hilt and end B the tip. The
/// game's form of it is [`CapsuleRecord`](crate::CapsuleRecord).
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Capsule {
    pub(crate) tag: Tag,
    pub(crate) bones: [BoneId; 2],
    pub(crate) offsets: [[f32; 3]; 2],
    /// The offsets in centimetres, so that placing a capsule is two bare products.
    #[serde(skip)]
    pub(crate) points: [Vec3A; 2],
}

impl Capsule {
    /// Offsets are local to their bones, in units of [`OFFSET_SCALE`].
    pub fn new(
        tag: Tag,
        bone_a: BoneId,
        offset_a: [f32; 3],
        bone_b: BoneId,
        offset_b: [f32; 3],
    ) -> Result<Self, RigError> {
        let offsets = [in_range("hilt's offset", offset_a)?, in_range("tip's offset", offset_b)?];
        let points = offsets.map(|offset| Vec3A::from(offset) * OFFSET_SCALE);
        Ok(Self { tag, bones: [bone_a, bone_b], offsets, points })
    }

    /// The tag that opens it.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The hilt's bone and the tip's.
    pub fn bones(&self) -> [BoneId; 2] {
        self.bones
    }

    /// Where the capsule is when the bones of the hilt and the tip have these transforms:
    /// `ALuxTraceManager_ComputeCapsuleAndDirection` at `0x1408D1100`.
    #[doc(alias = "ALuxTraceManager_ComputeCapsuleAndDirection")]
    #[inline]
    pub fn place(&self, bone_a: &BoneTransform, bone_b: &BoneTransform) -> Segment {
        Segment { hilt: bone_a.place(self.points[0]), tip: bone_b.place(self.points[1]) }
    }

    /// Where the capsule is on a skeleton, or `None` if either bone does not remap into it.
    #[inline]
    pub fn to_world(&self, remap: &BoneRemap, skeleton: &[BoneTransform]) -> Option<Segment> {
        Some(self.place(remap.resolve(self.bones[0], skeleton)?, remap.resolve(self.bones[1], skeleton)?))
    }
}

/// A capsule in Unreal's world, in centimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub(crate) hilt: Vec3A,
    pub(crate) tip: Vec3A,
}

impl Segment {
    /// From two points that were found elsewhere, as in a hook.
    pub fn new(hilt: [f32; 3], tip: [f32; 3]) -> Result<Self, RigError> {
        Ok(Self { hilt: in_range("hilt", hilt)?.into(), tip: in_range("tip", tip)?.into() })
    }

    /// End A.
    pub fn hilt(&self) -> Vec3 {
        self.hilt.into()
    }

    /// End B.
    pub fn tip(&self) -> Vec3 {
        self.tip.into()
    }

    /// The mean of the two ends.
    pub fn middle(&self) -> Vec3 {
        (self.hilt() + self.tip()) * 0.5
    }

    /// The unit vector from hilt to tip, or zero if they coincide.
    pub fn direction(&self) -> Vec3 {
        // In `f32` the square of a very short blade would lose its digits.
        (self.tip() - self.hilt()).as_dvec3().normalize_or_zero().as_vec3()
    }
}
