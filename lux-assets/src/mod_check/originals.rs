//! Finds the bank that a mod's file replaces.

use std::collections::HashMap;

use super::folder::{Entry, key};
use super::route::file_name;

/// The game's own banks, in its folders or in one heap.
pub struct Originals<'a> {
    by_path: HashMap<String, &'a Entry>,
    /// `None` where several have the name.
    by_name: HashMap<String, Option<&'a Entry>>,
}

impl<'a> Originals<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        let (mut by_path, mut by_name) = (HashMap::new(), HashMap::new());
        for entry in entries.iter().filter(|entry| entry.may_be_bank()) {
            by_path.insert(key(&entry.game_path), entry);
            by_name
                .entry(key(file_name(&entry.game_path)))
                .and_modify(|only| *only = None)
                .or_insert(Some(entry));
        }
        Self { by_path, by_name }
    }

    /// Two banks of one name under different game paths are different banks, so the name alone
    /// decides only where one of the two has no game path.
    pub fn find(&self, game_path: &str) -> Option<&'a Entry> {
        let by_name = || *self.by_name.get(&key(file_name(game_path)))?;
        let is_loose = |entry: &&Entry| !is_rooted(game_path) || !is_rooted(&entry.game_path);
        self.by_path.get(&key(game_path)).copied().or_else(|| by_name().filter(is_loose))
    }

    /// Whether the game itself has a bank at this path, whatever the documents say.
    pub fn vouch_for(&self, game_path: &str) -> bool {
        is_rooted(game_path) && self.by_path.contains_key(&key(game_path))
    }
}

fn is_rooted(game_path: &str) -> bool {
    key(game_path).contains("sound/_resource/")
}
