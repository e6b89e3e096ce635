use lux_trace::{InactiveType, TraceError, TraceManager, TraceSlots};
use proptest::prelude::*;

use crate::{Fighter, seeded, sliding_rig, tag};

/// Opens each positive tag, closes each negative one, and closes all for 0.
fn after(changes: &[i16]) -> TraceSlots {
    let mut slots = TraceSlots::default();
    for &change in changes {
        match change {
            0 => slots.close_all(),
            1.. => _ = slots.open(tag(change.unsigned_abs())).unwrap(),
            _ => _ = slots.close(tag(change.unsigned_abs())),
        }
    }
    slots
}

fn order(slots: &TraceSlots) -> Vec<u8> {
    slots.iter().map(|slot| slot.tag().get()).collect()
}

/// Each slot's tag, next link and bucket.
fn links(slots: &TraceSlots) -> Vec<(u8, i32, i32)> {
    slots.records().map(|record| (record.tag, record.hash_next, record.hash_bucket)).collect()
}

#[test]
fn tags_one_to_nine_open_slots_in_order() {
    assert_eq!(order(&after(&[9, 1, 8, 2, 7, 3, 6, 4, 5])), [9, 1, 8, 2, 7, 3, 6, 4, 5]);
}

#[test]
fn a_higher_tag_has_no_slot() {
    let mut slots = TraceSlots::default();
    assert_eq!(slots.open(tag(10)), Err(TraceError::NoSlot(tag(10))));
    assert!(slots.is_empty() && slots.get(tag(10)).is_none() && !slots.close(tag(10)));
}

#[test]
fn opening_and_closing_say_whether_they_changed_anything() {
    let mut slots = TraceSlots::default();
    assert_eq!([slots.open(tag(4)), slots.open(tag(4))], [Ok(true), Ok(false)]);
    assert_eq!([slots.close(tag(4)), slots.close(tag(4))], [true, false]);
}

#[test]
fn reopening_a_tag_changes_nothing_in_its_slot() {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.open(1, None, None).unwrap();
    fighter.step();
    fighter.step();
    let before = fighter.traces;
    fighter.traces.open(1, None, None).unwrap();
    assert_eq!(fighter.traces, before);
}

#[test]
fn closing_a_tag_removes_only_its_slot_at_once() {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.open(1, None, None).unwrap();
    fighter.traces.open(2, None, None).unwrap();
    fighter.step();
    assert_eq!(fighter.traces.close(1, InactiveType::Standard), Ok(true));
    assert_eq!(order(fighter.traces.slots()), [2]);
}

#[test]
fn closing_tag_zero_closes_every_slot() {
    let mut traces = TraceManager::default();
    (1..=9).for_each(|number| traces.open(number, Some(0), None).unwrap());
    assert_eq!(traces.close(0, InactiveType::Standard), Ok(true));
    assert!(traces.slots().is_empty());
    assert_eq!(traces.close(0, InactiveType::Standard), Ok(false));
}

#[test]
fn a_freed_index_is_reused_last_in_first_out() {
    assert_eq!(order(&after(&[1, 2, 3, -1, -3, 4, 5])), [5, 2, 4]);
}

#[test]
fn closing_all_resets_the_free_list() {
    assert_eq!(order(&after(&[1, 2, 3, -1, -3, 0, 4, 5, 6])), [4, 5, 6]);
}

#[test]
fn up_to_three_slots_share_one_chain_with_the_newest_at_its_head() {
    assert_eq!(links(&after(&[7, 2, 5])), [(7, -1, 0), (2, 0, 0), (5, 1, 0)]);
    assert_eq!(links(&after(&[7, 2, 5, -2])), [(7, -1, 0), (5, 0, 0)]);
}

#[test]
fn from_four_slots_each_tag_has_its_own_bucket_for_good() {
    assert_eq!(links(&after(&[7, 2, 5, 9])), [(7, -1, 7), (2, -1, 2), (5, -1, 5), (9, -1, 9)]);
    assert_eq!(links(&after(&[7, 2, 5, 9, 0, 3, 4])), [(3, -1, 3), (4, -1, 4)]);
}

/// Unreal's set written out in full: a sparse array, a free list and chained buckets.
#[derive(Default)]
struct ReferenceSet {
    entries: Vec<Option<(u8, i32, i32)>>,
    free: Vec<usize>,
    heads: Vec<i32>,
}

impl ReferenceSet {
    fn find(&self, tag: u8) -> Option<usize> {
        self.entries.iter().position(|entry| entry.is_some_and(|entry| entry.0 == tag))
    }

    fn link(&mut self, index: usize, tag: u8) {
        let bucket = usize::from(tag) % self.heads.len();
        self.entries[index] = Some((tag, self.heads[bucket], bucket as i32));
        self.heads[bucket] = index as i32;
    }

    fn add(&mut self, tag: u8) {
        let index = self.free.pop().unwrap_or(self.entries.len());
        self.entries.resize(self.entries.len().max(index + 1), None);
        let buckets = if self.entries.iter().flatten().count() < 3 { 1 } else { 16 };
        if buckets > self.heads.len() {
            self.heads = vec![-1; buckets];
            for (index, entry) in self.entries.clone().into_iter().enumerate() {
                entry.inspect(|entry| self.link(index, entry.0));
            }
        }
        self.link(index, tag);
    }

    fn remove(&mut self, index: usize) {
        let (_, next, _) = self.entries[index].take().unwrap();
        let links = self.heads.iter_mut().chain(self.entries.iter_mut().flatten().map(|entry| &mut entry.1));
        links.filter(|link| **link == index as i32).for_each(|link| *link = next);
        self.free.push(index);
    }

    fn apply(&mut self, change: i16) {
        match (change, self.find(change.unsigned_abs() as u8)) {
            (0, _) => *self = Self { heads: vec![-1; self.heads.len()], ..Self::default() },
            (1.., None) => self.add(change as u8),
            (..0, Some(index)) => self.remove(index),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn slots_match_a_reference_set_in_order_and_links(
        // Three tags keep to one bucket, and nine soon outgrow it.
        changes in (3..=9_i16).prop_flat_map(|tags| prop::collection::vec(-tags..=tags, 0..50)),
    ) {
        let mut reference = ReferenceSet::default();
        for (done, &change) in changes.iter().enumerate() {
            reference.apply(change);
            let slots = after(&changes[..=done]);
            prop_assert_eq!(links(&slots), reference.entries.iter().flatten().copied().collect::<Vec<_>>());
            for number in 1..=9 {
                prop_assert_eq!(slots.get(tag(number)).map(|slot| slot.index().into()), reference.find(number as u8));
            }
        }
    }
}
