//! Bone poses from glTF 2.0 files (`.glb` and `.gltf`), such as Blender exports.
//!
//! A clip is sampled at 60 Hz and taken from glTF's metres with Y up to Unreal's centimetres with Z
//! up. Only nodes, animations and the buffers that they use are read: never an image or a mesh.

mod accessor;
mod bake;
mod curve;
mod document;
mod error;
mod source;

use std::path::{Path, PathBuf};

pub use accessor::{MAX_CLIP_BYTES, MAX_CLIP_NUMBERS};
pub use bake::MAX_NODE_SAMPLES;
pub use document::{MAX_BUFFERS, MAX_JSON_OBJECTS, MAX_JSON_VALUES};
pub use error::{GltfError, GltfProblem};
pub use lux_core::names::UnknownName;
pub use lux_trace::{BoneId, Playback, Pose, RigError};
pub use source::MAX_JSON_BYTES;

use accessor::Accessors;
use source::Source;

/// What [`load`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GltfPoses {
    /// A pose for each bone that was asked for, in that order.
    pub poses: Vec<(BoneId, Pose)>,
    /// Every file that the poses come from: the glTF file first, then the buffers that it names.
    pub files: Vec<PathBuf>,
}

/// Bakes one clip for the bones that are bound to the file's nodes.
///
/// The clip and each node go by name or, failing that, by index. Without `clip` the file's only
/// clip plays, and a file with no clip gives its rest pose.
pub fn load(
    path: &Path,
    clip: Option<&str>,
    playback: Playback,
    bones: &[(BoneId, impl AsRef<str>)],
) -> Result<GltfPoses, GltfError> {
    let load = || {
        let source = Source::read(path)?;
        let find = |(bone, node): &(BoneId, _)| source.document.find_node(*bone, AsRef::as_ref(node));
        let nodes = bones.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let clip = source.document.find_clip(clip)?;
        let poses = bake::bake(&source.document, &mut Accessors::new(&source), clip, playback, &nodes)?;
        Ok(GltfPoses {
            poses: bones.iter().map(|(bone, _)| *bone).zip(poses).collect(),
            files: source.files(),
        })
    };
    load().map_err(|problem| GltfError { path: path.to_owned(), problem })
}
