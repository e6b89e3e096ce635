//! What reading a scenario leaves behind: the files that it took, and its warnings.

use std::path::{Path, PathBuf};

use lux_assets::files;

use super::ScenarioError;
use super::document::Place;

pub(super) struct Reading<'a> {
    folder: &'a Path,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        Self { folder: path.parent().unwrap_or(path), files: vec![path.to_owned()], warnings: Vec::new() }
    }

    pub(super) fn warn(&mut self, place: Place<'_>, message: impl std::fmt::Display) {
        self.warnings.push(place.error(message).to_string());
    }

    pub(super) fn find_file(&mut self, place: Place<'_>, written: &str) -> Result<PathBuf, ScenarioError> {
        let path = files::resolve(self.folder, written);
        if written.contains(char::is_control) && !path.exists() {
            let remedy = "between double quotes a backslash starts an escape, so write the path with `/`, or between 'single quotes'";
            return Err(place.error(format_args!("cannot find {}; {remedy}", path.display())));
        }
        self.files.push(path.clone());
        Ok(path)
    }
}
