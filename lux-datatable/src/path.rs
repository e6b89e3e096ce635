use std::fmt::{self, Write as _};

use serde::{Serialize, Serializer};

use crate::key::Key;

/// The most objects and arrays that can lie one inside another, and so the most steps in a path.
/// The game's deepest known leaf needs five.
pub const MAX_DEPTH: usize = 64;

/// One step down the tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// To an entry of an object.
    Key(Key),
    /// To a row of an array, counted from 0.
    Index(usize),
}

/// The way from a table's root to a node, ready to be used again and again on any table.
///
/// Its text is keys joined by dots, with rows in brackets: `PlayerRight[0].PlayerParam.Gauge.LifeInit`.
/// A key that is empty or holds a dot or a bracket is written `["v1.2"]`, with `\` before any `"` or
/// `\` in it. Empty text is the root.
#[doc(alias = "FLuxDataTablePath", alias = "LuxDataTablePath_Dtor")]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct DataTablePath {
    pub(crate) steps: Vec<Step>,
}

impl DataTablePath {
    /// The path of the root (`LuxDataTablePath_Ctor`, `0x142ED0AA0`).
    #[doc(alias = "LuxDataTablePath_Ctor")]
    pub const fn new() -> Self {
        Self { steps: Vec::new() }
    }

    /// Adds a step by key (`LuxDataTablePath_AppendString`, `0x142EDA150`). It is lazy: no table is
    /// read or changed until the path is used.
    #[doc(alias = "LuxDataTablePath_AppendString")]
    #[must_use]
    pub fn append_string(mut self, key: &str) -> Self {
        self.steps.push(Step::Key(key.into()));
        self
    }

    /// Adds a step by row, as lazily (`LuxDataTablePath_AppendInt`, `0x142EDA300`).
    #[doc(alias = "LuxDataTablePath_AppendInt")]
    #[must_use]
    pub fn append_int(mut self, index: usize) -> Self {
        self.steps.push(Step::Index(index));
        self
    }

    /// The steps, from the root down.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn append_keys(self, keys: &[&str]) -> Self {
        keys.iter().fold(self, |path, key| path.append_string(key))
    }

    /// Runs `visit` with one more step on the path.
    pub(crate) fn below<T>(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.steps.push(step);
        let result = visit(self);
        self.steps.pop();
        result
    }
}

impl From<&[Step]> for DataTablePath {
    fn from(steps: &[Step]) -> Self {
        Self { steps: steps.to_vec() }
    }
}

pub(crate) fn ends_bare_key(byte: u8) -> bool {
    matches!(byte, b'.' | b'[' | b']')
}

impl fmt::Display for DataTablePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) if key.as_str().is_empty() || key.as_str().bytes().any(ends_bare_key) => {
                write!(f, "[\"{}\"]", key.as_str().replace('\\', r"\\").replace('"', "\\\""))
            }
            Step::Key(key) => {
                if position > 0 {
                    f.write_char('.')?;
                }
                f.write_str(key.as_str())
            }
        })
    }
}

impl fmt::Debug for DataTablePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl Serialize for DataTablePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
