use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

crate::named_enum! {
    /// One of the two fighters. P1 goes first wherever order matters.
    pub enum Side: "side" {
        P1 => "p1",
        P2 => "p2",
    }
}

impl Side {
    /// The other fighter.
    pub const fn opponent(self) -> Self {
        match self {
            Self::P1 => Self::P2,
            Self::P2 => Self::P1,
        }
    }

    /// The game's player index, counted from 0.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The player as the game's notices give it, counted from 1.
    pub const fn player_number(self) -> u8 {
        self as u8 + 1
    }
}

/// One value for each fighter, indexed by [`Side`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerSide<T> {
    /// P1's value.
    pub p1: T,
    /// P2's value.
    pub p2: T,
}

impl<T> PerSide<T> {
    /// Makes each side's value, P1's first.
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { p1: make(Side::P1), p2: make(Side::P2) }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::P1 => &self.p1,
            Side::P2 => &self.p2,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::P1 => &mut self.p1,
            Side::P2 => &mut self.p2,
        }
    }
}
