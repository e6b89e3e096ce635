//! How much a scenario may ask for. Past a limit, Lux refuses before it runs anything.

use lux_assets::files::MIB;

/// The size of a scenario file.
pub const MAX_SCENARIO_BYTES: u64 = 16 * MIB;

/// The keys and values of a scenario file together, which bounds the memory that parsing takes. It
/// leaves room for some 200,000 `[[input]]` tables.
pub const MAX_SCENARIO_ITEMS: usize = 2_000_000;

/// The moves that a scenario authors. A fighter of the game has a few thousand.
pub const MAX_MOVES: usize = 1 << 17;

/// The expectations of a scenario.
pub const MAX_EXPECTATIONS: usize = 1 << 17;

/// The ticks of a run, and its frames with all that fast-forward adds: 74 hours of play. An
/// animation clock is an `f32`, which stops counting whole frames at 2²⁴.
pub const MAX_TICKS: u32 = 16_000_000;

/// The steps of a run, with all that rollbacks rerun.
pub const MAX_STEPS: u64 = 128_000_000;

/// How deep a rollback may be, and how far behind the newest frame rewinds may get: one minute.
pub const MAX_DEPTH: u32 = 3_600;

/// The side effects that one step may have.
pub const MAX_STEP_EFFECTS: usize = 1 << 20;

/// The size of a saved state, which holds a snapshot for each frame of its rollback window.
pub const MAX_SAVE_BYTES: u64 = 16 * MIB;
