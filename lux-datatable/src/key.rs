//! Keys that ignore ASCII case, and the ordered set of them that an object has.

use std::fmt;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::Arc;

use hashbrown::HashTable;

/// A key's length with its first and last eight bytes in lower case. That is all of nearly every key
/// that the game has, so comparing two keys seldom reads their text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    head: u64,
    tail: u64,
    length: usize,
}

impl Fingerprint {
    /// The longest key that its fingerprint holds whole.
    const WHOLE: usize = 16;

    #[inline]
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (head, tail) = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&head), Some(&tail)) => (u64::from_le_bytes(head), u64::from_le_bytes(tail)),
            _ => (bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
        };
        Self { head: lower_case(head), tail: lower_case(tail), length: bytes.len() }
    }
}

/// `to_ascii_lowercase` on eight bytes at once.
#[inline]
fn lower_case(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xFF;
    const TOP_BITS: u64 = EACH * 0x80;
    // Adding 0x80 - n to seven bits carries into the top bit exactly if they are n or more.
    let at_least = |byte: u8| (word & !TOP_BITS) + EACH * u64::from(0x80 - byte);
    let capitals = at_least(b'A') & !at_least(b'Z' + 1) & !word & TOP_BITS;
    word + (capitals >> 2)
}

/// A key to look for, with borrowed text.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    fingerprint: Fingerprint,
    text: &'a str,
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { fingerprint: Fingerprint::of(text), text }
    }
}

/// The name of an entry in an object. It keeps its spelling, and compares without regard to ASCII case.
#[derive(Clone)]
pub struct Key {
    fingerprint: Fingerprint,
    text: Arc<str>,
}

impl Key {
    /// The key as it was spelt.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    pub(crate) fn probe(&self) -> Probe<'_> {
        Probe { fingerprint: self.fingerprint, text: &self.text }
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self { fingerprint: Fingerprint::of(text), text: text.into() }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.text.eq_ignore_ascii_case(&other.text)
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
    places: HashTable<(u32, ShortHash)>,
    state: RandomState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ShortHash(u32);

impl ShortHash {
    fn of(state: &RandomState, text: &str) -> Self {
        let mut hasher = state.build_hasher();
        let (words, rest) = text.as_bytes().as_chunks();
        words.iter().for_each(|&word| hasher.write_u64(lower_case(u64::from_le_bytes(word))));
        hasher.write_u64(lower_case(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte))));
        Self(hasher.finish() as u32)
    }

    /// The table uses both the lowest and the highest bits.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl Keys {
    /// Up to this many keys, a scan of fingerprints beats hashing.
    const SCANNED: usize = 32;

    pub fn list(&self) -> &[Key] {
        &self.list
    }

    #[inline(always)]
    pub fn place(&self, probe: Probe<'_>) -> Option<usize> {
        if self.index.is_some() || probe.fingerprint.length > Fingerprint::WHOLE {
            return self.place_by_text(probe.text);
        }
        self.list.iter().position(|key| key.fingerprint == probe.fingerprint)
    }

    #[inline(never)]
    fn place_by_text(&self, text: &str) -> Option<usize> {
        let is_it = |key: &Key| key.text.eq_ignore_ascii_case(text);
        let Some(index) = &self.index else { return self.list.iter().position(is_it) };
        let wanted = ShortHash::of(&index.state, text);
        let found = index
            .places
            .find(wanted.widened(), |&(place, hash)| hash == wanted && is_it(&self.list[place as usize]));
        found.map(|&(place, _)| place as usize)
    }

    /// Adds a key that is not here yet.
    pub fn push(&mut self, key: Key) {
        self.list.push(key);
        if self.list.len() > Self::SCANNED {
            let Index { places, state } = &mut **self.index.get_or_insert_default();
            for place in places.len()..self.list.len() {
                let hash = ShortHash::of(state, &self.list[place].text);
                places.insert_unique(hash.widened(), (place as u32, hash), |(_, hash)| hash.widened());
            }
        }
    }

    /// Replaces the key at `place` with another spelling of it.
    pub fn respell(&mut self, place: usize, key: Key) {
        self.list[place] = key;
    }
}
