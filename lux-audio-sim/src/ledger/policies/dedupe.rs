use super::stateless::is_live;
use crate::call::Call;
use crate::ledger::answer::{Refusal, Request, Verdict};
use crate::ledger::desk::Desk;
use crate::ledger::gate::Gate;
use crate::ledger::handle::Handle;
use crate::ledger::settings::{Settings, SettingsError};
use crate::steps::{Entry, History, Misuse};

/// Refuses a start that any earlier run of its frame made, and sends every stop and value.
#[derive(Debug, Clone)]
pub struct Dedupe {
    seen: History<Handle>,
}

impl Dedupe {
    /// It takes all its memory now.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self { seen: History::new(settings.capacity()?) })
    }
}

impl<P> Gate<P> for Dedupe {
    #[inline(never)]
    fn begin_step(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        self.seen.seek(desk.clock.step.position.max(desk.clock.floor));
        while self.seen.pop_before(desk.clock.floor).is_some() {}
        desk.check_held()
    }

    #[inline(never)]
    fn end_step(&mut self, desk: &mut Desk) {
        self.seen.end_step(desk.clock.step.position, Some);
    }

    fn start(&mut self, desk: &mut Desk, request: Request<P>) -> Verdict {
        let Some(step) = desk.step() else { return Verdict::Forward };
        let (position, call) = (step.position, Call::Start(request.key));
        let earlier = self.seen.recall(position, call);
        if let Err(misuse) = desk.check_held().and(self.seen.has_room().then_some(()).ok_or(Misuse::Full)) {
            desk.overflows += 1;
            return if is_live(desk) { Verdict::Forward } else { Verdict::Suppress(Refusal::Misuse(misuse)) };
        }
        self.seen.push(Entry { position, is_outside: false, call, note: earlier.unwrap_or(request.handle) });
        let repeat = |handle| Verdict::Suppress(Refusal::Repeat(Some(desk.sound(request.key, handle))));
        earlier.map_or(Verdict::Forward, repeat)
    }
}
