use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::nibbles::Nibbles;
use crate::{Segment, Slot, SlotRecord, Tag, TraceError};

/// Tags from 1 to this open a slot.
pub const MAX_SLOTS: usize = 9;

/// Unreal's set has one bucket up to this many entries, and 16 ever after.
const MAX_IN_ONE_BUCKET: usize = 3;

/// The open trace slots of one fighter: the hash at `+0x3B0`.
///
/// The game keeps them in an Unreal `TSet`. This stores them by tag, and keeps just enough besides
/// to give that set's order of iteration and its links.
///
/// ```
/// use lux_trace::{Tag, TraceSlots};
///
/// let mut slots = TraceSlots::default();
/// slots.open(Tag::new(1)?)?;
/// slots.open(Tag::new(2)?)?;
/// slots.close(Tag::new(1)?);
/// slots.open(Tag::new(7)?)?; // takes the place that tag 1 left
/// assert!(slots.iter().map(|slot| slot.tag().get()).eq([7, 2]));
/// # Ok::<(), lux_trace::TraceError>(())
/// ```
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Saved<Vec<Slot>, Vec<u8>>")]
pub struct TraceSlots {
    /// By slot number. Only those in `open` mean anything.
    slots: [Slot; MAX_SLOTS],
    /// One bit for each slot number.
    open: u16,
    /// Every unused index, in the order in which they will be given out: the set's free list, then
    /// those that it would append.
    free: Nibbles,
    /// While there is one bucket, the indices of its chain from the head.
    chain: Nibbles,
    /// With 16 buckets each tag has its own, so there are no chains to keep.
    grown: bool,
}

impl TraceSlots {
    /// Opens a tag and says whether it is new. Reopening changes nothing.
    /// `ALuxTraceManager_InsertActiveAttackSlot` at `0x1408C8D60`.
    #[doc(alias = "ALuxTraceManager_InsertActiveAttackSlot")]
    #[inline]
    pub fn open(&mut self, tag: Tag) -> Result<bool, TraceError> {
        let number = tag.slot_number().ok_or(TraceError::NoSlot(tag))?;
        if self.has(number) {
            return Ok(false);
        }
        // There are as many indices as tags, so a closed tag always finds one.
        let index = self.free.next().unwrap_or_default();
        self.slots[number] = Slot::new(tag, index);
        self.open ^= 1 << number;
        if !self.grown {
            self.chain.push(index);
            if self.chain.len() > MAX_IN_ONE_BUCKET {
                (self.grown, self.chain) = (true, Nibbles::default());
            }
        }
        Ok(true)
    }

    /// Removes a tag's slot at once, with no grace, and says whether it had one.
    #[inline]
    pub fn close(&mut self, tag: Tag) -> bool {
        let Some(number) = tag.slot_number().filter(|&number| self.has(number)) else { return false };
        let index = self.slots[number].index();
        self.open ^= 1 << number;
        self.free.push(index);
        if !self.grown {
            self.chain.remove(index);
        }
        true
    }

    /// Removes every slot and resets the free list. The buckets do not shrink.
    #[inline]
    pub fn close_all(&mut self) {
        (self.open, self.free, self.chain) = (0, Nibbles::counting(MAX_SLOTS), Nibbles::default());
    }

    /// A tag's slot, if it is open.
    #[inline]
    pub fn get(&self, tag: Tag) -> Option<&Slot> {
        tag.slot_number().filter(|&number| self.has(number)).map(|number| &self.slots[number])
    }

