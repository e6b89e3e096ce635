//! What a bank's cues would do in the game.

use std::collections::HashMap;

use lux_core::{CueId, Effect};
use lux_moves::{Action, MoveId, Row};

use super::finding::{Kind, Suspects};
use super::unchecked::Unchecked;
use crate::acb::{Bank, Change, Cue, diff_cues};

/// One move's request for a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Play {
    /// The move.
    pub by: MoveId,
    /// What it asks for.
    pub cue: CueId,
    /// Whether that is a line of a voice bank.
    pub is_voice: bool,
}

impl Play {
    /// The request of a timeline's row, if that plays a cue.
    pub fn of(row: &Row) -> Option<Self> {
        let is_voice = matches!(row.action, Action::Effect(Effect::Voice { .. }));
        Some(Self { by: row.id, cue: row.action.cue()?, is_voice })
    }
}

/// The moves that ask for each id, of a voice bank or of another.
pub struct Players(HashMap<(CueId, bool), Suspects>);

impl Players {
    pub fn new(plays: &[Play]) -> Self {
        let mut players = HashMap::<_, Vec<MoveId>>::new();
        for play in plays {
            players.entry((play.cue, play.is_voice)).or_default().push(play.by);
        }
        let each_once = |(request, mut moves): (_, Vec<_>)| {
            moves.sort_unstable_by_key(|id: &MoveId| id.0);
            moves.dedup();
            (request, moves.into())
        };
        Self(players.into_iter().map(each_once).collect())
    }
}

pub fn judge(bank: &Bank, original: Option<&Bank>, players: &Players, is_voice: bool) -> Vec<Kind> {
    let suspects = |cue: &Cue| players.0.get(&(cue.id, is_voice)).cloned().unwrap_or_default();
    let no_waveform = |cue: &Cue, fault| Kind::NoWaveform(cue.clone(), fault, suspects(cue));
    let unfollowed = bank.cues.iter().filter(|cue| cue.waveforms.is_none()).count();
    let mut kinds =
        Vec::from_iter((unfollowed > 0).then_some(Kind::NotChecked(Unchecked::Waveforms(unfollowed))));
    let Some(original) = original else {
        kinds.extend(bank.cues.iter().filter_map(|cue| Some(no_waveform(cue, cue.fault?))));
        kinds.extend(bank.cues.is_empty().then_some(Kind::NoCues));
        return kinds;
    };

    let changes = diff_cues(original, bank);
    kinds.extend(changes.iter().filter_map(|change| match *change {
        Change::Missing { old } => Some(Kind::Missing(old.clone(), suspects(old))),
        Change::Renumbered { old, new, .. } => Some(Kind::Renumbered(old.clone(), new.id, suspects(old))),
        Change::NoWaveform { new, fault, .. } => Some(no_waveform(new, fault)),
        Change::Length { old, new } if new.length_ms.is_none() => {
            Some(Kind::Endless(old.clone(), suspects(old)))
        }
        Change::Length { old, .. } if old.length_ms.is_none() => Some(Kind::NoLongerEndless(old.clone())),
        _ => None,
    }));
    let now: HashMap<_, _> =
        bank.cues.iter().rev().filter(|cue| cue.fault.is_none()).map(|cue| (cue.id, cue)).collect();
    kinds.extend(original.cues.iter().filter_map(|old| {
        let (before, left) = old.waveforms.zip(now.get(&old.id)?.waveforms)?;
        (1..before).contains(&left).then(|| Kind::FewerWaveforms(old.clone(), left))
    }));
    let renamed = changes.iter().filter(|change| matches!(change, Change::Renamed { .. })).count();
    kinds.extend((renamed > 0).then_some(Kind::Renamed { renamed, of: original.cues.len() }));
    if changes.iter().all(|change| change.lost().is_none()) {
        kinds.push(Kind::CuesKept(original.cues.len()));
    }
    kinds
}
