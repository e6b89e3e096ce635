//! Reading and writing users' files: size limits, text as Windows saves it, paths as Windows
//! matches them, and writes that never leave half a file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

/// One mebibyte, the unit of every file size limit.
pub const MIB: u64 = 1 << 20;

/// The longest line of a log or a journal.
pub const MAX_LINE_BYTES: u64 = MIB;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub problem: FileProblem,
}

/// The cause of a [`FileError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileProblem {
    /// The system refused the read.
    #[error("cannot read it: {0}; check the path")]
    Read(io::Error),
    /// The system refused the write. An earlier file is still whole.
    #[error("cannot write it: {0}; check that its folder exists and is writable")]
    Write(io::Error),
    /// The file to write is marked as read-only.
    #[error("it is read-only, so Lux will not overwrite it; choose another name")]
    ReadOnly,
    /// The name to write is that of a folder, a device or a pipe.
    #[error("cannot write it: it is not a plain file; choose another name")]
    NotAFile,
    /// The file is larger than this many bytes.
    #[error("it is larger than the limit of {} MiB for this kind of file; check that it is the right one", .0 / MIB)]
    TooLarge(u64),
    /// This line is longer than [`MAX_LINE_BYTES`].
    #[error("line {0} is longer than the limit of 1 MiB; check that it is the right file")]
    LongLine(usize),
    /// This line is in some other encoding.
    #[error("line {0} is neither UTF-8 nor UTF-16 with a byte-order mark; save the file as UTF-8")]
    NotText(usize),
}

impl FileProblem {
    /// This problem, with the file that has it.
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), problem: self }
    }
}

/// Reads a whole file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileProblem::Read(error).at(path);
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize);
        // A pipe or a device has no size to go by.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(FileProblem::TooLarge(limit).at(path));
    }
    Ok(bytes)
}

/// Reads a whole text file: UTF-8, or whatever its byte-order mark says.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let bytes = read_bytes(path, limit)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let good = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(FileProblem::NotText(good.split('\n').count()).at(path));
    }
    Ok(text.into_owned())
}

/// Reads a text file of any size line by line, in the encodings of [`read_text`].
pub struct LineReader {
    path: PathBuf,
    reader: Box<dyn BufRead>,
    line: String,
    number: usize,
}

impl LineReader {
    /// Opens a file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileProblem::Read(error).at(path))?;
        let decoded =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Ok(Self {
            path: path.to_owned(),
            reader: Box::new(BufReader::new(decoded)),
            line: String::new(),
            number: 0,
        })
    }

    /// The next line that is not blank, trimmed, with its number counted from 1.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, FileError> {
        loop {
            self.line.clear();
            self.number += 1;
            let problem = match self.reader.by_ref().take(MAX_LINE_BYTES + 1).read_line(&mut self.line) {
                Ok(0) => return Ok(None),
                Ok(length) if length as u64 > MAX_LINE_BYTES => FileProblem::LongLine(self.number),
                Ok(_) if self.line.trim().is_empty() => continue,
                Ok(_) => return Ok(Some((self.number, self.line.trim()))),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => FileProblem::NotText(self.number),
                Err(error) => FileProblem::Read(error),
            };
            return Err(problem.at(&self.path));
        }
    }
}

impl std::fmt::Debug for LineReader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LineReader").field("path", &self.path).field("number", &self.number).finish()
    }
}

/// The file that `written` names from `folder`, as Windows would find it: with either slash and in
/// any letter case. An exact match wins, and a part that matches nothing or several stays as written.
pub fn resolve(folder: &Path, written: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(&written.replace('\\', "/")).components() {
        let other_case = match part {
            Component::Normal(name) if !path.join(name).exists() => {
                only_match(&path, &name.to_string_lossy())
            }
            _ => None,
        };
        path.push(other_case.as_deref().unwrap_or(part.as_os_str()));
    }
    path
}

fn only_match(folder: &Path, name: &str) -> Option<std::ffi::OsString> {
    let name = name.to_lowercase();
    let mut matches = fs::read_dir(Path::new(".").join(folder))
        .ok()?
        .filter_map(|entry| Some(entry.ok()?.file_name()))
        .filter(|candidate| candidate.to_string_lossy().to_lowercase() == name);
    matches.next().filter(|_| matches.next().is_none())
}

/// A file that is written under a temporary name and takes its own in one step, so that a failure leaves
/// an older file whole. Dropping a draft removes it.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    place: PathBuf,
    file: tempfile::NamedTempFile,
}

impl Draft {
    /// Where a draft of `path` would end up, with links followed, so that a link stays and its file is
    /// replaced. It refuses a missing folder, a read-only file, and anything but a plain file.
    pub fn place_of(path: &Path) -> Result<PathBuf, FileError> {
        let failed = |error| FileProblem::Write(error).at(path);
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Err(FileProblem::NotAFile.at(path)),
            Ok(old) if old.permissions().readonly() => Err(FileProblem::ReadOnly.at(path)),
            // A rename would also replace a file that this user may not write.
            Ok(_) => File::options().write(true).open(path).and_then(|_| path.canonicalize()).map_err(failed),
            Err(_) => {
                let absolute = std::path::absolute(path).map_err(failed)?;
                let (folder, name) = absolute
                    .parent()
                    .zip(absolute.file_name())
                    .ok_or_else(|| FileProblem::NotAFile.at(path))?;
                Ok(folder.canonicalize().map_err(failed)?.join(name))
            }
        }
    }

    /// An empty draft of `path`.
    pub fn begin(path: &Path) -> Result<Self, FileError> {
        let place = Self::place_of(path)?;
        // The crate's own way to create the file would hide it from other users.
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().make_in(place.parent().unwrap_or(&place), create);
        Ok(Self {
            path: path.to_owned(),
            file: file.map_err(|error| FileProblem::Write(error).at(path))?,
            place,
        })
    }

    /// The file to write to.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Its name until it is committed.
    pub fn temporary_path(&self) -> &Path {
        self.file.path()
    }

    /// Gives it its name, and the permissions of any file that it replaces.
    pub fn commit(self) -> Result<(), FileError> {
        let commit = || {
            if let Ok(old) = fs::metadata(&self.place) {
                self.file.as_file().set_permissions(old.permissions())?;
            }
            self.file.as_file().sync_all()?;
            fs::rename(self.file.path(), &self.place)
        };
        commit().map_err(|error| FileProblem::Write(error).at(&self.path))
    }
}
