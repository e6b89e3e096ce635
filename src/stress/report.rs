//! One run of the battle, judged through any number of policies.

use lux_audio_sim::driver::{Driver, Message, Report};
use lux_audio_sim::ledger::{Policy, Settings};
use lux_audio_sim::listener::{Finding, GateName, GateReport};
use lux_battle::{Event, EventKind, Ignored, Notice, Observer, Summary};
use lux_core::StateHash;

use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::{Culprit, LimitError};

/// Runs a scenario, and gives how its policy came out and its final hash.
pub fn report_of(scenario: &Scenario) -> Result<(GateReport, StateHash), LimitError> {
    Run::of(scenario, &[], |_| {}).map(|run| (run.reports[0], run.summary.hash))
}

/// What one run of the battle came to.
pub(super) struct Run {
    /// The scenario's own policy, and then the others.
    pub(super) reports: Vec<GateReport>,
    pub(super) settings: Settings,
    pub(super) summary: Summary,
    pub(super) rollbacks: u64,
    pub(super) waits: u64,
}

impl Run {
    /// Runs the scenario once. `others` are told all that its own ledger is, and so is `each`.
    pub(super) fn of(
        scenario: &Scenario,
        others: &[Policy],
        each: impl FnMut(Message),
    ) -> Result<Self, LimitError> {
        let mut emulator = Emulator::new(scenario)?;
        let settings = *emulator.sound_settings();
        let report = |policy| GateReport::new(GateName::Policy(policy));
        let other = |&policy| {
            let driver = Driver::new(Settings { policy, ..settings });
            Ok((driver.map_err(|_| LimitError::TooDeep(Culprit::Window))?, report(policy)))
        };
        let others = others.iter().map(other).collect::<Result<_, _>>()?;
        let mut panel = Panel { own: report(scenario.options.policy), others, each, rollbacks: 0, waits: 0 };
        let summary = emulator.run(&mut panel);

        let Panel { mut own, others, rollbacks, waits, .. } = panel;
        own.counts = summary.audit;
        let finish = |(driver, mut report): (Driver, GateReport)| {
            report.has_overflowed = driver.overflows() > 0;
            report.counts = driver.finish(|finding| report.first.note(finding));
            report
        };
        let reports = std::iter::once(own).chain(others.into_iter().map(finish)).collect();
        Ok(Self { reports, settings, summary, rollbacks, waits })
    }
}

struct Panel<F> {
    own: GateReport,
    others: Vec<(Driver, GateReport)>,
    each: F,
    rollbacks: u64,
    waits: u64,
}

impl<F: FnMut(Message)> Observer for Panel<F> {
    #[inline]
    fn event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Notice(Notice::Ignored(Ignored::LedgerFull)) => self.own.has_overflowed = true,
            EventKind::Rollback { .. } => self.rollbacks += 1,
            EventKind::Wait { .. } => self.waits += 1,
            _ => {}
        }
    }

    #[inline(never)]
    fn message(&mut self, mut message: Message) {
        (self.each)(message);
        // The other drivers have no sheets, so they take a cue as a journal would give it.
        if let Message::Start(_, source) = &mut message {
            if source.is_missing {
                return;
            }
            source.family = None;
        }
        for (driver, report) in &mut self.others {
            driver.tell(message, &mut |told| {
                if let Report::Finding(finding) = told {
                    report.first.note(finding);
                }
            });
        }
    }

    fn finding(&mut self, finding: Finding) {
        self.own.first.note(finding);
    }
}
