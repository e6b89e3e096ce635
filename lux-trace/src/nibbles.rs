use serde::{Serialize, Serializer};

/// A stack of up to 16 numbers from 0 to 14 in one word. It iterates by popping.
///
/// Each number is stored plus 1 in four bits, with the top of the stack lowest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Nibbles(u64);

impl Nibbles {
    /// 0 on top, then 1, and so on below `count`.
    pub const fn counting(count: usize) -> Self {
        Self(0x0FED_CBA9_8765_4321 & ((1 << (4 * count)) - 1))
    }

    /// The stack that pops these numbers in this order.
    pub fn from_top(numbers: impl DoubleEndedIterator<Item = u8>) -> Self {
        let mut stack = Self::default();
        numbers.rev().for_each(|number| stack.push(number));
        stack
    }

    #[inline]
    pub fn push(&mut self, number: u8) {
        self.0 = (self.0 << 4) + u64::from(number) + 1;
    }

    /// Takes a number out, wherever it is.
    #[inline]
    pub fn remove(&mut self, number: u8) {
        if let Some(depth) = { *self }.position(|other| other == number) {
            let above = (1 << (4 * depth)) - 1;
            self.0 = (self.0 & above) + ((self.0 >> 4) & !above);
        }
    }
}

impl Iterator for Nibbles {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let top = self.0 as u8 & 0xF;
        self.0 >>= 4;
        top.checked_sub(1)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (u64::BITS - self.0.leading_zeros()).div_ceil(4) as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Nibbles {}

impl Serialize for Nibbles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}
