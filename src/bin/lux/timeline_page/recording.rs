use std::sync::Arc;

use lux_audio_sim::driver::Message;
use lux_audio_sim::journal::Trial;
use lux_audio_sim::ledger::{Policy, SettingsError};
use lux_audio_sim::listener::GateName;
use lux_core::{Frame, StepKind};
use serde::Serialize;

use super::expectations::Expectations;
use super::heard::{Heard, Notes};
use super::log::{Log, MAX_PAGE_EVENTS, MAX_PAGE_TEXT_BYTES};
use super::playback::Playback;
use super::tracks::{Activity, BattleTracks};
use super::truth::Truth;
use lux_emu::{Battle, Content, Dispatch, Emulator, Event, EventKind, LimitError, Observer, Scenario, Tally};

/// The most frames of one run, with those that it skips or revisits.
pub const MAX_PAGE_FRAMES: usize = 2_000_000;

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
    /// On this tick it passed [`MAX_PAGE_FRAMES`], [`MAX_PAGE_EVENTS`] or [`MAX_PAGE_TEXT_BYTES`].
    #[error(
        "a page holds at most {MAX_PAGE_EVENTS} events, {mib} MiB of their text and {MAX_PAGE_FRAMES} frames, and \
         this run passes that on tick {0}; lower `ticks`, or use --json",
        mib = MAX_PAGE_TEXT_BYTES >> 20
    )]
    TooBusy(u32),
    /// It cannot be run at all.
    #[error(transparent)]
    Scenario(#[from] LimitError),
    /// Its sound cannot be played again.
    #[error(transparent)]
    Sound(#[from] SettingsError),
}

/// What a page shows of one run; see [`render`](super::render).
#[derive(Debug)]
pub struct Recording {
    battle: BattleTracks,
    truth: Truth,
    /// A gate that lets everything through, and has been told nothing yet.
    open_gate: Playback,
    content: Arc<Content>,
    /// Its policy's, and then a program's if one has answered the same run.
    pub(super) sounds: Vec<SoundTrack>,
}

/// The part of a run that depends on its gate.
#[derive(Debug, Serialize)]
pub(super) struct SoundTrack {
    policy: GateName,
    log: Log,
    heard: Heard,
    expectations: Expectations,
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
        let policy = scenario.options.policy;
        let mut recorder = Recorder {
            content: &scenario.content,
            tick: 0,
            log: Log::default(),
            tally: Tally::new(scenario),
            playback: Playback::new(emulator.sound_settings(), policy)?,
            truth: Truth::default(),
            activity: Activity::default(),
        };
        for tick in 0..ticks {
            recorder.tick = tick;
            recorder.tally.before_tick(&emulator);
            let plan = emulator.tick(&mut recorder);
            if recorder.is_overfull() {
                return Err(PageError::TooBusy(tick));
            }
            battle.sample(&emulator, plan, std::mem::take(&mut recorder.activity), &recorder.truth);
        }
        emulator.finish(&mut recorder);

        let Recorder { log, tally, playback, truth, .. } = recorder;
        let expectations = Expectations::new(&battle, &tally);
        Ok(Self {
            battle,
            truth,
            open_gate: Playback::new(emulator.sound_settings(), Policy::Stock)?,
            content: Arc::clone(&scenario.content),
            sounds: vec![SoundTrack {
                policy: GateName::Policy(policy),
                log,
                heard: playback.judged(),
                expectations,
            }],
        })
    }

    /// The battle, its true sound and this run's. The first two are the same under every policy, so only
    /// one run of a page needs this work.
    pub(super) fn complete(mut self) -> (BattleTracks, Heard, Vec<SoundTrack>) {
        self.battle.finish(&self.truth, &self.content);
        self.truth.play(&mut self.open_gate);
        (self.battle, self.open_gate.unjudged(), self.sounds)
    }

    /// Says on the page that `lux rollback` made this run, and from which seed if it drew one.
    pub fn put_on_trial(&mut self, seed: Option<u64>) {
        (self.battle.is_trial, self.battle.trial_seed) = (true, seed.map(|seed| seed.to_string()));
    }

    /// Adds a gate that has answered the same run, in a trial that kept what was heard.
    pub fn add_gate(&mut self, mut trial: Trial<impl Iterator<Item = Message>>) {
        let (mut notes, last_tick) = (Notes::default(), u64::from(self.battle.last_tick()));
        trial.pass_until(last_tick + 1);
        for (tick, report) in trial.take_heard().into_iter().filter(|&(tick, _)| tick <= last_tick) {
            notes.add(tick as u32, report);
        }
        let verdict = trial.verdict(|finding| notes.find(finding));
        let (log, expectations) = Default::default();
        self.sounds.push(SoundTrack {
            policy: verdict.policy,
            log,
            heard: notes.packed(verdict.counts),
            expectations,
        });
    }

    /// Says on the page that something was not judged.
    pub fn note_unjudged(&mut self, what: &str) {
        self.sounds[0].expectations.not_judged.push(what.into());
    }
}

/// Takes in what the emulator reports.
struct Recorder<'a> {
    content: &'a Content,
    tick: u32,
    log: Log,
    tally: Tally<'a>,
    playback: Playback,
    truth: Truth,
    activity: Activity,
}

impl Recorder<'_> {
    /// Whether it is past a limit, and so takes no more.
    fn is_overfull(&self) -> bool {
        self.log.is_overfull() || self.truth.showings().len() > MAX_PAGE_FRAMES
    }
}

impl Observer for Recorder<'_> {
    fn event(&mut self, event: &Event) {
        self.log.add(event, self.content);
        self.tally.count(event);
        self.activity.has_waited |= matches!(event.kind, EventKind::Wait { .. });
    }

    fn step(&mut self, frame: Frame, kind: StepKind, battle: &Battle, effects: &[Dispatch]) {
        self.activity.steps[kind as usize] += 1;
        if !self.is_overfull() {
            self.truth.step(self.tick, frame, kind, battle, effects);
        }
    }

    fn message(&mut self, message: Message) {
        if !self.is_overfull() {
            self.playback.tell(message);
            self.truth.note(message);
        }
    }
}
