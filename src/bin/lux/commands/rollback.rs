//! `lux rollback`: the audit of a scenario under random late and wrong inputs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use lux_assets::files;
use lux_audio_sim::CueName;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::{Fault, Finding, GateName, GateReport};
use lux_audio_sim::sound_path::Knowledge;
use lux_core::names::parse_id;
use lux_emu::limits::{MAX_DEPTH, MAX_SCENARIO_BYTES};
use lux_emu::stress::{self, Failure, Study};
use lux_emu::{LimitError, Scenario};
use rayon::prelude::*;

use super::audit::{Policies, conclude, print_table};
use super::run::{PAGE, write_page};
use super::{Outcome, note_unused_expectations};
use crate::destination::{Destination, Destinations, Kind, opening};
use crate::output::{self, BAD, DIM, Output};
use crate::timeline_page::Recording;

const MAX_SEEDS: u32 = 10_000_000;

/// Its first line is a comment that says which run was shrunk.
const REPRO: Kind = Kind {
    name: "a shrunk run that Lux wrote",
    recognises: |file| {
        Ok(opening(file)?
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("# ") && line.contains(", shrunk: ")))
    },
};

/// Audit a scenario's sound under random late and wrong inputs, every policy side by side
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux rollback examples/slash.toml\n  \
                        lux rollback examples/slash.toml --policy reconcile --hook --seeds 1000\n\n\
                        Exit status 1: a run's final hash is not the straight run's, or the policy named by \
                        --policy doubled, lost, orphaned or left a ghost of a sound. Without --policy, a known \
                        weakness is no failure. A failing run is shrunk to a small scenario file.")]
pub struct Args {
    /// The scenario's TOML file. Its tools stay, and its `policy` and expectations are not used
    scenario: PathBuf,
    #[command(flatten)]
    policies: Policies,
    /// The deepest rollback, in frames
    #[arg(long, value_name = "N", default_value = "7", value_parser = |text: &str| count(text, MAX_DEPTH))]
    depth: u32,
    /// How many runs to make of each policy
    #[arg(long, value_name = "N", default_value = "100", value_parser = |text: &str| count(text, MAX_SEEDS))]
    seeds: u32,
    /// The seed of the first run; the others count up from it
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_id::<u32>)]
    first_seed: u32,
    /// Tell the ledger only what a hook knows: no loop flags, no finish notices, stops that reach the newest copy
    #[arg(long)]
    hook: bool,
    /// Write the shrunk scenario here, and not to a new file in the current folder
    #[arg(long, value_name = "FILE")]
    repro: Option<PathBuf>,
    /// Write a page that stacks the policies on one run: the first that fails, or else the first
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn count(text: &str, most: u32) -> Result<u32, String> {
    let count = parse_id(text).ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("use a whole number from 1 to {most}"))
}

/// A run that fails.
#[derive(Debug, Clone, Copy)]
struct Failed {
    seed: u64,
    policy: Policy,
    failure: Failure,
}

/// What some seeds came to.
struct Totals {
    reports: Vec<GateReport>,
    drifted: u64,
    first_failed: Option<Failed>,
}

impl Totals {
    fn of_seed(study: &Study, seed: u64, policies: &[Policy], on_trial: Policy) -> Result<Self, LimitError> {
        let mut totals = Self { reports: Vec::new(), drifted: 0, first_failed: None };
        for &policy in policies {
            let trial = study.run(seed, policy)?;
            let faults = Fault::AUDIBLE.into_iter().filter(|_| policy == on_trial).map(Failure::Sound);
            let failure = [Failure::Drift].into_iter().chain(faults).find(|&failure| trial.has(failure));
            totals.first_failed =
                totals.first_failed.or(failure.map(|failure| Failed { seed, policy, failure }));
            totals.drifted += u64::from(trial.has_drifted);
            totals.reports.push(trial.report);
        }
        Ok(totals)
    }

