//! The bounds on a bank's tables. Its audio may be of any size.

use crate::files::MIB;

/// The most rows of one table. The format numbers cues and waveforms with 16 bits.
pub const MAX_ROWS: u32 = 1 << 16;

/// The most bytes of one inner table, and of all cue names together.
pub const MAX_TABLE_BYTES: u64 = 16 * MIB;

/// How far into a `.uexp` its bank may start.
pub const MAX_WRAPPER_BYTES: u64 = 16 * MIB;

/// The same for a `.uexp` in a pak whose path lacks the word `Sound`. A pak may hold gigabytes of textures.
pub const MAX_PACKED_WRAPPER_BYTES: u64 = 4096;

/// The most links and track commands that are followed for all the cues of a bank. A plain cue takes six.
pub const MAX_LINKS: usize = 1 << 22;
