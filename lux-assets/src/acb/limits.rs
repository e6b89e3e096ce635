//! The bounds on a bank's tables. Its audio may be of any size.

use crate::files::MIB;

/// The most rows of one table. The format numbers cues and waveforms with 16 bits.
pub const MAX_ROWS: u32 = 1 << 16;

/// The most bytes of one table's columns, rows and strings, and of all cue names together.
pub const MAX_TABLE_BYTES: u64 = 16 * MIB;

/// How far into a `.uexp` its bank may start.
pub const MAX_WRAPPER_BYTES: u64 = 16 * MIB;
