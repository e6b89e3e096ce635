//! The calls that going back took off the timeline, and that the new run has not made again.

use std::ops::Range;

use lux_core::Frame;

use super::bounded::Bounded;
use super::key::Scope;
use super::{Handle, Key, MAX_DRIFT, Sound};

/// A start that was let through.
#[derive(Debug, Clone, Copy)]
pub(super) struct UndoneStart {
    pub frame: Frame,
    pub sound: Sound,
    pub was_muted: bool,
    pub is_over: bool,
    pub state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// It may still turn up.
    Awaited,
    /// It did not, but it was too late to take it back. It is kept in case a later rollback does
    /// bring it, so that it is not played twice.
    Gone,
    /// As `Gone`, but a cancel was sent, which may have come too late.
    Cancelled,
}

/// Both lists have the latest frame first: the new run uses them up from the end.
#[derive(Debug, Clone)]
pub(super) struct Undone {
    starts: Bounded<UndoneStart>,
    stops: Bounded<(Frame, Scope)>,
    /// No start before this frame is awaited.
    awaited_from: Frame,
}

impl Undone {
    pub fn new(capacity: usize) -> Self {
        Self { starts: Bounded::new(2 * capacity), stops: Bounded::new(capacity), awaited_from: Frame(0) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.stops.is_empty()
    }

    pub fn clear(&mut self) {
        self.starts.clear();
        self.stops.clear();
    }

    /// Calls come latest first. Returns whether there was room.
    pub fn add_start(&mut self, start: UndoneStart) -> bool {
        self.awaited_from = self.awaited_from.min(start.frame);
        self.starts.insert(self.starts.partition_point(|other| other.frame >= start.frame), start)
    }

    /// Returns whether there was room.
    pub fn add_stop(&mut self, frame: Frame, scope: Scope) -> bool {
        self.stops.insert(self.stops.partition_point(|&(other, _)| other >= frame), (frame, scope))
    }

    /// Takes the first start of `key` on `frame`.
    #[inline]
    pub fn take_exact(&mut self, key: Key, frame: Frame) -> Option<UndoneStart> {
        self.take(frame, |start| start.sound.key == key)
    }

    /// Takes a start of `key` with a voice to hand on, `distance` frames before `frame` or else after it.
    pub fn take_moved(&mut self, key: Key, frame: Frame, distance: u32) -> Option<UndoneStart> {
        let fits = |start: &UndoneStart| {
            start.sound.key == key && !start.was_muted && start.state != State::Cancelled
        };
        let sides = [frame.0.checked_sub(distance), frame.0.checked_add(distance)];
        sides.into_iter().flatten().find_map(|near| self.take(Frame(near), fits))
    }

    /// Takes a stop whose frame has been run again.
    pub fn take_passed_stop(&mut self, completed: Frame) -> Option<Scope> {
        self.stops.pop_if(|(frame, _)| *frame < completed).map(|(_, scope)| scope)
    }

    /// Whether a stop of `key` lies ahead, on a frame that a rewind has yet to revisit.
    pub fn awaits_stop(&self, key: Key) -> bool {
        self.stops.iter().rev().any(|(_, scope)| scope.covers(key))
    }

    /// Gives up on the next start that cannot have moved to a frame still to be run.
    pub fn give_up(&mut self, completed: Frame) -> Option<UndoneStart> {
        let overdue = self.span(self.awaited_from..completed - MAX_DRIFT);
        let found = self.starts[overdue].iter_mut().rev().find(|start| start.state == State::Awaited);
        let Some(start) = found else {
            self.awaited_from = self.awaited_from.max(completed - MAX_DRIFT);
            return None;
        };
        (start.state, self.awaited_from) = (State::Gone, start.frame);
        Some(*start)
    }

    /// Notes that a voice was cancelled. If it surely was still playing, it counts as never heard.
    pub fn cancel(&mut self, frame: Frame, handle: Handle, is_sure: bool) {
        if !is_sure {
            self.find(frame, handle).into_iter().for_each(|start| start.state = State::Cancelled);
        } else {
            self.take(frame, |start| start.sound.handle == handle);
        }
    }

    pub fn find(&mut self, frame: Frame, handle: Handle) -> Option<&mut UndoneStart> {
        let on_frame = self.span(frame..frame + 1);
        self.starts[on_frame].iter_mut().find(|start| start.sound.handle == handle)
    }

    /// Forgets the starts that no frame from `floor` on can take over.
    pub fn forget_before(&mut self, floor: Frame) {
        while self.starts.pop_if(|start| start.frame + MAX_DRIFT < floor).is_some() {}
    }

    #[inline]
    fn take(&mut self, frame: Frame, fits: impl Fn(&UndoneStart) -> bool) -> Option<UndoneStart> {
        let index = self.span(frame..frame + 1).rev().find(|&index| fits(&self.starts[index]))?;
        Some(self.starts.remove(index))
    }

    #[inline]
    fn span(&self, frames: Range<Frame>) -> Range<usize> {
        let first = self.starts.partition_point(|start| start.frame >= frames.end);
        first..first + self.starts[first..].partition_point(|start| start.frame >= frames.start)
    }
}
