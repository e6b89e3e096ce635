use std::fmt;

use serde::{Serialize, Serializer};

use super::counts::{Counts, Fault, FirstFaults};
use crate::ledger::Policy;

/// Whose row of counts it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GateName {
    /// One of the five policies.
    Policy(Policy),
    /// What a journal says was really delivered.
    AsHeard,
    /// A gate on trial.
    Gate,
}

impl fmt::Display for GateName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Policy(policy) => policy.name(),
            Self::AsHeard => "as-heard",
            Self::Gate => "gate",
        })
    }
}

impl Serialize for GateName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How one gate came out. Its serde form is its name, as `policy`, and the counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GateReport {
    /// The gate.
    pub policy: GateName,
    /// What the listener counted.
    #[serde(flatten)]
    pub counts: Counts,
    /// Where each kind of fault first shows.
    #[serde(skip)]
    pub first: FirstFaults,
    /// Whether its ledger ran out of room.
    #[serde(skip)]
    pub has_overflowed: bool,
}

impl GateReport {
    /// The report of no run at all.
    pub fn new(policy: GateName) -> Self {
        Self { policy, counts: Counts::default(), first: FirstFaults::default(), has_overflowed: false }
    }

    /// The counts of this run and a later one together, with the first of each fault in that order.
    #[must_use]
    pub fn merge(self, later: Self) -> Self {
        let has_overflowed = self.has_overflowed || later.has_overflowed;
        let mut first = self.first;
        let new = Fault::ALL.into_iter().filter(|&fault| self.first.of(fault).is_none());
        new.filter_map(|fault| later.first.of(fault)).for_each(|finding| first.note(finding));
        Self { counts: self.counts.merge(later.counts), first, has_overflowed, ..self }
    }
}
