//! The driver: it puts a run's requests to a ledger, and carries out the answers as a hook would.
//!
//! ```
//! use lux_audio_sim::driver::{Driver, Key, Length, Message, Source};
//! use lux_audio_sim::ledger::{Policy, Settings};
//! use lux_core::{Frame, StepKind};
//!
//! let swing = Message::Start(Key { id: 12, ..Key::default() }, Source::new(Length::Ticks(30)));
//! for (policy, doubled) in [(Policy::Stock, 1), (Policy::Reconcile, 0)] {
//!     let mut driver = Driver::new(Settings { policy, ..Settings::default() })?;
//!     for kind in [StepKind::Live, StepKind::Resimulated] {
//!         for message in [Message::BeginStep(Frame(10), kind), swing, Message::EndStep] {
//!             driver.tell(message, &mut |_report| {});
//!         }
//!     }
//!     assert_eq!(driver.finish(|_finding| {}).doubled, doubled);
//! }
//! # Ok::<(), lux_audio_sim::ledger::SettingsError>(())
//! ```

mod hearing;
mod message;

use lux_core::StepKind;

pub use self::hearing::Hearing;
pub use self::message::Message;
use crate::call::StopBy;
pub use crate::call::{Call, Key, Length, Target, Value};
use crate::ledger::{
    Action, AnyPolicy, Ending, Gate, Ledger, Leftover, Refusal, Request, Settings, SettingsError, Sound,
    StopVerdict, Verdict,
};
use crate::listener::{Counts, Finding};
use crate::mixer::Playing;
use crate::player::{Origin, Player, SheetTable, Silence, Started, VoiceHandle};
pub use crate::request::Source;

lux_core::named_enum! {
    /// Why a copy ended.
    #[non_exhaustive]
    pub enum EndReason: "reason" {
        /// It played to its end.
        Finished => "finished",
        /// The battle stopped it, or a newer copy took over.
        Stopped => "stopped",
        /// It was a wrong guess, or a rewind went back to before it.
        Cancelled => "cancelled",
        /// It was the oldest when the player was full.
        Stolen => "stolen",
    }
}

/// What became of a start.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// It was delivered, and the player started it or said why not.
    Delivered(Result<Started, Silence>),
    /// The gate did not deliver it, or not yet.
    Refused(Refusal),
    /// It was undecided, and stays silent.
    Dropped,
}

/// What a driver does, as it happens. The listener hears none of it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// A start was answered, or has come up again.
    Start(Request<Source>, Outcome),
    /// A stop was delivered, or was asked for and not delivered.
    Stop {
        /// What it is aimed at.
        target: Target,
        /// Whether it went to the mixer.
        is_delivered: bool,
    },
    /// A value was delivered.
    Set(Key, Value),
    /// A copy of this cue has ended.
    End(Key, VoiceHandle, EndReason),
    /// The listener is sure of a fault, which may lie many frames back.
    Finding(Finding),
}

/// A ledger, the mixer behind it, and the listener. It tells the ledger of a copy's end only on a
/// channel that stops by handle, since a hook on the game's own channels gets no such notice.
#[derive(Debug, Clone)]
pub struct Driver<G = AnyPolicy<Source>> {
    pub(crate) ledger: Ledger<Source, G>,
    pub(crate) hearing: Hearing,
    /// What a reset gave, until it is carried out.
    due: Vec<Action<Source>>,
}

impl Driver {
    /// A driver for `settings.policy`.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        Self::with_gate(settings, AnyPolicy::new(&settings)?)
    }
}

impl<G: Gate<Source>> Driver<G> {
    /// A driver for a gate of your own.
    pub fn with_gate(settings: Settings, gate: G) -> Result<Self, SettingsError> {
        Self::of_player(Player::new(SheetTable::default(), 0), settings, gate)
    }

    pub(crate) fn of_player(player: Player, settings: Settings, gate: G) -> Result<Self, SettingsError> {
        let (ledger, hearing) = (Ledger::with_gate(settings, gate)?, Hearing::of_player(player, &settings)?);
        Ok(Self { ledger, hearing, due: Vec::new() })
    }

    /// How often the ledger has run out of room, or had a call on a frame too old for it.
    pub fn overflows(&self) -> u64 {
        self.ledger.overflows()
    }

    /// Takes the next message of the run.
    #[inline(always)]
    pub fn tell(&mut self, message: Message, sink: &mut impl FnMut(Report)) {
        let ledger = &mut self.ledger;
        let is_told = matches!(message, Message::Finished(_));
        self.hearing.observe(message, |copy| gone(ledger, &copy, EndReason::Finished, is_told, sink));
        // Misuse shows in what is heard, and in the overflows.
        match message {
            Message::BeginStep(frame, kind) => _ = self.ledger.begin_step(frame, kind),
            Message::EndStep => {
                let _ = self.ledger.end_step();
                self.drain(sink);
            }
            Message::Start(key, source) => self.start(key, source, sink),
            Message::Stop(target) => self.stop(target, sink),
            Message::Set(key, value) => {
                if self.ledger.set(key, value) == StopVerdict::Forward {
                    self.obey(Action::Set(key, value), sink);
                }
            }
            Message::Confirm(frame) => {
                self.ledger.confirm(frame);
                self.drain(sink);
            }
            Message::Reset(deferred) => {
                let mut due = std::mem::take(&mut self.due);
                self.ledger.reset(deferred, |leftover| {
                    due.extend(if let Leftover::Due(action) = leftover { Some(action) } else { None });
                });
                due.drain(..).for_each(|action| self.obey(action, sink));
                self.due = due;
            }
            Message::Mute(owner, is_muted) => self.ledger.set_muted(owner, is_muted),
            Message::Tick(_) => self.hearing.take_findings(|finding| sink(Report::Finding(finding))),
            Message::Finished(_) => {}
        }
    }

