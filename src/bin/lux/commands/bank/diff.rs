use std::path::PathBuf;

use anyhow::Result;
use lux_assets::acb::{self, AudioComparison, Awb, AwbState, Bundle, Change};
use lux_core::CueId;
use serde::Serialize;

use super::{Outcome, length};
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
            Change::NoWaveform { fault, .. } => format!("it is silent: {fault}"),
            _ => String::new(),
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

/// A row for an `.awb` that the replacement cannot stream from. With neither bank's at hand there is none.
fn awb_row(awb: &Awb, old: &Bundle) -> Option<Row<'static>> {
    let (change, meaning) = match awb.state {
        AwbState::Fits => return None,
        AwbState::Absent if old.awb(awb.port).is_some_and(|old| old.state == AwbState::Absent) => {
            return None;
        }
        AwbState::Absent => ("missing_awb", format!("{} is not beside it", awb.name)),
        AwbState::Wrong(fault) => ("wrong_awb", format!("{} {fault}", awb.name)),
    };
    Some(Row { change, meaning, ..Row::default() })
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let (old, new) = (Bundle::open(&args.old)?, Bundle::open(&args.new)?);
    let changes = acb::diff_cues(&old.bank, &new.bank);
    let audio = old.compare_audio(&new)?;
    let awb_rows: Vec<_> = new.awbs.iter().filter_map(|awb| awb_row(awb, &old)).collect();
    let is_silent =
        !awb_rows.is_empty() || changes.iter().any(|change| matches!(change, Change::NoWaveform { .. }));
    let mut rows: Vec<_> = changes.iter().map(Row::from).chain(awb_rows).collect();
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
