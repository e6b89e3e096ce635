use std::collections::VecDeque;

use lux_core::Frame;
use serde::Serialize;

use super::Divergence;
use super::reference::Reference;
use crate::limits::MAX_DEPTH;

/// A game, or a part of one, with the snapshot code that a rollback relies on.
pub trait Simulation {
    /// Everything that a step changes. The checker compares it with `==`, and names the field that
    /// differs through serde.
    type State: Clone + PartialEq + Serialize;
    /// What your rollback keeps of the state.
    type Snapshot;
    /// A side effect of a step, such as a sound.
    type Event: PartialEq + Serialize;

    /// Runs `frame`. It is called several times for each frame, and must use the same inputs each time.
    fn step(&mut self, state: &mut Self::State, frame: Frame, events: &mut Vec<Self::Event>);

    /// Takes a snapshot.
    fn save(&self, state: &Self::State) -> Self::Snapshot;

    /// Puts a snapshot back into a state that has run on since.
    fn load(&self, state: &mut Self::State, snapshot: &Self::Snapshot);
}

/// Rolls a [`Simulation`] back before every frame, and compares each step's state and events with a
/// straight run that never loads a snapshot.
///
/// Comparing reruns only with each other would miss whatever every rerun gets wrong in the same way,
/// such as a fired-once latch that the snapshot leaves out.
pub struct Checker<S: Simulation> {
    simulation: S,
    straight: Reference<S::State, S::Event>,
    state: S::State,
    events: Vec<S::Event>,
    /// The snapshot before each of the frames that the next rollback reruns, and before the live one.
    snapshots: VecDeque<S::Snapshot>,
    depth: usize,
}

impl<S: Simulation> Checker<S> {
    /// A check that reruns `depth` frames, or [`MAX_DEPTH`] if that is less, before each new one.
    pub fn new(simulation: S, initial: S::State, depth: u32) -> Self {
        let depth = depth.min(MAX_DEPTH);
        let mut snapshots = VecDeque::with_capacity(depth as usize + 1);
        snapshots.push_back(simulation.save(&initial));
        let straight = Reference::new(&initial, depth);
        Self { simulation, straight, state: initial, events: Vec::new(), snapshots, depth: depth as usize }
    }

    /// Checks the next `frames` frames, and stops at the first difference.
    pub fn run(&mut self, frames: u32) -> Result<(), Divergence> {
        (0..frames).try_for_each(|_| self.advance())
    }

    /// Checks one more frame.
    pub fn advance(&mut self) -> Result<(), Divergence> {
        let live = self.straight.next_frame();
        self.straight.advance(|state, events| self.simulation.step(state, live, events));

        let first = live - (self.snapshots.len() as u32 - 1);
        self.simulation.load(&mut self.state, &self.snapshots[0]);
        let mut outcome = Ok(());
        for frame in (first.0..=live.0).map(Frame) {
            self.events.clear();
            self.simulation.step(&mut self.state, frame, &mut self.events);
            outcome = outcome.and_then(|()| self.straight.compare(frame, &self.state, &self.events));
        }
        // A rerun frame that equals the straight run's would only give its snapshot again.
        if self.snapshots.len() > self.depth {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(self.simulation.save(&self.state));
        outcome
    }

    /// The state of the run that rolls back.
    pub fn state(&self) -> &S::State {
        &self.state
    }
}

impl<S: Simulation> std::fmt::Debug for Checker<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker")
            .field("frame", &self.straight.next_frame())
            .field("depth", &self.depth)
            .finish()
    }
}
