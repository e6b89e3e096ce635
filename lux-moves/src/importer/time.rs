//! Times as scripts write them: a frame number, or an offset from a point of the move.

use super::horizon::Line;

const FIRST_CODE: i32 = 0x6000;
const THIS_FRAME: i32 = 0x7FFF;
/// An offset runs from this far below its base to one less above it.
const REACH: i32 = 0x100;

/// Where a run stands in its move.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    pub frame: i32,
    pub length: i32,
}

impl Clock {
    pub fn now(self) -> Line {
        Line { now: self.frame, drift: 1 }
    }

    /// The frame that `time` means, if it is a time at all.
    pub fn resolve(self, time: i16) -> Option<Line> {
        let time = i32::from(time);
        let base = (time + REACH) & !(2 * REACH - 1);
        let (origin, drift) = match base {
            _ if time < FIRST_CODE => return Some(Line::steady(time)),
            _ if time == THIS_FRAME => return Some(self.now()),
            0x7400 => (0, 0),
            0x7600 => (self.length, 0),
            0x7800 => (self.frame, 1),
            0x7A00 => (self.length - self.frame, -1),
            0x7C00 => (self.frame + 1, 1),
            _ => return None,
        };
        Some(Line { now: origin + time - base, drift })
    }
}
