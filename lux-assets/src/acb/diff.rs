//! What a replacement bank does to the cues of the original.

use std::collections::{HashMap, HashSet};

use super::bank::Bank;
use super::cue::{Cue, Fault};

/// One difference between the cues of two banks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "`old` is the cue of the original, and `new` that of the replacement")]
#[non_exhaustive]
pub enum Change<'a> {
    /// A name has another id. `heard` is the cue that has its old id now.
    Renumbered { old: &'a Cue, new: &'a Cue, heard: Option<&'a Cue> },
    /// An id is gone, and its name too.
    Missing { old: &'a Cue },
    /// A new id has a new name.
    Added { new: &'a Cue },
    /// An id has another name, and its old name is gone.
    Renamed { old: &'a Cue, new: &'a Cue },
    /// A cue has another length.
    Length { old: &'a Cue, new: &'a Cue },
    /// A cue does not reach its audio, and the original's, if there is one, did.
    NoWaveform { old: Option<&'a Cue>, new: &'a Cue, fault: Fault },
}

impl<'a> Change<'a> {
    /// The name that users read.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Renumbered { .. } => "renumbered",
            Self::Missing { .. } => "missing",
            Self::Added { .. } => "added",
            Self::Renamed { .. } => "renamed",
            Self::Length { .. } => "length",
            Self::NoWaveform { .. } => "no_waveform",
        }
    }

    /// The cue in the original and in the replacement.
    pub const fn cues(&self) -> (Option<&'a Cue>, Option<&'a Cue>) {
        match *self {
            Self::Missing { old } => (Some(old), None),
            Self::Added { new } => (None, Some(new)),
            Self::NoWaveform { old, new, .. } => (old, Some(new)),
            Self::Renumbered { old, new, .. } | Self::Renamed { old, new } | Self::Length { old, new } => {
                (Some(old), Some(new))
            }
        }
    }

    /// The original cue, if the game would no longer get it: the game asks for cues by id.
    pub const fn lost(&self) -> Option<&'a Cue> {
        match *self {
            Self::Renumbered { old, .. } | Self::Missing { old } => Some(old),
            _ => None,
        }
    }
}

/// The changes to each cue of `old`, in its order, then the cues that `new` adds, and then those
/// that it has silenced.
pub fn diff_cues<'a>(old: &'a Bank, new: &'a Bank) -> Vec<Change<'a>> {
    let name = |cue: &'a Cue| cue.name.as_deref().filter(|name| !name.is_empty());
    // Editors can leave an id or a name in a bank twice; the first is the one that counts.
    let backwards = || new.cues.iter().rev();
    let identical: HashSet<_> = backwards().map(|cue| (cue.id, name(cue), cue.length_ms)).collect();
    let by_both: HashMap<_, _> = backwards().map(|cue| ((cue.id, name(cue)), cue)).collect();
    let by_id: HashMap<_, _> = backwards().map(|cue| (cue.id, cue)).collect();
    let by_name: HashMap<_, _> = backwards().filter_map(|cue| Some((name(cue)?, cue))).collect();

    let mut changes = Vec::new();
    for old in old.cues.iter().filter(|&cue| !identical.contains(&(cue.id, name(cue), cue.length_ms))) {
        let heard = by_id.get(&old.id).copied();
        let new = if let Some(&new) = by_both.get(&(old.id, name(old))) {
            new
        } else if let Some(&new) = name(old).and_then(|name| by_name.get(name)) {
            changes.push(Change::Renumbered { old, new, heard });
            new
        } else if let Some(new) = heard {
            changes.push(Change::Renamed { old, new });
            new
        } else {
            changes.push(Change::Missing { old });
            continue;
        };
        if old.length_ms != new.length_ms {
            changes.push(Change::Length { old, new });
        }
    }

    let old_ids: HashMap<_, _> = old.cues.iter().rev().map(|cue| (cue.id, cue)).collect();
    let old_names: HashSet<_> = old.cues.iter().filter_map(name).collect();
    let is_new =
        |cue: &&'a Cue| !old_ids.contains_key(&cue.id) && name(cue).is_none_or(|it| !old_names.contains(it));
    changes.extend(new.cues.iter().filter(is_new).map(|new| Change::Added { new }));
    changes.extend(new.cues.iter().filter_map(|new| {
        let old = old_ids.get(&new.id).copied();
        Some(Change::NoWaveform { old, new, fault: new.fault_beside(old)? })
    }));
    changes
}
