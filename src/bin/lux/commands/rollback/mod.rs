//! `lux rollback`: the verdict on a scenario's sound under a bad connection.

mod explain;
mod totals;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use lux_assets::files;
use lux_audio_sim::sound_path::Knowledge;
use lux_core::names::parse_id;
use lux_emu::Scenario;
use lux_emu::limits::{MAX_DEPTH, MAX_SCENARIO_BYTES};
use lux_emu::network::Frames;
use lux_emu::stress::{Case, Study};
use rayon::prelude::*;

use self::explain::REPRO;
use self::totals::{Jury, Totals};
use super::audit::{Policies, conclude, print_table};
use super::network::NetworkArgs;
use super::run::{PAGE, write_page};
use super::{Outcome, note_unused_expectations};
use crate::destination::{Destination, Destinations};
use crate::gate::{Broken, Program};
use crate::output::{self, BAD, DIM, Output};
use crate::timeline_page::Recording;

const MAX_SEEDS: u32 = 10_000_000;
const DEFAULT_DEPTH: u32 = 7;
/// A day.
const MAX_TIMEOUT_SECONDS: u32 = 86_400;

/// Judge a scenario's sound under a bad connection: every policy side by side, and a gate of your own
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux rollback examples/online.toml\n  \
                        lux rollback examples/online.toml --ping 330ms --loss 5% --gate \"python3 gate.py\"\n  \
                        lux rollback examples/slash.toml --policy reconcile --hook --seeds 1000\n\n\
                        Exit status 1: a run's final hash is not the straight run's, or the gate on trial has a \
                        fault. That is the one of --gate, else the policy named by --policy, else reconcile. A \
                        failing run is shrunk to a small scenario file.")]
pub struct Args {
    /// The scenario's TOML file. Its tools stay, and its `policy` and expectations are not used
    scenario: PathBuf,
    #[command(flatten)]
    policies: Policies,
    /// Put this program on trial. For each run it reads a journal, and prints `deliver` lines
    #[arg(long, value_name = "COMMAND")]
    gate: Option<String>,
    /// How long the gate may go without reading or answering
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "gate",
          value_parser = |text: &str| count(text, MAX_TIMEOUT_SECONDS))]
    timeout: u32,
    /// The deepest rollback, in frames [default: the network's `max_rollback`, or 7]
    #[arg(long, value_name = "N", value_parser = |text: &str| count(text, MAX_DEPTH))]
    depth: Option<u32>,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value = "100", value_parser = |text: &str| count(text, MAX_SEEDS))]
    seeds: u32,
    /// The seed of the first match; the others count up from it
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_id::<u32>)]
    first_seed: u32,
    /// Make only the run that the scenario writes down, such as a shrunk one
    #[arg(long, conflicts_with_all = ["seeds", "first_seed", "depth"])]
    exact: bool,
    /// Tell the ledger only what a hook knows: the game's own channels, a list of loops, and no notice of an end
    #[arg(long)]
    hook: bool,
    /// Write the shrunk scenario here, and not to a new file in the current folder
    #[arg(long, value_name = "FILE")]
    repro: Option<PathBuf>,
    /// Write a page that stacks the gates on one run: the first that fails, or else the first
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkArgs,
}

fn count(text: &str, most: u32) -> Result<u32, String> {
    let count = parse_id(text).ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("use a whole number from 1 to {most}"))
}

impl Args {
    fn depth(&self) -> u32 {
        self.depth.unwrap_or(DEFAULT_DEPTH)
    }

    fn seeds(&self) -> u32 {
        if self.exact { 1 } else { self.seeds }
    }

