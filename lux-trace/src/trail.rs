use lux_core::{DilatedTime, Dilation};
use serde::{Deserialize, Serialize};

use crate::kind::TrailKind;
use crate::tag::Tag;

/// How many dilated frames a closed trail takes to fade away.
pub const FADE_FRAMES: f32 = 12.0;

lux_core::named_enum! {
    /// How a trail closes. Its slot goes at once in each case.
    pub enum InactiveType: "way to close a trail" {
        /// It vanishes without a fade.
        Immediate => "immediate",
        /// It follows its part while it fades.
        Standard => "standard",
        /// It fades where it is.
        Stopped => "stopped",
    }
}

/// What a trail is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrailPhase {
    /// Open until its tag closes.
    Open,
    /// Open for a life of this many dilated frames.
    Timed(u16),
    /// Fading, and still following its part.
    Fading,
    /// Fading where it stopped.
    Stopped,
}

/// The visible swoosh of one part: an entry of `ULuxTraceComponent`'s `ActiveTraces`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    tag: Tag,
    kind: TrailKind,
    phase: TrailPhase,
    /// How much of its life or its fade has gone.
    age: DilatedTime,
    /// The phase began in this step, which like a move's first step adds nothing to its clock.
    fresh: bool,
}

/// An open trail of the first weapon.
impl Default for Trail {
    fn default() -> Self {
        Self::new(Tag::FIRST, TrailKind::Auto, None)
    }
}

impl Trail {
    pub(crate) fn new(tag: Tag, kind: TrailKind, life: Option<u16>) -> Self {
        let phase = life.map_or(TrailPhase::Open, TrailPhase::Timed);
        Self { tag, kind, phase, age: DilatedTime::ZERO, fresh: life.is_some() }
    }

    /// The tag, which is also the part.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// How it looks.
    pub fn kind(&self) -> TrailKind {
        self.kind
    }

    /// What it is doing.
    pub fn phase(&self) -> TrailPhase {
        self.phase
    }

    /// Whether it has yet to start fading.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, TrailPhase::Open | TrailPhase::Timed(_))
    }

    /// 1 while it is open, then falling linearly to 0.
    pub fn opacity(&self) -> f32 {
        if self.is_open() { 1.0 } else { 1.0 - self.age.0 / FADE_FRAMES }
    }

    /// Starts the fade, unless it has begun, and says whether the trail was open.
    pub(crate) fn close(&mut self, how: InactiveType, before_refresh: bool) -> bool {
        let was_open = self.is_open();
        if was_open {
            (self.phase, self.age, self.fresh) = (TrailPhase::Fading, DilatedTime::ZERO, before_refresh);
        }
        match how {
            InactiveType::Immediate => self.age = DilatedTime(FADE_FRAMES),
            InactiveType::Standard => {}
            InactiveType::Stopped => self.phase = TrailPhase::Stopped,
        }
        was_open
    }

    /// Ages the trail by one step, and says whether anything is left of it.
    pub(crate) fn advance(&mut self, dilation: Dilation) -> bool {
        if self.phase == TrailPhase::Open {
            return true;
        }
        if !std::mem::take(&mut self.fresh) {
            self.age += dilation;
        }
        if let TrailPhase::Timed(life) = self.phase {
            if self.age.0 < life.into() {
                return true;
            }
            (self.phase, self.age.0) = (TrailPhase::Fading, self.age.0 - f32::from(life));
        }
        self.age.0 < FADE_FRAMES
    }

    /// Whether a loaded trail is safe to go on from.
    pub(crate) fn is_sound(&self) -> bool {
        let limit = if let TrailPhase::Timed(life) = self.phase { life.into() } else { FADE_FRAMES };
        (0.0..=limit).contains(&self.age.0)
    }
}
