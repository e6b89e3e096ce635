//! Two fighters whose scripts run on every step.

pub mod contact;
mod effects;
pub mod fight;
pub mod fighter;
pub mod flags;
mod functions;
pub mod happening;
mod history;
pub mod lane;
mod moments;
mod motions;
mod plans;
pub mod probe;
mod questions;
mod readings;
mod shortcuts;
mod turn;
pub mod world;

pub use history::meets;
