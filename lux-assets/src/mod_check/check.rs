//! The checks themselves, one file at a time.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lux_audio_sim::{BankPath, Language};

use super::cues::{self, Play, Players};
use super::error::CheckError;
use super::finding::{Finding, Kind};
use super::listing::{Entry, Listing};
use super::originals::Originals;
use super::place::{Root, key, mounted_folders};
use super::route::{self, Mistake, Repair, Route};
use super::unchecked::Unchecked;
use crate::acb::{Awb, AwbState, BankError, Bundle, OpenError};
use crate::stored::{file_name, stem};

/// What a mod is checked against.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// A folder or a pak with the game's own banks, to find lost and renumbered cues.
    pub original: Option<&'a Path>,
    /// Which move plays which cue, to name the moves that may use a lost one.
    pub plays: &'a [Play],
    /// How many moves could not be read, and so are not among `plays`.
    pub unread_moves: usize,
}

/// Checks every bank in a folder or a pak. The findings are in the order of their paths, and those of the
/// whole mod come last.
pub fn check(path: &Path, options: Options<'_>) -> Result<Vec<Finding>, CheckError> {
    let listing = Listing::read(path)?;
    let mut of_the_pak = Vec::new();
    if let Some(pak) = &listing.pak {
        let unverified = pak.verify()?;
        let mount_point = pak.mount_point();
        of_the_pak.extend(
            mounted_folders(mount_point).is_none().then(|| Kind::WrongMountPoint(mount_point.into())),
        );
        of_the_pak.extend(judge_pak_name(path));
        of_the_pak.extend((unverified > 0).then_some(Kind::NotChecked(Unchecked::Checksums(unverified))));
    }
    check_listing(path, &listing, options, of_the_pak)
}

pub(super) fn judge_pak_name(pak: &Path) -> Option<Kind> {
    let stem = pak.file_stem().unwrap_or_default().to_string_lossy();
    (!key(&stem).ends_with("_p")).then(|| Kind::NoPatchSuffix(format!("{stem}_P.pak")))
}

pub(super) fn check_listing(
    path: &Path,
    listing: &Listing,
    options: Options<'_>,
    mut of_the_mod: Vec<Kind>,
) -> Result<Vec<Finding>, CheckError> {
    let originals = options.original.map(Listing::read_sounds).transpose()?;
    let mut checker = Checker {
        listing,
        originals: originals.as_ref().map(Originals::new),
        players: Players::new(options.plays),
        game_paths: listing
            .entries
            .iter()
            .filter(|entry| entry.is("acb"))
            .map(|entry| key(&entry.place.game_path))
            .collect(),
        companions: HashSet::new(),
    };
    // Banks go first, since they tell which other files are theirs.
    let mut judged = HashMap::new();
    for (index, entry) in listing.entries.iter().enumerate().filter(|(_, entry)| entry.may_be_bank()) {
        judged.extend(checker.check_bank(entry)?.map(|kinds| (index, kinds)));
    }
    let is_mounted = listing.pak.as_ref().is_none_or(|pak| mounted_folders(pak.mount_point()).is_some());
    let (mut findings, mut any_bank) = (Vec::new(), !judged.is_empty());
    for (index, entry) in listing.entries.iter().enumerate() {
        let mut kinds = match judged.remove(&index) {
            Some(kinds) => kinds,
            None if checker.companions.contains(&entry.shown.as_str()) => continue,
            None => match checker.check_lone_awb(entry)? {
                Some(kinds) => {
                    any_bank = true;
                    kinds
                }
                None => vec![Kind::NotChecked(Unchecked::NotABank)],
            },
        };
        // A right game path is of no use below a wrong root or mount point.
        if !is_mounted || entry.place.root == Root::Wrong {
            kinds.retain(|kind| !matches!(kind, Kind::Loaded(_) | Kind::WellFormed(_) | Kind::InOriginals));
        }
        findings.extend(kinds.into_iter().map(|kind| Finding { path: entry.shown.clone(), kind }));
    }
    if !any_bank {
        return Err(CheckError::NoBank(path.into()));
    }
    let unchecked = [
        (options.unread_moves > 0).then_some(Unchecked::Moves(options.unread_moves)),
        originals.is_none().then_some(Unchecked::NoOriginals),
        Some(Unchecked::Audio),
    ];
    of_the_mod.extend(unchecked.into_iter().flatten().map(Kind::NotChecked));
    findings.extend(of_the_mod.into_iter().map(|kind| Finding { path: ".".into(), kind }));
    Ok(findings)
}

