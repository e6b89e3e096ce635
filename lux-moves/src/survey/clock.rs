//! When a move reaches each of its frames.

use super::action::Action;
use crate::file::Length;
use crate::live::lane::{Lane, stage};
use crate::move_id::MoveId;

/// A move that has not ended after this many steps is taken to stand still.
const MAX_STEPS: u32 = 40_000;

/// The step on which each frame is reached, counted from the move's start.
#[derive(Debug, Clone, PartialEq)]
pub struct Clock {
    entry_frame: u16,
    /// `None` at normal speed.
    steps: Option<Vec<u32>>,
}

impl Clock {
    /// Runs a lane through `actions`, which are in the order of their frames.
    pub fn new(entry_frame: u16, length: u16, actions: impl Iterator<Item = (u16, Action)>) -> Self {
        let mut speeds = actions.filter(|it| matches!(it.1, Action::Speed { .. })).peekable();
        let steps = speeds.peek().is_some().then(|| {
            let (mut lane, mut steps) = (Lane::IDLE, Vec::new());
            lane.enter(MoveId(0), Length::Frames(length), entry_frame.into());
            lane.stage = stage::RUNNING;
            for step in 0..MAX_STEPS {
                let frame = lane.whole_frame().cast_unsigned();
                steps.resize(usize::from(frame.saturating_sub(entry_frame)) + 1, step);
                while let Some((_, Action::Speed { percent, over })) = speeds.next_if(|it| it.0 <= frame) {
                    lane.set_speed(percent / 100.0, over);
                }
                if frame >= length {
                    break;
                }
                lane.advance(1.0);
            }
            steps
        });
        Self { entry_frame, steps }
    }

    /// `None` if the move stands still before that frame.
    pub fn step(&self, frame: u16) -> Option<u32> {
        let passed = frame.saturating_sub(self.entry_frame);
        self.steps.as_ref().map_or(Some(passed.into()), |steps| steps.get(usize::from(passed)).copied())
    }
}
