use std::ops::{Deref, DerefMut};

/// A list that takes its memory once and fills it from the front, so pages that it never needs are
/// never touched.
#[derive(Debug)]
pub(super) struct Bounded<T>(Vec<T>);

impl<T> Bounded<T> {
    pub fn new(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.0.len() == self.0.capacity()
    }

    /// Returns whether there was room.
    #[inline]
    pub fn push(&mut self, item: T) -> bool {
        self.insert(self.0.len(), item)
    }

    /// Returns whether there was room.
    #[inline]
    pub fn insert(&mut self, index: usize, item: T) -> bool {
        let has_room = !self.is_full();
        if has_room {
            self.0.insert(index, item);
        }
        has_room
    }

    #[inline]
    pub fn remove(&mut self, index: usize) -> T {
        self.0.remove(index)
    }

    #[inline]
    pub fn pop_if(&mut self, wanted: impl FnOnce(&mut T) -> bool) -> Option<T> {
        self.0.pop_if(wanted)
    }

    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.0.retain_mut(keep);
    }

    pub fn remove_first(&mut self, count: usize) {
        self.0.drain(..count);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// A derived clone would have no spare room.
impl<T: Clone> Clone for Bounded<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.0.capacity());
        copy.0.extend_from_slice(self);
        copy
    }
}

impl<T> Deref for Bounded<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Bounded<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
