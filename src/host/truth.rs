//! The straight run that the audit takes as the truth.

use lux_core::Frame;

use super::inputs::{InputCursor, InputLog};
use crate::{Battle, Content, Dispatch, Dispatcher, Interference};

/// A second battle that gets the true inputs and no tools.
#[derive(Debug)]
pub(super) struct StraightRun {
    battle: Battle,
    cursor: InputCursor,
    dispatcher: Dispatcher,
    interference: Interference,
}

impl StraightRun {
    pub(super) fn new(battle: &Battle, effects_per_step: usize, shared_rand: bool) -> Self {
        // The draw decides no cue. It only has to spare the battle's own generator, as in the real run.
        let interference = Interference { zero_delta: false, shared_rand: shared_rand.then_some(0) };
        let dispatcher = Dispatcher::with_capacity(effects_per_step);
        Self { battle: *battle, cursor: InputCursor::default(), dispatcher, interference }
    }

    /// Goes on from a state that is taken as true.
    pub(super) fn restart(&mut self, battle: &Battle, inputs: &InputLog) {
        (self.battle, self.cursor) = (*battle, inputs.cursor_at(battle.frame()));
    }

    /// Runs up to and including `frame`, and returns that frame's effects.
    pub(super) fn effects_of(&mut self, frame: Frame, content: &Content, inputs: &InputLog) -> &[Dispatch] {
        while self.battle.frame() <= frame {
            self.dispatcher.clear();
            let true_inputs = inputs.believed(&mut self.cursor, self.battle.frame(), InputLog::HINDSIGHT);
            self.battle.step(content, true_inputs, self.interference, &mut self.dispatcher);
        }
        self.dispatcher.effects()
    }
}
