//! A command as pad states in time, small enough for a battle to hold.

use bytemuck::{Pod, Zeroable};

use crate::live::fighter::{Fighter, Gauge};
use crate::notation::Start;
use crate::pad::Pad;
use crate::stored::stored_as_bytes;

const BACK_TURNED: u8 = 1;
const SOUL_CHARGED: u8 = 2;
/// The frames of a soul charge that a command gives itself.
const SOUL_CHARGE_FRAMES: i16 = 600;

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Span {
    pad: Pad,
    steps: u8,
}

/// The presses of a command that are still to come. The default has none.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Presses {
    spans: [Span; 64],
    at: u8,
    /// What no presses can bring about for every fighter, and so is simply made true.
    setup: u8,
}

stored_as_bytes!(Presses);

impl Default for Presses {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Presses {
    /// One pad state a step. Those past the 64th change are left out.
    pub(crate) fn new(start: Start, pads: &[Pad]) -> Self {
        let setup =
            (u8::from(start.back_turned) * BACK_TURNED) | (u8::from(start.soul_charged) * SOUL_CHARGED);
        let mut presses = Self { setup, ..Self::default() };
        let spans = pads.chunk_by(Pad::eq).flat_map(|span| span.chunks(u8::MAX.into()));
        for (to, from) in presses.spans.iter_mut().zip(spans) {
            *to = Span { pad: from[0], steps: from.len() as u8 };
        }
        presses
    }

    /// Whether every press has been made.
    pub fn is_done(&self) -> bool {
        self.spans.get(usize::from(self.at)).is_none_or(|span| span.steps == 0)
    }

    /// The pad for this step, or `None` once it is done. Pass `time_passes` as false in hitstop, and the
    /// presses wait with the fighter. The first call turns the fighter round for `BT` and charges it for `SC`.
    pub fn next(&mut self, fighter: &mut Fighter, time_passes: bool) -> Option<Pad> {
        let setup = std::mem::take(&mut self.setup);
        if setup & BACK_TURNED != 0 {
            fighter.set_back_turned(true);
        }
        if setup & SOUL_CHARGED != 0 {
            fighter.set_gauge(Gauge::SoulCharge, SOUL_CHARGE_FRAMES);
        }
        let span = self.spans.get_mut(usize::from(self.at)).filter(|span| span.steps > 0)?;
        if !time_passes {
            return Some(fighter.pad());
        }
        span.steps -= 1;
        self.at += u8::from(span.steps == 0);
        Some(span.pad)
    }
}
