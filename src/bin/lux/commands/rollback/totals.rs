//! Judges the runs of a seed, and adds seeds up.

use anyhow::Result;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::{Fault, GateName, GateReport};
use lux_emu::stress::{Case, Failure, Verdict};

use crate::gate::Program;

/// The gates that are judged.
pub struct Jury {
    pub policies: Vec<Policy>,
    /// The policy that the exit status is about, unless there is a program.
    pub on_trial: Policy,
    pub program: Option<Program>,
}

/// A run that fails.
#[derive(Debug, Clone, Copy)]
pub struct Failed {
    pub seed: u64,
    /// Its place among the seed's cases.
    pub peer: usize,
    pub gate: GateName,
    pub failure: Failure,
}

/// What some seeds came to.
#[derive(Default)]
pub struct Totals {
    pub reports: Vec<GateReport>,
    /// Each policy counts as a run of its own.
    pub drifted_runs: u64,
    pub drifted_seeds: u32,
    pub frames: u64,
    pub rollbacks: u64,
    pub waits: u64,
    pub first_failed: Option<Failed>,
}

impl Jury {
    /// The gate whose faults fail the command.
    pub fn accused(&self) -> GateName {
        if self.program.is_some() { GateName::Gate } else { GateName::Policy(self.on_trial) }
    }

    pub fn judge(&self, seed: u64, cases: &[Case]) -> Result<Totals> {
        let mut totals = Totals::default();
        for (peer, case) in cases.iter().enumerate() {
            let mut requests = Vec::new();
            let keep = |request| requests.extend(self.program.is_some().then_some(request));
            let Verdict { mut reports, settings, drifted, frames, rollbacks, waits, .. } =
                case.judge(&self.policies, keep)?;
            if let Some(program) = &self.program {
                reports.push(program.answer(settings, requests, false)?.verdict(|_| {}));
            }

            let accused = reports.iter().find(|report| report.policy == self.accused());
            let is_found = |&fault: &Fault| accused.is_some_and(|report| report.counts.failing(fault) > 0);
            let fault = Fault::AUDIBLE
                .into_iter()
                .find(is_found)
                .map(|fault| (self.accused(), Failure::Sound(fault)));
            let failure = drifted.first().map(|&policy| (GateName::Policy(policy), Failure::Drift)).or(fault);
            let first_failed = failure.map(|(gate, failure)| Failed { seed, peer, gate, failure });
            let drifted_runs = drifted.len() as u64;
            totals = totals.merge(Totals {
                reports,
                drifted_runs,
                drifted_seeds: 0,
                frames,
                rollbacks,
                waits,
                first_failed,
            });
        }
        Ok(Totals { drifted_seeds: (totals.drifted_runs > 0).into(), ..totals })
    }
}

impl Totals {
    pub fn merge(self, mut later: Self) -> Self {
        later.reports.iter_mut().zip(self.reports).for_each(|(later, report)| *later = report.merge(*later));
        Self {
            reports: later.reports,
            drifted_runs: self.drifted_runs + later.drifted_runs,
            drifted_seeds: self.drifted_seeds + later.drifted_seeds,
            frames: self.frames + later.frames,
            rollbacks: self.rollbacks + later.rollbacks,
            waits: self.waits + later.waits,
            first_failed: self.first_failed.or(later.first_failed),
        }
    }
}
