use anyhow::Result;
use lux_emu::Scenario;

use super::Outcome;
use crate::output::Output;

/// Print the JSON Schema of a scenario, so that an editor can complete and check one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux schema > scenario.schema.json\n\n\
                        Then start a scenario with the line:\n  #:schema ./scenario.schema.json")]
pub struct Args {}

pub fn run(out: &mut Output) -> Result<Outcome> {
    let schema = Scenario::schema();
    if out.is_json() {
        out.json(&schema)?
    } else {
        out.document(&format!("{schema:#}\n"))?
    }
    Ok(Outcome::Clean)
}
