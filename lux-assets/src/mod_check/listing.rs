//! The files of a mod or of the game, from a folder or a pak.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::error::{CheckError, MAX_ENTRIES};
use super::place::{Place, key, mounted_folders};
use crate::acb::limits::{MAX_PACKED_WRAPPER_BYTES, MAX_WRAPPER_BYTES};
use crate::acb::{Bank, BankError, Bundle, OpenError};
use crate::pak::Pak;
use crate::stored::{Stored, file_name, has_extension};

#[derive(Debug)]
pub struct Entry {
    pub file: Stored,
    /// Below the folder that was given, or below the game's mount point; with forward slashes.
    pub shown: String,
    pub place: Place,
}

impl Entry {
    pub fn is(&self, extension: &str) -> bool {
        has_extension(&self.shown, extension)
    }

    pub fn may_be_bank(&self) -> bool {
        self.is("acb") || self.is("uexp")
    }

    pub fn may_be_sound(&self) -> bool {
        self.may_be_bank() || self.is("awb")
    }

    pub fn name(&self) -> &str {
        file_name(&self.shown)
    }

    /// The folders of `shown` that come before its game path.
    pub fn outer_folders(&self) -> &str {
        self.shown.strip_suffix(&self.place.game_path).unwrap_or_default()
    }

    /// `None` for a `.uexp` that holds some other asset.
    pub fn read_bank(&self) -> Result<Option<Bank>, OpenError> {
        let read = || {
            let file = self.file.open()?;
            if !self.is("uexp") {
                return Bank::read(file).map(Some);
            }
            let is_other_folder =
                matches!(self.file, Stored::Packed(..)) && !key(&self.shown).contains("sound");
            match Bank::read_within(
                file,
                if is_other_folder { MAX_PACKED_WRAPPER_BYTES } else { MAX_WRAPPER_BYTES },
            ) {
                Err(problem) if problem.is_other_asset() => Ok(None),
                read => read.map(Some),
            }
        };
        read().map_err(|problem: BankError| problem.at(&self.file.path()))
    }
}

pub struct Listing {
    /// Sorted by path.
    pub entries: Vec<Entry>,
    pub pak: Option<Arc<Pak>>,
    /// The files that a bank may have beside it, and the banks.
    by_path: HashMap<String, usize>,
}

impl Listing {
    /// Lists a folder or a pak.
    pub fn read(path: &Path) -> Result<Self, CheckError> {
        Self::read_only(path, |_| true)
    }

    /// Lists only what may be a bank or an `.awb`, which is a small part of the game.
    pub fn read_sounds(path: &Path) -> Result<Self, CheckError> {
        Self::read_only(path, Entry::may_be_sound)
    }

    fn read_only(path: &Path, keep: fn(&Entry) -> bool) -> Result<Self, CheckError> {
        let pak = (has_extension(path, "pak") && !path.is_dir())
            .then(|| Pak::open(path))
            .transpose()?
            .map(Arc::new);
        let mut entries = match &pak {
            Some(pak) => list_pak(pak).filter(keep).collect::<Vec<_>>(),
            None => list_folder(path)?.filter(keep).collect(),
        };
        if !entries.iter().any(Entry::may_be_sound) {
            return Err(CheckError::NoBank(path.into()));
        }
        entries.sort_by(|a, b| a.shown.cmp(&b.shown));
        let by_path = entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| ["acb", "awb", "uasset"].iter().any(|it| entry.is(it)))
            .map(|(index, entry)| (key(&entry.shown), index))
            .collect();
        Ok(Self { entries, pak, by_path })
    }

    /// The file of this name, in any letter case, in the folder of `entry`.
    pub fn beside(&self, entry: &Entry, name: &str) -> Option<&Entry> {
        let folder = entry.shown.strip_suffix(entry.name())?;
        self.by_path.get(&key(&format!("{folder}{name}"))).map(|index| &self.entries[*index])
    }

    /// The bank in `entry` with the `.awb` files beside it.
    pub fn bundle(&self, entry: &Entry, bank: Bank, original: Option<&Bundle>) -> Result<Bundle, OpenError> {
        let beside = |name: &str| self.beside(entry, name).map(|awb| awb.file.clone());
        Bundle::gather(bank, entry.file.clone(), entry.name(), original, beside)
    }
}

fn list_pak(pak: &Arc<Pak>) -> impl Iterator<Item = Entry> {
    // A wrong mount point is one finding, and the files are judged as if it started rightly.
    let mount_point = pak.mount_point();
    let folders = mounted_folders(mount_point).unwrap_or(mount_point.trim_start_matches(['.', '/']));
    let slash = if folders.is_empty() || folders.ends_with('/') { "" } else { "/" };
    let entry = move |(index, entry): (usize, &crate::pak::Entry)| {
        let shown = format!("{folders}{slash}{}", entry.name());
        Entry { file: Stored::Packed(pak.clone(), index), place: Place::in_pak(&shown), shown }
    };
    pak.entries().iter().enumerate().map(entry)
}

/// Every plain file below `root`.
fn list_folder(root: &Path) -> Result<impl Iterator<Item = Entry>, CheckError> {
    let unlisted = |path: &Path, error: &dyn std::error::Error| CheckError::Unlisted {
        path: path.to_owned(),
        cause: error.to_string(),
    };
    let above = names(&root.canonicalize().map_err(|error| unlisted(root, &error))?);
    if !root.is_dir() {
        return Err(CheckError::NotAFolder(root.into()));
    }
    let mut paths = Vec::new();
    for (count, entry) in WalkDir::new(root).follow_links(true).into_iter().enumerate() {
        if count > MAX_ENTRIES {
            return Err(CheckError::TooLarge(root.into()));
        }
        match entry {
            Ok(entry) if entry.file_type().is_file() => paths.push(entry.into_path()),
            Ok(_) => {}
            // An error without a cause is a link to a folder above it, whose files are listed anyway.
            Err(error) => {
                error
                    .io_error()
                    .map_or(Ok(()), |cause| Err(unlisted(error.path().unwrap_or(root), cause)))?;
            }
        }
    }
    let entry = move |path: PathBuf| {
        let shown = names(path.strip_prefix(root).unwrap_or(&path)).join("/");
        Entry { file: Stored::OnDisk(path), place: Place::in_folder(&above, &shown), shown }
    };
    Ok(paths.into_iter().map(entry))
}

/// Some archivers unpack a path made on Windows as one name with backslashes in it. No name leads upwards.
fn names(path: &Path) -> Vec<String> {
    let named = path.components().filter(|part| matches!(part, Component::Normal(_)));
    named
        .flat_map(|part| part.as_os_str().to_string_lossy().split('\\').map(String::from).collect::<Vec<_>>())
        .filter(|name| !matches!(name.as_str(), "" | "." | ".."))
        .collect()
}
