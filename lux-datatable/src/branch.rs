//! The storage of an object or an array.

use std::sync::Arc;

use crate::key::{Key, Keys, Name};

/// An object or an array of nodes `N`.
///
/// Copying a branch counts a reference for each child, and those atomic operations are most of what a
/// write after a snapshot would cost. So such a write makes an [`Edit`], which touches no sibling.
pub(crate) enum Branch<N> {
    Whole(Contents<N>),
    Edit(Edit<N>),
}

/// An object has a key for each child; an array has no keys.
#[derive(Clone, Default)]
pub(crate) struct Contents<N> {
    keys: Option<Arc<Keys>>,
    pub children: Vec<N>,
}

/// Another branch with one child replaced.
///
/// The base is always whole, so a read passes one edit a level at most. The child that it hides has the
/// shape of the new one, so dropping a tree never recurses further than twice its depth.
pub(crate) struct Edit<N> {
    base: Arc<Branch<N>>,
    place: usize,
    child: N,
}

impl<N: Clone + Default> Default for Branch<N> {
    fn default() -> Self {
        Self::Whole(Contents::default())
    }
}

/// A copy is whole, ready to be changed in any way.
impl<N: Clone + Default> Clone for Branch<N> {
    fn clone(&self) -> Self {
        Self::Whole(Contents { keys: self.base().keys.clone(), children: self.children().cloned().collect() })
    }
}

impl<N: Clone + Default> Branch<N> {
    fn base(&self) -> &Contents<N> {
        let mut branch = self;
        loop {
            match branch {
                Self::Whole(contents) => return contents,
                Self::Edit(edit) => branch = &edit.base,
            }
        }
    }

    pub fn keys(&self) -> &[Key] {
        self.base().keys.as_deref().map_or(&[], Keys::list)
    }

    pub fn len(&self) -> usize {
        self.base().children.len()
    }

    pub fn place(&self, key: &(impl Name + ?Sized)) -> Option<usize> {
        self.base().place(key)
    }

    pub fn child(&self, place: usize) -> Option<&N> {
        match self {
            Self::Edit(edit) if edit.place == place => Some(&edit.child),
            _ => self.base().children.get(place),
        }
    }

    #[inline]
    pub fn entry(&self, key: &(impl Name + ?Sized)) -> Option<&N> {
        match self {
            Self::Whole(contents) => contents.children.get(contents.place(key)?),
            Self::Edit(_) => self.child(self.place(key)?),
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &N> {
        (0..self.len()).filter_map(|place| self.child(place))
    }

    /// A new version of `this` in which `child` replaces a child of the same shape.
    #[inline]
    pub fn with_child(this: &Arc<Self>, place: usize, child: N) -> Arc<Self> {
        let base = match &**this {
            Self::Whole(_) => this,
            Self::Edit(edit) if edit.place == place => &edit.base,
            Self::Edit(_) => return Arc::new(this.copy_with_child(place, child)),
        };
        Arc::new(Self::Edit(Edit { base: base.clone(), place, child }))
    }

    fn copy_with_child(&self, place: usize, child: N) -> Self {
        let mut copy = self.clone();
        copy.contents_mut().children[place] = child;
        copy
    }

    pub fn contents_mut(&mut self) -> &mut Contents<N> {
        loop {
            match self {
                Self::Whole(contents) => return contents,
                Self::Edit(_) => *self = self.clone(),
            }
        }
    }
}

impl<N: Clone + Default> Contents<N> {
    pub fn place(&self, key: &(impl Name + ?Sized)) -> Option<usize> {
        self.keys.as_ref()?.place(key)
    }

    /// Appends an entry to an object that lacks its key.
    pub fn push_entry(&mut self, key: Key, value: N) {
        Arc::make_mut(self.keys.get_or_insert_default()).push(key);
        self.children.push(value);
    }

    /// An object's entry under this spelling of its key, which is null if it is new.
    pub fn entry_mut(&mut self, key: &Key) -> &mut N {
        let place = self.place(key).unwrap_or_else(|| {
            self.push_entry(key.clone(), N::default());
            self.children.len() - 1
        });
        self.respell(place, key);
        &mut self.children[place]
    }

    /// Gives the entry at `place` this spelling of its key.
    pub fn respell(&mut self, place: usize, key: &Key) {
        if let Some(keys) = self.keys.as_mut().filter(|keys| keys.list()[place].as_str() != key.as_str()) {
            Arc::make_mut(keys).respell(place, key.clone());
        }
    }
}
