//! What a replacement does to a bank's cues, streams and audio, as the rows of a report.

use lux_core::CueId;
use serde::Serialize;

use super::bundle::{AudioComparison, Awb, AwbState, Bundle};
use super::diff::{Change, diff_cues};
use super::error::OpenError;

/// One row of [`Bundle::differences`]. It serializes as its line of JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// A [`Change::name`], `missing_awb`, `wrong_awb` or `audio`.
    pub change: &'static str,
    /// The original's name, but for an added cue.
    pub name: Option<&'a str>,
    /// The cue's id in the original.
    pub old_id: Option<CueId>,
    /// Its id in the replacement.
    pub new_id: Option<CueId>,
    /// Its name there, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_name: Option<&'a str>,
    /// What comes of it, in words.
    #[serde(skip)]
    pub meaning: String,
    /// Whether the game would no longer get the cue by its id.
    #[serde(skip)]
    pub is_lost: bool,
    /// Whether the game would not reach some audio.
    #[serde(skip)]
    pub is_silent: bool,
}

impl<'a> From<&Change<'a>> for Difference<'a> {
    fn from(change: &Change<'a>) -> Self {
        let (old, new) = change.cues();
        let name = old.or(new).and_then(|cue| cue.name.as_deref());
        let meaning = match *change {
            Change::Renumbered { heard: Some(heard), .. } => format!("the game gets {heard} in its place"),
            Change::Renumbered { .. } | Change::Missing { .. } => "it goes silent".into(),
            Change::Added { .. } => "it plays only if something asks for its id".into(),
            Change::Renamed { new, .. } => format!("it is {new} now"),
            Change::Length { old, new } => format!("it was {}, and is {}", old.length(), new.length()),
            Change::NoWaveform { fault, .. } => format!("it is silent: {fault}"),
        };
        Self {
            change: change.name(),
            name,
            old_id: old.map(|cue| cue.id),
            new_id: new.map(|cue| cue.id),
            new_name: new.and_then(|cue| cue.name.as_deref()).filter(|new_name| Some(*new_name) != name),
            meaning,
            is_lost: change.lost().is_some(),
            is_silent: matches!(change, Change::NoWaveform { .. }),
        }
    }
}

/// A row for an `.awb` that the replacement cannot stream from. With neither bank's at hand there is none.
fn awb_row(awb: &Awb, old: &Bundle) -> Option<Difference<'static>> {
    let (change, meaning) = match awb.state {
        AwbState::Fits => return None,
        AwbState::Absent if old.awb(awb.port).is_some_and(|old| old.state == AwbState::Absent) => {
            return None;
        }
        AwbState::Absent => ("missing_awb", format!("{} is not beside it", awb.name)),
        AwbState::Wrong(fault) => ("wrong_awb", format!("{} {fault}", awb.name)),
    };
    Some(Difference { change, meaning, is_silent: true, ..Difference::default() })
}

impl Bundle {
    /// How a replacement differs from this bank: in its cues, then its streams, then its audio.
    pub fn differences<'a>(&'a self, new: &'a Self) -> Result<Vec<Difference<'a>>, OpenError> {
        let of_awbs = new.awbs.iter().filter_map(|awb| awb_row(awb, self));
        let mut rows: Vec<_> =
            diff_cues(&self.bank, &new.bank).iter().map(Difference::from).chain(of_awbs).collect();
        if self.compare_audio(new)? == AudioComparison::Different {
            rows.push(Difference {
                change: "audio",
                meaning: "the sound data differs".into(),
                ..Difference::default()
            });
        }
        Ok(rows)
    }
}
