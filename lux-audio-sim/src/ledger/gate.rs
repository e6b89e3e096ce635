use super::answer::{Action, Deferred, Request, Sound, StopVerdict, Verdict};
use super::desk::Desk;
use crate::call::{Key, Playback, Target, Value};
use crate::steps::Misuse;

/// Turns the battle's requests into deliveries. Each of the five policies is one, and
/// [`Ledger::with_gate`](super::Ledger::with_gate) takes your own.
///
/// The provided methods forward every call, as the game does. `P` is what comes back with a late start.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Gate<P> {
    /// A step has begun. It runs even if this gives an error.
    fn begin_step(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        Ok(())
    }

    /// The step has ended.
    fn end_step(&mut self, desk: &mut Desk) {}

    /// Answers a start at once.
    fn start(&mut self, desk: &mut Desk, request: Request<P>) -> Verdict {
        Verdict::Forward
    }

    /// Answers a stop at once.
    fn stop(&mut self, desk: &mut Desk, target: Target) -> StopVerdict {
        StopVerdict::Forward
    }

    /// Answers a value at once.
    fn set(&mut self, desk: &mut Desk, key: Key, value: Value) -> StopVerdict {
        StopVerdict::Forward
    }

    /// The next thing that is due between steps. It is done before this is called again.
    fn poll(&mut self, desk: &mut Desk) -> Option<Action<P>> {
        None
    }

    /// A voice has ended by itself, was stolen, or failed to start.
    fn finished(&mut self, desk: &mut Desk, sound: Sound, playback: Playback) {}

    /// A round has ended, with no rollback under way. The gate is polled next.
    fn reset(&mut self, desk: &mut Desk, deferred: Deferred) {}
}
