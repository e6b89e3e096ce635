//! The cue ledger: it stands between the battle's sound requests and the player, so that a rollback,
//! a fast-forward or a rewind doubles, loses and strands no sound.
//!
//! A hook brackets each step that the game runs, asks the ledger about each start and stop, and
//! drains it after the step.
//!
//! ```
//! use lux_audio_sim::ledger::{Action, Key, Ledger, Payload, Playback, Refusal, Settings, Verdict};
//! use lux_core::{Frame, StepKind};
//!
//! let mut ledger = Ledger::new(Settings::default())?;
//! let (swing, clash) = (Key { id: 12, ..Key::default() }, Key { id: 40, ..Key::default() });
//!
//! ledger.begin_step(Frame(10), StepKind::Live)?;
//! assert_eq!(ledger.start(swing, Payload::EMPTY, Playback::Unknown).verdict, Verdict::Forward);
//! ledger.end_step()?;
//!
//! // The opponent's input arrives: frame 10 had a clash as well.
//! ledger.begin_step(Frame(10), StepKind::Resimulated)?;
//! let again = ledger.start(swing, Payload::EMPTY, Playback::Unknown);
//! assert!(matches!(again.verdict, Verdict::Suppress(Refusal::Repeat(_))));
//! let new = ledger.start(clash, Payload::new(b"the game's request")?, Playback::Unknown);
//! assert_eq!(new.verdict, Verdict::Suppress(Refusal::Undecided));
//! ledger.end_step()?;
//!
//! let due: Vec<_> = ledger.drain().collect();
//! assert!(matches!(due[..], [Action::Start { request, .. }] if request.key == clash));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod desk;
mod gate;
mod handle;
mod policies;
mod reconcile;
mod settings;

use std::marker::PhantomData;

use lux_core::{Frame, StepKind};

pub use self::answer::{
    Action, Answer, Deferred, Ending, Leftover, Refusal, Request, Sound, StopVerdict, Verdict,
};
pub use self::desk::Desk;
pub use self::gate::Gate;
pub use self::handle::{Handle, PAYLOAD_BYTES, Payload, PayloadTooLong};
pub use self::policies::{AnyPolicy, Confirmed, Dedupe, MuteHidden, Stock};
pub use self::reconcile::Reconcile;
pub use self::settings::{
    DEFAULT_WINDOW, MAX_CALLS, MAX_DRIFT, MAX_LOOPS, MAX_OPEN_VOICES, MAX_WINDOW, MIN_CALLS_PER_FRAME,
    Policy, Settings, SettingsError,
};
pub use crate::call::{CHANNELS, Channels, EVERY_ID, Key, Playback, StopBy, Target, Value};
pub use crate::mixer::MAX_VALUES;
use crate::mixer::Playing;
pub use crate::steps::{Misuse, Position, Step};

/// Decides which of the battle's sound requests are heard. `P` is what comes back with a late start.
///
/// It takes all its memory when it is made, and no call panics, in any order. Calls outside a step,
/// such as a menu's, are forwarded under every policy.
#[derive(Debug, Clone)]
pub struct Ledger<P = Payload, G = AnyPolicy<P>> {
    desk: Desk,
    gate: G,
    payload: PhantomData<fn(P)>,
}

impl<P: Copy> Ledger<P> {
    /// An empty ledger. Its first step may be on any frame.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        Self::with_gate(settings, AnyPolicy::new(&settings)?)
    }
}

impl<P: Copy, G: Gate<P>> Ledger<P, G> {
    /// An empty ledger around a gate of your own, whatever `settings.policy` says.
    pub fn with_gate(settings: Settings, gate: G) -> Result<Self, SettingsError> {
        settings.capacity()?;
        Ok(Self { desk: Desk::new(settings), gate, payload: PhantomData })
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.desk.settings
    }

    /// How often it has run out of room, or had a call on a frame too old for it. Such a call is
    /// forwarded if it is live, and is otherwise answered with its [`Misuse`].
    pub fn overflows(&self) -> u64 {
        self.desk.overflows
    }

    /// The voices that may be playing, the oldest first.
    pub fn open_voices(&self) -> impl Iterator<Item = Sound> {
        self.desk.open_voices()
    }

    /// Opens a step. A frame that has run before replaces the calls of its last run.
    ///
    /// The step is open even after an error, so that its cues are not taken for a menu's and played twice.
    #[inline(always)]
    pub fn begin_step(&mut self, frame: Frame, kind: StepKind) -> Result<(), Misuse> {
        let was_open = self.desk.clock.in_step && self.end_step().is_ok();
        self.desk.clock.begin_step(frame, kind);
        self.gate.begin_step(&mut self.desk)?;
        if was_open { Err(Misuse::Unbracketed) } else { Ok(()) }
    }

    /// Closes the step, and confirms the frames that have left the window.
    #[inline]
    pub fn end_step(&mut self) -> Result<(), Misuse> {
        if !self.desk.clock.in_step {
            return Err(Misuse::Unbracketed);
        }
        self.desk.clock.end_step();
        self.gate.end_step(&mut self.desk);
        Ok(())
    }

