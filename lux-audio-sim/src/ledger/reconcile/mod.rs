//! The policy that plays live steps at once, and mends the difference after a rollback.
//!
//! It keeps two pictures: what the player has been sent, and what the last run of each frame wants
//! it to play. While every step is live they are the same, and each call goes straight through.
//! After a correction it works the second out afresh, and the drain closes the gap.
//!
//! Each cue of the timeline has a [`Fate`]:
//!
//! ```text
//!   shown step ────────────────────────────────► Played ◄──────────────────────┐
//!       └─ its owner is muted ─► Muted            ▲ │ │                         │
//!                                                 │ │ └─ the player ends ─► Stolen
//!   rerun, and new ─► Undecided ─ starts late ────┤ │    its loop             │
//!                       │   └─ takes a guess's ─► Moved                       │ a wrong voice
//!                       │      voice                │ a rewind ends it        │ made it end
//!                       │ skipped, or over          ▼                         │
//!   skipped step ───────┴───────────────────────► Silent ◄────────────────────┘
//!                                                   └─ a loop that is wanted, or a frame that is
//!                                                      shown again, plays: back to Played
//! ```
//!
//! A cue that was played and that a rerun does not ask for leaves the timeline as a [`Guess`]. A cue
//! within [`MAX_DRIFT`] frames can take its voice; otherwise that voice is cancelled.

mod answer;
mod mend;
mod picture;
mod unwanted;

use lux_core::StepKind;

use self::picture::Picture;
use self::unwanted::Unwanted;
use super::answer::{Action, Deferred, Request, Sound, StopVerdict, Verdict};
use super::desk::Desk;
use super::gate::Gate;
use super::handle::Handle;
use super::settings::{MAX_DRIFT, MAX_LOOPS, MAX_OPEN_VOICES, Settings, SettingsError};
use crate::call::{Call, Key, Playback, Target, Value};
use crate::reserved::Reserved;
use crate::steps::{Entry, History, Misuse, Position, Ring, Shelf};

/// What has become of a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// A rerun asked for it. Whether it is new shows when the rollback has caught up.
    Undecided,
    /// It has taken a guess's voice. Its caller, who was given this other handle, has yet to be told.
    Moved(Handle),
    /// It has had its voice.
    Played,
    /// It was let through, and started no voice.
    Muted,
    /// It has no voice.
    Silent,
    /// It is a loop that the player ended by itself at this position.
    Stolen(Position),
}

/// A start on the timeline.
#[derive(Debug, Clone, Copy)]
struct Cue<P> {
    request: Request<P>,
    fate: Fate,
    /// Where the cue was that started its voice.
    first_played: Position,
}

impl<P> Cue<P> {
    fn has_had_voice(&self) -> bool {
        matches!(self.fate, Fate::Played | Fate::Moved(_) | Fate::Stolen(_))
    }
}

/// The voice of a cue that the timeline no longer has.
#[derive(Debug, Clone, Copy)]
struct Guess {
    handle: Handle,
    first_played: Position,
}

/// Plays live steps at once, and mends the difference after a rollback.
#[derive(Debug, Clone)]
pub struct Reconcile<P> {
    /// Each start has its cue.
    history: History<Option<Cue<P>>>,
    guesses: Shelf<(Key, Position), Guess>,
    /// Whether each position was passed over, so that its one-shots must not burst out of a rollback.
    skipped: Ring<bool>,
    /// What the calls that have left the history leave playing, and the cues of its loops.
    settled: Picture,
    settled_loops: Reserved<Cue<P>>,
    /// What all the calls so far leave playing.
    wanted: Picture,
    /// The voices that have been sent and are not wanted.
    unwanted: Reserved<Unwanted>,
    /// The cues that a stop in the history ends, in the order of their handles.
    stopped: Reserved<Handle>,
    /// Whether the last three are out of date.
    is_stale: bool,
    /// Whether the history may have a cue that is undecided or moved.
    has_undecided: bool,
    /// False only if the drain surely has nothing to give, which keeps an idle step cheap.
    has_work: bool,
    /// Whether the drain has given all that was due since the last correction.
    is_drained: bool,
    /// Whether a round's end lets nothing wait any longer.
    is_flushing: bool,
    /// Where a loop was last stolen.
    last_theft: Option<Position>,
    progress: mend::Progress,
}