struct Checker<'a> {
    listing: &'a Listing,
    originals: Option<Originals<'a>>,
    players: Players,
    game_paths: HashSet<String>,
    /// The `.awb` and `.uasset` files of the banks so far.
    companions: HashSet<&'a str>,
}

impl<'a> Checker<'a> {
    /// `None` for a `.uexp` that holds some other asset.
    fn check_bank(&mut self, entry: &'a Entry) -> Result<Option<Vec<Kind>>, CheckError> {
        let (mut kinds, meant) = self.check_path(&entry.place.game_path);
        kinds.extend(judge_root(entry));
        let original =
            self.open_original(meant.map(|bank| bank.to_string()).iter().chain([&entry.place.game_path]))?;
        let bank = match entry.read_bank() {
            Ok(Some(bank)) => bank,
            Ok(None) if original.is_none() => return Ok(None),
            // The pak is at fault, and not the bank.
            Err(error @ OpenError { problem: BankError::Pak(_), .. }) => return Err(error.into()),
            failed => {
                kinds.push(Kind::Unreadable(failed.err().map_or(BankError::NotABank, |error| error.problem)));
                return Ok(Some(kinds));
            }
        };
        let bundle = self.listing.bundle(entry, bank, original.as_ref())?;
        let uasset = entry.is("uexp").then(|| format!("{}.uasset", stem(entry.name())));
        let companions = bundle.awbs.iter().map(|awb| &awb.name).chain(&uasset);
        self.companions
            .extend(companions.filter_map(|name| Some(self.listing.beside(entry, name)?.shown.as_str())));

        kinds.extend(bundle.awbs.iter().filter_map(|awb| judge_awb(awb, entry.is("uexp"))));
        let is_voice = matches!(meant, Some(BankPath::Voice { .. }));
        kinds.extend(cues::judge(
            &bundle.bank,
            original.as_ref().map(|it| &it.bank),
            &self.players,
            is_voice,
        ));
        match &original {
            Some(original) if bundle.bank.streams() && !original.bank.streams() => {
                kinds.push(Kind::NotChecked(Unchecked::NewStream));
            }
            Some(original) => kinds.extend(bundle.is_copy_of(original)?.then_some(Kind::Unchanged)),
            None => kinds.extend(self.originals.is_some().then_some(Kind::NotChecked(Unchecked::NoOriginal))),
        }
        Ok(Some(kinds))
    }

    /// A mod may replace only an `.awb`, and the game's own bank then streams from it.
    fn check_lone_awb(&self, entry: &Entry) -> Result<Option<Vec<Kind>>, CheckError> {
        let Some(originals) = self.originals.as_ref().filter(|_| entry.is("awb")) else { return Ok(None) };
        let Some(owner) = Bundle::bank_paths(&entry.place.game_path).find_map(|path| originals.find(&path))
        else {
            return Ok(None);
        };
        let has_own_bank = self.listing.beside(entry, owner.name()).is_some();
        let (false, Some(original), Some(bank)) = (has_own_bank, originals.open(owner)?, owner.read_bank()?)
        else {
            return Ok(None);
        };
        let only_this = |name: &str| (key(name) == key(entry.name())).then(|| entry.file.clone());
        let bundle = Bundle::gather(bank, owner.file.clone(), owner.name(), Some(&original), only_this)?;
        let Some(awb) = bundle.awbs.iter().find(|awb| awb.state != AwbState::Absent) else { return Ok(None) };
        let mut kinds = Vec::from_iter(judge_root(entry).into_iter().chain(judge_awb(awb, false)));
        kinds.push(match originals.vouch_for(&format!("{}{}", folder_of(entry), owner.name())) {
            true => Kind::InOriginals,
            false => Kind::NotChecked(Unchecked::OtherFamily),
        });
        kinds.extend(cues::judge(&bundle.bank, Some(&original.bank), &self.players, false));
        kinds.extend(bundle.is_copy_of(&original)?.then_some(Kind::Unchanged));
        Ok(Some(kinds))
    }

