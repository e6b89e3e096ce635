//! A tree from any self-describing serde format.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::key::Key;
use crate::node::Node;
use crate::path::{DataTablePath, MAX_DEPTH, Step};
use crate::table::DataTable;
use crate::write::WriteError;

/// The most values that one document may hold. With [`MAX_DOCUMENT_BRANCHES`] it bounds the memory that
/// a file can ask for. A whole battle setting has about a hundred.
pub const MAX_DOCUMENT_VALUES: usize = 1 << 19;

/// How many of a document's values may be objects or arrays, which cost the most.
pub const MAX_DOCUMENT_BRANCHES: usize = 1 << 17;

/// Something in a document that the tree, like the game's, does not keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// An object has one key twice, perhaps in another letter case.
    #[error(
        "the key is given more than once (letter case does not count), and only the last value is kept; remove the others"
    )]
    Overwritten,
    /// An integer has more digits than a double holds.
    #[error("every number is stored as a double, which rounds this one; put it in quotes to keep its digits")]
    Rounded,
}

struct Reader<'a> {
    path: DataTablePath,
    /// Whether a repeated key is laid over the earlier value rather than replacing it.
    merges: bool,
    values: usize,
    branches: usize,
    report: &'a mut dyn FnMut(&DataTablePath, Loss),
}

impl<'a> Reader<'a> {
    fn new(merges: bool, report: &'a mut dyn FnMut(&DataTablePath, Loss)) -> Self {
        Self { path: DataTablePath::new(), merges, values: 0, branches: 0, report }
    }

    fn open_branch<E: Error>(&mut self) -> Result<(), E> {
        if self.path.steps.len() == MAX_DEPTH {
            return Err(E::custom(WriteError::TooDeep));
        }
        count(&mut self.branches, MAX_DOCUMENT_BRANCHES, "objects and arrays")
    }

    fn table<'de, D: Deserializer<'de>>(mut self, deserializer: D) -> Result<DataTable, D::Error> {
        deserializer.deserialize_map(Root(&mut self)).map(|root| DataTable { root })
    }
}

fn count<E: Error>(seen: &mut usize, limit: usize, what: &str) -> Result<(), E> {
    *seen += 1;
    if *seen > limit {
        return Err(E::custom(format_args!(
            "there are more {what} than the limit of {limit}; use a smaller setting"
        )));
    }
    Ok(())
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        count(&mut self.values, MAX_DOCUMENT_VALUES, "values")?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, true, false, null, an array or an object")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::NULL)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(value.into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node, E> {
        self.visit_i128(value.into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node, E> {
        self.visit_i128(value.into())
    }

    fn visit_i128<E: Error>(self, value: i128) -> Result<Node, E> {
        let number = value as f64;
        if number as i128 != value {
            (self.report)(&self.path, Loss::Rounded);
        }
        self.visit_f64(number)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node, E> {
        value.try_into().map_err(E::custom)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Node, A::Error> {
        self.open_branch()?;
        let mut array = Node::empty_array();
        let contents = array.contents_mut();
        loop {
            self.path.steps.push(Step::Index(contents.children.len()));
            let row = rows.next_element_seed(&mut *self)?;
            self.path.steps.pop();
            let Some(row) = row else { return Ok(array) };
            contents.children.push(row);
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        self.open_branch()?;
        let mut object = Node::empty_object();
        let contents = object.contents_mut();
        while let Some(key) = entries.next_key::<String>()? {
            let key = Key::from(key.as_str());
            self.path.steps.push(Step::Key(key.clone()));
            let value = entries.next_value_seed(&mut *self)?;
            if contents.place(&key).is_none() {
                contents.push_entry(key, value);
            } else if self.merges {
                contents.entry_mut(&key).overlay(&value);
            } else {
                (self.report)(&self.path, Loss::Overwritten);
                *contents.entry_mut(&key) = value;
            }
            self.path.steps.pop();
        }
        Ok(object)
    }
}

/// Accepts an object and nothing else.
struct Root<'a, 'b>(&'a mut Reader<'b>);

impl<'de> Visitor<'de> for Root<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of settings, such as `CommonParam` and `BattleRule`")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Node, A::Error> {
        self.0.visit_map(entries)
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Reader::new(false, &mut |_, _| ()).deserialize(deserializer)
    }
}

/// A key that comes again, in any letter case, overwrites: it keeps the first place, and takes the last
/// spelling and value.
impl<'de> Deserialize<'de> for DataTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize_reporting(deserializer, |_, _| ())
    }
}

impl DataTable {
    /// Deserializes a table, and tells `report` of each thing that it could not keep.
    pub fn deserialize_reporting<'de, D: Deserializer<'de>>(
        deserializer: D,
        mut report: impl FnMut(&DataTablePath, Loss),
    ) -> Result<Self, D::Error> {
        Reader::new(false, &mut report).table(deserializer)
    }

    /// Deserializes a table from a list of writes, such as TOML's dotted keys: a key that comes again is
    /// [laid over](Self::overlay) its earlier value. So `BattleRule.Rounds` and `battlerule.Endless` both
    /// land in one object. Name it in `#[serde(deserialize_with)]`.
    pub fn deserialize_merging<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Reader::new(true, &mut |_, _| ()).table(deserializer)
    }
}
