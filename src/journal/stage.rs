//! The game's player, as far as a journal tells about it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::ops::RangeInclusive;

use lux_audio_sim::ledger::{Handle, Key};
use lux_core::{Frame, Tick};

use super::MAX_COPIES;

/// A key, in an order that keeps an owner's cues together.
type ByOwner = (u8, u8, u32, u32);

fn by_owner(key: Key) -> ByOwner {
    (key.owner, key.channel, key.id, key.sub_id)
}

#[derive(Debug, Clone, Copy)]
struct Voice {
    handle: Handle,
    frame: Frame,
    is_newest: bool,
}

/// The voices that may be playing. Each method returns those that it ends.
#[derive(Debug, Default)]
pub(super) struct Stage {
    /// The oldest first. No list is empty.
    copies: BTreeMap<ByOwner, VecDeque<Voice>>,
    last_ticks: BinaryHeap<Reverse<(Tick, Key, Handle)>>,
}

impl Stage {
    /// Starts a voice, in place of the cue's oldest if it has too many.
    pub fn start(
        &mut self,
        key: Key,
        frame: Frame,
        handle: Handle,
        last_tick: Option<Tick>,
    ) -> Option<Handle> {
        self.last_ticks.extend(last_tick.map(|tick| Reverse((tick, key, handle))));
        let copies = self.copies.entry(by_owner(key)).or_default();
        copies.back_mut().into_iter().for_each(|older| older.is_newest = false);
        copies.push_back(Voice { handle, frame, is_newest: true });
        (copies.len() > MAX_COPIES).then(|| copies.pop_front()).flatten().map(|oldest| oldest.handle)
    }

    pub fn stop_handle(&mut self, key: Key, handle: Handle) -> Vec<Handle> {
        self.end(key, |voice| voice.handle == handle)
    }

    pub fn stop_newest(&mut self, key: Key) -> Vec<Handle> {
        self.end(key, |voice| voice.is_newest)
    }

    pub fn stop_owner(&mut self, owner: u8, channels: RangeInclusive<u8>) -> Vec<Handle> {
        self.playing(owner, channels).into_iter().flat_map(|key| self.end(key, |_| true)).collect()
    }

    /// Ends the copies that were asked for up to `frame`.
    pub fn finish_until(&mut self, key: Key, frame: Frame) -> Vec<Handle> {
        self.end(key, |voice| voice.frame <= frame)
    }

    /// Ends the voices of known length that do not outlast `tick`.
    pub fn end_tick(&mut self, tick: Tick) -> Vec<Handle> {
        let mut finished = Vec::new();
        while let Some(&Reverse((_, key, handle))) = self.last_ticks.peek().filter(|next| next.0.0 <= tick) {
            self.last_ticks.pop();
            finished.extend(self.stop_handle(key, handle));
        }
        finished
    }

    /// The cues of an owner that have a voice.
    pub fn playing(&self, owner: u8, channels: RangeInclusive<u8>) -> Vec<Key> {
        let cues = self
            .copies
            .range((owner, *channels.start(), 0, 0)..=(owner, *channels.end(), u32::MAX, u32::MAX));
        cues.map(|(&(owner, channel, id, sub_id), _)| Key { channel, owner, id, sub_id }).collect()
    }

    fn end(&mut self, key: Key, is_ended: impl Fn(&Voice) -> bool) -> Vec<Handle> {
        let Some(copies) = self.copies.get_mut(&by_owner(key)) else { return Vec::new() };
        let ended = copies.iter().filter(|voice| is_ended(voice)).map(|voice| voice.handle).collect();
        copies.retain(|voice| !is_ended(voice));
        if copies.is_empty() {
            self.copies.remove(&by_owner(key));
        }
        ended
    }
}
