//! Builds a fighter's capsules and poses.

use lux_assets::poses;
use lux_battle::MoveKey;
use lux_trace::{
    BoneId, BoneTransform, Capsule, Keyframe, MAX_CAPSULES, MAX_RIG_FRAMES, Playback, Pose, Rig, RigError,
    Tag,
};

use super::ScenarioError;
use super::document::Place;
use super::file::{BoneFile, CapsuleFile, FighterFile, NameOrNumber, PoseFile};
use super::reading::Reading;

/// Where a move is named, the move, and the fighter's rig during it.
type MoveRig<'a> = (Place<'a>, MoveKey, Rig);

/// A fighter's rig as written. Baking a pose is costly, so both fighters' are checked first.
pub(super) struct RigPlan<'a> {
    bones: Vec<(Place<'a>, BoneId, Motion)>,
    capsules: Vec<(Place<'a>, Capsule)>,
}

impl<'a> RigPlan<'a> {
    pub(super) fn read(fighter: Place<'a>, written: &FighterFile) -> Result<Self, ScenarioError> {
        let (mut bones, mut frames) = (Vec::new(), 0);
        for (name, place) in fighter.entries_of("bones")? {
            let (id, bone) = (place.check(name.parse())?, place.read::<BoneFile>()?);
            if bones.iter().any(|&(_, other, _)| other == id) {
                return Err(two_poses(place, id));
            }
            let motion = Motion::read(place, &bone)?;
            frames += 1 + bone.keyframes.iter().map(|key| key.frame as usize).max().unwrap_or(0);
            if frames > MAX_RIG_FRAMES {
                return Err(place.error(RigError::TooManyFrames));
            }
            bones.push((place, id, motion));
        }
        let list = fighter.key("capsules");
        if written.capsules.len() > MAX_CAPSULES {
            return Err(list.item(MAX_CAPSULES).error(RigError::TooManyCapsules));
        }
        let capsules = written.capsules.iter().enumerate().map(|(index, written)| {
            let place = list.item(index);
            Ok((place, capsule(place, written)?))
        });
        Ok(Self { bones, capsules: capsules.collect::<Result<_, ScenarioError>>()? })
    }

    /// The fighter's own rig, and one for each move that a clip is tied to.
    pub(super) fn build(
        self,
        reading: &mut Reading<'_>,
        fighter: Place<'a>,
        clips: &[PoseFile],
    ) -> Result<(Rig, Vec<MoveRig<'a>>), ScenarioError> {
        let clips = || clips.iter().enumerate().map(|(index, clip)| (fighter.key("pose").item(index), clip));
        let mut rig = Rig::default();
        for (place, clip) in clips().filter(|(_, clip)| clip.tied_to.is_none()) {
            for (bone, posed) in load_clip(reading, place, clip)? {
                set_pose(&mut rig, place, bone, posed)?;
            }
        }
        for (place, id, motion) in self.bones {
            set_pose(&mut rig, place, id, motion.bake(place)?)?;
        }
        self.capsules.iter().try_for_each(|&(place, capsule)| place.check(rig.add_capsule(capsule)))?;

        let (mut tied, mut frames) = (Vec::<MoveRig<'a>>::new(), rig.frames());
        for (place, clip) in clips() {
            let Some(NameOrNumber(name)) = &clip.tied_to else { continue };
            let (key, mut own) = (MoveKey::parse(name), rig.clone());
            if tied.iter().any(|(_, other, _)| *other == key) {
                return Err(place
                    .key("move")
                    .error(format_args!("the move `{name}` has two clips; keep one")));
            }
            for (bone, posed) in load_clip(reading, place, clip)? {
                place.check(own.set_pose(bone, posed))?;
            }
            frames += own.frames();
            if frames > MAX_RIG_FRAMES {
                return Err(place.error(RigError::TooManyFrames));
            }
            tied.push((place.key("move"), key, own));
        }

        let rigs = || tied.iter().map(|(_, _, rig)| rig).chain([&rig]);
        for (place, capsule) in self.capsules {
            if let Some(bone) =
                capsule.bones().into_iter().find(|&bone| rigs().all(|rig| rig.pose(bone).is_none()))
            {
                reading.warn(
                    place,
                    format_args!("bone {bone} has no pose, so this capsule has no position; give it one"),
                );
            }
        }
        Ok((rig, tied))
    }
}

fn load_clip(
    reading: &mut Reading<'_>,
    place: Place<'_>,
    written: &PoseFile,
) -> Result<Vec<(BoneId, Pose)>, ScenarioError> {
    let path = reading.find_file(place.key("gltf"), &written.gltf)?;
    let mut bones = Vec::new();
    for (name, place) in place.entries_of("bones")? {
        let bone = place.check(name.parse())?;
        if bones.iter().any(|&(other, _)| other == bone) {
            return Err(two_poses(place, bone));
        }
        bones.push((bone, place.read::<NameOrNumber>()?.0));
    }
    let clip = written.clip.as_ref().map(|clip| clip.0.as_str());
    let loaded = place.check(poses::load(&path, clip, playback(written.loops), &bones))?;
    reading.files.extend(loaded.files);
    Ok(loaded.poses)
}

fn playback(loops: bool) -> Playback {
    if loops { Playback::Loop } else { Playback::Hold }
}

fn two_poses(place: Place<'_>, bone: BoneId) -> ScenarioError {
    place.error(format_args!("bone {bone} has two poses; keep one"))
}

fn set_pose(rig: &mut Rig, place: Place<'_>, bone: BoneId, pose: Pose) -> Result<(), ScenarioError> {
    if rig.pose(bone).is_some() {
        return Err(two_poses(place, bone));
    }
    place.check(rig.set_pose(bone, pose))
}

/// A bone's pose before it is baked.
enum Motion {
    Still(BoneTransform),
    Keyframed(Vec<Keyframe>, Playback),
}

impl Motion {
    fn read(place: Place<'_>, bone: &BoneFile) -> Result<Self, ScenarioError> {
        let position = bone.position.unwrap_or([0.0; 3]);
        let rotation = bone.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        let scale = bone.scale.unwrap_or([1.0; 3]);
        if bone.keyframes.is_empty() {
            return place.check(BoneTransform::from_trs(position, rotation, scale).map(Self::Still));
        }
        let list = place.key("keyframes");
        let keys = bone.keyframes.iter().enumerate().map(|(index, key)| {
            let key = Keyframe::new(
                key.frame,
                key.position.unwrap_or(position),
                key.rotation.unwrap_or(rotation),
                key.scale.unwrap_or(scale),
            );
            list.item(index).check(key)
        });
        Ok(Self::Keyframed(keys.collect::<Result<_, _>>()?, playback(bone.loops)))
    }

    fn bake(self, place: Place<'_>) -> Result<Pose, ScenarioError> {
        match self {
            Self::Still(transform) => Ok(Pose::still(transform)),
            Self::Keyframed(keys, playback) => place.key("keyframes").check(Pose::keyframed(&keys, playback)),
        }
    }
}

fn capsule(place: Place<'_>, written: &CapsuleFile) -> Result<Capsule, ScenarioError> {
    let tag = place.key("tag").check(Tag::parse_number(&written.tag.0))?;
    let tag = place.key("tag").check(Tag::new(tag))?;
    let bone_a = place.key("bone_a").check(written.bone_a.0.parse())?;
    let bone_b = place.key("bone_b").check(written.bone_b.0.parse())?;
    place.check(Capsule::new(tag, bone_a, written.offset_a, bone_b, written.offset_b))
}
