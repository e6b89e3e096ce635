//! Audits a journal: the calls that a real hook made on its ledger, as JSON Lines.
//!
//! The last run of each frame is the truth, so one journal can be audited under every policy.
//!
//! ```
//! use lux_audio_sim::ledger::Policy;
//! use lux_emu::journal::Auditor;
//!
//! let mut auditor = Auditor::new(&[Policy::Stock, Policy::Reconcile]);
//! for kind in ["live", "resimulated"] {
//!     auditor.feed(&format!(r#"{{"call":"begin_step","frame":10,"kind":"{kind}"}}"#))?;
//!     auditor.feed(r#"{"call":"start","owner":1,"id":12}"#)?;
//!     auditor.feed(r#"{"call":"end_step"}"#)?;
//! }
//! let doubled: Vec<_> = auditor.finish().policies.iter().map(|policy| policy.counts.doubled).collect();
//! assert_eq!(doubled, [1, 0]);
//! # Ok::<(), lux_emu::journal::Problem>(())
//! ```

mod auditor;
mod line;
mod problem;
mod replay;
mod stage;

use std::path::Path;

use lux_assets::files::LineReader;
use lux_audio_sim::ledger::Policy;
use lux_core::Frame;

pub use self::auditor::Auditor;
pub use self::problem::{JournalError, Problem};
use crate::stress::PolicyReport;

/// The most different cues in one journal.
pub const MAX_CUES: usize = 1 << 14;

/// The most frames in one journal, all rounds together: more than two years of play.
pub const MAX_FRAMES: u32 = 4_000_000_000;

/// The most copies of one cue that a replay keeps playing. One more steals the oldest.
pub const MAX_COPIES: usize = 16;

/// How many of the latest starts a `finished` line can name. An older voice's notice is passed over.
pub const MAX_NAMED_STARTS: usize = 1 << 16;

/// The audit of a journal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// One for each policy asked for. [`Self::place`] tells where a finding's frame is.
    pub policies: Vec<PolicyReport>,
    /// How many steps the journal has.
    pub steps: u64,
    /// How many starts its steps have.
    pub starts: u64,
    /// Where each round begins among the frames of the findings.
    rounds: Vec<Frame>,
}

impl Report {
    /// The round, counted from 1, and the journal's own number for a finding's frame.
    pub fn place(&self, frame: Frame) -> (usize, Frame) {
        let round = self.rounds.partition_point(|&first| first <= frame);
        (round, frame - self.rounds[..round].last().map_or(0, |first| first.0))
    }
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
