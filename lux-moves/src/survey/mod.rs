//! Reads every branch of a move's script at once.
//!
//! The live machine takes one path a frame. To play each branch of each move would take minutes, so a
//! survey walks each kind of run once, with the frame and the match left open, and notes the condition
//! under which each thing happens.

pub mod action;
mod calls;
pub mod clock;
mod logic;
mod memory;
pub mod names;
pub mod outline;
mod values;
mod walk;
mod wording;
