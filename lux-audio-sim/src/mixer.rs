//! What plays, by the rules of the game's four channels.
//!
//! | Channel | A start | A stop | [`StopBy`] |
//! |---|---|---|---|
//! | sound | adds a copy | ends the newest copy of that owner and id; an older one is out of reach | `newest` |
//! | voice | adds a line | ends the owner's lines | `owner` |
//! | effect | adds a copy | ends every copy of that owner and id | `all` |
//! | value | sets a number, which holds until the next | | |
//!
//! What is heard, the truth that it is judged by, and a ledger's picture of both are all this one type.

use crate::call::{Channels, Key, Length, StopBy, Target, Value};
use crate::reserved::Reserved;

/// The most voices in flight, and apart from those the most visual effects. One more steals the oldest.
pub const MAX_VOICES: usize = 64;

/// The most different values that are held. The game has 16.
pub const MAX_VALUES: usize = 1024;

const NEVER: u64 = u64::MAX;

/// A copy of a cue that is playing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Playing<T> {
    pub key: Key,
    pub length: Length,
    /// Whether no later copy has put it out of a stop's reach.
    pub is_newest: bool,
    /// Whether it is only kept track of, and takes no voice.
    pub is_silent: bool,
    /// The first tick on which it no longer plays.
    pub ends_at: u64,
    pub tag: T,
}

/// What makes room in a full mixer.
#[derive(Debug, Clone, Copy, PartialEq)]
enum WhenFull {
    /// As the game: the oldest of its kind, but first a copy that has likely ended unnoticed.
    Steal,
    /// The oldest one-shot, as that can do the least harm, and loops last.
    Forget,
}

/// Copies of cues, each with a `T` of the caller's, and values. It never allocates.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mixer<T> {
    channels: Channels,
    /// The oldest first.
    playing: Reserved<Playing<T>>,
    values: Reserved<(Key, Value)>,
    limit: usize,
    when_full: WhenFull,
    now: u64,
    /// No copy ends before this tick.
    next_end: u64,
}

impl<T: Copy> Mixer<T> {
    /// A mixer that sounds as the game does.
    pub fn new(channels: Channels) -> Self {
        Self::with_room(channels, MAX_VOICES, 3 * MAX_VOICES, WhenFull::Steal)
    }

    /// A mixer that follows up to `limit` copies for someone who cannot hear them.
    pub fn following(channels: Channels, limit: usize) -> Self {
        Self::with_room(channels, limit, limit, WhenFull::Forget)
    }

    fn with_room(channels: Channels, limit: usize, room: usize, when_full: WhenFull) -> Self {
        let (playing, values) = (Reserved::new(room), Reserved::new(MAX_VALUES));
        Self { channels, playing, values, limit, when_full, now: 0, next_end: NEVER }
    }

    /// Becomes what another mixer of the same make is.
    pub fn copy_from(&mut self, other: &Self) {
        self.playing.clone_from(&other.playing);
        self.values.clone_from(&other.values);
        (self.now, self.next_end) = (other.now, other.next_end);
    }

    pub fn stop_by(&self, key: Key) -> StopBy {
        self.channels[usize::from(key.channel)]
    }

    /// What a stop of `key` is aimed at.
    pub fn target(&self, key: Key) -> Target {
        self.stop_by(key).target(key)
    }

    /// The oldest first.
    pub fn playing(&self) -> &Reserved<Playing<T>> {
        &self.playing
    }

    pub fn tags_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut T> {
        self.playing.iter_mut().map(|copy| &mut copy.tag)
    }

    /// The copies that a stop would end.
    pub fn reached(&self, target: Target) -> impl DoubleEndedIterator<Item = &Playing<T>> {
        self.playing.iter().filter(move |copy| reaches(target, copy))
    }

    /// Adds a copy, and returns the one that had to make room.
    pub fn start(&mut self, key: Key, length: Length, is_silent: bool, tag: T) -> Option<Playing<T>> {
        if !self.stop_by(key).ends_together() {
            let [cue, ..] = Target::covering(key);
            let older = self.playing.iter_mut().rev().find(|copy| cue.covers(copy.key));
            older.into_iter().for_each(|older| older.is_newest = false);
        }
        let ends_at =
            if let Length::Ticks(ticks) = length { self.now + u64::from(ticks.max(1)) } else { NEVER };
        self.insert(Playing { key, length, is_newest: true, is_silent, ends_at, tag })
    }

