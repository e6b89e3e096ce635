//! The file's JSON.
//!
//! The `gltf` crate's validation and its typed wrappers panic on some malformed files, and refuse
//! faults in meshes that do not matter here. So this uses its plain JSON types and checks each use.

use std::collections::BTreeMap;

use gltf::json;
use gltf::json::animation::{Property, Sampler};
use gltf::json::validation::Checked;
use lux_core::names::{self, UnknownName};
use lux_trace::BoneId;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::{GltfProblem, entry, malformed, within};

/// The most values in a file's JSON. With [`MAX_JSON_OBJECTS`] it bounds the memory that parsing takes.
pub const MAX_JSON_VALUES: usize = 2_000_000;

/// How many of those may be objects, which cost the most. An animated channel takes about six.
pub const MAX_JSON_OBJECTS: usize = 250_000;

/// The most buffers of a file. An export has one, or one for each clip.
pub const MAX_BUFFERS: usize = 1024;

const MAX_CLIPS_LISTED: usize = 32;

/// The starts of the names of extensions that change only meshes, materials, images or lights.
const SCENERY: [&str; 12] = [
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "MSFT_packing_",
    "KHR_techniques_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_draco_mesh_",
    "KHR_mesh_",
    "EXT_mesh_",
    "KHR_xmp",
];
/// These compress single buffer views, which are refused when a clip reads one.
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// This gives single channels other targets, and a node's transform is refused as one.
const POINTER: &str = "KHR_animation_pointer";

#[derive(Deserialize)]
pub(super) struct Clip {
    name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub sampler: usize,
    pub target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    /// The format lets it be absent, and the `gltf` crate's type does not.
    pub node: Option<usize>,
    pub path: Checked<Property>,
    #[serde(default)]
    extensions: TargetExtensions,
}

#[derive(Default, Deserialize)]
struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pointer: Option<Pointer>,
}

#[derive(Deserialize)]
struct Pointer {
    pointer: String,
}

impl Target {
    /// Refuses a channel that moves a needed node through an extension.
    pub fn require_plain(&self, is_needed: impl Fn(usize) -> bool) -> Result<(), GltfProblem> {
        let moved = || {
            let (node, property) =
                self.extensions.pointer.as_ref()?.pointer.strip_prefix("/nodes/")?.split_once('/')?;
            node.parse().ok().filter(|_| matches!(property, "translation" | "rotation" | "scale"))
        };
        if moved().is_some_and(is_needed) { Err(GltfProblem::Extension(POINTER.into())) } else { Ok(()) }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    #[serde(default)]
    pub byte_stride: usize,
    #[serde(default)]
    extensions: BTreeMap<String, IgnoredAny>,
}

/// The lists of a glTF file that poses need.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document {
    asset: json::Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    #[serde(default)]
    pub nodes: Vec<json::Node>,
    #[serde(default)]
    pub animations: Vec<Clip>,
    #[serde(default)]
    pub accessors: Vec<json::Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<View>,
    #[serde(default)]
    pub buffers: Vec<json::Buffer>,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, GltfProblem> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if !text.trim_start().starts_with('{') {
            return Err(malformed("it is neither a binary glTF nor a JSON object"));
        }
        let count = |mark: char| text.matches(mark).count();
        let objects = count('{');
        within(objects + count('[') + count(','), MAX_JSON_VALUES, "values in its JSON")?;
        within(objects, MAX_JSON_OBJECTS, "objects in its JSON")?;
        let document: Self = json::deserialize::from_str(&text).map_err(malformed)?;
        within(document.buffers.len(), MAX_BUFFERS, "buffers")?;
        if !document.asset.version.starts_with('2') {
            return Err(malformed("it has another version"));
        }
        if let Some(version) = document.asset.min_version.as_ref().filter(|version| *version != "2.0") {
            return Err(GltfProblem::MinVersion(version.clone()));
        }
        // An unknown extension could change anything.
        let is_known = |name: &str| {
            name == POINTER || MESHOPT.contains(&name) || SCENERY.iter().any(|start| name.starts_with(start))
        };
        match document.extensions_required.iter().find(|name| !is_known(name)) {
            Some(name) => Err(GltfProblem::Extension(name.clone())),
            None => Ok(document),
        }
    }

    /// A buffer view whose bytes can be read as they are. An extension that is not required leaves them so.
    pub fn view(&self, index: usize) -> Result<&View, GltfProblem> {
        let view = entry(&self.buffer_views, "buffer view", index)?;
        match self.extensions_required.iter().find(|name| view.extensions.contains_key(*name)) {
            Some(name) => Err(GltfProblem::Extension(name.clone())),
            None => Ok(view),
        }
    }

    pub fn find_node(&self, bone: BoneId, wanted: &str) -> Result<usize, GltfProblem> {
        let names: Vec<_> = self.nodes.iter().map(|node| node.name.as_deref()).collect();
        find("node", wanted, &names, |unknown| GltfProblem::UnknownNode { bone, unknown })
    }

    pub fn find_clip(&self, wanted: Option<&str>) -> Result<Option<&Clip>, GltfProblem> {
        let names: Vec<_> = self.animations.iter().map(|clip| clip.name.as_deref()).collect();
        match wanted {
            Some(wanted) => Ok(self.animations.get(find("clip", wanted, &names, GltfProblem::UnknownClip)?)),
            None if names.len() <= 1 => Ok(self.animations.first()),
            None => Err(GltfProblem::ClipNeeded(labels(&names).take(MAX_CLIPS_LISTED).collect())),
        }
    }
}

/// What to call each entry of a list: its name, or else its index.
fn labels(names: &[Option<&str>]) -> impl Iterator<Item = String> {
    names.iter().enumerate().map(|(index, name)| name.map_or_else(|| index.to_string(), String::from))
}

/// The entry with exactly this name, or with it in another letter case, or with this index.
fn find(
    what: &'static str,
    wanted: &str,
    names: &[Option<&str>],
    unknown: impl FnOnce(Box<UnknownName>) -> GltfProblem,
) -> Result<usize, GltfProblem> {
    for same in [str::eq, names::same] {
        let mut found = (0..names.len()).filter(|&index| names[index].is_some_and(|name| same(name, wanted)));
        match (found.next(), found.next()) {
            (Some(index), None) => return Ok(index),
            (Some(a), Some(b)) => {
                return Err(GltfProblem::Ambiguous { what, name: wanted.into(), indices: [a, b] });
            }
            _ => {}
        }
    }
    names::parse_id(wanted).ok().filter(|&index| index < names.len()).ok_or_else(|| {
        let labels: Vec<_> = labels(names).collect();
        unknown(Box::new(UnknownName::new(what, wanted, labels.iter().map(String::as_str))))
    })
}
