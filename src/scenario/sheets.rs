//! Builds the table of cue sheets.

use std::collections::{BTreeMap, BTreeSet};

use lux_assets::acb::Bank;
use lux_audio_sim::{Cue, CueSheet, Routing, SheetTable};
use lux_core::{Character, PerSide, SheetType, Side, TICKS_PER_SECOND};

use super::ScenarioError;
use super::document::Place;
use super::file::SheetFile;
use super::loader::Loader;

impl Loader<'_> {
    pub(super) fn load_sheets(
        &mut self,
        routing: &Routing,
        characters: PerSide<Option<Character>>,
    ) -> Result<SheetTable, ScenarioError> {
        let mut table = SheetTable::default();
        let routed =
            Side::ALL.into_iter().filter_map(|side| Some(routing.banks(side, characters[side]?))).flatten();
        for (slot, path) in routed {
            match path {
                Ok(path) => table.load(slot, CueSheet::default().with_bank(path.to_string())),
                // A scenario without the table does not ask which bank a weapon has.
                Err(_) if routing.weapon_banks.rows().is_empty() => {}
                Err(why) => self.warn(self.top.key("routing").key("weapon_banks"), why),
            }
        }

        let mut by_slot = BTreeMap::new();
        for (name, place) in self.top.entries_of("sheets")? {
            let slot: SheetType = place.check(name.parse())?;
            if by_slot.insert(slot, place).is_some() {
                return Err(place.error(format_args!("the sheet `{slot}` is given twice; keep one")));
            }
        }
        for (slot, place) in by_slot {
            let (mut cues, bank) = match place.read()? {
                SheetFile::Cues(cues) => (cues, table.bank(slot).cloned()),
                SheetFile::Bank(name) => {
                    (self.read_bank(place, &name)?, Some(name.replace('\\', "/").into()))
                }
                SheetFile::Loaded(true) => continue,
                SheetFile::Loaded(false) => {
                    table.unload(slot);
                    self.add_to_fingerprint(place, &slot)?;
                    continue;
                }
            };
            cues.sort_by_key(|cue| cue.id);
            self.add_to_fingerprint(place, &(slot, &cues))?;
            let sheet = place.check(CueSheet::new(cues))?;
            table.load(slot, bank.into_iter().fold(sheet, CueSheet::with_bank));
        }
        Ok(table)
    }

    fn read_bank(&mut self, place: Place<'_>, name: &str) -> Result<Vec<Cue>, ScenarioError> {
        let bank = place.check(Bank::open(&self.find_file(place, name)?))?;
        if let Some(silent) = bank.cues.iter().find(|cue| cue.waveforms == Some(0)) {
            let id = silent.id;
            self.warn(
                place,
                format_args!(
                    "content: cue {id} has no waveform, so it is silent; `lux bank check` lists all such"
                ),
            );
        }
        let mut seen = BTreeSet::new();
        let frames =
            |milliseconds: u32| (u64::from(milliseconds) * u64::from(TICKS_PER_SECOND)).div_ceil(1000) as u32;
        let cues = bank.cues.into_iter().filter(|cue| seen.insert(cue.id));
        Ok(cues
            .map(|cue| {
                cue.length_ms.map_or(Cue::looping(cue.id), |length| Cue::one_shot(cue.id, frames(length)))
            })
            .collect())
    }
}
