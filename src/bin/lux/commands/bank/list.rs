use std::path::PathBuf;

use anyhow::Result;
use lux_assets::acb::{Bank, Cue};
use serde_json::json;

use super::{Outcome, length};
use crate::output::{DIM, Output};

/// List the cues of a bank
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank list CS_060_1.acb")]
pub struct Args {
    /// An .acb file, or a .uexp that holds one
    file: PathBuf,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let bank = Bank::open(&args.file)?;
    if out.is_json() {
        for cue in &bank.cues {
            out.json(&json!({ "id": cue.id, "name": cue.name, "length_ms": cue.length_ms }))?;
        }
        return Ok(Outcome::Clean);
    }
    let row = |cue: &Cue| {
        let waveforms = cue.waveforms.map_or("-".into(), |count| count.to_string());
        [
            cue.id.to_string(),
            format!("{:#x}", cue.id.0),
            cue.name.clone().unwrap_or_default(),
            length(cue),
            waveforms,
        ]
    };
    out.table(["id", "hex", "name", "length", "waveforms"], bank.cues.iter().map(row))?;
    let audio = if bank.streams { "needs its .awb beside it" } else { "holds all its audio" };
    out.line(DIM, format_args!("The bank `{}` has format {}, and {audio}.", bank.name, bank.version))?;
    Ok(Outcome::Clean)
}
