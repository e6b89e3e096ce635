//! Work that releases the interpreter lock and answers Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;

/// How long Ctrl-C waits. Each look for it takes the lock, which a busy thread holds for 5 ms.
const PATIENCE: Duration = Duration::from_millis(50);

/// What a main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// How many steps of [`in_steps`] share one look at the clock.
const STEPS_PER_LOOK: usize = 64;

/// Runs work that cannot stop halfway on a thread of its own. After Ctrl-C that thread runs on to its
/// end, which the libraries' limits bound, and its result is dropped.
pub fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work())))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
            }
        }
    })
}

/// Calls `step` until it gives false. Ctrl-C stops it between two calls.
pub fn in_steps(py: Python<'_>, mut step: impl FnMut() -> bool + Send) -> PyResult<()> {
    let mut goes_on = || {
        let start = Instant::now();
        while (0..STEPS_PER_LOOK).all(|_| step()) {
            if start.elapsed() >= PATIENCE {
                return true;
            }
        }
        false
    };
    while py.detach(&mut goes_on) {
        py.check_signals()?;
    }
    Ok(())
}
