//! Values as far as they are known ahead of a run, and the registers that hold the rest.

use crate::instruction::Binary;
use crate::limits::{MAX_STACK, OWN_VARIABLES};
use crate::machine::{ARGUMENTS, SHARED_VARIABLES};

/// A script's arguments and own variables.
pub const OWN: usize = ARGUMENTS + OWN_VARIABLES;

/// The shared variables, and then each level of scripts. Any `u16` is an index, so none is checked.
pub type Registers = [i16; 1 << 16];

/// The registers of the scripts that may run this many more inside them. Callers lie higher.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Level(pub u8);

impl Level {
    pub fn own(self, index: usize) -> u16 {
        (SHARED_VARIABLES + usize::from(self.0) * (OWN + MAX_STACK + 2) + index) as u16
    }

    /// A full stack has one more, for the result that does not fit.
    pub fn stack(self, index: usize) -> u16 {
        self.own(OWN + index)
    }

    pub fn accumulator(self) -> u16 {
        self.stack(MAX_STACK + 1)
    }
}

/// A constant, with a register added or taken away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Value {
    pub register: u16,
    sign: i16,
    constant: i16,
}

impl std::hash::Hash for Value {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(bytemuck::bytes_of(self));
    }

    fn hash_slice<H: std::hash::Hasher>(values: &[Self], state: &mut H) {
        state.write(bytemuck::cast_slice(values));
    }
}

impl Value {
    pub const ZERO: Self = Self::constant(0);
    /// Stands for the number of the edge by which a test is left.
    pub const OUTCOME: Self = Self::register(u16::MAX);

    pub const fn constant(constant: i16) -> Self {
        Self { register: 0, sign: 0, constant }
    }

    pub const fn register(register: u16) -> Self {
        Self { register, sign: 1, constant: 0 }
    }

    pub fn as_constant(self) -> Option<i16> {
        (self.sign == 0).then_some(self.constant)
    }

    pub fn as_register(self) -> Option<u16> {
        (self == Self::register(self.register)).then_some(self.register)
    }

    /// The result of an operation, if that needs no action.
    pub fn fold(operation: Binary, left: Self, right: Self) -> Option<Self> {
        let constant = operation.of(left.constant, right.constant);
        match (left.sign, right.sign, operation) {
            (0, 0, _) => Some(Self::constant(constant)),
            (0, _, Binary::Add | Binary::Subtract) | (_, 0, Binary::Add | Binary::Subtract) => Some(Self {
                register: left.register | right.register,
                sign: operation.of(left.sign, right.sign),
                constant,
            }),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn read(&self, registers: &Registers) -> i16 {
        registers[usize::from(self.register)].wrapping_mul(self.sign).wrapping_add(self.constant)
    }
}

/// Whether some bits of a word lie in a range, which may wrap around.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Test {
    /// Which word, or which register.
    pub word: u16,
    mask: u16,
    low: u16,
    span: u16,
}

impl Test {
    pub fn equals(word: u16, mask: u16, value: u16) -> Self {
        Self { word, mask, low: value, span: 0 }
    }

    pub fn differs(word: u16, mask: u16, value: u16) -> Self {
        Self { word, mask, low: value.wrapping_add(1), span: u16::MAX - 1 }
    }

    pub fn within(word: u16, low: i16, high: i16) -> Self {
        if low > high {
            return Self::equals(word, 0, 1);
        }
        Self { word, mask: u16::MAX, low: low.cast_unsigned(), span: high.abs_diff(low) }
    }

    /// A comparison with a constant, as the values for which it holds.
    pub fn comparing(word: u16, operation: Binary, right: i16) -> Option<Self> {
        let [below, at, above] = [-1, 0, 1].map(|left| operation.of(left, 0) != 0);
        let (low, high) = match (below, at, above) {
            _ if !operation.is_comparison() => return None,
            (true, false, true) => return Some(Self::differs(word, u16::MAX, right.cast_unsigned())),
            (true, false, _) => (i16::MIN, right.checked_sub(1)?),
            (false, false, _) => (right.checked_add(1)?, i16::MAX),
            (_, true, _) => (if below { i16::MIN } else { right }, if above { i16::MAX } else { right }),
        };
        Some(Self::within(word, low, high))
    }

    /// If one value of the word has an outcome to itself: that value, and the outcome of all others.
    pub fn singles_out(self) -> Option<(u16, bool)> {
        match (self.mask, self.span) {
            (u16::MAX, 0) => Some((self.low, false)),
            (u16::MAX, 0xFFFE) => Some((self.low.wrapping_sub(1), true)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn holds(&self, words: &[i16]) -> bool {
        (words[usize::from(self.word)].cast_unsigned() & self.mask).wrapping_sub(self.low) <= self.span
    }
}

/// New bits for a word, and those of its own that it keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Write {
    pub word: u16,
    pub keep: i16,
    pub set: i16,
}

impl Write {
    #[inline(always)]
    pub fn apply(&self, words: &mut [i16]) {
        let word = &mut words[usize::from(self.word)];
        *word = *word & self.keep | self.set;
    }
}
