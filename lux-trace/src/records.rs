//! The game's structs, byte for byte. Like the game, they take the machine to be little-endian.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::bone::BoneId;
use crate::capsule::Capsule;
use crate::error::RigError;
use crate::slot::Slot;
use crate::tag::Tag;

/// A trace slot as the game holds it: `FActiveAttackSlot`, 0x44 bytes.
#[doc(alias = "FActiveAttackSlot")]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SlotRecord {
    /// The attack tag.
    pub tag: u8,
    /// Padding.
    pub pad_01: [u8; 3],
    /// The hilt's velocity.
    pub velocity_a: [f32; 3],
    /// The tip's velocity.
    pub velocity_b: [f32; 3],
    /// Halfway between hilt and tip.
    pub position_mid: [f32; 3],
    /// The unit vector from hilt to tip.
    pub direction_unit: [f32; 3],
    /// 1 while the gate is open.
    pub gate_state: u8,
    /// Padding.
    pub pad_35: [u8; 3],
    /// What is left of the six-frame grace.
    pub gate_countdown: i32,
    /// The index of the next slot in this one's bucket, or -1.
    pub hash_next: i32,
    /// This slot's bucket.
    pub hash_bucket: i32,
}

/// A capsule as the game holds it: `FLuxCapsule`, 0x50 bytes.
#[doc(alias = "FLuxCapsule")]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CapsuleRecord {
    /// Not read by the trace system.
    pub header: [u8; 48],
    /// The attack tag.
    pub capsule_type: u8,
    /// The hilt's bone.
    pub bone_id_a: u8,
    /// Padding.
    pub pad_32: [u8; 2],
    /// The hilt's offset from its bone.
    pub local_offset_a: [f32; 3],
    /// The tip's bone.
    pub bone_id_b: u8,
    /// Padding.
    pub pad_41: [u8; 3],
    /// The tip's offset from its bone.
    pub local_offset_b: [f32; 3],
}

/// The argument of the game's `Active`: `FTraceActiveParam`, 0x30 bytes.
#[doc(alias = "FTraceActiveParam")]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ActiveParamRecord {
    /// The tag to open, and the only field that the slot depends on.
    pub attack_tag: u8,
    /// Padding.
    pub pad_01: [u8; 3],
    /// Flags for the trail's look.
    pub flags: u32,
    /// Cosmetic fields whose layout is unpublished.
    pub cosmetic_08: [u8; 20],
    /// The trail's tint: red, green, blue and alpha.
    pub tint: [f32; 4],
    /// A cosmetic field whose layout is unpublished.
    pub cosmetic_2c: [u8; 4],
}

/// Holds a record to its size and offsets, and gives it a form as bytes.
macro_rules! layout {
    ($record:ident: $size:literal { $($field:ident: $offset:literal),+ }) => {
        const _: () = assert!(size_of::<$record>() == $size $(&& offset_of!($record, $field) == $offset)+);

        impl $record {
            /// Reads the record from a memory dump. Any bytes will do.
            pub fn from_bytes(bytes: &[u8; $size]) -> Self {
                bytemuck::pod_read_unaligned(bytes)
            }

            /// The bytes as they would stand in the game's memory.
            pub fn to_bytes(&self) -> [u8; $size] {
                let mut bytes = [0; $size];
                bytes.copy_from_slice(bytemuck::bytes_of(self));
                bytes
            }
        }
    };
}

layout!(SlotRecord: 0x44 {
    tag: 0x00, velocity_a: 0x04, velocity_b: 0x10, position_mid: 0x1C, direction_unit: 0x28,
    gate_state: 0x34, gate_countdown: 0x38, hash_next: 0x3C, hash_bucket: 0x40
});
layout!(CapsuleRecord: 0x50 {
    capsule_type: 0x30, bone_id_a: 0x31, local_offset_a: 0x34, bone_id_b: 0x40, local_offset_b: 0x44
});
layout!(ActiveParamRecord: 0x30 { attack_tag: 0x00, flags: 0x04, tint: 0x1C });

impl SlotRecord {
    pub(crate) fn new(slot: &Slot, next: Option<u8>, bucket: u8) -> Self {
        let segment = slot.segment();
        Self {
            tag: slot.tag().get(),
            velocity_a: slot.hilt_velocity().into(),
            velocity_b: slot.tip_velocity().into(),
            position_mid: segment.map(|segment| segment.middle().into()).unwrap_or_default(),
            direction_unit: segment.map(|segment| segment.direction().into()).unwrap_or_default(),
            gate_state: slot.gate_open().into(),
            gate_countdown: slot.countdown().into(),
            hash_next: next.map_or(-1, i32::from),
            hash_bucket: bucket.into(),
            ..Self::zeroed()
        }
    }

    /// The first field in which a dumped record differs from this one. Padding is left out, and
    /// vectors may differ by `tolerance` on each axis, since the game's arithmetic is approximate.
    pub fn first_difference(&self, other: &Self, tolerance: f32) -> Option<&'static str> {
        let near = |a: [f32; 3], b: [f32; 3]| glam::Vec3::from(a).abs_diff_eq(b.into(), tolerance);
        let fields = [
            ("tag", self.tag == other.tag),
            ("velocity_a", near(self.velocity_a, other.velocity_a)),
            ("velocity_b", near(self.velocity_b, other.velocity_b)),
            ("position_mid", near(self.position_mid, other.position_mid)),
            ("direction_unit", near(self.direction_unit, other.direction_unit)),
            ("gate_state", self.gate_state == other.gate_state),
            ("gate_countdown", self.gate_countdown == other.gate_countdown),
            ("hash_next", self.hash_next == other.hash_next),
            ("hash_bucket", self.hash_bucket == other.hash_bucket),
        ];
        fields.into_iter().find(|(_, same)| !same).map(|(name, _)| name)
    }
}

impl From<&Capsule> for CapsuleRecord {
    fn from(capsule: &Capsule) -> Self {
        Self {
            capsule_type: capsule.tag.get(),
            bone_id_a: capsule.bones[0].0,
            local_offset_a: capsule.offsets[0],
            bone_id_b: capsule.bones[1].0,
            local_offset_b: capsule.offsets[1],
            ..Self::zeroed()
        }
    }
}

impl TryFrom<&CapsuleRecord> for Capsule {
    type Error = RigError;

    fn try_from(record: &CapsuleRecord) -> Result<Self, RigError> {
        Self::new(
            Tag::new(record.capsule_type.into())?,
            BoneId(record.bone_id_a),
            record.local_offset_a,
            BoneId(record.bone_id_b),
            record.local_offset_b,
        )
    }
}
