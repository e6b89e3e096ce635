//! Finds the bank that a mod's file replaces.

use std::collections::HashMap;

use lux_audio_sim::{BankId, BankPath};
use lux_core::Character;

use super::error::CheckError;
use super::listing::{Entry, Listing};
use super::place::key;
use super::route::weapon_name;
use crate::acb::Bundle;
use crate::stored::file_name;

/// The game's own banks, in its folders or in one heap.
pub struct Originals<'a> {
    listing: &'a Listing,
    by_path: HashMap<String, &'a Entry>,
    /// `None` where several have the name.
    by_name: HashMap<String, Option<&'a Entry>>,
    weapon_banks: HashMap<Character, Vec<BankId>>,
}

impl<'a> Originals<'a> {
    pub fn new(listing: &'a Listing) -> Self {
        let (by_path, by_name, weapon_banks) = Default::default();
        let mut all = Self { listing, by_path, by_name, weapon_banks };
        for entry in listing.entries.iter().filter(|entry| entry.may_be_bank()) {
            all.by_path.insert(key(&entry.place.game_path), entry);
            all.by_name.entry(key(entry.name())).and_modify(|only| *only = None).or_insert(Some(entry));
            if let Some((character, Some(bank))) = weapon_name(entry.name()) {
                all.weapon_banks.entry(character).or_default().push(bank);
            }
        }
        all
    }

    /// Two banks of one name under different game paths are different banks, so the name alone
    /// decides only where one of the two has no game path.
    pub fn find(&self, game_path: &str) -> Option<&'a Entry> {
        let by_name = || *self.by_name.get(&key(file_name(game_path)))?;
        let is_loose = |entry: &&Entry| !is_rooted(game_path) || !is_rooted(&entry.place.game_path);
        self.by_path.get(&key(game_path)).copied().or_else(|| by_name().filter(is_loose))
    }

    /// `None` for a `.uexp` that holds some other asset.
    pub fn open(&self, entry: &Entry) -> Result<Option<Bundle>, CheckError> {
        Ok(entry.read_bank()?.map(|bank| self.listing.bundle(entry, bank, None)).transpose()?)
    }

    /// Whether the game itself has a bank at this path, whatever the documents say.
    pub fn vouch_for(&self, game_path: &str) -> bool {
        is_rooted(game_path) && self.by_path.contains_key(&key(game_path))
    }

    /// The weapon banks that a fighter has among the originals.
    pub fn weapon_banks(&self, character: Character) -> Vec<BankPath> {
        let banks = self.weapon_banks.get(&BankPath::weapon_owner(character)).into_iter().flatten();
        let banks = banks.map(|&bank| BankPath::Weapon { character, bank });
        banks.filter(|bank| self.find(&bank.to_string()).is_some()).collect()
    }
}

fn is_rooted(game_path: &str) -> bool {
    key(game_path).contains("sound/_resource/")
}
