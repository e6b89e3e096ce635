use lux_audio_sim::audit::Finding;
use lux_audio_sim::sound_path::CueName;
use serde::Serialize;

use super::tracks::BattleTracks;
use lux_emu::Tally;

/// The most findings that a page lists for one run. It says how many more there are.
pub const MAX_PAGE_FINDINGS: usize = 1000;

/// A run's failed expectations and then its sound faults, each with the tick to jump to.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Findings {
    listed: Vec<Listed>,
    left_out: usize,
    /// What the run gives no verdict on.
    pub not_judged: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Listed {
    kind: &'static str,
    text: String,
    tick: u32,
    /// The voice at fault, which started on that tick.
    handle: Option<u32>,
}

impl Findings {
    pub fn new(battle: &BattleTracks, tally: &Tally<'_>, mut faults: Vec<Finding>) -> Self {
        let unmet: Vec<_> = tally.unmet().collect();
        let fault_tick =
            |fault: &Finding| fault.tick.map_or_else(|| battle.tick_of(fault.frame), |tick| tick.0);
        faults.sort_by_key(|fault| {
            (fault_tick(fault), fault.frame, fault.key, fault.fault, fault.handle.map(|handle| handle.0))
        });

        let expectations = unmet.iter().map(|unmet| {
            let expected = unmet.expectation;
            let tick = expected.tick().or(unmet.last_match).map(|tick| tick.0);
            let tick = tick.or(expected.frame().map(|frame| battle.tick_of(frame))).unwrap_or(u32::MAX);
            let text = format!("line {}: {unmet}", expected.line);
            Listed { kind: "failed", text, tick: tick.min(battle.last_tick()), handle: None }
        });
        let sounds = faults.iter().map(|fault| {
            let name = CueName::of(fault.key);
            let side = name.and_then(|name| name.side).map_or("stage", |side| side.name());
            let sheet = name.map_or("?", |name| name.sheet.name());
            let text = format!("{side} {sheet} cue {} of frame {}", fault.key.id, fault.frame);
            Listed {
                kind: fault.fault.name(),
                text,
                tick: fault_tick(fault),
                handle: fault.handle.map(|handle| handle.0),
            }
        });
        let listed: Vec<_> = expectations.chain(sounds).take(MAX_PAGE_FINDINGS).collect();
        let mut unjudged = tally.unjudged().map(|open| format!("line {}: {open}", open.expectation.line));
        let mut not_judged: Vec<_> = unjudged.by_ref().take(MAX_PAGE_FINDINGS).collect();
        if let more @ 1.. = unjudged.count() {
            not_judged.push(format!("{more} more"));
        }
        Self { left_out: unmet.len() + faults.len() - listed.len(), listed, not_judged }
    }
}
