use lux_audio_sim::CueName;
use lux_audio_sim::listener::{Fault, Finding};
use lux_core::{SheetType, Side};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::series::Series;
use super::tracks::BattleTracks;
use lux_emu::Tally;

/// The most expectations that a page lists as failed, or as not judged. It says how many more there are.
pub const MAX_PAGE_EXPECTATIONS: usize = 1000;

/// A run's failed expectations and all its sound faults, each with the tick to jump to.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Findings {
    failed: Vec<Failed>,
    failed_left_out: usize,
    kinds: Vec<FaultKind>,
    /// A place in `kinds`, the tick less the cue's frame, and the voice's handle or else -1.
    faults: Series<i64, 3>,
    /// What the run gives no verdict on.
    pub not_judged: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Failed {
    text: String,
    tick: u32,
}

/// What the faults of one cue have in common, however often it goes wrong in that way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct FaultKind {
    kind: &'static str,
    side: Option<Side>,
    sheet: Option<SheetType>,
    id: u32,
}

impl Findings {
    pub fn new(battle: &BattleTracks, tally: &Tally<'_>, faults: Vec<Finding>) -> Self {
        let mut findings = Self::default();
        findings.add_expectations(battle, tally);
        findings.add_faults(faults);
        findings
    }

    fn add_expectations(&mut self, battle: &BattleTracks, tally: &Tally<'_>) {
        let mut unmet = tally.unmet();
        self.failed.extend(unmet.by_ref().take(MAX_PAGE_EXPECTATIONS).map(|unmet| {
            let expected = unmet.expectation;
            let tick = expected.tick().or(unmet.last_match).map(|tick| tick.0);
            let tick = tick.or(expected.frame().map(|frame| battle.tick_of(frame))).unwrap_or(u32::MAX);
            Failed { text: format!("line {}: {unmet}", expected.line), tick: tick.min(battle.last_tick()) }
        }));
        self.failed_left_out = unmet.count();

        let mut unjudged = tally.unjudged().map(|open| format!("line {}: {open}", open.expectation.line));
        self.not_judged.extend(unjudged.by_ref().take(MAX_PAGE_EXPECTATIONS));
        if let more @ 1.. = unjudged.count() {
            self.not_judged.push(format!("{more} more"));
        }
    }

    fn add_faults(&mut self, mut faults: Vec<Finding>) {
        let tick_of = |fault: &Finding| fault.tick.0;
        // A cancelled voice is a wrong guess put right.
        faults.retain(|fault| fault.fault != Fault::Cancelled);
        faults.sort_by_key(|fault| {
            (tick_of(fault), fault.frame, fault.key, fault.fault, fault.handle.map(|handle| handle.0))
        });
        let mut places = FxHashMap::default();
        for fault in faults {
            let name = CueName::of(fault.key);
            let kind =
                FaultKind { kind: fault.fault.name(), side: name.side, sheet: name.sheet, id: fault.key.id };
            let place = *places.entry(kind).or_insert_with(|| {
                self.kinds.push(kind);
                self.kinds.len() as i64 - 1
            });
            let (tick, handle) = (tick_of(&fault), fault.handle.map_or(-1, |handle| handle.0.into()));
            self.faults.push(tick, [place, i64::from(tick) - i64::from(fault.frame.0), handle]);
        }
    }
}
