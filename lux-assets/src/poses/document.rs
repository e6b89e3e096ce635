//! The file's JSON.
//!
//! The `gltf` crate's validation and its typed wrappers panic on some malformed files, and refuse
//! faults in meshes that do not matter here. So this uses its plain JSON types and checks each use.

use gltf::json;
use lux_core::names::{self, UnknownName};
use lux_trace::BoneId;
use serde::Deserialize;

use super::GltfProblem;
use super::error::{malformed, within};

/// The most values in a file's JSON. With [`MAX_JSON_OBJECTS`] it bounds the memory that parsing takes.
pub const MAX_JSON_VALUES: usize = 2_000_000;

/// How many of those may be objects, which cost the most. An animated channel takes about six.
pub const MAX_JSON_OBJECTS: usize = 250_000;

/// The most buffers of a file. An export has one, or one for each clip.
pub const MAX_BUFFERS: usize = 1024;

const MAX_CLIPS_LISTED: usize = 32;

/// The lists of a glTF file that poses need.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document {
    asset: json::Asset,
    #[serde(default)]
    pub nodes: Vec<json::Node>,
    #[serde(default)]
    pub animations: Vec<json::Animation>,
    #[serde(default)]
    pub accessors: Vec<json::Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<json::buffer::View>,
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
        if document.asset.version.starts_with('2') {
            Ok(document)
        } else {
            Err(malformed("it has another version"))
        }
    }

    pub fn find_node(&self, bone: BoneId, wanted: &str) -> Result<usize, GltfProblem> {
        let names: Vec<_> = self.nodes.iter().map(|node| node.name.as_deref()).collect();
        find("node", wanted, &names, |unknown| GltfProblem::UnknownNode { bone, unknown })
    }

    pub fn find_clip(&self, wanted: Option<&str>) -> Result<Option<&json::Animation>, GltfProblem> {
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