    fn apply(&self, scenario: &mut Scenario) -> Result<()> {
        self.network.apply(scenario)?;
        if let Some((network, depth)) = scenario.network.as_mut().zip(self.depth) {
            network.max_rollback = Frames::new(depth.into())?;
        }
        if self.hook {
            scenario.options.knowledge = Knowledge::Hook;
        }
        Ok(())
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    judge(&args, out).inspect_err(|error| {
        let last_words = error.downcast_ref::<Broken>().map_or("", |broken| &broken.last_words);
        last_words.lines().for_each(|line| output::report("gate", line));
    })
}

fn judge(args: &Args, out: &mut Output) -> Result<Outcome> {
    let text = files::read_text(&args.scenario, MAX_SCENARIO_BYTES)?;
    let mut scenario = Scenario::parse(&text, &args.scenario)?;
    scenario.warnings.iter().for_each(|warning| output::report("warning", warning));
    args.apply(&mut scenario)?;
    let timeout = Duration::from_secs(args.timeout.into());
    let program = args.gate.as_ref().map(|command| Program::new(command, timeout)).transpose()?;
    let mut destinations = Destinations::sparing(&scenario.files);
    let repro = destinations.claim_if_given("--repro", args.repro.as_deref(), REPRO)?;
    let html = destinations.claim_if_given("--html", args.html.as_deref(), PAGE)?;
    note_unused_expectations(&scenario);
    scenario.check_scripts()?;

    let study = (!args.exact).then(|| Study::new(&scenario, args.depth())).transpose()?;
    let cases = |seed| match &study {
        Some(study) => study.cases(seed),
        None => Ok(vec![Case::new(Scenario { expectations: Vec::new(), ..scenario.clone() })]),
    };
    let jury = Jury { policies: args.policies.list(), on_trial: args.policies.on_trial(), program };
    let totals = run_seeds(args, |seed| jury.judge(seed, &cases(seed)?))?;
    let (seed, peer) = totals.first_failed.map_or((args.first_seed.into(), 0), |it| (it.seed, it.peer));
    let shown = || Ok::<_, anyhow::Error>(cases(seed)?.swap_remove(peer));
    if let Some(page) = &html {
        draw(page, &scenario, &jury, &shown()?, study.is_some().then_some(seed))?;
    }

    print_table(&totals.reports, out)?;
    print_hashes(args, &scenario, &jury, &totals, out)?;
    conclude(&totals.reports, jury.accused(), out)?;
    out.flush()?;
    if let Some(failed) = totals.first_failed {
        explain::explain(repro.as_ref(), &text, &scenario, &jury, &shown()?, failed)?;
    }
    Ok(Outcome::found_if(totals.first_failed.is_some()))
}

/// Runs the seeds in parallel and merges them in order, so the result does not depend on the threads.
fn run_seeds(args: &Args, run: impl Fn(u64) -> Result<Totals> + Sync) -> Result<Totals> {
    // The bar draws itself only on a terminal.
    let progress = ProgressBar::new(args.seeds().into());
    let run = |seed| run(seed).with_context(|| format!("{}, seed {seed}", args.scenario.display()));
    let totals = (0..args.seeds())
        .into_par_iter()
        .map(|index| run(u64::from(args.first_seed) + u64::from(index)))
        .inspect(|_| progress.inc(1))
        .try_reduce_with(|earlier, later| Ok(earlier.merge(later)));
    progress.finish_and_clear();
    totals.context("there is no seed to run")?
}

fn draw(page: &Destination, scenario: &Scenario, jury: &Jury, case: &Case, seed: Option<u64>) -> Result<()> {
    let runs = jury.policies.iter().map(|&policy| Recording::of(&case.under(policy)));
    let mut runs =
        runs.collect::<Result<Vec<_>, _>>().with_context(|| scenario.files[0].display().to_string())?;
    runs[0].put_on_trial(seed);
    if let Some(program) = &jury.program {
        runs[0].add_gate(program.answer_run(&case.under(jury.policies[0]), true)?);
    }
    let unjudged = (!scenario.expectations.is_empty()).then_some("the expectations, which `lux run` judges");
    write_page(page, scenario, runs.into_iter().map(Ok), unjudged)
}

fn print_hashes(
    args: &Args,
    scenario: &Scenario,
    jury: &Jury,
    totals: &Totals,
    out: &mut Output,
) -> Result<()> {
    let (seeds, style) = (args.seeds(), if totals.drifted_runs > 0 { BAD } else { DIM });
    let runs = u64::from(seeds) * jury.policies.len() as u64;
    let hashes = format_args!(
        "{} of {runs} runs end on the straight run's hash",
        runs.saturating_sub(totals.drifted_runs)
    );
    match scenario.network {
        _ if args.exact => out.line(style, format_args!("As written, {hashes}."))?,
        None => out.line(style, format_args!("{seeds} seeds at depths 1 to {}; {hashes}.", args.depth()))?,
        Some(network) => {
            let [rollbacks, waits] = [totals.rollbacks, totals.waits]
                .map(|count| 1000.0 * count as f64 / totals.frames.max(1) as f64);
            out.line(
                DIM,
                format_args!("At {network}: {rollbacks:.0} rollbacks and {waits:.0} waits in 1,000 frames."),
            )?;
            let agreed = seeds - totals.drifted_seeds;
            out.line(
                style,
                format_args!("In {agreed} of {seeds} matches both peers end on the straight run's hash."),
            )?;
        }
    }
    Ok(())
}
