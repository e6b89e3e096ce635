//! Version 2: all that version 1 has, and then the sound.

use lux_audio_sim::sound_path::SavedSound;
use serde::Deserialize;

use super::{state, v1};

#[derive(Deserialize)]
pub(super) struct State {
    host: v1::State,
    /// A stored format of its own crate's.
    sound: SavedSound,
}

impl State {
    /// The live state and its sound, unless a value is out of its range.
    pub(super) fn migrate(self) -> Option<(state::Loaded, SavedSound)> {
        Some((self.host.migrate()?, self.sound))
    }
}
