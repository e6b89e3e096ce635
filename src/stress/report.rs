use lux_audio_sim::audit::{Counts, Fault, Finding};
use lux_audio_sim::ledger::Policy;
use serde::Serialize;

/// How one policy came out. Its serde form is the policy and the seven counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct PolicyReport {
    /// The policy.
    pub policy: Policy,
    /// What the audit counted.
    #[serde(flatten)]
    pub counts: Counts,
    /// The earliest cue that was doubled, lost, a ghost or orphaned.
    #[serde(skip)]
    pub first_fault: Option<Finding>,
    /// How often its ledger ran out of room.
    #[serde(skip)]
    pub overflows: u64,
}

/// Keeps the earliest of the findings that a listener is left with.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct FirstFault(Option<Finding>);

impl FirstFault {
    pub fn note(&mut self, finding: Finding) {
        if finding.fault != Fault::Cancelled && self.0.is_none_or(|first| finding.frame < first.frame) {
            self.0 = Some(finding);
        }
    }

    pub fn finding(self) -> Option<Finding> {
        self.0
    }
}
