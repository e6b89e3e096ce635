use glam::Vec3A;
use lux_core::DilatedTime;
use serde::{Serialize, Serializer};

use crate::bone::{BoneId, BoneRemap};
use crate::capsule::{Capsule, Segment};
use crate::error::RigError;
use crate::limits::{MAX_CAPSULES, MAX_RIG_FRAMES, MAX_SLOTS};
use crate::pose::Pose;
use crate::tag::Tag;
use crate::track::{Moment, Track};

/// One fighter's capsules, and the poses of the bones that carry them. It does not change in a battle.
///
/// Its serde form is a fingerprint: it does not depend on the order in which poses were set.
#[derive(Debug, Clone, Default)]
pub struct Rig {
    capsules: Vec<Capsule>,
    remap: BoneRemap,
    poses: Vec<Pose>,
    /// The hilt and tip of each slot's capsule on every frame, so that a step multiplies no matrix.
    paths: [Option<[Track<Vec3A>; 2]>; MAX_SLOTS],
}

impl Rig {
    /// Adds a capsule. Of several with one tag, the first is the one that counts.
    pub fn add_capsule(&mut self, capsule: Capsule) -> Result<(), RigError> {
        if self.capsules.len() == MAX_CAPSULES {
            return Err(RigError::TooManyCapsules);
        }
        let first = self.capsule(capsule.tag).is_none();
        self.capsules.push(capsule);
        self.bake_paths(|other| first && other.tag == capsule.tag);
        Ok(())
    }

    /// Gives a bone a pose, in place of any that it has. Only a bone with a pose remaps.
    pub fn set_pose(&mut self, bone: BoneId, pose: Pose) -> Result<(), RigError> {
        let kept = self.frames() - self.pose(bone).map_or(0, |old| old.0.len());
        if kept + pose.0.len() > MAX_RIG_FRAMES {
            return Err(RigError::TooManyFrames);
        }
        if let Some(old) = self.poses.get_mut(self.remap.index(bone) as usize) {
            *old = pose;
        } else {
            self.remap.set(bone, self.poses.len() as u32);
            self.poses.push(pose);
        }
        self.bake_paths(|capsule| capsule.bones.contains(&bone));
        Ok(())
    }

    /// The frames of all its poses together.
    pub fn frames(&self) -> usize {
        self.poses.iter().map(|pose| pose.0.len()).sum()
    }

    /// The first capsule with this tag.
    pub fn capsule(&self, tag: Tag) -> Option<&Capsule> {
        self.capsules.iter().find(|capsule| capsule.tag == tag)
    }

    /// A bone's pose, if it has one.
    pub fn pose(&self, bone: BoneId) -> Option<&Pose> {
        self.remap.resolve(bone, &self.poses)
    }

    /// Where a tag's capsule is at a time of the animation clock, whether or not the tag is open.
    /// It is `None` if there is no such capsule or either bone lacks a pose.
    pub fn locate(&self, tag: Tag, clock: DilatedTime) -> Option<Segment> {
        let capsule = self.capsule(tag)?;
        let end = |end: usize| {
            let pose = self.pose(capsule.bones[end])?;
            Some(pose.0.point_at(clock.into(), |bone| bone.place(capsule.points[end])))
        };
        Some(Segment { hilt: end(0)?, tip: end(1)? })
    }

    /// [`Self::locate`] by slot number, which is the tag less 1.
    ///
    /// This is what `ALuxTraceManager::GetTracePosition_Impl` at `0x1408D0BB0` was meant to answer.
    /// The game's own is stale and fails for every fighter, as does `GetTracePositionForPlayer` at
    /// `0x1403F4960`, which calls it.
    #[doc(alias = "GetTracePosition", alias = "GetTracePositionForPlayer")]
    pub fn trace_position(&self, slot: u32, clock: DilatedTime) -> Option<Segment> {
        let tag = u16::try_from(slot).ok()?.checked_add(1)?;
        self.locate(Tag::new(tag).ok()?, clock)
    }

    /// The same bits as [`Self::locate`], for a tag that has a slot.
    pub(crate) fn locate_slot(&self, tag: Tag, moment: Moment) -> Option<Segment> {
        let [hilt, tip] = self.paths[tag.slot_number()?].as_ref()?;
        Some(Segment {
            hilt: hilt.point_at(moment, |&point| point),
            tip: tip.point_at(moment, |&point| point),
        })
    }

    fn bake_paths(&mut self, changed: impl Fn(&Capsule) -> bool) {
        for number in 0..MAX_SLOTS {
            let Some(capsule) = self.capsule(Tag::of_slot(number)).filter(|capsule| changed(capsule)) else {
                continue;
            };
            if let [Some(a), Some(b)] = capsule.bones.map(|bone| self.pose(bone)) {
                let path = |pose: &Pose, point| pose.0.map(|bone| bone.place(point));
                self.paths[number] = Some([path(a, capsule.points[0]), path(b, capsule.points[1])]);
            }
        }
    }
}

impl Serialize for Rig {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let posed = |bone| Some((bone, self.pose(bone)?));
        let poses: Vec<_> = (0..=u8::MAX).map(BoneId).filter_map(posed).collect();
        (&self.capsules, poses).serialize(serializer)
    }
}
