use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use crate::capsule::Segment;
use crate::tag::Tag;

/// How many refreshes a slot stays live for once its gate has closed.
pub const GRACE_FRAMES: u8 = 6;

/// No rig places a point further out, and no sum of two such numbers overflows.
const MAX_COORDINATE: f32 = 1e15;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Gate {
    /// Closed, and the slot has no position yet.
    NeverOpened,
    Open,
    Closed,
}

/// One open tag, and where its capsule was at the last refresh. The game's form of it is
/// [`SlotRecord`](crate::SlotRecord).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    tag: Tag,
    index: u8,
    gate: Gate,
    countdown: u8,
    hilt: Vec3,
    tip: Vec3,
    hilt_velocity: Vec3,
    tip_velocity: Vec3,
}

impl Slot {
    pub(crate) const fn new(tag: Tag, index: u8) -> Self {
        Self {
            tag,
            index,
            gate: Gate::NeverOpened,
            countdown: 0,
            hilt: Vec3::ZERO,
            tip: Vec3::ZERO,
            hilt_velocity: Vec3::ZERO,
            tip_velocity: Vec3::ZERO,
        }
    }

    /// The tag, from 1 to 9.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The slot's place in the game's array, which is its turn in iteration.
    pub fn index(&self) -> u8 {
        self.index
    }

    /// Whether the last refresh found a position.
    #[doc(alias = "GateStateByte")]
    pub fn gate_open(&self) -> bool {
        self.gate == Gate::Open
    }

    /// [`GRACE_FRAMES`] when the gate opens or closes, then 1 less with each refresh, down to 0.
    #[doc(alias = "GateCountdown")]
    pub fn countdown(&self) -> u8 {
        self.countdown
    }

    /// Whether the gate is open or the grace still runs.
    pub fn is_live(&self) -> bool {
        self.gate_open() || self.countdown > 0
    }

    /// The last good position, held even after the grace. It is `None` until the gate first opens.
    pub fn segment(&self) -> Option<Segment> {
        (self.gate != Gate::NeverOpened).then(|| Segment { hilt: self.hilt.into(), tip: self.tip.into() })
    }

    /// How far the hilt moved between the last two refreshes, in centimetres. It is zero unless the
    /// gate was open for both.
    #[doc(alias = "VelocityA")]
    pub fn hilt_velocity(&self) -> Vec3 {
        self.hilt_velocity
    }

    /// As [`Self::hilt_velocity`], for the tip.
    #[doc(alias = "VelocityB")]
    pub fn tip_velocity(&self) -> Vec3 {
        self.tip_velocity
    }

    pub(crate) fn refresh(&mut self, found: Option<Segment>) {
        let was_open = self.gate_open();
        self.countdown =
            if found.is_some() == was_open { self.countdown.saturating_sub(1) } else { GRACE_FRAMES };
        if let (Some(now), true) = (found, was_open) {
            self.hilt_velocity = (now.hilt - Vec3A::from(self.hilt)).into();
            self.tip_velocity = (now.tip - Vec3A::from(self.tip)).into();
        } else {
            (self.hilt_velocity, self.tip_velocity) = (Vec3::ZERO, Vec3::ZERO);
        }
        if let Some(now) = found {
            (self.gate, self.hilt, self.tip) = (Gate::Open, now.hilt(), now.tip());
        } else if was_open {
            self.gate = Gate::Closed;
        }
    }

    /// Whether a loaded slot is safe to go on from.
    pub(crate) fn is_sound(&self) -> bool {
        let in_range = |vector: Vec3| vector.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        self.countdown <= GRACE_FRAMES
            && [self.hilt, self.tip, self.hilt_velocity, self.tip_velocity].into_iter().all(in_range)
    }
}
