//! How much a host can be asked for.

/// The ticks of a run, and its frames with all that fast-forward adds: 74 hours of play. An
/// animation clock is an `f32`, which stops counting whole frames at 2²⁴.
pub const MAX_TICKS: u32 = 16_000_000;

/// How deep a rollback may be, and how far behind the newest frame rewinds may get: one minute.
pub const MAX_DEPTH: u32 = 3_600;

/// The side effects that one step may have.
pub const MAX_STEP_EFFECTS: usize = 1 << 20;

/// The inputs that a host holds at once.
pub const MAX_HELD_INPUTS: usize = 1 << 22;

/// The bytes of a command's notation.
pub const MAX_COMMAND_BYTES: usize = 56;
