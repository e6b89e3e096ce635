use serde::{Deserialize, Serialize};

use crate::gates::{Gates, PauseHandler, PauseType, PolicySlot};

/// The replay master clock (`ALuxBattleFrameInputLog+0x3A4`), kept as its lead over the battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MasterClock {
    backlog: u32,
}

impl MasterClock {
    /// Frames that the battle owes. They come back as a burst on the next tick that steps.
    pub fn backlog(self) -> u32 {
        self.backlog
    }

    /// Moves the clock ahead of the battle.
    pub fn advance(&mut self, frames: u32) {
        self.backlog = self.backlog.saturating_add(frames);
    }
}

/// What one tick does, as [`Governor::begin_tick`] decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickPlan {
    /// Steps to run. All but the last are skipped steps.
    pub steps: u32,
    /// The gates that hold on this tick.
    pub holding: Gates,
    /// Whether the engine's pause holds on this tick.
    pub paused: bool,
    /// Whether the tick runs on a step credit.
    pub on_credit: bool,
}

impl TickPlan {
    /// A tick on which a peer waits for the other's input. As in a pause, nothing runs and nothing leaks.
    pub const WAITING: Self = Self { steps: 0, holding: Gates::empty(), paused: true, on_credit: false };

    /// Whether the actor pass runs although no step does.
    pub fn leaks_actor_pass(self) -> bool {
        self.idles() && !self.holding.contains(Gates::ACTOR)
    }

    /// Whether a replay's fighters animate although no step runs.
    pub fn leaks_animation(self) -> bool {
        self.idles() && !self.holding.contains(Gates::DILATION)
    }

    /// Whether the steps run with dilation forced to 0, which corrupts the real game.
    pub fn zero_delta(self) -> bool {
        self.steps > 0 && self.holding.contains(Gates::DILATION)
    }

    /// The handlers that the pause delegate ticks.
    pub fn pause_handlers(self) -> &'static [PauseHandler] {
        if self.paused { &PauseHandler::ALL } else { &[] }
    }

    fn idles(self) -> bool {
        self.steps == 0 && !self.paused
    }
}

/// Decides how many steps each tick runs, from the gates, the pause and the master clock.
///
/// ```
/// use std::sync::atomic::AtomicI32;
/// use lux_core::{Gates, Governor, PolicySlot};
///
/// let slot = AtomicI32::new(0);
/// let slot = PolicySlot(&slot);
/// let mut governor = Governor::default();
/// governor.freeze(Gates::all(), slot);
/// slot.add_credits(2);
///
/// let mut steps = 0;
/// for _ in 0..10 {
///     let plan = governor.begin_tick(slot);
///     steps += plan.steps;
///     governor.end_tick(plan, slot);
/// }
/// assert_eq!(steps, 2);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Governor {
    /// The master clock.
    pub clock: MasterClock,
    /// Whether the master clock runs on through a pause, which sources dispute.
    pub pause_runs_clock: bool,
    installed: Gates,
    pause_mask: u8,
    skips: u32,
}

impl Governor {
    /// Installs exactly these gates and drops all credits.
    pub fn freeze(&mut self, gates: Gates, slot: PolicySlot<'_>) {
        self.installed = gates;
        slot.clear();
    }

    /// Removes all gates and drops all credits.
    pub fn resume(&mut self, slot: PolicySlot<'_>) {
        self.freeze(Gates::empty(), slot);
    }

    /// The gates that are installed, holding or not.
    pub fn installed(&self) -> Gates {
        self.installed
    }

    /// Sets or clears one reason to pause, as `SetBattlePause` at `0x140936190` does.
    #[doc(alias = "SetBattlePause")]
    pub fn set_pause(&mut self, pause: PauseType, on: bool) {
        let bit = 1 << pause as u8;
        self.pause_mask = if on { self.pause_mask | bit } else { self.pause_mask & !bit };
    }

    /// Whether any reason to pause is set.
    #[doc(alias = "IsBattlePaused")]
    pub fn is_paused(&self) -> bool {
        self.pause_mask != 0
    }

    /// Adds skipped steps to the next tick that steps.
    pub fn fast_forward(&mut self, frames: u32) {
        self.skips = self.skips.saturating_add(frames);
    }

    /// The backlog and the fast-forward that the next tick that steps must work off.
    pub fn steps_owed(&self) -> u32 {
        self.clock.backlog.saturating_add(self.skips)
    }

    /// Runs the master clock for one tick and says what the tick does. A credit overrides gates and
    /// pause alike, which is also the step while paused.
    #[doc(alias = "StepInBattlePause")]
    #[inline]
    pub fn begin_tick(&mut self, slot: PolicySlot<'_>) -> TickPlan {
        let slot = slot.get();
        let on_credit = slot > 0;
        let holding = if slot == 0 { self.installed } else { Gates::empty() };
        let paused = self.is_paused() && !on_credit;
        if !holding.contains(Gates::REPLAY_CLOCK) && (!paused || self.pause_runs_clock) {
            self.clock.advance(1);
        }
        let steps = if paused || holding.contains(Gates::WORLD) {
            0
        } else {
            std::mem::take(&mut self.clock.backlog).max(1).saturating_add(std::mem::take(&mut self.skips))
        };
        TickPlan { steps, holding, paused, on_credit }
    }

    /// Takes the credit that the tick ran on. Taking it before the tick would close the gates on
    /// the last step, and lose that frame.
    pub fn end_tick(&self, plan: TickPlan, slot: PolicySlot<'_>) {
        if plan.on_credit {
            slot.take_credit();
        }
    }
}
