//! Readers for move files, cue sheets and glTF poses.

#![forbid(unsafe_code)]

pub mod acb;
pub mod files;
pub mod khd;
pub mod mod_check;
pub mod poses;
