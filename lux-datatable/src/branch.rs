//! The storage of an object or an array.

use std::sync::Arc;

use crate::Node;
use crate::key::{Key, Keys, Probe};

/// An object or an array.
///
/// Copying a branch counts a reference for each child, and those atomic operations are most of what a
/// write after a snapshot would cost. So such a write makes an [`Edit`], which touches no sibling.
pub(crate) enum Branch {
    Whole(Contents),
    Edit(Edit),
}

/// An object has a key for each child; an array has no keys.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    keys: Option<Arc<Keys>>,
    pub children: Vec<Node>,
}

/// Another branch with one child replaced.
///
/// The base is always whole, so a read passes one edit a level at most. The child that it hides has the
/// shape of the new one, so dropping a tree never recurses further than twice its depth.
pub(crate) struct Edit {
    base: Arc<Branch>,
    place: usize,
    child: Node,
}

impl Default for Branch {
    fn default() -> Self {
        Self::Whole(Contents::default())
    }
}

/// A copy is whole, ready to be changed in any way.
impl Clone for Branch {
    fn clone(&self) -> Self {
        Self::Whole(Contents { keys: self.base().keys.clone(), children: self.children().cloned().collect() })
    }
}

impl Branch {
    #[inline]
    fn base(&self) -> &Contents {
        let mut branch = self;
        loop {
            match branch {
                Self::Whole(contents) => return contents,
                Self::Edit(edit) => branch = &edit.base,
            }
        }
    }

    #[inline]
    pub fn keys(&self) -> &[Key] {
        self.base().keys.as_deref().map_or(&[], Keys::list)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.base().children.len()
    }

    #[inline(always)]
    pub fn place(&self, probe: Probe<'_>) -> Option<usize> {
        self.base().place(probe)
    }

    #[inline]
    pub fn child(&self, place: usize) -> Option<&Node> {
        match self {
            Self::Edit(edit) if edit.place == place => Some(&edit.child),
            _ => self.base().children.get(place),
        }
    }

    #[inline(always)]
    pub fn entry(&self, probe: Probe<'_>) -> Option<&Node> {
        match self {
            Self::Whole(contents) => contents.children.get(contents.place(probe)?),
            Self::Edit(_) => self.child(self.place(probe)?),
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Node> {
        (0..self.len()).filter_map(|place| self.child(place))
    }

    /// A new version of `this` in which `child` replaces a child of the same shape.
    #[inline]
    pub fn with_child(this: &Arc<Self>, place: usize, child: Node) -> Arc<Self> {
        let base = match &**this {
            Self::Whole(_) => this,
            Self::Edit(edit) if edit.place == place => &edit.base,
            Self::Edit(_) => return Arc::new(this.copy_with_child(place, child)),
        };
        Arc::new(Self::Edit(Edit { base: base.clone(), place, child }))
    }

    #[inline(never)]
    fn copy_with_child(&self, place: usize, child: Node) -> Self {
        let mut copy = self.clone();
        copy.contents_mut().children[place] = child;
        copy
    }

    #[inline]
    pub fn contents_mut(&mut self) -> &mut Contents {
        loop {
            match self {
                Self::Whole(contents) => return contents,
                Self::Edit(_) => *self = self.clone(),
            }
        }
    }
}

impl Contents {
    #[inline(always)]
    pub fn place(&self, probe: Probe<'_>) -> Option<usize> {
        self.keys.as_ref()?.place(probe)
    }

    /// Appends an entry to an object that lacks its key.
    pub fn push_entry(&mut self, key: Key, value: Node) {
        Arc::make_mut(self.keys.get_or_insert_default()).push(key);
        self.children.push(value);
    }

    /// An object's entry under this spelling of its key, which is null if it is new.
    pub fn entry_mut(&mut self, key: &Key) -> &mut Node {
        let place = self.place(key.probe()).unwrap_or_else(|| {
            self.push_entry(key.clone(), Node::NULL);
            self.children.len() - 1
        });
        self.respell(place, key);
        &mut self.children[place]
    }

    /// Gives the entry at `place` this spelling of its key.
    #[inline]
    pub fn respell(&mut self, place: usize, key: &Key) {
        if let Some(keys) = self.keys.as_mut().filter(|keys| keys.list()[place].as_str() != key.as_str()) {
            Arc::make_mut(keys).respell(place, key.clone());
        }
    }
}
