use lux_core::OutOfRange;
use lux_core::names::{self, BadId, UnknownName};

use crate::{MAX_CAPSULES, MAX_POSE_FRAME, MAX_RIG_FRAMES, MAX_SLOTS, MAX_TAG, MAX_TRAILS, Tag, TrailKind};

/// A request, or a part of one, that could not be taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    /// Nothing was opened or closed.
    #[error("tag {0} names no trace; use a tag from 1 to {MAX_TAG}")]
    BadTag(u16),
    /// The tag can have a trail, but no slot.
    #[error("tag {0} has no slot; only tags 1 to {MAX_SLOTS} do")]
    NoSlot(Tag),
    /// The slot and the trail opened all the same, with the kind [`TrailKind::Auto`].
    #[error("trail kind {0} is unknown, so `auto` is used; kinds go from 0 to {last}", last = TrailKind::ALL.len() - 1)]
    BadKind(u16),
    /// The slot opened all the same, but the trail did not.
    #[error("tag {0} gets no trail, as this fighter has {MAX_TRAILS} already")]
    TooManyTrails(Tag),
}

/// A transform, a pose or a capsule that cannot be part of a rig.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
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
#[inline]
pub(crate) fn in_range<const N: usize>(
    what: &'static str,
    mut numbers: [f32; N],
) -> Result<[f32; N], RigError> {
    for number in &mut numbers {
        *number = OutOfRange::check(*number).map_err(|range| RigError::OutOfRange { what, range })?;
    }
    Ok(numbers)
}

/// Text that is neither the name nor the number of a bone, a part or a trail kind.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// No such name.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// No such number.
    #[error("there is no {what} {number}; use a name, or a number from 0 to {last}")]
    Number {
        /// What was wanted, such as `"bone"`.
        what: &'static str,
        /// The number as written.
        number: String,
        /// The highest number that is allowed.
        last: u16,
    },
}

/// Reads a number up to `last`, or the place of a name in `choices`.
pub(crate) fn name_or_number(
    what: &'static str,
    text: &str,
    choices: &[&str],
    last: u16,
) -> Result<u16, NameError> {
    let text = text.trim();
    match names::parse_id::<u16>(text) {
        Ok(number) if number <= last => Ok(number),
        Ok(_) | Err(BadId::OutOfRange(_)) => Err(NameError::Number { what, number: text.into(), last }),
        Err(BadId::NotANumber(_)) => match choices.iter().position(|name| names::same(name, text)) {
            Some(place) => Ok(place as u16),
            None => Err(UnknownName::new(what, text, choices.iter().copied()).into()),
        },
    }
}
