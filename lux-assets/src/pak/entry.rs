//! What a pak says of one file. It says so twice: in its index, and just before the file's bytes.

use std::io::{self, Read, Write};
use std::ops::Range;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};

use super::error::{PakProblem, damaged, within};
use super::limits::{MAX_BLOCK_BYTES, MAX_NAME_CHARACTERS};

pub const MAGIC: u32 = 0x5A6F_12E1;
/// The version that Unreal 4.17 writes, and the newest that it reads.
pub const VERSION: u32 = 4;
/// Zlib, and two hints for its compressor.
const ZLIB_FLAGS: u32 = 0x31;

/// A SHA-1.
pub type Checksum = [u8; 20];

/// One file of a pak.
#[derive(Debug, Clone)]
pub struct Entry {
    name: String,
    pub(super) record: Record,
    /// Where the record's copy starts.
    pub(super) offset: u64,
    /// Where the file's bytes start.
    pub(super) data_at: u64,
}

impl Entry {
    /// Takes one entry off the index of a pak whose files end at `data_end`.
    pub(super) fn read(index: &mut &[u8], version: u32, data_end: u64) -> Result<Self, PakProblem> {
        let name = read_name(index)?;
        if name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..") {
            return Err(PakProblem::Escapes(name));
        }
        let before = index.len();
        let (offset, record) = Record::read(index, version)?;
        let data_at = offset.saturating_add((before - index.len()) as u64);
        let end = data_at.saturating_add(record.stored_size);
        let is_inside = |block: &Range<u64>| [data_at, block.start, block.end, data_end].is_sorted();
        if end > data_end || !record.blocks.iter().all(is_inside) {
            return Err(damaged(format!("`{name}` lies outside the pak's data")));
        }
        let sizes_agree = match record.compression {
            0 => record.size == record.stored_size,
            _ => record.size.div_ceil(record.block_size.max(1).into()) <= record.blocks.len() as u64,
        };
        if !sizes_agree {
            return Err(damaged(format!("the sizes of `{name}` contradict each other")));
        }
        Ok(Self { name, record, offset, data_at })
    }

    /// Its path below the mount point, with forward slashes. It never leads out of the pak.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its size when unpacked.
    pub fn size(&self) -> u64 {
        self.record.size
    }

    /// Passes a file that Lux can unpack.
    pub(super) fn require_readable(&self) -> Result<(), PakProblem> {
        match self.record {
            Record { is_encrypted: true, .. } => Err(PakProblem::Encrypted),
            Record { compression: 0, .. } => Ok(()),
            Record { compression, .. } if compression & !ZLIB_FLAGS != 0 => {
                Err(PakProblem::Compression(self.name.clone()))
            }
            Record { size, block_size, .. } => {
                within(size.min(block_size.into()), MAX_BLOCK_BYTES, "bytes in a block")
            }
        }
    }

    /// Whether two files are the same, if the index tells. A checksum is of the bytes as they are stored.
    pub(crate) fn has_same_checksum(&self, other: &Self) -> Option<bool> {
        let same = self.record.checksum? == other.record.checksum?;
        (same || (self.record.compression, other.record.compression) == (0, 0)).then_some(same)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Record {
    pub stored_size: u64,
    pub size: u64,
    /// 0 for none.
    pub compression: u32,
    /// Some packers leave it zero.
    pub checksum: Option<Checksum>,
    /// In the pak.
    pub blocks: Vec<Range<u64>>,
    pub is_encrypted: bool,
    pub block_size: u32,
}

impl Record {
    /// Gives the offset that it starts with too, which only the index fills in.
    pub fn read(bytes: &mut &[u8], version: u32) -> io::Result<(u64, Self)> {
        let offset = bytes.read_u64::<LE>()?;
        let (stored_size, size) = (bytes.read_u64::<LE>()?, bytes.read_u64::<LE>()?);
        let mut record = Self { stored_size, size, compression: bytes.read_u32::<LE>()?, ..Self::default() };
        if version == 1 {
            let _timestamp = bytes.read_u64::<LE>()?;
        }
        bytes.read_exact(record.checksum.insert(Checksum::default()))?;
        record.checksum.take_if(|checksum| *checksum == Checksum::default());
        if version >= 3 {
            for _ in 0..if record.compression == 0 { 0 } else { bytes.read_u32::<LE>()? } {
                record.blocks.push(bytes.read_u64::<LE>()?..bytes.read_u64::<LE>()?);
            }
            (record.is_encrypted, record.block_size) = (bytes.read_u8()? != 0, bytes.read_u32::<LE>()?);
        }
        Ok((offset, record))
    }
}

/// Writes the record of a file that is neither compressed nor encrypted.
pub fn write_plain_record(
    out: &mut impl Write,
    offset: u64,
    size: u64,
    checksum: &Checksum,
) -> io::Result<()> {
    [offset, size, size].into_iter().try_for_each(|number| out.write_u64::<LE>(number))?;
    let (compression, is_encrypted, block_size) = (0, 0, 0);
    out.write_u32::<LE>(compression)?;
    out.write_all(checksum)?;
    out.write_u8(is_encrypted)?;
    out.write_u32::<LE>(block_size)
}

/// Takes a path off the index. Its length counts a closing zero, and is negative for UTF-16.
pub fn read_name(index: &mut &[u8]) -> Result<String, PakProblem> {
    let length = index.read_i32::<LE>()?;
    within(length.unsigned_abs().into(), MAX_NAME_CHARACTERS.into(), "characters in a path")?;
    let (encoding, width) = if length < 0 { (encoding_rs::UTF_16LE, 2) } else { (encoding_rs::UTF_8, 1) };
    let bytes = index.split_off(..length.unsigned_abs() as usize * width);
    let (name, _) =
        encoding.decode_without_bom_handling(bytes.ok_or_else(|| damaged("its index ends too soon"))?);
    Ok(name.trim_end_matches('\0').replace('\\', "/"))
}

pub fn write_name(out: &mut impl Write, name: &str) -> io::Result<()> {
    let units: Vec<u16> = name.encode_utf16().chain([0]).collect();
    within(units.len() as u64, MAX_NAME_CHARACTERS.into(), "characters in a path")?;
    if name.is_ascii() {
        out.write_i32::<LE>(units.len() as i32)?;
        write!(out, "{name}\0")
    } else {
        out.write_i32::<LE>(-(units.len() as i32))?;
        units.into_iter().try_for_each(|unit| out.write_u16::<LE>(unit))
    }
}
