//! What a saved state holds, in the live types, whichever version it came from.

use lux_audio_sim::sound_path::SavedSound;
use lux_core::{Frame, Side, StateHash, Tick};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::battle::Battle;
use crate::content::Content;
use crate::host::inputs::SavedInputs;
use crate::host::pacing::Pacing;
use crate::limits::{MAX_DEPTH, MAX_TICKS};

/// Above any number that a run can reach, and far enough below `f32::MAX` that no step overflows from it.
const MAX_SAVED_MAGNITUDE: f64 = 1e18;

/// Version 1 has neither sound nor inputs.
pub(super) struct Loaded {
    pub(super) tick: Tick,
    pub(super) frontier: Frame,
    pub(super) pacing: Pacing,
    pub(super) battle: Battle,
    pub(super) snapshots: Vec<Battle>,
    pub(super) sound: Option<SavedSound>,
    pub(super) inputs: Option<SavedInputs>,
}

impl Loaded {
    /// The snapshots, oldest first, and then the battle.
    pub(super) fn battles(&mut self) -> impl Iterator<Item = &mut Battle> {
        self.snapshots.iter_mut().chain([&mut self.battle])
    }

    /// A checksum is no proof against a file made by hand, so this refuses what no run could have saved.
    pub(super) fn is_sound(&self, content: &Content) -> bool {
        let frame = self.battle.frame();
        let leads_up_to_the_battle = (0..)
            .zip(self.snapshots.iter().rev())
            .all(|(age, snapshot)| frame.0.checked_sub(age) == Some(snapshot.frame().0));
        leads_up_to_the_battle
            && self.snapshots.len() <= 2 * MAX_DEPTH as usize + 1
            && (frame..=frame + MAX_DEPTH).contains(&self.frontier)
            && self.frontier.0 <= u32::MAX / 2
            && self.pacing.governor.steps_owed() <= MAX_TICKS
            && self.snapshots.iter().chain([&self.battle]).all(|battle| fits(battle, content))
    }
}

fn fits(battle: &Battle, content: &Content) -> bool {
    let has_move =
        |side| battle.fighters[side].running.is_none_or(|it| content.timeline(side, it.key).is_some());
    battle.live.is_some() == content.has_scripts()
        && Side::ALL.into_iter().all(has_move)
        && StateHash::of_within(battle, MAX_SAVED_MAGNITUDE).is_ok()
}

/// The way between a frozen type and a live one that has the same serde form, such as another crate's
/// whose fields are private. The live one vets what it is given. If its form changes, build that form
/// from the frozen one.
pub(super) fn through_serde<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    decode(&postcard::to_stdvec(value).ok()?)
}

/// The value that takes up exactly these bytes.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}
