//! Translated code for each of the threads that share a file.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard};

use super::code::Code;

/// Any further thread that runs the same file at the same moment uses the plain interpreter.
const THREADS: usize = 128;

thread_local!(static LAST_USED: Cell<usize> = const { Cell::new(0) });

pub struct Pool(Box<[Mutex<Option<Code>>]>);

impl Pool {
    /// It has room for one thread. Each further one makes its own when it first finds that in use.
    pub fn new() -> Self {
        Self((0..THREADS).map(|index| Mutex::new((index == 0).then(Code::new))).collect())
    }

    #[inline]
    pub fn lend(&self) -> Option<MutexGuard<'_, Option<Code>>> {
        (0..THREADS).find_map(|_| {
            let code = self.0[LAST_USED.get()].try_lock().ok();
            if code.is_none() {
                LAST_USED.set((LAST_USED.get() + 1) % THREADS);
            }
            code
        })
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Pool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pool").finish_non_exhaustive()
    }
}
