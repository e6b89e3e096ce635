//! What a ledger is told about a cue.

use serde::{Deserialize, Serialize};

/// Which sound a cue is. With its frame and its occurrence in that frame, this is its identity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// The way by which it is played and stopped. In the emulator, its sheet.
    pub channel: u8,
    /// Whose sound it is: 0 to 5 in the game.
    pub owner: u8,
    /// The cue.
    pub id: u32,
    /// Whatever else tells two sounds apart, or 0.
    pub sub_id: u32,
}

/// Whether a cue ends by itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Playback {
    /// It may be playing until it is stopped, and is never restarted on that guess.
    #[default]
    Unknown,
    /// It ends by itself, and copies of it may overlap.
    OneShot,
    /// It plays until it is stopped.
    Loop,
}

impl Playback {
    /// The playback of a cue whose loop flag is known.
    #[inline]
    pub const fn known(loops: bool) -> Self {
        if loops { Self::Loop } else { Self::OneShot }
    }
}

/// The ledger's name for a voice. Its top bit is set and it is never `0xFFFFFFFF`, so a hook can
/// give it to the game in place of a real handle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Handle(u32);

impl Handle {
    pub(super) const FIRST: Self = Self(0x8000_0000);

    /// The handle with these bits, if a ledger can give it out.
    #[inline]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits >= Self::FIRST.0 && bits != u32::MAX { Some(Self(bits)) } else { None }
    }

    /// The number to give the game.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Gives out this handle and moves on to the next.
    #[inline]
    pub(super) fn issue(&mut self) -> Self {
        std::mem::replace(self, Self::from_bits(self.0 + 1).unwrap_or(Self::FIRST))
    }
}

/// The size of the game's sound request, and so of a [`Payload`].
pub const PAYLOAD_BYTES: usize = 0x48;

/// A request's own bytes, which come back with a late start. They are no part of its identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Payload {
    bytes: [u8; PAYLOAD_BYTES],
    length: u8,
}

/// More bytes than a [`Payload`] holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a payload of {0} bytes is too long; pass at most {PAYLOAD_BYTES}")]
pub struct PayloadTooLong(pub usize);

impl Payload {
    /// No bytes.
    pub const EMPTY: Self = Self { bytes: [0; PAYLOAD_BYTES], length: 0 };

    /// A copy of `bytes`.
    #[inline]
    pub fn new(bytes: &[u8]) -> Result<Self, PayloadTooLong> {
        let mut payload = Self { length: bytes.len() as u8, ..Self::EMPTY };
        payload.bytes.get_mut(..bytes.len()).ok_or(PayloadTooLong(bytes.len()))?.copy_from_slice(bytes);
        Ok(payload)
    }

    /// The bytes that were given.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// The cues that one stop is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// The copies of one cue.
    Copies(Key),
    /// An owner's lines on the channel of this key, which stops by owner.
    Lines(Key),
    /// All that an owner plays.
    Owner(u8),
}

impl Scope {
    #[inline]
    pub fn covers(self, key: Key) -> bool {
        match self {
            Self::Copies(cue) => cue == key,
            Self::Lines(line) => (line.channel, line.owner) == (key.channel, key.owner),
            Self::Owner(owner) => owner == key.owner,
        }
    }

    /// Whether a stop passes over the older copies of such a cue, as the game's does.
    #[inline]
    pub fn spares_older(self, playback: Playback) -> bool {
        matches!(self, Self::Copies(_)) && playback == Playback::OneShot
    }
}

#[cfg(test)]
mod tests {
    use super::Handle;

    #[test]
    fn handles_wrap_before_the_games_failure_value() {
        let mut next = Handle(0xFFFF_FFFE);
        assert_eq!([next.issue().bits(), next.issue().bits()], [0xFFFF_FFFE, 0x8000_0000]);
    }
}
