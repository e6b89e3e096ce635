use std::path::PathBuf;

use anyhow::{Result, ensure};
use lux_assets::files;

use super::Outcome;
use crate::output::{Output, PLAIN};

const STARTER: &str = include_str!("../../../../examples/slash.toml");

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
    files::write_atomically(&args.file, STARTER.as_bytes())?;
    out.line(PLAIN, format_args!("Wrote {name}. Run it with: lux run {name}"))?;
    Ok(Outcome::Clean)
}
