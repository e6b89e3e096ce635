use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::Finding;
use lux_core::{Frame, StepKind};
use serde::Serialize;

use super::findings::Findings;
use super::log::{Log, MAX_PAGE_EVENTS, MAX_PAGE_TEXT_BYTES};
use super::tracks::{BattleTracks, Steps};
use lux_emu::{Battle, Content, Dispatch, Emulator, Event, LimitError, Observer, Scenario, Tally};

/// The longest run that a page holds: one hour.
pub const MAX_PAGE_TICKS: u32 = 216_000;

/// A run that does not fit on a page.
#[derive(Debug, thiserror::Error)]
pub enum PageError {
    /// It has this many ticks, which is past [`MAX_PAGE_TICKS`].
    #[error(
        "a page holds at most {MAX_PAGE_TICKS} ticks, and this run has {0}; lower `ticks`, or use --json"
    )]
    TooLong(u32),
    /// On this tick it passed [`MAX_PAGE_EVENTS`] or [`MAX_PAGE_TEXT_BYTES`].
    #[error(
        "a page holds at most {MAX_PAGE_EVENTS} events and {mib} MiB of their text, and this run passes that on \
         tick {0}; lower `ticks`, or use --json",
        mib = MAX_PAGE_TEXT_BYTES >> 20
    )]
    TooBusy(u32),
    /// It cannot be run at all.
    #[error(transparent)]
    Scenario(#[from] LimitError),
}

/// What a page shows of one run; see [`render`](super::render).
#[derive(Debug)]
pub struct Recording {
    pub(super) battle: BattleTracks,
    pub(super) sound: SoundTrack,
}

/// The part of a run that depends on its sound policy.
#[derive(Debug, Serialize)]
pub(super) struct SoundTrack {
    policy: Policy,
    log: Log,
    findings: Findings,
}

impl Recording {
    /// Runs a scenario and records it.
    pub fn of(scenario: &Scenario) -> Result<Self, PageError> {
        Self::until(scenario, scenario.ticks)
    }

    /// The same for this many ticks, in place of the scenario's own.
    pub fn until(scenario: &Scenario, ticks: u32) -> Result<Self, PageError> {
        if ticks > MAX_PAGE_TICKS {
            return Err(PageError::TooLong(ticks));
        }
        let mut emulator = Emulator::until(scenario, ticks)?;
        let mut battle = BattleTracks::new(scenario);
        let mut recorder = Recorder {
            content: &scenario.content,
            log: Log::default(),
            tally: Tally::new(scenario),
            faults: Vec::new(),
            steps: Steps::default(),
        };
        for tick in 0..ticks {
            recorder.tally.before_tick(&emulator);
            let plan = emulator.tick(&mut recorder);
            if recorder.log.is_overfull() {
                return Err(PageError::TooBusy(tick));
            }
            battle.sample(&emulator, plan, &mut recorder.steps);
        }
        emulator.finish(&mut recorder);
        battle.thin_blades();

        let findings = Findings::new(&battle, &recorder.tally, recorder.faults);
        Ok(Self {
            battle,
            sound: SoundTrack { policy: scenario.options.policy, log: recorder.log, findings },
        })
    }

    /// Says on the page which seed of `lux rollback` made this run.
    pub fn with_trial_seed(mut self, seed: u64) -> Self {
        self.battle.trial_seed = Some(seed.to_string());
        self
    }

    /// Says on the page that something was not judged.
    pub fn note_unjudged(&mut self, what: &str) {
        self.sound.findings.not_judged.push(what.into());
    }
}

/// Takes in what the emulator reports.
struct Recorder<'a> {
    content: &'a Content,
    log: Log,
    tally: Tally<'a>,
    faults: Vec<Finding>,
    steps: Steps,
}

impl Observer for Recorder<'_> {
    fn event(&mut self, event: &Event) {
        self.log.add(event, self.content);
        self.tally.count(event);
    }

    fn step(&mut self, _: Frame, kind: StepKind, battle: &Battle, _: &[Dispatch]) {
        self.steps.add(kind, battle);
    }

    fn finding(&mut self, finding: Finding) {
        self.faults.push(finding);
    }
}
