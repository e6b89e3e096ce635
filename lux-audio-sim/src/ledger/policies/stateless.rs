//! The two policies that remember nothing.

use lux_core::StepKind;

use crate::call::{Key, Target, Value};
use crate::ledger::answer::{Refusal, Request, StopVerdict, Verdict};
use crate::ledger::desk::Desk;
use crate::ledger::gate::Gate;

/// Plays every request, as the game does.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stock;

impl<P> Gate<P> for Stock {}

/// Lets through the calls of live steps only.
#[derive(Debug, Clone, Copy, Default)]
pub struct MuteHidden;

/// Whether a call made now is one that the player meets for the first time.
pub(super) fn is_live(desk: &Desk) -> bool {
    desk.step().is_none_or(|step| step.kind == StepKind::Live)
}

fn if_live(desk: &Desk) -> StopVerdict {
    if is_live(desk) { StopVerdict::Forward } else { StopVerdict::Suppress }
}

impl<P> Gate<P> for MuteHidden {
    fn start(&mut self, desk: &mut Desk, _: Request<P>) -> Verdict {
        if is_live(desk) { Verdict::Forward } else { Verdict::Suppress(Refusal::Hidden) }
    }

    fn stop(&mut self, desk: &mut Desk, _: Target) -> StopVerdict {
        if_live(desk)
    }

    fn set(&mut self, desk: &mut Desk, _: Key, _: Value) -> StopVerdict {
        if_live(desk)
    }
}
