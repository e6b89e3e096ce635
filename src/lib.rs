//! A headless emulator of Soulcalibur VI's documented battle subsystems.
//!
//! This is the front door. A [`Scenario`] is [`Content`] and what happens to it, read from TOML, and an
//! [`Emulator`] plays one on a [`Host`]. [`determinism`] checks snapshot code, Lux's or your own, and
//! [`stress`] audits sound under a bad connection. [`network`] and [`bot`] make a match an online one.
//!
//! All of `lux-battle` is here too, and so are the crates whose types these use, as [`lux_core`] and so
//! on. One dependency is enough.

#![forbid(unsafe_code)]

pub mod bot;
pub mod determinism;
mod dice;
mod emulator;
pub mod freeze;
pub mod journal;
pub mod limits;
pub mod log_diff;
pub mod network;
mod scenario;
pub mod setting_file;
pub mod stress;

pub use emulator::Emulator;
pub use lux_assets;
pub use lux_battle::*;
pub use scenario::reach::{Culprit, LimitError};
pub use scenario::{
    Expectation, MoveEffect, Scenario, ScenarioError, Tally, TimedInput, TimedTool, Unjudged, Unmet,
};

/// Runs the Rust code that the manual shows.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/architecture.md")]
    struct Architecture;
    #[doc = include_str!("../docs/config.md")]
    struct Config;
}
