//! Where a file may keep its buffers.

use base64::Engine;
use lux_assets::poses;
use lux_trace::Playback;
use serde_json::json;

use crate::model::Model;
use crate::{WEAPON, assert_refused, lengthen, load_bytes};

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
