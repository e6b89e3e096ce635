use crate::reserved::Reserved;

/// Items that are put by in batches and taken back by key, the earliest of each key first.
#[derive(Debug, Clone)]
pub(crate) struct Shelf<K, V> {
    /// In the order of arrival, each with its key, unless it has been taken.
    items: Reserved<Option<(K, V)>>,
    /// The keys and places of the items, sorted. It is made again when they have changed.
    index: Reserved<(K, usize)>,
}

impl<K: Ord + Copy, V> Shelf<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { items: Reserved::new(capacity), index: Reserved::new(capacity) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.items.len() < self.items.capacity()
    }

    pub fn put(&mut self, key: K, item: V) {
        self.items.push_back(Some((key, item)));
        self.index.clear();
    }

    /// The earliest item with this key, if that is wanted.
    pub fn take_if(&mut self, key: K, is_wanted: impl FnOnce(&V) -> bool) -> Option<V> {
        if self.index.is_empty() {
            let places = self.items.iter().enumerate();
            self.index.extend(places.filter_map(|(place, item)| Some((item.as_ref()?.0, place))));
            self.index.sort();
        }
        // Of each key, the items that have been taken come first.
        let first =
            self.index.partition_point(|&(held, place)| (held, self.items[place].is_some()) < (key, true));
        let &(_, place) = self.index.get(first).filter(|(held, _)| *held == key)?;
        self.items[place].take_if(|(_, item)| is_wanted(item)).map(|(_, item)| item)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        self.items.retain(|item| item.as_ref().is_some_and(|(key, item)| keep(*key, item)));
        self.index.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.items.iter().flatten().map(|(key, item)| (*key, item))
    }

    pub fn drain(&mut self) -> impl Iterator<Item = V> {
        self.index.clear();
        self.items.drain(..).flatten().map(|(_, item)| item)
    }
}
