//! Soulcalibur VI's battle as a plain value, and a host that rolls it back. It reads no file.
//!
//! ```text
//! inputs ─► the host decides how many steps this tick runs, and of which kind
//!             └─► Battle::step ─► Dispatcher ─► cue ledger ─► player ─► events
//! ```
//!
//! A [`ContentBuilder`] makes the [`Content`], which never changes. A [`Host`] runs a battle on it tick
//! by tick, takes inputs and their corrections in between, and tells an [`Observer`] each [`Event`].
//! [`Battle`] is the state that is rolled back and hashed, and can be stepped without a host.
//!
//! The crates whose types these use are here too, as [`lux_core`] and so on.

#![forbid(unsafe_code)]

mod battle;
mod command_text;
mod content;
mod event;
mod field;
mod host;
pub mod limits;
mod move_key;
mod subsystem;
mod tool;

pub use battle::{
    AXIS_COUNT, AXIS_DECAY, Axes, Axis, Battle, Clocks, Dispatch, Dispatcher, DispatcherSlot, Fighter,
    Ignored, Input, Interference, MoveEndReason, MoveRefusal, MoveState, NoSuchAxis, Notice, Questions,
    StagedCommand, Taken, Toggle, Winner,
};
pub use command_text::{BadCommand, CommandText};
pub use content::{Content, ContentBuilder, ContentError, ContentWarning, Mode, Sheet};
pub use event::{Event, EventKind, EventLine, Summary, vocabulary};
pub use field::Field;
pub use host::{
    Capacity, Host, InputError, Inputs, LoadError, Observer, Options, SAVE_VERSION, SetupError, Source,
};
pub use lux_core::{Frame, Side, Tick};
pub use move_key::MoveKey;
pub use subsystem::Subsystem;
pub use tool::Tool;
pub use {lux_audio_sim, lux_core, lux_datatable, lux_moves, lux_trace};
