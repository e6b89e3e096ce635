//! The listener's measure of how long a gate has had, and what has happened within that time.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::call::{Key, StopBy, Target};

/// Counts the ticks that show a step. While the battle stands still no correction can come, so those
/// ticks are not held against a gate.
pub(super) type Beat = u64;

/// Numbers the requests and the starts, which gives their order.
pub(super) type Serial = u64;

/// How many different stops are kept before the old ones are cleared out.
const KEPT: usize = 256;

#[derive(Debug, Clone)]
pub(super) struct Recent {
    pub now: Beat,
    /// How many beats a gate has to get something right.
    pub grace: Beat,
    /// When each stop was last asked for, by any run of any frame.
    stops: FxHashMap<Target, (Beat, Serial)>,
    /// When a start was last withdrawn, by the stop that would end it.
    withdrawals: FxHashMap<Target, Beat>,
    /// When each loop was last asked for, by the stop that would end it. It takes over from older copies.
    loops: FxHashMap<Target, (Beat, Serial)>,
    /// The last beat on which each owner was muted.
    muted_until: Box<[Option<Beat>; 256]>,
    pub last_rewind: Option<Beat>,
    pub last_theft: Option<Beat>,
}

impl Recent {
    pub fn new(grace: Beat) -> Self {
        Self {
            now: 0,
            grace,
            stops: FxHashMap::with_capacity_and_hasher(4 * KEPT, FxBuildHasher),
            withdrawals: FxHashMap::with_capacity_and_hasher(4 * KEPT, FxBuildHasher),
            loops: FxHashMap::with_capacity_and_hasher(4 * KEPT, FxBuildHasher),
            muted_until: Box::new([None; 256]),
            last_rewind: None,
            last_theft: None,
        }
    }

    pub fn forget_old(&mut self) {
        if self.stops.len() + self.withdrawals.len() + self.loops.len() > KEPT {
            let oldest = self.now.saturating_sub(self.grace);
            self.stops.retain(|_, &mut (beat, _)| beat >= oldest);
            self.loops.retain(|_, &mut (beat, _)| beat >= oldest);
            self.withdrawals.retain(|_, &mut beat| beat >= oldest);
        }
    }

    /// Whether that is within the time that a gate has.
    pub fn is_recent(&self, beat: Option<Beat>) -> bool {
        beat.is_some_and(|beat| beat.saturating_add(self.grace) >= self.now)
    }

    pub fn note_stop(&mut self, target: Target, serial: Serial) {
        self.stops.insert(target, (self.now, serial));
    }

    pub fn note_loop(&mut self, key: Key, serial: Serial) {
        self.loops.insert(StopBy::Newest.target(key), (self.now, serial));
    }

    /// Whether a request since `serial` stops this cue or takes over from it.
    pub fn is_ended_since(&self, key: Key, serial: Serial) -> bool {
        let taken_over = self.loops.get(&StopBy::Newest.target(key)).copied();
        self.last_stop(key).max(taken_over).is_some_and(|(_, latest)| latest > serial)
    }

    pub fn note_withdrawal(&mut self, target: Target) {
        self.withdrawals.insert(target, self.now);
    }

    /// The latest request of a stop that names this cue.
    fn last_stop(&self, key: Key) -> Option<(Beat, Serial)> {
        Target::covering(key).iter().filter_map(|target| self.stops.get(target).copied()).max()
    }

    /// Whether a gate has cause to send a stop that ends this cue, even if the cue is true.
    pub fn justifies_stop(&self, key: Key, stop_by: StopBy) -> bool {
        let has_wrong_neighbour = || self.is_recent(self.withdrawals.get(&stop_by.target(key)).copied());
        self.is_recent(self.last_stop(key).map(|(beat, _)| beat))
            || self.is_recent(self.last_rewind)
            || stop_by.ends_together() && has_wrong_neighbour()
    }

    pub fn set_muted(&mut self, owner: u8, is_muted: bool) {
        let until = &mut self.muted_until[usize::from(owner)];
        *until = if is_muted { Some(Beat::MAX) } else { until.map(|until| until.min(self.now)) };
    }

    /// The last beat on which a cue could not be heard, which is [`Beat::MAX`] while that lasts.
    pub fn muted_until(&self, key: Key, stop_by: StopBy) -> Option<Beat> {
        self.muted_until[usize::from(key.owner)].filter(|_| stop_by.is_audible())
    }
}