    /// Answers at once whether to play a cue. Two equal calls in one step are two sounds.
    pub fn start(&mut self, key: Key, payload: P, playback: Playback) -> Answer {
        let (Step { frame, kind: step, .. }, handle) = (self.desk.clock.step, self.desk.new_handle());
        let request = Request { key, frame, step, handle, playback, payload };
        let verdict = self.gate.start(&mut self.desk, request);
        match verdict {
            Verdict::Forward => self.let_through(&request, None),
            Verdict::Replace(older) => self.let_through(&request, Some(older)),
            Verdict::Suppress(Refusal::Repeat(Some(sound))) => {
                // Reruns are most of the calls, and need use up no handle.
                self.desk.next_handle = handle;
                return Answer { handle: sound.handle, verdict };
            }
            Verdict::Suppress(_) => {}
        }
        Answer { handle, verdict }
    }

    /// Answers at once whether to send a stop. It knows no `sub_id`. With [`EVERY_ID`], or on a channel
    /// that stops by owner, it is a stop of all that the owner has on that channel.
    pub fn stop(&mut self, key: Key) -> StopVerdict {
        self.stop_target(self.desk.voices.target(key))
    }

    /// Answers at once whether to send a stop of all that an owner plays, on every channel.
    pub fn stop_all(&mut self, owner: u8) -> StopVerdict {
        self.stop_target(Target::Owner(owner))
    }

    pub(crate) fn stop_target(&mut self, target: Target) -> StopVerdict {
        let verdict = self.gate.stop(&mut self.desk, target);
        match verdict {
            StopVerdict::Forward => self.desk.voices.stop(target, |_| {}),
            StopVerdict::Only(sound) => self.desk.close(sound),
            StopVerdict::Suppress | StopVerdict::Misuse(_) => {}
        }
        verdict
    }

    /// Answers at once whether to set a value. It knows no `sub_id`.
    pub fn set(&mut self, key: Key, value: Value) -> StopVerdict {
        let key = Key { sub_id: 0, ..key };
        let verdict = self.gate.set(&mut self.desk, key, value);
        if verdict == StopVerdict::Forward {
            self.desk.overflows += u64::from(!self.desk.voices.set(key, value));
        }
        verdict
    }

    /// The late starts, cancels and values that are now due, to be done in this order. Call it after
    /// each step, or at least once a tick. What is not taken stays due.
    pub fn drain(&mut self) -> impl Iterator<Item = Action<P>> {
        std::iter::from_fn(|| self.poll())
    }

    /// The next action of [`Self::drain`], for a caller that binds handles between them.
    #[inline(always)]
    pub fn poll(&mut self) -> Option<Action<P>> {
        let action = self.gate.poll(&mut self.desk)?;
        self.note(&action);
        Some(action)
    }

    /// Optional: tells that the frames up to this one will not be rolled back, sooner than the window
    /// does. It says nothing about frames that have not been run.
    pub fn confirm(&mut self, frame: Frame) {
        self.desk.clock.confirm(frame);
    }

    /// Optional: tells that the next step begins a round. A rollback may cross it and call it again.
    ///
    /// Outside a rollback, `each` gets what was still to be done, and then the voices that may be playing.
    pub fn reset(&mut self, deferred: Deferred, mut each: impl FnMut(Leftover<P>)) {
        self.desk.clock.reset();
        if self.desk.clock.is_at_rest() {
            self.gate.reset(&mut self.desk, deferred);
            self.drain().for_each(|action| each(Leftover::Due(action)));
            self.open_voices().for_each(|sound| each(Leftover::Open(sound)));
        }
    }

    /// Optional: tells the player's own handle for a voice, which later answers then carry.
    pub fn bind(&mut self, handle: Handle, native: u32) {
        self.desk.bind(handle, native);
    }

    /// Optional: tells that a voice has ended by itself, was stolen, or failed to start.
    pub fn finished(&mut self, handle: Handle) {
        if let Some(voice) = self.desk.voices.end_one(|names| names.handle == handle) {
            self.gate.finished(&mut self.desk, voice.sound(), voice.length.playback());
        }
    }

    /// Optional: tells that an owner's new cues start no voice. They are still forwarded, but no older
    /// copy is stopped on their account.
    pub fn set_muted(&mut self, owner: u8, muted: bool) {
        self.desk.muted[usize::from(owner)] = muted;
    }

    /// The first position that a rollback can still change.
    pub(crate) fn unconfirmed(&self) -> Position {
        self.desk.clock.unconfirmed
    }

    /// Tells how a voice really stands in the player. Give them from the oldest on.
    pub(crate) fn adopt(&mut self, handle: Handle, native: u32, is_newest: bool) {
        if let Some(voice) = self.desk.voices.end_one(|names| names.handle == handle) {
            self.desk.voices.insert(Playing { is_newest, ..voice });
        }
        self.bind(handle, native);
    }

    fn let_through(&mut self, request: &Request<P>, older: Option<Ending>) {
        older.into_iter().for_each(|older| self.desk.close(older.sound));
        self.desk.open(request);
    }

    #[inline(never)]
    fn note(&mut self, action: &Action<P>) {
        let voices = &mut self.desk.voices;
        match *action {
            Action::Start { ref request, older } => self.let_through(request, older),
            Action::End(ending) => self.desk.close(ending.sound),
            Action::Stop(key) => voices.stop(voices.target(key), |_| {}),
            Action::StopAll(owner) => voices.stop(Target::Owner(owner), |_| {}),
            Action::Set(key, value) => self.desk.overflows += u64::from(!voices.set(key, value)),
            Action::OutOfReach(ending) => _ = voices.end_one(|names| names.handle == ending.sound.handle),
            Action::Kept { .. } | Action::Dropped(_) => {}
        }
    }
}
