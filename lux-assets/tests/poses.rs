//! Poses from glTF files: small ones built here, and the Khronos samples.

use std::path::{Path, PathBuf};

use base64::Engine;
use glam::Vec3;
use lux_assets::poses::{self, GltfError, GltfPoses};
use lux_core::DilatedTime;
use lux_trace::{BoneId, Capsule, Playback, Rig, Segment, Tag};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const WEAPON: BoneId = BoneId(24);

/// A node `hand` under a node `root`, and a clip `swing` with one channel on the hand.
#[derive(Clone)]
struct Model {
    json: Value,
    buffer: Vec<u8>,
}

impl Model {
    fn new(path: &str, interpolation: &str, times: &[f32], values: &[f32]) -> Self {
        let (shape, width) = if path == "rotation" { ("VEC4", 4) } else { ("VEC3", 3) };
        let buffer: Vec<u8> = times.iter().chain(values).flat_map(|number| number.to_le_bytes()).collect();
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "name": "root", "children": [1] }, { "name": "hand" }],
            "animations": [{
                "name": "swing",
                "channels": [{ "sampler": 0, "target": { "node": 1, "path": path } }],
                "samplers": [{ "input": 0, "output": 1, "interpolation": interpolation }],
            }],
            "accessors": [
                { "bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": times.len() },
                { "bufferView": 0, "componentType": 5126, "type": shape, "count": values.len() / width, "byteOffset": 4 * times.len() },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
            "buffers": [{ "byteLength": buffer.len() }],
            "images": [{ "uri": "missing.png" }],
        });
        Self { json, buffer }
    }

    /// The hand goes along X at 1 cm a frame for this many frames.
    fn sliding(frames: f32) -> Self {
        Self::new("translation", "LINEAR", &[0.0, frames / 60.0], &[0.0, 0.0, 0.0, frames / 100.0, 0.0, 0.0])
    }

    /// Sets or adds the value at a JSON pointer.
    fn with(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match self.json.pointer_mut(parent).unwrap() {
            Value::Array(list) if key == "-" => list.push(value),
            parent => parent[key] = value,
        }
        self
    }

    /// Appends bytes as buffer view 1.
    fn with_view(mut self, bytes: &[u8]) -> Self {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.with("/bufferViews/-", view)
    }

    fn glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) = (self.json.to_string().into_bytes().into(), Some(self.buffer[..].into()));
        gltf::Glb { header, json, bin }.to_vec().unwrap()
    }

    fn load(&self, playback: Playback) -> Result<GltfPoses, GltfError> {
        load_bytes(&self.glb(), None, playback, "hand")
    }

    #[track_caller]
    fn assert_hilt_x(&self, playback: Playback, expected: &[(f32, f32)]) {
        let poses = self.load(playback).unwrap();
        for &(clock, x) in expected {
            assert_near(blade(&poses, [0.0; 3], clock).hilt(), Vec3::X * x, 1e-3);
        }
    }
}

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

#[test]
fn frame_n_is_the_clip_at_n_sixtieths_and_the_end_holds() {
    Model::sliding(30.0)
        .assert_hilt_x(Playback::Hold, &[(0.0, 0.0), (7.0, 7.0), (7.5, 7.5), (30.0, 30.0), (99.0, 30.0)]);
}

#[test]
fn a_loop_keeps_time_even_if_it_is_no_whole_number_of_frames() {
    Model::sliding(30.0).assert_hilt_x(Playback::Loop, &[(29.5, 29.5), (30.0, 0.0), (3007.0, 7.0)]);
    Model::sliding(12.5)
        .assert_hilt_x(Playback::Loop, &[(12.0, 12.0), (13.0, 0.5), (25.0, 0.0), (1251.0, 1.0)]);
    Model::sliding(0.0).assert_hilt_x(Playback::Loop, &[(5.0, 0.0)]);
}

