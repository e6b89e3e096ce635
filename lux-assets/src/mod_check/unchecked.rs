use std::fmt;

use lux_core::Character;

use crate::files::MIB;
use crate::pak::limits::MAX_VERIFIED_BYTES;

/// What a check could not judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unchecked {
    /// The path of a bank that is neither a weapon's nor a fighter's voice.
    OtherFamily,
    /// The path of a bank for this id, which no fighter has.
    OffRoster(Character),
    /// The path of a main voice bank in its fighter's DLC folder.
    VoiceInDlcFolder,
    /// The number of a weapon bank, where the originals have none of its fighter's.
    BankNumber,
    /// The audio of this many cues, which Lux cannot follow to the end.
    Waveforms(usize),
    /// The checksums of this many files in a pak.
    Checksums(usize),
    /// This many moves, which could not be read.
    Moves(usize),
    /// The streamed audio of a bank inside a `.uexp`.
    WrappedStream,
    /// Whether the game opens an `.awb` for a bank whose original has none.
    NewStream,
    /// Lost cues, for want of any originals.
    NoOriginals,
    /// Lost cues, for want of this bank's original.
    NoOriginal,
    /// A file that is no bank, nor a bank's `.awb`.
    NotABank,
    /// What the audio sounds like.
    Audio,
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherFamily => "its path: only those of weapon and fighter voice banks are documented",
            Self::OffRoster(id) => return write!(f, "its path: no fighter of the roster has the id {id}"),
            Self::VoiceInDlcFolder => "its path: no source says where a DLC fighter's main voice bank is",
            Self::BankNumber => "whether the game has a bank of this number: the originals hold none of this fighter's",
            Self::Waveforms(count) => {
                let why = "Lux follows no link to another cue or bank, and none into a CPK archive";
                return write!(f, "whether each cue has a sound, for {count} of them: {why}");
            }
            Self::Checksums(count) => {
                let why = format_args!("they have none, or are past the {} MiB that Lux reads", MAX_VERIFIED_BYTES / MIB);
                return write!(f, "the checksums of {count} of the pak's files: {why}");
            }
            Self::Moves(count) => return write!(f, "{count} of the moves: they could not be read"),
            Self::WrappedStream => "its streamed audio: no source says where that of a .uexp is",
            Self::NewStream => "whether the game opens an .awb for it: the original streams nothing",
            Self::NoOriginals => "whether the game has banks of these names, and the cues keep their ids: give its own banks with --original",
            Self::NoOriginal => "whether its cues keep their ids: the originals hold no bank to match it",
            Self::NotABank => "its contents: it is neither a bank nor a bank's .awb",
            Self::Audio => "the sound itself: Lux decodes no audio, so listen to it in the game",
        })
    }
}
