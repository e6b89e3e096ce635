//! The `lux` command.

#![forbid(unsafe_code)]

mod commands;
mod destination;
mod gate;
mod output;
mod timeline;
mod timeline_page;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Outcome};
use output::Output;

/// Run Soulcalibur VI's documented battle subsystems without the game.
#[derive(Debug, Parser)]
#[command(
    name = "lux",
    version,
    after_help = "Example:\n  lux new first.toml\n  lux run first.toml\n\n\
                  Exit status: 0 all is well, 1 the command found something, 2 bad usage or bad input."
)]
struct Cli {
    /// Print JSON Lines instead of a table
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // A usage error quotes the user's words, which must stay text.
        Err(error) if error.use_stderr() => {
            output::report_lines(error.render());
            return ExitCode::from(BAD_INPUT);
        }
        Err(help) => help.exit(),
    };
    let mut out = Output::new(cli.json);
    let result = cli.command.run(&mut out);
    let flushed = out.flush();
    match result.and_then(|outcome| Ok(flushed.map(|()| outcome)?)) {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Found) => ExitCode::FAILURE,
        Err(error) => {
            output::report("error", format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
