use crate::reserved::Reserved;

/// Items that are put by in batches and taken back by key, the earliest of each key first.
#[derive(Debug, Clone)]
pub(crate) struct Shelf<K, V> {
    /// The key, the order of arrival, and the item unless it has been taken.
    items: Reserved<(K, u64, Option<V>)>,
    arrivals: u64,
    /// While it holds, the items that were taken lie before the others of their key.
    is_sorted: bool,
}

impl<K: Ord + Copy, V> Shelf<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { items: Reserved::new(capacity), arrivals: 0, is_sorted: true }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.items.len() < self.items.capacity()
    }

    pub fn put(&mut self, key: K, item: V) {
        self.items.push_back((key, self.arrivals, Some(item)));
        self.arrivals += 1;
        self.is_sorted = false;
    }

    /// The earliest item with this key, if that is wanted.
    pub fn take_if(&mut self, key: K, is_wanted: impl FnOnce(&V) -> bool) -> Option<V> {
        if !self.is_sorted {
            self.retain(|_, _| true);
            self.items.make_contiguous().sort_unstable_by_key(|&(key, arrival, _)| (key, arrival));
            self.is_sorted = true;
        }
        let index = self.items.partition_point(|(held, _, item)| (*held, item.is_some()) < (key, true));
        let (_, _, item) = self.items.get_mut(index).filter(|(held, ..)| *held == key)?;
        item.take_if(|item| is_wanted(item))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        self.items.retain(|(key, _, item)| item.as_ref().is_some_and(|item| keep(*key, item)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.items.iter().filter_map(|(key, _, item)| Some((*key, item.as_ref()?)))
    }

    pub fn drain(&mut self) -> impl Iterator<Item = V> {
        self.items.drain(..).filter_map(|(.., item)| item)
    }
}