    /// Whether no slot is open.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.open == 0
    }

    /// The open slots in the game's order, which is by ascending index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Slot> + Clone {
        let mut by_index = [None; MAX_SLOTS];
        for number in numbers(self.open) {
            by_index[usize::from(self.slots[number].index())] = Some(number as u8);
        }
        Nibbles::from_top(by_index.into_iter().flatten()).map(|number| &self.slots[usize::from(number)])
    }

    /// Refreshes each open slot from where `locate` finds its capsule; `None` closes its gate.
    /// `ALuxTraceManager_UpdateActiveAttackSlotPositions` at `0x1408D8490`.
    #[doc(alias = "ALuxTraceManager_UpdateActiveAttackSlotPositions")]
    #[inline]
    pub fn refresh(&mut self, mut locate: impl FnMut(Tag) -> Option<Segment>) {
        for number in numbers(self.open) {
            self.slots[number].refresh(locate(Tag::of_slot(number)));
        }
    }

    /// The open slots as the game would hold them, in its order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = SlotRecord> {
        self.iter().map(|slot| {
            let next = self.chain.skip_while(|&index| index != slot.index()).nth(1);
            SlotRecord::new(slot, next, if self.grown { slot.tag().get() } else { 0 })
        })
    }

    #[inline]
    fn has(&self, number: usize) -> bool {
        self.open & (1 << number) != 0
    }

    fn saved(&self) -> Saved<InOrder<'_>, Nibbles> {
        Saved {
            open: InOrder(self),
            free_indices: self.free,
            only_chain: (!self.grown).then_some(self.chain),
        }
    }
}

/// The places of a mask's bits.
#[inline]
fn numbers(mask: u16) -> impl Iterator<Item = usize> {
    let mut mask = u32::from(mask);
    std::iter::from_fn(move || {
        let number = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(number)
    })
}

impl Default for TraceSlots {
    #[inline]
    fn default() -> Self {
        Self {
            slots: [Slot::new(Tag::FIRST, 0); MAX_SLOTS],
            open: 0,
            free: Nibbles::counting(MAX_SLOTS),
            chain: Nibbles::default(),
            grown: false,
        }
    }
}

impl PartialEq for TraceSlots {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.open, self.free, self.chain, self.grown) == (other.open, other.free, other.chain, other.grown)
            && numbers(self.open).all(|number| self.slots[number] == other.slots[number])
    }
}

impl fmt::Debug for TraceSlots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = self.iter().collect::<Vec<_>>();
        let Saved { free_indices, only_chain, .. } = self.saved();
        let (free_indices, only_chain) = (Vec::from_iter(free_indices), only_chain.map(Vec::from_iter));
        Saved { open, free_indices, only_chain }.fmt(f)
    }
}

/// The serde form, which has no closed slots.
#[derive(Debug, Serialize, Deserialize)]
struct Saved<Slots, Indices> {
    open: Slots,
    free_indices: Indices,
    only_chain: Option<Indices>,
}

struct InOrder<'a>(&'a TraceSlots);

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter())
    }
}

impl Serialize for TraceSlots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(serializer)
    }
}

impl TryFrom<Saved<Vec<Slot>, Vec<u8>>> for TraceSlots {
    type Error = &'static str;

    fn try_from(saved: Saved<Vec<Slot>, Vec<u8>>) -> Result<Self, Self::Error> {
        let sorted = |mut indices: Vec<u8>| {
            indices.sort_unstable();
            indices
        };
        let used = sorted(saved.open.iter().map(Slot::index).collect());
        if !sorted([&used[..], &saved.free_indices].concat()).into_iter().eq(0..MAX_SLOTS as u8) {
            return Err("each trace slot index must be either used or free, once");
        }
        if let Some(chain) = &saved.only_chain
            && (chain.len() > MAX_IN_ONE_BUCKET || sorted(chain.clone()) != used)
        {
            return Err("the chain of trace slots does not match the open ones");
        }
        let mut loaded = Self {
            free: Nibbles::from_top(saved.free_indices.into_iter()),
            grown: saved.only_chain.is_none(),
            chain: Nibbles::from_top(saved.only_chain.into_iter().flatten()),
            ..Self::default()
        };
        for slot in saved.open {
            let number = slot.tag().slot_number().filter(|&number| !loaded.has(number) && slot.is_sound());
            let number = number.ok_or("a trace slot is repeated or holds a value out of range")?;
            loaded.slots[number] = slot;
            loaded.open ^= 1 << number;
        }
        Ok(loaded)
    }
}
