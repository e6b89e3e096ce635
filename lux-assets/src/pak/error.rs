use std::io;
use std::path::{Path, PathBuf};

/// A path that does not hold a readable pak.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
#[non_exhaustive]
pub struct PakError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: PakProblem,
}

/// The cause of a [`PakError`]. One that shows while a packed file is read comes inside the [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PakProblem {
    /// The system refused the read.
    #[error("cannot read it: {0}; check the path")]
    Read(io::Error),
    /// Its last bytes are not a pak's.
    #[error("it does not end as a pak does, so it is cut off or no pak; copy or pack it again")]
    NoFooter,
    /// It has this version, which the game's engine does not know.
    #[error(
        "it is a pak of version {0}, and the game's Unreal 4.17 reads up to version 4; pack it with `lux bank pack`, or with UnrealPak 4.17"
    )]
    Version(u32),
    /// Its index or a file in it is encrypted.
    #[error("it is encrypted, and Lux takes no key; unpack it with a tool that does, and give the folder")]
    Encrypted,
    /// The named file is compressed in some other way than with zlib.
    #[error("`{0}` in it is compressed, and not with zlib; pack it again, plain or with zlib")]
    Compression(String),
    /// This name is absolute, or goes up with `..`.
    #[error("the path `{0}` leads out of the pak; pack it again with paths below its mount point")]
    Escapes(String),
    /// It contradicts itself in this way.
    #[error("it is damaged: {0}; copy or pack it again")]
    Damaged(String),
    /// It is past one of the [`limits`](super::limits).
    #[error("it has more than the limit of {limit} {what}; unpack it, and give the folder")]
    TooLarge {
        /// What there are too many of.
        what: &'static str,
        /// How many are allowed.
        limit: u64,
    },
}

impl PakProblem {
    pub(super) fn at(self, path: &Path) -> PakError {
        PakError { path: path.to_owned(), problem: self }
    }
}

impl From<io::Error> for PakProblem {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(problem) => problem,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                damaged("a part of it ends too soon")
            }
            Err(error) => Self::Read(error),
        }
    }
}

impl From<PakProblem> for io::Error {
    fn from(problem: PakProblem) -> Self {
        Self::new(io::ErrorKind::InvalidData, problem)
    }
}

pub(super) fn damaged(how: impl Into<String>) -> PakProblem {
    PakProblem::Damaged(how.into())
}

/// Passes a count that is within its limit.
pub(super) fn within(count: u64, limit: u64, what: &'static str) -> Result<(), PakProblem> {
    if count <= limit { Ok(()) } else { Err(PakProblem::TooLarge { what, limit }) }
}
