use lux_core::Frame;
use serde::Serialize;

use super::Difference;

/// The first place where a run left the straight run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("on frame {frame}, {difference} as in the straight run")]
pub struct Divergence {
    /// The frame whose step came out differently.
    pub frame: Frame,
    /// How: a field of the `state` after that step, or of its `events`.
    #[serde(flatten)]
    pub difference: Box<Difference>,
}

/// The latest frames of a straight run, to hold other runs against.
#[derive(Debug, Clone)]
pub(super) struct Reference<S, E> {
    /// The state after each frame and that frame's events, in a ring whose size is a power of two.
    ring: Vec<(S, Vec<E>)>,
    next: Frame,
}

impl<S: Clone + PartialEq + Serialize, E: PartialEq + Serialize> Reference<S, E> {
    /// A run that starts from `initial` and remembers `depth` frames before its latest.
    pub(super) fn new(initial: &S, depth: u32) -> Self {
        let size = (depth as usize + 1).next_power_of_two();
        Self { ring: (0..size).map(|_| (initial.clone(), Vec::new())).collect(), next: Frame(0) }
    }

    /// The frame that the straight run does next.
    pub(super) fn next_frame(&self) -> Frame {
        self.next
    }

    fn index(&self, frame: Frame) -> usize {
        frame.0 as usize & (self.ring.len() - 1)
    }

    /// Runs one more frame: `step` gets the previous state to change, and an empty list of events.
    pub(super) fn advance(&mut self, step: impl FnOnce(&mut S, &mut Vec<E>)) {
        let (previous, next) = (self.index(self.next - 1), self.index(self.next));
        if let Ok([(previous, _), (next, _)]) = self.ring.get_disjoint_mut([previous, next]) {
            next.clone_from(previous);
        }
        let (state, events) = &mut self.ring[next];
        events.clear();
        step(state, events);
        self.next += 1;
    }

    /// Compares another run's step with the straight run's, which must still be remembered.
    #[inline]
    pub(super) fn compare(&self, frame: Frame, state: &S, events: &[E]) -> Result<(), Divergence> {
        let (true_state, true_events) = &self.ring[self.index(frame)];
        let difference = if state != true_state {
            Difference::name("state", true_state, state)
        } else if events != true_events {
            Difference::name("events", true_events.as_slice(), events)
        } else {
            return Ok(());
        };
        Err(Divergence { frame, difference: Box::new(difference) })
    }
}
