//! The listener: it judges a gate by what the mixer played, and by nothing that the gate says.
//!
//! ```text
//! requests ─► gate ─► deliveries ─► mixer ─► what is heard ─┐
//! requests ─► the last run of each frame ─► mixer ─► truth ─┴─► listener ─► counts
//! ```
//!
//! A gate has the window plus [`MAX_DRIFT`] ticks to get something right. It never fails for a fault of
//! the true run, nor for what a gate that plays live steps at once could not avoid. Use it through a
//! [`Driver`](crate::driver::Driver) or a [`Hearing`](crate::driver::Hearing).

mod counts;
mod cues;
mod lasting;
mod pairing;
mod report;
mod requests;
mod time;
mod truth;
mod watch;

use lux_core::{Frame, StepKind};

pub use self::counts::{Counts, Fault, Finding, FirstFaults};
use self::counts::{Score, Subject};
use self::cues::Cues;
pub use self::cues::RESERVED_CUES;
use self::lasting::{Court, Happening, Lasting};
use self::pairing::{End, Heard, Role};
pub use self::report::{GateName, GateReport};
use self::time::{Beat, Recent, Serial};
use self::truth::Note;
use crate::call::{Channels, Key, Length, StopBy, Value};
use crate::ledger::{MAX_DRIFT, Settings};
use crate::mixer::Playing;
use crate::player::Origin;
use crate::steps::{Clock, History, Position, Ring};

/// So many hidden steps in a row count as a beat, so that a long skip is judged as it goes.
const STEPS_IN_A_BEAT: u32 = 256;

/// The fewest beats that are worth judging together.
const BEATS_IN_A_BATCH: Beat = 64;

/// How a copy left the mixer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Finished,
    Stopped,
    Stolen,
}

/// When a frame was first run, or shown again after a rewind.
#[derive(Debug, Clone, Copy)]
struct Birth {
    beat: Beat,
    tick: u64,
    is_skipped: bool,
    /// Whether it had run before a rewind, or before the listener's time.
    is_again: bool,
}

/// Counts the faults of a run as it goes, in memory that does not grow with its length.
#[derive(Debug, Clone)]
pub(crate) struct Listener {
    channels: Channels,
    window: u32,
    clock: Clock,
    history: History<Note>,
    births: Ring<Birth>,
    recent: Recent,
    cues: Cues,
    lasting: Lasting,
    score: Score,
    serial: Serial,
    tick: u64,
    starts_this_tick: u32,
    /// The last step that was shown, and its tick.
    shown: (Position, u64),
    /// Whether the next step begins a beat.
    is_beat_over: bool,
    next_batch: Beat,
    hidden_steps: u32,
    /// The cue of a request made outside any step, which is played but is not the battle's.
    outsider: Option<Key>,
    /// While a saved state is restored, nothing is a fault and nothing is required.
    pub is_restoring: bool,
}

