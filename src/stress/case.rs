//! One run to make, and the verdict on it.

use lux_audio_sim::driver::Message;
use lux_audio_sim::ledger::{Policy, Settings};
use lux_audio_sim::listener::GateReport;
use lux_battle::Summary;
use lux_core::{Frame, StateHash};

use super::report::Run;
use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// One run of a study: a seed's inputs, on one machine.
#[derive(Debug, Clone)]
pub struct Case {
    /// The run, which can also be drawn, shrunk or given to a gate of your own.
    pub scenario: Scenario,
    /// The straight run's hash before this frame, if it is known.
    pub(super) straight: Option<(Frame, StateHash)>,
}

/// How a case came out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// One for each policy.
    pub reports: Vec<GateReport>,
    /// The window and the channels with which another gate can take its requests.
    pub settings: Settings,
    /// The policies under which the battle did not end on the straight run's hash.
    pub drifted: Vec<Policy>,
    /// How many frames it played.
    pub frames: u64,
    /// How often it rolled back.
    pub rollbacks: u64,
    /// The ticks on which it waited for the other peer.
    pub waits: u64,
}

impl Case {
    /// A scenario just as it is.
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario, straight: None }
    }

    /// The run under one policy.
    pub fn under(&self, policy: Policy) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.options.policy = policy;
        scenario
    }

    /// Judges these policies on one run of the battle, and gives its requests to `each`. Only with
    /// `shared_rand`, where sound changes the battle, does each policy have its own, and `each` the first.
    pub fn judge(&self, policies: &[Policy], mut each: impl FnMut(Message)) -> Result<Verdict, LimitError> {
        let mut verdict = Verdict::default();
        let together = if self.scenario.options.shared_rand { 1 } else { policies.len().max(1) };
        for group in policies.chunks(together) {
            let is_first = verdict.reports.is_empty();
            let each = |message| {
                if is_first {
                    each(message)
                }
            };
            let Run { reports, settings, summary, rollbacks, waits } =
                Run::of(&self.under(group[0]), &group[1..], each)?;
            verdict.reports.extend(reports);
            verdict.settings = settings;
            if self.has_drifted(summary)? {
                verdict.drifted.extend(group);
            }
            (verdict.frames, verdict.rollbacks, verdict.waits) = (summary.frames.0.into(), rollbacks, waits);
        }
        Ok(verdict)
    }

    pub(super) fn has_drifted(&self, Summary { frames, hash, .. }: Summary) -> Result<bool, LimitError> {
        Ok(match self.straight {
            Some((known, straight)) if known == frames => hash != straight,
            _ => hash != straight_hash(&self.scenario, frames)?,
        })
    }
}

/// The hash of the straight run before this frame.
pub(super) fn straight_hash(scenario: &Scenario, frames: Frame) -> Result<StateHash, LimitError> {
    Ok(Emulator::until(&scenario.straight(), frames.0)?.run(&mut ()).hash)
}
