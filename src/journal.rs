//! Audits a journal file, or sc6-rollback's log. [`lux_audio_sim::journal`] has the format and the [`Auditor`].

use std::path::{Path, PathBuf};

use lux_assets::files::{FileError, FileProblem, LineReader};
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
    /// It is no journal, and has none of sc6-rollback's `RBLSNTR` lines of sound.
    #[error("{0}. For sc6-rollback's log to have its sound calls, set `rb_lsn_trace=all` in sc6rb.ini")]
    NoCalls(Box<Self>),
}

/// Audits a journal of any size under each of these policies, in one pass. A file that does not begin
/// as one is read as sc6-rollback's log.
pub fn audit(path: &Path, policies: &[Policy]) -> Result<Report, JournalError> {
    let mut reader = LineReader::open(path)?;
    let (mut auditor, mut is_first) = (Auditor::new(policies), true);
    let at = |line| move |problem| JournalError::Line { path: path.to_owned(), line, problem };
    while let Some((line, text)) = reader.next_line()? {
        let may_be_log = std::mem::take(&mut is_first) && !text.starts_with('{');
        match auditor.feed(text).map_err(at(line)) {
            Err(no_journal) if may_be_log => {
                let mut log = Sc6Log::default();
                log.feed(text).map_err(at(line))?;
                let last = read_log(&mut reader, |line, text| log.feed(text).map_err(at(line)))?;
                let report = log.audit(policies).map_err(at(last))?;
                return report.ok_or_else(|| JournalError::NoCalls(no_journal.into()));
            }
            fed => fed?,
        }
    }
    let report = auditor.finish();
    if report.steps == 0 { Err(JournalError::NoSteps(path.to_owned())) } else { Ok(report) }
}

/// Gives each of the remaining lines, and returns the number of the last.
fn read_log(
    reader: &mut LineReader,
    mut each: impl FnMut(usize, &str) -> Result<(), JournalError>,
) -> Result<usize, JournalError> {
    let mut last = 1;
    loop {
        match reader.next_line() {
            Ok(Some((line, text))) => each(line, text).map(|()| last = line)?,
            Ok(None) => return Ok(last),
            // Its other lines have paths in the system's code page.
            Err(FileError { problem: FileProblem::NotText(_), .. }) => {}
            Err(error) => return Err(error.into()),
        }
    }
}
