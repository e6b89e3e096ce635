//! One module for each subcommand.

mod audit;
mod bank;
mod check;
mod completions;
mod config;
mod diff;
mod freeze;
mod moves;
mod new;
mod rollback;
mod run;
mod schema;
mod symbols;

use std::path::Path;

use anyhow::{Result, bail};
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

/// Refuses an output file that is one of the command's inputs, under any name.
fn protect_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    // Only a plain file can be overwritten, and opening a pipe to compare it would block.
    let is_output = |input: &Path| input.is_file() && same_file::is_same_file(output, input).unwrap_or(false);
    if output.is_file() && inputs.into_iter().any(is_output) {
        bail!(
            "{}: the command reads this file, so it will not overwrite it; choose another name",
            output.display()
        );
    }
    Ok(())
}

/// Refuses two options that name one output file, which need not exist yet.
fn keep_apart(outputs: [(&str, Option<&Path>); 2]) -> Result<()> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if let [(one, Some(a)), (other, Some(b))] = outputs
        && place(a) == place(b)
    {
        bail!("{}: {one} and {other} both name this file; give each its own", a.display());
    }
    Ok(())
}