#[test]
fn a_step_lands_on_its_own_frame() {
    let model = Model::new(
        "translation",
        "STEP",
        &[0.0, 7.0 / 60.0, 1.0],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 2.0, 0.0, 0.0],
    );
    model.assert_hilt_x(Playback::Hold, &[(6.0, 0.0), (7.0, 100.0), (59.0, 100.0), (60.0, 200.0)]);
}

#[test]
fn a_cubic_curve_follows_its_tangents() {
    // In-tangent, value and out-tangent of two keys 2 s apart: x = t^3 + t.
    let values = [9.0, 0.0, 1.0, 13.0, 10.0, 9.0].map(|x| [x, 0.0, 0.0]);
    let model = Model::new("translation", "CUBICSPLINE", &[0.0, 2.0], values.as_flattened());
    model.assert_hilt_x(Playback::Hold, &[(30.0, 62.5), (60.0, 200.0), (120.0, 1000.0)]);
}

#[test]
fn parents_apply_and_both_local_and_world_axes_swap() {
    // Half a turn about glTF's up, of which frame 30 is a quarter, under a parent 2 m up and doubled in size.
    let model = Model::new("rotation", "LINEAR", &[0.0, 1.0], &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
    let by_parts =
        model.clone().with("/nodes/0/translation", json!([0, 2, 0])).with("/nodes/0/scale", json!([2, 2, 2]));
    let by_matrix = model.with("/nodes/0/matrix", json!([2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 2, 0, 1]));
    for model in [by_parts, by_matrix] {
        let tip = blade(&model.load(Playback::Hold).unwrap(), [1.0, 2.0, 3.0], 30.0).tip();
        assert_near(tip, Vec3::new(40.0, -20.0, 260.0), 1e-3);
    }
}

#[test]
fn rotations_may_be_normalized_integers() {
    let quarter_turn = [0, -23170_i16, 0, 23170].map(i16::to_le_bytes);
    let accessor =
        json!({ "bufferView": 1, "componentType": 5122, "normalized": true, "type": "VEC4", "count": 1 });
    let model = Model::new("rotation", "LINEAR", &[0.0], &[0.0; 4]).with_view(quarter_turn.as_flattened());
    let model = model.with("/accessors/-", accessor).with("/animations/0/samplers/0/output", json!(2));
    assert_near(
        blade(&model.load(Playback::Hold).unwrap(), [1.0, 0.0, 0.0], 0.0).tip(),
        Vec3::Y * 10.0,
        1e-3,
    );
}

#[test]
fn a_sparse_accessor_replaces_its_elements() {
    let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "componentType": 5121 }, "values": { "bufferView": 0, "byteOffset": 20 } });
    let model = |place| Model::sliding(30.0).with_view(&[place]).with("/accessors/1/sparse", sparse.clone());
    model(0).assert_hilt_x(Playback::Hold, &[(0.0, 30.0), (30.0, 30.0)]);
    assert_refused(model(2).load(Playback::Hold), "bad sparse indices");
}

#[test]
fn clips_and_nodes_go_by_name_in_any_case_or_by_index() {
    let model = Model::sliding(30.0);
    let expected = model.load(Playback::Hold).unwrap().poses;
    for (clip, node) in [("swing", "hand"), ("SWING", "Hand"), ("0", "1")] {
        assert_eq!(load_bytes(&model.glb(), Some(clip), Playback::Hold, node).unwrap().poses, expected);
    }
}

#[test]
fn a_file_with_no_clip_gives_its_rest_pose() {
    let model =
        Model::sliding(30.0).with("/animations", json!([])).with("/nodes/1/translation", json!([0.5, 0, 0]));
    model.assert_hilt_x(Playback::Loop, &[(0.0, 50.0), (9.0, 50.0)]);
}

