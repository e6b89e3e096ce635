//! Files that are damaged, or past a limit.

use lux_assets::poses;
use lux_trace::Playback;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::model::Model;
use crate::{WEAPON, assert_refused, blade, lengthen, load_bytes};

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
fn a_channel_without_a_target_node_is_skipped() {
    let channel = json!({ "sampler": 0, "target": { "path": "translation" } });
    let model = Model::sliding(30.0).with("/animations/0/channels/-", channel);
    model.assert_hilt_x(Playback::Hold, &[(10.0, 10.0)]);
}

#[test]
fn a_newer_minimum_version_or_an_unknown_required_extension_is_refused_by_name() {
    let with = |pointer, value| Model::sliding(30.0).with(pointer, value);
    assert_refused(with("/asset/minVersion", json!("2.1")).load(Playback::Hold), "`minVersion` is 2.1");
    assert_refused(with("/extensionsRequired", json!(["EXT_made_up"])).load(Playback::Hold), "`EXT_made_up`");
    for model in [
        with("/asset", json!({ "version": "2.1", "minVersion": "2.0" })),
        with("/extensionsUsed", json!(["EXT_made_up"])),
        with("/extensionsRequired", json!(["KHR_draco_mesh_compression", "KHR_texture_basisu"])),
    ] {
        model.assert_hilt_x(Playback::Hold, &[(10.0, 10.0)]);
    }
}

#[test]
fn meshopt_compression_is_refused_by_name_only_where_the_clip_needs_it() {
    const MESHOPT: &str = "EXT_meshopt_compression";
    let compressing = |view: usize, required: &[&str]| {
        let model = Model::sliding(30.0).with_view(&[0; 4]).with("/extensionsRequired", json!(required));
        model.with(&format!("/bufferViews/{view}/extensions"), json!({ MESHOPT: { "buffer": 0 } }))
    };
    assert_refused(compressing(0, &[MESHOPT]).load(Playback::Hold), MESHOPT);
    // A mesh's view; and a file that keeps the plain bytes too.
    for model in [compressing(1, &[MESHOPT]), compressing(0, &[])] {
        model.assert_hilt_x(Playback::Hold, &[(10.0, 10.0)]);
    }
}

#[test]
fn an_animation_pointer_is_refused_by_name_only_if_it_moves_a_needed_node() {
    let pointing = |pointer: &str| {
        let target =
            json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        Model::sliding(30.0).with("/animations/0/channels/-", json!({ "sampler": 0, "target": target }))
    };
    assert_refused(pointing("/nodes/0/translation").load(Playback::Hold), "KHR_animation_pointer");
    pointing("/materials/0/emissiveFactor").assert_hilt_x(Playback::Hold, &[(10.0, 10.0)]);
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

#[test]
fn json_past_64_mib_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.gltf");
    std::fs::write(&path, "{").unwrap();
    lengthen(&path, (64 << 20) + 1);
    assert_refused(poses::load(&path, None, Playback::Hold, &[(WEAPON, "hand")]), "67108864 bytes of JSON");
}

#[test]
fn a_binary_file_that_is_cut_short_anywhere_is_refused() {
    let bytes = Model::sliding(30.0).glb();
    for length in 0..bytes.len() {
        assert!(load_bytes(&bytes[..length], None, Playback::Hold, "hand").is_err(), "{length}");
    }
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
