use std::sync::atomic::AtomicI32;

use lux_core::{Governor, PolicySlot, TickPlan};
use serde::{Deserialize, Serialize};

use super::Tool;

/// The part of the host that decides how many steps a tick runs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Pacing {
    pub(super) governor: Governor,
    slot: AtomicI32,
    /// The deepest rollback that waits for a tick that steps.
    pub(super) rollback_due: u32,
}

impl Pacing {
    pub(super) fn new(pause_runs_clock: bool) -> Self {
        let mut pacing = Self::default();
        pacing.governor.pause_runs_clock = pause_runs_clock;
        pacing
    }

    /// Takes a tool that acts on the pace, and leaves any other alone.
    pub(super) fn apply(&mut self, tool: Tool) {
        let slot = PolicySlot(&self.slot);
        match tool {
            Tool::Freeze { gates } => self.governor.freeze(gates, slot),
            Tool::Step { count } => slot.add_credits(count),
            Tool::Resume => self.governor.resume(slot),
            Tool::Pause { on, kind } => self.governor.set_pause(kind, on),
            Tool::FastForward { frames } => self.governor.fast_forward(frames),
            Tool::Rollback { frames } => self.rollback_due = self.rollback_due.max(frames),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn begin_tick(&mut self) -> TickPlan {
        self.governor.begin_tick(PolicySlot(&self.slot))
    }

    #[inline]
    pub(super) fn end_tick(&self, plan: TickPlan) {
        self.governor.end_tick(plan, PolicySlot(&self.slot));
    }
}
