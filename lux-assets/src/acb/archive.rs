//! CRI's `AFS2` wave archives: the one inside a bank, and `.awb` files.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use byteorder::{ByteOrder, LE};

use super::limits::MAX_ROWS;
use super::wave::{HEAD_BYTES, Wave, WaveFault};

const FIXED_BYTES: usize = 16;

/// Why a wave archive is of no use. It displays as a clause about the archive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveFault {
    /// It has no bytes.
    #[error("is empty")]
    Empty,
    /// It is something else.
    #[error("does not start with `AFS2`")]
    Signature,
    /// Its list of waves cannot be right.
    #[error("has a damaged header")]
    Header,
    /// It is not as long as its header says.
    #[error("has {size} bytes, where its header counts {stated}")]
    Size {
        /// The bytes that it has.
        size: u64,
        /// The end of its last wave.
        stated: u64,
    },
    /// An `.awb` is not the one that the bank was built with.
    #[error("has another header than the one that the bank keeps for it")]
    NotTheBanks,
}

/// What reading an archive came to.
pub enum Contents {
    Waves(Archive),
    /// CRI's older container, which Lux does not look into.
    Cpk,
    Unusable(ArchiveFault),
}

pub struct Archive {
    /// Up to the end of its list of waves.
    pub header: Vec<u8>,
    /// The end of the last wave, from the archive's start.
    pub end: u64,
    pub alignment: u64,
    /// By id, the place in the file.
    waves: BTreeMap<u32, Range<u64>>,
}

impl Archive {
    /// Reads the header of the archive that fills `place`.
    pub fn read(file: &mut (impl Read + Seek), place: Range<u64>) -> io::Result<Contents> {
        let unusable = |fault| Ok(Contents::Unusable(fault));
        let size = place.end - place.start;
        if size == 0 {
            return unusable(ArchiveFault::Empty);
        }
        let mut header = read_start::<FIXED_BYTES>(file, &place)?.to_vec();
        match &header[..4] {
            b"AFS2" => {}
            b"CPK " => return Ok(Contents::Cpk),
            _ => return unusable(ArchiveFault::Signature),
        }
        let (offset_bytes, id_bytes) = (usize::from(header[5]), usize::from(LE::read_u16(&header[6..])));
        let (count, alignment) = (LE::read_u32(&header[8..]), u64::from(LE::read_u16(&header[12..])));
        if !matches!((offset_bytes, id_bytes), (2 | 4 | 8, 2 | 4)) || count > MAX_ROWS || alignment == 0 {
            return unusable(ArchiveFault::Header);
        }
        let offsets_at = FIXED_BYTES + count as usize * id_bytes;
        let header_bytes = offsets_at + (count as usize + 1) * offset_bytes;
        if header_bytes as u64 > size {
            return unusable(ArchiveFault::Size { size, stated: header_bytes as u64 });
        }
        header.resize(header_bytes, 0);
        file.read_exact(&mut header[FIXED_BYTES..])?;

        let ids = header[FIXED_BYTES..offsets_at].chunks(id_bytes).map(|id| u32::from(LE::read_u16(id)));
        let offsets: Vec<_> =
            header[offsets_at..].chunks(offset_bytes).map(|it| LE::read_uint(it, offset_bytes)).collect();
        let end = offsets[count as usize];
        if !offsets.is_sorted() {
            return unusable(ArchiveFault::Header);
        }
        if end > size {
            return unusable(ArchiveFault::Size { size, stated: end });
        }
        // An offset is the end of the wave before; its own starts at the next aligned byte.
        let locate = |ends: &[u64]| {
            place.start + ends[0].next_multiple_of(alignment).min(ends[1])..place.start + ends[1]
        };
        let waves = ids.zip(offsets.windows(2).map(locate)).collect();
        Ok(Contents::Waves(Self { header, end, alignment, waves }))
    }

    /// The faults among `wanted`. Each wave is read once and in order, which a compressed pak needs.
    pub fn faults(
        &self,
        file: &mut (impl Read + Seek),
        wanted: impl Iterator<Item = Wave>,
    ) -> io::Result<BTreeMap<Wave, WaveFault>> {
        let mut faults = BTreeMap::new();
        for wave in BTreeSet::from_iter(wanted) {
            let fault = match self.waves.get(&wave.id) {
                Some(place) => wave.fault(&read_start::<HEAD_BYTES>(file, place)?, place.end - place.start),
                None => Some(WaveFault::Absent),
            };
            faults.extend(fault.map(|fault| (wave, fault)));
        }
        Ok(faults)
    }
}

/// The first bytes of `place`, and zeros past its end.
pub fn read_start<const N: usize>(file: &mut (impl Read + Seek), place: &Range<u64>) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(place.start))?;
    file.read_exact(&mut bytes[..(place.end - place.start).min(N as u64) as usize])?;
    Ok(bytes)
}
