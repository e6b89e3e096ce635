//! Poses from glTF files: small ones built here, and the Khronos samples.

mod clips;
mod faults;
mod files;
mod model;
mod samples;

use std::path::Path;

use glam::Vec3;
use lux_assets::poses::{self, GltfError, GltfPoses};
use lux_core::DilatedTime;
use lux_trace::{BoneId, Capsule, Playback, Rig, Segment, Tag};

const WEAPON: BoneId = BoneId(24);

fn load_bytes(
    bytes: &[u8],
    clip: Option<&str>,
    playback: Playback,
    node: &str,
) -> Result<GltfPoses, GltfError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.glb");
    std::fs::write(&path, bytes).unwrap();
    poses::load(&path, clip, playback, &[(WEAPON, node)])
}

/// A capsule from the first bone's origin to `offset`.
fn blade(loaded: &GltfPoses, offset: [f32; 3], clock: f32) -> Segment {
    let mut rig = Rig::default();
    rig.set_pose(WEAPON, loaded.poses[0].1.clone()).unwrap();
    rig.add_capsule(Capsule::new(Tag::FIRST, WEAPON, [0.0; 3], WEAPON, offset).unwrap()).unwrap();
    rig.locate(Tag::FIRST, DilatedTime(clock)).unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.abs_diff_eq(expected, tolerance), "{found} is not {expected}");
}

#[track_caller]
fn assert_refused(result: Result<GltfPoses, GltfError>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains("model.gl") && message.contains(part), "`{part}` is not in: {message}");
}

/// Lengthens a file with zeros, which takes no room on disk.
fn lengthen(path: &Path, size: u64) {
    std::fs::File::options().write(true).open(path).unwrap().set_len(size).unwrap();
}
