use lux_core::Frame;
use serde::Deserialize;

use crate::Input;

/// An input, its frame, and when the host learns the truth about it.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TimedInput {
    /// The frame whose step takes it.
    pub frame: Frame,
    /// It is unknown until the host is about to run this many frames later, which forces a rollback.
    pub late: Option<u32>,
    /// It is a wrong prediction, believed until the host is about to run this many frames later.
    pub retracted: Option<u32>,
    /// The input.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(flatten))]
    pub input: Input,
}

impl TimedInput {
    /// A true input that is known in time.
    pub fn on(frame: Frame, input: Input) -> Self {
        Self { frame, late: None, retracted: None, input }
    }

    /// The depth of the rollback that learning the truth about it forces; 0 for none.
    pub fn correction_depth(&self) -> u32 {
        self.late.max(self.retracted).unwrap_or(0)
    }

    /// Whether a host believes it once it has begun every frame before `frontier`.
    #[inline]
    fn is_believed(&self, frontier: Frame) -> bool {
        let has_reached = |delay| self.frame + delay < frontier;
        self.late.is_none_or(has_reached) && !self.retracted.is_some_and(has_reached)
    }
}

/// A run's inputs, by frame and then in the order given.
#[derive(Debug, Clone)]
pub(super) struct InputLog {
    inputs: Vec<TimedInput>,
    /// When the host learns of a mistake, and the frame that had it. The soonest is first.
    corrections: Vec<(Frame, Frame)>,
    learned: usize,
}

/// Remembers where the last frame's inputs were, since the next frame's are close by.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct InputCursor(usize);

impl InputLog {
    /// With this frontier, the host believes the true inputs and no others.
    pub(super) const HINDSIGHT: Frame = Frame(u32::MAX);

    pub(super) fn new(inputs: &[TimedInput]) -> Self {
        let mut inputs = inputs.to_vec();
        inputs.sort_by_key(|input| input.frame);
        let mispredicted = inputs.iter().filter(|input| input.correction_depth() > 0);
        let mut corrections: Vec<_> =
            mispredicted.map(|input| (input.frame + input.correction_depth(), input.frame)).collect();
        corrections.sort_unstable();
        Self { inputs, corrections, learned: 0 }
    }

    pub(super) fn has_corrections(&self) -> bool {
        !self.corrections.is_empty()
    }

    /// A cursor that is already at `frame`.
    pub(super) fn cursor_at(&self, frame: Frame) -> InputCursor {
        InputCursor(self.inputs.partition_point(|input| input.frame < frame))
    }

    /// The most inputs that any one frame has.
    pub(super) fn most_in_a_frame(&self) -> usize {
        self.inputs.chunk_by(|a, b| a.frame == b.frame).map(<[_]>::len).max().unwrap_or(0)
    }

    /// The inputs of `frame` as the host knows them once it has begun every frame before `frontier`.
    #[inline]
    pub(super) fn believed(
        &self,
        cursor: &mut InputCursor,
        frame: Frame,
        frontier: Frame,
    ) -> impl Iterator<Item = &Input> {
        while cursor.0 > 0 && self.inputs[cursor.0 - 1].frame >= frame {
            cursor.0 -= 1;
        }
        while self.inputs.get(cursor.0).is_some_and(|input| input.frame < frame) {
            cursor.0 += 1;
        }
        let of_frame = self.inputs[cursor.0..].iter().take_while(move |input| input.frame == frame);
        of_frame.filter(move |input| input.is_believed(frontier)).map(|input| &input.input)
    }

    /// Learns all that is due when `frame` is about to run, and says how deep a rollback that needs.
    #[inline]
    pub(super) fn learn(&mut self, frame: Frame) -> u32 {
        let mut depth = 0;
        while let Some(&(_, wrong)) = self.corrections.get(self.learned).filter(|(due, _)| *due <= frame) {
            depth = depth.max(frame.since(wrong));
            self.learned += 1;
        }
        depth
    }

    /// Knows just what a host does that has begun every frame before `frontier`.
    pub(super) fn seek(&mut self, frontier: Frame) {
        self.learned = self.corrections.partition_point(|(due, _)| *due < frontier);
    }
}
