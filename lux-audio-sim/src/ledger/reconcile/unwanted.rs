//! Ending the voices that the timeline does not want, without harm to those that it does.

use super::{Fate, Reconcile};
use crate::call::{Key, Length, StopBy, Target};
use crate::ledger::answer::{Action, Ending};
use crate::ledger::desk::{Desk, Names};
use crate::ledger::handle::Handle;
use crate::mixer::Playing;
use crate::steps::Position;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Why {
    /// The timeline has stopped it, or a newer copy of its loop takes over.
    Stopped,
    /// Its cue is gone. It is ended once the frame at `due` has run.
    Wrong { due: Position },
    /// Play has gone back to before its cue.
    Rewound,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Unwanted {
    pub handle: Handle,
    pub why: Why,
}

impl<P: Copy> Reconcile<P> {
    pub(super) fn why_unwanted(&self, handle: Handle) -> Option<Why> {
        self.unwanted.iter().find(|voice| voice.handle == handle).map(|voice| voice.why)
    }

    /// The next voice whose time has come.
    pub(super) fn end_next(&mut self, desk: &Desk) -> Option<Action<P>> {
        let (is_flushing, next) = (self.is_flushing, desk.clock.next());
        let is_due =
            |voice: &&Unwanted| is_flushing || !matches!(voice.why, Why::Wrong { due } if due >= next);
        loop {
            let Unwanted { handle, why } = *self.unwanted.iter().find(is_due)?;
            let voice = desk.voice(handle).copied();
            if why != Why::Rewound {
                self.release_stolen(desk);
            }
            match voice {
                Some(voice) if self.can_end(desk, &voice) => {
                    return Some(Action::End(self.end(desk, &voice, why)));
                }
                _ => self.unwanted.take_first(|voice| voice.handle == handle),
            };
            if let Some(voice) = voice {
                return Some(Action::OutOfReach(ending(&voice, why)));
            }
        }
    }

    /// Ends an unwanted voice that a new copy of `key` would put out of reach.
    pub(super) fn make_way(&mut self, desk: &Desk, key: Key) -> Option<Ending> {
        if self.unwanted.is_empty() || desk.voices.stop_by(key) == StopBy::Handle {
            return None;
        }
        let mut reached = desk.voices.reached(desk.voices.target(key)).rev();
        let (voice, why) = reached.find_map(|voice| Some((*voice, self.why_unwanted(voice.tag.handle)?)))?;
        self.can_end(desk, &voice).then(|| self.end(desk, &voice, why))
    }

    /// Whether a stop reaches this voice, and does more good than harm.
    fn can_end(&self, desk: &Desk, voice: &Playing<Names>) -> bool {
        let is_wanted = |other: &Playing<Names>| self.why_unwanted(other.tag.handle).is_none();
        let mut reached = desk.voices.reached(desk.voices.target(voice.key));
        match (desk.voices.stop_by(voice.key), voice.length) {
            (StopBy::Handle, _) => true,
            (StopBy::Newest, _) => voice.is_newest,
            // It would never end otherwise, and true loops that the stop takes along start again.
            (_, Length::Endless) => true,
            // A true copy may be a loop, whose own stop will end both.
            (StopBy::All, Length::Unknown) => !reached.any(is_wanted),
            // Older copies have had their say, and have most likely ended.
            _ => !reached.rev().take_while(|other| other.tag.handle != voice.tag.handle).any(is_wanted),
        }
    }

    fn end(&mut self, desk: &Desk, voice: &Playing<Names>, why: Why) -> Ending {
        match desk.voices.stop_by(voice.key) {
            StopBy::Handle => self.forget(voice.tag.handle),
            _ => self.forget_reached(desk, desk.voices.target(voice.key)),
        }
        self.progress.loops = 0;
        ending(voice, why)
    }

    /// Notes that a stop is about to end the unwanted voices in its reach.
    pub(super) fn forget_reached(&mut self, desk: &Desk, target: Target) {
        if !self.unwanted.is_empty() {
            desk.voices.reached(target).for_each(|voice| self.forget(voice.tag.handle));
        }
    }

    /// With its voice cut short, a cue that comes back must play again.
    pub(super) fn forget(&mut self, handle: Handle) {
        match self.unwanted.take_first(|voice| voice.handle == handle).map(|voice| voice.why) {
            Some(Why::Wrong { .. }) => self.guesses.retain(|_, guess| guess.handle != handle),
            Some(Why::Rewound) => self.cue_mut(handle).into_iter().for_each(|cue| cue.fate = Fate::Silent),
            Some(Why::Stopped) | None => {}
        }
    }
}

fn ending(voice: &Playing<Names>, why: Why) -> Ending {
    Ending { sound: voice.sound(), cancelled: why != Why::Stopped }
}
