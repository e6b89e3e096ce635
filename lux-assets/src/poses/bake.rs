//! From a clip to one world transform for each bound node and frame.

use glam::{DAffine3, DMat4, DVec3, DVec4, Vec4};
use gltf::json::Node;
use gltf::json::animation::Property;
use gltf::json::validation::Checked;
use lux_core::TICKS_PER_SECOND;
use lux_trace::{BoneTransform, MAX_POSE_FRAME, MAX_RIG_FRAMES, Playback, Pose, RigError};
use rustc_hash::FxHashMap;

use super::accessor::{Accessors, MAX_CLIP_NUMBERS};
use super::curve::{Curve, ROTATION_WIDTH, VECTOR_WIDTH, rotation};
use super::document::{Clip, Document};
use super::error::{GltfProblem, entry, malformed, within};

/// The most that a clip's frames times the bound nodes and their ancestors can come to.
pub const MAX_NODE_SAMPLES: usize = 1 << 23;

/// A loop that is no whole number of frames long is baked up to this many times over, until it is.
const MAX_LAPS: u32 = 16;
/// A length in frames this close to a whole number is that number, rounded by the exporter.
const FRAME_TOLERANCE: f64 = 0.01;

/// A node whose transform is needed, with its curves.
struct Joint<'a> {
    node: &'a Node,
    /// A place in the list of joints, before this one's.
    parent: Option<usize>,
    translation: Option<Curve>,
    rotation: Option<Curve>,
    scale: Option<Curve>,
}

impl Joint<'_> {
    fn local(&self, time: f64) -> DAffine3 {
        let (translation, turn, scale) = match self.node.matrix {
            Some(matrix) => {
                let fixed = DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
                if [&self.translation, &self.rotation, &self.scale].iter().all(|curve| curve.is_none()) {
                    return fixed;
                }
                let (scale, turn, translation) = fixed.to_scale_rotation_translation();
                (translation, turn.into(), scale)
            }
            None => (
                self.node.translation.map_or(DVec3::ZERO, |numbers| numbers.map(f64::from).into()),
                self.node.rotation.map_or(DVec4::W, |numbers| Vec4::from(numbers.0).as_dvec4()),
                self.node.scale.map_or(DVec3::ONE, |numbers| numbers.map(f64::from).into()),
            ),
        };
        let vector =
            |curve: &Option<Curve>, rest| curve.as_ref().map_or(rest, |curve| curve.sample(time).truncate());
        let turn = self.rotation.as_ref().map_or(turn, |curve| curve.sample(time));
        DAffine3::from_scale_rotation_translation(
            vector(&self.scale, scale),
            rotation(turn),
            vector(&self.translation, translation),
        )
    }
}

/// The bound nodes and their ancestors, parents first.
struct Skeleton<'a> {
    joints: Vec<Joint<'a>>,
    /// From a node's index to its place in `joints`.
    places: FxHashMap<usize, usize>,
}

impl<'a> Skeleton<'a> {
    fn new(nodes: &'a [Node], bound: &[usize]) -> Result<Self, GltfProblem> {
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for child in node.children.iter().flatten() {
                if entry(&parents, "node", child.value())?.is_some_and(|other| other != parent) {
                    return Err(malformed(format!("node {child} has two parents")));
                }
                parents[child.value()] = Some(parent);
            }
        }
        let mut skeleton = Self { joints: Vec::new(), places: FxHashMap::default() };
        for &node in bound {
            let ancestors = std::iter::successors(Some(node), |&node| parents[node]);
            let new = ancestors.take_while(|node| !skeleton.places.contains_key(node));
            let new: Vec<_> = new.take(nodes.len() + 1).collect();
            if new.len() > nodes.len() {
                return Err(malformed(format!("the ancestors of node {node} form a cycle")));
            }
            for index in new.into_iter().rev() {
                let parent = parents[index].map(|parent| skeleton.places[&parent]);
                skeleton.places.insert(index, skeleton.joints.len());
                skeleton.joints.push(Joint {
                    node: &nodes[index],
                    parent,
                    translation: None,
                    rotation: None,
                    scale: None,
                });
            }
        }
        Ok(skeleton)
    }

    /// Gives the joints their curves, and returns the length of the whole clip in seconds.
    fn animate(&mut self, clip: &Clip, accessors: &mut Accessors) -> Result<f64, GltfProblem> {
        let (mut seconds, mut keys) = (0.0_f64, 0);
        for channel in &clip.channels {
            channel.target.require_plain(|node| self.places.contains_key(&node))?;
            let Some(node) = channel.target.node else { continue };
            let sampler = entry(&clip.samplers, "sampler", channel.sampler)?;
            seconds = seconds.max(accessors.read(sampler.input, 1)?.last().map_or(0.0, |&last| last.into()));
            let Some(&place) = self.places.get(&node) else { continue };
            let joint = &mut self.joints[place];
            let (curve, width) = match channel.target.path {
                Checked::Valid(Property::Translation) => (&mut joint.translation, VECTOR_WIDTH),
                Checked::Valid(Property::Rotation) => (&mut joint.rotation, ROTATION_WIDTH),
                Checked::Valid(Property::Scale) => (&mut joint.scale, VECTOR_WIDTH),
                Checked::Valid(Property::MorphTargetWeights) | Checked::Invalid => continue,
            };
            // Curves may share their arrays, and each one checks its keys.
            keys += curve.insert(Curve::read(sampler, width, accessors)?).keys();
            within(keys, MAX_CLIP_NUMBERS, "keys in the clip")?;
        }
        Ok(seconds)
    }
}

