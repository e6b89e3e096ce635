//! One module for each subcommand.

mod audit;
mod bank;
mod check;
mod completions;
mod config;
mod diff;
mod frames;
mod freeze;
mod moves;
mod network;
mod new;
mod rollback;
mod run;
mod schema;
mod symbols;

use std::path::Path;

use anyhow::Result;
use lux_emu::Scenario;

use crate::output::{self, Output};

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Exit 0.
    Clean,
    /// Exit 1: a leak, a difference or a failed expectation.
    Found,
}

impl Outcome {
    fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Clean }
    }
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Run(run::Args),
    New(new::Args),
    Moves(moves::Args),
    Frames(frames::Args),
    Check(check::Args),
    Freeze(freeze::Args),
    Rollback(rollback::Args),
    Audit(audit::Args),
    Diff(diff::Args),
    Bank(bank::Args),
    Config(config::Args),
    Symbols(symbols::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Result<Outcome> {
        match self {
            Self::Run(args) => run::run(args, out),
            Self::New(args) => new::run(args, out),
            Self::Moves(args) => moves::run(args, out),
            Self::Frames(args) => frames::run(args, out),
            Self::Check(args) => check::run(args, out),
            Self::Freeze(args) => freeze::run(args, out),
            Self::Rollback(args) => rollback::run(args, out),
            Self::Audit(args) => audit::run(args, out),
            Self::Diff(args) => diff::run(args, out),
            Self::Bank(args) => bank::run(args, out),
            Self::Config(args) => config::run(args, out),
            Self::Symbols(args) => symbols::run(args, out),
            Self::Schema(_) => schema::run(out),
            Self::Completions(args) => completions::run(args, out),
        }
    }
}

/// Reads a scenario, and passes on its warnings.
fn open_scenario(path: &Path) -> Result<Scenario> {
    let scenario = Scenario::open(path)?;
    scenario.warnings.iter().for_each(|warning| output::report("warning", warning));
    Ok(scenario)
}

/// For a command whose verdict is not about a scenario's expectations.
fn note_unused_expectations(scenario: &Scenario) {
    if !scenario.expectations.is_empty() {
        output::report("note", "this command does not judge the scenario's expectations; `lux run` does");
    }
}
