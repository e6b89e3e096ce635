//! Drives a ledger alone, as a hook does.

use lux_audio_sim::ledger::{Action, Answer, Key, Ledger, Playback, Policy, Settings, StopBy};
use lux_core::{Frame, StepKind};

/// A key on each kind of channel.
pub const SOUND: Key = Key { channel: 0, owner: 0, id: 12, sub_id: 0 };
pub const LINE: Key = Key { channel: 1, ..SOUND };
pub const HANDLED: Key = Key { channel: 2, ..SOUND };

/// Its payload is a number.
pub type TestLedger = Ledger<u8>;

pub fn settings(policy: Policy) -> Settings {
    let mut settings = Settings { policy, window: 7, ..Settings::default() };
    settings.stop_by[1..3].copy_from_slice(&[StopBy::Owner, StopBy::Handle]);
    settings
}

pub fn ledger(policy: Policy) -> TestLedger {
    Ledger::new(settings(policy)).unwrap()
}

pub trait Steps {
    fn step<T>(&mut self, frame: u32, kind: StepKind, calls: impl FnOnce(&mut Self) -> T) -> T;

    fn due(&mut self) -> Vec<Action<u8>>;

    /// A start of which nothing is known, on a step of its own.
    fn ask(&mut self, frame: u32, kind: StepKind, key: Key) -> Answer;

    /// Steps without calls.
    fn idle(&mut self, frames: std::ops::Range<u32>, kind: StepKind) {
        frames.for_each(|frame| self.step(frame, kind, |_| {}));
    }
}

impl Steps for TestLedger {
    fn step<T>(&mut self, frame: u32, kind: StepKind, calls: impl FnOnce(&mut Self) -> T) -> T {
        // A step that is too far back is open all the same, and its calls say so.
        let _ = self.begin_step(Frame(frame), kind);
        let result = calls(self);
        self.end_step().unwrap();
        result
    }

    fn due(&mut self) -> Vec<Action<u8>> {
        self.drain().collect()
    }

    fn ask(&mut self, frame: u32, kind: StepKind, key: Key) -> Answer {
        self.step(frame, kind, |ledger| ledger.start(key, 0, Playback::Unknown))
    }
}

/// What each action is and the id that it is about.
pub fn outline(actions: &[Action<u8>]) -> Vec<(&'static str, u32)> {
    let outline = |action: &Action<u8>| match *action {
        Action::Start { request, older: None } => ("start", request.key.id),
        Action::Start { request, older: Some(_) } => ("replace", request.key.id),
        Action::End(ending) => (if ending.cancelled { "cancel" } else { "end" }, ending.sound.key.id),
        Action::Stop(key) => ("stop", key.id),
        Action::StopAll(owner) => ("stop all", owner.into()),
        Action::Set(key, _) => ("set", key.id),
        Action::Kept { sound, .. } => ("kept", sound.key.id),
        Action::Dropped(request) => ("dropped", request.key.id),
        Action::OutOfReach(ending) => ("out of reach", ending.sound.key.id),
    };
    actions.iter().map(outline).collect()
}
