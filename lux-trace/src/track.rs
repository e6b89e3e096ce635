use std::num::NonZeroU32;

use glam::Vec3A;
use lux_core::DilatedTime;
use serde::Serialize;

/// What a pose does after its last frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// It stays there.
    Hold,
    /// It starts again: on its last frame it is back at frame 0.
    Loop,
}

/// An animation clock, split into a frame and the way to the next one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Moment {
    frame: u32,
    fraction: f32,
}

impl From<DilatedTime> for Moment {
    /// A clock below 0, or NaN, counts as 0.
    fn from(clock: DilatedTime) -> Self {
        let clock = if clock.0 > 0.0 { clock.0.min(u32::MAX as f32) } else { 0.0 };
        let frame = clock as u32;
        Self { frame, fraction: clock - frame as f32 }
    }
}

/// One value for each whole frame, from 0 to the last. It is never empty.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Track<T> {
    frames: Box<[T]>,
    /// The frame that wraps round to 0. Its own value is only blended towards.
    period: Option<NonZeroU32>,
}

impl<T> Track<T> {
    pub fn new(frames: Box<[T]>, playback: Playback) -> Self {
        let last = NonZeroU32::new(frames.len() as u32 - 1);
        Self { frames, period: last.filter(|_| playback == Playback::Loop) }
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Track<U> {
        Track { frames: self.frames.iter().map(convert).collect(), period: self.period }
    }

    /// A point that moves with the track. Blending the point of two frames is the same as blending
    /// their matrices, and costs less.
    pub fn point_at(&self, moment: Moment, point: impl Fn(&T) -> Vec3A) -> Vec3A {
        let frame = self.period.map_or(moment.frame, |period| moment.frame % period) as usize;
        match self.frames.get(frame..frame.wrapping_add(2)) {
            Some([from, to]) => point(from) + (point(to) - point(from)) * moment.fraction,
            _ => point(&self.frames[self.frames.len() - 1]),
        }
    }
}