#[test]
fn a_name_that_the_file_lacks_suggests_near_ones() {
    let glb = Model::sliding(30.0).glb();
    assert_refused(
        load_bytes(&glb, None, Playback::Hold, "hnad"),
        "bone WEAPON1, unknown node `hnad`; did you mean `hand`",
    );
    assert_refused(load_bytes(&glb, Some("swong"), Playback::Hold, "hand"), "did you mean `swing`");
    assert_refused(load_bytes(&glb, None, Playback::Hold, "2"), "unknown node `2`");
}

#[test]
fn an_ambiguous_clip_or_node_is_refused() {
    let two_clips = Model::sliding(30.0).with("/animations/-", json!({ "channels": [], "samplers": [] }));
    assert_refused(two_clips.load(Playback::Hold), "say which one with `clip`: swing, 1");
    let two_hands = Model::sliding(30.0).with("/nodes/0/name", json!("hand"));
    assert_refused(two_hands.load(Playback::Hold), "nodes 0 and 1 are both named `hand`");
}

#[test]
fn a_text_file_may_embed_its_buffer_and_have_a_byte_order_mark() {
    let model = Model::sliding(30.0);
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(&model.buffer)
    );
    let text = format!("\u{feff}{}", model.clone().with("/buffers/0/uri", json!(uri)).json);
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let loaded = load_bytes(&bytes, None, Playback::Hold, "hand").unwrap();
        assert_eq!((loaded.poses, loaded.files.len()), (model.load(Playback::Hold).unwrap().poses, 1));
    }
}

#[test]
fn a_separate_buffer_is_read_and_listed() {
    let folder = tempfile::tempdir().unwrap();
    let [path, buffer] = ["model.gltf", "my keys.bin"].map(|name| folder.path().join(name));
    let model = Model::sliding(30.0).with("/buffers/0/uri", json!("my%20keys.bin"));
    std::fs::write(&path, model.json.to_string()).unwrap();
    let load = || poses::load(&path, None, Playback::Hold, &[(WEAPON, "hand")]);
    assert_refused(load(), "my keys.bin: cannot read it");
    std::fs::write(&buffer, &model.buffer).unwrap();
    assert_eq!(load().unwrap().files, [path, buffer]);
}

#[test]
fn a_malformed_file_is_refused_with_its_cause() {
    let faults = [
        ("/nodes/1/children", json!([0]), "form a cycle"),
        ("/nodes/1/children", json!([1]), "two parents"),
        ("/nodes/1/children", json!([7]), "node 7"),
        ("/nodes/1/rotation", json!([0, 0, 0, 0]), "node 1 on frame 0"),
        ("/nodes/0/translation", json!([1e5, 0, 0]), "out of range"),
        ("/animations/0/channels/0/sampler", json!(3), "sampler 3"),
        ("/animations/0/samplers/0/input", json!(9), "accessor 9"),
        ("/animations/0/samplers/0/input", json!(1), "wrong type"),
        ("/animations/0/samplers/0/interpolation", json!("BEZIER"), "unknown interpolation"),
        ("/accessors/1/count", json!(1), "a value for each key"),
        ("/accessors/1/count", json!(0), "empty or cut short"),
        ("/accessors/1/count", json!(u64::MAX), "numbers in the clip"),
        ("/accessors/1/byteOffset", json!(u64::MAX), "cut short"),
        ("/accessors/1/componentType", json!(1), "wrong type"),
        ("/bufferViews/0/byteStride", json!(u32::MAX), "cut short"),
        ("/bufferViews/0/buffer", json!(1), "buffer 1"),
        ("/buffers/0/uri", json!("data:,"), "not in base64"),
        ("/asset/version", json!("1.0"), "another version"),
    ];
    for (pointer, value, cause) in faults {
        assert_refused(Model::sliding(30.0).with(pointer, value).load(Playback::Hold), cause);
    }
    for (bytes, cause) in [(&b""[..], "neither"), (b"glTF\x02\0\0\0\x03\0\0\0", "header"), (b"{", "line 1")] {
        assert_refused(load_bytes(bytes, None, Playback::Hold, "hand"), cause);
    }
}

