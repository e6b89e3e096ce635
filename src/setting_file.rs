//! A battle setting as a JSON file, and a value as it is typed on a command line.

use std::path::{Path, PathBuf};

use lux_assets::files::{self, FileError, MIB};
use lux_core::names::parse_id;
use lux_datatable::{DataTable, DataTablePath, Loss, Node};
use serde::Deserialize;

/// The largest setting file. A whole battle setting is a few kilobytes.
pub const MAX_FILE_BYTES: u64 = 16 * MIB;

/// How many of a file's losses are kept with their paths. The rest are counted.
pub const MAX_LISTED_LOSSES: usize = 20;

/// How many of the lint's findings are listed for one setting. The rest are counted.
pub const MAX_LISTED_FINDINGS: usize = 50;

/// A setting file that was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SettingFile {
    /// Its tree.
    pub table: DataTable,
    /// The first things in the file that the tree does not keep.
    pub losses: Vec<(DataTablePath, Loss)>,
    /// How many more there are.
    pub unlisted_losses: usize,
}

/// A setting file that could not be read.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    /// It could not be read as text.
    #[error(transparent)]
    File(#[from] FileError),
    /// Its text is not a setting.
    #[error("{}: {problem}{}", path.display(), remedy(problem))]
    Json {
        /// The file.
        path: PathBuf,
        /// The cause, with its line and column.
        problem: serde_json::Error,
    },
}

fn remedy(problem: &serde_json::Error) -> &'static str {
    // The tree's own refusals name their remedies.
    if problem.is_data() {
        return "";
    }
    r#"; a setting is one JSON object, such as {"BattleRule": {"Rounds": 3}}, with double quotes and no comments or trailing commas"#
}

impl SettingFile {
    /// Reads a file of at most [`MAX_FILE_BYTES`], in UTF-8 or as its byte-order mark says.
    pub fn read(path: &Path) -> Result<Self, SettingError> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        Self::parse(&text).map_err(|problem| SettingError::Json { path: path.to_owned(), problem })
    }

    /// Reads the text of a file.
    pub fn parse(text: &str) -> Result<Self, serde_json::Error> {
        let (mut losses, mut unlisted_losses) = (Vec::new(), 0);
        let mut json = serde_json::Deserializer::from_str(text);
        let table = DataTable::deserialize_reporting(&mut json, |path, loss| {
            if losses.len() < MAX_LISTED_LOSSES {
                losses.push((path.clone(), loss));
            } else {
                unlisted_losses += 1;
            }
        })?;
        json.end()?;
        Ok(Self { table, losses, unlisted_losses })
    }
}

/// Typed text that is no value.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    /// It starts as a JSON object, array or string, and does not go on as one.
    #[error("{0}; write it as JSON, and check that the shell keeps its double quotes")]
    Json(#[from] serde_json::Error),
    /// It reads as NaN or infinity.
    #[error(
        "NaN and infinity cannot be stored; use a finite number (infinite time is -1), or JSON quotes for text"
    )]
    NotFinite,
}

/// Reads a value as people type it: JSON, `true`, `false` or `null` in any letter case, a number in
/// decimal or `0x` hex, or else bare text.
pub fn parse_value(text: &str) -> Result<Node, ValueError> {
    let word = text.trim();
    if word.starts_with(['{', '[', '"']) {
        let mut json = serde_json::Deserializer::from_str(word);
        let node = Node::deserialize(&mut json)?;
        json.end()?;
        return Ok(node);
    }
    if let Some(number) = word.parse().ok().or_else(|| parse_id::<i128>(word).ok().map(|id| id as f64)) {
        return Node::try_from(number).map_err(|_| ValueError::NotFinite);
    }
    Ok(match word.to_ascii_lowercase().as_str() {
        "true" => true.into(),
        "false" => false.into(),
        "null" => Node::NULL,
        _ => text.into(),
    })
}
