//! How the listener takes the battle's requests: each run of a frame against its last.

use lux_core::StepKind;

use super::counts::Subject;
use super::lasting::Happening;
use super::pairing::{Ask, Heard, Taken};
use super::time::Beat;
use super::truth::Note;
use super::{Birth, Listener};
use crate::call::{Call, Key, Length, StopBy};
use crate::request::Source;
use crate::steps::{Entry, Position};

impl Listener {
    /// Takes a request. Only a start's `source` matters.
    pub fn request(&mut self, call: Call, source: Source) {
        let (step, is_outside) = (self.clock.step, !self.clock.in_step);
        self.serial += 1;
        match call {
            Call::Stop(target) => self.recent.note_stop(target, self.serial),
            Call::Start(key) => {
                self.outsider = is_outside.then_some(key);
                if source.length == Length::Endless && self.stop_by(key) == StopBy::Newest {
                    self.recent.note_loop(key, self.serial);
                }
            }
            Call::Set(..) => {}
        }
        // What came before the listener's time may or may not have been heard.
        if source.is_missing || !is_outside && !step.is_held && !matches!(call, Call::Start(_)) {
            return;
        }
        let is_rerun = !is_outside && step.kind == StepKind::Resimulated;
        let earlier = if is_outside { None } else { self.history.recall(step.position, call) };
        let note = earlier.filter(|_| is_rerun).unwrap_or_else(|| self.note_new(call, source));
        if is_outside || step.is_held {
            let position =
                step.position.max(self.history.past.back().map_or(step.position, |last| last.position));
            self.history.push(Entry { position, is_outside, call, note });
        }
    }

    #[inline(always)]
    pub fn end_step(&mut self) {
        if self.history.has_later_calls() {
            self.withdraw_the_rest();
        }
        self.clock.end_step();
    }

    /// Takes back what the last run of this frame asked for and this one did not.
    #[inline(never)]
    fn withdraw_the_rest(&mut self) {
        let (position, now) = (self.clock.step.position, self.recent.now);
        let mut has_withdrawn = false;
        self.history.end_step(position, |Entry { call, note, .. }| {
            if let Call::Start(key) = call {
                self.cues.withdraw(key, note.serial, now);
                self.recent.note_withdrawal(self.channels[usize::from(key.channel)].target(key));
            }
            self.lasting.note(self.tick, now, Happening::Changed { call, is_new: false });
            has_withdrawn = true;
            None
        });
        if has_withdrawn {
            self.lasting.go_back(position, &self.history);
        }
    }

    /// The first position whose calls are kept, or else the first that the game can come back to.
    pub fn first_kept(&self) -> Position {
        let first = self.history.past.iter().find(|entry| !entry.is_outside);
        first.map_or(self.clock.floor, |entry| entry.position.min(self.clock.floor))
    }

    /// The last run of the latest frames: each call, a start's source, and whether it need not be heard.
    pub fn kept_calls(&self) -> impl Iterator<Item = (Position, Call, Source, bool)> {
        let entries = self.history.past.iter().chain(self.history.ahead.iter());
        entries.map(|Entry { position, call, note, .. }| {
            (*position, *call, note.source, note.is_muted || note.is_optional)
        })
    }

    /// The true loops from before those calls, likewise.
    pub fn old_loops(&self) -> impl Iterator<Item = (Key, Source, bool)> {
        let loops =
            self.lasting.before_history().playing().iter().filter(|copy| copy.length == Length::Endless);
        loops.map(|copy| (copy.key, copy.tag.source, copy.tag.is_optional))
    }

    pub fn was_skipped(&self, position: Position) -> bool {
        self.births.get(position).is_some_and(|birth| birth.is_skipped)
    }

    fn note_new(&mut self, call: Call, source: Source) -> Note {
        let (step, is_outside, now) = (self.clock.step, !self.clock.in_step, self.recent.now);
        let unknown = Birth { beat: now, tick: self.tick, is_skipped: false, is_again: !step.is_held };
        let birth = self.births.get(step.position).filter(|_| !is_outside && step.is_held).unwrap_or(unknown);
        let born = birth.beat.max(now.saturating_sub(self.window.into()));
        let key = match call {
            Call::Start(key) | Call::Set(key, _) => key,
            Call::Stop(_) => Key::default(),
        };
        let subject = Subject { key, frame: step.frame, round: step.round, tick: birth.tick, handle: None };
        let muted_until = self.recent.muted_until(key, self.stop_by(key));

        self.note(Happening::Changed { call, is_new: true });
        if !is_outside && step.is_held {
            self.lasting.go_back(step.position, &self.history);
        }
        if matches!(call, Call::Start(_)) && !is_outside {
            let is_over = matches!(source.length, Length::Ticks(ticks) if birth.tick + u64::from(ticks.max(1)) <= self.tick);
            self.cues.ask(Ask {
                subject,
                serial: self.serial,
                position: step.position,
                born,
                known: now,
                deadline: born + self.recent.grace,
                withdrawn: None,
                was_late: step.kind == StepKind::Resimulated,
                loops: source.length == Length::Endless,
                is_optional: birth.is_skipped || birth.is_again || is_over || muted_until >= Some(born),
                taken: Taken::default(),
            });
        }
        let is_played_out = self.is_restoring && source.length == Length::Ticks(0);
        if is_played_out {
            self.cues.inherit(Heard::inherited(subject, self.serial, now));
        }
        let (is_skipped, is_muted) = (birth.is_skipped || is_played_out, muted_until == Some(Beat::MAX));
        Note {
            subject,
            serial: self.serial,
            source,
            born,
            is_skipped,
            is_muted,
            is_optional: is_outside && !self.is_restoring,
        }
    }
}
