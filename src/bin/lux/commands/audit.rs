use anyhow::{Result, bail};

use super::Outcome;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut Output) -> Result<Outcome> {
    bail!("`lux audit` is not built yet")
}
