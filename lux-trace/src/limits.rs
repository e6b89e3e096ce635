//! How much of each thing a fighter can have.

/// The highest tag of a capsule or a trail.
pub const MAX_TAG: u8 = 63;

/// Tags from 1 to this open a slot.
pub const MAX_SLOTS: usize = 9;

/// The most trails of one fighter, fading ones included.
pub const MAX_TRAILS: usize = 16;

/// The most capsules of one fighter.
pub const MAX_CAPSULES: usize = 256;

/// The last frame that a pose can have: half an hour.
pub const MAX_POSE_FRAME: u32 = 108_000;

/// The most frames of all one fighter's poses together, which take 64 bytes each.
pub const MAX_RIG_FRAMES: usize = 1 << 20;
