use std::path::PathBuf;

use anyhow::Result;
use lux_assets::acb::{AwbState, Bundle, Cue};
use serde_json::json;

use super::Outcome;
use crate::output::{self, BAD, DIM, Output};

/// List the cues of a bank
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank list CS_060_1.acb")]
pub struct Args {
    /// An .acb file, or a .uexp that holds one
    file: PathBuf,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let Bundle { bank, awbs, .. } = Bundle::open(&args.file)?;
    let mut wrong_awbs = awbs.iter().filter_map(|awb| match awb.state {
        AwbState::Wrong(fault) => Some(format!("{} {fault}", awb.name)),
        AwbState::Fits | AwbState::Absent => None,
    });
    if out.is_json() {
        for cue in &bank.cues {
            let mut line = json!({ "id": cue.id, "name": cue.name, "length_ms": cue.length_ms });
            if let Some(fault) = cue.fault {
                line["silent"] = json!(fault.to_string());
            }
            out.json(&line)?;
        }
        wrong_awbs.for_each(|line| output::report("warning", line));
        return Ok(Outcome::Clean);
    }
    let row = |cue: &Cue| {
        let waveforms = cue.waveforms.map_or("-".into(), |count| count.to_string());
        [
            cue.id.to_string(),
            format!("{:#x}", cue.id.0),
            cue.name.clone().unwrap_or_default(),
            cue.length(),
            waveforms,
        ]
    };
    out.table(["id", "hex", "name", "length", "waveforms"], bank.cues.iter().map(row))?;
    for (cue, fault) in bank.cues.iter().filter_map(|cue| Some((cue, cue.fault?))) {
        out.line(BAD, format_args!("{cue} is silent: {fault}"))?;
    }
    wrong_awbs.try_for_each(|line| out.line(BAD, line))?;
    let audio = if bank.cues.iter().any(|cue| cue.fault.is_some()) {
        "lacks some of its audio"
    } else if bank.streams() {
        "needs its .awb beside it"
    } else if bank.cues.iter().any(|cue| cue.waveforms.is_none()) {
        "has cues that Lux cannot follow to their audio"
    } else {
        "holds all its audio"
    };
    out.line(DIM, format_args!("The bank `{}` has format {}, and {audio}.", bank.name, bank.version))?;
    Ok(Outcome::Clean)
}
