use std::path::PathBuf;

use anyhow::{Result, ensure};
use lux_emu::determinism::{CheckError, Divergence, Variation, straight_run};
use rayon::prelude::*;
use serde::Serialize;

use super::{Outcome, note_unused_expectations, open_scenario};
use crate::output::{self, BAD, GOOD, Output};

/// Prove that rerun, stepped, skipped, rolled-back, reloaded, muted and reseeded runs match a straight one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux check examples/slash.toml")]
pub struct Args {
    /// The scenario's TOML file. Its true inputs are used, and its tools are not
    scenario: PathBuf,
}

#[derive(Serialize)]
struct Verdict {
    check: Variation,
    ok: bool,
    #[serde(flatten)]
    divergence: Option<Divergence>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let scenario = open_scenario(&args.scenario)?;
    if !scenario.tools.is_empty() {
        output::report(
            "note",
            "this check leaves out the scenario's tools; `lux rollback` keeps them, and finds a freeze that leaks",
        );
    }
    if scenario.network.is_some() {
        output::report("note", "this check leaves out the network; `lux rollback` compares both peers");
    }
    note_unused_expectations(&scenario);
    let scenario = straight_run(&scenario)?;
    ensure!(scenario.ticks > 0, "{}: it has no frame to check; raise `ticks`", args.scenario.display());
    let verdict = |check: Variation| match check.check(&scenario) {
        Ok(()) => Ok(Verdict { check, ok: true, divergence: None }),
        Err(CheckError::Diverged(divergence)) => {
            Ok(Verdict { check, ok: false, divergence: Some(divergence) })
        }
        Err(error) => Err(error),
    };
    let verdicts = Variation::ALL.into_par_iter().map(verdict).collect::<Result<Vec<_>, _>>()?;
    for verdict in &verdicts {
        match &verdict.divergence {
            _ if out.is_json() => out.json(verdict)?,
            None => out
                .line(GOOD, format_args!("{:11}  matches on all {} frames", verdict.check, scenario.ticks))?,
            Some(divergence) => out.line(BAD, format_args!("{:11}  DIFFERS: {divergence}", verdict.check))?,
        }
    }
    Ok(Outcome::found_if(verdicts.iter().any(|verdict| !verdict.ok)))
}
