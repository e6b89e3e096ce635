//! What the timeline wants the player to have.

use std::ops::{Deref, DerefMut};

use super::unwanted::{Unwanted, Why};
use super::{Cue, Fate, Reconcile};
use crate::call::{Call, Length, Playback, StopBy, Target};
use crate::ledger::answer::Request;
use crate::ledger::desk::{Desk, length};
use crate::ledger::handle::Handle;
use crate::ledger::settings::{MAX_DRIFT, MAX_OPEN_VOICES, Settings};
use crate::mixer::{Mixer, Playing};
use crate::steps::Entry;

/// The cues that a run of calls leaves playing, by their handles.
#[derive(Debug, Clone)]
pub(super) struct Picture(Mixer<Handle>);

impl Picture {
    pub fn new(settings: &Settings) -> Self {
        Self(Mixer::following(settings.stop_by, MAX_OPEN_VOICES))
    }

    pub fn has(&self, handle: Handle) -> bool {
        self.playing().iter().rev().any(|cue| cue.tag == handle)
    }

    /// A loop replaces its older copy where no stop could reach that afterwards.
    pub fn start<P>(&mut self, request: &Request<P>, mut ended: impl FnMut(Handle)) {
        if request.playback == Playback::Loop && self.stop_by(request.key) == StopBy::Newest {
            let [cue, ..] = Target::covering(request.key);
            self.0.stop(cue, |older| ended(older.tag));
        }
        self.0.start(request.key, length(request.playback), false, request.handle);
    }

    fn apply<P>(&mut self, desk: &Desk, entry: &Entry<Option<Cue<P>>>, mut ended: impl FnMut(Handle)) {
        match (entry.call, &entry.note) {
            (Call::Start(key), Some(cue)) => {
                let is_muted = cue.fate == Fate::Muted || cue.fate == Fate::Undecided && desk.is_muted(key);
                if !is_muted {
                    self.start(&cue.request, ended);
                }
            }
            (Call::Start(_), None) => {}
            (Call::Stop(target), _) => self.0.stop(target, |cue| ended(cue.tag)),
            (Call::Set(key, value), _) => _ = self.0.set(key, value),
        }
    }
}

impl Deref for Picture {
    type Target = Mixer<Handle>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Picture {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<P: Copy> Reconcile<P> {
    /// Takes in a call that the game cannot come back to.
    pub(super) fn settle(&mut self, desk: &mut Desk, entry: Entry<Option<Cue<P>>>) {
        self.progress = Default::default();
        let loops = &mut self.settled_loops;
        self.settled.apply(desk, &entry, |ended| _ = loops.take_first(|cue| cue.request.handle == ended));
        let Some(cue) = entry.note.filter(|cue| cue.fate != Fate::Muted) else { return };
        if cue.request.playback == Playback::Loop {
            desk.overflows += u64::from(!loops.try_push(cue));
            return;
        }
        // No cancel can come now. Without handles, an open copy stands for the older ones, which any stop
        // that it needs would reach too.
        let Request { key, handle, .. } = cue.request;
        let stands_for_older = desk.voices.stop_by(key) != StopBy::Handle && desk.voice(handle).is_some();
        let is_superseded = |desk: &Desk, older: &Playing<Handle>| {
            let is_older = older.key == key && older.tag != handle && older.length != Length::Endless;
            is_older && (stands_for_older || desk.voice(older.tag).is_none())
        };
        while let Some(&Playing { tag: older, .. }) =
            self.settled.playing().iter().find(|older| is_superseded(desk, older))
        {
            self.settled.end_one(|&tag| tag == older);
            self.wanted.end_one(|&tag| tag == older);
            desk.voices.end_one(|names| names.handle == older);
        }
    }

    /// Works out afresh what is wanted, and which of the voices that were sent are not.
    pub(super) fn refresh(&mut self, desk: &Desk) {
        (self.is_stale, self.progress) = (false, Default::default());
        self.pair(desk);

        self.wanted.copy_from(&self.settled);
        self.stopped.clear();
        for entry in self.history.past.iter() {
            self.wanted.apply(desk, entry, |ended| _ = self.stopped.try_push(ended));
        }
        self.stopped.sort();

        self.unwanted.clear();
        let mut note = |handle, why| {
            let is_open = desk.voice(handle).is_some();
            is_open && self.unwanted.try_push(Unwanted { handle, why })
        };
        self.stopped.iter().for_each(|&handle| _ = note(handle, Why::Stopped));
        let undone = self.history.ahead.iter().filter_map(|entry| entry.note.as_ref());
        undone.for_each(|cue| _ = note(cue.request.handle, Why::Rewound));
        let mut has_ended_guess = false;
        for ((_, position), guess) in self.guesses.iter() {
            // The cue may yet turn up on a later frame, unless play has gone back.
            let due = if desk.clock.step.rewinds { desk.clock.floor } else { position + MAX_DRIFT };
            has_ended_guess |= !note(guess.handle, Why::Wrong { due });
        }
        if has_ended_guess {
            self.release_stolen(desk);
        }
        self.guesses.retain(|(_, position), _| position + MAX_DRIFT >= desk.clock.floor);
    }

    /// Gives undecided cues the voices of wrong guesses, the nearest first.
    fn pair(&mut self, desk: &Desk) {
        if !self.has_undecided || self.guesses.is_empty() {
            return;
        }
        for distance in 0..=MAX_DRIFT {
            for index in 0..self.history.past.len() {
                let Entry { position, note: Some(mut cue), .. } = self.history.past[index] else { continue };
                if cue.fate == Fate::Undecided
                    && let Some(guess) = self.take_guess(desk, cue.request.key, position, distance)
                {
                    (cue.fate, cue.first_played) = (Fate::Moved(cue.request.handle), guess.first_played);
                    cue.request.handle = guess.handle;
                    self.history.past[index].note = Some(cue);
                }
            }
        }
    }

    /// Lets the loops start again that were stolen while a wrong voice may have held their place.
    pub(super) fn release_stolen(&mut self, desk: &Desk) {
        let since = desk.clock.head - (desk.settings.window + MAX_DRIFT + 1);
        if self.last_theft.take().is_some_and(|last| last >= since) {
            let stolen = self.cues_mut().filter(|cue| matches!(cue.fate, Fate::Stolen(at) if at >= since));
            stolen.for_each(|cue| cue.fate = Fate::Silent);
            self.progress.loops = 0;
        }
    }
}
