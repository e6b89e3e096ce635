//! A bank's sound data, which is compared but never decoded.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Bank, BankError, OpenError};
use crate::files;

const CHUNK_BYTES: u64 = 128 << 10;

/// How the sound data of two banks compares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AudioComparison {
    /// Every byte is the same.
    Same,
    /// Some byte differs.
    Different,
    /// The data inside the banks is the same, but they stream and an `.awb` is absent.
    StreamsAbsent,
}

/// The `.awb` file beside the bank at `path`, in any letter case, if there is one.
pub fn stream_file(path: &Path) -> Option<PathBuf> {
    let exact = path.with_extension("awb");
    let other_case = || Some(files::resolve(exact.parent()?, exact.file_name()?.to_str()?));
    if exact.is_file() { Some(exact) } else { other_case().filter(|path| path.is_file()) }
}

/// Compares the sound data of two banks, each given with the path that it was opened from. It holds
/// one small chunk of each at a time, and stops at the first difference.
pub fn compare_audio(banks: [(&Bank, &Path); 2]) -> Result<AudioComparison, OpenError> {
    let [(old, _), (new, _)] = banks;
    if old.streams != new.streams || !same_bytes(banks.map(|(bank, path)| (path, bank.audio.clone())))? {
        return Ok(AudioComparison::Different);
    }
    if !old.streams {
        return Ok(AudioComparison::Same);
    }
    let [Some(old), Some(new)] = banks.map(|(_, path)| stream_file(path)) else {
        return Ok(AudioComparison::StreamsAbsent);
    };
    let whole = |path| fs::metadata(path).map(|file| 0..file.len()).map_err(unreadable(path));
    let same = same_bytes([(&old, whole(&old)?), (&new, whole(&new)?)])?;
    Ok(if same { AudioComparison::Same } else { AudioComparison::Different })
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> OpenError {
    |error| BankError::Read(error).at(path)
}

fn same_bytes(parts: [(&Path, Range<u64>); 2]) -> Result<bool, OpenError> {
    let [size, other_size] = parts.each_ref().map(|(_, place)| place.end - place.start);
    if size != other_size {
        return Ok(false);
    }
    let [old, new] = parts.map(|(path, place)| {
        let mut file = File::open(path).map_err(unreadable(path))?;
        file.seek(SeekFrom::Start(place.start)).map_err(unreadable(path))?;
        Ok((path, file, Vec::new()))
    });
    let mut sides = [old?, new?];
    for done in (0..size).step_by(CHUNK_BYTES as usize) {
        for (path, file, chunk) in &mut sides {
            chunk.resize(CHUNK_BYTES.min(size - done) as usize, 0);
            file.read_exact(chunk).map_err(unreadable(path))?;
        }
        if sides[0].2 != sides[1].2 {
            return Ok(false);
        }
    }
    Ok(true)
}
