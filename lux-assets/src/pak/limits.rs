//! The bounds on a pak. It may be of any size.

use crate::files::MIB;

/// The most bytes of its index.
pub const MAX_INDEX_BYTES: u64 = 128 * MIB;

/// The most files in it.
pub const MAX_FILES: u32 = 500_000;

/// The most characters of its mount point, and of the name of a file.
pub const MAX_NAME_CHARACTERS: u32 = 1024;

/// The most bytes of one compressed block, unpacked. UnrealPak makes blocks of 64 KiB.
pub const MAX_BLOCK_BYTES: u64 = 16 * MIB;

/// The most bytes that [`Pak::verify`](super::Pak::verify) reads.
pub const MAX_VERIFIED_BYTES: u64 = 32 * MIB;
