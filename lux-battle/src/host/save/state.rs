//! What a saved state holds, in the live types, whichever version it came from.

use lux_core::{Frame, StateHash, Tick};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::battle::Battle;
use crate::host::pacing::Pacing;
use crate::limits::{MAX_DEPTH, MAX_TICKS};

/// Above any number that a run can reach, and far enough below `f32::MAX` that no step overflows from it.
const MAX_SAVED_MAGNITUDE: f64 = 1e18;

/// Its serde form is what is written, so it must be the newest version's. It borrows its parts when it
/// is written, and owns them when it is read.
#[derive(Serialize)]
pub(super) struct State<P, B> {
    pub(super) tick: Tick,
    pub(super) frontier: Frame,
    pub(super) pacing: P,
    pub(super) battle: B,
    pub(super) snapshots: Vec<B>,
}

pub(super) type Loaded = State<Pacing, Battle>;

impl Loaded {
    /// A checksum is no proof against a file made by hand, so this refuses what no run could have saved.
    pub(super) fn is_sound(&self) -> bool {
        let frame = self.battle.frame();
        let leads_up_to_the_battle = (0..)
            .zip(self.snapshots.iter().rev())
            .all(|(age, snapshot)| frame.0.checked_sub(age) == Some(snapshot.frame().0));
        leads_up_to_the_battle
            && self.snapshots.len() <= 2 * MAX_DEPTH as usize + 1
            && (frame..=frame + MAX_DEPTH).contains(&self.frontier)
            && self.frontier.0 <= u32::MAX / 2
            && self.pacing.governor.steps_owed() <= MAX_TICKS
            && StateHash::of_within(self, MAX_SAVED_MAGNITUDE).is_ok()
    }
}

/// The value that takes up exactly these bytes.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}
