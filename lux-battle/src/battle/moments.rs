//! The sounds that a fighter's motions set off: the persona's lines, the ground and the costume.

use lux_audio_sim::{DramaticTrigger, PartsEvent};
use lux_core::Side;
use lux_moves::Moment;

use super::dispatcher::{Dispatch, Dispatcher};
use crate::content::Content;

pub(super) fn triggers(moment: Moment) -> &'static [DramaticTrigger] {
    match moment {
        Moment::SoulCharge => &[DramaticTrigger::SoulCharge],
        Moment::CriticalEdge => &[DramaticTrigger::CriticalEdge],
        Moment::ReversalEdge => &[DramaticTrigger::ReversalEdge, DramaticTrigger::ReversalEdgeStart],
        _ => &[],
    }
}

/// Plays what the routing has for a moment. Most battles have no such rows, so that is not reported.
pub(super) fn sound(content: &Content, side: Side, moment: Moment, out: &mut Dispatcher) {
    // The first of these motions that a table has rows for counts.
    let motions: &[PartsEvent] = match moment {
        Moment::Swing => &[PartsEvent::SwingWeapon],
        Moment::Kick => &[PartsEvent::SwingKick],
        Moment::Footstep => &[PartsEvent::Run, PartsEvent::Walk],
        Moment::Jump => &[PartsEvent::Jump],
        Moment::Landing | Moment::Knockdown => &[PartsEvent::TouchDown],
        Moment::ReversalEdge => &[PartsEvent::ReversalEdge],
        _ => &[],
    };
    let ground = motions.iter().find_map(|&on| content.routing.foley(side, content.ground, on).ok());
    let costume = motions.iter().find_map(|&on| content.routing.part_sounds(side, on).ok());
    ground
        .into_iter()
        .chain(costume.into_iter().flatten())
        .for_each(|request| out.push(Dispatch::Play(request)));
}
