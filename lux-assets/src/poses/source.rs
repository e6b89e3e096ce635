//! A `.glb` or `.gltf` file and its buffers. Only the ranges that a clip uses are read, so meshes and
//! textures cost nothing, however large.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use base64::Engine;

use super::document::Document;
use super::error::{GltfProblem, entry, malformed, within};
use crate::files::{self, FileProblem, MIB};

/// The most JSON in a file: all of a `.gltf`, with any buffers that it embeds, or a `.glb`'s first chunk.
pub const MAX_JSON_BYTES: u64 = 64 * MIB;

const GLB_MAGIC: [u8; 4] = *b"glTF";
/// The magic, the version and the file's length.
const GLB_HEADER_BYTES: u64 = 12;
/// The chunk's length and its kind.
const CHUNK_HEADER_BYTES: u64 = 8;

/// A parsed file, and the way to its buffers.
pub(super) struct Source<'a> {
    pub document: Document,
    path: &'a Path,
    /// Where a `.glb` holds its own buffer.
    binary_chunk: Option<Range<u64>>,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Result<Self, GltfProblem> {
        let mut file = File::open(path).map_err(unreadable)?;
        let (json, binary_chunk) = find_chunks(&mut file)?;
        within(
            (json.end - json.start).try_into().unwrap_or(usize::MAX),
            MAX_JSON_BYTES as usize,
            "bytes of JSON",
        )?;
        let mut bytes = vec![0; (json.end - json.start) as usize];
        file.seek(SeekFrom::Start(json.start))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(unreadable)?;
        Ok(Self { document: Document::parse(&bytes)?, path, binary_chunk })
    }

    pub fn buffer(&self, index: usize) -> Result<Buffer, GltfProblem> {
        let Some(uri) = &entry(&self.document.buffers, "buffer", index)?.uri else {
            let chunk = self.binary_chunk.clone().map(|chunk| Buffer::File(self.path.to_owned(), chunk));
            return chunk.ok_or_else(|| malformed(format!("buffer {index} has no data")));
        };
        if let Some(file) = self.file_of(uri) {
            let size = file.metadata().map_err(|error| unreadable_buffer(error, &file))?.len();
            return Ok(Buffer::File(file, 0..size));
        }
        let data = uri
            .split_once(";base64,")
            .and_then(|(_, data)| base64::prelude::BASE64_STANDARD.decode(data).ok());
        data.map(Buffer::Embedded).ok_or_else(|| malformed(format!("buffer {index} is not in base64")))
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

/// Where a file has its JSON, and its own buffer if it has one.
fn find_chunks(file: &mut File) -> Result<(Range<u64>, Option<Range<u64>>), GltfProblem> {
    let size = file.metadata().map_err(unreadable)?.len();
    let mut word = |at: u64| {
        let mut word = [0; 4];
        if at + 4 <= size {
            file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut word)).map_err(unreadable)?;
        }
        Ok::<_, GltfProblem>(word)
    };
    if word(0)? != GLB_MAGIC {
        return Ok((0..size, None));
    }
    if size < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES {
        return Err(malformed("its header is cut short"));
    }
    if u32::from_le_bytes(word(4)?) != 2 {
        return Err(malformed("it has another version"));
    }
    let mut chunk = |at: u64, kind: &[u8; 4]| {
        let start = at + CHUNK_HEADER_BYTES;
        let chunk = start..start + u64::from(u32::from_le_bytes(word(at)?));
        match word(at + 4)? == *kind {
            true if chunk.end > size => Err(malformed("it is cut short")),
            is_wanted => Ok(is_wanted.then_some(chunk)),
        }
    };
    let json = chunk(GLB_HEADER_BYTES, b"JSON")?.ok_or_else(|| malformed("its first chunk is not JSON"))?;
    let binary = chunk(json.end, b"BIN\0")?;
    Ok((json, binary))
}

fn unreadable(error: io::Error) -> GltfProblem {
    GltfProblem::File(FileProblem::Read(error))
}

fn unreadable_buffer(error: io::Error, path: &Path) -> GltfProblem {
    GltfProblem::Buffer(FileProblem::Read(error).at(path))
}

/// The bytes of a buffer, or where they lie.
pub(super) enum Buffer {
    Embedded(Vec<u8>),
    File(PathBuf, Range<u64>),
}

/// Equal elements at even distances in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Array {
    pub start: u64,
    pub count: usize,
    pub element_bytes: usize,
    /// The bytes between one element's end and the next one's start.
    pub gap: u32,
}

impl Buffer {
    pub fn len(&self) -> u64 {
        match self {
            Self::Embedded(bytes) => bytes.len() as u64,
            Self::File(_, range) => range.end - range.start,
        }
    }

    /// Hands `take` each element of an array that lies within this buffer, with its index.
    pub fn read(&self, array: Array, take: impl FnMut(usize, &[u8])) -> Result<(), GltfProblem> {
        match self {
            Self::Embedded(bytes) => array.read(Cursor::new(bytes), 0, take).map_err(malformed),
            Self::File(path, range) => File::open(path)
                .and_then(|file| array.read(BufReader::new(file), range.start, take))
                .map_err(|error| unreadable_buffer(error, path)),
        }
    }
}

impl Array {
    fn read(
        self,
        mut bytes: impl Read + Seek,
        buffer_start: u64,
        mut take: impl FnMut(usize, &[u8]),
    ) -> io::Result<()> {
        let mut element = vec![0; self.element_bytes];
        bytes.seek(SeekFrom::Start(buffer_start + self.start))?;
        for index in 0..self.count {
            bytes.read_exact(&mut element)?;
            take(index, &element);
            bytes.seek_relative(self.gap.into())?;
        }
        Ok(())
    }
}
