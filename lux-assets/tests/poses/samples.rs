//! The Khronos samples, against the poses that three.js gives them.

use std::path::{Path, PathBuf};

use glam::Vec3;
use lux_assets::poses;
use lux_trace::Playback;
use serde_json::Value;

use crate::{WEAPON, assert_near, blade};

fn sample(name: &str) -> PathBuf {
    let folder = std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files");
    // Cargo runs this test in its package's folder, which is one below the workspace.
    Path::new("..").join(folder).join("gltf").join(name)
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn the_samples_agree_with_three_js() {
    let expected: Value = serde_json::from_slice(&std::fs::read(sample("expected.json")).unwrap()).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let unreal =
        |vector: &Value| Vec3::from([0, 2, 1].map(|axis| vector[axis].as_f64().unwrap() as f32)) * 100.0;
    let mut compared = 0;
    for (name, file) in expected["files"].as_object().unwrap() {
        for clip in list(&file["clips"]) {
            for node in list(&clip["nodes"]) {
                let bones = [(WEAPON, node["index"].to_string())];
                let loaded =
                    poses::load(&sample(name), Some(&clip["index"].to_string()), Playback::Hold, &bones)
                        .unwrap();
                for (place, frame) in list(&clip["frames"]).iter().enumerate() {
                    // The file's local point (0.1, 0.2, 0.3), in tens of centimetres with Z up.
                    let blade = blade(&loaded, [1.0, 3.0, 2.0], frame.as_f64().unwrap() as f32);
                    assert_near(blade.hilt(), unreal(&node["origin"][place]), 100.0 * 2e-4);
                    assert_near(blade.tip(), unreal(&node["point"][place]), 100.0 * 2e-4);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 100, "only {compared} poses were compared");
}
