//! The checks themselves, one bank at a time.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lux_audio_sim::{BankPath, Language};
use lux_core::{CueId, Effect};

use super::folder::{self, Entry, key};
use super::originals::Originals;
use super::route::{self, Route, file_name};
use super::{CheckError, Finding, Kind, Suspects, Unchecked};
use crate::acb::{self, Bank, BankError, Change, Cue};
use lux_moves::{Move, MoveId};

/// What a mod is checked against.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// A folder with the game's own banks, to find lost and renumbered cues.
    pub original: Option<&'a Path>,
    /// Imported moves, to name those that may use a lost cue.
    pub moves: &'a [Move],
}

/// Checks every bank below `folder`. The findings are in the order of their paths.
pub fn check(folder: &Path, options: Options<'_>) -> Result<Vec<Finding>, CheckError> {
    let entries = folder::list(folder)?;
    let originals = options.original.map(folder::list).transpose()?;
    let checker = Checker {
        originals: originals.as_deref().map(Originals::new),
        players: players(options.moves),
        game_paths: entries.iter().map(|entry| key(&entry.game_path)).collect(),
        files: entries.iter().map(|entry| key(&entry.shown)).collect(),
    };

    let (mut findings, mut any_bank) = (Vec::new(), false);
    for entry in &entries {
        let kinds = if entry.may_be_bank() { checker.check_bank(entry)? } else { None };
        any_bank |= kinds.is_some();
        let belongs_to_a_bank = (entry.is("awb") && checker.has_beside(entry, "acb"))
            || (entry.is("uasset") && checker.has_beside(entry, "uexp"));
        let skipped =
            || Vec::from_iter((!belongs_to_a_bank).then_some(Kind::NotChecked(Unchecked::NotABank)));
        findings.extend(
            kinds.unwrap_or_else(skipped).into_iter().map(|kind| Finding { path: entry.shown.clone(), kind }),
        );
    }
    if !any_bank {
        return Err(CheckError::NoBank(folder.into()));
    }
    let unchecked =
        originals.is_none().then_some(Unchecked::NoOriginals).into_iter().chain([Unchecked::Audio]);
    findings.extend(unchecked.map(|what| Finding { path: ".".into(), kind: Kind::NotChecked(what) }));
    Ok(findings)
}

fn with_extension(path: &str, extension: &str) -> String {
    format!("{}.{extension}", path.rsplit_once('.').map_or(path, |(stem, _)| stem))
}

/// A cue's id, and whether it is a line of a voice bank.
type Request = (CueId, bool);

fn players(moves: &[Move]) -> HashMap<Request, Suspects> {
    let mut players = HashMap::<Request, Vec<MoveId>>::new();
    for imported in moves {
        for effect in imported.effects.iter().map(|timed| &timed.effect).chain(&imported.on_exit) {
            let ids = match *effect {
                Effect::Sound { cue, .. } => players.entry((cue, false)).or_default(),
                Effect::Voice { cue } => players.entry((cue, true)).or_default(),
                _ => continue,
            };
            if ids.last() != Some(&imported.id) {
                ids.push(imported.id);
            }
        }
    }
    players.into_iter().map(|(request, ids)| (request, ids.into())).collect()
}

struct Checker<'a> {
    originals: Option<Originals<'a>>,
    players: HashMap<Request, Suspects>,
    game_paths: HashSet<String>,
    files: HashSet<String>,
}

