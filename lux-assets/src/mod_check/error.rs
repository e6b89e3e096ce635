use std::path::PathBuf;

use crate::acb::OpenError;
use crate::pak::PakError;

/// The most files and folders below a folder that is checked, or that holds the originals.
pub const MAX_ENTRIES: usize = 500_000;

/// A mod that cannot be checked at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A part of the folder could not be listed.
    #[error("{}: cannot list it: {cause}; check the path", path.display())]
    Unlisted {
        /// That part.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// A file was given that is no pak, or a pak was given to be packed.
    #[error("{}: it is not a folder; give the folder that holds `SoulcaliburVI`, `Sound` or `DLC`", .0.display())]
    NotAFolder(PathBuf),
    /// There is nothing to check.
    #[error(
        "{}: it holds no bank; give the folder with the .acb or .uexp files, or the .pak that holds them",
        .0.display()
    )]
    NoBank(PathBuf),
    /// More than [`MAX_ENTRIES`].
    #[error("{}: it holds more than the limit of {MAX_ENTRIES} files; give a folder further down", .0.display())]
    TooLarge(PathBuf),
    /// An original bank, or some `.awb`, is unreadable.
    #[error(transparent)]
    Bank(#[from] OpenError),
    /// A pak is cut off, damaged or encrypted.
    #[error(transparent)]
    Pak(#[from] PakError),
}
