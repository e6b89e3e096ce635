//! Audits sound under random late and wrong inputs, and shrinks a run that fails to a small one.
//!
//! ```
//! use lux_audio_sim::ledger::Policy;
//! use lux_emu::Scenario;
//! use lux_emu::stress::Study;
//!
//! let text = r#"
//!     ticks = 60
//!     moves.slash = { length = 10, events = [{ frame = 1, do = "sound", cue = 12 }] }
//!     input = [{ frame = 10, side = "p1", do = "play", move = "slash" }]
//! "#;
//! let study = Study::new(&Scenario::parse(text, "slash.toml".as_ref())?, 7)?;
//!
//! let mut lost_by_muting = 0;
//! for seed in 0..20 {
//!     let trial = study.run(seed, Policy::Reconcile)?;
//!     assert!(trial.report.counts.is_clean() && !trial.has_drifted);
//!     lost_by_muting += study.run(seed, Policy::MuteHidden)?.report.counts.lost;
//! }
//! assert!(lost_by_muting > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drift;
mod mispredict;
mod report;
mod repro;
mod shrink;

use lux_audio_sim::ledger::{MAX_DRIFT, Policy};
use lux_audio_sim::listener::{Fault, GateReport};
use lux_battle::Summary;
use lux_core::{Frame, StateHash};

pub use self::drift::first_divergence;
pub use self::report::report_of;
pub use self::repro::{ReproError, write_repro};
pub use self::shrink::shrink;
use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::LimitError;

/// What makes a run fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// The battle ends in another state than the straight run's.
    Drift,
    /// The audit finds this fault.
    Sound(Fault),
}

/// How one run came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    /// Its audit.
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

/// A scenario, from which each seed makes a run with late and wrong inputs of its own.
#[derive(Debug, Clone)]
pub struct Study {
    base: Scenario,
    depth: u32,
    frames: Frame,
    straight_hash: StateHash,
}

impl Study {
    /// A study with rollbacks of 1 to `depth` frames. The scenario's own tools and mispredictions stay.
    pub fn new(scenario: &Scenario, depth: u32) -> Result<Self, LimitError> {
        let (base, frames) = resolved(scenario)?;
        let straight_hash = straight_summary(&base, frames)?.hash;
        Ok(Self { base, depth: depth.max(1), frames, straight_hash })
    }

    /// The run of a seed. It has the same inputs under every policy.
    pub fn case(&self, seed: u64, policy: Policy) -> Scenario {
        // Each seed has a connection of its own, from the worst to the best in turn.
        let depth = self.depth - (seed % u64::from(self.depth)) as u32;
        let mut case = self.base.clone();
        case.inputs = mispredict::inputs(&self.base.inputs, seed, depth, last_correction(self.frames));
        case.options.policy = policy;
        case
    }

    /// Runs and audits [`Self::case`].
    pub fn run(&self, seed: u64, policy: Policy) -> Result<Trial, LimitError> {
        let (report, hash) = report_of(&self.case(seed, policy))?;
        Ok(Trial { report, has_drifted: hash != self.straight_hash })
    }
}

/// The last frame before which a correction can come, so that a run of `frames` has time to cancel
/// what it proves wrong. A run that ended sooner would show faults that are nobody's.
fn last_correction(frames: Frame) -> Frame {
    frames - MAX_DRIFT
}

/// The scenario without its expectations and without the mispredictions that it has no time to
/// correct, and the frame that it ends before.
fn resolved(scenario: &Scenario) -> Result<(Scenario, Frame), LimitError> {
    let mut resolved = Scenario { inputs: Vec::new(), expectations: Vec::new(), ..scenario.clone() };
    // Tools alone set the pace.
    let frames = match scenario.tools.is_empty() {
        true => Frame(scenario.ticks),
        false => Emulator::new(&resolved)?.run(&mut ()).frames,
    };
    for mut timed in scenario.inputs.iter().copied() {
        let is_in_time = timed.frame + timed.correction_depth() <= last_correction(frames);
        timed.late = timed.late.filter(|_| is_in_time);
        resolved.inputs.extend((is_in_time || timed.retracted.is_none()).then_some(timed));
    }
    Ok((resolved, frames))
}

fn straight_summary(scenario: &Scenario, frames: Frame) -> Result<Summary, LimitError> {
    Ok(Emulator::new(&Scenario { ticks: frames.0, ..scenario.straight() })?.run(&mut ()))
}
