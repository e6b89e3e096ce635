use glam::{Affine3A, DAffine3, DQuat, DVec3, Vec3, Vec3A, Vec4};
use serde::Serialize;

use crate::error::{RigError, in_range};

/// Centimetres for each unit of a capsule's offset: `g_LuxCmToUEScale` at `0x143E8A418`.
#[doc(alias = "g_LuxCmToUEScale")]
pub const OFFSET_SCALE: f32 = 10.0;

const CENTIMETRES_PER_METRE: f64 = 100.0;

/// Takes a vector from battle space, which like glTF is in metres with Y up, to Unreal's space, which
/// is in centimetres with Z up.
pub fn battle_to_unreal(vector: DVec3) -> DVec3 {
    swap_up(vector) * CENTIMETRES_PER_METRE
}

fn swap_up(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x, vector.z, vector.y)
}

/// Where a bone is in Unreal's world, as `ALuxBattleChara_GetBoneTransformForPose` at `0x140462760`
/// gives it. Every constructor refuses NaN and magnitudes past [`lux_core::MAX_MAGNITUDE`].
#[doc(alias = "FMatrix", alias = "ALuxBattleChara_GetBoneTransformForPose")]
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct BoneTransform(Affine3A);

impl BoneTransform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self = Self(Affine3A::IDENTITY);

    /// From the game's matrix for row vectors: three axes, then the translation. The fourth column
    /// is not read.
    pub fn from_rows(rows: &[[f32; 4]; 4]) -> Result<Self, RigError> {
        let row = |index: usize, what| {
            in_range(what, Vec4::from(rows[index]).truncate().to_array()).map(Vec3A::from)
        };
        Ok(Self(Affine3A::from_cols(
            row(0, "matrix")?,
            row(1, "matrix")?,
            row(2, "matrix")?,
            row(3, "position")?,
        )))
    }

    /// Scales, then rotates, then moves. The rotation is a quaternion (x, y, z, w) of any length but 0.
    pub fn from_trs(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Result<Self, RigError> {
        Trs::new(position, rotation, scale).map(Trs::transform)
    }

    /// From a transform whose local and world vectors are both in battle space; see
    /// [`battle_to_unreal`].
    pub fn from_battle_space(transform: &DAffine3) -> Result<Self, RigError> {
        let axes = transform.matrix3;
        let rows = [
            swap_up(axes.x_axis),
            swap_up(axes.z_axis),
            swap_up(axes.y_axis),
            battle_to_unreal(transform.translation),
        ];
        Self::from_rows(&rows.map(|row| row.as_vec3().extend(0.0).to_array()))
    }

    /// The world position of a point that is local to the bone, both in centimetres.
    #[inline]
    pub(crate) fn place(&self, point: Vec3A) -> Vec3A {
        self.0.transform_point3a(point)
    }
}

/// A checked translation, unit rotation and scale. glam's `f64` types are scalar on every target, so
/// they give the same bits everywhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Trs {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Trs {
    pub fn new(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Result<Self, RigError> {
        let rotation = Vec4::from(in_range("rotation", rotation)?).as_dvec4();
        Ok(Self {
            position: Vec3::from(in_range("position", position)?).as_dvec3(),
            rotation: DQuat::from_vec4(rotation.try_normalize().ok_or(RigError::ZeroRotation)?),
            scale: Vec3::from(in_range("scale", scale)?).as_dvec3(),
        })
    }

    pub fn transform(self) -> BoneTransform {
        let exact = DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position);
        BoneTransform(Affine3A::from_cols_array(&exact.to_cols_array().map(|number| number as f32)))
    }
}
