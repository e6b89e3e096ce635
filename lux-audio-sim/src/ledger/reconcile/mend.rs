//! What falls due between steps: ends first, then late starts, values and loops. Each action is worked
//! out when it is asked for, so a late drain never acts on a timeline that has since changed.

use super::unwanted::{Unwanted, Why};
use super::{Cue, Fate, Reconcile};
use crate::call::{Length, StopBy};
use crate::ledger::answer::{Action, Request};
use crate::ledger::desk::Desk;
use crate::ledger::handle::Handle;
use crate::steps::{Entry, Position};

/// How far the drain has got through the history, and through the values and cues that are wanted.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Progress {
    history: usize,
    values: usize,
    pub loops: usize,
    /// Whether a loop was passed over until its owner is heard again.
    awaits_owner: bool,
}

impl<P: Copy> Reconcile<P> {
    pub(super) fn mend(&mut self, desk: &mut Desk) -> Option<Action<P>> {
        if self.is_stale {
            self.refresh(desk);
        }
        // Loops wait for the step that is shown, which may stop them after all.
        let is_shown = desk.clock.step.is_shown() || self.is_flushing;
        let action = (self.end_next(desk).or_else(|| self.decide_next(desk)).or_else(|| self.set_next(desk)))
            .or_else(|| is_shown.then(|| self.restart_next(desk)).flatten());
        if action.is_none() {
            self.has_work = !is_shown || !self.unwanted.is_empty() || self.progress.awaits_owner;
            (self.is_drained, self.is_flushing, self.progress) = (true, false, Progress::default());
        }
        action
    }

    /// Deals with the next cue that a rollback left undecided.
    fn decide_next(&mut self, desk: &Desk) -> Option<Action<P>> {
        while self.has_undecided
            && let Some(&Entry { position, note, .. }) = self.history.past.get(self.progress.history)
        {
            let index = self.progress.history;
            self.progress.history += 1;
            let Some(mut cue) = note else { continue };
            let action = match cue.fate {
                Fate::Undecided => self.start_late(desk, &mut cue, position),
                Fate::Moved(handle) => {
                    cue.fate = Fate::Played;
                    let sound = desk.sound(cue.request.key, cue.request.handle);
                    Action::Kept { request: Request { handle, ..cue.request }, sound }
                }
                _ => continue,
            };
            self.history.past[index].note = Some(cue);
            return Some(action);
        }
        self.has_undecided = false;
        None
    }

    fn start_late(&mut self, desk: &Desk, cue: &mut Cue<P>, position: Position) -> Action<P> {
        let request @ Request { key, handle, .. } = cue.request;
        let is_over = self.stopped.binary_search(&handle).is_ok();
        let stop_would_hit_another = || {
            desk.voices.stop_by(key) != StopBy::Handle
                && desk.voices.reached(desk.voices.target(key)).next().is_some()
        };
        if self.skipped.get(position) == Some(true) || is_over && stop_would_hit_another() {
            cue.fate = Fate::Silent;
            return Action::Dropped(request);
        }
        if desk.is_muted(key) {
            cue.fate = Fate::Muted;
            return Action::Start { request, older: None };
        }
        cue.fate = Fate::Played;
        let older = self.make_way(desk, key);
        if is_over {
            self.unwanted.try_push(Unwanted { handle, why: Why::Stopped });
        }
        Action::Start { request, older }
    }

    fn set_next(&mut self, desk: &Desk) -> Option<Action<P>> {
        loop {
            let &(key, value) = self.wanted.values().get(self.progress.values)?;
            self.progress.values += 1;
            if desk.voices.value(key) != Some(value) {
                return Some(Action::Set(key, value));
            }
        }
    }

    /// Starts the next loop that is wanted and does not play.
    fn restart_next(&mut self, desk: &mut Desk) -> Option<Action<P>> {
        loop {
            let wanted = *self.wanted.playing().get(self.progress.loops)?;
            self.progress.loops += 1;
            if wanted.length != Length::Endless || desk.voice(wanted.tag).is_some() {
                continue;
            }
            let Some(cue) = self.cue_mut(wanted.tag) else { continue };
            if !matches!(cue.fate, Fate::Played | Fate::Silent) {
                continue;
            }
            if desk.is_muted(wanted.key) {
                self.progress.awaits_owner = true;
                continue;
            }
            // A notice that the old voice has ended may still be on its way.
            let handle = if cue.fate == Fate::Played { desk.new_handle() } else { wanted.tag };
            (cue.request.handle, cue.fate) = (handle, Fate::Played);
            let request = cue.request;
            self.rename(wanted.tag, handle);
            return Some(Action::Start { request, older: self.make_way(desk, wanted.key) });
        }
    }

    fn rename(&mut self, old: Handle, new: Handle) {
        let tags = self.wanted.tags_mut().chain(self.settled.tags_mut());
        tags.filter(|tag| **tag == old).for_each(|tag| *tag = new);
    }
}
