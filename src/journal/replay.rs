//! A journal's calls, played through one policy and audited.

use std::ops::RangeInclusive;

use lux_audio_sim::VoiceHandle;
use lux_audio_sim::audit::{Audit, EndReason, Heard};
use lux_audio_sim::ledger::{
    Action, Deferred, Ending, Handle, Key, Ledger, Leftover, Playback, Refusal, Settings, SettingsError,
    StopBy, StopVerdict, Verdict,
};
use lux_core::{Frame, StepKind, Tick};

use super::stage::Stage;
use crate::stress::{FirstFaults, PolicyReport};

const EVERY_CHANNEL: RangeInclusive<u8> = 0..=u8::MAX;

/// What a journal says about how long a cue plays.
#[derive(Debug, Clone, Copy)]
pub(super) struct Length {
    pub playback: Playback,
    pub frames: Option<u32>,
}

/// Its frames run on through all rounds, so that one audit sees the whole match.
#[derive(Debug)]
pub(super) struct Replay {
    ledger: Ledger<Length>,
    stage: Stage,
    audit: Audit,
    first: FirstFaults,
    tick: Tick,
    /// The frame of the open step. Sounds outside the steps are played, but are not the battle's.
    frame: Option<Frame>,
    /// The earliest frame that has started a voice on this tick, whose live frame comes last.
    earliest: Option<Frame>,
    max_late: u32,
}

