use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// The host's rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// The largest magnitude of any real number that Lux takes in. Sums and products of such numbers
/// stay finite, so no state holds an infinity or a NaN.
pub const MAX_MAGNITUDE: f32 = 1e6;

/// A real number that Lux refuses.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("{value} is out of range; use a number from {min} to {MAX_MAGNITUDE}")]
#[non_exhaustive]
pub struct OutOfRange {
    /// The number given.
    pub value: f32,
    /// The least that is allowed.
    pub min: f32,
}

impl OutOfRange {
    /// Passes a number whose magnitude is at most [`MAX_MAGNITUDE`], with -0.0 as 0.0.
    pub fn check(value: f32) -> Result<f32, Self> {
        Self::check_from(-MAX_MAGNITUDE, value)
    }

    /// Passes a number from `min` to [`MAX_MAGNITUDE`], with -0.0 as 0.0.
    pub fn check_from(min: f32, value: f32) -> Result<f32, Self> {
        if (min..=MAX_MAGNITUDE).contains(&value) { Ok(value + 0.0) } else { Err(Self { value, min }) }
    }
}

macro_rules! counter {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        ///
        /// It counts from 0, and its arithmetic saturates.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            /// How far this is past `earlier`, or 0 if it is not.
            pub const fn since(self, earlier: Self) -> u32 {
                self.0.saturating_sub(earlier.0)
            }
        }

        impl Add<u32> for $name {
            type Output = Self;

            fn add(self, count: u32) -> Self {
                Self(self.0.saturating_add(count))
            }
        }

        impl AddAssign<u32> for $name {
            fn add_assign(&mut self, count: u32) {
                *self = *self + count;
            }
        }

        impl Sub<u32> for $name {
            type Output = Self;

            fn sub(self, count: u32) -> Self {
                Self(self.0.saturating_sub(count))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

counter! {
    /// One pass of the host at 60 Hz, whether or not the battle steps.
    Tick
}

counter! {
    /// One step of the battle. In an undisturbed run, frame n runs on tick n.
    Frame
}

/// How fast a fighter's time runs: 1 is normal and 0 is stopped. Always from 0 to [`MAX_MAGNITUDE`].
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "f32", into = "f32")]
pub struct Dilation(f32);

impl Dilation {
    /// Time stands still.
    pub const STOPPED: Self = Self(0.0);
    /// One dilated frame for each step.
    pub const NORMAL: Self = Self(1.0);

    /// Refuses a negative, huge or NaN scale.
    pub fn new(scale: f32) -> Result<Self, OutOfRange> {
        OutOfRange::check_from(0.0, scale).map(Self)
    }

    /// Dilated frames for each step.
    pub const fn get(self) -> f32 {
        self.0
    }

    /// The product, held to the type's range.
    pub(crate) fn times(self, factor: Self) -> Self {
        Self(self.0 * factor.0).min(Self(MAX_MAGNITUDE))
    }

    pub(crate) fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

impl TryFrom<f32> for Dilation {
    type Error = OutOfRange;

    fn try_from(scale: f32) -> Result<Self, OutOfRange> {
        Self::new(scale)
    }
}

impl From<Dilation> for f32 {
    fn from(dilation: Dilation) -> f32 {
        dilation.0
    }
}

/// A fighter's own time, in frames: its dilation summed step by step in `f32`, as the game sums it.
/// At scale 0.1 it reaches 3 after 31 steps, not 30.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DilatedTime(pub f32);

impl DilatedTime {
    /// The start.
    pub const ZERO: Self = Self(0.0);
}

impl AddAssign<Dilation> for DilatedTime {
    fn add_assign(&mut self, dilation: Dilation) {
        self.0 += dilation.0;
    }
}

crate::named_enum! {
    /// Why a step runs. The battle cannot tell; the cue ledger is told.
    pub enum StepKind: "step kind" {
        /// The frame that this tick shows, run for the first time.
        Live => "live",
        /// Passed over by a fast-forward or a catch-up burst.
        Skipped => "skipped",
        /// Run again by a rollback.
        Resimulated => "resimulated",
        /// Shown again after a rewind.
        Revisited => "revisited",
    }
}
