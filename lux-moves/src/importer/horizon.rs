//! Proves for how many frames a run will repeat itself, so that those frames need not be run.
//!
//! Every value carries its drift: what it would gain if the same instructions ran one frame later.
//! Only the frame number starts with any, and sums, differences and multiples keep it exact. A test
//! of a drifting value brings the horizon in to the first frame on which it would come out otherwise.
//! Any other use of one, and any change to what outlives the run, brings it in to the next frame.
//! So up to the horizon each run starts from the same state, takes the same path and has the same
//! effects, whatever the script.

use crate::instruction::Binary;

/// A script's value, which `n` frames later would be `now + n × drift`, wrapping.
/// Both halves are in one word, so that it moves as fast as a bare number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub struct Value(u32);

impl Value {
    #[inline]
    fn new(now: i16, drift: i16) -> Self {
        Self(u32::from(now.cast_unsigned()) | u32::from(drift.cast_unsigned()) << 16)
    }

    #[inline]
    pub fn steady(now: impl Into<i16>) -> Self {
        Self::new(now.into(), 0)
    }

    #[inline]
    pub fn is_steady(self) -> bool {
        self.drift() == 0
    }

    #[inline]
    fn now(self) -> i16 {
        self.0 as i16
    }

    #[inline]
    fn drift(self) -> i16 {
        (self.0 >> 16) as i16
    }
}

/// Like a [`Value`], but wide enough never to wrap.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub now: i32,
    pub drift: i32,
}

impl Line {
    pub fn steady(now: i32) -> Self {
        Self { now, drift: 0 }
    }

    pub fn wrapped(self) -> Value {
        Value::new(self.now as i16, self.drift as i16)
    }
}

/// The number of frames, this one included, on which a run is sure to go as it has so far.
#[derive(Debug)]
pub struct Horizon(i32);

impl Horizon {
    /// A horizon beyond the end of any move.
    pub const OPEN: Self = Self(i32::MAX);

    pub fn frames(&self) -> i32 {
        self.0
    }

    /// The number in `value`, for a use whose outcome on later frames is not tracked.
    #[inline]
    pub fn read(&mut self, value: Value) -> i16 {
        self.close_if(!value.is_steady());
        value.now()
    }

    /// Gives up on later frames if `condition` holds.
    #[inline]
    pub fn close_if(&mut self, condition: bool) {
        if condition {
            self.0 = 1;
        }
    }

    #[inline]
    pub fn limit(&mut self, frames: i32) {
        self.0 = self.0.min(frames);
    }

    #[inline]
    pub fn is_zero(&mut self, value: Value) -> bool {
        self.apply(Binary::Equal, value, Value::default()).now() != 0
    }

    #[inline(always)]
    pub fn apply(&mut self, operation: Binary, left: Value, right: Value) -> Value {
        let steady = left.is_steady() && right.is_steady();
        let drift = if steady { 0 } else { self.drift_of(operation, left, right) };
        Value::new(operation.apply(left.now().into(), right.now().into()) as i16, drift)
    }

    #[cold]
    fn drift_of(&mut self, operation: Binary, left: Value, right: Value) -> i16 {
        use Binary::*;
        match operation {
            Add => return left.drift().wrapping_add(right.drift()),
            Subtract => return left.drift().wrapping_sub(right.drift()),
            Multiply if left.drift() == 0 => return left.now().wrapping_mul(right.drift()),
            Multiply if right.drift() == 0 => return left.drift().wrapping_mul(right.now()),
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => {
                let (left, right) = (self.until_it_wraps(left), self.until_it_wraps(right));
                self.compare(operation, left, right);
            }
            _ => self.close_if(true),
        }
        0
    }

    fn until_it_wraps(&mut self, value: Value) -> Line {
        let line = Line { now: value.now().into(), drift: value.drift().into() };
        let edge = i32::from(if line.drift > 0 { i16::MAX } else { i16::MIN });
        if let Some(frames_inside) = (edge - line.now).checked_div(line.drift) {
            self.limit(frames_inside + 1);
        }
        line
    }

    /// Applies one of the six comparisons.
    #[inline(always)]
    pub fn compare(&mut self, comparison: Binary, left: Line, right: Line) -> bool {
        let (gap, drift) = (left.now - right.now, left.drift - right.drift);
        let holds_after = |frames: i32| comparison.apply(gap + frames * drift, 0) != 0;
        let holds = holds_after(0);
        // The gap changes sign once at most: it reaches 0 on one frame, or has passed it by the next.
        if let Some(meeting) = (-gap).checked_div(drift) {
            let change = if meeting > 0 && holds_after(meeting) != holds { meeting } else { meeting + 1 };
            if change > 0 && holds_after(change) != holds {
                self.limit(change);
            }
        }
        holds
    }
}
