use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Outcome;
use crate::destination::{Destinations, Kind};
use crate::output::{self, Output, PLAIN};

const STARTER: &str = include_str!("../../../../examples/slash.toml");
/// A scenario is there to be edited, so none is ever replaced.
const NEW_SCENARIO: Kind = Kind { name: "empty", recognises: |_| Ok(false) };

/// Write a commented starter scenario
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux new first.toml\n  lux run first.toml")]
pub struct Args {
    /// The file to create
    file: PathBuf,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let name = args.file.display();
    ensure!(
        args.file.symlink_metadata().is_err(),
        "{name}: it exists already; choose another name, or delete it first"
    );
    Destinations::default().claim("FILE", &args.file, NEW_SCENARIO)?.write(STARTER.as_bytes())?;
    let word = output::shell_word(&args.file);
    out.line(PLAIN, format_args!("Wrote {name}. Run it with: lux run {word}"))?;
    Ok(Outcome::Clean)
}
