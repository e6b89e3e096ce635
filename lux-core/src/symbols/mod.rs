//! Addresses and offsets in the game.
