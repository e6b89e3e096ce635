//! What goes with a cue through a ledger: its handle and its payload.

use serde::Serialize;

/// The ledger's name for a voice. Its top bit is set and it is never `0xFFFFFFFF`, so a hook can
/// give it to the game in place of a real handle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Handle(u32);

impl Handle {
    pub(crate) const FIRST: Self = Self(0x8000_0000);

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

#[cfg(test)]
mod tests {
    use super::Handle;

    #[test]
    fn handles_wrap_before_the_games_failure_value() {
        let mut next = Handle(0xFFFF_FFFE);
        assert_eq!([next.issue().bits(), next.issue().bits()], [0xFFFF_FFFE, 0x8000_0000]);
    }
}
