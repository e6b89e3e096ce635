//! What is answered at once.

use lux_core::StepKind;

use super::unwanted::{Unwanted, Why};
use super::{Cue, Fate, Guess, Reconcile};
use crate::call::{Call, Playback, StopBy, Target};
use crate::ledger::answer::{Refusal, Request, StopVerdict, Verdict};
use crate::ledger::desk::Desk;
use crate::ledger::settings::MAX_DRIFT;
use crate::steps::{Entry, Misuse, Position};

pub(super) fn is_rerun(desk: &Desk) -> bool {
    desk.step().is_some_and(|step| step.kind == StepKind::Resimulated)
}

/// What the last run of a frame says of a call.
pub(super) enum Seen<P> {
    Never,
    /// With its cue, if it is a start.
    Before(Option<Cue<P>>),
}

impl<P: Copy> Reconcile<P> {
    /// Puts a call at the end of the history. A start's cue is for the caller to fill in.
    pub(super) fn record(&mut self, desk: &mut Desk, call: Call) -> Result<Seen<P>, Misuse> {
        let (position, is_outside) = (desk.clock.step.position, !desk.clock.in_step);
        desk.check_held().inspect_err(|_| desk.overflows += 1)?;
        let is_changed = match is_outside {
            true => !desk.clock.is_at_rest(),
            false => is_rerun(desk) && !self.history.is_next(position, call),
        };
        let earlier = if is_outside { None } else { self.history.recall(position, call) };
        if !self.history.has_room() {
            self.make_room(desk)?;
        }
        // An undecided cue may be what this call stops.
        if is_changed || self.has_undecided {
            self.correct();
        }
        // After a rewind past the floor, the history stands at the floor.
        let position = position.max(self.history.past.back().map_or(position, |last| last.position));
        self.history.push(Entry { position, is_outside, call, note: None });
        Ok(earlier.map_or(Seen::Never, Seen::Before))
    }

    /// A call that is played at once must be noted, so the oldest gives way and its frame is given up.
    #[cold]
    fn make_room(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        desk.overflows += u64::from(desk.clock.in_step);
        if is_rerun(desk) {
            return Err(Misuse::Full);
        }
        let oldest = self.history.pop_before(desk.clock.frontier).ok_or(Misuse::Full)?;
        desk.clock.floor = desk.clock.floor.max(oldest.position + 1);
        self.settle(desk, oldest);
        Ok(())
    }

    pub(super) fn answer_start(&mut self, desk: &mut Desk, request: Request<P>) -> Verdict {
        let earlier = match self.record(desk, Call::Start(request.key)) {
            Err(misuse) => return Verdict::Suppress(Refusal::Misuse(misuse)),
            Ok(Seen::Never) => None,
            Ok(Seen::Before(cue)) => cue,
        };
        let mut cue = Cue { request, fate: Fate::Undecided, first_played: desk.clock.step.position };
        let verdict = match is_rerun(desk) {
            true => Verdict::Suppress(self.rerun(desk, &mut cue, earlier)),
            false => self.play(desk, &mut cue, earlier),
        };
        self.history.past.back_mut().into_iter().for_each(|entry| entry.note = Some(cue));
        verdict
    }

    /// Within a rollback only a cue of the same frame is certain, as a later step may have a better
    /// claim to any other.
    fn rerun(&mut self, desk: &Desk, cue: &mut Cue<P>, earlier: Option<Cue<P>>) -> Refusal {
        let key = cue.request.key;
        match earlier.filter(|earlier| earlier.fate != Fate::Undecided) {
            Some(earlier) => {
                (cue.request.handle, cue.fate) = (earlier.request.handle, earlier.fate);
                cue.first_played = earlier.first_played;
            }
            None => {
                if let Some(guess) = self.take_guess(desk, key, desk.clock.step.position, 0) {
                    keep(cue, guess);
                }
                self.has_undecided |= cue.fate == Fate::Undecided;
                self.correct();
            }
        }
        match cue.fate {
            Fate::Undecided => Refusal::Undecided,
            Fate::Silent => Refusal::Hidden,
            Fate::Muted => Refusal::Repeat(None),
            _ => Refusal::Repeat(Some(desk.sound(key, cue.request.handle))),
        }
    }

