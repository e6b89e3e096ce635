//! What a ledger tells its caller to do.

use lux_core::{Frame, StepKind};

use super::handle::{Handle, Payload};
use crate::call::{Key, Playback, Value};
use crate::steps::Misuse;

/// A voice that a ledger has let start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sound {
    /// Which cue it plays.
    pub key: Key,
    /// The ledger's name for it.
    pub handle: Handle,
    /// The player's name for it, if [`Ledger::bind`](super::Ledger::bind) gave one.
    pub native: Option<u32>,
}

/// A voice to end, in the way that its channel stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The voice.
    pub sound: Sound,
    /// Whether it was a wrong prediction. Otherwise the battle stopped it, or a newer copy takes over.
    pub cancelled: bool,
}

/// The answer to [`Ledger::start`](super::Ledger::start).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    /// The handle to give the game, whatever the verdict.
    pub handle: Handle,
    /// Whether to play the cue now.
    pub verdict: Verdict,
}

/// Whether to play a cue now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Play it.
    Forward,
    /// End this older voice, which no stop could reach afterwards, and then play it.
    Replace(Ending),
    /// Do not play it.
    Suppress(Refusal),
}

/// Why a cue is not played now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The policy keeps this step silent.
    Hidden,
    /// It was let through before, with this voice if the ledger still knows it.
    Repeat(Option<Sound>),
    /// It comes back as an [`Action::Start`] if it is still wanted then.
    Deferred,
    /// It may be new, or an old cue that moved. After the rollback, the drain says which.
    Undecided,
    /// The ledger cannot tell whether it has been heard.
    Misuse(Misuse),
}

/// The answer to a stop, and to [`Ledger::set`](super::Ledger::set).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum StopVerdict {
    /// Send the call as it is.
    Forward,
    /// Stop this voice by its handle instead. Only a channel that stops by handle gets this.
    Only(Sound),
    /// Do not send it.
    Suppress,
    /// Do not send it. The ledger could not note it either, so nothing will make up for it.
    Misuse(Misuse),
}

/// A start that was asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request<P = Payload> {
    /// The cue.
    pub key: Key,
    /// The frame that asked for it.
    pub frame: Frame,
    /// The kind of step that asked for it.
    pub step: StepKind,
    /// The handle of its voice. A loop that starts again has a new one.
    pub handle: Handle,
    /// Whether it ends by itself.
    pub playback: Playback,
    /// What was given with it.
    pub payload: P,
}

/// What [`Ledger::drain`](super::Ledger::drain) gives. The last three are reports, and need nothing done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action<P = Payload> {
    /// Play a cue late.
    Start {
        /// The cue.
        request: Request<P>,
        /// A voice to end first, as in [`Verdict::Replace`].
        older: Option<Ending>,
    },
    /// End a voice.
    End(Ending),
    /// Send a stop that was deferred, as it was asked for.
    Stop(Key),
    /// Send a stop of all that an owner plays, which was deferred.
    StopAll(u8),
    /// Set a value.
    Set(Key, Value),
    /// An undecided cue proved to be an old one that moved.
    Kept {
        /// The cue, with the handle that it was answered with.
        request: Request<P>,
        /// The voice that it keeps.
        sound: Sound,
    },
    /// An undecided cue stays silent: its frame was skipped, or it is over and its stop would hit another.
    Dropped(Request<P>),
    /// This voice should end, but on its channel the stop would hit another. It plays on.
    OutOfReach(Ending),
}

/// What [`Ledger::reset`](super::Ledger::reset) does with cues that are still deferred.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deferred {
    /// Play them now.
    Flush,
    /// Forget them.
    Drop,
}

/// What [`Ledger::reset`](super::Ledger::reset) gives, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leftover<P = Payload> {
    /// Something that was still to be done.
    Due(Action<P>),
    /// A voice that may still be playing.
    Open(Sound),
}
