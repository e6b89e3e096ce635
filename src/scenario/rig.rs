//! Builds a fighter's capsules and poses.

use lux_assets::poses;
use lux_trace::{BoneId, BoneTransform, Capsule, Keyframe, Playback, Pose, Rig, Tag};

use super::ScenarioError;
use super::document::Place;
use super::file::{BoneFile, CapsuleFile, FighterFile, PoseFile};
use super::loader::Loader;

impl Loader<'_> {
    pub(super) fn load_rig(&mut self, place: Place<'_>, written: &FighterFile) -> Result<Rig, ScenarioError> {
        let mut rig = Rig::default();
        if let Some(pose) = &written.pose {
            for (bone, posed) in self.load_clip(place.key("pose"), pose)? {
                set_pose(&mut rig, place.key("pose"), bone, posed)?;
            }
        }
        for (name, bone) in &written.bones {
            let place = place.key("bones").key(name);
            set_pose(&mut rig, place, place.check(name.parse())?, pose(place, bone)?)?;
        }
        for (index, written) in written.capsules.iter().enumerate() {
            let place = place.key("capsules").item(index);
            let capsule = capsule(place, written)?;
            place.check(rig.add_capsule(capsule))?;
            if let Some(bone) = capsule.bones().into_iter().find(|&bone| rig.pose(bone).is_none()) {
                self.warn(
                    place,
                    format_args!("bone {bone} has no pose, so this capsule has no position; give it one"),
                );
            }
        }
        Ok(rig)
    }

    fn load_clip(
        &mut self,
        place: Place<'_>,
        written: &PoseFile,
    ) -> Result<Vec<(BoneId, Pose)>, ScenarioError> {
        let path = self.find_file(place.key("gltf"), &written.gltf)?;
        let bones = written
            .bones
            .iter()
            .map(|(bone, node)| Ok((place.key("bones").key(bone).check(bone.parse())?, &node.0)));
        let bones = bones.collect::<Result<Vec<_>, ScenarioError>>()?;
        let clip = written.clip.as_ref().map(|clip| clip.0.as_str());
        let loaded = place.check(poses::load(&path, clip, playback(written.loops), &bones))?;
        self.files.extend(loaded.files);
        Ok(loaded.poses)
    }
}

fn playback(loops: bool) -> Playback {
    if loops { Playback::Loop } else { Playback::Hold }
}

fn set_pose(rig: &mut Rig, place: Place<'_>, bone: BoneId, pose: Pose) -> Result<(), ScenarioError> {
    if rig.pose(bone).is_some() {
        return Err(place.error(format_args!("bone {bone} has two poses; keep one")));
    }
    place.check(rig.set_pose(bone, pose))
}

fn pose(place: Place<'_>, bone: &BoneFile) -> Result<Pose, ScenarioError> {
    let position = bone.position.unwrap_or([0.0; 3]);
    let rotation = bone.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
    let scale = bone.scale.unwrap_or([1.0; 3]);
    if bone.keyframes.is_empty() {
        return place.check(BoneTransform::from_trs(position, rotation, scale).map(Pose::still));
    }
    let place = place.key("keyframes");
    let keys = bone.keyframes.iter().enumerate().map(|(index, key)| {
        let key = Keyframe::new(
            key.frame,
            key.position.unwrap_or(position),
            key.rotation.unwrap_or(rotation),
            key.scale.unwrap_or(scale),
        );
        place.item(index).check(key)
    });
    place.check(Pose::keyframed(&keys.collect::<Result<Vec<_>, _>>()?, playback(bone.loops)))
}

fn capsule(place: Place<'_>, written: &CapsuleFile) -> Result<Capsule, ScenarioError> {
    let tag = place.key("tag").check(Tag::parse_number(&written.tag.0))?;
    let tag = place.key("tag").check(Tag::new(tag))?;
    let bone_a = place.key("bone_a").check(written.bone_a.0.parse())?;
    let bone_b = place.key("bone_b").check(written.bone_b.0.parse())?;
    place.check(Capsule::new(tag, bone_a, written.offset_a, bone_b, written.offset_b))
}