    /// Ends the run, and gives the remaining findings. Idle steps first give the gate its time for the
    /// last frames, so that those are judged like any other.
    pub fn finish(mut self, mut found: impl FnMut(Finding)) -> Counts {
        let sink = &mut |report| {
            if let Report::Finding(finding) = report {
                found(finding);
            }
        };
        if self.hearing.listener.clock().in_step {
            self.tell(Message::EndStep, sink);
        }
        for _ in 0..self.hearing.close() {
            self.tell(Message::BeginStep(self.hearing.next_frame(), StepKind::Live), sink);
            self.tell(Message::EndStep, sink);
            self.tell(Message::Tick(self.hearing.tick() + 1), sink);
        }
        self.hearing.finish(found)
    }

    fn start(&mut self, key: Key, source: Source, sink: &mut impl FnMut(Report)) {
        let step = self.hearing.listener.clock().step;
        let answer = self.ledger.start(key, source, source.playback);
        let (frame, step, playback) = (step.frame, step.kind, source.playback);
        let request = Request { key, frame, step, handle: answer.handle, playback, payload: source };
        match answer.verdict {
            Verdict::Forward => self.play(request, None, sink),
            Verdict::Replace(older) => self.play(request, Some(older), sink),
            Verdict::Suppress(refusal) => sink(Report::Start(request, Outcome::Refused(refusal))),
        }
    }

    fn stop(&mut self, target: Target, sink: &mut impl FnMut(Report)) {
        match self.ledger.stop_target(target) {
            StopVerdict::Forward => self.send_stop(target, EndReason::Stopped, sink),
            StopVerdict::Only(sound) => self.end(Ending { sound, cancelled: false }, sink),
            StopVerdict::Suppress | StopVerdict::Misuse(_) => {
                sink(Report::Stop { target, is_delivered: false })
            }
        }
    }

    #[inline]
    fn drain(&mut self, sink: &mut impl FnMut(Report)) {
        while let Some(action) = self.ledger.poll() {
            self.obey(action, sink);
        }
    }

    #[inline(never)]
    fn obey(&mut self, action: Action<Source>, sink: &mut impl FnMut(Report)) {
        match action {
            Action::Start { request, older } => self.play(request, older, sink),
            Action::End(ending) => self.end(ending, sink),
            Action::Stop(key) => self.send_stop(self.hearing.target(key), EndReason::Stopped, sink),
            Action::StopAll(owner) => self.send_stop(Target::Owner(owner), EndReason::Stopped, sink),
            Action::Set(key, value) => {
                self.hearing.set(key, value);
                sink(Report::Set(key, value));
            }
            Action::Kept { request, sound } => {
                sink(Report::Start(request, Outcome::Refused(Refusal::Repeat(Some(sound)))))
            }
            Action::Dropped(request) => sink(Report::Start(request, Outcome::Dropped)),
            Action::OutOfReach(_) => {}
        }
    }

    fn play(&mut self, request: Request<Source>, older: Option<Ending>, sink: &mut impl FnMut(Report)) {
        older.into_iter().for_each(|older| self.end(older, sink));
        let (ledger, asked) = (&mut self.ledger, Some((request.handle, request.frame)));
        let stolen = |copy| gone(ledger, &copy, EndReason::Stolen, false, sink);
        let started = self.hearing.play(request.key, request.payload, asked, stolen);
        match started {
            Ok(started) => self.ledger.bind(request.handle, started.handle.0),
            // A hook sees that from the handle that the game returns.
            Err(_) => self.ledger.finished(request.handle),
        }
        sink(Report::Start(request, Outcome::Delivered(started)));
    }

    fn end(
        &mut self,
        Ending { sound: Sound { key, handle, .. }, cancelled }: Ending,
        sink: &mut impl FnMut(Report),
    ) {
        let reason = if cancelled { EndReason::Cancelled } else { EndReason::Stopped };
        let stop_by = self.hearing.player.mixer.stop_by(key);
        if stop_by != StopBy::Handle {
            self.send_stop(stop_by.target(key), reason, sink);
        } else if let Some(copy) = self.hearing.stop_handle(handle) {
            sink(Report::End(copy.key, copy.tag.handle, reason));
        }
    }

    fn send_stop(&mut self, target: Target, reason: EndReason, sink: &mut impl FnMut(Report)) {
        sink(Report::Stop { target, is_delivered: true });
        self.hearing.send_stop(target, |copy| sink(Report::End(copy.key, copy.tag.handle, reason)));
    }
}

/// Reports a copy that no stop ended, and tells the ledger if a hook could.
fn gone<G: Gate<Source>>(
    ledger: &mut Ledger<Source, G>,
    copy: &Playing<Origin>,
    reason: EndReason,
    is_told: bool,
    sink: &mut impl FnMut(Report),
) {
    if let Some((handle, _)) = copy.tag.asked
        && (is_told || ledger.settings().stop_by[usize::from(copy.key.channel)] == StopBy::Handle)
    {
        ledger.finished(handle);
    }
    sink(Report::End(copy.key, copy.tag.handle, reason));
}
