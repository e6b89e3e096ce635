//! Gives scripts to the battles of a state that has none, as version 1 played a file's move from a timeline.

use lux_core::{PerSide, Side};
use lux_moves::MoveId;

use super::state::Loaded;
use crate::battle::{Live, Origin, RunningMove};
use crate::content::Content;
use crate::content::scripts::Solo;

/// Plays each such move again in silence, for as long as it had run. `None` if the content cannot.
pub(super) fn revive(state: &mut Loaded, content: &Content) -> Option<()> {
    // The snapshots are in order, so each goes on from the one before.
    let mut solos = PerSide::<Option<(MoveId, Solo<'_>)>>::default();
    for battle in state.battles() {
        let mut live = Live::default();
        for side in Side::ALL {
            let is_from_file = |running: &mut RunningMove| content.timeline(side, running.key).is_none();
            let Some(RunningMove { key, scheduler }) = battle.fighters[side].running.take_if(is_from_file)
            else {
                continue;
            };
            let steps = u32::from(scheduler.clock().0 as u16) + u32::from(scheduler.has_started());
            let id = key.id()?;
            let earlier = solos[side].take().filter(|(other, solo)| *other == id && solo.steps <= steps);
            let mut solo = earlier.map(|(_, solo)| solo).or_else(|| Solo::start(content, side, id).ok())?;
            solo.run_to(steps).ok()?;
            (live.fight[side], live.players[side].origin) = (solo.fight[side], Origin::Play);
            solos[side] = Some((id, solo));
        }
        battle.live = Some(live);
        battle.note_scripted_moves();
    }
    Some(())
}
