use serde::Serialize;

use crate::node::{Kind, Node};
use crate::parse::{PathError, TextStep, for_each_step};
use crate::path::DataTablePath;
use crate::write::WriteError;

/// The config tree, which the battle manager keeps at `+0x50`. Its root is an object.
///
/// `clone` takes a snapshot in constant time, and a table can be sent to another thread. Equality
/// ignores the order and the letter case of keys.
#[doc(alias = "FLuxDataTable", alias = "ConfigTable")]
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct DataTable {
    pub(crate) root: Node,
}

impl DataTable {
    /// An empty table.
    pub fn new() -> Self {
        Self { root: Node::empty_object() }
    }

    /// The object at the top.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The node at `path`, if there is one. This never allocates.
    pub fn get(&self, path: &DataTablePath) -> Option<&Node> {
        self.root.descend(path.steps())
    }

    /// The node at a path given as text, if there is one. Only a quoted key or an error allocates.
    pub fn lookup(&self, path: &str) -> Result<Option<&Node>, PathError> {
        let mut found = Some(&self.root);
        for_each_step(path, |step| {
            found = found.and_then(|node| match step {
                TextStep::Key(key) => node.entry(key),
                TextStep::Index(index) => node.row(index),
            });
        })?;
        Ok(found)
    }

    /// Writes a [`Node`], a boolean, a number or text at `path`, and creates missing parents.
    ///
    /// A row number equal to the array's length appends. An overwritten entry keeps its place and takes
    /// the path's spelling. An array or an object is adopted without a copy.
    pub fn set<V: TryInto<Node>>(&mut self, path: &DataTablePath, value: V) -> Result<(), WriteError>
    where
        WriteError: From<V::Error>,
    {
        let value = value.try_into()?;
        if path.steps().is_empty() && value.kind() != Kind::Object {
            return Err(WriteError::Root(value.kind()));
        }
        self.root.write(path.steps(), value)
    }

    /// Lays `top` over this table. Objects merge key by key and arrays row by row; anywhere else the
    /// value from `top` wins.
    pub fn overlay(&mut self, top: &Self) {
        self.root.overlay(&top.root);
    }
}

impl Default for DataTable {
    fn default() -> Self {
        Self::new()
    }
}

impl From<DataTable> for Node {
    fn from(table: DataTable) -> Self {
        table.root
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for DataTable {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "DataTable".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "object", "description": "A config tree. Keys ignore letter case." })
    }
}
