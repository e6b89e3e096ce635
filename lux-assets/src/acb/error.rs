use std::io;
use std::path::{Path, PathBuf};

use super::limits::{MAX_LINKS, MAX_ROWS, MAX_TABLE_BYTES};
use crate::files::MIB;
use crate::pak::PakProblem;

/// A path that does not hold a readable bank.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
#[non_exhaustive]
pub struct OpenError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: BankError,
}

/// Why a bank could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BankError {
    /// The system refused the read.
    #[error("cannot read it: {0}; check the path")]
    Read(io::Error),
    /// The pak that holds it is at fault.
    #[error(transparent)]
    Pak(PakProblem),
    /// A folder, a pipe or a device.
    #[error("it is not a plain file; give an .acb file, or a .uexp that holds one")]
    NotAFile,
    /// An Unreal archive.
    #[error("a .pak holds many files; give it to `lux bank check`, or unpack it and give one bank")]
    Packed,
    /// There is no `@UTF` table where a bank would start.
    #[error("it has no `@UTF` header, so it is not a bank; give an .acb file, or a .uexp that holds one")]
    NotABank,
    /// There is a `@UTF` table, but not that of a cue sheet.
    #[error(
        "its `@UTF` table has no `CueTable`, so it is damaged or no bank; give the cue sheet's .acb file"
    )]
    NoCueTable,
    /// The end is missing.
    #[error("it is cut off after {size} bytes, and needs {needed}; copy or export it again")]
    CutOff {
        /// The bytes that the file has.
        size: u64,
        /// The bytes that it needs at least.
        needed: u64,
    },
    /// A table contradicts itself, or is past a limit.
    #[error("{table} at offset {offset:#x}: {damage}; export the bank again, or restore it from a copy")]
    Damaged {
        /// The table's name.
        table: &'static str,
        /// Where the table starts in the file.
        offset: u64,
        /// What is wrong with it.
        damage: Damage,
    },
}

// Not `#[from]`, which would make the cause print twice in a chain of errors.
impl From<io::Error> for BankError {
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Read, Self::Pak)
    }
}

impl BankError {
    /// Whether the bytes never were a bank. CRI's movies and settings have `@UTF` tables too.
    pub(crate) fn is_other_asset(&self) -> bool {
        matches!(self, Self::NotABank | Self::NoCueTable)
    }

    pub(crate) fn at(self, path: &Path) -> OpenError {
        OpenError { path: path.to_owned(), problem: self }
    }
}

/// The cause of a [`BankError::Damaged`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The named field of its header cannot be right.
    #[error("its header has an impossible {0}")]
    Header(&'static str),
    /// More than [`MAX_ROWS`].
    #[error("it claims {0} rows, and the limit is {MAX_ROWS}")]
    TooManyRows(u32),
    /// More than [`MAX_TABLE_BYTES`].
    #[error("its rows and text pass the limit of {} MiB", MAX_TABLE_BYTES / MIB)]
    TooLarge,
    /// More than [`MAX_LINKS`].
    #[error("its cues pass the limit of {MAX_LINKS} links in all")]
    TooManyLinks,
    /// A column has this type, which the format lacks.
    #[error("a column has the unknown type {0:#x}")]
    UnknownType(u8),
    /// A column that every bank has is absent.
    #[error("it has no column `{0}`")]
    MissingColumn(&'static str),
    /// The named column is of the wrong type, or holds a value that cannot be right.
    #[error("its column `{0}` holds an impossible value")]
    BadValue(&'static str),
}
