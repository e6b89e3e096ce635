//! The inputs of the frames that can still run, in memory that never grows.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use lux_core::{Frame, Side};

use crate::battle::Input;
use crate::content::Content;

/// Who gives an input, such as a player.
///
/// A step takes its inputs by source, and each source's in the order given. So two peers run a frame
/// alike whichever input reached them first. A [`Side`] is source 0 or 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source(pub u32);

impl From<Side> for Source {
    fn from(side: Side) -> Self {
        Self(side as u32)
    }
}

/// Why a host refuses an input. It is as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The frame was confirmed.
    #[error("frame {0} is confirmed, so its inputs cannot change; confirm a frame only once all are in")]
    Confirmed(Frame),
    /// The frame has left the rollback window.
    #[error("frame {frame} is further back than the window of {window} frames; use a larger window, or wait")]
    TooLate {
        /// The input's frame.
        frame: Frame,
        /// The deepest rollback.
        window: u32,
    },
    /// The host holds this many inputs, which is all that it has room for.
    #[error("the host has room for {0} inputs at once; give them nearer their frames, or make more room")]
    Full(usize),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Held {
    pub(super) frame: Frame,
    pub(super) source: Source,
    pub(super) input: Input,
}

/// What a saved state has of [`Inputs`].
#[derive(Debug, Default)]
pub(super) struct SavedInputs {
    pub(super) held: Vec<Held>,
    pub(super) unconfirmed: Frame,
    pub(super) corrected: Option<Frame>,
}

/// What a host believes each frame's inputs to be. A change to a frame that has run makes the next step
/// roll back to it. No call allocates, but for one that gives a command for the first time.
#[derive(Debug)]
pub struct Inputs {
    content: Arc<Content>,
    /// By frame, then by source, and then in the order given.
    pub(super) held: VecDeque<Held>,
    room: usize,
    window: u32,
    /// The first frame that has never begun. After a rewind it is ahead of the battle.
    pub(super) frontier: Frame,
    /// The first frame that the caller has not confirmed.
    pub(super) unconfirmed: Frame,
    /// The earliest frame whose inputs have changed since it ran.
    pub(super) corrected: Option<Frame>,
}

impl Inputs {
    pub(super) fn new(content: Arc<Content>, room: usize, window: u32) -> Self {
        let held = VecDeque::with_capacity(room);
        Self { content, held, room, window, frontier: Frame(0), unconfirmed: Frame(0), corrected: None }
    }

    /// The first frame that has never run. An input for an earlier one is late.
    #[inline]
    pub fn next_frame(&self) -> Frame {
        self.frontier
    }

    /// Adds an input to a frame, after those that its source has there.
    pub fn add(&mut self, frame: Frame, source: impl Into<Source>, input: Input) -> Result<(), InputError> {
        let source = source.into();
        let end = self.places(frame, source).end;
        self.splice(end..end, frame, source, &[input])
    }

    /// Makes these all of a source's inputs for a frame, in place of a prediction. If that was right,
    /// nothing rolls back.
    pub fn correct(
        &mut self,
        frame: Frame,
        source: impl Into<Source>,
        inputs: &[Input],
    ) -> Result<(), InputError> {
        let source = source.into();
        self.splice(self.places(frame, source), frame, source, inputs)
    }

    /// Promises that no input of this frame or an earlier one will change. Sound that waits for that
    /// plays on the next tick. It is optional: a frame is final anyway once it leaves the window.
    pub fn confirm(&mut self, frame: Frame) {
        self.unconfirmed = self.unconfirmed.max(frame + 1);
    }

    /// Whether one more frame would push an unconfirmed one out of the window. A peer then calls
    /// [`Host::wait`](super::Host::wait) in place of a tick.
    pub fn must_wait(&self) -> bool {
        self.frontier >= self.unconfirmed + self.window
    }

    fn places(&self, frame: Frame, source: Source) -> Range<usize> {
        let start = self.held.partition_point(|held| (held.frame, held.source) < (frame, source));
        start..self.held.partition_point(|held| (held.frame, held.source) <= (frame, source))
    }

    fn splice(
        &mut self,
        old: Range<usize>,
        frame: Frame,
        source: Source,
        new: &[Input],
    ) -> Result<(), InputError> {
        if self.frontier.since(frame) > self.window {
            return Err(InputError::TooLate { frame, window: self.window });
        }
        if self.held.range(old.clone()).map(|held| &held.input).eq(new) {
            return Ok(());
        }
        if frame < self.unconfirmed {
            return Err(InputError::Confirmed(frame));
        }
        if self.held.len() - old.len() + new.len() > self.room {
            return Err(InputError::Full(self.room));
        }
        self.held.drain(old.clone());
        for (place, &input) in (old.start..).zip(new) {
            self.content.prepare(&input);
            self.held.insert(place, Held { frame, source, input });
        }
        if frame < self.frontier {
            self.corrected = Some(self.corrected.map_or(frame, |earliest| earliest.min(frame)));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn of(&self, frame: Frame) -> impl Iterator<Item = &Input> {
        let first = self.held.partition_point(|held| held.frame < frame);
        let onwards = (first..).map_while(|place| self.held.get(place));
        onwards.take_while(move |held| held.frame == frame).map(|held| &held.input)
    }

    #[inline]
    pub(super) fn forget_before(&mut self, frame: Frame) {
        while self.held.pop_front_if(|held| held.frame < frame).is_some() {}
    }

    /// Starts again with only these inputs, and with this frame as the next.
    pub(super) fn restart(&mut self, frontier: Frame, mut held: Vec<Held>) {
        held.sort_by_key(|held| (held.frame, held.source));
        held.iter().for_each(|held| self.content.prepare(&held.input));
        self.held.clear();
        self.held.extend(held);
        (self.frontier, self.unconfirmed, self.corrected) = (frontier, Frame(0), None);
    }
}
