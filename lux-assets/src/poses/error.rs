use std::path::PathBuf;

use lux_core::names::UnknownName;
use lux_trace::{BoneId, RigError};

use crate::files::{FileError, FileProblem};

/// A glTF file that gives no poses.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
#[non_exhaustive]
pub struct GltfError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub problem: GltfProblem,
}

/// The cause of a [`GltfError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GltfProblem {
    /// The file itself could not be read.
    #[error(transparent)]
    File(FileProblem),
    /// A buffer in a file of its own could not be read.
    #[error("its buffer {0}")]
    Buffer(FileError),
    /// The file breaks the format in this way.
    #[error("it is not valid glTF 2.0: {0}; export it again as .glb or .gltf")]
    Malformed(String),
    /// The clip depends on this extension, or may.
    #[error(
        "it needs the extension `{0}`, which Lux does not read; export it again without that, and without compression"
    )]
    Extension(String),
    /// The file cannot be read as anything older than this version.
    #[error("its `minVersion` is {0}, and Lux reads glTF 2.0; export it again as that")]
    MinVersion(String),
    /// The file is past one of this module's limits.
    #[error("it has more than {limit} {what}; export one shorter clip as .glb, or bind fewer bones")]
    TooLarge {
        /// What there are too many of.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// A bone is bound to a node that the file lacks.
    #[error("for bone {bone}, {unknown}")]
    UnknownNode {
        /// The bone.
        bone: BoneId,
        /// The name, and the nearest ones.
        unknown: Box<UnknownName>,
    },
    /// The file lacks the clip.
    #[error(transparent)]
    UnknownClip(Box<UnknownName>),
    /// No clip was named, and the file has several. These are the first of them.
    #[error("it has several clips, so say which one with `clip`: {}", .0.join(", "))]
    ClipNeeded(Vec<String>),
    /// Two nodes or two clips answer to one name.
    #[error("{what}s {} and {} are both named `{name}`; give the index in place of the name", indices[0], indices[1])]
    Ambiguous {
        /// `"node"` or `"clip"`.
        what: &'static str,
        /// The name.
        name: String,
        /// The first two that have it.
        indices: [usize; 2],
    },
    /// A node's pose is out of range.
    #[error("node {node} on frame {frame}, in centimetres: {error}")]
    Transform {
        /// The node's index.
        node: usize,
        /// The frame.
        frame: u32,
        /// What is wrong with it.
        error: RigError,
    },
    /// The clip is too long.
    #[error(transparent)]
    Pose(#[from] RigError),
}

pub(super) fn malformed(how: impl ToString) -> GltfProblem {
    GltfProblem::Malformed(how.to_string())
}

/// An entry of one of the file's lists.
pub(super) fn entry<'a, T>(list: &'a [T], what: &str, index: usize) -> Result<&'a T, GltfProblem> {
    list.get(index).ok_or_else(|| malformed(format!("it refers to {what} {index}, which it lacks")))
}

/// Passes a count that is within its limit.
pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), GltfProblem> {
    if count <= limit { Ok(()) } else { Err(GltfProblem::TooLarge { what, limit }) }
}
