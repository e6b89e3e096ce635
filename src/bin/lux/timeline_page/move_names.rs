use lux_core::Side;
use lux_emu::{Content, MoveKey};
use lux_moves::{MoveId, Trainer};
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct MoveName {
    /// An authored move's name, or the notation of a move file's.
    name: Option<String>,
    id: Option<u16>,
}

pub(super) fn of(keys: &[MoveKey], side: Side, content: &Content) -> Vec<MoveName> {
    let is_authored = |&key: &MoveKey| content.move_name(key).is_some();
    let notations =
        if keys.iter().all(is_authored) { FxHashMap::default() } else { notations(side, content) };
    let name = |&key: &MoveKey| MoveName {
        name: content.move_name(key).map(String::from).or_else(|| notations.get(&key.id()?).cloned()),
        id: key.id().map(|id| id.0),
    };
    keys.iter().map(name).collect()
}

/// Each move goes by the shortest command that leads through it: `A`, then `AA`.
fn notations(side: Side, content: &Content) -> FxHashMap<MoveId, String> {
    let Some(moveset) = content.moveset(side) else { return FxHashMap::default() };
    let list = Trainer::new(moveset, content.character(side).or(moveset.character())).move_list();
    let routes = list
        .into_iter()
        .filter_map(|command| Some((command.notation.to_string(), command.data.ok()?.moves?)));
    let mut routes: Vec<_> = routes.collect();
    routes.sort_by_key(|(notation, _)| notation.len());
    let mut notations = FxHashMap::default();
    for (notation, moves) in routes {
        moves.into_iter().for_each(|id| _ = notations.entry(id).or_insert_with(|| notation.clone()));
    }
    notations
}
