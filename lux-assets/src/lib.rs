//! Readers for move files, cue sheets, paks and glTF poses, and the sound mod checker.

#![forbid(unsafe_code)]

pub mod acb;
pub mod files;
pub mod khd;
pub mod mod_check;
pub mod pak;
pub mod poses;
mod stored;
