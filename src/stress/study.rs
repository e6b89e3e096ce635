use std::borrow::Cow;

use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::{Fault, GateName, GateReport};
use lux_core::{Frame, PerSide, Side, StateHash};

use super::case::{Case, straight_hash};
use super::mispredict;
use super::pace::{last_correction, resolved, ticks_for};
use crate::network::Network;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// Up to ten minutes, what the bots of an online match play is kept for both peers. In a longer one each
/// peer has bots of its own, so that memory does not grow.
const LONGEST_KEPT: Frame = Frame(36_000);

/// What makes a run fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// The battle ends in another state than the straight run's.
    Drift,
    /// The listener finds this fault.
    Sound(Fault),
}

/// How one run came out under one policy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    /// What the listener counted.
    pub report: GateReport,
    /// Whether its final hash differs from the straight run's.
    pub has_drifted: bool,
}

impl Trial {
    /// Whether it fails in this way.
    pub fn has(&self, failure: Failure) -> bool {
        match failure {
            Failure::Drift => self.has_drifted,
            Failure::Sound(fault) => self.report.counts.failing(fault) > 0,
        }
    }
}

/// A scenario, from which each seed makes a match of its own.
///
/// With a network, a seed draws the jitter and the loss, and both peers play all of the match's frames.
/// Without one, it makes inputs late and adds wrong ones. Either way it gives the bots new seeds. Seed 0
/// leaves the connection and the bots as the scenario has them.
#[derive(Debug, Clone)]
pub struct Study {
    /// Without its network.
    base: Scenario,
    network: Option<Network>,
    depth: u32,
    frames: Frame,
    /// Unless bots make it differ from seed to seed.
    straight_hash: Option<StateHash>,
}

impl Study {
    /// A study whose rollbacks are up to `depth` frames deep, unless a network decides that. The
    /// scenario's own tools and mispredictions stay.
    pub fn new(scenario: &Scenario, depth: u32) -> Result<Self, LimitError> {
        let (base, frames) = resolved(&Scenario { network: None, ..scenario.clone() })?;
        let straight_hash = (!base.has_bots()).then(|| straight_hash(&base, frames)).transpose()?;
        Ok(Self { base, network: scenario.network, depth: depth.max(1), frames, straight_hash })
    }

    /// The runs of a seed: one, or one for each peer with the scenario's own first.
    pub fn cases(&self, seed: u64) -> Result<Vec<Case>, LimitError> {
        let (played, straight_hash) = self.played(seed);
        let straight = straight_hash.map(|hash| (self.frames, hash));
        let Some(network) = self.network else {
            return Ok(vec![Case { scenario: self.mispredicted(&played, seed), straight }]);
        };
        let case =
            |peer| Ok(Case { scenario: resolved(&self.online(&played, seed, network, peer)?)?.0, straight });
        [network.peer, network.peer.opponent()].into_iter().map(case).collect()
    }

    /// The first run of a seed under a policy. It has the same inputs under every one.
    pub fn case(&self, seed: u64, policy: Policy) -> Scenario {
        // A case past a limit is as long as the scenario here, and then runs as far as that gets.
        let case = self.cases(seed).ok().and_then(|cases| cases.into_iter().next());
        case.unwrap_or_else(|| Case::new(Scenario { network: self.network, ..self.base.clone() }))
            .under(policy)
    }

    /// Runs and judges the cases of a seed under one policy.
    pub fn run(&self, seed: u64, policy: Policy) -> Result<Trial, LimitError> {
        let mut trial = Trial { report: GateReport::new(GateName::Policy(policy)), has_drifted: false };
        for case in self.cases(seed)? {
            let verdict = case.judge(&[policy], |_| {})?;
            trial.report = trial.report.merge(verdict.reports[0]);
            trial.has_drifted |= !verdict.drifted.is_empty();
        }
        Ok(trial)
    }

    /// The match of a seed, and its straight run's final hash if that has been run.
    fn played(&self, seed: u64) -> (Cow<'_, Scenario>, Option<StateHash>) {
        if !self.base.has_bots() {
            return (Cow::Borrowed(&self.base), self.straight_hash);
        }
        let bots = PerSide::from_fn(|side| self.base.bots[side].map(|own| own.wrapping_add(seed)));
        let reseeded = Scenario { bots, ..self.base.clone() };
        // With tools, a peer's frames are not the straight run's.
        let is_kept = self.network.is_none() || (self.frames <= LONGEST_KEPT && self.base.tools.is_empty());
        if !is_kept {
            return (Cow::Owned(reseeded), None);
        }
        let (played, battle) = reseeded.with_bots_played(self.frames);
        // The bots' own run has no sound to draw from.
        (Cow::Owned(played), (!self.base.options.shared_rand).then(|| battle.hash()))
    }

    fn mispredicted(&self, played: &Scenario, seed: u64) -> Scenario {
        // Each seed has a connection of its own, from the worst to the best in turn.
        let depth = self.depth - (seed % u64::from(self.depth)) as u32;
        let inputs = mispredict::inputs(&played.inputs, seed, depth, last_correction(self.frames));
        Scenario { inputs, ..played.clone() }
    }

    fn online(
        &self,
        played: &Scenario,
        seed: u64,
        mut network: Network,
        peer: Side,
    ) -> Result<Scenario, LimitError> {
        let seed = network.seed.unwrap_or(played.options.seed).wrapping_add(seed);
        (network.seed, network.peer) = (Some(seed), peer);
        let ticks =
            if played.tools.is_empty() { ticks_for(self.frames, &network, seed)? } else { played.ticks };
        Ok(Scenario { ticks, network: Some(network), ..played.clone() })
    }
}
