//! Soulcalibur VI's weapon traces: slots, capsules, poses and trails.
//!
//! Traces drive the swooshes that follow a weapon. Hit detection does not read them. A [`Rig`] is a
//! fighter's unchanging content, and a [`TraceManager`] is the state that a rollback copies.
//!
//! ```
//! use lux_core::{DilatedTime, Dilation};
//! use lux_trace::{BoneId, BoneTransform, Capsule, Pose, Rig, Tag, TraceManager};
//!
//! let weapon: BoneId = "WEAPON1".parse()?;
//! let held_up = BoneTransform::from_trs([0.0, 0.0, 100.0], [0.0, 0.0, 0.0, 1.0], [1.0; 3])?;
//! let mut rig = Rig::default();
//! rig.set_pose(weapon, Pose::still(held_up))?;
//! rig.add_capsule(Capsule::new(Tag::new(1)?, weapon, [0.0; 3], weapon, [12.0, 0.0, 0.0])?)?;
//!
//! let mut traces = TraceManager::default();
//! traces.open(1, None, None)?;
//! traces.step(&rig, DilatedTime::ZERO, Dilation::NORMAL, |tag| println!("trail {tag} is gone"));
//!
//! let slot = traces.slots().get(Tag::new(1)?).unwrap();
//! assert!(slot.is_live());
//! assert_eq!(slot.segment().unwrap().tip().to_array(), [120.0, 0.0, 100.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod bone;
mod capsule;
mod error;
mod kind;
mod limits;
mod manager;
mod name;
mod pose;
mod records;
mod rig;
mod slot;
mod slots;
mod tag;
mod track;
mod trail;
mod trails;
mod transform;

pub use bone::{BoneId, BoneRemap};
pub use capsule::{Capsule, Segment};
pub use error::RigError;
/// The vectors in this crate's signatures are glam's.
pub use glam;
pub use kind::TrailKind;
pub use limits::{MAX_CAPSULES, MAX_POSE_FRAME, MAX_RIG_FRAMES, MAX_SLOTS, MAX_TAG, MAX_TRAILS};
pub use lux_core;
pub use manager::TraceManager;
pub use name::NameError;
pub use pose::{Keyframe, Pose, slerp};
pub use records::{ActiveParamRecord, CapsuleRecord, SlotRecord};
pub use rig::Rig;
pub use slot::{GRACE_FRAMES, Slot};
pub use slots::TraceSlots;
pub use tag::{Tag, TraceError};
pub use track::Playback;
pub use trail::{FADE_FRAMES, InactiveType, Trail, TrailPhase};
pub use transform::{BoneTransform, OFFSET_SCALE, battle_to_unreal};
