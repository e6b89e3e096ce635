use serde::{Deserialize, Serialize};

/// Axes in the buffer: X, Y, and one for each of up to four players.
pub const AXIS_COUNT: usize = 6;

/// What is left of an axis accumulator after one actor pass. The game's rate is unpublished.
pub const AXIS_DECAY: f32 = 0.875;

/// Below this an accumulator is 0, so that it comes to rest and never turns denormal.
const AXIS_REST: f32 = 1e-4;
const FIRST_PLAYER_AXIS: usize = 2;
const HAS_INPUT_AXIS: usize = 4;

/// A place in the axis buffer, below [`AXIS_COUNT`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "u8")]
pub struct Axis(u8);

/// An index past the axis buffer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no axis {0}; use 0 to {last}", last = AXIS_COUNT - 1)]
pub struct NoSuchAxis(pub u8);

impl TryFrom<u8> for Axis {
    type Error = NoSuchAxis;

    fn try_from(index: u8) -> Result<Self, NoSuchAxis> {
        if usize::from(index) < AXIS_COUNT { Ok(Self(index)) } else { Err(NoSuchAxis(index)) }
    }
}

/// The manager's axis buffer (`ALuxBattleManager+0x400`), filled on each actor pass.
#[doc(alias = "AxisValues")]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Axes {
    pub(crate) held: [f32; AXIS_COUNT],
    pub(crate) inhibited: [bool; AXIS_COUNT],
    pub(crate) all_inhibited: bool,
    pub(crate) values: [f32; AXIS_COUNT],
    pub(crate) accumulators: [f32; 2],
    /// Another pass would change nothing, as on most frames.
    pub(crate) at_rest: bool,
}

impl Axes {
    /// Each axis as the last pass read it.
    pub fn values(&self) -> [f32; AXIS_COUNT] {
        self.values
    }

    /// X and Y, summed over the passes and decaying towards 0.
    #[doc(alias("AxisXAccumulator", "AxisYAccumulator"))]
    pub fn accumulators(&self) -> [f32; 2] {
        self.accumulators
    }

    /// Whether axis 4 is above 0.
    #[doc(alias = "HasAxisInput")]
    pub fn has_input(&self) -> bool {
        self.values[HAS_INPUT_AXIS] > 0.0
    }

    /// The axis that feeds a player's trace manager.
    pub(super) fn of_player(&self, side: lux_core::Side) -> f32 {
        self.values[FIRST_PLAYER_AXIS + side.index()]
    }

    pub(super) fn hold(&mut self, axis: Axis, value: f32) {
        self.held[usize::from(axis.0)] = value;
        self.at_rest = false;
    }

    /// Sets one axis's inhibit flag or, without an axis, the global one.
    pub(super) fn inhibit(&mut self, axis: Option<Axis>, on: bool) {
        *axis.map_or(&mut self.all_inhibited, |axis| &mut self.inhibited[usize::from(axis.0)]) = on;
        self.at_rest = false;
    }

    /// Whether a pass would change nothing.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.at_rest
    }

    pub(super) fn read(&mut self) {
        for ((value, held), inhibited) in self.values.iter_mut().zip(self.held).zip(self.inhibited) {
            *value = if inhibited || self.all_inhibited { 0.0 } else { held };
        }
        for (accumulator, value) in self.accumulators.iter_mut().zip(self.values) {
            let sum = *accumulator * AXIS_DECAY + value;
            *accumulator = if sum.abs() < AXIS_REST { 0.0 } else { sum };
        }
        self.at_rest = self.accumulators == [0.0; 2] && self.values[..FIRST_PLAYER_AXIS] == [0.0; 2];
    }
}
