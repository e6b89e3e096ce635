//! Equality, the hash and the diff. All three ignore the order and the letter case of keys.

use std::convert::Infallible;

use lux_core::StateHash;
use serde::{Serialize, Serializer};

use crate::node::{Node, Value};
use crate::path::{DataTablePath, Step};
use crate::table::DataTable;

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            _ if self.is_shared_with(other) => true,
            (Value::Null, Value::Null) | (Value::False, Value::False) | (Value::True, Value::True) => true,
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::String(a), Value::String(b)) => a == b,
            (Value::Array(a), Value::Array(b)) => a.children().eq(b.children()),
            (Value::Object(a), Value::Object(b)) => {
                a.len() == b.len() && self.entries().all(|(key, value)| other.find(key) == Some(value))
            }
            _ => false,
        }
    }
}

impl Eq for Node {}

/// The one form that all equal nodes share: tagged, with keys in lower case and sorted.
struct Canonical<'a>(&'a Node);

impl Serialize for Canonical<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (node, kind) = (self.0, self.0.kind());
        match &node.0 {
            Value::Array(rows) => {
                (kind, rows.children().map(Canonical).collect::<Vec<_>>()).serialize(serializer)
            }
            Value::Object(_) => {
                let mut entries: Vec<_> = node
                    .entries()
                    .map(|(key, value)| (key.as_str().to_ascii_lowercase(), Self(value)))
                    .collect();
                entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
                (kind, entries).serialize(serializer)
            }
            Value::Number(bits) => (kind, bits).serialize(serializer),
            _ => (kind, node).serialize(serializer),
        }
    }
}

/// One place where two tables differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The place.
    pub path: DataTablePath,
    /// What the older table has there.
    pub old: Option<Node>,
    /// What the newer table has there.
    pub new: Option<Node>,
}

impl DataTable {
    /// A hash that equal tables share, on every target.
    pub fn hash(&self) -> StateHash {
        StateHash::of_any(&Canonical(&self.root))
    }

    /// Every place where `newer` differs, in this table's order and then in that of `newer`. A subtree
    /// that only one has is one change, and subtrees that the two share are not visited.
    pub fn diff(&self, newer: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        let Ok(()) = self.try_for_each_change(newer, |change| {
            changes.push(change);
            Ok::<_, Infallible>(())
        });
        changes
    }

    /// The changes of [`diff`](Self::diff) one at a time, until `visit` fails.
    pub fn try_for_each_change<E>(
        &self,
        newer: &Self,
        mut visit: impl FnMut(Change) -> Result<(), E>,
    ) -> Result<(), E> {
        compare(&mut DataTablePath::new(), Some(&self.root), Some(&newer.root), &mut visit)
    }
}

fn compare<E>(
    path: &mut DataTablePath,
    old: Option<&Node>,
    new: Option<&Node>,
    visit: &mut impl FnMut(Change) -> Result<(), E>,
) -> Result<(), E> {
    let alike = old.zip(new).filter(|(old, new)| old.branch().is_some() && old.kind() == new.kind());
    let Some((old, new)) = alike else {
        if old == new {
            return Ok(());
        }
        return visit(Change { path: path.clone(), old: old.cloned(), new: new.cloned() });
    };
    if old.is_shared_with(new) {
        return Ok(());
    }
    let mut below = |step, old, new| path.below(step, |path| compare(path, old, new, visit));
    if let Some(rows) = old.row_count().max(new.row_count()) {
        return (0..rows).try_for_each(|index| below(Step::Index(index), old.row(index), new.row(index)));
    }
    for (key, value) in old.entries() {
        below(Step::Key(key.clone()), Some(value), new.find(key))?;
    }
    for (key, value) in new.entries().filter(|&(key, _)| old.find(key).is_none()) {
        below(Step::Key(key.clone()), None, Some(value))?;
    }
    Ok(())
}
