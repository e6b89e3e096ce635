//! Takes from a failing run all that its failure does not need.

use super::{Failure, report_of, resolved, straight_summary};
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// Shrinking ends once its runs have taken this many ticks, some seconds' work, and keeps what it has.
const TICK_BUDGET: u64 = 20_000_000;

/// What setting up a run costs, in ticks.
const TICKS_PER_RUN: u64 = 500;

struct Shrinker {
    best: Scenario,
    failure: Failure,
    ticks_spent: u64,
}

/// A run with as few ticks, inputs and tools as can be found that still has this failure.
pub fn shrink(failing: Scenario, failure: Failure) -> Scenario {
    let mut shrinker = Shrinker { best: failing, failure, ticks_spent: 0 };
    loop {
        let before = shrinker.size();
        shrinker.shorten();
        shrinker.thin(|scenario| &mut scenario.inputs);
        shrinker.thin(|scenario| &mut scenario.tools);
        for index in 0..shrinker.best.inputs.len() {
            if shrinker.best.inputs.get(index).is_some_and(|timed| timed.late.is_some()) {
                shrinker.attempt(|scenario| scenario.inputs[index].late = None);
            }
        }
        if shrinker.size() == before {
            return shrinker.best;
        }
    }
}

impl Shrinker {
    fn size(&self) -> (u32, usize, usize) {
        (self.best.ticks, self.best.inputs.len(), self.best.tools.len())
    }

    fn shorten(&mut self) {
        let mut cut = self.best.ticks / 2;
        while cut > 0 {
            if cut >= self.best.ticks || !self.attempt(|scenario| scenario.ticks -= cut) {
                cut /= 2;
            }
        }
    }

    /// Removes runs of a list's items, from the whole list down to single ones.
    fn thin<T>(&mut self, list: fn(&mut Scenario) -> &mut Vec<T>) {
        let mut length = list(&mut self.best).len().next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while let left @ 1.. = list(&mut self.best).len().saturating_sub(first) {
                if !self.attempt(|scenario| drop(list(scenario).drain(first..first + length.min(left)))) {
                    first += length;
                }
            }
            length /= 2;
        }
    }

    /// Keeps a change, and says so, if the run still fails with it.
    fn attempt(&mut self, change: impl FnOnce(&mut Scenario)) -> bool {
        if self.ticks_spent > TICK_BUDGET {
            return false;
        }
        let mut changed = self.best.clone();
        change(&mut changed);
        self.ticks_spent += u64::from(changed.ticks) + changed.inputs.len() as u64 + TICKS_PER_RUN;
        self.still_failing(&changed).ok().flatten().map(|smaller| self.best = smaller).is_some()
    }

    fn still_failing(&self, changed: &Scenario) -> Result<Option<Scenario>, LimitError> {
        let (changed, frames) = resolved(changed)?;
        let (report, hash) = report_of(&changed)?;
        let fails = match self.failure {
            Failure::Drift => hash != straight_summary(&changed, frames)?.hash,
            Failure::Sound(fault) => report.counts.of(fault) > 0,
        };
        Ok(fails.then_some(changed))
    }
}
