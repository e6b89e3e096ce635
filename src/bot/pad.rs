//! How a bot plays a move file: through the pad, at the pace of a person's hands.

use lux_moves::{Fighter, Pad};

use crate::dice::Dice;

/// Each as often as it is used. 5 is none.
const ATTACK_DIRECTIONS: [u8; 14] = [5, 5, 5, 5, 5, 6, 6, 3, 3, 2, 2, 1, 4, 8];
const WALKS: [u8; 6] = [6, 6, 4, 4, 2, 8];
const BUTTONS: [Pad; 3] = [Pad::A, Pad::B, Pad::K];
/// The two-button attacks, the throw and the Reversal Edge.
const CHORDS: [Pad; 4] = [Pad::A.with(Pad::B), Pad::B.with(Pad::K), Pad::A.with(Pad::G), Pad::B.with(Pad::G)];
const SUPER: Pad = Pad::A.with(Pad::B).with(Pad::K);
/// How long it waits for a move to end, in frames. Some stances last until a press.
const PATIENCE: u32 = 45;

/// What its hands do when the present pad has been held long enough.
#[derive(Debug, Clone, Copy, Default)]
enum Next {
    #[default]
    Choose,
    /// The next direction of a quarter circle.
    Roll,
    Press,
    Release,
    /// Another press of the string, or not.
    FollowUp,
    /// Guard or a direction, ahead of being free to use it, and too late to cancel the attack.
    Ready,
    /// The same pad for up to this many frames, while the move runs.
    Recover(u32),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Hands {
    pad: Pad,
    frames_left: u32,
    next: Next,
}

impl Hands {
    /// The pad for the next frame, if it is another than before.
    #[inline]
    pub(super) fn play(&mut self, own: &Fighter, other: &Fighter, dice: &mut Dice) -> Option<Pad> {
        self.frames_left = self.frames_left.saturating_sub(1);
        if self.frames_left > 0 {
            return None;
        }
        let (pad, (least, most), next) = self.decide(own, other, dice);
        (self.frames_left, self.next) = (least + dice.below(most - least + 1), next);
        (std::mem::replace(&mut self.pad, pad) != pad).then_some(pad)
    }

    /// A pad, the fewest and the most frames to hold it, and what follows.
    fn decide(&self, own: &Fighter, other: &Fighter, dice: &mut Dice) -> (Pad, (u32, u32), Next) {
        match self.next {
            Next::Roll if self.pad.direction() == 2 => (towards(3), (2, 3), Next::Roll),
            Next::Roll => (towards(6), (1, 2), Next::Press),
            Next::Press => {
                let held = if dice.one_in(8) { (25, 55) } else { (4, 7) };
                (self.pad.with(buttons(dice)), held, Next::Release)
            }
            Next::Release => (Pad::NEUTRAL, (5, 12), Next::FollowUp),
            Next::FollowUp if dice.below(5) < 2 => (pick(&BUTTONS, dice), (4, 7), Next::Release),
            Next::FollowUp => (Pad::NEUTRAL, (10, 20), Next::Ready),
            Next::Ready if dice.one_in(2) => (Pad::G, (4, 8), Next::Recover(PATIENCE)),
            Next::Ready => (towards(pick(&WALKS, dice)), (4, 8), Next::Recover(PATIENCE)),
            Next::Recover(left @ 1..) if !own.has_recovered() => (self.pad, (1, 1), Next::Recover(left - 1)),
            Next::Recover(_) | Next::Choose => choose(other, dice),
        }
    }
}

fn choose(other: &Fighter, dice: &mut Dice) -> (Pad, (u32, u32), Next) {
    let is_threatened = !other.has_recovered();
    match dice.below(if is_threatened { 20 } else { 14 }) {
        0..6 => (towards(pick(&ATTACK_DIRECTIONS, dice)), (1, 4), Next::Press),
        6 if dice.one_in(3) => (towards(2), (2, 3), Next::Roll),
        // An attack out of a run.
        6 => (towards(pick(&WALKS, dice)), (20, 35), Next::Press),
        7..11 => (towards(pick(&WALKS, dice)), (10, 32), Next::Choose),
        11 => (Pad::NEUTRAL, (8, 30), Next::Choose),
        _ => (towards(if dice.one_in(4) { 2 } else { 5 }).with(Pad::G), (12, 36), Next::Choose),
    }
}

fn buttons(dice: &mut Dice) -> Pad {
    match dice.below(32) {
        0 => SUPER,
        1..8 => pick(&CHORDS, dice),
        _ => pick(&BUTTONS, dice),
    }
}

fn towards(digit: u8) -> Pad {
    Pad::NEUTRAL.towards(digit)
}

fn pick<T: Copy + Default>(choices: &[T], dice: &mut Dice) -> T {
    dice.pick(choices).copied().unwrap_or_default()
}
