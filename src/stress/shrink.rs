//! Takes from a failing run all that its failure does not need.

use super::case::Case;
use super::pace::resolved;
use super::report::Run;
use super::study::Failure;
use crate::network::Network;
use crate::scenario::Scenario;

/// Shrinking ends once its runs have cost this many ticks, some seconds' work, and keeps what it has.
const TICK_BUDGET: u64 = 20_000_000;

/// What setting up a run costs, in ticks.
const TICKS_PER_RUN: u64 = 500;

/// What a tick costs if it runs move scripts, in ticks of written-out moves.
const SCRIPTED_TICK: u64 = 16;

struct Shrinker<F> {
    best: Scenario,
    fails: F,
    ticks_per_run: u64,
    ticks_spent: u64,
}

/// A run with as few ticks, inputs and tools as can be found that still has this failure.
pub fn shrink(failing: Scenario, failure: Failure) -> Scenario {
    let fails = |scenario: &Scenario| {
        let run = Run::of(scenario, &[], |_| {});
        let fails = run.and_then(|run| match failure {
            Failure::Drift => Case::new(scenario.clone()).has_drifted(run.summary),
            Failure::Sound(fault) => Ok(run.reports[0].counts.failing(fault) > 0),
        });
        Some(fails.unwrap_or(false))
    };
    shrink_by(failing, TICKS_PER_RUN, fails)
}

/// [`shrink`] for any failure, such as that of a gate of your own. `fails` tries a run, at a cost of
/// about `ticks_per_run` ticks besides the run's own, and ends the search by giving `None`.
pub fn shrink_by(
    failing: Scenario,
    ticks_per_run: u64,
    fails: impl FnMut(&Scenario) -> Option<bool>,
) -> Scenario {
    let mut shrinker = Shrinker { best: failing, fails, ticks_per_run, ticks_spent: 0 };
    shrinker.shorten();
    if let Ok((_, frames)) = resolved(&shrinker.best) {
        shrinker.attempt(|scenario| {
            if scenario.has_bots() {
                *scenario = scenario.with_bots_played(frames).0;
            }
            scenario.inputs.retain(|timed| timed.frame < frames);
        });
    }
    loop {
        let before = shrinker.size();
        shrinker.steady();
        shrinker.behead();
        shrinker.thin(|scenario| &mut scenario.inputs);
        shrinker.thin(|scenario| &mut scenario.tools);
        for index in 0..shrinker.best.inputs.len() {
            if shrinker.best.inputs.get(index).is_some_and(|timed| timed.late.is_some()) {
                shrinker.attempt(|scenario| scenario.inputs[index].late = None);
            }
        }
        shrinker.shorten();
        if shrinker.size() == before {
            return shrinker.best;
        }
    }
}

impl<F: FnMut(&Scenario) -> Option<bool>> Shrinker<F> {
    fn size(&self) -> (u32, usize, usize) {
        (self.best.ticks, self.best.inputs.len(), self.best.tools.len())
    }

    /// Takes ticks from the end.
    fn shorten(&mut self) {
        self.cut(|scenario, cut| scenario.ticks -= cut);
    }

    /// Takes frames from the start of an online match, whose fault may come minutes in.
    fn behead(&mut self) {
        if self.best.network.is_some() && self.best.tools.is_empty() && !self.best.has_bots() {
            self.cut(|scenario, cut| {
                scenario.ticks -= cut;
                scenario.inputs.retain(|timed| timed.frame.0 >= cut);
                scenario.inputs.iter_mut().for_each(|timed| timed.frame = timed.frame - cut);
            });
        }
    }

    fn cut(&mut self, take: fn(&mut Scenario, u32)) {
        let mut cut = self.best.ticks / 2;
        while cut > 0 {
            if cut >= self.best.ticks || !self.attempt(|scenario| take(scenario, cut)) {
                cut /= 2;
            }
        }
    }

    /// Takes chance out of the connection, so that a run can change without drawing another.
    fn steady(&mut self) {
        let Some(network) = self.best.network else { return };
        let mut steady = Network::with_ping(network.ping);
        (steady.delay, steady.max_rollback, steady.peer) =
            (network.delay, network.max_rollback, network.peer);
        if steady != network {
            self.attempt(|scenario| scenario.network = Some(steady));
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
        let ticks = u64::from(changed.ticks) * if changed.content.has_scripts() { SCRIPTED_TICK } else { 1 };
        self.ticks_spent += ticks + changed.inputs.len() as u64 + self.ticks_per_run;

        let Ok((changed, _)) = resolved(&changed) else { return false };
        let fails = (self.fails)(&changed);
        match fails {
            Some(true) => self.best = changed,
            Some(false) => {}
            None => self.ticks_spent = TICK_BUDGET + 1,
        }
        fails == Some(true)
    }
}
