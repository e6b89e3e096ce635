//! A headless emulator of Soulcalibur VI's documented battle subsystems.
//!
//! ```text
//! inputs ─► the host decides how many steps this tick runs, and of which kind
//!             └─► Battle::step ─► Dispatcher ─► cue ledger ─► player ─► events
//! ```
//!
//! A [`Scenario`] holds the [`Content`] and what happens to it. An [`Emulator`] runs one tick by tick and
//! tells an [`Observer`] each [`Event`]. [`Battle`] is the state that is rolled back and hashed, and can
//! be stepped without a host. [`determinism`] checks snapshot code, Lux's or your own.

#![forbid(unsafe_code)]

mod battle;
mod content;
pub mod determinism;
mod event;
pub mod freeze;
mod host;
pub mod journal;
pub mod limits;
pub mod log_diff;
mod scenario;
pub mod setting_file;
pub mod stress;
mod subsystem;
pub mod timeline_page;

pub use battle::{
    AXIS_COUNT, AXIS_DECAY, Axes, Axis, Battle, Clocks, Dispatch, Dispatcher, DispatcherSlot, Fighter,
    Ignored, Input, Interference, MoveEndReason, MoveRefusal, MoveState, NoSuchAxis, Notice, StagedCommand,
    Taken, Toggle, Winner,
};
pub use content::{Content, Mode, MoveKey};
pub use event::{Event, EventKind, EventLine, Field, Summary};
pub use host::{
    Culprit, Emulator, LimitError, LoadError, Observer, SAVE_VERSION, TimedInput, TimedTool, Tool,
};
pub use scenario::{Expectation, Options, Scenario, ScenarioError, Tally, Unmet};
pub use subsystem::Subsystem;

/// Runs the Rust code that the manual shows.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/architecture.md")]
    struct Architecture;
    #[doc = include_str!("../docs/config.md")]
    struct Config;
}
