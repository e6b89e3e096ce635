//! Audits a journal file. [`lux_audio_sim::journal`] has the format and the [`Auditor`].

use std::path::{Path, PathBuf};

use lux_assets::files::{FileError, LineReader};
pub use lux_audio_sim::journal::*;
use lux_audio_sim::ledger::Policy;

/// A journal that cannot be audited.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// It cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// One of its lines is wrong.
    #[error("{}:{line}: {problem}", path.display())]
    Line {
        /// The journal.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: Problem,
    },
    /// It has no step, so an audit would pass whatever the hook did.
    #[error("{}: it has no step to audit; log `begin_step` and `end_step` around each step", .0.display())]
    NoSteps(PathBuf),
}

/// Audits a journal of any size under each of these policies, in one pass.
pub fn audit(path: &Path, policies: &[Policy]) -> Result<Report, JournalError> {
    let mut reader = LineReader::open(path)?;
    let mut auditor = Auditor::new(policies);
    while let Some((line, text)) = reader.next_line()? {
        auditor.feed(text).map_err(|problem| JournalError::Line { path: path.to_owned(), line, problem })?;
    }
    let report = auditor.finish();
    if report.steps == 0 { Err(JournalError::NoSteps(path.to_owned())) } else { Ok(report) }
}