    /// Adds a copy as it is, and returns the one that had to make room.
    pub fn insert(&mut self, copy: Playing<T>) -> Option<Playing<T>> {
        let displaced = self.in_the_way_of(&copy).and_then(|index| self.playing.remove(index));
        self.next_end = self.next_end.min(copy.ends_at);
        self.playing.push_back(copy);
        displaced
    }

    fn in_the_way_of(&self, new: &Playing<T>) -> Option<usize> {
        if self.playing.len() < self.limit {
            return None;
        }
        let kind = |copy: &Playing<T>| (!copy.is_silent).then(|| self.stop_by(copy.key).is_audible());
        let oldest = |wanted: &dyn Fn(&Playing<T>) -> bool| self.playing.iter().position(wanted);
        match self.when_full {
            WhenFull::Forget => oldest(&|copy| matches!(copy.length, Length::Ticks(_)))
                .or_else(|| oldest(&|copy| copy.length == Length::Unknown))
                .or(Some(0)),
            WhenFull::Steal => {
                let is_rival = |copy: &Playing<T>| kind(copy) == kind(new);
                let is_full = self.playing.iter().filter(|copy| is_rival(copy)).count() >= self.limit;
                let unknown = || oldest(&|copy| copy.length == Length::Unknown && is_rival(copy));
                is_full.then(|| unknown().or_else(|| oldest(&is_rival))).flatten()
            }
        }
    }

    /// The game's own stop.
    pub fn stop(&mut self, target: Target, ended: impl FnMut(Playing<T>)) {
        self.end(|copy| reaches(target, copy), ended);
    }

    /// Ends the chosen copies, the oldest first.
    pub fn end(&mut self, is_chosen: impl Fn(&Playing<T>) -> bool, mut ended: impl FnMut(Playing<T>)) {
        self.playing.retain(|copy| {
            let ends = is_chosen(copy);
            if ends {
                ended(*copy);
            }
            !ends
        });
    }

    /// Ends one copy.
    pub fn end_one(&mut self, is_chosen: impl Fn(&T) -> bool) -> Option<Playing<T>> {
        self.playing.take_first(|copy| is_chosen(&copy.tag))
    }

    /// Returns whether there was room.
    pub fn set(&mut self, key: Key, value: Value) -> bool {
        let key = Key { sub_id: 0, ..key };
        match self.values.iter_mut().find(|(held, _)| *held == key) {
            Some((_, held)) => *held = value,
            None => return self.values.try_push((key, value)),
        }
        true
    }

    pub fn value(&self, key: Key) -> Option<Value> {
        self.values.iter().find(|(held, _)| *held == key).map(|&(_, value)| value)
    }

    /// In the order that they were first set.
    pub fn values(&self) -> &Reserved<(Key, Value)> {
        &self.values
    }

    /// The present tick.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Lets time pass until `tick` begins, and gives the copies that finish, in that order.
    #[inline(always)]
    pub fn advance(&mut self, tick: u64, finished: impl FnMut(Playing<T>)) {
        if self.next_end <= tick {
            self.retire(tick, finished);
        }
        self.now = self.now.max(tick);
    }

    #[inline(never)]
    fn retire(&mut self, tick: u64, mut finished: impl FnMut(Playing<T>)) {
        while self.next_end <= tick {
            let ends_at = self.next_end;
            self.end(|copy| copy.ends_at <= ends_at, &mut finished);
            self.next_end = self.playing.iter().map(|copy| copy.ends_at).min().unwrap_or(NEVER);
        }
    }
}

/// Where copies end together, each of them counts as the newest.
#[inline]
fn reaches<T>(target: Target, copy: &Playing<T>) -> bool {
    target.covers(copy.key) && (copy.is_newest || !matches!(target, Target::Cue { .. }))
}
