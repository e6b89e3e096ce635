use lux_audio_sim::listener::{Finding, GateName, GateReport};
use lux_battle::{Event, EventKind, Ignored, Notice, Observer};
use lux_core::StateHash;

use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// Runs a scenario, and gives how its policy came out and its final hash.
pub fn report_of(scenario: &Scenario) -> Result<(GateReport, StateHash), LimitError> {
    let mut reporter = Reporter(GateReport::new(GateName::Policy(scenario.options.policy)));
    let summary = Emulator::new(scenario)?.run(&mut reporter);
    reporter.0.counts = summary.audit;
    Ok((reporter.0, summary.hash))
}

struct Reporter(GateReport);

impl Observer for Reporter {
    #[inline]
    fn event(&mut self, event: &Event) {
        self.0.has_overflowed |=
            matches!(event.kind, EventKind::Notice(Notice::Ignored(Ignored::LedgerFull)));
    }

    fn finding(&mut self, finding: Finding) {
        self.0.first.note(finding);
    }
}
