//! A scenario's bots, and the straight run that they read.

use std::collections::VecDeque;
use std::sync::Arc;

use lux_battle::{Battle, Content, Dispatcher, Input, Interference};
use lux_core::{Frame, PerSide, Side};

use crate::bot::Bot;
use crate::scenario::{Scenario, TimedInput};

#[derive(Debug, Clone)]
pub(super) struct Bots {
    content: Arc<Content>,
    bots: PerSide<Option<Bot>>,
    /// The first frame that they have not played.
    next_frame: Frame,
    straight: Battle,
    /// The other true inputs of the frames to come, by frame.
    inputs: VecDeque<TimedInput>,
}

impl Bots {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let mut inputs = scenario.straight().inputs;
        inputs.sort_by_key(|timed| timed.frame);
        Self {
            content: Arc::clone(&scenario.content),
            bots: PerSide::from_fn(|side| scenario.bots[side].map(|seed| Bot::new(side, seed))),
            next_frame: Frame(0),
            straight: Battle::new(&scenario.content, scenario.options.seed),
            inputs: inputs.into(),
        }
    }

    /// Their inputs for the next frame of a battle that is itself the straight run.
    #[inline]
    pub(super) fn react(&mut self, battle: &Battle) -> [Option<Input>; 2] {
        if battle.frame() < self.next_frame {
            return [None; 2];
        }
        self.next_frame = battle.frame() + 1;
        decide(&mut self.bots, &self.content, battle)
    }

    /// Runs their own straight run up to `end`, and gives their inputs for its last frame.
    pub(super) fn play_until(&mut self, end: Frame, effects: &mut Dispatcher) -> [Option<Input>; 2] {
        let mut played = [None; 2];
        while self.next_frame < end {
            played = decide(&mut self.bots, &self.content, &self.straight);
            let due = self.inputs.iter().take_while(|timed| timed.frame == self.next_frame);
            let inputs = played.iter().flatten().chain(due.map(|timed| &timed.input));
            effects.clear();
            self.straight.step(&self.content, inputs, Interference::default(), effects);
            self.next_frame += 1;
            while self.inputs.pop_front_if(|timed| timed.frame < self.next_frame).is_some() {}
        }
        played
    }

    /// Tells the straight run of an input that the scenario does not have.
    pub(super) fn add(&mut self, frame: Frame, input: Input) {
        let place = self.inputs.partition_point(|timed| timed.frame <= frame);
        self.inputs.insert(place, TimedInput::on(frame, input));
    }
}

#[inline]
fn decide(bots: &mut PerSide<Option<Bot>>, content: &Content, battle: &Battle) -> [Option<Input>; 2] {
    Side::ALL.map(|side| bots[side].as_mut()?.play(content, battle))
}

impl Scenario {
    /// The same run with what its bots play before `end` as ordinary inputs, and the straight run's
    /// battle at that frame.
    pub(crate) fn with_bots_played(&self, end: Frame) -> (Self, Battle) {
        let (mut bots, mut effects, mut inputs) = (Bots::new(self), Dispatcher::default(), Vec::new());
        for frame in (0..end.0).map(Frame) {
            let played = bots.play_until(frame + 1, &mut effects);
            inputs.extend(played.into_iter().flatten().map(|input| TimedInput::on(frame, input)));
        }
        inputs.extend_from_slice(&self.inputs);
        (Self { inputs, bots: PerSide::default(), ..self.clone() }, bots.straight)
    }
}
