//! Builds glTF files in code.

use glam::Vec3;
use lux_assets::poses::{GltfError, GltfPoses};
use lux_trace::Playback;
use serde_json::{Value, json};

use crate::{assert_near, blade, load_bytes};

/// A node `hand` under a node `root`, and a clip `swing` with one channel on the hand.
#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Model {
    pub fn new(path: &str, interpolation: &str, times: &[f32], values: &[f32]) -> Self {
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
    pub fn sliding(frames: f32) -> Self {
        Self::new("translation", "LINEAR", &[0.0, frames / 60.0], &[0.0, 0.0, 0.0, frames / 100.0, 0.0, 0.0])
    }

    /// Sets or adds the value at a JSON pointer.
    pub fn with(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match self.json.pointer_mut(parent).unwrap() {
            Value::Array(list) if key == "-" => list.push(value),
            parent => parent[key] = value,
        }
        self
    }

    /// Appends bytes as buffer view 1.
    pub fn with_view(mut self, bytes: &[u8]) -> Self {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.with("/bufferViews/-", view)
    }

    pub fn glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) = (self.json.to_string().into_bytes().into(), Some(self.buffer[..].into()));
        gltf::Glb { header, json, bin }.to_vec().unwrap()
    }

    pub fn load(&self, playback: Playback) -> Result<GltfPoses, GltfError> {
        load_bytes(&self.glb(), None, playback, "hand")
    }

    #[track_caller]
    pub fn assert_hilt_x(&self, playback: Playback, expected: &[(f32, f32)]) {
        let poses = self.load(playback).unwrap();
        for &(clock, x) in expected {
            assert_near(blade(&poses, [0.0; 3], clock).hilt(), Vec3::X * x, 1e-3);
        }
    }
}
