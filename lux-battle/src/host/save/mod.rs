//! Saved states: the battle, the host, its inputs and the sound.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 0 to 7 | `LUXSTATE` |
//! | 8 to 11 | the format's version |
//! | 12 to 15 | the file's length |
//! | 16 to 23 | the content's fingerprint |
//! | 24 on | that version's `State`, in postcard's encoding |
//! | the last 8 | the XXH3 of all that comes before |
//!
//! Numbers are little-endian. Each version is a module of frozen types with a migration, and an arm of
//! [`read`]. The newest is also what is written, so anything more to save needs a new one.

mod revive;
mod state;
mod v1;
mod v2;

use lux_core::Frame;
use xxhash_rust::xxh3::xxh3_64;

use self::state::Loaded;
use super::Host;
use super::history::History;
use super::inputs::{Inputs, Source};
use super::presentation::Presentation;
use crate::content::Content;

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
    /// Its inputs or its pending rollback need a larger host.
    #[error(
        "the saved state holds more inputs, or a deeper rollback, than there is room for; use its `window`"
    )]
    NoRoom,
}

/// Reads what is inside the envelope.
fn read(version: u32, body: &[u8], content: &Content) -> Option<Loaded> {
    let mut state = match version {
        1 => state::decode::<v1::State>(body)?.migrate()?,
        2 => state::decode::<v2::State>(body)?.migrate()?,
        _ => return None,
    };
    if version == 1 && content.has_scripts() {
        revive::revive(&mut state, content)?;
    }
    state.is_sound(content).then_some(state)
}

impl Host {
    /// The battle, the host, its inputs and the sound as bytes, for [`Self::load`].
    pub fn save(&self) -> Vec<u8> {
        let header =
            [MAGIC, &SAVE_VERSION.to_le_bytes()[..], &[0; 4], &self.content.fingerprint().0.to_le_bytes()]
                .concat();
        // This fails only if a live type has left its frozen form, which the pinned states' tests catch.
        let encoded = v2::State::freeze(self).and_then(|state| postcard::to_extend(&state, header).ok());
        let mut bytes = encoded.unwrap_or_else(|| vec![0; HEADER_BYTES]);
        let length = (bytes.len() + CHECKSUM_BYTES) as u32;
        bytes[LENGTH_AT..][..4].copy_from_slice(&length.to_le_bytes());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a saved state of the same content, with its inputs. The listener counts from here.
    ///
    /// A state of version 1 holds no inputs, so nothing can go back behind it.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let state = self.read(bytes)?;
        let has_inputs = state.inputs.is_some();
        self.resume(state, |_| true, |_| {})?;
        if !has_inputs {
            self.history = History::new(self.capacity.frames(), [&self.battle]);
            self.inputs.unconfirmed = self.battle.frame();
        }
        Ok(())
    }

    /// [`Self::load`] without the state's inputs and confirmations. It calls `feed` for each of the latest
    /// frames that have run, as [`Self::tick_with`] did, to be given those again.
    pub fn load_with(&mut self, bytes: &[u8], feed: impl FnMut(&mut Inputs)) -> Result<(), LoadError> {
        let mut state = self.read(bytes)?;
        state.inputs.iter_mut().for_each(|inputs| inputs.unconfirmed = Frame(0));
        self.resume(state, |_| false, feed)
    }

    /// [`Self::load_with`] that takes the state's confirmations, and its inputs from the sources to `keep`.
    pub fn load_keeping(
        &mut self,
        bytes: &[u8],
        keep: impl Fn(Source) -> bool,
        feed: impl FnMut(&mut Inputs),
    ) -> Result<(), LoadError> {
        self.resume(self.read(bytes)?, keep, feed)
    }

    fn read(&self, bytes: &[u8]) -> Result<Loaded, LoadError> {
        let (version, body) = self.open(bytes)?;
        read(version, body, &self.content).ok_or(LoadError::Altered)
    }

    fn resume(
        &mut self,
        state: Loaded,
        keep: impl Fn(Source) -> bool,
        mut feed: impl FnMut(&mut Inputs),
    ) -> Result<(), LoadError> {
        let first = state.battle.frame().min(state.frontier - self.capacity.frames());
        let mut saved = state.inputs.unwrap_or_default();
        saved.held.retain(|held| held.frame >= first && keep(held.source));
        let depth = saved.corrected.map_or(0, |wrong| state.battle.frame().since(wrong));
        if saved.held.len() > self.capacity.inputs || depth > self.capacity.rollback {
            return Err(LoadError::NoRoom);
        }
        let presentation = Presentation::new(&self.content, &self.options, self.capacity)
            .and_then(|presentation| presentation.resume(state.tick, state.frontier, state.sound.as_ref()));
        self.presentation = presentation.ok_or(LoadError::Altered)?;

        (self.tick, self.battle, self.pacing, self.fault) = (state.tick, state.battle, state.pacing, None);
        self.pacing.governor.pause_runs_clock = self.options.pause_runs_clock;
        let only_the_present = state.snapshots.is_empty().then_some(&self.battle);
        self.history = History::new(self.capacity.frames(), state.snapshots.iter().chain(only_the_present));

        self.inputs.restart(first, saved.held);
        while self.inputs.frontier < state.frontier {
            feed(&mut self.inputs);
            self.inputs.frontier += 1;
        }
        self.inputs.unconfirmed = self.inputs.unconfirmed.max(saved.unconfirmed);
        self.inputs.corrected = saved.corrected;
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
}
