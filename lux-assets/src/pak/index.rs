//! A pak is its files, then its index, and then a footer that says where the index is.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use byteorder::{LE, ReadBytesExt};
use sha1::{Digest, Sha1};

use super::entry::{Entry, MAGIC, VERSION, read_name};
use super::error::{PakError, PakProblem, damaged, within};
use super::limits::{MAX_FILES, MAX_INDEX_BYTES, MAX_VERIFIED_BYTES};
use super::reader::EntryReader;

/// The way from the game's executable to the folder that holds `SoulcaliburVI/`. A mount point starts so.
pub const GAME_MOUNT_POINT: &str = "../../../";

/// From the magic number to the end of the index's checksum.
const FOOTER_BYTES: usize = 44;
/// What each version puts after that. Lux finds the newer footers only to name their version.
const AFTER_FOOTER: [usize; 4] = [0, 128, 160, 161];
/// What opening a file counts for in [`Pak::verify`].
const OPENING_BYTES: u64 = 4096;

/// The index of a pak.
#[derive(Debug)]
pub struct Pak {
    path: PathBuf,
    version: u32,
    mount_point: String,
    entries: Vec<Entry>,
}

impl Pak {
    /// Reads the index, and holds it to its checksum.
    pub fn open(path: &Path) -> Result<Self, PakError> {
        let open = || {
            // Opening a pipe would block.
            if !path.metadata()?.is_file() {
                return Err(PakProblem::Read(io::Error::other("it is not a plain file")));
            }
            let (version, data_end, index) = read_index(&mut File::open(path)?)?;
            let index = &mut &index[..];
            let (mount_point, count) = (read_name(index)?, index.read_u32::<LE>()?);
            within(count.into(), MAX_FILES.into(), "files")?;
            let entries =
                (0..count).map(|_| Entry::read(index, version, data_end)).collect::<Result<_, _>>()?;
            Ok(Self { path: path.to_owned(), version, mount_point, entries })
        };
        open().map_err(|problem| problem.at(path))
    }

    /// Whether a file is a whole pak that [`Self::open`] could read the index of.
    pub fn is_pak(file: &mut File) -> bool {
        read_index(file).is_ok()
    }

    /// Where it was opened from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that the names of its files start from, as seen from the game's executable.
    pub fn mount_point(&self) -> &str {
        &self.mount_point
    }

    /// Its files, in the order of its index.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Opens one of its files.
    pub fn read<'a>(&self, entry: &'a Entry) -> io::Result<EntryReader<'a>> {
        Ok(EntryReader::new(File::open(&self.path)?, entry, self.version)?)
    }

    /// Holds files to their checksums, as many as fit in [`MAX_VERIFIED_BYTES`], and gives how many were not.
    /// It refuses a pak with any file that Lux could not unpack.
    pub fn verify(&self) -> Result<usize, PakError> {
        let verify = || {
            let (mut budget, mut unverified) = (MAX_VERIFIED_BYTES, 0);
            for entry in &self.entries {
                entry.require_readable()?;
                let Some(left) = budget.checked_sub(entry.size().max(OPENING_BYTES)) else {
                    unverified += 1;
                    continue;
                };
                budget = left;
                let mut reader = self.read(entry)?;
                if entry.record.compression != 0 {
                    // Each block has a checksum of its own.
                    io::copy(&mut reader, &mut io::sink())?;
                } else if let Some(checksum) = entry.record.checksum {
                    let mut hasher = Sha1::new();
                    io::copy(&mut reader, &mut hasher)?;
                    if hasher.finalize()[..] != checksum {
                        return Err(damaged(format!("`{}` does not match its checksum", entry.name())));
                    }
                } else {
                    unverified += 1;
                }
            }
            Ok(unverified)
        };
        verify().map_err(|problem| problem.at(&self.path))
    }
}

/// Gives the version, where the index starts, and its bytes.
fn read_index(file: &mut File) -> Result<(u32, u64, Vec<u8>), PakProblem> {
    let size = file.metadata()?.len();
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(size.saturating_sub(256)))?;
    file.read_to_end(&mut tail)?;
    let mut starts =
        AFTER_FOOTER.into_iter().filter_map(|after| tail.len().checked_sub(FOOTER_BYTES + after));
    let start =
        starts.find(|&at| tail[at..].starts_with(&MAGIC.to_le_bytes())).ok_or(PakProblem::NoFooter)?;
    let (before, mut footer) = (&tail[..start], &tail[start + 4..]);
    let version = footer.read_u32::<LE>()?;
    if !(1..=VERSION).contains(&version) {
        return Err(PakProblem::Version(version));
    }
    if version == VERSION && before.last().is_some_and(|is_encrypted| *is_encrypted != 0) {
        return Err(PakProblem::Encrypted);
    }
    let (index_at, index_size) = (footer.read_u64::<LE>()?, footer.read_u64::<LE>()?);
    if index_at.saturating_add(index_size) > size - FOOTER_BYTES as u64 {
        return Err(damaged("its index lies past its end, so a part of it is missing"));
    }
    within(index_size, MAX_INDEX_BYTES, "bytes in its index")?;
    let mut index = vec![0; index_size as usize];
    file.seek(SeekFrom::Start(index_at))?;
    file.read_exact(&mut index)?;
    if Sha1::digest(&index)[..] != *footer {
        return Err(damaged("its index does not match its checksum"));
    }
    Ok((version, index_at, index))
}
