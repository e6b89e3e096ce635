//! Saved states: the battle, the host and the sound.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 0 to 7 | `LUXSTATE` |
//! | 8 to 11 | the format's version |
//! | 12 to 15 | the file's length |
//! | 16 to 23 | the content's fingerprint |
//! | 24 on | [`State`] and then the sound, in postcard's encoding |
//! | the last 8 | the XXH3 of all that comes before |
//!
//! Numbers are little-endian. Each version is a module of frozen types with a migration, and an arm of
//! [`read`]. A change to the serde form of anything in [`State`] needs a new one.

mod state;
mod v1;
mod v2;

use lux_audio_sim::sound_path::SavedSound;
use lux_core::Side;
use xxhash_rust::xxh3::xxh3_64;

use self::state::{Loaded, State};
use super::Host;
use super::history::History;
use super::inputs::Inputs;
use super::presentation::Presentation;
use crate::move_key::MoveKey;

/// The version of the saved states that this release writes.
pub const SAVE_VERSION: u32 = 2;

const MAGIC: &[u8; 8] = b"LUXSTATE";
const LENGTH_AT: usize = 12;
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 8;

/// Why a saved state is refused. The host is as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It lacks the magic bytes.
    #[error(
        "it is not a saved state, or its first bytes are corrupt; give a file that `lux run --save` wrote"
    )]
    NotASave,
    /// It is shorter than it says.
    #[error("the saved state is cut short (truncated) at {0} bytes; copy it again in full")]
    CutShort(usize),
    /// Its checksum or its meaning is wrong.
    #[error("the saved state was altered or is corrupt: it fails its checksum or its checks; save it again")]
    Altered,
    /// A later release wrote it.
    #[error("the saved state has version {0}, which is newer than this release's {SAVE_VERSION}; update Lux")]
    Newer(u32),
    /// Its fingerprint is not this content's.
    #[error(
        "the saved state is from other content: the scenario's moves, poses, sheets, routing, setting or mode \
         differ; load it with the scenario that saved it"
    )]
    OtherContent,
    /// A fighter is in a move that was not imported.
    #[error("the saved state is from other content: {0} is in move {1}; keep the input that plays it")]
    MoveNotLoaded(Side, MoveKey),
}

/// Reads what is inside the envelope. Version 1 has no sound.
fn read(version: u32, body: &[u8]) -> Option<(Loaded, Option<SavedSound>)> {
    match version {
        1 => state::decode::<v1::State>(body)?.migrate().map(|state| (state, None)),
        2 => state::decode::<v2::State>(body)?.migrate().map(|(state, sound)| (state, Some(sound))),
        _ => None,
    }
}

impl Host {
    /// The battle, the host and the sound as bytes, for [`Self::load`].
    pub fn save(&self) -> Vec<u8> {
        let Self { tick, pacing, battle, .. } = self;
        let state = State {
            tick: *tick,
            frontier: self.inputs.frontier,
            pacing,
            battle,
            snapshots: self.history.snapshots().collect(),
        };
        let header =
            [MAGIC, &SAVE_VERSION.to_le_bytes()[..], &[0; 4], &self.content.fingerprint().0.to_le_bytes()]
                .concat();
        // Encoding fails only for a sequence of unknown length, and the state has none.
        let mut bytes = postcard::to_extend(&(state, self.presentation.save()), header)
            .unwrap_or_else(|_| vec![0; HEADER_BYTES]);
        let length = (bytes.len() + CHECKSUM_BYTES) as u32;
        bytes[LENGTH_AT..][..4].copy_from_slice(&length.to_le_bytes());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a saved state of the same content. The listener counts from here.
    ///
    /// A state holds no inputs, so nothing can go back behind it. [`Self::load_with`] lifts that.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.load_with(bytes, |_| {})?;
        self.history = History::new(self.capacity.frames(), [&self.battle]);
        self.inputs.unconfirmed = self.battle.frame();
        Ok(())
    }

    /// [`Self::load`] that keeps the state's snapshots. It calls `feed` for each of the latest frames that
    /// have run, as [`Self::tick_with`] did, to be given their inputs again.
    pub fn load_with(&mut self, bytes: &[u8], mut feed: impl FnMut(&mut Inputs)) -> Result<(), LoadError> {
        let (version, body) = self.open(bytes)?;
        let (state, sound) =
            read(version, body).filter(|(state, _)| state.is_sound()).ok_or(LoadError::Altered)?;
        self.check_moves(&state)?;
        let presentation = Presentation::new(&self.content, &self.options, self.capacity)
            .and_then(|presentation| presentation.resume(state.tick, state.frontier, sound.as_ref()));
        self.presentation = presentation.ok_or(LoadError::Altered)?;

        (self.tick, self.battle, self.pacing) = (state.tick, state.battle, state.pacing);
        self.pacing.governor.pause_runs_clock = self.options.pause_runs_clock;
        let only_the_present = state.snapshots.is_empty().then_some(&self.battle);
        self.history = History::new(self.capacity.frames(), state.snapshots.iter().chain(only_the_present));

        self.inputs.restart(self.battle.frame().min(state.frontier - self.capacity.frames()));
        while self.inputs.frontier < state.frontier {
            feed(&mut self.inputs);
            self.inputs.frontier += 1;
        }
        self.inputs.corrected = None;
        Ok(())
    }

    /// Checks the envelope, and returns its version and what is inside it.
    fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), LoadError> {
        let cut_short = LoadError::CutShort(bytes.len());
        if !bytes.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
            return Err(LoadError::NotASave);
        }
        let word = |at: usize| {
            Ok(u32::from_le_bytes(*bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or(cut_short)?))
        };
        let version = word(MAGIC.len())?;
        if version > SAVE_VERSION {
            return Err(LoadError::Newer(version));
        }
        let (checked, checksum) = bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or(cut_short)?;
        if xxh3_64(checked) != u64::from_le_bytes(*checksum) {
            return Err(if bytes.len() < word(LENGTH_AT)? as usize { cut_short } else { LoadError::Altered });
        }
        let (header, body) = checked.split_at_checked(HEADER_BYTES).ok_or(cut_short)?;
        if header.ends_with(&self.content.fingerprint().0.to_le_bytes()) {
            Ok((version, body))
        } else {
            Err(LoadError::OtherContent)
        }
    }

    fn check_moves(&self, state: &Loaded) -> Result<(), LoadError> {
        for battle in state.snapshots.iter().chain([&state.battle]) {
            for side in Side::ALL {
                let running = battle.fighter(side).running_move().map(|(key, _)| key);
                if let Some(key) = running.filter(|&key| self.content.timeline(side, key).is_none()) {
                    return Err(LoadError::MoveNotLoaded(side, key));
                }
            }
        }
        Ok(())
    }
}
