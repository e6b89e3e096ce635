//! The work that the benchmarks time, and that the tests hold to the same answers.

#![allow(dead_code, reason = "each benchmark and test uses its own part of this")]

pub mod battle;
pub mod live;
pub mod netplay;
pub mod rollback;
pub mod scheduler;
pub mod trace;
pub mod tree;
