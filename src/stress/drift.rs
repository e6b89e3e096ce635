//! Finds where a run left the straight run for good.

use lux_battle::{Battle, Dispatch, Observer};
use lux_core::{Frame, StateHash, StepKind};

use crate::determinism::{Difference, Divergence};
use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// Is told the state after each step.
struct Steps<F>(F);

impl<F: FnMut(Frame, &Battle)> Observer for Steps<F> {
    fn step(&mut self, frame: Frame, _: StepKind, battle: &Battle, _: &[Dispatch]) {
        self.0(frame, battle);
    }
}

/// Runs a scenario, and gives the battle as it is left.
fn run(scenario: &Scenario, each: impl FnMut(Frame, &Battle)) -> Result<Battle, LimitError> {
    let mut emulator = Emulator::new(scenario)?;
    emulator.run(&mut Steps(each));
    Ok(*emulator.battle())
}

/// The first frame whose last run differs from the straight run's, and the field. A wrong prediction
/// that a rollback mends does not count. What leaks after the last step shows on the next frame.
pub fn first_divergence(scenario: &Scenario) -> Result<Option<Divergence>, LimitError> {
    let mut hashes: Vec<StateHash> = Vec::new();
    let mut found = run(scenario, |frame, battle| {
        hashes.truncate(frame.0 as usize);
        hashes.push(battle.hash());
    })?;

    let mut first = None;
    let straight = Scenario { ticks: found.frame().0, ..scenario.straight() };
    let last = run(&straight, |frame, battle| {
        if first.is_none() && hashes.get(frame.0 as usize) != Some(&battle.hash()) {
            first = Some((frame, *battle));
        }
    })?;
    if let Some((first, _)) = first {
        run(scenario, |frame, battle| found = if frame == first { *battle } else { found })?;
    }

    let (frame, expected) = first.unwrap_or((last.frame(), last));
    let [expected, found] = [expected, found].map(|battle| serde_json::json!({ "state": battle }));
    Ok(Difference::between(&expected, &found)
        .map(|difference| Divergence { frame, difference: difference.into() }))
}
