//! The capsule transform.

use lux_emu::lux_trace::{self, BoneId, Capsule, Tag};
use pyo3::prelude::*;

use crate::error::At;
use crate::results::{self, Object};

/// Where a bone is in Unreal's world. It scales, then rotates, then moves.
///
/// `position` is in centimetres, and `rotation` is a quaternion (x, y, z, w) of any length but 0.
#[pyclass(module = "lux_emu", frozen)]
pub struct BoneTransform {
    inner: lux_trace::BoneTransform,
    made_by: Arguments,
}

enum Arguments {
    Parts([f32; 3], [f32; 4], [f32; 3]),
    Rows([[f32; 4]; 4]),
}

#[pymethods]
impl BoneTransform {
    #[new]
    #[pyo3(signature = (position=[0.0; 3], rotation=[0.0, 0.0, 0.0, 1.0], scale=[1.0; 3]))]
    fn new(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> PyResult<Self> {
        let inner = lux_trace::BoneTransform::from_trs(position, rotation, scale).at("BoneTransform")?;
        Ok(Self { inner, made_by: Arguments::Parts(position, rotation, scale) })
    }

    /// From the game's `FMatrix`, which is four rows of four: three axes, then the translation.
    #[staticmethod]
    fn from_rows(rows: [[f32; 4]; 4]) -> PyResult<Self> {
        Ok(Self {
            inner: lux_trace::BoneTransform::from_rows(&rows).at("rows")?,
            made_by: Arguments::Rows(rows),
        })
    }

    fn __repr__(&self) -> String {
        match self.made_by {
            Arguments::Parts(position, rotation, scale) => {
                format!("BoneTransform(position={position:?}, rotation={rotation:?}, scale={scale:?})")
            }
            Arguments::Rows(rows) => format!("BoneTransform.from_rows({rows:?})"),
        }
    }
}

/// Where a blade is, as a `Segment`. Its hilt is on bone A and its tip on bone B, at offsets in units of 10 cm.
#[pyfunction]
pub fn place_capsule<'py>(
    py: Python<'py>,
    bone_a: &BoneTransform,
    offset_a: [f32; 3],
    bone_b: &BoneTransform,
    offset_b: [f32; 3],
) -> PyResult<Object<'py>> {
    // Placing reads neither the tag nor the bones' ids.
    let capsule =
        Capsule::new(Tag::new(1).at("tag")?, BoneId(0), offset_a, BoneId(0), offset_b).at("place_capsule")?;
    let segment = capsule.place(&bone_a.inner, &bone_b.inner);
    let points = [segment.hilt(), segment.tip(), segment.middle(), segment.direction()];
    let [hilt, tip, middle, direction] = points.map(<(f32, f32, f32)>::from);
    results::class(py, "Segment")?.call1((hilt, tip, middle, direction))
}
