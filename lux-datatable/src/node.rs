use std::sync::{Arc, Weak};

use crate::key::{Key, Name};
use crate::path::Step;

lux_core::named_enum! {
    /// A node's type tag, with the game's numbers.
    pub enum Kind: "node type" {
        /// The engine's tag for a value that was never set. No node in a table has it.
        None => "none",
        Null => "null",
        /// Enum values are strings too.
        String => "string",
        /// Always a double.
        Number => "number",
        Boolean => "boolean",
        Array => "array",
        Object => "object",
    }
}

/// A value in the tree. Cloning one shares it, and a write to the tree never changes a clone.
///
/// Make a scalar with `From` (`bool`, `i32`, `u32`, `&str`) or `TryFrom` (`f32`, `f64`), and anything
/// else with serde. No node holds a NaN or is deeper than [`MAX_DEPTH`](crate::MAX_DEPTH).
#[doc(alias = "FLuxDataNode")]
#[derive(Clone, Default)]
pub struct Node(pub(crate) Value);

/// Every payload is one integer-like word, so that a node travels in two registers. With a `bool` or an
/// `f64` here it goes through memory, and the stalls make a write after a snapshot a quarter slower.
#[derive(Clone, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    False,
    True,
    /// The bits of a finite double that is not -0.0.
    Number(u64),
    String(Arc<Box<str>>),
    Array(Arc<Branch>),
    Object(Arc<Branch>),
}

pub(crate) type Branch = crate::branch::Branch<Node>;
pub(crate) type Contents = crate::branch::Contents<Node>;

/// A number that the tree refuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("NaN and infinity cannot be stored; use a finite number")]
pub struct NotFinite;

/// How many handles a node has.
#[doc(alias = "FRefCountBox")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RefCounts {
    /// The parents and [`Node`]s that keep it alive, and later versions that still use its storage.
    pub strong: usize,
    /// Its [`WeakNode`]s.
    pub weak: usize,
}

impl Node {
    /// The null node, which a missing path resolves to (`LuxDataTablePath_InitAsNull`, `0x142ED1370`).
    #[doc(alias = "LuxDataTablePath_InitAsNull")]
    pub const NULL: Self = Self(Value::Null);

    /// An object with no entries.
    pub fn empty_object() -> Self {
        Self(Value::Object(Arc::default()))
    }

    /// An array with no rows.
    pub fn empty_array() -> Self {
        Self(Value::Array(Arc::default()))
    }

    /// The type tag.
    pub fn kind(&self) -> Kind {
        match self.0 {
            Value::Null => Kind::Null,
            Value::False | Value::True => Kind::Boolean,
            Value::Number(_) => Kind::Number,
            Value::String(_) => Kind::String,
            Value::Array(_) => Kind::Array,
            Value::Object(_) => Kind::Object,
        }
    }

    /// The value of a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        (self.kind() == Kind::Boolean).then_some(matches!(self.0, Value::True))
    }

    /// The value of a number.
    pub fn as_f64(&self) -> Option<f64> {
        if let Value::Number(bits) = self.0 { Some(f64::from_bits(bits)) } else { None }
    }

    /// A number as the nearest `f32`, unless it is too large for one.
    pub fn as_f32(&self) -> Option<f32> {
        Some(self.as_f64()? as f32).filter(|value| value.is_finite())
    }

    /// A number rounded half away from zero, unless that is outside `i32`.
    pub fn as_i32(&self) -> Option<i32> {
        i32::try_from(libm::round(self.as_f64()?) as i64).ok()
    }

    /// The text of a string or an enum value.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.0 { Some(text) } else { None }
    }

    /// The length of an array.
    pub fn row_count(&self) -> Option<usize> {
        if let Value::Array(branch) = &self.0 { Some(branch.len()) } else { None }
    }

    /// The rows of an array. Any other node has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Self> {
        self.children(self.row_count().unwrap_or(0))
    }

    /// The entries of an object in order of insertion. Any other node has none.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Key, &Self)> {
        let keys = self.branch().map_or(&[][..], |branch| branch.keys());
        keys.iter().zip(self.children(keys.len()))
    }

    /// The value of an object's entry.
    pub fn entry(&self, key: &str) -> Option<&Self> {
        self.find(key)
    }

    /// A row of an array.
    pub fn row(&self, index: usize) -> Option<&Self> {
        if let Value::Array(branch) = &self.0 { branch.child(index) } else { None }
    }

    /// The node that lies these steps below this one.
    pub fn descend(&self, steps: &[Step]) -> Option<&Self> {
        steps.iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.find(key),
            Step::Index(index) => node.row(*index),
        })
    }

    /// The handles of an array or an object. A scalar is never shared, so it has one strong handle.
    pub fn ref_counts(&self) -> RefCounts {
        let counts = |branch| RefCounts { strong: Arc::strong_count(branch), weak: Arc::weak_count(branch) };
        self.branch().map_or(RefCounts { strong: 1, weak: 0 }, counts)
    }

    /// A handle that watches an array or an object without keeping it alive.
    pub fn downgrade(&self) -> Option<WeakNode> {
        Some(WeakNode { branch: Arc::downgrade(self.branch()?), kind: self.kind() })
    }

    /// Whether the two are one array or object, rather than equal ones.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.branch().zip(other.branch()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    }

    pub(crate) fn from_branch(kind: Kind, branch: Arc<Branch>) -> Self {
        Self(if kind == Kind::Array { Value::Array(branch) } else { Value::Object(branch) })
    }

    #[inline]
    pub(crate) fn find(&self, key: &(impl Name + ?Sized)) -> Option<&Self> {
        let Value::Object(branch) = &self.0 else { return None };
        branch.entry(key)
    }

    fn children(&self, count: usize) -> impl ExactSizeIterator<Item = &Self> {
        (0..count).map(|place| self.branch().and_then(|branch| branch.child(place)).unwrap_or(&Self::NULL))
    }

    pub(crate) fn branch(&self) -> Option<&Arc<Branch>> {
        if let Value::Array(branch) | Value::Object(branch) = &self.0 { Some(branch) } else { None }
    }
}

/// A weak handle on one version of an array or an object. A write makes a new version.
#[derive(Debug, Clone)]
pub struct WeakNode {
    branch: Weak<Branch>,
    kind: Kind,
}

impl WeakNode {
    /// The node, if anything still holds it.
    pub fn upgrade(&self) -> Option<Node> {
        self.branch.upgrade().map(|branch| Node::from_branch(self.kind, branch))
    }
}

impl From<bool> for Node {
    fn from(value: bool) -> Self {
        Self(if value { Value::True } else { Value::False })
    }
}

impl From<i32> for Node {
    fn from(value: i32) -> Self {
        Self(Value::Number(f64::from(value).to_bits()))
    }
}

impl From<u32> for Node {
    fn from(value: u32) -> Self {
        Self(Value::Number(f64::from(value).to_bits()))
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Self(Value::String(Arc::new(text.into())))
    }
}

impl TryFrom<f64> for Node {
    type Error = NotFinite;

    /// Stores -0.0 as 0.0.
    fn try_from(value: f64) -> Result<Self, NotFinite> {
        if value.is_finite() { Ok(Self(Value::Number((value + 0.0).to_bits()))) } else { Err(NotFinite) }
    }
}

impl TryFrom<f32> for Node {
    type Error = NotFinite;

    /// Widens the number, so 0.1 reads back as 0.10000000149011612.
    fn try_from(value: f32) -> Result<Self, NotFinite> {
        f64::from(value).try_into()
    }
}
