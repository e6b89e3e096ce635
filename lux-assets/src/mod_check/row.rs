//! A finding as its line of JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::finding::{Finding, Kind};

struct Row<'a> {
    finding: &'a Finding,
    with_moves: bool,
}

impl Finding {
    /// Its line of JSON. If the check was given moves, a lost cue has those that may use it.
    pub fn row(&self, with_moves: bool) -> impl Serialize {
        Row { finding: self, with_moves }
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Finding { path, kind, .. }, mut line) = (self.finding, serializer.serialize_map(None)?);
        line.serialize_entry("level", &kind.level())?;
        line.serialize_entry("finding", kind.name())?;
        line.serialize_entry("path", path)?;
        line.serialize_entry("message", &kind.to_string())?;
        let right_paths = kind.right_paths();
        if !right_paths.is_empty() {
            line.serialize_entry("right_paths", &right_paths)?;
        }
        if let Kind::Renumbered(_, new_id, _) = kind {
            line.serialize_entry("new_id", new_id)?;
        }
        if let Some((cue, moves)) = kind.lost_cue() {
            line.serialize_entry("id", &cue.id)?;
            line.serialize_entry("name", &cue.name)?;
            if self.with_moves {
                line.serialize_entry("guessed_moves", moves)?;
            }
        }
        line.end()
    }
}
