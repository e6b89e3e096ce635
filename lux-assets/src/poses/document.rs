//! The file's JSON and its buffers.
//!
//! The `gltf` crate's validation and its typed wrappers panic on some malformed files, and refuse
//! faults in meshes that do not matter here. So this uses its plain JSON types and checks each use.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::json;
use lux_core::names::{self, UnknownName};
use lux_trace::BoneId;
use serde::Deserialize;

use super::GltfProblem;
use super::error::{entry, malformed, within};
use crate::files::{self, MIB};

/// The largest glTF file, and the most that is read from its separate buffers together.
pub const MAX_GLTF_BYTES: u64 = 256 * MIB;

/// The most values in a file's JSON, which bounds the memory that parsing it takes.
pub const MAX_JSON_VALUES: usize = 2_000_000;

/// The most buffers of a file. An export has one, or one for each clip.
pub const MAX_BUFFERS: usize = 1024;

const GLB_HEADER_BYTES: usize = 12;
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
    buffers: Vec<json::Buffer>,
}

impl Document {
    fn parse(bytes: &[u8]) -> Result<Self, GltfProblem> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if !text.trim_start().starts_with('{') {
            return Err(malformed("it is neither a binary glTF nor a JSON object"));
        }
        let values = text.bytes().filter(|byte| b"{[,".contains(byte)).count();
        within(values, MAX_JSON_VALUES, "values in its JSON")?;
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

/// A parsed file, and the way to its buffers.
pub(super) struct Source<'a> {
    pub document: Document,
    path: &'a Path,
    bytes: Vec<u8>,
    /// Where a `.glb` holds its own buffer.
    binary_chunk: Option<Range<usize>>,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Result<Self, GltfProblem> {
        let bytes =
            files::read_bytes(path, MAX_GLTF_BYTES).map_err(|error| GltfProblem::File(error.problem))?;
        if !bytes.starts_with(b"glTF") {
            return Ok(Self {
                document: Document::parse(&bytes)?,
                path,
                bytes: Vec::new(),
                binary_chunk: None,
            });
        }
        // The `gltf` crate subtracts the header's size from the stated length without a check.
        let stated = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length));
        if stated.is_none_or(|length| (length as usize) < GLB_HEADER_BYTES) {
            return Err(malformed("its header is cut short"));
        }
        let glb = gltf::Glb::from_slice(&bytes).map_err(malformed)?;
        let place =
            |chunk: Cow<[u8]>| bytes.element_offset(chunk.first()?).map(|start| start..start + chunk.len());
        let (document, binary_chunk) = (Document::parse(&glb.json)?, glb.bin.and_then(place));
        Ok(Self { document, path, bytes, binary_chunk })
    }

    /// The bytes of a buffer. One in a file of its own may have `limit` bytes.
    pub fn buffer(&self, index: usize, limit: u64) -> Result<Cow<'_, [u8]>, GltfProblem> {
        let Some(uri) = &entry(&self.document.buffers, "buffer", index)?.uri else {
            let chunk = self.binary_chunk.clone().map(|chunk| self.bytes[chunk].into());
            return chunk.ok_or_else(|| malformed(format!("buffer {index} has no data")));
        };
        if let Some(file) = self.file_of(uri) {
            return files::read_bytes(&file, limit).map(Cow::Owned).map_err(GltfProblem::Buffer);
        }
        let data = uri
            .split_once(";base64,")
            .and_then(|(_, data)| base64::prelude::BASE64_STANDARD.decode(data).ok());
        data.map(Cow::Owned).ok_or_else(|| malformed(format!("buffer {index} is not in base64")))
    }

    /// The file itself and each buffer that it names, used or not: none of them is safe to overwrite.
    pub fn files(&self) -> Vec<PathBuf> {
        let buffers = self.document.buffers.iter().filter_map(|buffer| self.file_of(buffer.uri.as_ref()?));
        std::iter::once(self.path.to_owned()).chain(buffers).collect()
    }

    fn file_of(&self, uri: &str) -> Option<PathBuf> {
        let folder = self.path.parent().unwrap_or(self.path);
        let name = || percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        (!uri.starts_with("data:")).then(|| files::resolve(folder, &name()))
    }
}
