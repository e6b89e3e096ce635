//! Works out from a step's frame and kind where in the match it is.
//!
//! The game's counter returns to 0 with each round and may wrap, and a rollback may cross that point.
//! So the clock keeps the stretches over which the counter ran on, and looks a frame up in them.

use lux_core::{Frame, StepKind};

use super::position::Position;
use crate::reserved::Reserved;

/// A call that cannot be honoured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misuse {
    /// The frame is older than the window and the rewind, was confirmed, or came before the first step.
    #[error("the ledger does not hold this frame; give it a larger window or rewind")]
    TooFarBack,
    /// A hidden step has more calls than there is room for.
    #[error("the ledger has no room for this call; give it more calls for each frame")]
    Full,
    /// A step begins inside another, or ends without having begun.
    #[error("the steps are not bracketed; end each step once, before the next begins")]
    Unbracketed,
}

/// One run of one frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The game's own number for it.
    pub frame: Frame,
    /// Why it runs.
    pub kind: StepKind,
    /// Its place in the match.
    pub position: Position,
    /// How often the frame counter has started over before it.
    pub round: u32,
    /// Whether it is recent enough to be compared with its earlier runs.
    pub is_held: bool,
    /// Whether play itself goes back to here, so that what came later has not happened.
    pub rewinds: bool,
}

impl Step {
    /// Whether it is the one on the screen.
    pub fn is_shown(self) -> bool {
        matches!(self.kind, StepKind::Live | StepKind::Revisited)
    }
}

/// From `position` on, the counter runs on from `frame`.
#[derive(Debug, Clone, Copy)]
struct Stretch {
    position: Position,
    frame: Frame,
    round: u32,
}

