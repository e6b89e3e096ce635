//! Watches what lasts, a loop or a value, for a difference from the truth that outlasts a gate's time.

use super::counts::{Fault, Subject};
use super::time::Beat;
use super::truth::TrueCopy;
use crate::call::{Key, Length, Value};
use crate::mixer::Mixer;

/// Times one difference.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Timer {
    fault: Option<Fault>,
    /// When the difference began, or when the requests last changed if that is later.
    since: Beat,
    is_counted: bool,
}

impl Timer {
    pub fn restart(&mut self, now: Beat) {
        self.since = self.since.max(now);
    }

    /// Takes the state at the end of a beat, and gives a fault once, when its time is up.
    pub fn observe(&mut self, fault: Option<Fault>, beat: Beat, grace: Beat) -> Option<Fault> {
        if fault != self.fault {
            *self = Self { fault, since: self.since.max(beat), is_counted: false };
        }
        let is_up = !self.is_counted && beat >= self.since.saturating_add(grace);
        self.is_counted |= is_up;
        fault.filter(|_| is_up)
    }
}

/// What the truth says of a key.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Due {
    Off,
    Either,
    On(Subject),
}

/// A cue that loops or may, while a copy of it is heard or true.
#[derive(Debug, Clone, Copy)]
pub(super) struct LoopWatch {
    pub key: Key,
    length: Length,
    pub copies_heard: u32,
    pub last_heard: Option<Subject>,
    /// The tick on which the player took its last copy away.
    pub stolen_on: Option<u64>,
    /// For a cue of unknown length: whether the truth stopped it, which is the only sign that it lasts.
    pub was_stopped: bool,
    /// For a cue of unknown length: whether the battle let copies overlap, so that a gate must too.
    pub overlaps: bool,
    /// None while it has to be looked up.
    due: Option<Due>,
    pub timer: Timer,
}

impl LoopWatch {
    pub fn new(key: Key, length: Length) -> Self {
        let (last_heard, stolen_on, due, timer) = Default::default();
        Self {
            key,
            length,
            copies_heard: 0,
            last_heard,
            stolen_on,
            was_stopped: false,
            overlaps: false,
            due,
            timer,
        }
    }

    pub fn truth_changed(&mut self) {
        self.due = None;
    }

    pub fn is_idle(&self) -> bool {
        self.copies_heard == 0 && self.due == Some(Due::Off)
    }

    /// How it differs from the truth now.
    pub fn difference(&mut self, truth: &Mixer<TrueCopy>) -> Option<(Fault, Subject)> {
        let due = *self.due.get_or_insert_with(|| {
            let mut copies = truth.playing().iter().filter(|copy| copy.key == self.key).peekable();
            let otherwise = if copies.peek().is_some() { Due::Either } else { Due::Off };
            // A copy that no stop can reach is a fault of the true run.
            let needed = copies.find(|copy| copy.is_newest && !copy.tag.is_optional);
            needed.map_or(otherwise, |copy| Due::On(copy.tag.subject))
        });
        let loops = self.length == Length::Endless;
        match (due, self.copies_heard) {
            (Due::On(cue), 0) if loops => Some((Fault::Silenced, cue)),
            (Due::Off, 1..) if loops || self.was_stopped && !self.overlaps => {
                Some((Fault::Orphaned, self.last_heard?))
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct ValueWatch {
    pub key: Key,
    pub heard: Option<Value>,
    /// A value that only a wrong guess has set has no truth to go back to.
    pub truth: Option<(Value, Subject)>,
    pub timer: Timer,
}

impl ValueWatch {
    pub fn difference(&self) -> Option<(Fault, Subject)> {
        self.truth.filter(|&(value, _)| self.heard != Some(value)).map(|(_, subject)| (Fault::Stale, subject))
    }
}

/// Adds up, over ticks and keys, the difference between the copies heard and the true ones.
#[derive(Debug, Clone)]
pub(super) struct WrongFrames {
    /// The copies heard less the true ones, where that is not 0.
    surplus: Vec<(Key, i32)>,
    wrong_now: u64,
    tick: u64,
    /// The first tick that does not count.
    pub end: u64,
    pub sum: u64,
}

impl WrongFrames {
    pub fn new(room: usize) -> Self {
        Self { surplus: Vec::with_capacity(room), wrong_now: 0, tick: 0, end: u64::MAX, sum: 0 }
    }

    #[inline]
    pub fn advance(&mut self, tick: u64) {
        let tick = tick.min(self.end).max(self.tick);
        self.sum += self.wrong_now * (tick - self.tick);
        self.tick = tick;
    }

    pub fn add(&mut self, key: Key, copies: i32) {
        let found = self.surplus.iter().position(|&(held, _)| held == key);
        let before = found.map_or(0, |index| self.surplus.swap_remove(index).1);
        let after = before + copies;
        self.surplus.extend((after != 0).then_some((key, after)));
        self.wrong_now = self.wrong_now + u64::from(after.unsigned_abs()) - u64::from(before.unsigned_abs());
    }
}