impl Listener {
    pub fn new(settings: &Settings) -> Self {
        let grace = Beat::from(settings.window + MAX_DRIFT);
        let calls = RESERVED_CUES + 8 * settings.frames_held() as usize;
        Self {
            channels: settings.stop_by,
            window: settings.window,
            clock: Clock::new(settings.window, settings.rewind),
            history: History::new(calls),
            births: Ring::new(settings.frames_held()),
            recent: Recent::new(grace),
            cues: Cues::new(grace),
            lasting: Lasting::new(settings.stop_by, grace, settings.rewind > 0),
            score: Score { counts: Counts::default(), findings: Vec::with_capacity(RESERVED_CUES) },
            serial: 0,
            tick: 0,
            starts_this_tick: 0,
            shown: (Position::FIRST - 1, 0),
            is_beat_over: false,
            next_batch: 0,
            hidden_steps: 0,
            outsider: None,
            is_restoring: false,
        }
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The findings since this was last called.
    #[inline]
    pub fn take_findings(&mut self, found: impl FnMut(Finding)) {
        if !self.score.findings.is_empty() {
            self.score.findings.drain(..).for_each(found);
        }
    }

    #[inline]
    pub fn advance(&mut self, tick: u64) {
        (self.tick, self.starts_this_tick) = (tick, 0);
    }

    #[inline(always)]
    pub fn begin_step(&mut self, frame: Frame, kind: StepKind) {
        if self.is_beat_over {
            self.next_beat();
        }
        let (head, frontier) = (self.clock.head, self.clock.frontier);
        let step = self.clock.begin_step(frame, kind);
        if step.rewinds {
            self.rewind(head, step.position.max(self.clock.floor));
        }
        if step.position < frontier || self.history.has_later_calls() {
            self.history.seek(step.position.max(self.clock.floor));
        }
        if kind != StepKind::Resimulated || step.position >= frontier {
            let (is_skipped, is_again) =
                (kind == StepKind::Skipped, step.position < frontier || self.is_restoring);
            self.births
                .set(step.position, Birth { beat: self.recent.now, tick: self.tick, is_skipped, is_again });
        }

        self.hidden_steps += u32::from(kind == StepKind::Skipped);
        if step.is_shown() || self.hidden_steps >= STEPS_IN_A_BEAT {
            if !step.is_shown() || self.is_restoring {
                self.note(Happening::Hurried);
            }
            self.lasting.note_shown(self.tick, self.recent.now, step.position);
            (self.shown, self.is_beat_over, self.hidden_steps) = ((step.position, self.tick), true, 0);
            if self.starts_this_tick > 0 {
                self.cues.show(self.tick, step.position);
            }
        }
    }

    pub fn reset(&mut self) {
        self.clock.reset();
    }

    pub fn set_muted(&mut self, owner: u8, is_muted: bool) {
        // What lies further back than a gate's time is not excused by this.
        if self.clock.next() >= self.clock.head {
            self.catch_up();
        }
        self.recent.set_muted(owner, is_muted);
        let is_owners = |key: Key| key.owner == owner && self.channels[usize::from(key.channel)].is_audible();
        self.cues.excuse(self.recent.now, |ask| is_muted && is_owners(ask.subject.key));
    }

    /// A journal says that the copies of a cue have ended by themselves.
    pub fn finished(&mut self, key: Key) {
        self.note(Happening::Finished(key));
    }

    pub fn hear_start(&mut self, copy: &Playing<Origin>) {
        let (key, step, recent) = (copy.key, self.clock.step, &self.recent);
        let stop_by = self.stop_by(key);
        let subject = Subject {
            key,
            frame: step.frame,
            round: step.round,
            tick: self.tick,
            handle: Some(copy.tag.handle),
        };
        let is_judged = self.outsider.take() != Some(key) || self.is_restoring;
        self.starts_this_tick += u32::from(is_judged && !self.is_restoring);
        self.score.counts.peak_starts = self.score.counts.peak_starts.max(self.starts_this_tick);

        let loops = copy.length == Length::Endless;
        let may_restart = loops
            && (recent.justifies_stop(key, stop_by)
                || recent.is_recent(recent.last_theft)
                || recent.is_recent(recent.muted_until(key, stop_by)));
        self.serial += 1;
        let heard = Heard {
            shown: self.shown.0 + u32::from(self.tick > self.shown.1),
            is_at_once: self.clock.in_step,
            loops,
            may_restart,
            role: if self.is_restoring { Role::True } else { Role::Unjudged },
            ..Heard::inherited(subject, self.serial, recent.now)
        };
        self.cues.start(copy.tag.serial, heard, stop_by, is_judged);
        self.note(Happening::Started(subject, copy.length));
    }

    pub fn hear_end(&mut self, copy: &Playing<Origin>, exit: Exit) {
        let (key, now) = (copy.key, self.recent.now);
        let tick = if exit == Exit::Finished { copy.ends_at.min(self.tick) } else { self.tick };
        // A loop is only on or off, so a stop of it shows as silence if it is a fault.
        let is_justified =
            || copy.length == Length::Endless || self.recent.justifies_stop(key, self.stop_by(key));
        let end = match exit {
            Exit::Finished | Exit::Stolen => End::Itself,
            Exit::Stopped if is_justified() => End::Stopped,
            Exit::Stopped => End::Cancelled,
        };
        self.recent.last_theft = if exit == Exit::Stolen { Some(now) } else { self.recent.last_theft };
        self.cues.end(copy.tag.serial, end, now, tick, &mut self.score);
        self.lasting.note(tick, now, Happening::Ended { key, is_stolen: exit == Exit::Stolen });
    }

    pub fn hear_set(&mut self, key: Key, value: Value) {
        self.note(Happening::Set(Key { sub_id: 0, ..key }, value));
    }

    /// The run is over. Returns how many idle steps give a gate its time; those add no wrong frames.
    pub fn close(&mut self) -> u32 {
        self.lasting.stop_counting(self.tick);
        self.recent.grace as u32 + 1
    }

    /// Judges all that is left. What a gate still had time for is no fault.
    pub fn finish(&mut self) -> Counts {
        self.history.seek(self.clock.head);
        if !self.is_beat_over {
            self.note(Happening::Shown(self.clock.head - 1, 1));
            self.cues.show(self.tick, self.clock.head);
        }
        let (tick, (lasting, mut court)) = (self.tick, self.court());
        self.score.counts.wrong_frames = lasting.finish(tick, &mut court);
        self.cues.finish(&self.recent, &mut self.score);
        self.score.counts
    }

    #[inline]
    fn next_beat(&mut self) {
        self.is_beat_over = false;
        self.cues.end_beat(&self.recent);
        if self.recent.now >= self.next_batch {
            self.judge_batch();
        }
        self.recent.now += 1;
    }

    #[inline(never)]
    fn judge_batch(&mut self) {
        self.next_batch = self.recent.now + (2 * self.recent.grace).max(BEATS_IN_A_BATCH);
        self.catch_up();
        self.cues.judge_settled(&self.recent, &mut self.score);
        self.recent.forget_old();
    }

    /// Plays the truth as far as no rollback can change it.
    fn catch_up(&mut self) {
        let (floor, (lasting, mut court)) = (self.clock.floor, self.court());
        lasting.catch_up(court.recent.now.saturating_sub(court.recent.grace), &mut court);
        lasting.trim(court.history, floor);
    }

    /// What was shown before a rewind stands as it was, and the truth goes on from its target.
    #[cold]
    #[inline(never)]
    fn rewind(&mut self, head: Position, target: Position) {
        self.history.seek(head);
        let (tick, (lasting, mut court)) = (self.tick, self.court());
        lasting.catch_up(Beat::MAX, &mut court);
        lasting.advance(tick);
        lasting.go_back(target, court.history);
        self.note(Happening::Hurried);
        self.recent.last_rewind = Some(self.recent.now);
        self.cues.rewind(target, &self.recent);
    }

    #[inline]
    fn court(&mut self) -> (&mut Lasting, Court<'_>) {
        let Self { lasting, history, recent, score, cues, .. } = self;
        (lasting, Court { history, recent, score, thefts: &mut cues.thefts })
    }

    #[inline]
    fn note(&mut self, happening: Happening) {
        self.lasting.note(self.tick, self.recent.now, happening);
    }

    fn stop_by(&self, key: Key) -> StopBy {
        self.channels[usize::from(key.channel)]
    }
}
