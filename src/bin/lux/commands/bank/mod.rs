//! `lux bank`: cue sheets, their paths, and whole sound mods.

mod check;
mod diff;
mod list;
mod pack;
mod path;
mod report;

use anyhow::Result;

use super::Outcome;
use crate::output::Output;

/// Read sound banks, find their paths, and check and pack a sound mod
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank path weapon 2b 1\n  lux bank check my_mod --original game")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    List(list::Args),
    Diff(diff::Args),
    Path(path::Args),
    Check(check::Args),
    Pack(pack::Args),
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    match args.command {
        Command::List(args) => list::run(&args, out),
        Command::Diff(args) => diff::run(&args, out),
        Command::Path(args) => path::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Pack(args) => pack::run(&args, out),
    }
}
