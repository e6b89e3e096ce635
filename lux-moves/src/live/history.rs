//! What a fighter remembers of its pad, and the tests that scripts make of that.

use bytemuck::{Pod, Zeroable};

use crate::pad::Pad;

/// A stretch of steps with one direction.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stretch {
    /// A numpad digit.
    pub direction: u8,
    pub steps: u8,
}

/// Counts of steps stop at 255.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct History {
    pub pad: Pad,
    /// What is held now and was not on the step before.
    pub new: Pad,
    /// For each button, the steps for which it has been held, with this one.
    held_for: [u8; 4],
    /// For each button, the steps since its last press, which is 0 on the step of the press.
    since_press: [u8; 4],
    /// The newest first.
    pub directions: [Stretch; 15],
}

impl History {
    pub const AT_REST: Self = Self {
        pad: Pad::NEUTRAL,
        new: Pad::NEUTRAL,
        held_for: [0; _],
        since_press: [u8::MAX; _],
        directions: [Stretch { direction: 5, steps: u8::MAX }; _],
    };

    pub fn push(&mut self, pad: Pad) {
        (self.pad, self.new) = (pad, Pad::from_bits(pad.bits() & !self.pad.bits()));
        for (bit, (held_for, since_press)) in self.held_for.iter_mut().zip(&mut self.since_press).enumerate()
        {
            let button = Pad::from_bits(1 << bit);
            *held_for = if pad.has(button) { held_for.saturating_add(1) } else { 0 };
            *since_press = if self.new.has(button) { 0 } else { since_press.saturating_add(1) };
        }
        if self.directions[0].direction != pad.direction() {
            self.directions.rotate_right(1);
            self.directions[0] = Stretch { direction: pad.direction(), steps: 0 };
        }
        self.directions[0].steps = self.directions[0].steps.saturating_add(1);
    }

    pub fn holds(&self, pattern: i16) -> bool {
        buttons_match(pattern, self.pad.buttons().bits())
    }

    pub fn pressed_within(&self, pattern: i16, steps: i16) -> bool {
        buttons_match(pattern, those(self.since_press, |since| since < steps.min(u8::MAX.into())))
    }

    /// The game looks at this step and at the step `steps` before it, and refuses a count below 2.
    pub fn has_held(&self, pattern: i16, steps: i16) -> bool {
        steps > 1 && buttons_match(pattern, those(self.held_for, |held| held > steps.min(254)))
    }
}

fn those(counts: [u8; 4], test: impl Fn(i16) -> bool) -> u8 {
    counts.iter().rev().fold(0, |bits, count| bits << 1 | u8::from(test((*count).into())))
}

/// A pattern's low byte asks for any of its buttons, and the next for all of its own.
fn buttons_match(pattern: i16, buttons: u8) -> bool {
    match pattern.to_be_bytes() {
        [0x80, 0] => buttons == 0,
        [0x80, 1] => buttons != 0,
        [0x80, 2] => true,
        [all, any] => buttons & all == all & 0xF && (any & 0x2F == 0 || buttons & any != 0),
    }
}

/// Whether `pad` meets a clause. Its top four bits say in which of four codes it names a direction.
pub fn meets(pad: Pad, clause: i16) -> bool {
    /// The numpad digit of each id, for a pad turned so that forward is up.
    const TURNED: [u8; 10] = [5, 7, 4, 1, 8, 5, 2, 9, 6, 3];
    let (code, value) = (clause.cast_unsigned() >> 12, clause.cast_unsigned() & 0xFFF);
    let stick = pad.bits() >> 4;
    match (code, value) {
        (1 | 2, 5) => true,
        (1 | 2, 10) => pad.direction() != 5,
        (1, id) => TURNED.get(usize::from(id)) == Some(&pad.direction()),
        (2, 0) => pad.direction() == 5,
        (2, digit) => u16::from(pad.direction()) == digit,
        // Down, up, back and forward, from bit 0.
        (3, mask) => u16::from(stick >> 2 | (stick & 2) << 1 | (stick & 1) << 3) & mask != 0,
        (4, mask) => u16::from(stick) & mask != 0,
        _ => buttons_match(clause, pad.buttons().bits()),
    }
}
