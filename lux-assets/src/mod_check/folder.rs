//! The files of a mod or of the unpacked game, each with the path that the game would know it by.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::acb::{BankError, OpenError, has_extension};

/// The most files and folders below a folder that is checked, or that holds the originals.
pub const MAX_ENTRIES: usize = 500_000;

/// A folder that cannot be checked at all.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// A part of the folder could not be listed.
    #[error("{}: cannot list it: {cause}; check the path", path.display())]
    Unlisted {
        /// That part.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// A file was given.
    #[error("{}: it is not a folder; give the folder that holds `Sound` or `DLC`", .0.display())]
    NotAFolder(PathBuf),
    /// There is nothing to check.
    #[error(
        "{}: it holds no bank; give the folder with the .acb or .uexp files, and unpack any .pak first",
        .0.display()
    )]
    NoBank(PathBuf),
    /// More than [`MAX_ENTRIES`].
    #[error("{}: it holds more than the limit of {MAX_ENTRIES} files; give a folder further down", .0.display())]
    TooLarge(PathBuf),
    /// A `.pak` was given, or an original bank is unreadable.
    #[error(transparent)]
    Bank(#[from] OpenError),
}

#[derive(Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// Below the folder that was given, with forward slashes.
    pub shown: String,
    /// From `DLC/` or `Sound/` on; without either, the same as `shown`.
    pub game_path: String,
}

impl Entry {
    pub fn is(&self, extension: &str) -> bool {
        has_extension(&self.path, extension)
    }

    pub fn may_be_bank(&self) -> bool {
        self.is("acb") || self.is("uexp")
    }
}

/// The form in which paths compare: the game ignores letter case.
pub fn key(path: &str) -> String {
    path.to_lowercase()
}

/// Every plain file below `root`, sorted by path.
pub fn list(root: &Path) -> Result<Vec<Entry>, CheckError> {
    let unlisted = |path: &Path, error: &dyn std::error::Error| CheckError::Unlisted {
        path: path.to_owned(),
        cause: error.to_string(),
    };
    let above = names(&root.canonicalize().map_err(|error| unlisted(root, &error))?);
    if !root.is_dir() {
        let is_pak = has_extension(root, "pak");
        return Err(if is_pak {
            BankError::Packed.at(root).into()
        } else {
            CheckError::NotAFolder(root.into())
        });
    }
    let mut entries = Vec::new();
    for (count, entry) in WalkDir::new(root).follow_links(true).into_iter().enumerate() {
        if count > MAX_ENTRIES {
            return Err(CheckError::TooLarge(root.into()));
        }
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            Err(error) => match error.io_error() {
                Some(cause) => return Err(unlisted(error.path().unwrap_or(root), cause)),
                // A link to a folder above it, whose files are listed anyway.
                None => continue,
            },
        };
        let below = names(path.strip_prefix(root).unwrap_or(&path));
        entries.push(Entry { shown: below.join("/"), game_path: game_path(&above, &below), path });
    }
    if !entries.iter().any(Entry::may_be_bank) {
        return Err(CheckError::NoBank(root.into()));
    }
    entries.sort_by(|a, b| a.shown.cmp(&b.shown));
    Ok(entries)
}

/// Some archivers unpack a path made on Windows as one name with backslashes in it.
fn names(path: &Path) -> Vec<String> {
    let named = path.components().filter(|part| matches!(part, Component::Normal(_)));
    named
        .flat_map(|part| part.as_os_str().to_string_lossy().split('\\').map(String::from).collect::<Vec<_>>())
        .collect()
}

/// The given folder may itself lie inside `Sound/` or `DLC/`. But the user's own folders may have
/// those names too, so above it they count only as `Sound/_resource` and `DLC/<number>`.
fn game_path(above: &[String], below: &[String]) -> String {
    let parts: Vec<&str> = above.iter().chain(below).map(String::as_str).collect();
    let is = |index: usize, name: &str| parts[index].eq_ignore_ascii_case(name);
    let is_below = |index: usize| index >= above.len();
    let sounds = || (0..parts.len().saturating_sub(1)).rev().filter(|&index| is(index, "Sound"));
    let sound =
        sounds().find(|&index| is(index + 1, "_resource")).or_else(|| sounds().find(|&it| is_below(it)));
    let start = sound.map_or(above.len(), |sound| {
        let is_number = |index: usize| parts[index].bytes().all(|byte| byte.is_ascii_digit());
        sound
            .checked_sub(2)
            .filter(|&dlc| is(dlc, "DLC") && (is_below(dlc) || is_number(dlc + 1)))
            .unwrap_or(sound)
    });
    parts[start..].join("/")
}
