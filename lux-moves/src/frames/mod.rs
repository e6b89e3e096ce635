//! Commands tried out on the live machine: their timing, their frame data, and a file's whole list.

pub mod data;
pub mod move_list;
mod rehearsal;
mod timing;
pub mod trainer;
