//! A file that lies on disk or inside a pak.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::pak::Pak;

const CHUNK_BYTES: u64 = 128 << 10;

pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

#[derive(Debug, Clone)]
pub enum Stored {
    OnDisk(PathBuf),
    /// With its place in the pak's list.
    Packed(Arc<Pak>, usize),
}

impl Stored {
    pub fn open(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(match self {
            Self::OnDisk(path) => Box::new(File::open(path)?),
            Self::Packed(pak, index) => Box::new(pak.read(&pak.entries()[*index])?),
        })
    }

    /// How an error names it.
    pub fn path(&self) -> PathBuf {
        match self {
            Self::OnDisk(path) => path.clone(),
            Self::Packed(pak, index) => pak.path().join(pak.entries()[*index].name()),
        }
    }

    /// Whether two files hold the same bytes.
    pub fn equals(&self, other: &Self) -> io::Result<bool> {
        if let (Self::Packed(pak, index), Self::Packed(other_pak, other_index)) = (self, other)
            && let Some(same) = pak.entries()[*index].has_same_checksum(&other_pak.entries()[*other_index])
        {
            return Ok(same);
        }
        let whole = |file: &Self| Ok::<_, io::Error>(0..file.open()?.seek(SeekFrom::End(0))?);
        same_bytes([(self, whole(self)?), (other, whole(other)?)])
    }
}

/// Compares a part of two files a chunk at a time, and stops at the first difference.
pub fn same_bytes([(a, in_a), (b, in_b)]: [(&Stored, Range<u64>); 2]) -> io::Result<bool> {
    let size = in_a.end - in_a.start;
    if size != in_b.end - in_b.start {
        return Ok(false);
    }
    let mut sides = [(a.open()?, in_a.start, Vec::new()), (b.open()?, in_b.start, Vec::new())];
    for done in (0..size).step_by(CHUNK_BYTES as usize) {
        for (file, start, chunk) in &mut sides {
            chunk.resize(CHUNK_BYTES.min(size - done) as usize, 0);
            file.seek(SeekFrom::Start(*start + done))?;
            file.read_exact(chunk)?;
        }
        if sides[0].2 != sides[1].2 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether a path ends in this extension, in any letter case.
pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The last part of a path that has either slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path or a name without its extension.
pub fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
