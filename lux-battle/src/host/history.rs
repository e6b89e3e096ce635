use crate::battle::Battle;

/// Snapshots of the latest frames, each taken right after a step, in memory that the reach bounds.
#[derive(Debug)]
pub(super) struct History {
    /// A ring, which fills up as the first frames run.
    slots: Vec<Battle>,
    /// The slot after the newest snapshot. That is the present frame's, without anything that has leaked
    /// in since.
    next: usize,
    count: usize,
    room: usize,
}

impl History {
    /// A history that can go `reach` frames back, starting with these consecutive snapshots.
    pub(super) fn new<'a>(reach: u32, snapshots: impl IntoIterator<Item = &'a Battle>) -> Self {
        let room = if reach == 0 { 0 } else { reach as usize + 1 };
        let mut history = Self { slots: Vec::with_capacity(room), next: 0, count: 0, room };
        snapshots.into_iter().for_each(|battle| history.record(battle));
        history
    }

    /// Oldest first.
    pub(super) fn snapshots(&self) -> impl Iterator<Item = &Battle> {
        (1..=self.count).rev().map(|age| &self.slots[self.slot_before(age)])
    }

    fn slot_before(&self, slots: usize) -> usize {
        (self.next + self.room - slots) % self.room
    }

    #[inline]
    pub(super) fn record(&mut self, battle: &Battle) {
        if self.room == 0 {
            return;
        }
        match self.slots.get_mut(self.next) {
            Some(slot) => slot.clone_from(battle),
            None => self.slots.push(*battle),
        }
        self.next = if self.next + 1 == self.room { 0 } else { self.next + 1 };
        self.count = self.room.min(self.count + 1);
    }

    /// Takes `battle` back by `frames`, or as far as the snapshots go, and says how far that was.
    pub(super) fn go_back(&mut self, battle: &mut Battle, frames: u32) -> u32 {
        let frames = self.count.saturating_sub(1).min(frames as usize);
        if frames > 0 {
            (self.next, self.count) = (self.slot_before(frames), self.count - frames);
            battle.clone_from(&self.slots[self.slot_before(1)]);
        }
        frames as u32
    }
}
