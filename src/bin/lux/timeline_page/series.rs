use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// Rows of whole numbers by tick, which serialize as one short string.
///
/// Each number is written as its difference from the one above it, in the manner of an encoded
/// polyline: the sign in the lowest bit, then five bits a character, lowest first.
#[derive(Debug, Default)]
pub(super) struct Series<T, const N: usize> {
    rows: Vec<(u32, [T; N])>,
}

impl<T: Copy + PartialEq + Into<i64>, const N: usize> Series<T, N> {
    /// Adds a row.
    pub fn push(&mut self, tick: u32, values: [T; N]) {
        self.rows.push((tick, values));
    }

    /// Adds a row if its values differ from the last one's.
    pub fn set(&mut self, tick: u32, values: [T; N]) {
        if self.last() != Some(values) {
            self.push(tick, values);
        }
    }

    pub fn last(&self) -> Option<[T; N]> {
        self.rows.last().map(|row| row.1)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Keeps only the last row of every `stride` ticks.
    pub fn thin(&mut self, stride: u32) {
        self.rows.dedup_by(|later, kept| {
            let together = later.0 / stride == kept.0 / stride;
            if together {
                *kept = *later;
            }
            together
        });
    }

    pub fn packed(&self) -> String {
        let mut packed = String::new();
        let (mut tick_above, mut above) = (0, [0; N]);
        for &(tick, values) in &self.rows {
            let (tick, values) = (i64::from(tick), values.map(Into::into));
            pack(tick - tick_above, &mut packed);
            values.iter().zip(above).for_each(|(value, above)| pack(value - above, &mut packed));
            (tick_above, above) = (tick, values);
        }
        packed
    }
}

fn pack(difference: i64, packed: &mut String) {
    const FIRST_CHARACTER: u8 = b'?';
    const BASE: u64 = 32;

    let mut rest = ((difference << 1) ^ (difference >> 63)) as u64;
    while rest >= BASE {
        packed.push((FIRST_CHARACTER + (BASE + rest % BASE) as u8).into());
        rest /= BASE;
    }
    packed.push((FIRST_CHARACTER + rest as u8).into());
}

impl<T: Copy + PartialEq + Into<i64>, const N: usize> Serialize for Series<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.packed())
    }
}

/// Numbers things from 0 as they first come, so that a series can hold them. It serializes as their list.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub(super) struct Numbering<T> {
    items: Vec<T>,
    #[serde(skip)]
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    pub fn of(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}
