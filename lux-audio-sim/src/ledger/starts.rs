//! How each policy answers a start.

use lux_core::StepKind;

use super::timeline::{Call, Fate, Start};
use super::undone::UndoneStart;
use super::voices::{Claim, Voice};
use super::{Answer, Ending, Key, Ledger, MAX_DRIFT, Playback, Policy, Refusal, Request, StopBy, Verdict};

impl<P: Copy> Ledger<P> {
    /// Answers at once whether to play a cue. Two equal calls in one step are two sounds.
    #[inline]
    pub fn start(&mut self, key: Key, payload: P, playback: Playback) -> Answer {
        let (frame, step, handle) = (self.clock.frame, self.clock.kind, self.next_handle.issue());
        let request = Request { key, frame, step, handle, payload };
        let mut start = Start { request, playback, fate: Fate::Unheard, native: None, is_over: false };
        let policy = self.settings.policy;
        let verdict = match policy {
            Policy::Stock => self.forward(&mut start, Claim::Past),
            Policy::MuteHidden => self.forward_if_live(&mut start),
            Policy::Confirmed if self.is_confirmed_rerun() => Verdict::Suppress(Refusal::Repeat(None)),
            _ if !self.can_hold() => self.forward_if_live(&mut start),
            _ => {
                let verdict = match policy {
                    Policy::Dedupe => self.dedupe(&mut start),
                    Policy::Reconcile => self.reconcile(&mut start),
                    _ => {
                        start.fate = Fate::Owed;
                        Verdict::Suppress(Refusal::Deferred)
                    }
                };
                self.timeline.push(Call::Start(start));
                verdict
            }
        };
        Answer { handle: start.request.handle, verdict }
    }

    /// Whether a rewind has brought the game back to a frame whose calls have been let through.
    #[inline]
    pub(super) fn is_confirmed_rerun(&self) -> bool {
        !self.clock.is_live() && self.clock.frame < self.clock.unconfirmed
    }

    /// Whether a call made now can go on the timeline. If not, and it is a step's, that is an overflow.
    #[inline]
    pub(super) fn can_hold(&mut self) -> bool {
        let can_hold = self.clock.is_held() && self.timeline.has_room();
        if !can_hold && self.clock.in_step {
            self.overflows += 1;
            // A rerun of this frame could not tell a new cue from one that went unrecorded.
            self.clock.silence();
        }
        can_hold
    }

    fn forward_if_live(&mut self, start: &mut Start<P>) -> Verdict {
        if self.clock.is_live() {
            self.forward(start, Claim::Past)
        } else {
            Verdict::Suppress(Refusal::Hidden)
        }
    }

    fn dedupe(&mut self, start: &mut Start<P>) -> Verdict {
        match self.undone.take_exact(start.request.key, start.request.frame) {
            Some(old) => self.repeat(start, old),
            None => self.forward(start, Claim::Past),
        }
    }

    #[inline]
    fn reconcile(&mut self, start: &mut Start<P>) -> Verdict {
        let Request { key, frame, step, .. } = start.request;
        if start.playback == Playback::Loop {
            let had_room = self.loops.note(key, frame, self.clock.floor);
            self.count_overflow(had_room);
        }
        if let Some(old) = self.recognise(key) {
            return self.repeat(start, old);
        }
        match step {
            StepKind::Live | StepKind::Revisited => self.forward(start, Claim::Held),
            StepKind::Skipped => {
                self.doubt_loop(start);
                let waits = start.playback == Playback::Loop;
                Verdict::Suppress(if waits { Refusal::Deferred } else { Refusal::Hidden })
            }
            StepKind::Resimulated => {
                start.fate = Fate::Owed;
                self.owed_from.get_or_insert(self.timeline.len());
                (self.is_unpaired, self.has_work) = (true, true);
                Verdict::Suppress(Refusal::Undecided)
            }
        }
    }

    /// The undone start that a cue of this step repeats. Within a rollback only one on the same frame
    /// is certain, as a later step may have a better claim to the others.
    #[inline]
    fn recognise(&mut self, key: Key) -> Option<UndoneStart> {
        if self.undone.is_empty() {
            return None;
        }
        let frame = self.clock.frame;
        let exact = self.undone.take_exact(key, frame);
        if self.clock.kind == StepKind::Resimulated {
            return exact;
        }
        // A cue that was muted has not been heard, so showing its frame again plays nothing twice.
        let heard = exact.filter(|old| !old.was_muted);
        heard.or_else(|| (1..=MAX_DRIFT).find_map(|distance| self.undone.take_moved(key, frame, distance)))
    }

    fn repeat(&mut self, start: &mut Start<P>, old: UndoneStart) -> Verdict {
        self.take_over(start, old);
        Verdict::Suppress(Refusal::Repeat(start.has_voice().then_some(old.sound)))
    }

    /// Gives `start` the voice of an undone one.
    pub(super) fn take_over(&mut self, start: &mut Start<P>, old: UndoneStart) {
        start.fate = if old.was_muted { Fate::Muted } else { Fate::Heard };
        (start.request.handle, start.native, start.is_over) =
            (old.sound.handle, old.sound.native, old.is_over);
        if let Some(voice) = self.voices.get(old.sound.handle).filter(|voice| voice.claim == Claim::Undone) {
            (voice.claim, voice.frame) = (Claim::Held, start.request.frame);
        } else {
            self.doubt_loop(start);
        }
    }

    #[inline]
    fn forward(&mut self, start: &mut Start<P>, claim: Claim) -> Verdict {
        self.play(start, claim).map_or(Verdict::Forward, Verdict::Replace)
    }

    /// Lets a cue through, and returns the older voice that must end first.
    #[inline]
    pub(super) fn play(&mut self, start: &mut Start<P>, claim: Claim) -> Option<Ending> {
        let older = self.rival(start).and_then(|older| self.end(older.sound.handle));
        self.open(start, claim);
        older
    }

    /// The voice that no stop would reach once `start` plays, unless that one surely ends by itself.
    #[inline]
    pub(super) fn rival(&self, start: &Start<P>) -> Option<Voice> {
        let key = start.request.key;
        let plays_alone = self.settings.policy == Policy::Reconcile
            && match (start.playback, self.settings.stops(key)) {
                (Playback::Loop, _) | (_, StopBy::Owner) | (Playback::Unknown, StopBy::Newest) => true,
                (Playback::OneShot, _) | (Playback::Unknown, StopBy::Handle) => false,
            };
        if !plays_alone || self.muted[usize::from(key.owner)] {
            return None;
        }
        self.voices.newest(self.settings.scope(key)).copied()
    }

    #[inline]
    pub(super) fn open(&mut self, start: &mut Start<P>, claim: Claim) {
        let Request { key, frame, .. } = start.request;
        start.native = None;
        if self.muted[usize::from(key.owner)] {
            start.fate = Fate::Muted;
            return;
        }
        start.fate = Fate::Heard;
        if self.settings.stops(key) != StopBy::Handle {
            self.voices.bury(self.settings.scope(key));
        }
        let voice = Voice {
            sound: start.sound(),
            frame,
            playback: start.playback,
            claim,
            in_reach: true,
            is_due: false,
        };
        let had_room = self.voices.open(voice);
        self.count_overflow(had_room);
    }
}
