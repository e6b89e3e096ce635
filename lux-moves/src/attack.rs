//! A row of the attack table: whom an attack can reach, and what it does then.

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

pub const ATTACK_BYTES: usize = 0x70;

const BLOCKED_STANDING: u16 = 1 << 3;
const BLOCKED_CROUCHING: u16 = 1 << 4;
const THROWS: u16 = 1 << 7;
const WEAPONLESS: u16 = 3;

/// The first and the last frame on which an attack can hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ActiveFrames(pub i16, pub i16);

/// How a defender is placed. Its value is its bit in [`Attack::properties`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    Standing = 1 << 0,
    Crouching = 1 << 1,
    Down = 1 << 2,
    Airborne = 1 << 6,
}

lux_core::named_enum! {
    /// An attack's height, as players write it.
    pub enum Level: "level" {
        High => "H",
        Mid => "M",
        Low => "L",
        SpecialMid => "SM",
        SpecialLow => "SL",
    }
}

/// What one variant of a move does on contact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Attack {
    /// Bits that say whom it hits, how it is blocked and what kind it is.
    pub properties: u16,
    /// Bits that say which way the weapon swings.
    pub swing: u16,
    /// When it can hit.
    pub active: ActiveFrames,
    /// The life that a hit takes.
    pub damage: u16,
    /// The frames for which a defender who blocks is held.
    pub block_stun: u16,
    /// The same after a hit.
    pub hit_stun: u16,
    /// The same after a counter hit.
    pub counter_stun: u16,
    /// The id of the defender's reaction to a hit.
    pub hit_reaction: u16,
    /// The same for a counter hit.
    pub counter_reaction: u16,
    /// What a block takes from the guard gauge, or -3 for the scripts to work that out.
    pub guard_damage: i16,
    /// Its strength in the low four bits, and above them its kind: horizontal, vertical or weaponless.
    pub strength: u16,
}

impl Attack {
    pub(crate) fn read(row: &[u8; ATTACK_BYTES]) -> Self {
        let word = |at: usize| u16::from_le_bytes([row[at], row[at + 1]]);
        Self {
            properties: word(0x32),
            swing: word(0x34),
            active: ActiveFrames(word(0x36).cast_signed(), word(0x38).cast_signed()),
            damage: word(0x3A),
            block_stun: word(0x44),
            hit_stun: word(0x46),
            counter_stun: word(0x48),
            hit_reaction: word(0x50),
            counter_reaction: word(0x52),
            guard_damage: word(0x5A).cast_signed(),
            strength: word(0x5E),
        }
    }

    /// Some moves have a row only as a placeholder.
    pub(crate) fn is_empty(self) -> bool {
        [self.damage, self.block_stun, self.hit_stun] == [0; 3]
    }

    pub(crate) fn hits(self, posture: Posture) -> bool {
        self.properties & posture as u16 != 0
    }

    pub(crate) fn is_blocked(self, posture: Posture) -> bool {
        self.properties & if posture == Posture::Crouching { BLOCKED_CROUCHING } else { BLOCKED_STANDING }
            != 0
    }

    /// Whether any guard stops it.
    pub fn is_blockable(self) -> bool {
        self.properties & (BLOCKED_STANDING | BLOCKED_CROUCHING) != 0
    }

    /// Whether it is the grab that opens a throw.
    pub fn is_grab(self) -> bool {
        self.properties & THROWS != 0
    }

    pub(crate) fn is_weaponless(self) -> bool {
        self.strength >> 4 == WEAPONLESS
    }

    /// Its height.
    pub fn level(self) -> Level {
        match (self.is_blocked(Posture::Standing), self.is_blocked(Posture::Crouching)) {
            _ if !self.hits(Posture::Crouching) => Level::High,
            (false, true) => Level::Low,
            (true, true) if self.hits(Posture::Airborne) => Level::SpecialMid,
            (true, true) => Level::SpecialLow,
            (false, false) if !self.hits(Posture::Airborne) => Level::Low,
            _ => Level::Mid,
        }
    }
}
