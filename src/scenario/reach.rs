//! How far back a run goes, worked out ahead so that no tick needs to allocate.

use std::sync::atomic::AtomicI32;

use lux_battle::{Capacity, Options, Tool};
use lux_core::{Frame, Governor, PolicySlot, Tick};

use super::timed::{TimedInput, TimedTool};
use crate::limits::{MAX_DEPTH, MAX_HELD_INPUTS, MAX_STEPS, MAX_TICKS};
use crate::network::Network;

/// The part of a scenario that goes past a limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Culprit {
    /// `ticks`.
    Ticks,
    /// `window`.
    Window,
    /// The input at this index.
    Input(usize),
    /// The tool at this index.
    Tool(usize),
}

/// A run that Lux refuses to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// More than [`MAX_TICKS`] ticks or frames.
    #[error("the run is longer than the limit of {MAX_TICKS} ticks or frames; shorten it")]
    TooLong(Culprit),
    /// Further back than [`MAX_DEPTH`].
    #[error("this goes further back than the limit of {MAX_DEPTH} frames; use fewer")]
    TooDeep(Culprit),
    /// More than [`MAX_STEPS`] steps.
    #[error("with its rollbacks the run passes the limit of {MAX_STEPS} steps; use fewer or shallower ones")]
    TooManySteps(Culprit),
    /// More than [`MAX_HELD_INPUTS`] inputs within the window.
    #[error("the window's frames have more inputs than the limit of {MAX_HELD_INPUTS}; use fewer")]
    TooDense(Culprit),
}

impl LimitError {
    /// The part of the scenario to change.
    pub fn culprit(self) -> Culprit {
        let (Self::TooLong(culprit)
        | Self::TooDeep(culprit)
        | Self::TooManySteps(culprit)
        | Self::TooDense(culprit)) = self;
        culprit
    }
}

/// How far a host must be able to go back for a run, unless that is past a limit.
pub(crate) fn capacity(
    ticks: u32,
    options: Options,
    inputs: &[TimedInput],
    tools: &[TimedTool],
    network: Option<&Network>,
) -> Result<Capacity, LimitError> {
    let (mut frames, mut steps, mut rollback) = (0, 0, 0);
    let mut add = |new_frames: u32, depth: u32, reruns: u32, culprit| {
        frames += u64::from(new_frames);
        steps += u64::from(new_frames) + u64::from(reruns);
        rollback = rollback.max(depth);
        match () {
            () if frames > MAX_TICKS.into() => Err(LimitError::TooLong(culprit)),
            () if depth > MAX_DEPTH => Err(LimitError::TooDeep(culprit)),
            () if steps > MAX_STEPS => Err(LimitError::TooManySteps(culprit)),
            () => Ok(()),
        }
    };
    add(ticks, 0, 0, Culprit::Ticks)?;
    add(0, options.window, 0, Culprit::Window)?;
    add(0, network.map_or(0, |network| network.max_rollback.get()), 0, Culprit::Window)?;
    for (index, input) in inputs.iter().enumerate() {
        add(0, input.correction_depth(), input.correction_depth(), Culprit::Input(index))?;
    }
    for (index, timed) in tools.iter().enumerate() {
        match timed.tool {
            Tool::FastForward { frames } => add(frames, 0, 0, Culprit::Tool(index))?,
            Tool::Rollback { frames } => add(0, frames, frames, Culprit::Tool(index))?,
            _ => {}
        }
    }
    Ok(Capacity::new(rollback, rewind_reach(options, tools)?.max(options.window)))
}

/// Rewinds add up only until the run has caught up again, so this paces the run without a battle.
fn rewind_reach(options: Options, tools: &[TimedTool]) -> Result<u32, LimitError> {
    let is_rewind =
        |timed: &&TimedTool| matches!(timed.tool, Tool::Rewind { .. }) && timed.tick.0 < MAX_TICKS;
    let Some(last) = tools.iter().filter(is_rewind).map(|timed| timed.tick).max() else {
        return Ok(0);
    };
    let mut tools: Vec<_> = tools.iter().enumerate().filter(|(_, timed)| timed.tick <= last).collect();
    tools.sort_by_key(|(_, timed)| timed.tick);

    let (mut governor, slot) = (Governor::default(), PolicySlot(&AtomicI32::new(0)));
    governor.pause_runs_clock = options.pause_runs_clock;
    let (mut tick, mut frame, mut frontier, mut reach) = (Tick(0), Frame(0), Frame(0), 0);
    for (index, timed) in tools {
        while tick < timed.tick {
            let plan = governor.begin_tick(slot);
            governor.end_tick(plan, slot);
            frame += plan.steps;
            tick += 1;
        }
        timed.tool.pace(&mut governor, slot);
        if let Tool::Rewind { frames } = timed.tool {
            frontier = frontier.max(frame);
            frame = frame - frames;
            reach = reach.max(frontier.since(frame));
            if reach.max(frames) > MAX_DEPTH {
                return Err(LimitError::TooDeep(Culprit::Tool(index)));
            }
        }
    }
    Ok(reach)
}
