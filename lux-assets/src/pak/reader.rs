use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::read::ZlibDecoder;

use super::entry::{Entry, Record};
use super::error::{PakProblem, damaged};

/// The unpacked bytes of one file in a pak. It holds one compressed block at a time.
#[derive(Debug)]
pub struct EntryReader<'a> {
    pak: File,
    entry: &'a Entry,
    position: u64,
    /// The number of the block that `unpacked` holds.
    block: Option<u64>,
    unpacked: Vec<u8>,
}

impl<'a> EntryReader<'a> {
    pub(super) fn new(mut pak: File, entry: &'a Entry, version: u32) -> Result<Self, PakProblem> {
        entry.require_readable()?;
        let mut copy = vec![0; (entry.data_at - entry.offset) as usize];
        pak.seek(SeekFrom::Start(entry.offset))?;
        pak.read_exact(&mut copy)?;
        // The engine compares these fields too, and refuses the file if they differ.
        let essence =
            |record: &Record| (record.stored_size, record.size, record.compression, record.checksum);
        if !Record::read(&mut &copy[..], version)
            .is_ok_and(|(_, copy)| essence(&copy) == essence(&entry.record))
        {
            return Err(damaged(format!("the header of `{}` differs from the index", entry.name())));
        }
        Ok(Self { pak, entry, position: 0, block: None, unpacked: Vec::new() })
    }

    fn unpack(&mut self, block: u64, block_size: u64) -> io::Result<()> {
        let place = &self.entry.record.blocks[block as usize];
        let size = block_size.min(self.entry.size() - block * block_size);
        self.block = None;
        self.unpacked.clear();
        self.pak.seek(SeekFrom::Start(place.start))?;
        let decoder = ZlibDecoder::new((&self.pak).take(place.end - place.start));
        if !decoder.take(size + 1).read_to_end(&mut self.unpacked).is_ok_and(|read| read as u64 == size) {
            return Err(damaged(format!("block {block} of `{}` does not unpack", self.entry.name())).into());
        }
        self.block = Some(block);
        Ok(())
    }
}

impl Read for EntryReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.entry.size().saturating_sub(self.position);
        let read = if left == 0 {
            0
        } else if self.entry.record.compression == 0 {
            self.pak.seek(SeekFrom::Start(self.entry.data_at + self.position))?;
            (&self.pak).take(left).read(buffer)?
        } else {
            let block_size = u64::from(self.entry.record.block_size.max(1));
            let block = self.position / block_size;
            if self.block != Some(block) {
                self.unpack(block, block_size)?;
            }
            (&self.unpacked[(self.position % block_size) as usize..]).read(buffer)?
        };
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for EntryReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(by) => self.entry.size().checked_add_signed(by),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