impl Stretch {
    fn frame_at(self, position: Position) -> Frame {
        let (after, before) = (position.since(self.position), self.position.since(position));
        Frame(self.frame.0.wrapping_add(after).wrapping_sub(before))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Clock {
    window: u32,
    rewind: u32,
    /// The oldest first. It is empty before the first step.
    stretches: Reserved<Stretch>,
    /// The step being run, or else the last one.
    pub step: Step,
    pub in_step: bool,
    /// Whether a new round was announced after that step began.
    is_reset: bool,
    /// Where play goes on once a rollback has caught up.
    pub head: Position,
    /// The first position that has never run.
    pub frontier: Position,
    /// The first position that a rollback can still change.
    pub unconfirmed: Position,
    /// The first position that the game can still come back to.
    pub floor: Position,
}

impl Clock {
    pub fn new(window: u32, rewind: u32) -> Self {
        let (frame, kind, first) = (Frame(0), StepKind::Live, Position::FIRST);
        Self {
            window,
            rewind,
            stretches: Reserved::new((window + rewind) as usize + 3),
            step: Step { frame, kind, position: first - 1, round: 0, is_held: true, rewinds: false },
            in_step: false,
            is_reset: true,
            head: first,
            frontier: first,
            unconfirmed: first,
            floor: first,
        }
    }

    /// The position after the last step.
    #[inline]
    pub fn next(&self) -> Position {
        self.step.position + 1
    }

    /// Whether no step and no rollback is under way.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        !self.in_step && self.next() >= self.head
    }

    /// The frame that the counter has at a position, as far as the steps have told.
    pub fn frame_at(&self, position: Position) -> Frame {
        self.stretch_at(position).map_or(Frame(0), |stretch| stretch.frame_at(position))
    }

    #[inline(always)]
    pub fn begin_step(&mut self, frame: Frame, kind: StepKind) -> Step {
        let next = self.next();
        let runs_on = !self.is_reset
            && frame.0 == self.step.frame.0.wrapping_add(1)
            && self.stretches.back().is_some_and(|last| last.position < next);
        let (position, round) = if runs_on { (next, self.step.round) } else { self.jump(frame, kind) };

        let is_rerun = kind == StepKind::Resimulated;
        let (is_held, rewinds) = (position >= self.floor, !is_rerun && position < self.head);
        self.step = Step { frame, kind, position, round, is_held, rewinds };
        self.head = if is_rerun { self.head.max(position + 1) } else { position + 1 };
        self.frontier = self.frontier.max(position + 1);
        (self.in_step, self.is_reset) = (true, false);
        self.step
    }

    /// Closes the step, and confirms the frames that have left the window.
    #[inline]
    pub fn end_step(&mut self) {
        self.in_step = false;
        self.confirm_before(self.next() - self.window);
    }

    /// Notes that the next frame begins a round.
    pub fn reset(&mut self) {
        self.is_reset = true;
    }

    /// Confirms up to the latest run of `frame`. It says nothing of frames that have not run to their end.
    pub fn confirm(&mut self, frame: Frame) {
        let completed = if self.in_step { self.step.position } else { self.next() };
        let is_held = |position: &Position| *position >= self.floor - self.window;
        let is_yet_to_come = (frame.0.wrapping_sub(self.step.frame.0) as i32) > 0;
        let found = self.find_back(frame).filter(is_held).or(is_yet_to_come.then_some(completed));
        if let Some(position) = found {
            self.confirm_before((position + 1).min(completed));
        }
    }

    #[inline]
    pub fn confirm_before(&mut self, position: Position) {
        self.unconfirmed = self.unconfirmed.max(position);
        self.floor = self.floor.max(position - self.rewind);
    }

    #[cold]
    fn jump(&mut self, frame: Frame, kind: StepKind) -> (Position, u32) {
        while self.stretches.get(1).is_some_and(|second| second.position <= self.floor) {
            self.stretches.pop_front();
        }
        let position = self.locate(frame, kind);
        let starts_round = self.is_reset && position == self.next();
        let is_known = self.stretch_at(position).is_some_and(|stretch| {
            stretch.frame_at(position) == frame && (!starts_round || stretch.position == position)
        });
        if !is_known && position >= self.floor {
            // This run disagrees with the last on where rounds begin, so the later stretches are void.
            self.stretches.retain(|stretch| stretch.position < position);
            let last = self.stretches.back().copied();
            if starts_round || last.is_none_or(|last| last.frame_at(position) != frame) {
                let round = last.map_or(self.step.round, |last| last.round.saturating_add(1));
                if !self.stretches.try_push(Stretch { position, frame, round }) {
                    self.stretches.pop_front();
                    self.stretches.push_back(Stretch { position, frame, round });
                }
            }
        }
        (position, self.stretch_at(position).map_or(0, |stretch| stretch.round))
    }

    fn locate(&self, frame: Frame, kind: StepKind) -> Position {
        let (last, next) = (self.step, self.next());
        let is_behind = next < self.frontier;
        let follows = frame.0 == last.frame.0.wrapping_add(1) || is_behind && self.frame_at(next) == frame;
        let is_rerunning = last.kind == StepKind::Resimulated;
        let begins_round = match kind {
            StepKind::Live | StepKind::Skipped => self.is_reset,
            // A rollback to the first frame of a round may run that round's `reset` again first.
            StepKind::Resimulated => next < self.head && (self.is_reset || frame.0 == 0 && last.frame.0 != 0),
            StepKind::Revisited => self.is_reset && is_behind,
        };
        if self.stretches.is_empty() || follows || begins_round && frame.0 == 0 {
            return next;
        }
        let back = self.find_back(frame).filter(|_| kind != StepKind::Live);
        let is_rerun_of_reset = begins_round && kind == StepKind::Resimulated;
        let held = back.filter(|&position| position >= self.floor && !is_rerun_of_reset);
        // A counter that runs ahead has left frames out, unless it has started over.
        let ahead = self
            .find_ahead(frame)
            .filter(|&position| !begins_round && frame.0 != 0 || position <= self.frontier);
        let may_start_over = begins_round || frame.0 == 0 && (kind == StepKind::Skipped || is_rerunning);
        let too_old = back.filter(|_| !may_start_over);
        let unknown =
            (kind != StepKind::Live && frame < last.frame && !may_start_over).then(|| self.floor - 1);
        held.or(ahead).or(too_old).or(unknown).unwrap_or(next)
    }

    /// The latest position with this frame, up to the last step's.
    fn find_back(&self, frame: Frame) -> Option<Position> {
        let mut end = self.step.position;
        for (index, stretch) in self.stretches.iter().enumerate().rev() {
            if stretch.position > end && index > 0 {
                continue;
            }
            let distance = stretch.frame_at(end).0.wrapping_sub(frame.0);
            // The oldest stretch also stands for what came before it.
            if distance <= end.since(stretch.position) || index == 0 && distance <= i32::MAX as u32 {
                return Some(end - distance);
            }
            end = stretch.position - 1;
        }
        None
    }

    /// The first position with this frame after the last step's.
    fn find_ahead(&self, frame: Frame) -> Option<Position> {
        self.stretches.iter().enumerate().find_map(|(index, stretch)| {
            let start = if index == 0 { self.next() } else { stretch.position.max(self.next()) };
            let distance = frame.0.wrapping_sub(stretch.frame_at(start).0);
            let room =
                self.stretches.get(index + 1).map_or(i32::MAX as u32, |after| after.position.since(start));
            (distance < room).then(|| start + distance)
        })
    }

    fn stretch_at(&self, position: Position) -> Option<Stretch> {
        let mut stretches = self.stretches.iter().rev();
        stretches.find(|stretch| stretch.position <= position).or(self.stretches.front()).copied()
    }
}
