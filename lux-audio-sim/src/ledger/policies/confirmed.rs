use super::stateless::is_live;
use crate::call::{Call, Key, Target, Value};
use crate::ledger::answer::{Action, Deferred, Refusal, Request, StopVerdict, Verdict};
use crate::ledger::desk::Desk;
use crate::ledger::gate::Gate;
use crate::ledger::settings::{Settings, SettingsError};
use crate::steps::{Entry, History, Misuse};

/// Holds each call back until no rollback can change its frame.
#[derive(Debug, Clone)]
pub struct Confirmed<P> {
    /// Each start has its request.
    waiting: History<Option<Request<P>>>,
}

/// What becomes of a call.
enum Outcome {
    Waits,
    /// Its frame's calls have been let through before.
    Repeats,
    Forwarded,
    Refused(Misuse),
}

impl<P> Confirmed<P> {
    /// It takes all its memory now.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self { waiting: History::new(settings.capacity()?) })
    }

    fn hold(&mut self, desk: &mut Desk, call: Call, note: Option<Request<P>>) -> Outcome {
        let misuse = match desk.step() {
            None => return self.overtake(call),
            Some(step) if !step.is_held => Misuse::TooFarBack,
            Some(step) if step.position < desk.clock.unconfirmed => return Outcome::Repeats,
            Some(step) if self.waiting.has_room() => {
                self.waiting.push(Entry { position: step.position, is_outside: false, call, note });
                return Outcome::Waits;
            }
            Some(_) => Misuse::Full,
        };
        desk.overflows += 1;
        let is_stop = matches!(call, Call::Stop(_)) && misuse == Misuse::Full;
        if is_live(desk) || is_stop { self.overtake(call) } else { Outcome::Refused(misuse) }
    }

    /// A call goes out before those that wait, so it drops the ones that it was meant to follow.
    fn overtake(&mut self, call: Call) -> Outcome {
        match call {
            Call::Start(_) => {}
            Call::Stop(target) => {
                self.waiting.retain(|entry| !matches!(entry.call, Call::Start(key) if target.covers(key)));
            }
            Call::Set(set, _) => {
                self.waiting.retain(|entry| !matches!(entry.call, Call::Set(key, _) if key == set))
            }
        }
        Outcome::Forwarded
    }

    fn hold_other(&mut self, desk: &mut Desk, call: Call) -> StopVerdict {
        match self.hold(desk, call, None) {
            Outcome::Waits | Outcome::Repeats => StopVerdict::Suppress,
            Outcome::Forwarded => StopVerdict::Forward,
            Outcome::Refused(misuse) => StopVerdict::Misuse(misuse),
        }
    }
}

impl<P> Gate<P> for Confirmed<P> {
    #[inline(never)]
    fn begin_step(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        let position = desk.clock.step.position;
        self.waiting.seek(position.max(desk.clock.unconfirmed));
        self.waiting.end_step(position, |_| None);
        desk.check_held()
    }

    fn start(&mut self, desk: &mut Desk, request: Request<P>) -> Verdict {
        Verdict::Suppress(match self.hold(desk, Call::Start(request.key), Some(request)) {
            Outcome::Forwarded => return Verdict::Forward,
            Outcome::Waits => Refusal::Deferred,
            Outcome::Repeats => Refusal::Repeat(None),
            Outcome::Refused(misuse) => Refusal::Misuse(misuse),
        })
    }

    fn stop(&mut self, desk: &mut Desk, target: Target) -> StopVerdict {
        self.hold_other(desk, Call::Stop(target))
    }

    fn set(&mut self, desk: &mut Desk, key: Key, value: Value) -> StopVerdict {
        self.hold_other(desk, Call::Set(key, value))
    }

    #[inline(never)]
    fn poll(&mut self, desk: &mut Desk) -> Option<Action<P>> {
        let entry = self.waiting.pop_before(desk.clock.unconfirmed)?;
        match entry.call {
            Call::Start(_) => entry.note.map(|request| Action::Start { request, older: None }),
            Call::Stop(target) => Some(target.key().map_or_else(Action::StopAll, Action::Stop)),
            Call::Set(key, value) => Some(Action::Set(key, value)),
        }
    }

    fn reset(&mut self, desk: &mut Desk, deferred: Deferred) {
        if deferred == Deferred::Drop {
            self.waiting.retain(|entry| entry.note.is_none());
        }
        // A rollback may still cross the round's end, so the floor stays where it is.
        desk.clock.unconfirmed = desk.clock.unconfirmed.max(desk.clock.next());
    }
}
