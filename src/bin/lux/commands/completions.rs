use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::Outcome;
use crate::output::Output;

/// Print a script that completes `lux` commands in a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  source <(lux completions bash)\n  lux completions powershell | Out-String | Invoke-Expression"
)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    // The generator panics if a write fails, so it gets a buffer and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "lux", &mut script);
    out.document(&String::from_utf8(script)?)?;
    Ok(Outcome::Clean)
}
