use std::path::PathBuf;

use anyhow::Result;
use lux_assets::acb::{self, AudioComparison, Bank, Change};
use lux_core::CueId;
use serde::Serialize;

use super::{Outcome, length};
use crate::output::{BAD, DIM, GOOD, Output};

/// Say what a replacement bank lost, renumbered or added; exit 1 if a cue is lost or renumbered
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank diff game/CS_060_1.acb my_mod/CS_060_1.acb")]
pub struct Args {
    /// The game's bank
    old: PathBuf,
    /// Its replacement
    new: PathBuf,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    change: &'static str,
    /// The original's name, but for an added cue.
    name: Option<&'a str>,
    old_id: Option<CueId>,
    new_id: Option<CueId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_name: Option<&'a str>,
    #[serde(skip)]
    meaning: String,
}

impl<'a> From<&Change<'a>> for Row<'a> {
    fn from(change: &Change<'a>) -> Self {
        let (old, new) = change.cues();
        let name = old.or(new).and_then(|cue| cue.name.as_deref());
        let meaning = match *change {
            Change::Renumbered { heard: Some(heard), .. } => format!("the game gets {heard} in its place"),
            Change::Renumbered { .. } | Change::Missing { .. } => "it goes silent".into(),
            Change::Added { .. } => "it plays only if something asks for its id".into(),
            Change::Renamed { new, .. } => format!("it is {new} now"),
            Change::Length { old, new } => format!("it was {}, and is {}", length(old), length(new)),
        };
        Self {
            change: change.name(),
            name,
            old_id: old.map(|cue| cue.id),
            new_id: new.map(|cue| cue.id),
            new_name: new.and_then(|cue| cue.name.as_deref()).filter(|new_name| Some(*new_name) != name),
            meaning,
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let (old, new) = (Bank::open(&args.old)?, Bank::open(&args.new)?);
    let changes = acb::diff_cues(&old, &new);
    let audio = acb::compare_audio([(&old, &args.old), (&new, &args.new)])?;
    let mut rows: Vec<_> = changes.iter().map(Row::from).collect();
    if audio == AudioComparison::Different {
        rows.push(Row { change: "audio", meaning: "the sound data differs".into(), ..Row::default() });
    }

    if out.is_json() {
        rows.iter().try_for_each(|row| out.json(row))?;
    } else if !rows.is_empty() {
        let id = |id: Option<CueId>| id.map_or("-".into(), |id| id.to_string());
        let cells = |row: Row| {
            [row.change.into(), row.name.unwrap_or("-").into(), id(row.old_id), id(row.new_id), row.meaning]
        };
        out.table(["change", "name", "old id", "new id", "meaning"], rows.into_iter().map(cells))?;
    }
    let lost = changes.iter().filter_map(Change::lost).count();
    match lost {
        0 => out.line(GOOD, "Every cue of the original keeps its id.")?,
        _ => out.line(
            BAD,
            format_args!("The game asks for cues by id, and would not get {lost} of {}.", old.cues.len()),
        )?,
    }
    let streams =
        if audio == AudioComparison::StreamsAbsent { "the streamed audio (an .awb is absent), " } else { "" };
    out.line(
        DIM,
        format_args!(
            "Not checked: {streams}what the cues sound like, and the file's path (see `lux bank check`)."
        ),
    )?;
    Ok(Outcome::found_if(lost > 0))
}
