//! One wave of an archive, judged by its first bytes.

use byteorder::{BE, ByteOrder};

/// The bytes of a wave that are read.
pub const HEAD_BYTES: usize = 32;

/// What a bank says of a wave.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wave {
    /// In its archive.
    pub id: u32,
    /// The column `EncodeType`.
    pub encoding: u32,
    /// A bank may hold the start of a streamed wave, to play while the rest loads.
    pub is_only_the_start: bool,
}

/// Why a wave cannot play. It displays as a clause about the wave.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WaveFault {
    /// The archive has no wave of its id.
    #[error("is not in the archive")]
    Absent,
    /// It has no bytes, or starts with nothing but zeros.
    #[error("is empty")]
    Empty,
    /// Its header counts more audio than follows.
    #[error("is cut off")]
    CutOff,
    /// The game would give it to the wrong decoder.
    #[error("is {found}, where the bank declares {declared}")]
    Codec {
        /// The format in the bank's table.
        declared: &'static str,
        /// The format of the bytes.
        found: &'static str,
    },
}

const ADX: &str = "ADX";
const HCA: &str = "HCA";

impl Wave {
    /// Judges a wave of `size` bytes. `head` is filled up with zeros if the wave is shorter.
    pub fn fault(self, head: &[u8; HEAD_BYTES], size: u64) -> Option<WaveFault> {
        // An encrypted HCA sets the top bit in the letters of its tags.
        let has_tag =
            |at: usize, tag: &[u8]| head[at..].iter().zip(tag).all(|(byte, tag)| byte & 0x7F == *tag);
        let found = match head {
            _ if *head == [0; HEAD_BYTES] => return Some(WaveFault::Empty),
            _ if has_tag(0, b"HCA\0") => HCA,
            [0x80, 0, ..] => ADX,
            [b'R', b'I', b'F', b'F', ..] => "RIFF (a .wav)",
            [b'O', b'g', b'g', b'S', ..] => "Ogg",
            _ => "in an unknown format",
        };
        let declared = match self.encoding {
            0 | 3 => ADX,
            2 | 6 => HCA,
            _ => return None,
        };
        if found != declared {
            return Some(WaveFault::Codec { declared, found });
        }
        if found != HCA || !has_tag(8, b"fmt\0") || !has_tag(24, b"comp") || self.is_only_the_start {
            return None;
        }
        let [header_bytes, frame_bytes] = [6, 28].map(|at| u64::from(BE::read_u16(&head[at..])));
        match u64::from(BE::read_u32(&head[16..])) {
            0 => Some(WaveFault::Empty),
            frames => (header_bytes + frames * frame_bytes > size).then_some(WaveFault::CutOff),
        }
    }
}
