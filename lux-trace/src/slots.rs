use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use tinyvec::ArrayVec;

use crate::capsule::Segment;
use crate::limits::MAX_SLOTS;
use crate::records::SlotRecord;
use crate::slot::Slot;
use crate::tag::{Tag, TraceError};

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
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Saved<Slot>")]
pub struct TraceSlots {
    /// By slot number.
    slots: [Option<Slot>; MAX_SLOTS],
    /// Every unused index: those that the set would append, under its free list.
    free: Stack<MAX_SLOTS>,
    /// While there is one bucket, the indices of its chain, with the head on top. With 16 buckets each
    /// tag has its own, so there are no chains to keep.
    chain: Option<Stack<MAX_IN_ONE_BUCKET>>,
}

/// Indices, with the top last. It is part of a battle, so it has to be `Copy`.
type Stack<const MOST: usize> = ArrayVec<[u8; MOST]>;

/// A list that never allocates while it has an item for each slot at most.
type List<T> = SmallVec<[T; MAX_SLOTS]>;

impl TraceSlots {
    /// Opens a tag and says whether it is new. Reopening changes nothing.
    /// `ALuxTraceManager_InsertActiveAttackSlot` at `0x1408C8D60`.
    #[doc(alias = "ALuxTraceManager_InsertActiveAttackSlot")]
    #[inline]
    pub fn open(&mut self, tag: Tag) -> Result<bool, TraceError> {
        let number = tag.slot_number().ok_or(TraceError::NoSlot(tag))?;
        if self.slots[number].is_some() {
            return Ok(false);
        }
        // There are as many indices as tags, so a closed tag always finds one.
        let index = self.free.pop().unwrap_or_default();
        self.slots[number] = Some(Slot::new(tag, index));
        match &mut self.chain {
            Some(chain) if chain.len() < MAX_IN_ONE_BUCKET => chain.push(index),
            _ => self.chain = None,
        }
        Ok(true)
    }

    /// Removes a tag's slot at once, with no grace, and says whether it had one.
    #[inline]
    pub fn close(&mut self, tag: Tag) -> bool {
        let Some(slot) = tag.slot_number().and_then(|number| self.slots[number].take()) else { return false };
        self.free.push(slot.index());
        if let Some(chain) = &mut self.chain {
            chain.retain(|&index| index != slot.index());
        }
        true
    }

    /// Removes every slot and resets the free list. The buckets do not shrink.
    pub fn close_all(&mut self) {
        *self = Self { chain: self.chain.map(|_| Stack::new()), ..Self::default() };
    }

    /// A tag's slot, if it is open.
    #[inline]
    pub fn get(&self, tag: Tag) -> Option<&Slot> {
        self.slots[tag.slot_number()?].as_ref()
    }

    /// Whether no slot is open.
    pub fn is_empty(&self) -> bool {
        self.free.len() == MAX_SLOTS
    }

    /// The open slots in the game's order, which is by ascending index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Slot> + Clone {
        self.in_order().into_iter()
    }

    /// Refreshes each open slot from where `locate` finds its capsule; `None` closes its gate.
    /// `ALuxTraceManager_UpdateActiveAttackSlotPositions` at `0x1408D8490`.
    #[doc(alias = "ALuxTraceManager_UpdateActiveAttackSlotPositions")]
    pub fn refresh(&mut self, mut locate: impl FnMut(Tag) -> Option<Segment>) {
        for slot in self.slots.iter_mut().flatten() {
            slot.refresh(locate(slot.tag()));
        }
    }

    /// The open slots as the game would hold them, in its order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = SlotRecord> {
        self.iter().map(|slot| {
            let Some(chain) = &self.chain else { return SlotRecord::new(slot, None, slot.tag().get()) };
            let next = chain.iter().rev().skip_while(|&&index| index != slot.index()).nth(1);
            SlotRecord::new(slot, next.copied(), 0)
        })
    }

    fn in_order(&self) -> List<&Slot> {
        let mut by_index = [None; MAX_SLOTS];
        self.slots.iter().flatten().for_each(|slot| by_index[usize::from(slot.index())] = Some(slot));
        by_index.into_iter().flatten().collect()
    }
}

impl Default for TraceSlots {
    fn default() -> Self {
        Self {
            slots: [None; MAX_SLOTS],
            free: (0..MAX_SLOTS as u8).rev().collect(),
            chain: Some(Stack::new()),
        }
    }
}

/// The serde form, which has no closed slots, and each stack from its top.
#[derive(Serialize, Deserialize)]
struct Saved<S> {
    open: List<S>,
    free_indices: List<u8>,
    only_chain: Option<List<u8>>,
}

impl Serialize for TraceSlots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let from_top = |stack: &[u8]| stack.iter().rev().copied().collect();
        let (free_indices, only_chain) = (from_top(&self.free), self.chain.as_deref().map(from_top));
        Saved { open: self.in_order(), free_indices, only_chain }.serialize(serializer)
    }
}

impl TryFrom<Saved<Slot>> for TraceSlots {
    type Error = &'static str;

    fn try_from(saved: Saved<Slot>) -> Result<Self, Self::Error> {
        let sorted = |mut indices: List<u8>| {
            indices.sort_unstable();
            indices
        };
        let used = sorted(saved.open.iter().map(Slot::index).collect());
        if !sorted(used.iter().chain(&saved.free_indices).copied().collect())
            .into_iter()
            .eq(0..MAX_SLOTS as u8)
        {
            return Err("each trace slot index must be either used or free, once");
        }
        if let Some(chain) = &saved.only_chain
            && (chain.len() > MAX_IN_ONE_BUCKET || sorted(chain.clone()) != used)
        {
            return Err("the chain of trace slots does not match the open ones");
        }
        let mut slots = [None; MAX_SLOTS];
        for slot in saved.open {
            let number =
                slot.tag().slot_number().filter(|&number| slots[number].is_none() && slot.is_sound());
            slots[number.ok_or("a trace slot is repeated or holds a value out of range")?] = Some(slot);
        }
        let free = saved.free_indices.into_iter().rev().collect();
        Ok(Self { slots, free, chain: saved.only_chain.map(|chain| chain.into_iter().rev().collect()) })
    }
}