#[test]
fn bad_key_times_are_refused() {
    for (times, cause) in
        [([1.0, 0.5], "out of order"), ([0.0, f32::NAN], "NaN"), ([0.0, 3e38], "past the limit")]
    {
        assert_refused(Model::new("scale", "LINEAR", &times, &[1.0; 6]).load(Playback::Loop), cause);
    }
}

#[test]
fn too_much_work_is_refused_before_it_starts() {
    let chain = (1..100).map(|child| json!({ "children": [child] })).chain([json!({ "name": "hand" })]);
    assert_refused(
        Model::sliding(100_000.0).with("/nodes", chain.collect()).load(Playback::Hold),
        "frames, which is the limit",
    );
    let endless = format!("{{\"nodes\":[{}", "{},".repeat(1_000_001));
    assert_refused(load_bytes(endless.as_bytes(), None, Playback::Hold, "hand"), "values in its JSON");
}

#[test]
fn too_many_objects_are_refused_before_they_are_parsed() {
    let crowded = format!("{{\"nodes\":[{}", "{},".repeat(250_000));
    assert_refused(
        load_bytes(crowded.as_bytes(), None, Playback::Hold, "hand"),
        "250000 objects in its JSON",
    );
}

/// Lengthens a file with zeros, which takes no room on disk.
fn lengthen(path: &Path, size: u64) {
    std::fs::File::options().write(true).open(path).unwrap().set_len(size).unwrap();
}

#[test]
fn json_past_64_mib_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.gltf");
    std::fs::write(&path, "{").unwrap();
    lengthen(&path, (64 << 20) + 1);
    assert_refused(poses::load(&path, None, Playback::Hold, &[(WEAPON, "hand")]), "67108864 bytes of JSON");
}

#[test]
fn meshes_and_textures_beside_the_clip_are_not_read() {
    let (folder, model) = (tempfile::tempdir().unwrap(), Model::sliding(30.0));
    let (path, mut bytes) = (folder.path().join("model.glb"), model.glb());
    let binary_chunk = bytes.len() - model.buffer.len() - 8;
    bytes[binary_chunk..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    std::fs::write(&path, &bytes).unwrap();
    lengthen(&path, binary_chunk as u64 + 8 + (300 << 20));

    let mut loaded = None;
    let memory = allocation_counter::measure(|| {
        loaded = poses::load(&path, None, Playback::Hold, &[(WEAPON, "hand")]).ok();
    });
    assert_eq!(loaded.unwrap().poses, model.load(Playback::Hold).unwrap().poses);
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
}

#[test]
fn a_binary_file_that_is_cut_short_anywhere_is_refused() {
    let bytes = Model::sliding(30.0).glb();
    for length in 0..bytes.len() {
        assert!(load_bytes(&bytes[..length], None, Playback::Hold, "hand").is_err(), "{length}");
    }
}

#[test]
fn interleaved_values_skip_what_lies_between_them() {
    let values = [0.0, 0.0, 0.0, f32::NAN, 0.3, 0.0, 0.0].map(f32::to_le_bytes);
    Model::sliding(30.0)
        .with_view(values.as_flattened())
        .with("/bufferViews/1/byteStride", json!(16))
        .with("/accessors/1/bufferView", json!(1))
        .with("/accessors/1/byteOffset", json!(0))
        .assert_hilt_x(Playback::Hold, &[(0.0, 0.0), (30.0, 30.0)]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_finite_poses(
        place: prop::sample::Index,
        byte in prop_oneof![b'0'..=b'9', any::<u8>()],
    ) {
        let mut bytes = Model::new("rotation", "CUBICSPLINE", &[0.0, 0.1], &[0.5; 24]).glb();
        *place.get_mut(&mut bytes) = byte;
        if let Ok(loaded) = load_bytes(&bytes, None, Playback::Loop, "hand") {
            prop_assert!(blade(&loaded, [1.0; 3], 2.5).tip().is_finite());
        }
    }
}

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
