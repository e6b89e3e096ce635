//! The tuned interpreter. It translates scripts as they first run, and keeps only what is not known then.
//!
//! The [`walk`] goes through a script with symbolic values. Constants, jumps and
//! answers that cannot change all vanish, and what is left becomes a graph of tests and actions, the
//! [`code`]. Each edge knows how many of the file's instructions it stands for, so limits and faults
//! come exactly where the plain interpreter has them. [`run`] follows the graph, and walks on from
//! any edge that it has not taken before.

pub mod code;
pub mod host;
mod liveness;
pub mod pool;
pub mod run;
pub mod value;
mod walk;
