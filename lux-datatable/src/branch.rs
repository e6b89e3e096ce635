//! The storage of an object or an array.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::Node;
use crate::key::{Key, Keys, Probe};

/// Up to this many children lie in the branch itself, so that copying it is one allocation.
const INLINE_CHILDREN: usize = 8;

/// The children of an object or an array. An object has a key for each; an array has no keys.
#[derive(Clone, Default)]
pub(crate) struct Branch {
    keys: Option<Arc<Keys>>,
    children: SmallVec<[Node; INLINE_CHILDREN]>,
}

impl Branch {
    pub fn keys(&self) -> &[Key] {
        self.keys.as_deref().map_or(&[], Keys::list)
    }

    #[inline]
    pub fn children(&self) -> &[Node] {
        &self.children
    }

    #[inline]
    pub fn child_mut(&mut self, place: usize) -> &mut Node {
        &mut self.children[place]
    }

    #[inline]
    pub fn place(&self, probe: Probe<'_>) -> Option<usize> {
        self.keys.as_ref()?.place(probe)
    }

    /// Appends a row to an array.
    pub fn push(&mut self, row: Node) {
        self.children.push(row);
    }

    /// Appends an entry to an object that lacks its key.
    pub fn push_entry(&mut self, key: Key, value: Node) {
        Arc::make_mut(self.keys.get_or_insert_default()).push(key);
        self.children.push(value);
    }

    /// Gives the entry at `place` this spelling of its key.
    #[inline]
    pub fn respell(&mut self, place: usize, key: &Key) {
        if let Some(keys) = self.keys.as_mut().filter(|keys| keys.list()[place].as_str() != key.as_str()) {
            Arc::make_mut(keys).respell(place, key.clone());
        }
    }
}
