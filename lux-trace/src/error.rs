use lux_core::OutOfRange;

use crate::limits::{MAX_CAPSULES, MAX_POSE_FRAME, MAX_RIG_FRAMES};
use crate::tag::TraceError;

/// A transform, a pose or a capsule that cannot be part of a rig.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// A number is NaN or too large.
    #[error("in the {what}, {range}")]
    OutOfRange {
        /// What the number is part of, such as `"position"`.
        what: &'static str,
        /// The number and its range.
        range: OutOfRange,
    },
    /// A capsule's tag is out of range.
    #[error(transparent)]
    Tag(#[from] TraceError),
    /// A quaternion of four zeros.
    #[error("the rotation is all zeros; write a quaternion as x, y, z, w, such as [0, 0, 0, 1] for no turn")]
    ZeroRotation,
    /// A pose of nothing.
    #[error("the pose has no keys; give it at least one")]
    NoKeys,
    /// Two keys share this frame.
    #[error("the pose has two keys on frame {0}; remove or move one")]
    RepeatedKey(u32),
    /// The pose runs to this frame, past [`MAX_POSE_FRAME`].
    #[error("the pose runs to frame {0}, past the limit of {MAX_POSE_FRAME}; shorten it, or loop it")]
    TooLong(u64),
    /// Past [`MAX_RIG_FRAMES`].
    #[error(
        "one fighter's poses have more than {MAX_RIG_FRAMES} frames in all; use fewer bones or shorter poses"
    )]
    TooManyFrames,
    /// Past [`MAX_CAPSULES`].
    #[error("a fighter has at most {MAX_CAPSULES} capsules; remove some")]
    TooManyCapsules,
}

/// Passes numbers that are within [`lux_core::MAX_MAGNITUDE`].
pub(crate) fn in_range<const N: usize>(
    what: &'static str,
    mut numbers: [f32; N],
) -> Result<[f32; N], RigError> {
    for number in &mut numbers {
        *number = OutOfRange::check(*number).map_err(|range| RigError::OutOfRange { what, range })?;
    }
    Ok(numbers)
}
