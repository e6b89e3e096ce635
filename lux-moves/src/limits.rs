//! The bounds on a move file, each far above what the game's own files need.

/// The largest move file. The game's are about 1 MiB.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The most instructions in one run of a move's script. The game's take about 2,000.
pub const MAX_RUN_INSTRUCTIONS: u32 = 100_000;

/// The most scripts that may be running inside each other. The game's nest 5 deep.
pub const MAX_DEPTH: usize = 32;

/// The most values on one script's stack.
pub const MAX_STACK: usize = 64;

/// The variables that a script has to itself, from 0x100 on.
pub const OWN_VARIABLES: usize = 48;

/// The most work, counted in instructions, that one [`Survey`](crate::Survey) does before it refuses
/// further moves.
pub const MAX_FILE_WORK: u64 = 100_000_000;