    /// The first of these that the originals have.
    fn open_original<'p>(
        &self,
        mut game_paths: impl Iterator<Item = &'p String>,
    ) -> Result<Option<Bundle>, CheckError> {
        let Some(originals) = &self.originals else { return Ok(None) };
        game_paths.find_map(|path| originals.find(path)).map_or(Ok(None), |entry| originals.open(entry))
    }

    /// Gives the bank that the file is, or is most likely meant as, too.
    fn check_path(&self, game_path: &str) -> (Vec<Kind>, Option<BankPath>) {
        let originals = self.originals.as_ref();
        // Which numbers a fighter's weapon banks have is unpublished, so only the originals can tell.
        let renumbering = |character| {
            let banks = originals.map(|all| all.weapon_banks(character)).filter(|banks| !banks.is_empty())?;
            Some(Kind::WrongPath(
                banks.into_iter().map(|bank| Repair { bank, mistake: Mistake::Number }).collect(),
            ))
        };
        match route::judge(game_path) {
            Route::Loaded(bank @ BankPath::Weapon { character, .. }) => {
                let kind = match originals {
                    None => Kind::WellFormed(bank),
                    Some(all) if all.find(game_path).is_some() => Kind::Loaded(bank),
                    Some(_) => renumbering(character).unwrap_or(Kind::NotChecked(Unchecked::BankNumber)),
                };
                (vec![kind], Some(bank))
            }
            Route::Loaded(bank) => {
                let absent =
                    other_language(bank).filter(|other| !self.game_paths.contains(&key(&other.to_string())));
                ([Kind::Loaded(bank)].into_iter().chain(absent.map(Kind::OneLanguage)).collect(), Some(bank))
            }
            _ if originals.is_some_and(|all| all.vouch_for(game_path)) => (vec![Kind::InOriginals], None),
            Route::Misplaced(repairs) => {
                let likeliest = repairs.first().map(|repair| repair.bank);
                (vec![Kind::WrongPath(repairs)], likeliest)
            }
            Route::Unknown(what) => {
                let unnumbered = || match route::weapon_name(file_name(game_path))? {
                    (character, None) => renumbering(character).or(Some(Kind::NoBankNumber)),
                    _ => None,
                };
                let kind = route::without_additions(game_path).map(Kind::StrayName).or_else(unnumbered);
                (vec![kind.unwrap_or(Kind::NotChecked(what))], None)
            }
        }
    }
}

fn folder_of(entry: &Entry) -> &str {
    entry.place.game_path.strip_suffix(entry.name()).unwrap_or_default()
}

fn judge_root(entry: &Entry) -> Option<Kind> {
    match entry.place.root {
        Root::Right => None,
        Root::Outer => Some(Kind::OuterFolders(entry.outer_folders().into())),
        Root::Wrong => Some(Kind::WrongRoot(entry.place.game_path.clone())),
    }
}

fn judge_awb(awb: &Awb, is_wrapped: bool) -> Option<Kind> {
    match awb.state {
        AwbState::Fits => None,
        AwbState::Absent if is_wrapped => Some(Kind::NotChecked(Unchecked::WrappedStream)),
        AwbState::Absent => Some(Kind::MissingAwb(awb.name.clone())),
        AwbState::Wrong(fault) => Some(Kind::WrongAwb(awb.name.clone(), fault)),
    }
}

fn other_language(bank: BankPath) -> Option<BankPath> {
    let BankPath::Voice { character, language, bank } = bank else { return None };
    let language = Language::ALL.into_iter().find(|other| *other != language)?;
    Some(BankPath::Voice { character, language, bank })
}
