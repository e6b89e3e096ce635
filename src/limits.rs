//! How much a scenario may ask for. Past a limit, Lux refuses before it runs anything.

use lux_assets::files::MIB;
pub use lux_battle::limits::*;

/// The size of a scenario file.
pub const MAX_SCENARIO_BYTES: u64 = 16 * MIB;

/// The keys and values of a scenario file together, which bounds the memory that parsing takes. It
/// leaves room for some 200,000 `[[input]]` tables.
pub const MAX_SCENARIO_ITEMS: usize = 2_000_000;

/// The moves that a scenario authors. A fighter of the game has a few thousand.
pub const MAX_MOVES: usize = 1 << 17;

/// The expectations of a scenario.
pub const MAX_EXPECTATIONS: usize = 1 << 17;

/// The steps of a run, with all that rollbacks rerun.
pub const MAX_STEPS: u64 = 128_000_000;

/// The size of a saved state, which holds a snapshot for each frame of its rollback window.
pub const MAX_SAVE_BYTES: u64 = 64 * MIB;
