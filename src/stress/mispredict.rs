//! What a bad connection does to a list of inputs.

use lux_audio_sim::ledger::MAX_DRIFT;
use lux_battle::Input;
use lux_core::{Frame, Side};

use crate::dice::Dice;
use crate::scenario::TimedInput;

/// A wrong guess that follows an input comes within this many frames, while its move still sounds.
const AFTERMATH: u32 = 30;

/// Apart from those, there is one wrong guess in about this many frames, or in each window if that is longer.
const STRAY_SPACING: u32 = 16;

/// The longest hitstop that is guessed wrongly.
const MAX_HITSTOP: u32 = 8;

struct Guesser {
    dice: Dice,
    depth: u32,
    last_correction: Frame,
    inputs: Vec<TimedInput>,
}

/// The same true inputs, half of them late, among wrong predictions. Each is corrected within `depth`
/// frames, and before `last_correction` has run.
pub(super) fn inputs(given: &[TimedInput], seed: u64, depth: u32, last_correction: Frame) -> Vec<TimedInput> {
    let mut guesser = Guesser { dice: Dice::new(seed), depth, last_correction, inputs: Vec::new() };
    for &timed in given {
        if timed.late.is_none() && timed.retracted.is_none() && guesser.dice.one_in(2) {
            guesser.delay(timed);
        } else {
            guesser.inputs.push(timed);
        }
        if guesser.dice.one_in(2) {
            let frame = timed.frame + guesser.dice.below(AFTERMATH);
            guesser.guess_anything(frame, given);
        }
    }
    for _ in 0..=last_correction.0 / STRAY_SPACING.max(depth) {
        let frame = Frame(guesser.dice.below(last_correction.0));
        guesser.guess_anything(frame, given);
    }
    guesser.inputs
}

impl Guesser {
    /// An input arrives late, and half the time was expected a few frames off, near enough to keep its
    /// voices or just too far.
    fn delay(&mut self, timed: TimedInput) {
        let late = self.correction(timed.frame);
        self.inputs.push(TimedInput { late, ..timed });
        if self.dice.one_in(2) {
            let shift = 1 + self.dice.below(MAX_DRIFT + 1);
            let frame = if self.dice.one_in(2) { timed.frame + shift } else { timed.frame - shift };
            self.guess(frame, timed.input);
        }
    }

    /// A move that was never played, or a hit or a cancel that never came.
    fn guess_anything(&mut self, frame: Frame, given: &[TimedInput]) {
        let side = if self.dice.one_in(2) { Side::P1 } else { Side::P2 };
        let input = match (self.dice.pick(given), self.dice.below(4)) {
            (Some(timed), 0 | 1) => timed.input,
            (_, 2) => Input::Stop { side },
            _ => Input::Hitstop { side, frames: 1 + self.dice.below(MAX_HITSTOP) },
        };
        self.guess(frame, input);
    }

    fn guess(&mut self, frame: Frame, input: Input) {
        if let retracted @ Some(_) = self.correction(frame) {
            self.inputs.push(TimedInput { retracted, ..TimedInput::on(frame, input) });
        }
    }

    /// How long the truth about a frame takes to arrive, unless the run is nearly over.
    fn correction(&mut self, frame: Frame) -> Option<u32> {
        let longest = self.depth.min(self.last_correction.since(frame));
        (longest > 0).then(|| 1 + self.dice.below(longest))
    }
}
