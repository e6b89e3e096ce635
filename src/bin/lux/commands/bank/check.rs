use std::path::{Path, PathBuf};

use anyhow::Result;
use lux_assets::mod_check::{self, CheckError, Options, Play};
use lux_core::Character;
use lux_moves::Premises;

use super::Outcome;
use super::report::print_findings;
use crate::commands::moves;
use crate::output::Output;

/// Check the paths and banks of a sound mod; exit 1 if the game would miss something
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank check my_mod --original game --moves nightmare.khd")]
pub struct Args {
    /// The mod's folder, or its .pak
    #[arg(value_name = "MOD")]
    path: PathBuf,
    #[command(flatten)]
    against: Against,
}

/// What a mod is checked against.
#[derive(Debug, clap::Args)]
pub struct Against {
    /// A folder or a .pak with the game's own banks, to find lost and renumbered cues
    #[arg(long, value_name = "PATH")]
    pub original: Option<PathBuf>,
    /// A move file, to guess which moves use a lost cue
    #[arg(long, value_name = "FILE")]
    pub moves: Option<PathBuf>,
    /// The fighter who plays those moves, by name or id
    #[arg(long, requires = "moves")]
    character: Option<Character>,
}

impl Against {
    /// Runs a check with these options.
    pub fn apply<T>(&self, check: impl FnOnce(Options<'_>) -> Result<T, CheckError>) -> Result<T> {
        let read = self.moves.as_deref().map(|path| read_plays(path, self.character)).transpose()?;
        let (plays, unread_moves) = read.unwrap_or_default();
        let mut options = Options::default();
        (options.original, options.plays, options.unread_moves) =
            (self.original.as_deref(), &plays, unread_moves);
        Ok(check(options)?)
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let findings = args.against.apply(|options| mod_check::check(&args.path, options))?;
    Ok(print_findings(&findings, args.against.moves.is_some(), out)?)
}

/// Which move plays which cue, and how many moves could not be read.
fn read_plays(path: &Path, character: Option<Character>) -> Result<(Vec<Play>, usize)> {
    let moveset = moves::open(path)?;
    let found = moveset.plays(&Premises::new(character, Vec::new())?, None);
    Ok((
        found.rows.iter().filter_map(Play::of).collect(),
        moves::report_failures(path, &moveset, &found.failures),
    ))
}
