//! How much of a scenario a run has seen, when it starts from a saved state or stops early.

use std::ops::Range;

use lux_core::{Frame, Tick};

use super::Scenario;
use super::expect::Expectation;
use crate::Tool;

/// The ticks and frames of which a run has seen every event.
#[derive(Debug, Clone)]
pub(super) struct Coverage {
    ticks: Range<Tick>,
    frames: Range<Frame>,
    /// How far the scenario's rewinds can put the battle behind its newest frame.
    rewound: u32,
    /// How much further back a rollback or a deferred cue can reach.
    rerun: u32,
}

impl Coverage {
    const NO_END: u32 = u32::MAX;

    /// All of a scenario.
    pub fn whole(scenario: &Scenario) -> Self {
        let mut rewound = 0_u32;
        let mut rollback =
            scenario.own_lateness().max(scenario.network.map_or(0, |it| it.max_rollback.get()));
        for timed in &scenario.tools {
            match timed.tool {
                Tool::Rewind { frames } => rewound = rewound.saturating_add(frames),
                Tool::Rollback { frames } => rollback = rollback.max(frames),
                _ => {}
            }
        }
        Self {
            ticks: Tick(0)..Tick(Self::NO_END),
            frames: Frame(0)..Frame(Self::NO_END),
            rewound,
            rerun: rollback.saturating_add(scenario.options.window),
        }
    }

    /// The run begins on this tick, with the battle before this frame.
    pub fn start_at(&mut self, tick: Tick, frame: Frame) {
        if tick > Tick(0) {
            (self.ticks.start, self.frames.start) = (tick, frame + self.rewound);
        }
    }

    /// The run has stopped short, before this tick and this frame.
    pub fn stop_at(&mut self, tick: Tick, frame: Frame) {
        (self.ticks.end, self.frames.end) = (tick, frame - self.rewound - self.rerun);
    }

    pub fn has_start(&self) -> bool {
        self.ticks.start == Tick(0)
    }

    pub fn has_end(&self) -> bool {
        self.ticks.end == Tick(Self::NO_END)
    }

    /// Whether it could match a cue from before the saved state that is held back, or run again, after it.
    pub fn is_open_to_earlier_cues(&self, expectation: &Expectation) -> bool {
        !self.has_start()
            && self.rewound.max(self.rerun) > 0
            && expectation.may_match("cue")
            && expectation.frame().is_none_or(|frame| frame < self.frames.start)
    }

    /// Whether the rest of the scenario can have no event that matches.
    pub fn is_enough_for(&self, expectation: &Expectation) -> bool {
        if expectation.is_about_the_summary() {
            return self.has_end();
        }
        let (tick, frame) = (expectation.tick(), expectation.frame());
        let none_before = self.has_start()
            || tick.is_some_and(|tick| tick >= self.ticks.start)
            || frame.is_some_and(|frame| frame >= self.frames.start);
        let none_after = self.has_end()
            || tick.is_some_and(|tick| tick < self.ticks.end)
            || frame.is_some_and(|frame| frame < self.frames.end);
        none_before && none_after
    }
}
