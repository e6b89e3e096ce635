//! A headless emulator of Soulcalibur VI's documented battle subsystems.

#![forbid(unsafe_code)]

pub mod journal;
pub mod setting_file;
pub mod stress;
pub mod timeline_page;
