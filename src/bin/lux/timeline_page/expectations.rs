use serde::Serialize;

use super::tracks::BattleTracks;
use lux_emu::Tally;

/// The most expectations that a page lists as failed, or as not judged. It says how many more there are.
pub const MAX_PAGE_EXPECTATIONS: usize = 1000;

/// What became of a run's expectations.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Expectations {
    failed: Vec<Failed>,
    failed_left_out: usize,
    /// What the run gives no verdict on.
    pub not_judged: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Failed {
    text: String,
    /// Where to jump to.
    tick: u32,
}

impl Expectations {
    pub fn new(battle: &BattleTracks, tally: &Tally<'_>) -> Self {
        let mut unmet = tally.unmet();
        let failed = unmet.by_ref().take(MAX_PAGE_EXPECTATIONS).map(|unmet| {
            let expected = unmet.expectation;
            let tick = expected.tick().or(unmet.last_match).map(|tick| tick.0);
            let tick = tick.or(expected.frame().map(|frame| battle.tick_of(frame))).unwrap_or(u32::MAX);
            Failed { text: format!("line {}: {unmet}", expected.line), tick: tick.min(battle.last_tick()) }
        });
        let failed = failed.collect();

        let mut unjudged = tally.unjudged().map(|open| format!("line {}: {open}", open.expectation.line));
        let mut not_judged: Vec<_> = unjudged.by_ref().take(MAX_PAGE_EXPECTATIONS).collect();
        if let more @ 1.. = unjudged.count() {
            not_judged.push(format!("{more} more"));
        }
        Self { failed, failed_left_out: unmet.count(), not_judged }
    }
}