impl Checker<'_> {
    fn has_beside(&self, entry: &Entry, extension: &str) -> bool {
        self.files.contains(&key(&with_extension(&entry.shown, extension)))
    }

    /// `None` for a `.uexp` that holds some other asset.
    fn check_bank(&self, entry: &Entry) -> Result<Option<Vec<Kind>>, CheckError> {
        let (mut kinds, meant) = self.check_path(entry);
        let game_path = meant.map_or_else(|| entry.game_path.clone(), |bank| bank.to_string());
        let original = self
            .originals
            .as_ref()
            .and_then(|all| all.find(&game_path).or_else(|| all.find(&entry.game_path)));
        let original = original.map(open).transpose()?.flatten();
        let bank = match open(entry) {
            Ok(Some(bank)) => bank,
            Ok(None) if original.is_none() => return Ok(None),
            failed => {
                kinds.push(Kind::Unreadable(failed.err().map_or(BankError::NotABank, |error| error.problem)));
                return Ok(Some(kinds));
            }
        };
        if bank.streams && !self.has_beside(entry, "awb") {
            kinds.push(match entry.is("uexp") {
                true => Kind::NotChecked(Unchecked::WrappedStream),
                false => Kind::MissingAwb(with_extension(file_name(&entry.shown), "awb")),
            });
        }
        self.check_cues(&bank, original.as_ref(), matches!(meant, Some(BankPath::Voice { .. })), &mut kinds);
        Ok(Some(kinds))
    }

    /// Gives the bank that the file is, or is most likely meant as, too.
    fn check_path(&self, entry: &Entry) -> (Vec<Kind>, Option<BankPath>) {
        match route::judge(&entry.game_path) {
            Route::Loaded(bank) => {
                let absent =
                    other_language(bank).filter(|other| !self.game_paths.contains(&key(&other.to_string())));
                ([Kind::Loaded(bank)].into_iter().chain(absent.map(Kind::OneLanguage)).collect(), Some(bank))
            }
            _ if self.originals.as_ref().is_some_and(|all| all.vouch_for(&entry.game_path)) => {
                (vec![Kind::InOriginals], None)
            }
            Route::Misplaced(repairs) => {
                let likeliest = repairs.first().map(|repair| repair.bank);
                (vec![Kind::WrongPath(repairs)], likeliest)
            }
            Route::Unknown(what) => {
                let stray = route::without_additions(&entry.game_path);
                (vec![stray.map_or(Kind::NotChecked(what), Kind::StrayName)], None)
            }
        }
    }

    fn check_cues(&self, bank: &Bank, original: Option<&Bank>, is_voice: bool, kinds: &mut Vec<Kind>) {
        let suspects = |cue: &Cue| self.players.get(&(cue.id, is_voice)).cloned().unwrap_or_default();
        // Some cues only steer others. If the original's has no waveform, the mod's needs none.
        let is_silent = |cue: &&Cue| cue.waveforms == Some(0);
        let excused: HashSet<_> =
            original.iter().flat_map(|it| &it.cues).filter(is_silent).map(|cue| cue.id).collect();
        let silent = bank.cues.iter().filter(is_silent).filter(|cue| !excused.contains(&cue.id));
        kinds.extend(silent.map(|cue| Kind::NoWaveform(cue.clone(), suspects(cue))));
        if bank.cues.iter().any(|cue| cue.waveforms.is_none()) {
            kinds.push(Kind::NotChecked(Unchecked::Waveforms));
        }

        let Some(original) = original else {
            return kinds.extend(self.originals.is_some().then_some(Kind::NotChecked(Unchecked::NoOriginal)));
        };
        let before = kinds.len();
        kinds.extend(acb::diff_cues(original, bank).into_iter().filter_map(|change| match change {
            Change::Missing { old } => Some(Kind::Missing(old.clone(), suspects(old))),
            Change::Renumbered { old, new, .. } => Some(Kind::Renumbered(old.clone(), new.id, suspects(old))),
            _ => None,
        }));
        if kinds.len() == before {
            kinds.push(Kind::CuesKept(original.cues.len()));
        }
    }
}

/// `None` for a `.uexp` that holds some other asset.
fn open(entry: &Entry) -> Result<Option<Bank>, acb::OpenError> {
    match Bank::open(&entry.path) {
        Err(error) if entry.is("uexp") && error.problem.is_other_asset() => Ok(None),
        opened => opened.map(Some),
    }
}

fn other_language(bank: BankPath) -> Option<BankPath> {
    let BankPath::Voice { character, language, bank } = bank else { return None };
    let language = Language::ALL.into_iter().find(|other| *other != language)?;
    Some(BankPath::Voice { character, language, bank })
}
