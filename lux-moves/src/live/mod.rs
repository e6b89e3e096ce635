//! Two fighters whose scripts run on every step.

pub mod contact;
mod effects;
pub mod fight;
pub mod fighter;
mod flags;
mod functions;
pub mod happening;
mod history;
pub mod lane;
mod moments;
mod motions;
mod plans;
mod questions;
mod readings;
mod shortcuts;
mod turn;
pub mod world;
