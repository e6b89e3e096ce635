//! Which files of a mod's folder go into its pak, and under which names.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::check::{Options, check_listing, judge_pak_name};
use super::error::CheckError;
use super::finding::{Finding, Kind, Level};
use super::listing::{Entry, Listing};
use super::place::{GAME_ROOT, key, strip_start};

/// A mod's folder, checked and laid out for [`pak::write`](crate::pak::write).
#[derive(Debug)]
#[non_exhaustive]
pub struct Packing {
    /// As [`check`](super::check()) gives them, with what the pak's name and layout add.
    pub findings: Vec<Finding>,
    /// Each file's name in the pak, and where it is now. It is empty if any finding is an error.
    pub files: Vec<(String, PathBuf)>,
}

/// Checks `folder` as the contents of a pak named `pak`, and writes nothing.
///
/// Each file goes below `SoulcaliburVI/Content/`, wherever in that path the folder starts. One that would
/// not lie in a folder there, such as a readme, is left out with a warning.
pub fn check_for_packing(folder: &Path, pak: &Path, options: Options<'_>) -> Result<Packing, CheckError> {
    if folder.is_file() {
        return Err(CheckError::NotAFolder(folder.into()));
    }
    let listing = Listing::read(folder)?;
    let mut findings = check_listing(folder, &listing, options, Vec::from_iter(judge_pak_name(pak)))?;
    let is_sound = |entry: &&Entry| entry.is("acb") || entry.is("awb");
    let banks = listing.entries.iter().filter(|entry| entry.may_be_sound());
    let roots: BTreeSet<_> = banks.map(|entry| entry.outer_folders()).collect();

    let (mut files, mut taken) = (Vec::new(), HashMap::new());
    for entry in &listing.entries {
        // A file with no `Sound/` in its path, such as a texture, has the root of the banks.
        let game_path = match entry.place.game_path == entry.shown {
            true => roots.iter().rev().find_map(|root| strip_start(&entry.shown, root)),
            false => Some(entry.place.game_path.as_str()),
        };
        let kind =
            match game_path.filter(|path| path.contains('/') && !path.contains(':') && !entry.is("pak")) {
                None if is_sound(&entry) => Kind::NoGamePath,
                None => Kind::LeftOut,
                Some(path) => match taken.insert(key(path), &entry.shown) {
                    Some(other) => Kind::SamePath(other.clone()),
                    None => {
                        files.push((format!("{GAME_ROOT}{path}"), entry.file.path()));
                        continue;
                    }
                },
            };
        findings.push(Finding { path: entry.shown.clone(), kind });
    }
    // The pak is laid out without them.
    findings.retain(|finding| !matches!(finding.kind, Kind::OuterFolders(_)));
    findings.sort_by(|a, b| (a.path == ".", &a.path).cmp(&(b.path == ".", &b.path)));
    if findings.iter().any(|finding| finding.kind.level() == Level::Error) {
        files.clear();
    }
    Ok(Packing { findings, files })
}