impl Replay {
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        Ok(Self {
            ledger: Ledger::new(settings)?,
            stage: Stage::default(),
            audit: Audit::default(),
            first: FirstFaults::default(),
            tick: Tick(0),
            frame: None,
            earliest: None,
            max_late: 0,
        })
    }

    pub fn begin_step(&mut self, frame: Frame, kind: StepKind) {
        self.frame = Some(frame);
        self.ledger.begin_step(frame, kind);
        self.audit.forget_truth_from(frame);
        if kind == StepKind::Skipped {
            self.audit.skipped(frame);
        }
    }

    pub fn end_step(&mut self) {
        self.frame = None;
        self.ledger.end_step();
        self.drain();
    }

    pub fn end_tick(&mut self, live: Frame, settled_before: Frame) {
        self.note_lateness(live);
        let finished = self.stage.end_tick(self.tick);
        self.report_finished(finished);
        self.audit.settle_before(settled_before, |finding| self.first.note(finding));
        self.tick += 1;
    }

    pub fn start(&mut self, key: Key, length: Length) {
        let answer = self.ledger.start(key, length, length.playback);
        let Some(frame) = self.frame else {
            if let Verdict::Replace(older) = answer.verdict {
                self.end(older);
            }
            return self.put_on_stage(key, Frame(0), answer.handle, length);
        };
        self.audit.true_start(frame, key);
        match answer.verdict {
            Verdict::Forward => self.play(key, frame, answer.handle, length, None),
            Verdict::Replace(older) => self.play(key, frame, answer.handle, length, Some(older)),
            Verdict::Suppress(Refusal::Repeat(_)) => {
                self.hear(Heard::Kept { frame, voice: answer.handle.bits() })
            }
            Verdict::Suppress(Refusal::Deferred) => self.hear(Heard::Deferred { key, frame }),
            Verdict::Suppress(Refusal::Hidden | Refusal::Undecided) => {}
        }
    }

    pub fn stop(&mut self, key: Key) {
        if self.stop_by(key) == StopBy::Owner {
            self.note_true_stops(key.owner, key.channel..=key.channel);
        } else if let Some(frame) = self.frame {
            self.audit.true_stop(frame, key);
        }
        let stopped = match self.ledger.stop(key) {
            StopVerdict::Forward => self.send_stop(key),
            StopVerdict::Only(sound) => self.stage.stop_handle(key, sound.handle),
            StopVerdict::Suppress => return,
        };
        self.report(stopped, EndReason::Stopped);
    }

    pub fn stop_all(&mut self, owner: u8) {
        self.note_true_stops(owner, EVERY_CHANNEL);
        if self.ledger.stop_all(owner) == StopVerdict::Forward {
            self.obey(Action::StopAll(owner));
        }
    }

    pub fn confirm(&mut self, frame: Frame) {
        self.ledger.confirm(frame);
        self.drain();
    }

    /// The voice that the logged run started for this cue has finished, so this policy's copies have too.
    pub fn finished(&mut self, key: Key, frame: Frame) {
        let finished = self.stage.finish_until(key, frame);
        self.report_finished(finished);
    }

    /// Ends a round whose next frame would have been `next`.
    pub fn reset(&mut self, deferred: Deferred, next: Frame) {
        let mut due = Vec::new();
        self.ledger.reset(deferred, |leftover| {
            due.extend(if let Leftover::Due(action) = leftover { Some(action) } else { None })
        });
        due.into_iter().for_each(|action| self.obey(action));
        self.note_lateness(next);
    }

    pub fn finish(mut self, frames: Frame) -> PolicyReport {
        self.note_lateness(frames);
        let mut counts = self.audit.finish(frames, |finding| self.first.note(finding));
        counts.max_late = self.max_late;
        let (policy, has_overflowed) = (self.ledger.settings().policy, self.ledger.overflows() > 0);
        PolicyReport { policy, counts, first: self.first, has_overflowed }
    }

    fn note_lateness(&mut self, live: Frame) {
        self.max_late = self.max_late.max(self.earliest.take().map_or(0, |frame| live.since(frame)));
    }

    fn drain(&mut self) {
        while let Some(action) = self.ledger.poll() {
            self.obey(action);
        }
    }

    fn obey(&mut self, action: Action<Length>) {
        let stopped = match action {
            Action::Start { request, older } => {
                return self.play(request.key, request.frame, request.handle, request.payload, older);
            }
            Action::End(ending) => return self.end(ending),
            Action::Kept { request, sound } => {
                return self.hear(Heard::Kept { frame: request.frame, voice: sound.handle.bits() });
            }
            Action::Dropped(_) | Action::OutOfReach(_) => return,
            Action::Stop(key) => self.send_stop(key),
            Action::StopAll(owner) => self.stage.stop_owner(owner, EVERY_CHANNEL),
        };
        self.report(stopped, EndReason::Stopped);
    }

    fn play(&mut self, key: Key, frame: Frame, handle: Handle, length: Length, older: Option<Ending>) {
        older.into_iter().for_each(|older| self.end(older));
        self.put_on_stage(key, frame, handle, length);
        self.earliest = Some(self.earliest.map_or(frame, |earliest| earliest.min(frame)));
        let (voice, loops) = (handle.bits(), length.playback != Playback::OneShot);
        self.hear(Heard::Started { key, frame, voice, handle: VoiceHandle(voice), late: 0, loops });
    }

    fn put_on_stage(&mut self, key: Key, frame: Frame, handle: Handle, length: Length) {
        let last_tick = length.frames.map(|frames| self.tick + frames.saturating_sub(1));
        let stolen = self.stage.start(key, frame, handle, last_tick);
        self.report(stolen, EndReason::Stolen);
    }

    fn end(&mut self, Ending { sound, cancelled }: Ending) {
        let by_handle = self.stop_by(sound.key) == StopBy::Handle;
        let ended = if by_handle {
            self.stage.stop_handle(sound.key, sound.handle)
        } else {
            self.send_stop(sound.key)
        };
        self.report(ended, if cancelled { EndReason::Cancelled } else { EndReason::Stopped });
    }

    /// The game's own stop.
    fn send_stop(&mut self, key: Key) -> Vec<Handle> {
        match self.stop_by(key) {
            StopBy::Owner => self.stage.stop_owner(key.owner, key.channel..=key.channel),
            StopBy::Handle | StopBy::Newest => self.stage.stop_newest(key),
        }
    }

    /// A stop that names no cue is a request to stop each that plays.
    fn note_true_stops(&mut self, owner: u8, channels: RangeInclusive<u8>) {
        let Some(frame) = self.frame else { return };
        self.stage.playing(owner, channels).into_iter().for_each(|key| self.audit.true_stop(frame, key));
    }

    fn stop_by(&self, key: Key) -> StopBy {
        self.ledger.settings().stop_by[usize::from(key.channel)]
    }

    fn report_finished(&mut self, voices: Vec<Handle>) {
        voices.iter().for_each(|&handle| self.ledger.finished(handle));
        self.report(voices, EndReason::Finished);
    }

    fn report(&mut self, voices: impl IntoIterator<Item = Handle>, reason: EndReason) {
        voices.into_iter().for_each(|handle| self.hear(Heard::Ended { voice: handle.bits(), reason }));
    }

    fn hear(&mut self, heard: Heard) {
        self.audit.hear(self.tick, heard);
    }
}
