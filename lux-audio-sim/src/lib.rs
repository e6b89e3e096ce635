//! Soulcalibur VI's cue scheduling and audio routing, and a cue ledger for rollback.

#![forbid(unsafe_code)]

pub mod audit;
pub mod ledger;
mod request;
pub mod sound_path;

pub use request::{CueRequest, Family};
