//! Turns a byte offset in a scenario file into its line.

use std::cell::OnceCell;
use std::fmt;
use std::path::Path;

use crate::scenario::ScenarioError;

/// Lines are indexed by blocks of text, so that a file of blank lines needs no large index.
const BLOCK_BYTES: usize = 256;

pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    path: &'a Path,
    /// How many line breaks come before each block, counted when a line is first needed.
    breaks_before: OnceCell<Vec<usize>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, path: &'a Path) -> Self {
        Self { text, path, breaks_before: OnceCell::new() }
    }

    pub(super) fn line(&self, offset: u32) -> usize {
        let breaks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let bytes = self.text.as_bytes();
        let breaks_before = self.breaks_before.get_or_init(|| {
            let running_totals = bytes.chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += breaks(block);
                Some(*total)
            });
            std::iter::once(0).chain(running_totals).collect()
        });
        let offset = bytes.len().min(offset as usize);
        let block = offset / BLOCK_BYTES;
        1 + breaks_before[block] + breaks(&bytes[block * BLOCK_BYTES..offset])
    }

    pub(super) fn error(&self, offset: u32, message: impl fmt::Display) -> ScenarioError {
        ScenarioError::Invalid {
            path: self.path.to_owned(),
            line: self.line(offset),
            message: message.to_string(),
        }
    }
}
