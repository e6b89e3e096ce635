//! Time as the ledger follows it: steps, going back, confirming, and a new round.

use lux_core::{Frame, StepKind};

use super::timeline::{Call, Fate};
use super::undone::{State, UndoneStart};
use super::voices::Claim;
use super::{Deferred, Ledger, Leftover, Policy};

impl<P: Copy> Ledger<P> {
    /// Opens a step. A frame that has been run before undoes the calls from that frame on.
    #[inline]
    pub fn begin_step(&mut self, frame: Frame, kind: StepKind) {
        if frame != self.clock.next {
            self.jump(frame, kind);
        }
        if self.is_unpaired && kind != StepKind::Resimulated {
            self.pair();
        }
        self.clock.begin(frame, kind);
    }

    /// Closes the step, and confirms the frames that have left the window.
    #[inline]
    pub fn end_step(&mut self) {
        self.clock.in_step = false;
        self.has_work |= !self.undone.is_empty();
        self.confirm_before(self.clock.next - self.settings.window);
    }

    /// Optional: tells that the frames up to this one will not be rolled back, sooner than the window
    /// does. It says nothing about frames that have not been run.
    #[inline]
    pub fn confirm(&mut self, frame: Frame) {
        self.confirm_before((frame + 1).min(self.clock.completed()));
    }

    /// Starts a new round, in which frames count from 0 again. `each` gets what was still to be done,
    /// and then the voices that may be playing, which later stops still reach.
    pub fn reset(&mut self, deferred: Deferred, mut each: impl FnMut(Leftover<P>)) {
        if deferred == Deferred::Drop {
            self.drop_owed();
        }
        // No frame follows, so nothing can be rolled back or turn up later.
        self.clock.begin(Frame(u32::MAX), StepKind::Live);
        (self.clock.in_step, self.clock.unconfirmed, self.has_work) = (false, Frame(u32::MAX), true);
        self.drain().for_each(|action| each(Leftover::Due(action)));
        self.open_voices().for_each(|sound| each(Leftover::Open(sound)));

        while let Some(call) = self.timeline.pop_before(Frame(u32::MAX)) {
            self.leave(&call);
        }
        self.timeline.clear();
        self.undone.clear();
        self.loops.clear();
        self.clock.reset();
    }

    fn drop_owed(&mut self) {
        self.loops.clear();
        if self.is_unpaired {
            self.pair();
        }
        let owed =
            self.timeline.iter_mut().filter_map(Call::start_mut).filter(|start| start.fate == Fate::Owed);
        owed.for_each(|start| start.fate = Fate::Unheard);
    }

    #[inline]
    fn confirm_before(&mut self, frame: Frame) {
        self.clock.unconfirmed = self.clock.unconfirmed.max(frame);
        self.clock.floor = self.clock.floor.max(frame - self.settings.rewind);
        if self.settings.policy == Policy::Confirmed {
            self.has_work |= !self.timeline.is_empty();
        } else if self.timeline.first().is_some_and(|call| call.frame() < self.clock.floor) {
            self.trim();
        }
    }

    /// Lets go of the calls that the game cannot come back to, unless the drain still needs them.
    #[inline(never)]
    fn trim(&mut self) {
        while self.owed_from.is_none()
            && let Some(call) = self.timeline.pop_before(self.clock.floor)
        {
            self.leave(&call);
        }
    }

    fn leave(&mut self, call: &Call<P>) {
        match call {
            _ if self.settings.policy != Policy::Reconcile => {}
            Call::Start(start) => {
                if start.has_voice() {
                    self.voices.leave(start.sound());
                }
                self.loops.leave(self.settings.scope(start.request.key), Some(start));
            }
            Call::Stop(_, scope) => self.loops.leave(*scope, None),
        }
    }

    #[cold]
    fn jump(&mut self, frame: Frame, kind: StepKind) {
        self.clock.jump(frame, kind);
        // What is settled stays, even if the game goes back further than it said it would.
        let settled = if self.settings.policy == Policy::Confirmed {
            self.clock.unconfirmed
        } else {
            self.undone.forget_before(self.clock.floor);
            self.clock.floor
        };
        while let Some(call) = self.timeline.pop_from(frame.max(settled)) {
            let had_room = self.undo(call);
            self.count_overflow(had_room);
        }
        self.owed_from = self.owed_from.filter(|&index| index < self.timeline.len());
    }

    /// Returns whether there was room.
    fn undo(&mut self, call: Call<P>) -> bool {
        match call {
            Call::Start(start) if start.has_voice() || start.fate == Fate::Muted => {
                let sound = start.sound();
                let had_room = self.undone.add_start(UndoneStart {
                    frame: start.request.frame,
                    sound,
                    was_muted: start.fate == Fate::Muted,
                    is_over: start.is_over,
                    state: State::Awaited,
                });
                if let Some(voice) = self.voices.get(sound.handle).filter(|voice| voice.claim == Claim::Held)
                {
                    voice.claim = if had_room { Claim::Undone } else { Claim::Past };
                }
                had_room
            }
            _ if self.settings.policy != Policy::Reconcile => true,
            Call::Start(start) => {
                self.loops.doubt(self.settings.scope(start.request.key));
                self.has_work = true;
                true
            }
            Call::Stop(frame, scope) => self.undone.add_stop(frame, scope),
        }
    }
}
