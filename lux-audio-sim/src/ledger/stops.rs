//! How each policy answers a stop.

use super::key::Scope;
use super::timeline::{Call, Fate};
use super::voices::Claim;
use super::{Ending, Handle, Key, Ledger, Playback, Policy, StopBy, StopVerdict};

impl<P: Copy> Ledger<P> {
    /// Answers at once whether to send a stop. On a channel that stops by owner, the ids do not matter.
    #[inline]
    pub fn stop(&mut self, key: Key) -> StopVerdict {
        self.answer_stop(self.settings.scope(key))
    }

    /// Answers at once whether to send a stop of all that an owner plays. If that would hit a voice
    /// from a later frame, it is suppressed and the drain ends the right voices one by one.
    #[inline]
    pub fn stop_all(&mut self, owner: u8) -> StopVerdict {
        self.answer_stop(Scope::Owner(owner))
    }

    fn answer_stop(&mut self, scope: Scope) -> StopVerdict {
        let is_sent = match self.settings.policy {
            Policy::Stock | Policy::Dedupe => true,
            Policy::MuteHidden => self.clock.is_live(),
            Policy::Confirmed if self.is_confirmed_rerun() => false,
            Policy::Confirmed => !self.hold_stop(scope) && self.clock.is_live(),
            Policy::Reconcile => return self.reconcile_stop(scope),
        };
        self.send_if(is_sent, scope)
    }

    fn send_if(&mut self, is_sent: bool, scope: Scope) -> StopVerdict {
        if !is_sent {
            return StopVerdict::Suppress;
        }
        self.note_sent(scope);
        StopVerdict::Forward
    }

    /// Returns whether there was room.
    fn hold_stop(&mut self, scope: Scope) -> bool {
        let can_hold = self.can_hold();
        if can_hold {
            self.timeline.push(Call::Stop(self.clock.frame, scope));
        } else {
            // With the stop unrecorded, nothing would end a voice that started after this.
            self.loops.forget(scope);
            let starts = self.timeline.iter_mut().filter_map(Call::start_mut);
            let owed = starts.filter(|start| start.fate == Fate::Owed && scope.covers(start.request.key));
            owed.for_each(|start| start.fate = Fate::Unheard);
        }
        can_hold
    }

    /// Notes what the game's own stop ends.
    pub(super) fn note_sent(&mut self, scope: Scope) {
        if let Scope::Owner(_) = scope {
            self.voices.close_all(scope);
        } else if let Some(&newest) = self.voices.newest(scope) {
            self.voices.close(newest.sound.handle);
        }
    }

    /// Ends the voices that the stop reaches on the timeline, and spares those from later frames.
    fn reconcile_stop(&mut self, scope: Scope) -> StopVerdict {
        if !self.hold_stop(scope) && !self.clock.is_held() && !self.clock.is_live() {
            return StopVerdict::Suppress;
        }
        let spares_none = self.mark_reached(scope);
        let newest = self.voices.newest(scope).copied();
        let is_sent = match scope {
            Scope::Owner(_) => spares_none,
            Scope::Copies(key) if self.settings.stops(key) == StopBy::Handle && newest.is_some() => {
                let reached = self.voices.close_first(|voice| voice.is_due && voice.sound.key == key);
                return reached.map_or(StopVerdict::Suppress, |voice| StopVerdict::Only(voice.sound));
            }
            Scope::Copies(_) | Scope::Lines(_) => newest.is_none_or(|voice| voice.is_due),
        };
        self.send_if(is_sent, scope)
    }

    /// Returns whether the stop reaches every voice in its scope.
    fn mark_reached(&mut self, scope: Scope) -> bool {
        let mut spares_none = true;
        for voice in self.voices.iter_mut().filter(|voice| scope.covers(voice.sound.key)) {
            voice.is_due |= match voice.claim {
                Claim::Undone => false,
                _ if !scope.spares_older(voice.playback) => true,
                claim => match self.timeline.newest(voice.sound.key) {
                    Some(newest) => newest == voice.sound.handle,
                    None => claim == Claim::Past,
                },
            };
            spares_none &= voice.is_due;
            self.has_work = true;
        }
        spares_none
    }

    /// Closes a voice that the caller is about to be told to end.
    pub(super) fn end(&mut self, handle: Handle) -> Option<Ending> {
        let voice = self.voices.close(handle)?;
        if voice.ending().cancelled && voice.in_reach {
            self.undone.cancel(voice.frame, handle, voice.playback != Playback::Unknown);
        }
        Some(voice.ending())
    }
}
