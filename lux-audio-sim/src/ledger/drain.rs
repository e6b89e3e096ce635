//! What falls due between steps. Each action is worked out when it is asked for, from the timeline
//! as it is then, so a late drain never starts a voice whose stop has already gone by.

use super::key::Scope;
use super::timeline::{Call, Fate, Start};
use super::voices::Claim;
use super::{Action, Handle, Ledger, MAX_DRIFT, Playback, Policy, StopBy};

impl<P: Copy> Ledger<P> {
    /// The late starts and the cancels that are now due, to be done in this order. Call it after each
    /// step, or at least once a tick. What is not taken stays due.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Action<P>> {
        std::iter::from_fn(|| self.poll())
    }

    /// The next action of [`Self::drain`], for a caller that binds handles between them.
    #[inline]
    pub fn poll(&mut self) -> Option<Action<P>> {
        if self.has_work { self.work() } else { None }
    }

    /// False if the drain surely has nothing to give.
    #[inline]
    pub fn may_have_due(&self) -> bool {
        self.has_work
    }

    fn work(&mut self) -> Option<Action<P>> {
        let action = match self.settings.policy {
            Policy::Confirmed => self.release(),
            Policy::Reconcile => self.mend(),
            Policy::Stock | Policy::MuteHidden | Policy::Dedupe => None,
        };
        self.has_work = action.is_some() || self.owed_from.is_some() || self.loops.any_in_doubt();
        action
    }

    /// Lets the next confirmed call through.
    fn release(&mut self) -> Option<Action<P>> {
        loop {
            match self.timeline.pop_before(self.clock.unconfirmed)? {
                Call::Start(mut start) if start.fate == Fate::Owed => {
                    self.open(&mut start, Claim::Past);
                    return Some(Action::Start { request: start.request, older: None });
                }
                Call::Start(_) => {}
                Call::Stop(_, scope) => {
                    self.note_sent(scope);
                    return Some(match scope {
                        Scope::Copies(key) | Scope::Lines(key) => Action::Stop(key),
                        Scope::Owner(owner) => Action::StopAll(owner),
                    });
                }
            }
        }
    }

    fn mend(&mut self) -> Option<Action<P>> {
        if let Some(due) = self.voices.iter().find(|voice| voice.is_due) {
            return self.end_action(due.sound.handle);
        }
        if !self.clock.is_at_rest() {
            return None;
        }
        if self.is_unpaired {
            self.pair();
        }
        // Loops wait for the step that is shown, which may stop them after all.
        self.cancel_gone()
            .or_else(|| self.settle_owed())
            .or_else(|| self.clock.is_shown().then(|| self.restart_loop()).flatten())
    }

    /// Gives the starts that a rollback left undecided the voices of undone ones, the nearest first.
    pub(super) fn pair(&mut self) {
        self.is_unpaired = false;
        let Some(first) = self.owed_from else { return };
        for distance in 1..=MAX_DRIFT {
            for index in first..self.timeline.len() {
                if let Call::Start(mut start) = self.timeline[index]
                    && start.fate == Fate::Owed
                    && let Some(old) =
                        self.undone.take_moved(start.request.key, start.request.frame, distance)
                {
                    let answered = start.request.handle;
                    self.take_over(&mut start, old);
                    self.timeline[index] = Call::Start(Start { fate: Fate::Moved(answered), ..start });
                }
            }
        }
    }

    fn cancel_gone(&mut self) -> Option<Action<P>> {
        let completed = self.clock.completed();
        while let Some(scope) = self.undone.take_passed_stop(completed) {
            self.loops.doubt(scope);
        }
        while let Some(gone) = self.undone.give_up(completed) {
            // It may have taken over from a loop that was right.
            self.loops.doubt(self.settings.scope(gone.sound.key));
            if let Some(action) = self.end_action(gone.sound.handle) {
                return Some(action);
            }
        }
        self.undone.forget_before(self.clock.floor);
        None
    }

    fn end_action(&mut self, handle: Handle) -> Option<Action<P>> {
        let in_reach = self.voices.get(handle)?.in_reach;
        self.end(handle).map(if in_reach { Action::End } else { Action::OutOfReach })
    }

    /// Deals with the next start that a rollback left undecided.
    fn settle_owed(&mut self) -> Option<Action<P>> {
        let first = self.owed_from.take()?;
        let (index, mut start) = (first..self.timeline.len()).find_map(|index| {
            let start = self.timeline[index].start()?;
            matches!(start.fate, Fate::Owed | Fate::Moved(_)).then_some((index, *start))
        })?;
        let is_stopped = self.timeline.stops_from(index + 1, &start);
        let action = match start.fate {
            Fate::Moved(answered) => {
                start.fate = Fate::Heard;
                let mut request = start.request;
                request.handle = answered;
                Action::Kept { request, sound: start.sound() }
            }
            _ if self.may_start_late(index, &start, is_stopped) => {
                // A copy that ends at once has no need to take over.
                let rival = self.rival(&start).filter(|_| !is_stopped);
                let older = rival.and_then(|older| self.end(older.sound.handle));
                self.open(&mut start, Claim::Held);
                Action::Start { request: start.request, older }
            }
            _ => {
                start.fate = Fate::Unheard;
                Action::Dropped(start.request)
            }
        };
        if let Some(voice) = self.voices.get(start.request.handle) {
            voice.is_due |= is_stopped;
        }
        self.doubt_loop(&start);
        self.timeline[index] = Call::Start(start);
        self.owed_from = Some(index + 1);
        Some(action)
    }

    fn may_start_late(&self, index: usize, start: &Start<P>, is_stopped: bool) -> bool {
        let key = start.request.key;
        let cuts_off_another = || is_stopped && self.rival(start).is_some();
        !self.clock.is_silent(start.request.frame)
            && match self.settings.stops(key) {
                StopBy::Handle => true,
                StopBy::Newest => !cuts_off_another(),
                StopBy::Owner => {
                    !cuts_off_another() && !self.timeline.is_heard_from(index + 1, Scope::Lines(key))
                }
            }
    }

    /// Starts the next loop that is silent though its last request is a start.
    fn restart_loop(&mut self) -> Option<Action<P>> {
        loop {
            let (key, running) = self.loops.take_doubt()?;
            let scope = self.settings.scope(key);
            let (last, claim) = match self.timeline.last_word(key, scope) {
                Some(call) => (call.start_mut(), Claim::Held),
                None => (running, Claim::Past),
            };
            let Some(last) = last.filter(|last| last.request.key == key && last.playback == Playback::Loop)
            else {
                continue;
            };
            match last.fate {
                Fate::Unheard => {}
                Fate::Heard
                    if !last.is_over
                        && self.voices.newest(scope).is_none()
                        && !self.undone.awaits_stop(key) =>
                {
                    last.request.handle = self.next_handle.issue();
                }
                _ => continue,
            }
            let mut start = *last;
            let older = self.play(&mut start, claim);
            let (frame, handle) = (start.request.frame, start.request.handle);
            if let Some(last) = self.timeline.find(frame, handle).or_else(|| self.loops.find(handle)) {
                *last = start;
            }
            return Some(Action::Start { request: start.request, older });
        }
    }
}
