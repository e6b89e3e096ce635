use serde::{Deserialize, Serialize};

/// The most rows in one routing table.
pub const MAX_ROUTING_ROWS: usize = 1 << 16;

/// A row of a routing [`Table`].
pub trait Row {
    /// What the game looks the row up by.
    type Key: Ord;
    /// The fields of the key, as a message names them.
    const KEY_FIELDS: &'static str;

    /// This row's key.
    fn key(&self) -> Self::Key;
}

/// Rows that Lux refuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// More than [`MAX_ROUTING_ROWS`].
    #[error("a routing table has {MAX_ROUTING_ROWS} rows at most; remove those that the battle does not use")]
    TooManyRows,
    /// One row would hide another.
    #[error("rows {first} and {second} have the same {fields}; keep one")]
    Duplicate {
        /// The earlier row, counted from 1.
        first: usize,
        /// The later row, counted from 1.
        second: usize,
        /// The fields that they share.
        fields: &'static str,
    },
}

/// Rows with distinct keys, written as a list and kept in key order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(try_from = "Vec<R>")]
pub struct Table<R: Row>(Vec<R>);

impl<R: Row> Table<R> {
    /// The row with this key.
    #[inline]
    pub fn get(&self, key: R::Key) -> Option<&R> {
        self.0.binary_search_by(|row| row.key().cmp(&key)).ok().map(|index| &self.0[index])
    }

    /// Every row, in key order.
    pub fn rows(&self) -> &[R] {
        &self.0
    }
}

impl<R: Row> Default for Table<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Row> TryFrom<Vec<R>> for Table<R> {
    type Error = TableError;

    fn try_from(rows: Vec<R>) -> Result<Self, TableError> {
        if rows.len() > MAX_ROUTING_ROWS {
            return Err(TableError::TooManyRows);
        }
        let mut numbered: Vec<_> = (1..).zip(rows).collect();
        numbered.sort_by_key(|(_, row)| row.key());
        match numbered.array_windows().find(|[(_, a), (_, b)]| a.key() == b.key()) {
            Some(&[(first, _), (second, _)]) => {
                Err(TableError::Duplicate { first, second, fields: R::KEY_FIELDS })
            }
            None => Ok(Self(numbered.into_iter().map(|(_, row)| row).collect())),
        }
    }
}

/// Declares a struct that users write in a scenario and, given `keyed by`, makes it a [`Row`].
macro_rules! record {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    };
    ($item:item $name:ident keyed by ($first:ident: $first_type:ty $(, $field:ident: $type:ty)*)) => {
        $crate::routing::table::record!($item);

        impl $crate::Row for $name {
            type Key = ($first_type, $($type),*);
            const KEY_FIELDS: &'static str = concat!(stringify!($first) $(, ", ", stringify!($field))*);

            #[inline]
            fn key(&self) -> Self::Key {
                (self.$first, $(self.$field),*)
            }
        }
    };
}

pub(super) use record;