    /// Answers a start on a step that moves play on, or outside any step.
    fn play(&mut self, desk: &Desk, cue: &mut Cue<P>, earlier: Option<Cue<P>>) -> Verdict {
        let Request { key, playback, .. } = cue.request;
        let is_skipped = desk.step().is_some_and(|step| step.kind == StepKind::Skipped);
        match self.voice_to_keep(desk, cue, earlier) {
            Some(guess) => keep(cue, guess),
            None if is_skipped => cue.fate = Fate::Silent,
            None if desk.is_muted(key) => {
                cue.fate = Fate::Muted;
                return Verdict::Forward;
            }
            None => {}
        }
        self.wanted.start(&cue.request, |handle| {
            if desk.voice(handle).is_some() {
                self.unwanted.try_push(Unwanted { handle, why: Why::Stopped });
                self.has_work = true;
            }
        });
        match cue.fate {
            Fate::Played => Verdict::Suppress(Refusal::Repeat(Some(desk.sound(key, cue.request.handle)))),
            Fate::Silent if playback == Playback::Loop => {
                (self.has_work, self.progress.loops) = (true, 0);
                Verdict::Suppress(Refusal::Deferred)
            }
            Fate::Silent => Verdict::Suppress(Refusal::Hidden),
            _ => {
                cue.fate = Fate::Played;
                self.make_way(desk, key).map_or(Verdict::Forward, Verdict::Replace)
            }
        }
    }

    /// The voice that this cue has had already, from an earlier run of its frame or from a guess nearby.
    fn voice_to_keep(&mut self, desk: &Desk, cue: &Cue<P>, earlier: Option<Cue<P>>) -> Option<Guess> {
        let position = desk.step()?.position;
        let guess = match earlier.filter(Cue::has_had_voice) {
            // It was heard before a rewind, which is too long ago for it to move to another frame.
            Some(Cue { request, .. }) => Guess { handle: request.handle, first_played: Position::default() },
            None if self.guesses.is_empty() => return None,
            None => (0..=MAX_DRIFT)
                .find_map(|distance| self.take_guess(desk, cue.request.key, position, distance))?,
        };
        let is_over = cue.request.playback == Playback::Loop && desk.voice(guess.handle).is_none();
        if is_over || self.why_unwanted(guess.handle) == Some(Why::Rewound) {
            return None;
        }
        self.unwanted.take_first(|voice| voice.handle == guess.handle);
        Some(guess)
    }

    pub(super) fn answer_stop(&mut self, desk: &mut Desk, target: Target) -> StopVerdict {
        let seen = match self.record(desk, Call::Stop(target)) {
            Err(misuse) => return StopVerdict::Misuse(misuse),
            Ok(seen) => seen,
        };
        if is_rerun(desk) {
            // The drain ends the voices that the ledger knows. This may be for one from before its time.
            let is_for_another = matches!(seen, Seen::Never) && desk.voices.reached(target).next().is_none();
            return if is_for_another { StopVerdict::Forward } else { StopVerdict::Suppress };
        }
        let mut meant = None;
        self.wanted.stop(target, |cue| meant = Some(cue.tag));

        // A late copy can make the player's newest another than the timeline's. Handles can tell them apart.
        if let Target::Cue { channel, .. } = target
            && desk.settings.stop_by[usize::from(channel)] == StopBy::Handle
        {
            let newest = desk.voices.reached(target).next_back().map(|voice| voice.tag.handle);
            match meant.and_then(|handle| desk.voice(handle)) {
                Some(voice) if newest != meant => return StopVerdict::Only(voice.sound()),
                None if newest.is_some_and(|newest| self.wanted.has(newest)) => return StopVerdict::Suppress,
                _ => {}
            }
        }
        self.forget_reached(desk, target);
        StopVerdict::Forward
    }
}

fn keep<P>(cue: &mut Cue<P>, guess: Guess) {
    (cue.request.handle, cue.fate, cue.first_played) = (guess.handle, Fate::Played, guess.first_played);
}
