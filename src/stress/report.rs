use lux_audio_sim::audit::{Counts, Fault, Finding};
use lux_audio_sim::ledger::Policy;
use lux_battle::{Event, EventKind, Ignored, Notice, Observer};
use lux_core::StateHash;
use serde::Serialize;

use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// How one policy came out. Its serde form is the policy and the seven counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct PolicyReport {
    /// The policy.
    pub policy: Policy,
    /// What the audit counted.
    #[serde(flatten)]
    pub counts: Counts,
    /// Where each kind of fault first shows.
    #[serde(skip)]
    pub first: FirstFaults,
    /// Whether its ledger ran out of room.
    #[serde(skip)]
    pub has_overflowed: bool,
}

impl PolicyReport {
    /// The report of no run at all.
    pub fn empty(policy: Policy) -> Self {
        Self { policy, counts: Counts::default(), first: FirstFaults::default(), has_overflowed: false }
    }

    /// Runs a scenario, and gives its final hash too.
    pub fn of(scenario: &Scenario) -> Result<(Self, StateHash), LimitError> {
        let mut report = Self::empty(scenario.options.policy);
        let summary = Emulator::new(scenario)?.run(&mut report);
        Ok((Self { counts: summary.audit, ..report }, summary.hash))
    }

    /// The counts of this run and a later one together, with this one's first faults.
    #[must_use]
    pub fn merge(self, later: Self) -> Self {
        let has_overflowed = self.has_overflowed || later.has_overflowed;
        Self { counts: self.counts.merge(later.counts), has_overflowed, ..self }
    }
}

impl Observer for PolicyReport {
    #[inline]
    fn event(&mut self, event: &Event) {
        self.has_overflowed |= matches!(event.kind, EventKind::Notice(Notice::Ignored(Ignored::LedgerFull)));
    }

    fn finding(&mut self, finding: Finding) {
        self.first.note(finding);
    }
}

/// The earliest finding of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FirstFaults([Option<Finding>; Fault::ALL.len()]);

impl FirstFaults {
    /// The earliest cue with this fault.
    pub fn of(&self, fault: Fault) -> Option<Finding> {
        self.0[fault as usize]
    }

    pub(crate) fn note(&mut self, finding: Finding) {
        if self.of(finding.fault).is_none_or(|first| finding.frame < first.frame) {
            self.0[finding.fault as usize] = Some(finding);
        }
    }
}