impl<P: Copy> Reconcile<P> {
    /// It takes all its memory now.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let capacity = settings.capacity()?;
        Ok(Self {
            history: History::new(capacity),
            guesses: Shelf::new(capacity),
            skipped: Ring::new(settings.frames_held()),
            settled: Picture::new(settings),
            settled_loops: Reserved::new(MAX_LOOPS),
            wanted: Picture::new(settings),
            unwanted: Reserved::new(MAX_OPEN_VOICES),
            stopped: Reserved::new(capacity + MAX_OPEN_VOICES),
            is_stale: false,
            has_undecided: false,
            has_work: false,
            is_drained: true,
            is_flushing: false,
            last_theft: None,
            progress: mend::Progress::default(),
        })
    }

    /// Notes that the timeline is no longer what the pictures were made from.
    fn correct(&mut self) {
        (self.is_stale, self.has_work, self.is_drained) = (true, true, false);
    }

    /// The cues that can still be acted on, the newest first.
    fn cues_mut(&mut self) -> impl Iterator<Item = &mut Cue<P>> {
        let entries = self.history.past.iter_mut().rev().chain(self.history.ahead.iter_mut());
        entries.filter_map(|entry| entry.note.as_mut()).chain(self.settled_loops.iter_mut())
    }

    fn cue_mut(&mut self, handle: Handle) -> Option<&mut Cue<P>> {
        self.cues_mut().find(|cue| cue.request.handle == handle)
    }

    /// The voice of a wrong guess that lay `distance` frames from `position`.
    fn take_guess(&mut self, desk: &Desk, key: Key, position: Position, distance: u32) -> Option<Guess> {
        // A cue that keeps moving is in the end another cue.
        let reach = MAX_DRIFT.max(desk.settings.window + MAX_DRIFT - 1);
        let is_near = |guess: &Guess| position.since(guess.first_played) <= reach;
        let mut places = [position - distance, position + distance].into_iter();
        places.find_map(|place| self.guesses.take_if((key, place), is_near))
    }
}

impl<P: Copy> Gate<P> for Reconcile<P> {
    #[inline(never)]
    fn begin_step(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        let step = desk.clock.step;
        let has_jumped = self.history.seek(step.position.max(desk.clock.floor));
        while self.is_drained
            && let Some(entry) = self.history.pop_before(desk.clock.floor)
        {
            self.settle(desk, entry);
        }
        if step.kind != StepKind::Resimulated {
            self.skipped.set(step.position, step.kind == StepKind::Skipped);
            if step.rewinds || has_jumped {
                self.correct();
            }
            if self.is_stale {
                self.refresh(desk);
            }
        }
        desk.check_held()
    }

    #[inline(never)]
    fn end_step(&mut self, desk: &mut Desk) {
        let (guesses, before) = (&mut self.guesses, (self.history.past.len(), self.history.ahead.len()));
        let mut has_withdrawn = false;
        self.history.end_step(desk.clock.step.position, |Entry { position, note, .. }| {
            has_withdrawn = true;
            match note.filter(Cue::has_had_voice) {
                Some(Cue { request, first_played, .. }) if guesses.has_room() => {
                    guesses.put((request.key, position), Guess { handle: request.handle, first_played });
                }
                forgotten => desk.overflows += u64::from(forgotten.is_some()),
            }
            None
        });
        if has_withdrawn || before != (self.history.past.len(), self.history.ahead.len()) {
            self.correct();
        }
    }

    fn start(&mut self, desk: &mut Desk, request: Request<P>) -> Verdict {
        self.answer_start(desk, request)
    }

    fn stop(&mut self, desk: &mut Desk, target: Target) -> StopVerdict {
        self.answer_stop(desk, target)
    }

    fn set(&mut self, desk: &mut Desk, key: Key, value: Value) -> StopVerdict {
        match self.record(desk, Call::Set(key, value)) {
            Err(misuse) => StopVerdict::Misuse(misuse),
            Ok(_) if answer::is_rerun(desk) => StopVerdict::Suppress,
            Ok(_) => {
                self.wanted.set(key, value);
                StopVerdict::Forward
            }
        }
    }

    #[inline]
    fn poll(&mut self, desk: &mut Desk) -> Option<Action<P>> {
        if self.has_work && desk.clock.is_at_rest() { self.mend(desk) } else { None }
    }

    fn finished(&mut self, desk: &mut Desk, sound: Sound, playback: Playback) {
        if playback == Playback::Loop {
            let position = desk.clock.head - 1;
            self.cue_mut(sound.handle).into_iter().for_each(|cue| cue.fate = Fate::Stolen(position));
            self.last_theft = Some(position);
        }
    }

    fn reset(&mut self, desk: &mut Desk, deferred: Deferred) {
        if self.is_stale {
            self.refresh(desk);
        }
        if deferred == Deferred::Drop {
            let waiting = self.cues_mut().filter(|cue| matches!(cue.fate, Fate::Undecided | Fate::Silent));
            waiting.for_each(|cue| cue.fate = Fate::Muted);
        }
        (self.is_flushing, self.has_work) = (true, true);
    }
}
