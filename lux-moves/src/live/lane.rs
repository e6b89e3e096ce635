//! A lane: one move in progress, its clock, and the move that is to follow.

use bytemuck::{Pod, Zeroable};

use crate::file::Length;
use crate::machine::ARGUMENTS;
use crate::move_id::MoveId;

/// In place of a move's id: none.
pub const NO_MOVE: u16 = 0xFFFF;
/// As a transition's target: the lane ends.
pub const END_LANE: u16 = 0xFFFD;
/// As one end of a frame test: no bound.
const OPEN: i16 = 0x7FFF;
/// Any time below this is a frame's number.
const FIRST_POINT: i16 = 0x6000;

/// A move as long as its animation lasts at least this long, and [`TAIL`] past any frame that it names.
const ANIMATION_FRAMES: f32 = 60.0;
const TAIL: f32 = 20.0;
/// Scripts write a frame like this one for "never".
const NEVER: i16 = 999;

/// One of a fighter's three lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LaneId {
    /// Lane 0: standing, guarding and moving.
    Stance,
    /// Lane 1: attacks, throws and reactions.
    Action,
    /// Lane 2, which no sample's scripts use.
    Extra,
}

impl LaneId {
    /// Every lane, in the order in which they run.
    pub const ALL: [Self; 3] = [Self::Stance, Self::Action, Self::Extra];

    /// The lane that a script names, counting from 1.
    pub(super) fn numbered(number: i16) -> Option<Self> {
        Self::ALL.get(usize::from(number.cast_unsigned().wrapping_sub(1))).copied()
    }
}

/// A change of move that a script has asked for.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Transition {
    pub entry_frame: f32,
    pub target: u16,
    /// The frame of the asking lane on which it is due.
    pub threshold: i16,
    pub from: u8,
    pub to: u8,
    /// Of one that is held back: whether it outlasts the move that asked for it.
    pub lasting: u16,
    pub arguments: [i16; ARGUMENTS],
}

impl Transition {
    pub const NONE: Self = Self::to(NO_MOVE, LaneId::Stance, 0.0);

    pub const fn to(target: u16, lane: LaneId, entry_frame: f32) -> Self {
        Self {
            entry_frame,
            target,
            threshold: 0,
            from: lane as u8,
            to: lane as u8,
            lasting: 0,
            arguments: [0; _],
        }
    }

    pub fn exists(&self) -> bool {
        self.target != NO_MOVE
    }

    pub fn source(&self) -> LaneId {
        LaneId::ALL[usize::from(self.from) % LaneId::ALL.len()]
    }

    pub fn destination(&self) -> LaneId {
        LaneId::ALL[usize::from(self.to) % LaneId::ALL.len()]
    }
}

/// Where a move stands, for its next run.
pub mod stage {
    /// It has had only its entry run, so its clock waits.
    pub const ENTERED: u8 = 0;
    pub const RUNNING: u8 = 1;
    /// Its clock has stopped at its length.
    pub const OVER: u8 = 2;
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Lane {
    pub frame: f32,
    /// The frame before the last step.
    pub previous: f32,
    pub entry_frame: f32,
    pub length: f32,
    pub speed: f32,
    pub target_speed: f32,
    /// The frames left in which to reach that.
    pub speed_frames: f32,
    pub id: u16,
    pub stage: u8,
    /// Whether `length` is a guess, which the script may correct.
    pub guessed: u8,
    pub queued: Transition,
    pub held: Transition,
}

impl Lane {
    pub const IDLE: Self = Self {
        frame: 0.0,
        previous: 0.0,
        entry_frame: 0.0,
        length: 0.0,
        speed: 1.0,
        target_speed: 1.0,
        speed_frames: 0.0,
        id: NO_MOVE,
        stage: stage::ENTERED,
        guessed: 0,
        queued: Transition::NONE,
        held: Transition::NONE,
    };

    pub fn current(&self) -> Option<MoveId> {
        (self.id != NO_MOVE).then_some(MoveId(self.id))
    }

    pub fn enter(&mut self, id: MoveId, length: Length, frame: f32) {
        let frame = frame.max(0.0);
        *self = Self {
            frame,
            previous: frame - 1.0,
            entry_frame: frame,
            length: match length {
                Length::Frames(frames) => frames.into(),
                Length::OfAnimation => ANIMATION_FRAMES.max(frame + TAIL),
            },
            id: id.0,
            guessed: (length == Length::OfAnimation).into(),
            held: if self.held.lasting != 0 { self.held } else { Transition::NONE },
            ..Self::IDLE
        };
    }

    pub fn advance(&mut self, time: f32) {
        if self.id == NO_MOVE || self.stage != stage::RUNNING {
            return;
        }
        if self.speed_frames > 0.0 {
            self.speed += (self.target_speed - self.speed) * (time / self.speed_frames).min(1.0);
            self.speed_frames -= time;
        }
        self.previous = self.frame;
        self.frame += time * self.speed;
        if self.frame > self.length || self.frame.is_nan() {
            (self.frame, self.stage) = (self.length, stage::OVER);
        }
    }

    pub fn set_speed(&mut self, speed: f32, frames: i16) {
        (self.target_speed, self.speed_frames) = (speed, frames.into());
        if frames < 1 {
            self.speed = speed;
        }
    }

    pub fn whole_frame(&self) -> i16 {
        self.frame as i16
    }

    /// Whether the script has already run on this whole frame, and the move goes on.
    pub fn is_repeating(&self) -> bool {
        self.previous >= f32::from(self.whole_frame()) && self.stage == stage::RUNNING
    }

    /// The first whole frame that the last step reached, or else the present one.
    pub fn first_frame_passed(&self) -> i16 {
        ((self.previous + 1.0) as i16).min(self.whole_frame())
    }

    /// The frame that a script means by `time`: a frame number, or an offset from a point of a move.
    /// Some points are those of `other`, which is lane 1 for lane 0, and lane 0 for the rest.
    #[inline(always)]
    pub fn resolve(&self, time: i16, other: &Self) -> f32 {
        let (lane, time) = match time {
            ..FIRST_POINT => return time.into(),
            FIRST_POINT..=0x6C00 => (other, i32::from(time) + 0x1000),
            _ => (self, i32::from(time)),
        };
        let point = (time + 0x100) & !0x1FF;
        let frame = match point {
            0x7400 => lane.entry_frame,
            0x7600 => lane.length,
            0x7800 => lane.frame,
            0x7A00 => lane.length - lane.frame,
            0x7C00 => lane.frame + lane.speed,
            _ => return 0.0,
        };
        frame + (time - point) as f32
    }

    /// Whether the last step covered the one time given, or any between the two.
    #[inline(always)]
    pub fn covers(&self, times: &[i16], other: &Self) -> bool {
        let (&[first @ last] | &[first, last]) = times else { return false };
        let bound = |time, open| match time {
            ..FIRST_POINT => time,
            OPEN => open,
            _ => self.resolve(time, other) as i16,
        };
        let first = bound(first, i16::MIN);
        first <= self.whole_frame() && first.max(self.first_frame_passed()) <= bound(last, i16::MAX)
    }

    /// A script that waits for a frame shows that its animation reaches it. Only the first frame's run
    /// counts, as scripts also work out frames from the length.
    pub fn learn_length(&mut self, times: &[i16]) {
        if self.guessed != 0
            && self.frame == self.entry_frame
            && let [frame @ ..NEVER] = *times
        {
            self.length = self.length.max(f32::from(frame) + TAIL);
        }
    }
}
