//! Writes, which copy each shared node on their way and no other.

use std::convert::Infallible;
use std::sync::Arc;

use crate::node::{Branch, Contents, Kind, Node, NotFinite, Value};
use crate::path::{DataTablePath, MAX_DEPTH, Step};

/// A write that was refused. The table is as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The path goes through a scalar, by key into an array, or by row into an object.
    #[error(
        "{} is of type {found}, where the path needs an {needed}; check the path, or replace that value first",
        name(at)
    )]
    WrongKind {
        /// The node in the way.
        at: DataTablePath,
        /// What it is.
        found: Kind,
        /// What the next step needs it to be.
        needed: Kind,
    },
    /// The row would leave a gap in its array.
    #[error(
        "row {index} would leave a gap in {}, whose length is {length}; write row {length} first",
        name(at)
    )]
    PastTheEnd {
        /// The array.
        at: DataTablePath,
        /// The row asked for.
        index: usize,
        /// How many rows there are.
        length: usize,
    },
    /// The tree would be deeper than [`MAX_DEPTH`].
    #[error("the tree would be deeper than the limit of {MAX_DEPTH} levels; nest it less")]
    TooDeep,
    /// A table's root is always an object.
    #[error("the root of a table is an object, and this value is of type {0}; give a path to put it at")]
    Root(Kind),
    /// The value is NaN or infinite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
}

impl From<Infallible> for WriteError {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

fn name(path: &DataTablePath) -> String {
    if path.steps().is_empty() { "the root".into() } else { format!("`{path}`") }
}

impl Node {
    /// Puts `value` at the end of `steps`, or changes nothing.
    pub(crate) fn write(&mut self, steps: &[Step], value: Self) -> Result<(), WriteError> {
        if !MAX_DEPTH.checked_sub(steps.len()).is_some_and(|levels| value.fits_in(levels)) {
            return Err(WriteError::TooDeep);
        }
        if self.ref_counts().strong > 1
            && let Some(edited) = self.with_scalar(steps, &value)
        {
            *self = Self::from_branch(self.kind(), edited);
            return Ok(());
        }
        let mut node = self;
        for (depth, step) in steps.iter().enumerate() {
            let Some(place) = node.place_of(step) else { return node.grow(steps, depth, value) };
            let contents = node.contents_mut();
            // Only the entry that is overwritten takes the new spelling, and not its parents.
            if let (Step::Key(key), true) = (step, depth + 1 == steps.len()) {
                contents.respell(place, key);
            }
            node = &mut contents.children[place];
        }
        *node = value;
        Ok(())
    }

    /// A new version of this node's branch, if the write only replaces one scalar with another.
    fn with_scalar(&self, steps: &[Step], value: &Self) -> Option<Arc<Branch>> {
        let (step, rest) = steps.split_first()?;
        let (branch, place) = (self.branch()?, self.place_of(step)?);
        let old = branch.child(place)?;
        let child = match (step, rest) {
            (_, [_, ..]) => Self::from_branch(old.kind(), old.with_scalar(rest, value)?),
            (Step::Key(key), _) if key.as_str() != branch.keys()[place].as_str() => return None,
            _ if old.branch().is_some() || value.branch().is_some() => return None,
            _ => value.clone(),
        };
        Some(Branch::with_child(branch, place, child))
    }

    /// Ends a write at a node that has no child for `steps[depth]`.
    fn grow(&mut self, steps: &[Step], depth: usize, value: Self) -> Result<(), WriteError> {
        let at = || steps[..depth].into();
        let step = &steps[depth];
        let (found, length) = (self.kind(), self.rows().len());
        let needed = if let Step::Key(_) = step { Kind::Object } else { Kind::Array };
        // A reader cannot tell the null node from a missing one, so neither does a writer.
        if found != needed && found != Kind::Null {
            return Err(WriteError::WrongKind { at: at(), found, needed });
        }
        if let &Step::Index(index) = step
            && index > length
        {
            return Err(WriteError::PastTheEnd { at: at(), index, length });
        }
        let mut child = Self::NULL;
        if depth + 1 < steps.len() {
            child.grow(steps, depth + 1, value)?;
        } else {
            child = value;
        }
        if found == Kind::Null {
            *self = Self::from_branch(needed, Arc::default());
        }
        match step {
            Step::Key(key) => self.contents_mut().push_entry(key.clone(), child),
            Step::Index(_) => self.contents_mut().children.push(child),
        }
        Ok(())
    }

    /// Lays `top` over this node, which lies as deep as `top` does.
    pub(crate) fn overlay(&mut self, top: &Self) {
        match (&self.0, &top.0) {
            (Value::Object(_), Value::Object(_)) => {
                for (key, value) in top.entries() {
                    self.contents_mut().entry_mut(key).overlay(value);
                }
            }
            (Value::Array(_), Value::Array(_)) => {
                let rows = &mut self.contents_mut().children;
                rows.resize(rows.len().max(top.rows().len()), Self::NULL);
                rows.iter_mut().zip(top.rows()).for_each(|(row, top)| row.overlay(top));
            }
            _ => *self = top.clone(),
        }
    }

    fn fits_in(&self, levels: usize) -> bool {
        self.branch()
            .is_none_or(|branch| levels > 0 && branch.children().all(|child| child.fits_in(levels - 1)))
    }

    #[inline]
    fn place_of(&self, step: &Step) -> Option<usize> {
        match step {
            Step::Key(key) => self.branch()?.place(key),
            Step::Index(index) => self.row(*index).map(|_| *index),
        }
    }

    /// The storage of a node that the caller knows to be an array or an object, copied if it is shared.
    pub(crate) fn contents_mut(&mut self) -> &mut Contents {
        match &mut self.0 {
            Value::Array(branch) | Value::Object(branch) => Arc::make_mut(branch).contents_mut(),
            _ => unreachable!("a scalar has no children to write"),
        }
    }
}
