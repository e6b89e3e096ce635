//! How a clip is chosen and becomes a pose.

use glam::Vec3;
use lux_trace::Playback;
use serde_json::json;

use crate::model::Model;
use crate::{assert_near, assert_refused, blade, load_bytes};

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
fn interleaved_values_skip_what_lies_between_them() {
    let values = [0.0, 0.0, 0.0, f32::NAN, 0.3, 0.0, 0.0].map(f32::to_le_bytes);
    Model::sliding(30.0)
        .with_view(values.as_flattened())
        .with("/bufferViews/1/byteStride", json!(16))
        .with("/accessors/1/bufferView", json!(1))
        .with("/accessors/1/byteOffset", json!(0))
        .assert_hilt_x(Playback::Hold, &[(0.0, 0.0), (30.0, 30.0)]);
}
