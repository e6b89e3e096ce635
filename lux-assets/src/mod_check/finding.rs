//! What a check says of a mod's files.

use std::fmt;
use std::sync::Arc;

use lux_audio_sim::BankPath;
use lux_core::{Character, CueId, Standing};

use super::Repair;
use crate::acb::{BankError, Cue};
use lux_moves::MoveId;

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
pub struct Finding {
    /// The file, below the mod's folder; `.` for the whole mod.
    pub path: String,
    /// The statement. It displays as a sentence, with the remedy if it needs one.
    pub kind: Kind,
}

/// The moves that play a cue's id. It is a guess that they use the cue, as a script names no bank.
pub type Suspects = Arc<[MoveId]>;

/// What a [`Finding`] says.
#[derive(Debug)]
pub enum Kind {
    /// The game loads the file as this bank.
    Loaded(BankPath),
    /// No document gives the file's path, but the game has a bank there.
    InOriginals,
    /// Each of the original's cues, this many, is still there under its id.
    CuesKept(usize),
    /// The game would not load the file; it may be meant as one of these.
    WrongPath(Vec<Repair>),
    /// The file is not a whole bank.
    Unreadable(BankError),
    /// The bank streams, and there is no `.awb` of this name beside it.
    MissingAwb(String),
    /// This cue has nothing to play.
    NoWaveform(Cue, Suspects),
    /// This cue of the original is gone.
    Missing(Cue, Suspects),
    /// This cue of the original has this other id now.
    Renumbered(Cue, CueId, Suspects),
    /// The mod replaces a voice, but not this bank of the other language.
    OneLanguage(BankPath),
    /// The file has this bank's name with something added. It may be a backup.
    StrayName(BankPath),
    /// Something that could not be judged.
    NotChecked(Unchecked),
}

/// What a check could not judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unchecked {
    /// The path of a bank that is neither a weapon's nor a fighter's voice.
    OtherFamily,
    /// The path of a bank for this id, which no fighter has.
    OffRoster(Character),
    /// The path of a main voice bank in its fighter's DLC folder.
    VoiceInDlcFolder,
    /// Waveforms, in a bank that does not count them.
    Waveforms,
    /// The streamed audio of a bank inside a `.uexp`.
    WrappedStream,
    /// Lost cues, for want of any originals.
    NoOriginals,
    /// Lost cues, for want of this bank's original.
    NoOriginal,
    /// A file that is no bank, nor a bank's `.awb`.
    NotABank,
    /// What the audio sounds like.
    Audio,
}

impl Kind {
    /// How much it matters.
    pub const fn level(&self) -> Level {
        match self {
            Self::Loaded(_) | Self::InOriginals | Self::CuesKept(_) => Level::Ok,
            Self::OneLanguage(_) | Self::StrayName(_) => Level::Warning,
            Self::NotChecked(_) => Level::NotChecked,
            _ => Level::Error,
        }
    }

    /// The name that scripts read.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Loaded(_) | Self::InOriginals => "loaded",
            Self::CuesKept(_) => "cues_kept",
            Self::WrongPath(_) => "wrong_path",
            Self::Unreadable(_) => "unreadable",
            Self::MissingAwb(_) => "missing_awb",
            Self::NoWaveform(..) => "no_waveform",
            Self::Missing(..) => "missing",
            Self::Renumbered(..) => "renumbered",
            Self::OneLanguage(_) => "one_language",
            Self::StrayName(_) => "stray_name",
            Self::NotChecked(_) => "not_checked",
        }
    }

    /// The cue that the game would not get, and the moves that may ask for it.
    pub fn lost_cue(&self) -> Option<(&Cue, &[MoveId])> {
        match self {
            Self::NoWaveform(cue, moves) | Self::Missing(cue, moves) | Self::Renumbered(cue, _, moves) => {
                Some((cue, moves))
            }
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
            Self::InOriginals => write!(f, "the game has a bank at this path"),
            Self::CuesKept(count) => write!(f, "every cue of the original keeps its id ({count} in all)"),
            Self::WrongPath(repairs) => {
                write!(f, "the game would not load this path; move it to")?;
                let mut repairs = repairs.iter().zip(std::iter::once("").chain(std::iter::repeat(", or to")));
                repairs.try_for_each(|(repair, joint)| write!(f, "{joint} {repair}"))
            }
            Self::Unreadable(problem) => problem.fmt(f),
            Self::MissingAwb(name) => write!(f, "it streams its audio; put its {name} beside it"),
            Self::NoWaveform(cue, _) => write!(f, "{cue} has no waveform, so it is silent; give it a sound"),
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
            Self::NotChecked(what) => what.fmt(f),
        }
    }
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherFamily => "its path: only those of weapon and fighter voice banks are documented",
            Self::OffRoster(id) => return write!(f, "its path: no fighter of the roster has the id {id}"),
            Self::VoiceInDlcFolder => "its path: no source says where a DLC fighter's main voice bank is",
            Self::Waveforms => "whether each cue has a sound: this version of the format does not record it",
            Self::WrappedStream => "its streamed audio: no source says where that of a .uexp is",
            Self::NoOriginals => "whether the cues keep their ids: give the game's own banks with --original",
            Self::NoOriginal => "whether its cues keep their ids: the originals hold no bank to match it",
            Self::NotABank => "its contents: it is neither a bank nor a bank's .awb",
            Self::Audio => "the sound itself: Lux decodes no audio, so listen to it in the game",
        })
    }
}