    fn merge(mut self, later: Self) -> Self {
        self.reports.iter_mut().zip(later.reports).for_each(|(report, later)| *report = report.merge(later));
        Self {
            drifted: self.drifted + later.drifted,
            first_failed: self.first_failed.or(later.first_failed),
            ..self
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let text = files::read_text(&args.scenario, MAX_SCENARIO_BYTES)?;
    let mut scenario = Scenario::parse(&text, &args.scenario)?;
    scenario.warnings.iter().for_each(|warning| output::report("warning", warning));
    let mut destinations = Destinations::sparing(&scenario.files);
    let repro = destinations.claim_if_given("--repro", args.repro.as_deref(), REPRO)?;
    let html = destinations.claim_if_given("--html", args.html.as_deref(), PAGE)?;
    note_unused_expectations(&scenario);
    if args.hook {
        scenario.options.knowledge = Knowledge::Hook;
    }

    let (study, policies) = (Study::new(&scenario, args.depth)?, args.policies.list());
    let on_trial = args.policies.on_trial();
    let totals = run_seeds(&args, |seed| Totals::of_seed(&study, seed, &policies, on_trial))?;
    if let Some(page) = &html {
        let seed = totals.first_failed.map_or(args.first_seed.into(), |failed| failed.seed);
        let runs = policies
            .iter()
            .map(|&policy| Ok(Recording::of(&study.case(seed, policy))?.with_trial_seed(seed)));
        let unjudged =
            (!scenario.expectations.is_empty()).then_some("the expectations, which `lux run` judges");
        write_page(page, &scenario, runs, unjudged)?;
    }

    print_table(&totals.reports, out)?;
    let (seeds, depth, runs) = (args.seeds, args.depth, u64::from(args.seeds) * policies.len() as u64);
    let hashes = format_args!("{} of {runs} runs end on the straight run's hash", runs - totals.drifted);
    let style = if totals.drifted > 0 { BAD } else { DIM };
    out.line(style, format_args!("{seeds} seeds at depths 1 to {depth}; {hashes}."))?;
    conclude(&totals.reports, GateName::Policy(on_trial), out)?;
    out.flush()?;
    if totals.reports.iter().all(|report| report.counts == Default::default()) {
        output::report(
            "warning",
            "no run played a sound, so there was nothing to audit; add an input that does",
        );
    }
    if let Some(failed) = totals.first_failed {
        explain(repro.as_ref(), &text, &scenario, &study, failed)?;
    }
    Ok(Outcome::found_if(totals.first_failed.is_some()))
}

/// Runs the seeds in parallel and merges them in order, so the result does not depend on the threads.
fn run_seeds(args: &Args, run: impl Fn(u64) -> Result<Totals, LimitError> + Sync) -> Result<Totals> {
    // The bar draws itself only on a terminal.
    let progress = ProgressBar::new(args.seeds.into());
    let totals = (0..args.seeds)
        .into_par_iter()
        .map(|index| run(u64::from(args.first_seed) + u64::from(index)))
        .inspect(|_| progress.inc(1))
        .try_reduce_with(|earlier, later| Ok(earlier.merge(later)));
    progress.finish_and_clear();
    let place = || format!("{} at --depth {}", args.scenario.display(), args.depth);
    totals.context("there is no seed to run")?.with_context(place)
}

/// Shrinks a failing run, says where it goes wrong, and saves it.
fn explain(
    destination: Option<&Destination>,
    text: &str,
    scenario: &Scenario,
    study: &Study,
    failed: Failed,
) -> Result<()> {
    let Failed { seed, policy, failure } = failed;
    let small = stress::shrink(study.case(seed, policy), failure);
    let place = match failure {
        Failure::Drift => stress::first_divergence(&small)?.map(|divergence| divergence.to_string()),
        Failure::Sound(fault) => stress::report_of(&small)?.0.first.of(fault).map(describe),
    };
    let summary = format!("{policy}, seed {seed}, shrunk: {}", place.unwrap_or_default());
    output::report("failed", &summary);

    let repro =
        stress::write_repro(text, scenario, &small, failure).map(|repro| format!("# {summary}\n\n{repro}"));
    let saved = match destination {
        Some(file) => file.write(repro?.as_bytes()).map(|()| Ok(file.path().to_owned()))?,
        None => {
            repro.map_err(io::Error::other).and_then(|repro| save_anew(&scenario.files[0], policy, &repro))
        }
    };
    match saved {
        Ok(path) => {
            output::report("note", format_args!("reproduce it with: lux run {}", output::shell_word(&path)))
        }
        Err(error) => {
            output::report("warning", format_args!("cannot save the shrunk run: {error}; try --repro FILE"))
        }
    }
    Ok(())
}

fn describe(Finding { fault, key, frame, .. }: Finding) -> String {
    let CueName { side, sheet, cue } = CueName::of(key);
    let owner = side.map_or("the stage", |side| side.name());
    let cue = sheet.map_or_else(|| format!("effect {cue}"), |sheet| format!("cue {cue} of `{sheet}`"));
    format!("on frame {frame}, {owner}'s {cue} counts as `{fault}`")
}

/// Saves under the first name in the current folder that is free, or that already has this text.
fn save_anew(scenario: &Path, policy: Policy, text: &str) -> io::Result<PathBuf> {
    let stem = scenario.file_stem().unwrap_or_default().display();
    let has_text = |path: &Path| {
        path.is_file() && files::read_text(path, MAX_SCENARIO_BYTES).is_ok_and(|old| old == text)
    };
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("{stem}.{policy}.{number}.toml"));
        match File::create_new(&path) {
            Ok(mut file) => {
                return file
                    .write_all(text.as_bytes())
                    .inspect_err(|_| _ = fs::remove_file(&path))
                    .map(|()| path);
            }
            Err(_) if has_text(&path) => return Ok(path),
            Err(_) if path.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(error),
        }
    }
}
