//! Reads a move file from disk. Its format is [`lux_moves`]'s.

use std::path::{Path, PathBuf};

use lux_moves::limits::MAX_FILE_BYTES;
pub use lux_moves::{FormatError, MoveFile};

use crate::files::{self, FileError};

/// A path that does not hold a move file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Its bytes are not a move file's.
    #[error("{}: {problem}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: FormatError,
    },
}

/// Reads the `.khd` or `.sc6_movelist` file at `path`.
pub fn open(path: &Path) -> Result<MoveFile, OpenError> {
    MoveFile::parse(files::read_bytes(path, MAX_FILE_BYTES)?)
        .map_err(|problem| OpenError::Format { path: path.to_owned(), problem })
}
