//! Move files: the layout, the machine, and the timelines that come out.

#[path = "../support/khd.rs"]
mod builder;
mod samples;
