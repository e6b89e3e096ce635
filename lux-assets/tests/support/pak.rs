//! Builds paks in code, with none of Lux's own. A test that includes it needs `flate2` and `sha1`.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use sha1::{Digest, Sha1};

/// A pak under construction.
#[derive(Debug, Clone)]
pub struct PakBuilder {
    pub version: u32,
    pub mount_point: String,
    /// With one, the files are compressed with zlib.
    pub block_size: Option<usize>,
    pub encrypted_index: bool,
    pub encrypted_files: bool,
    pub files: Vec<(String, Vec<u8>)>,
}

impl PakBuilder {
    /// A plain pak of version 4, whose names start below the game's content folder.
    pub fn new(files: &[(&str, Vec<u8>)]) -> Self {
        Self {
            version: 4,
            mount_point: "../../../SoulcaliburVI/Content/".into(),
            block_size: None,
            encrypted_index: false,
            encrypted_files: false,
            files: files.iter().map(|(name, bytes)| (name.to_string(), bytes.clone())).collect(),
        }
    }

    pub fn zlib(self, block_size: usize) -> Self {
        Self { block_size: Some(block_size), ..self }
    }

    pub fn build(&self) -> Vec<u8> {
        let (data, index) = self.parts();
        self.seal(&data, &index)
    }

    /// The files with their headers, and the index.
    pub fn parts(&self) -> (Vec<u8>, Vec<u8>) {
        let mut data = Vec::new();
        let mut index = [string(&self.mount_point), (self.files.len() as u32).to_le_bytes().into()].concat();
        for (name, bytes) in &self.files {
            let blocks: Option<Vec<_>> =
                self.block_size.map(|size| bytes.chunks(size).map(deflate).collect());
            let stored = blocks.as_ref().map_or_else(|| bytes.clone(), |blocks| blocks.concat());
            let mut record = [stored.len() as u64, bytes.len() as u64].map(u64::to_le_bytes).concat();
            record.extend(u32::from(blocks.is_some()).to_le_bytes());
            record.extend(if self.version == 1 { &[0; 8][..] } else { &[] });
            record.extend(Sha1::digest(&stored));
            if let Some(blocks) = blocks {
                record.extend((blocks.len() as u32).to_le_bytes());
                let mut at = data.len() + 57 + 16 * blocks.len();
                for block in blocks {
                    record.extend([at as u64, (at + block.len()) as u64].map(u64::to_le_bytes).concat());
                    at += block.len();
                }
            }
            if self.version >= 3 {
                record.push(self.encrypted_files.into());
                record.extend((self.block_size.unwrap_or(0).min(bytes.len()) as u32).to_le_bytes());
            }
            index.extend([&string(name)[..], &(data.len() as u64).to_le_bytes(), &record].concat());
            data.extend([&[0; 8], &record[..], &stored].concat());
        }
        (data, index)
    }

    /// Adds the footer.
    pub fn seal(&self, data: &[u8], index: &[u8]) -> Vec<u8> {
        let flag = Vec::from_iter((self.version >= 4).then_some(self.encrypted_index.into()));
        let kind = [0x5A6F_12E1, self.version].map(u32::to_le_bytes).concat();
        let place = [data.len() as u64, index.len() as u64].map(u64::to_le_bytes).concat();
        [data, index, &flag, &kind, &place, &Sha1::digest(index)].concat()
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn string(text: &str) -> Vec<u8> {
    if text.is_ascii() {
        return [&(text.len() as i32 + 1).to_le_bytes(), text.as_bytes(), &[0]].concat();
    }
    let units: Vec<_> = text.encode_utf16().chain([0]).map(u16::to_le_bytes).collect();
    [&(-(units.len() as i32)).to_le_bytes(), &units.concat()[..]].concat()
}
