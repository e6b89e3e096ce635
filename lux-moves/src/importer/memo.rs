//! Spares a helper script its run when it must give what it gave before.
//!
//! A move calls the same helpers with the same arguments on every frame, and a change seldom concerns
//! more than one of them. A call that changed nothing and had no effect stands until its own horizon,
//! or until something that it read changes.

use rustc_hash::FxHashMap;

use super::horizon::Value;
use super::state::Places;

/// A real move makes a few dozen different calls. Past this many, new ones simply run.
pub const MAX_REMEMBERED: usize = 1024;

/// By a call's arguments, of which the first is the script's id.
pub type Memos = FxHashMap<Box<[Value]>, Memo>;

#[derive(Debug, Clone, Copy)]
pub struct Memo {
    pub returned: Returned,
    /// The first frame on which the call may go otherwise.
    pub until: i32,
    pub read: Places,
    /// The state's count of changes when the call ran.
    pub changes: u64,
    /// With these two, a call that is spared meets the limits of a run just as one that runs.
    pub instructions: u32,
    pub depth: usize,
}

/// How a script ended.
#[derive(Debug, Clone, Copy)]
pub struct Returned {
    pub value: Value,
    pub unwinds: bool,
}
