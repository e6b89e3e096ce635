//! Keys that ignore ASCII case, and the ordered set of them that an object has.

use std::fmt;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::Arc;

use hashbrown::HashTable;

/// The name of an entry in an object. It keeps its spelling, and compares without regard to ASCII case.
#[derive(Clone)]
pub struct Key {
    /// The text, [`folded`]. That is all of nearly every key that the
    /// game has, so a compiled path seldom reads any text, which its speed target needs.
    start: [u8; START],
    text: Arc<str>,
}

const START: usize = 16;

/// The start of some text in lower case, padded with zeros.
fn folded(text: &[u8]) -> [u8; START] {
    let (mut start, length) = ([0; START], text.len().min(START));
    start[..length].copy_from_slice(&text[..length]);
    start.make_ascii_lowercase();
    start
}

impl Key {
    /// The key as it was spelt.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self { start: folded(text.as_bytes()), text: text.into() }
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.text.len() == other.text.len()
            && (self.text.len() <= START || self.as_str().names(other))
    }
}

/// What an entry can be looked for by: a key, or bare text.
pub(crate) trait Name {
    fn text(&self) -> &str;

    fn names(&self, key: &Key) -> bool;
}

impl Name for Key {
    fn text(&self) -> &str {
        &self.text
    }

    fn names(&self, key: &Key) -> bool {
        self == key
    }
}

impl Name for str {
    fn text(&self) -> &str {
        self
    }

    fn names(&self, key: &Key) -> bool {
        self.eq_ignore_ascii_case(&key.text)
    }
}

impl Eq for Key {}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// An object's keys in order of insertion. Copies of an object share them until a key changes.
#[derive(Clone, Default)]
pub(crate) struct Keys {
    list: Vec<Key>,
    /// Present once there are more than [`Keys::SCANNED`].
    index: Option<Box<Index>>,
}

/// Places in the list, by a hash that is keyed at random so that no file can make its keys collide.
/// Only the speed of a search depends on it.
#[derive(Clone, Default)]
struct Index {
    /// Each place has its key's hash with it, so that growing the table reads no key.
    places: HashTable<(usize, u64)>,
    state: RandomState,
}

fn hash(state: &RandomState, text: &str) -> u64 {
    let mut hasher = state.build_hasher();
    text.as_bytes().chunks(START).for_each(|piece| hasher.write(&folded(piece)));
    hasher.finish()
}

impl Keys {
    /// Up to this many keys, a scan beats hashing.
    const SCANNED: usize = 32;

    pub fn list(&self) -> &[Key] {
        &self.list
    }

    #[inline]
    pub fn place(&self, name: &(impl Name + ?Sized)) -> Option<usize> {
        match &self.index {
            None => self.list.iter().position(|key| name.names(key)),
            Some(index) => self.place_by_hash(index, name.text()),
        }
    }

    fn place_by_hash(&self, index: &Index, text: &str) -> Option<usize> {
        let wanted = hash(&index.state, text);
        let found =
            index.places.find(wanted, |&(place, hash)| hash == wanted && text.names(&self.list[place]));
        found.map(|&(place, _)| place)
    }

    /// Adds a key that is not here yet.
    pub fn push(&mut self, key: Key) {
        self.list.push(key);
        if self.list.len() > Self::SCANNED {
            let Index { places, state } = &mut **self.index.get_or_insert_default();
            for place in places.len()..self.list.len() {
                let hash = hash(state, self.list[place].as_str());
                places.insert_unique(hash, (place, hash), |&(_, hash)| hash);
            }
        }
    }

    /// Replaces the key at `place` with another spelling of it.
    pub fn respell(&mut self, place: usize, key: Key) {
        self.list[place] = key;
    }
}
