//! Soulcalibur VI's cue scheduling and audio routing, and a cue ledger for rollback.

#![forbid(unsafe_code)]

pub mod audit;
mod banks;
pub mod ledger;
mod player;
mod request;
pub mod sound_path;

pub use banks::{BankId, BankPath, Language, VOICE_FOLDER, VoiceBank, WEAPON_FOLDER};
pub use player::{
    Bus, Cue, CueSheet, DEFAULT_CUE_FRAMES, Ducking, DuckingError, DuckingRow, DuplicateCue, Layer,
    MAX_VOICES, Mute, MuteBits, Player, SheetTable, Silence, Started, Voice, VoiceBankType, VoiceHandle,
};
pub use request::{CueRequest, Family};
