//! A fighter's slots, trails and blades, by tag.

use std::collections::BTreeMap;

use lux_trace::{Slot, Tag, TraceManager};
use serde::Serialize;

use super::series::Series;

const MILLIMETRES_PER_CM: f32 = 10.0;

#[derive(Debug, Default, Serialize)]
pub(super) struct TraceTracks(BTreeMap<Tag, TagTracks>);

impl TraceTracks {
    pub fn sample(&mut self, tick: u32, traces: &TraceManager) {
        for tag in traces.slots().iter().map(Slot::tag).chain(traces.trails().iter().map(|trail| trail.tag()))
        {
            self.0.entry(tag).or_insert_with(|| TagTracks { part: tag.part_name(), ..TagTracks::default() });
        }
        self.0.iter_mut().for_each(|(&tag, tracks)| tracks.sample(tick, tag, traces));
    }

    pub fn blades(&mut self) -> impl Iterator<Item = &mut Series<i32, 6>> {
        self.0.values_mut().map(|tag| &mut tag.blade)
    }
}

#[derive(Debug, Default, Serialize)]
struct TagTracks {
    part: Option<&'static str>,
    /// A [`SlotState`] and a [`TrailState`].
    states: Series<u8, 2>,
    /// The hilt and the tip, in millimetres.
    blade: Series<i32, 6>,
}

enum SlotState {
    Absent,
    Unplaced,
    Dead,
    Open,
    Grace,
}

enum TrailState {
    Absent,
    Open,
    Fading,
}

impl TagTracks {
    fn sample(&mut self, tick: u32, tag: Tag, traces: &TraceManager) {
        let slot = traces.slots().get(tag);
        let slot_state = match slot {
            None => SlotState::Absent,
            Some(slot) if slot.gate_open() => SlotState::Open,
            Some(slot) if slot.is_live() => SlotState::Grace,
            Some(slot) if slot.segment().is_some() => SlotState::Dead,
            Some(_) => SlotState::Unplaced,
        };
        let trail_state = match traces.trails().iter().find(|trail| trail.tag() == tag) {
            None => TrailState::Absent,
            Some(trail) if trail.is_open() => TrailState::Open,
            Some(_) => TrailState::Fading,
        };
        self.states.set(tick, [slot_state as u8, trail_state as u8]);
        if let Some(blade) = slot.and_then(Slot::segment) {
            let (hilt, tip) = (blade.hilt(), blade.tip());
            let centimetres = [hilt.x, hilt.y, hilt.z, tip.x, tip.y, tip.z];
            self.blade
                .set(tick, centimetres.map(|length| (length * MILLIMETRES_PER_CM).round_ties_even() as i32));
        }
    }
}
