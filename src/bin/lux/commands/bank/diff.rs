use std::path::PathBuf;

use anyhow::Result;
use lux_assets::acb::{AwbState, Bundle, Difference};
use lux_core::CueId;

use super::Outcome;
use crate::output::{self, BAD, DIM, GOOD, Output};

/// Say what a replacement bank lost, renumbered or added; exit 1 if a cue is lost, renumbered or silent
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank diff game/CS_060_1.acb my_mod/CS_060_1.acb")]
pub struct Args {
    /// The game's bank
    old: PathBuf,
    /// Its replacement
    new: PathBuf,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let (old, new) = (Bundle::open(&args.old)?, Bundle::open(&args.new)?);
    let rows = old.differences(&new)?;
    let lost = rows.iter().filter(|row| row.is_lost).count();
    let is_silent = rows.iter().any(|row| row.is_silent);

    if out.is_json() {
        rows.iter().try_for_each(|row| out.json(row))?;
    } else if !rows.is_empty() {
        let id = |id: Option<CueId>| id.map_or("-".into(), |id| id.to_string());
        let cells = |row: Difference| {
            [row.change.into(), row.name.unwrap_or("-").into(), id(row.old_id), id(row.new_id), row.meaning]
        };
        out.table(["change", "name", "old id", "new id", "meaning"], rows.into_iter().map(cells))?;
    }
    match lost {
        0 if is_silent => {
            out.line(BAD, "Every cue keeps its id, but the game would not get all their audio.")?
        }
        0 => out.line(GOOD, "Every cue of the original keeps its id.")?,
        _ => out.line(
            BAD,
            format_args!(
                "The game asks for cues by id, and would not get {lost} of {}.",
                old.bank.cues.len()
            ),
        )?,
    }

    let is_absent = old.awbs.iter().chain(&new.awbs).any(|awb| awb.state == AwbState::Absent);
    let unfollowed = new.bank.cues.iter().any(|cue| cue.waveforms.is_none());
    let gaps =
        [(is_absent, "the streamed audio (an .awb is absent)"), (unfollowed, "cues that Lux cannot follow")];
    let gaps: Vec<_> = gaps.into_iter().filter_map(|(applies, gap)| applies.then_some(gap)).collect();
    if out.is_json() && !gaps.is_empty() {
        output::report("not checked", gaps.join(", "));
    }
    let always = ["what the cues sound like", "and the file's path (see `lux bank check`)"];
    out.line(DIM, format_args!("Not checked: {}.", [&gaps[..], &always].concat().join(", ")))?;
    Ok(Outcome::found_if(lost > 0 || is_silent))
}
