//! Reads the cue sheets.

use std::collections::{BTreeMap, BTreeSet};

use lux_assets::acb::Bank;
use lux_audio_sim::Cue;
use lux_battle::{ContentBuilder, Sheet};
use lux_core::{SheetType, TICKS_PER_SECOND};

use super::ScenarioError;
use super::document::Place;
use super::file::SheetFile;
use super::reading::Reading;

/// Gives the builder each sheet, and says where each is written.
pub(super) fn read<'a>(
    top: Place<'a>,
    reading: &mut Reading<'_>,
    builder: &mut ContentBuilder,
) -> Result<BTreeMap<SheetType, Place<'a>>, ScenarioError> {
    let mut by_slot = BTreeMap::new();
    for (name, place) in top.entries_of("sheets")? {
        let slot: SheetType = place.check(name.parse())?;
        if by_slot.insert(slot, place).is_some() {
            return Err(place.error(format_args!("the sheet `{slot}` is given twice; keep one")));
        }
    }
    for (&slot, &place) in &by_slot {
        let sheet = match place.read()? {
            SheetFile::Cues(cues) => Sheet::Cues(cues),
            SheetFile::Bank(name) => Sheet::Bank(name.replace('\\', "/"), read_bank(reading, place, &name)?),
            SheetFile::Loaded(true) => continue,
            SheetFile::Loaded(false) => Sheet::Unloaded,
        };
        builder.sheet(slot, sheet);
    }
    Ok(by_slot)
}

fn read_bank(reading: &mut Reading<'_>, place: Place<'_>, name: &str) -> Result<Vec<Cue>, ScenarioError> {
    let bank = place.check(Bank::open(&reading.find_file(place, name)?))?;
    if let Some(silent) = bank.cues.iter().find(|cue| cue.waveforms == Some(0)) {
        let id = silent.id;
        reading.warn(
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
        .map(|cue| cue.length_ms.map_or(Cue::looping(cue.id), |length| Cue::one_shot(cue.id, frames(length))))
        .collect())
}
