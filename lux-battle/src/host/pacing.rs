use std::sync::atomic::AtomicI32;

use lux_core::{Governor, PolicySlot, TickPlan};
use serde::Serialize;

use crate::tool::Tool;

/// The part of the host that decides how many steps a tick runs.
#[derive(Debug, Default, Serialize)]
pub(super) struct Pacing {
    pub(super) governor: Governor,
    pub(super) slot: AtomicI32,
    /// The deepest rollback that waits for a tick that steps.
    pub(super) rollback_due: u32,
}

impl Pacing {
    pub(super) fn new(pause_runs_clock: bool) -> Self {
        let mut pacing = Self::default();
        pacing.governor.pause_runs_clock = pause_runs_clock;
        pacing
    }

    pub(super) fn apply(&mut self, tool: Tool) {
        tool.pace(&mut self.governor, PolicySlot(&self.slot));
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
