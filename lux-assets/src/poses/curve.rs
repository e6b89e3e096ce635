//! One animated property of one node. All arithmetic is scalar `f64`, which is the same on every target.

use std::rc::Rc;

use glam::{DQuat, DVec4};
use gltf::json::animation::{Interpolation, Sampler};
use gltf::json::validation::Checked;

use super::accessor::Accessors;
use super::error::{GltfProblem, malformed};

/// A rotation has four numbers, and a translation or a scale three.
pub(super) const ROTATION_WIDTH: usize = 4;
pub(super) const VECTOR_WIDTH: usize = 3;

/// Keys, and the way to go between them.
pub(super) struct Curve {
    times: Rc<Vec<f32>>,
    values: Rc<Vec<f32>>,
    width: usize,
    interpolation: Interpolation,
}

impl Curve {
    pub fn read(sampler: &Sampler, width: usize, accessors: &mut Accessors) -> Result<Self, GltfProblem> {
        let Checked::Valid(interpolation) = sampler.interpolation else {
            return Err(malformed("a sampler has an unknown interpolation"));
        };
        let (times, values) = (accessors.read(sampler.input, 1)?, accessors.read(sampler.output, width)?);
        let values_a_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || values.len() != times.len() * values_a_key * width {
            return Err(malformed(format!(
                "accessor {} does not have a value for each key time",
                sampler.output
            )));
        }
        if !times.is_sorted() {
            return Err(malformed(format!("the key times of accessor {} are out of order", sampler.input)));
        }
        Ok(Self { times, values, width, interpolation })
    }

    /// How many keys it has.
    pub fn keys(&self) -> usize {
        self.times.len()
    }

    /// The value at a time in seconds. Outside the keys it is the nearest one's.
    pub fn sample(&self, time: f64) -> DVec4 {
        // Key times are `f32`, so compare as `f32`: a step on frame 25 must not wait for frame 26.
        let next = self.times.partition_point(|&key| key <= time as f32);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return self.value(key);
        }
        let span = f64::from(self.times[next]) - f64::from(self.times[key]);
        let t = ((time - f64::from(self.times[key])) / span).clamp(0.0, 1.0);
        let (from, to) = (self.value(key), self.value(next));
        if self.interpolation == Interpolation::CubicSpline {
            let (out_tangent, in_tangent) = (self.element(3 * key + 2) * span, self.element(3 * next) * span);
            let (eased, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
            from + (to - from) * eased + out_tangent * (t * rest * rest) - in_tangent * (t * t * rest)
        } else if self.width == ROTATION_WIDTH {
            lux_trace::slerp(rotation(from), rotation(to), t).into()
        } else {
            from + (to - from) * t
        }
    }

    /// A cubic key is an in-tangent, a value and an out-tangent.
    fn value(&self, key: usize) -> DVec4 {
        self.element(if self.interpolation == Interpolation::CubicSpline { 3 * key + 1 } else { key })
    }

    fn element(&self, place: usize) -> DVec4 {
        let numbers = &self.values[place * self.width..][..self.width];
        std::array::from_fn(|axis| numbers.get(axis).map_or(0.0, |&number| number.into())).into()
    }
}

/// The unit quaternion of four numbers. Four zeros give NaN, which the baked transform refuses.
pub(super) fn rotation(numbers: DVec4) -> DQuat {
    DQuat::from_vec4(numbers / numbers.length())
}
