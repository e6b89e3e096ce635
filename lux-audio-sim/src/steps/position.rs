use std::ops::{Add, Sub};

/// A frame's place in the whole match. Unlike the game's frame counter, it never starts over.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u64);

impl Position {
    /// The first step's, with room before it for any frame that a counter can name.
    pub(crate) const FIRST: Self = Self(1 << 33);

    /// How far this is past `earlier`, or 0 if it is not.
    pub fn since(self, earlier: Self) -> u32 {
        u32::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(u32::MAX)
    }
}

impl Add<u32> for Position {
    type Output = Self;

    fn add(self, frames: u32) -> Self {
        Self(self.0.saturating_add(frames.into()))
    }
}

impl Sub<u32> for Position {
    type Output = Self;

    fn sub(self, frames: u32) -> Self {
        Self(self.0.saturating_sub(frames.into()))
    }
}

/// A note on each of the latest positions.
#[derive(Debug, Clone)]
pub(crate) struct Ring<T>(Box<[Option<(Position, T)>]>);

impl<T: Copy> Ring<T> {
    pub fn new(positions: u32) -> Self {
        Self(vec![None; (positions as usize).next_power_of_two()].into())
    }

    #[inline]
    pub fn set(&mut self, position: Position, note: T) {
        self.0[self.slot(position)] = Some((position, note));
    }

    pub fn get(&self, position: Position) -> Option<T> {
        self.0[self.slot(position)].filter(|&(noted, _)| noted == position).map(|(_, note)| note)
    }

    fn slot(&self, position: Position) -> usize {
        position.0 as usize & (self.0.len() - 1)
    }
}
