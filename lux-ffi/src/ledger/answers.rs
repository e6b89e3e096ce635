//! What a ledger answers.

use lux_audio_sim::ledger::{
    Action, Answer, Ending, Key, Leftover, Misuse, Refusal, Request, Sound, StopVerdict, Verdict,
};

use super::{LUX_PAYLOAD_BYTES, LuxKey};

/// The game's value for no handle.
pub const LUX_NO_HANDLE: u32 = 0xFFFF_FFFF;

/// A voice that a ledger has let start. Where there is none, both handles are `LUX_NO_HANDLE`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxVoice {
    /// Which cue it plays.
    pub key: LuxKey,
    /// The ledger's handle.
    pub handle: u32,
    /// The game's handle, if `lux_ledger_bind` gave one.
    pub native: u32,
}

impl From<Option<Sound>> for LuxVoice {
    #[inline]
    fn from(sound: Option<Sound>) -> Self {
        Self {
            key: sound.map(|sound| sound.key.into()).unwrap_or_default(),
            handle: sound.map_or(LUX_NO_HANDLE, |sound| sound.handle.bits()),
            native: sound.and_then(|sound| sound.native).unwrap_or(LUX_NO_HANDLE),
        }
    }
}

/// What to do with a start, a stop or a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxVerdict {
    /// Pass the call on to the game.
    Forward,
    /// Do not pass it on.
    Suppress,
    /// For a start: stop the answer's voice, and then pass the call on.
    StopThenForward,
    /// For a stop, on a channel that stops by handle: stop the answer's voice instead.
    StopInstead,
}

/// The answer to a start, a stop or a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxAnswer {
    /// What to do.
    pub verdict: LuxVerdict,
    /// For a start, the handle to give the game, whatever the verdict. Its top bit is set.
    pub handle: u32,
    /// The voice to stop; or, for a start that is suppressed as a repeat, the voice that it has already.
    pub voice: LuxVoice,
}

impl From<Answer> for LuxAnswer {
    #[inline]
    fn from(answer: Answer) -> Self {
        let (verdict, voice) = match answer.verdict {
            Verdict::Forward => (LuxVerdict::Forward, None),
            Verdict::Replace(older) => (LuxVerdict::StopThenForward, Some(older.sound)),
            Verdict::Suppress(Refusal::Repeat(sound)) => (LuxVerdict::Suppress, sound),
            Verdict::Suppress(_) => (LuxVerdict::Suppress, None),
        };
        Self { verdict, handle: answer.handle.bits(), voice: voice.into() }
    }
}

impl From<StopVerdict> for LuxAnswer {
    #[inline]
    fn from(verdict: StopVerdict) -> Self {
        let (verdict, voice) = match verdict {
            StopVerdict::Forward => (LuxVerdict::Forward, None),
            StopVerdict::Only(sound) => (LuxVerdict::StopInstead, Some(sound)),
            StopVerdict::Suppress | StopVerdict::Misuse(_) => (LuxVerdict::Suppress, None),
        };
        Self { verdict, handle: LUX_NO_HANDLE, voice: voice.into() }
    }
}

/// An answer that may be to a call which the ledger could not honour.
pub(super) trait Reply: Copy + Into<LuxAnswer> {
    fn misuse(self) -> Option<Misuse>;
}

impl Reply for Answer {
    fn misuse(self) -> Option<Misuse> {
        if let Verdict::Suppress(Refusal::Misuse(misuse)) = self.verdict { Some(misuse) } else { None }
    }
}

impl Reply for StopVerdict {
    fn misuse(self) -> Option<Misuse> {
        if let Self::Misuse(misuse) = self { Some(misuse) } else { None }
    }
}

/// What is due between steps. `KEPT`, `DROPPED`, `OUT_OF_REACH` and `OPEN` are reports, and need nothing done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxActionKind {
    /// Stop `voice` if there is one, and then play the request, late.
    Start,
    /// Stop `voice`, in the way that its channel stops.
    End,
    /// Send the stop of `key`, which was deferred.
    Stop,
    /// Send the stop of all that `key.owner` plays, which was deferred.
    StopAll,
    /// The request proved to be an old cue that moved, and keeps `voice`.
    Kept,
    /// The request stays silent: its frame was skipped, or it is over and its stop would hit another.
    Dropped,
    /// `voice` should end, but a stop would hit another. It plays on.
    OutOfReach,
    /// After a reset: `voice` may still be playing.
    Open,
    /// Set the value of `key` to the `float` that is the payload.
    Set,
}

/// One thing that is due. A field that its kind does not name is 0, or `LUX_NO_HANDLE` for a handle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxAction {
    /// What to do.
    pub kind: LuxActionKind,
    /// The request's cue, or the stop's.
    pub key: LuxKey,
    /// The request's frame.
    pub frame: u32,
    /// The request's handle.
    pub handle: u32,
    /// The voice that the action is about.
    pub voice: LuxVoice,
    /// Whether the voice to stop was a wrong prediction.
    pub cancelled: bool,
    /// How many bytes the payload has.
    pub payload_size: u32,
    /// The request's payload. Copy it out before use: it is not aligned for pointers.
    pub payload: [u8; LUX_PAYLOAD_BYTES],
}

impl LuxAction {
    fn new(kind: LuxActionKind, key: Key, voice: Option<Sound>) -> Self {
        let (key, voice, payload) = (key.into(), voice.into(), [0; _]);
        Self { kind, key, frame: 0, handle: LUX_NO_HANDLE, voice, cancelled: false, payload_size: 0, payload }
    }

    fn with_payload(mut self, bytes: &[u8]) -> Self {
        self.payload[..bytes.len()].copy_from_slice(bytes);
        Self { payload_size: bytes.len() as u32, ..self }
    }

    fn ending(kind: LuxActionKind, ending: Ending) -> Self {
        Self { cancelled: ending.cancelled, ..Self::new(kind, Key::default(), Some(ending.sound)) }
    }

    fn request(kind: LuxActionKind, request: &Request, voice: Option<Sound>) -> Self {
        let action = Self::new(kind, request.key, voice).with_payload(request.payload.bytes());
        Self { frame: request.frame.0, handle: request.handle.bits(), ..action }
    }
}

impl From<Leftover> for LuxAction {
    fn from(leftover: Leftover) -> Self {
        use LuxActionKind as Kind;
        match leftover {
            Leftover::Due(Action::Start { request, older }) => Self {
                cancelled: older.is_some_and(|older| older.cancelled),
                ..Self::request(Kind::Start, &request, older.map(|older| older.sound))
            },
            Leftover::Due(Action::End(ending)) => Self::ending(Kind::End, ending),
            Leftover::Due(Action::Stop(key)) => Self::new(Kind::Stop, key, None),
            Leftover::Due(Action::StopAll(owner)) => {
                Self::new(Kind::StopAll, Key { owner, ..Key::default() }, None)
            }
            Leftover::Due(Action::Set(key, value)) => {
                Self::new(Kind::Set, key, None).with_payload(&value.0.to_ne_bytes())
            }
            Leftover::Due(Action::Kept { request, sound }) => {
                Self::request(Kind::Kept, &request, Some(sound))
            }
            Leftover::Due(Action::Dropped(request)) => Self::request(Kind::Dropped, &request, None),
            Leftover::Due(Action::OutOfReach(ending)) => Self::ending(Kind::OutOfReach, ending),
            Leftover::Open(sound) => Self::new(Kind::Open, Key::default(), Some(sound)),
        }
    }
}
