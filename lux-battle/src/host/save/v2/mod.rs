//! Version 2: all that version 1 has, and then the sound, the scripts and the inputs. These types never
//! change; only their ways to and from the live ones do.

mod inputs;
mod scripts;

use lux_audio_sim::sound_path::SavedSound;
use serde::{Deserialize, Serialize};

use self::inputs::Inputs;
use self::scripts::Scripts;
use super::{state, v1};
use crate::host::Host;

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    host: v1::State,
    /// A stored format of its own crate's.
    sound: SavedSound,
    /// Those of each snapshot and then the battle's, or none if no side has a move file.
    scripts: Vec<Scripts>,
    inputs: Inputs,
}

impl State {
    pub(super) fn freeze(host: &Host) -> Option<Self> {
        let Host { tick, pacing, battle, history, inputs, presentation, .. } = host;
        let live = history.snapshots().chain([battle]).filter_map(|battle| battle.live.as_ref());
        Some(Self {
            host: v1::State::freeze(*tick, inputs.frontier, pacing, battle, history.snapshots())?,
            sound: presentation.save(),
            scripts: live.map(Scripts::freeze).collect(),
            inputs: Inputs::freeze(inputs)?,
        })
    }

    /// The live state, unless a value is out of its range.
    pub(super) fn migrate(self) -> Option<state::Loaded> {
        let mut state = self.host.migrate()?;
        if !self.scripts.is_empty() && self.scripts.len() != state.snapshots.len() + 1 {
            return None;
        }
        for (battle, scripts) in state.battles().zip(&self.scripts) {
            battle.live = Some(scripts.migrate()?);
            battle.note_scripted_moves();
        }
        Some(state::Loaded { sound: Some(self.sound), inputs: Some(self.inputs.migrate()?), ..state })
    }
}