/// Which time of the clip each baked frame shows.
struct Timetable {
    seconds: f64,
    last_frame: u32,
    laps: u32,
}

impl Timetable {
    fn new(seconds: f64, playback: Playback, most_frames: usize) -> Result<Self, RigError> {
        let frames = seconds * f64::from(TICKS_PER_SECOND);
        let whole = (frames - FRAME_TOLERANCE).ceil();
        if whole > MAX_POSE_FRAME.into() {
            return Err(RigError::TooLong(whole as u64));
        }
        if playback == Playback::Hold {
            return Ok(Self { seconds, last_frame: whole as u32, laps: 1 });
        }
        let length = |laps: u32| frames * f64::from(laps);
        let drift = |laps: u32| (length(laps) - libm::round(length(laps))).abs().max(FRAME_TOLERANCE);
        let fits = |&laps: &u32| libm::round(length(laps)) < most_frames.min(MAX_POSE_FRAME as usize) as f64;
        let laps = (1..=MAX_LAPS).filter(fits).min_by(|&a, &b| drift(a).total_cmp(&drift(b))).unwrap_or(1);
        Ok(Self { seconds, last_frame: libm::round(length(laps)) as u32, laps })
    }

    fn time(&self, frame: u32) -> f64 {
        if frame == self.last_frame {
            return self.seconds;
        }
        let lap = u64::from(frame) * u64::from(self.laps) / u64::from(self.last_frame);
        let lap_start = lap as f64 * f64::from(self.last_frame) / f64::from(self.laps);
        (f64::from(frame) - lap_start) / f64::from(TICKS_PER_SECOND)
    }
}

/// A pose for each of the `bound` nodes.
pub(super) fn bake(
    document: &Document,
    accessors: &mut Accessors,
    clip: Option<&Clip>,
    playback: Playback,
    bound: &[usize],
) -> Result<Vec<Pose>, GltfProblem> {
    let mut skeleton = Skeleton::new(&document.nodes, bound)?;
    let seconds = clip.map_or(Ok(0.0), |clip| skeleton.animate(clip, accessors))?;
    let most_frames =
        (MAX_RIG_FRAMES / bound.len().max(1)).min(MAX_NODE_SAMPLES / skeleton.joints.len().max(1));
    let timetable = Timetable::new(seconds, playback, most_frames)?;
    let frames = timetable.last_frame as usize + 1;
    within(frames, most_frames, "frames, which is the limit for these bones")?;

    let mut tracks: Vec<_> = bound.iter().map(|_| Vec::with_capacity(frames)).collect();
    let mut world: Vec<DAffine3> = Vec::with_capacity(skeleton.joints.len());
    for frame in 0..=timetable.last_frame {
        let time = timetable.time(frame);
        world.clear();
        for joint in &skeleton.joints {
            let local = joint.local(time);
            world.push(joint.parent.map_or(local, |parent| world[parent] * local));
        }
        for (track, &node) in tracks.iter_mut().zip(bound) {
            let transform = BoneTransform::from_battle_space(&world[skeleton.places[&node]]);
            track.push(transform.map_err(|error| GltfProblem::Transform { node, frame, error })?);
        }
    }
    Ok(tracks.into_iter().map(|track| Pose::baked(track, playback)).collect::<Result<_, _>>()?)
}
