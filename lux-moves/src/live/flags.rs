//! A fighter's flags. Scripts own most of them; the named ones are those that the engine reads or sets.

use bytemuck::{Pod, Zeroable};

pub const BUSY: i16 = 0x00;
pub const CROUCHING: i16 = 0x02;
pub const DOWN: i16 = 0x03;
pub const JUMPING: i16 = 0x04;
/// Set while any of [`REACTIONS`] is.
pub const REACTING: i16 = 0x0B;
pub const BLOCK_STUN: i16 = 0x0C;
pub const HIT_STUN: i16 = 0x0E;
pub const ATTACKING: i16 = 0x15;
pub const THROWING: i16 = 0x16;
pub const LAUNCHED: i16 = 0x19;
pub const ACTIVE: i16 = 0x1A;
pub const HIT: i16 = 0x1B;
pub const MISSED: i16 = 0x1C;
pub const BLOCKED: i16 = 0x2E;
/// The scripts' counters stand still without these two.
pub const TIME_PASSES: [i16; 2] = [0x5B, 0x60];

const REACTIONS: u64 = 0x3F << 0x0C | 1 << 0x25 | 1 << 0x35;

/// Whether [`REACTING`] follows this flag.
pub fn is_a_reaction(flag: i16) -> bool {
    (0..64).contains(&flag) && REACTIONS >> flag & 1 != 0
}

/// Flags 0 to 127. Any other is clear, and stays so.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flags([u64; 2]);

impl Flags {
    pub fn has(self, flag: i16) -> bool {
        self.0.get(usize::from(flag.cast_unsigned() / 64)).is_some_and(|word| word >> (flag & 63) & 1 != 0)
    }

    pub fn set(&mut self, flag: i16, on: bool) {
        let Some(word) = self.0.get_mut(usize::from(flag.cast_unsigned() / 64)) else { return };
        *word = *word & !(1 << (flag & 63)) | u64::from(on) << (flag & 63);
        if is_a_reaction(flag) {
            self.set(REACTING, self.0[0] & REACTIONS != 0);
        }
    }

    pub fn without(self, other: Self) -> Self {
        Self([0, 1].map(|word| self.0[word] & !other.0[word]))
    }
}
