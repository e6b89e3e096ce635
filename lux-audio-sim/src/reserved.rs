use std::collections::{BinaryHeap, VecDeque};
use std::ops::{Deref, DerefMut};

/// A list that takes its memory once. Unlike a derived clone, its clone has the same room.
#[derive(Debug, PartialEq)]
pub(crate) struct Reserved<T>(VecDeque<T>);

impl<T> Reserved<T> {
    pub fn new(capacity: usize) -> Self {
        Self(VecDeque::with_capacity(capacity))
    }

    /// Adds an item unless that would allocate, and returns whether there was room.
    pub fn try_push(&mut self, item: T) -> bool {
        let has_room = self.0.len() < self.0.capacity();
        if has_room {
            self.0.push_back(item);
        }
        has_room
    }

    /// Takes out the first item that is wanted.
    pub fn take_first(&mut self, wanted: impl FnMut(&T) -> bool) -> Option<T> {
        self.0.remove(self.0.iter().position(wanted)?)
    }
}

impl<T: Ord> Reserved<T> {
    /// Sorts in place. A heap takes a tenth of the code of `sort_unstable`, which counts in a hook's library.
    pub fn sort(&mut self) {
        self.0 = BinaryHeap::from(Vec::from(std::mem::take(&mut self.0))).into_sorted_vec().into();
    }
}

impl<T: Clone> Clone for Reserved<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.0.capacity());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> Deref for Reserved<T> {
    type Target = VecDeque<T>;

    fn deref(&self) -> &VecDeque<T> {
        &self.0
    }
}

impl<T> DerefMut for Reserved<T> {
    fn deref_mut(&mut self) -> &mut VecDeque<T> {
        &mut self.0
    }
}
