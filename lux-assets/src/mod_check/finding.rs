//! What a check says of a mod's files.

use std::fmt;
use std::sync::Arc;

use lux_audio_sim::BankPath;
use lux_core::{CueId, Standing};
use lux_moves::MoveId;

use super::place::GAME_ROOT;
use super::route::Repair;
use super::unchecked::Unchecked;
use crate::acb::{ArchiveFault, BankError, Cue, Fault};
use crate::pak::GAME_MOUNT_POINT;

/// How much a [`Finding`] matters. Only an error fails a mod.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The game would not play what the mod means it to.
    Error,
    /// It may be meant.
    Warning,
    /// Lux cannot judge it.
    NotChecked,
    /// It was checked, and is right.
    Ok,
}

/// One statement about one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The file, below the mod's folder or in its pak; `.` for the whole mod.
    pub path: String,
    /// The statement. It displays as a sentence, with the remedy if it needs one.
    pub kind: Kind,
}

/// The moves that play a cue's id. It is a guess that they use the cue, as a script names no bank.
pub type Suspects = Arc<[MoveId]>;

/// What a [`Finding`] says.
#[derive(Debug)]
#[non_exhaustive]
pub enum Kind {
    /// The game loads the file as this bank.
    Loaded(BankPath),
    /// The file has the path of this weapon bank. Without originals, nothing says that the game has one.
    WellFormed(BankPath),
    /// No document gives the file's path, but the game has a bank there.
    InOriginals,
    /// Each of the original's cues, this many, is still there under its id.
    CuesKept(usize),
    /// The game would not load the file; it may be meant as one of these.
    WrongPath(Vec<Repair>),
    /// The file has this game path, but not below the game's root.
    WrongRoot(String),
    /// The pak has this mount point, which the game does not look under.
    WrongMountPoint(String),
    /// The pak's name lacks `_P`, and should be this.
    NoPatchSuffix(String),
    /// A file to pack has the same game path as this other one.
    SamePath(String),
    /// A bank to pack is in no folder of the game.
    NoGamePath,
    /// The file is not a whole bank.
    Unreadable(BankError),
    /// The bank streams, and there is no `.awb` of this name beside it.
    MissingAwb(String),
    /// The bank cannot stream from the `.awb` of this name beside it.
    WrongAwb(String, ArchiveFault),
    /// The bank has no cue at all.
    NoCues,
    /// This cue does not reach its audio.
    NoWaveform(Cue, Fault, Suspects),
    /// This cue of the original ends by itself, and the mod's does not.
    Endless(Cue, Suspects),
    /// This cue of the original is gone.
    Missing(Cue, Suspects),
    /// This cue of the original has this other id now.
    Renumbered(Cue, CueId, Suspects),
    /// The mod replaces a voice, but not this bank of the other language.
    OneLanguage(BankPath),
    /// The file has this bank's name with something added. It may be a backup.
    StrayName(BankPath),
    /// The file has the name of a weapon bank without its number.
    NoBankNumber,
    /// The file's game path is below these folders, which are not the game's.
    OuterFolders(String),
    /// Cues keep their ids under other names.
    Renamed {
        /// How many do.
        renamed: usize,
        /// How many cues the original has.
        of: usize,
    },
    /// This cue of the original plays until it is stopped, and the mod's ends by itself.
    NoLongerEndless(Cue),
    /// This cue of the original has only this many of its waveforms left.
    FewerWaveforms(Cue, u32),
    /// The bank and its `.awb` files are the game's own, byte for byte.
    Unchanged,
    /// A file has no place in the game, and is not packed.
    LeftOut,
    /// Something that could not be judged.
    NotChecked(Unchecked),
}

impl Kind {
    /// How much it matters.
    pub const fn level(&self) -> Level {
        self.class().0
    }

