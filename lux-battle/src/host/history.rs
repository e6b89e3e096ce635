use std::collections::VecDeque;

use crate::battle::Battle;

/// Snapshots of the latest frames, each taken right after a step, in memory that the reach bounds.
#[derive(Debug)]
pub(super) struct History {
    /// Oldest first. The last is the present frame's, without anything that has leaked in since.
    snapshots: VecDeque<Battle>,
    reach: usize,
}

impl History {
    /// A history that can go `reach` frames back, starting with these consecutive snapshots.
    pub(super) fn new<'a>(reach: u32, snapshots: impl IntoIterator<Item = &'a Battle>) -> Self {
        let reach = reach as usize;
        let mut history = Self { snapshots: VecDeque::with_capacity(reach + 1), reach };
        snapshots.into_iter().for_each(|battle| history.record(battle));
        history
    }

    pub(super) fn snapshots(&self) -> impl Iterator<Item = &Battle> {
        self.snapshots.iter()
    }

    #[inline]
    pub(super) fn record(&mut self, battle: &Battle) {
        if self.reach == 0 {
            return;
        }
        if self.snapshots.len() > self.reach {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(*battle);
    }

    /// Takes `battle` back by `frames`, or as far as the snapshots go, and says how far that was.
    pub(super) fn go_back(&mut self, battle: &mut Battle, frames: u32) -> u32 {
        let frames = self.snapshots.len().saturating_sub(1).min(frames as usize);
        if frames > 0 {
            self.snapshots.truncate(self.snapshots.len() - frames);
            *battle = self.snapshots[self.snapshots.len() - 1];
        }
        frames as u32
    }
}
