//! Moves by the names that players know.

use std::collections::BTreeMap;
use std::str::FromStr;

use lux_core::Character;
use lux_core::names::BadId;

use crate::error::MoveError;
use crate::frames::trainer::Trainer;
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::notation::{BadNotation, Notation};

/// A move's id, or a command. Text that is all digits or starts with `0x` is an id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// One move.
    Move(MoveId),
    /// The moves that a command goes through.
    Command(Notation),
}

/// Text that is no [`Subject`].
#[derive(Debug, Clone, thiserror::Error)]
pub enum BadSubject {
    /// It starts like an id.
    #[error(transparent)]
    Id(#[from] BadId),
    /// It does not.
    #[error("{0}; or give a move's id, in decimal (73) or hex (0x49)")]
    Notation(#[from] BadNotation),
}

/// A subject that gives no timeline.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SubjectError {
    /// One of its moves is absent or broken.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The command starts nothing on lane 1.
    #[error("`{0}` starts no move; `lux frames FILE` lists the commands")]
    NoMove(String),
}

impl FromStr for Subject {
    type Err = BadSubject;

    fn from_str(text: &str) -> Result<Self, BadSubject> {
        let bare = text.trim().to_lowercase();
        let is_id = bare.starts_with("0x") || bare.bytes().all(|byte| byte.is_ascii_digit());
        Ok(if is_id { Self::Move(bare.parse()?) } else { Self::Command(text.parse()?) })
    }
}

impl Subject {
    /// Each of its moves, with the step on which it starts. There is at least one.
    pub(super) fn route(
        &self,
        moveset: &Moveset,
        character: Option<Character>,
    ) -> Result<Vec<(u32, MoveId)>, SubjectError> {
        match self {
            Self::Move(id) => Ok(vec![(0, *id)]),
            Self::Command(notation) => Some(Trainer::new(moveset, character).route(notation)?)
                .filter(|route| !route.is_empty())
                .ok_or_else(|| SubjectError::NoMove(notation.to_string())),
        }
    }
}

/// For each move that a command goes through, the command that reaches it soonest.
pub(super) fn notations(moveset: &Moveset, character: Option<Character>) -> BTreeMap<MoveId, String> {
    let mut best = BTreeMap::new();
    for command in Trainer::new(moveset, character).move_list() {
        let route = command.data.ok().and_then(|data| data.moves).unwrap_or_default();
        for (place, id) in route.into_iter().enumerate() {
            let text = command.notation.to_string();
            let rank = (place, text.len());
            if best.get(&id).is_none_or(|(earlier, _)| rank < *earlier) {
                best.insert(id, (rank, text));
            }
        }
    }
    best.into_iter().map(|(id, (_, text))| (id, text)).collect()
}

/// More moves than this with the same thing to report share one row.
const MAX_ALIKE: usize = 8;

/// Rows of a move and what is said of it, each with the further moves that it stands for.
pub(super) fn gather<T: Ord + Clone>(rows: Vec<(MoveId, T)>) -> Vec<(MoveId, T, Vec<MoveId>)> {
    let mut alike = BTreeMap::<T, Vec<MoveId>>::new();
    rows.iter().for_each(|(id, said)| alike.entry(said.clone()).or_default().push(*id));
    alike.values_mut().for_each(Vec::dedup);
    let mut gathered: Vec<_> = rows
        .into_iter()
        .filter_map(|(id, said)| match &alike.get(&said)?[..] {
            few if few.len() <= MAX_ALIKE => Some((id, said, Vec::new())),
            _ => Some((id, said.clone(), alike.remove(&said)?.split_off(1))),
        })
        .collect();
    gathered.dedup();
    gathered.sort_by_key(|(_, _, also)| !also.is_empty());
    gathered
}

/// How a report names a move, and those that share its row.
pub(super) fn label(id: MoveId, notation: Option<&str>, also: &[MoveId]) -> String {
    match (notation, also.len()) {
        (Some(notation), 0) => format!("{id} {notation}"),
        (None, 0) => id.to_string(),
        (_, more) => format!("{id} and {more} more moves"),
    }
}
