//! Tells from a fighter's state what its scripts do not announce.

use super::fighter::{Fighter, POSTURE_CELL, word};
use super::flags::{self, Flags};
use super::happening::Moment;
use super::lane::LaneId;
use crate::move_id::MoveId;
use crate::moveset::OWN_MOVES;

const RUNNING: i16 = 5;
const STRIDE_FRAMES: u16 = 16;
/// The cell that counts through a soul charge or a critical edge, and its value in the close-up.
const CINEMATIC: (i16, i16) = (0x38, 2);
/// The cell that is not 0 from a reversal edge's swing to the end of its clash.
const REVERSAL_EDGE: i16 = 0x40;
const GUARD_CRUSH: MoveId = MoveId(0x24EF);

/// The moments of the step that is ending. `action` is the move that lane 1 had when it began.
pub fn of_step(
    fighter: &mut Fighter,
    action: Option<MoveId>,
    time_passes: bool,
) -> impl Iterator<Item = Moment> {
    let (now, before) = (fighter.flags, fighter.earlier_flags);
    let is_in_the_air = |it: Flags| it.has(flags::JUMPING) || it.has(flags::LAUNCHED);
    let current = fighter.move_on(LaneId::Action);
    let runs = current.is_none() && fighter.cell(POSTURE_CELL) == RUNNING;
    fighter.stride = if runs { fighter.stride.wrapping_add(time_passes.into()) % STRIDE_FRAMES } else { 0 };
    let was = |cell| word(&fighter.earlier_cells, cell);
    let close_up = fighter.cell(CINEMATIC.0) == CINEMATIC.1 && was(CINEMATIC.0) != CINEMATIC.1;
    let swings = now.has(flags::ACTIVE) && !before.has(flags::ACTIVE) && !fighter.attack.is_grab();
    [
        (Moment::Swing, swings && !fighter.attack.is_weaponless()),
        (Moment::Kick, swings && fighter.attack.is_weaponless()),
        (Moment::Footstep, time_passes && fighter.stride == 1),
        (Moment::Jump, is_in_the_air(now) && !is_in_the_air(before) && !now.has(flags::REACTING)),
        (Moment::Landing, is_in_the_air(before) && !is_in_the_air(now) && !now.has(flags::REACTING)),
        (Moment::Knockdown, now.has(flags::DOWN) && !before.has(flags::DOWN) && now.has(flags::REACTING)),
        (Moment::CriticalEdge, close_up && current.is_some_and(|id| OWN_MOVES.contains(&id))),
        (Moment::ReversalEdge, fighter.cell(REVERSAL_EDGE) != 0 && was(REVERSAL_EDGE) == 0),
        (Moment::GuardCrush, current == Some(GUARD_CRUSH) && action != current),
    ]
    .into_iter()
    .filter_map(|(moment, happened)| happened.then_some(moment))
}
