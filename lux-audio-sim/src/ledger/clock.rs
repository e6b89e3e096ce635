//! Where the game is in time, as far as its steps tell.

use lux_core::{Frame, StepKind};

#[derive(Debug, Clone)]
pub(super) struct Clock {
    /// The step being run, or else the last one.
    pub frame: Frame,
    pub kind: StepKind,
    pub in_step: bool,
    /// The frame after that step.
    pub next: Frame,
    /// The value of `next` at which the rollback under way has caught up.
    caught_up_at: Frame,
    /// The first frame that a rollback can still change.
    pub unconfirmed: Frame,
    /// The first frame that the game can still come back to.
    pub floor: Frame,
    /// A ring of the frames whose one-shots were dropped, and must not burst out of a later rollback.
    silent: Box<[Option<Frame>]>,
}

impl Clock {
    pub fn new(frames_held: u32) -> Self {
        let start = Frame(0);
        Self {
            frame: start,
            kind: StepKind::Live,
            in_step: false,
            next: start,
            caught_up_at: start,
            unconfirmed: start,
            floor: start,
            silent: vec![None; frames_held as usize].into(),
        }
    }

    pub fn reset(&mut self) {
        let mut silent = std::mem::take(&mut self.silent);
        silent.fill(None);
        *self = Self { silent, ..Self::new(0) };
    }

    /// Notes a step that does not follow the last one.
    pub fn jump(&mut self, frame: Frame, kind: StepKind) {
        if self.next == Frame(0) {
            // What was heard before the first step is unknown.
            (self.unconfirmed, self.floor) = (frame, frame);
        }
        if kind == StepKind::Resimulated {
            let is_nested = self.kind == kind;
            self.caught_up_at = if is_nested { self.caught_up_at.max(self.next) } else { self.next };
        }
    }

    #[inline]
    pub fn begin(&mut self, frame: Frame, kind: StepKind) {
        (self.frame, self.kind, self.in_step, self.next) = (frame, kind, true, frame + 1);
        match kind {
            StepKind::Skipped => self.silence(),
            StepKind::Revisited => self.silent[self.slot(frame)] = None,
            StepKind::Live | StepKind::Resimulated => {}
        }
    }

    /// The first frame that has not been run to its end.
    #[inline]
    pub fn completed(&self) -> Frame {
        if self.in_step { self.frame } else { self.next }
    }

    /// Whether a call made now falls on a frame that the ledger holds.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.in_step && self.frame >= self.floor
    }

    /// Whether a call made now is one that the player sees for the first time.
    #[inline]
    pub fn is_live(&self) -> bool {
        !self.in_step || self.kind == StepKind::Live
    }

    /// Whether no step and no rollback is under way.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        !self.in_step && (self.kind != StepKind::Resimulated || self.next >= self.caught_up_at)
    }

    /// Whether the last step is the one on the screen.
    #[inline]
    pub fn is_shown(&self) -> bool {
        matches!(self.kind, StepKind::Live | StepKind::Revisited)
    }

    /// Marks the present frame as one whose one-shots are not to be started late.
    pub fn silence(&mut self) {
        self.silent[self.slot(self.frame)] = Some(self.frame);
    }

    pub fn is_silent(&self, frame: Frame) -> bool {
        self.silent[self.slot(frame)] == Some(frame)
    }

    fn slot(&self, frame: Frame) -> usize {
        frame.0 as usize % self.silent.len()
    }
}
