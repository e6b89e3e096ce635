use lux_core::{Frame, StepKind};

use crate::call::{Key, Target, Value};
use crate::ledger::Deferred;
use crate::request::Source;

/// One thing that the game tells a gate. A run is a stream of these, whichever gate it is played through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// This tick begins, and the copies that have played out end. A tick that has begun changes nothing.
    Tick(u64),
    /// A step begins.
    BeginStep(Frame, StepKind),
    /// It ends.
    EndStep,
    /// The battle asks for a start.
    Start(Key, Source),
    /// It asks for a stop.
    Stop(Target),
    /// It asks to set a value.
    Set(Key, Value),
    /// The frames up to this one will not be rolled back.
    Confirm(Frame),
    /// The next step begins a round.
    Reset(Deferred),
    /// This owner's new sounds are silent from now on, or no longer.
    Mute(u8, bool),
    /// The copies of this cue have ended by themselves.
    Finished(Key),
}