    /// The name that scripts read.
    pub const fn name(&self) -> &'static str {
        self.class().1
    }

    const fn class(&self) -> (Level, &'static str) {
        match self {
            Self::Loaded(_) | Self::WellFormed(_) | Self::InOriginals => (Level::Ok, "loaded"),
            Self::CuesKept(_) => (Level::Ok, "cues_kept"),
            Self::WrongPath(_) | Self::NoGamePath => (Level::Error, "wrong_path"),
            Self::WrongRoot(_) => (Level::Error, "wrong_root"),
            Self::WrongMountPoint(_) => (Level::Error, "wrong_mount_point"),
            Self::NoPatchSuffix(_) => (Level::Error, "no_patch_suffix"),
            Self::SamePath(_) => (Level::Error, "same_path"),
            Self::Unreadable(_) => (Level::Error, "unreadable"),
            Self::MissingAwb(_) => (Level::Error, "missing_awb"),
            Self::WrongAwb(..) => (Level::Error, "wrong_awb"),
            Self::NoCues => (Level::Error, "no_cues"),
            Self::NoWaveform(..) => (Level::Error, "no_waveform"),
            Self::Endless(..) => (Level::Error, "endless"),
            Self::Missing(..) => (Level::Error, "missing"),
            Self::Renumbered(..) => (Level::Error, "renumbered"),
            Self::OneLanguage(_) => (Level::Warning, "one_language"),
            Self::StrayName(_) | Self::NoBankNumber => (Level::Warning, "stray_name"),
            Self::OuterFolders(_) => (Level::Warning, "outer_folders"),
            Self::Renamed { .. } => (Level::Warning, "renamed"),
            Self::NoLongerEndless(_) => (Level::Warning, "no_longer_endless"),
            Self::FewerWaveforms(..) => (Level::Warning, "fewer_waveforms"),
            Self::Unchanged => (Level::Warning, "unchanged"),
            Self::LeftOut => (Level::Warning, "left_out"),
            Self::NotChecked(_) => (Level::NotChecked, "not_checked"),
        }
    }

    /// Where a misplaced file may belong: below `SoulcaliburVI/Content/`, or with that if its root is wrong.
    pub fn right_paths(&self) -> Vec<String> {
        match self {
            Self::WrongPath(repairs) => repairs.iter().map(|repair| repair.bank.to_string()).collect(),
            Self::WrongRoot(game_path) => vec![format!("{GAME_ROOT}{game_path}")],
            _ => Vec::new(),
        }
    }

    /// The cue that the game would not get as it expects, and the moves that may ask for it.
    pub fn lost_cue(&self) -> Option<(&Cue, &[MoveId])> {
        match self {
            Self::NoWaveform(cue, _, moves)
            | Self::Endless(cue, moves)
            | Self::Missing(cue, moves)
            | Self::Renumbered(cue, _, moves) => Some((cue, moves)),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loaded(bank @ (BankPath::Weapon { character, .. } | BankPath::Voice { character, .. })) => {
                match bank.standing() {
                    Standing::Documented => write!(f, "the game loads this path for {character}"),
                    standing => write!(f, "the game should load this path for {character} ({standing})"),
                }
            }
            Self::WellFormed(BankPath::Weapon { character, .. } | BankPath::Voice { character, .. }) => {
                write!(f, "the path is right for {character}, if the game has a bank of this number")
            }
            Self::InOriginals => write!(f, "the game has a bank at this path"),
            Self::CuesKept(count) => write!(f, "every cue of the original keeps its id ({count} in all)"),
            Self::WrongPath(repairs) => {
                write!(f, "the game would not load this path; move it to")?;
                let mut repairs = repairs.iter().zip(std::iter::once("").chain(std::iter::repeat(", or to")));
                repairs.try_for_each(|(repair, joint)| write!(f, "{joint} {repair}"))
            }
            Self::WrongRoot(game_path) => {
                write!(
                    f,
                    "the game's root is {GAME_ROOT}, so it would not load this; move it to {GAME_ROOT}{game_path}"
                )
            }
            Self::WrongMountPoint(found) => write!(
                f,
                "the pak is mounted at `{found}`, where the game does not look; its paths must start with {GAME_MOUNT_POINT}{GAME_ROOT}"
            ),
            Self::NoPatchSuffix(name) => {
                write!(
                    f,
                    "the pak's name does not end in _P, so the game's own files would win; name it {name}"
                )
            }
            Self::SamePath(other) => write!(f, "{other} has the same path in the game; keep one of them"),
            Self::NoGamePath => {
                write!(f, "it is in no folder of the game; move it to its path below {GAME_ROOT}")
            }
            Self::Unreadable(problem) => problem.fmt(f),
            Self::MissingAwb(name) => write!(f, "it streams its audio; put its {name} beside it"),
            Self::WrongAwb(name, fault) => {
                write!(f, "its {name} {fault}; save the bank and its .awb together, and copy both")
            }
            Self::NoCues => write!(f, "it has no cue, so it plays nothing; start from the game's own bank"),
            Self::NoWaveform(cue, fault, _) => write!(f, "{cue} is silent: {fault}; give it a sound"),
            Self::Endless(cue, _) => {
                write!(f, "{cue} ends by itself in the game's bank, and is endless here; turn its loop off")
            }
            Self::Missing(cue, _) => write!(f, "{cue} is missing, so it goes silent; add a cue with that id"),
            Self::Renumbered(cue, new_id, _) => {
                write!(
                    f,
                    "{cue} is renumbered to {new_id}, but the game asks by id; give it {} again",
                    cue.id
                )
            }
            Self::OneLanguage(other) => {
                write!(f, "the voice is replaced in one language only; for the other, add {other}")
            }
            Self::StrayName(bank) => {
                write!(f, "the game loads {bank}, and not this name; rename it, unless it is a backup")
            }
            Self::NoBankNumber => {
                write!(
                    f,
                    "the name of a weapon bank ends in its number, such as _0; give it the original's name"
                )
            }
            Self::OuterFolders(folders) => {
                write!(
                    f,
                    "in the pak, {GAME_ROOT} must take the place of {folders}; `lux bank pack` sees to that"
                )
            }
            Self::Renamed { renamed, of } => {
                write!(
                    f,
                    "{renamed} of the original's {of} cues have other names; check that this is the right bank"
                )
            }
            Self::NoLongerEndless(cue) => {
                write!(f, "{cue} loops in the game's bank, and here it ends by itself; give it a loop")
            }
            Self::FewerWaveforms(cue, left) => {
                write!(f, "{cue} has {left} of its {} waveforms left", cue.waveforms.unwrap_or_default())
            }
            Self::Unchanged => write!(f, "nothing changed: it is the same as the game's own bank"),
            Self::LeftOut => write!(f, "it has no place in the game, so it is not packed"),
            Self::NotChecked(what) => what.fmt(f),
        }
    }
}
