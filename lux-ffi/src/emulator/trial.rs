//! A gate of the caller's own on trial.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use lux_audio_sim::driver::{Key, Length, Message, Value};
use lux_audio_sim::journal::{Delivery, Trial};
use lux_audio_sim::ledger::{Deferred, Settings};
use lux_audio_sim::listener::Counts;
use lux_core::Side;
use lux_emu::stress::{Requests, Study};
use lux_emu::{Scenario, ScenarioError};

use super::counts::LuxCounts;
use crate::ledger::{LuxKey, LuxLedgerSettings};
use crate::memory;
use crate::status::{Failure, LuxError, LuxStatus, Outcome, construct, give, guard, known, need, refused};

/// Which of the runs of `lux rollback` a trial is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxTrialSettings {
    /// The seed of the match.
    pub seed: u64,
    /// The `LuxSide` whose machine the gate is on, if the scenario has a network.
    pub peer: u32,
    /// The deepest rollback, if it has none.
    pub depth: u32,
    /// Not 0 for the run that the scenario writes down, as with `--exact`. The other fields are then unused.
    pub exact: u32,
}

/// What a gate is told. The first four are also what it delivers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxCallKind {
    /// Start `key`, with its `playback` and `frames`.
    Start,
    /// Stop `key`.
    Stop,
    /// Stop all that `key.owner` plays.
    StopAll,
    /// Set `key` to `value`.
    Set,
    /// A step of the kind `step` begins to run `frame`.
    BeginStep,
    /// It ends.
    EndStep,
    /// `frame` and all before it will not be rolled back.
    Confirm,
    /// The next step begins a round. What was held back is still wanted if `on`.
    Reset,
    /// The new sounds of `key.owner` are silent if `on`, and else no longer.
    Mute,
}

/// A line of a journal. A field that its kind does not name is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct LuxCall {
    /// A `LuxCallKind`.
    pub kind: u32,
    /// The tick on which it comes.
    pub tick: u32,
    /// The frame of a step, or the last that is confirmed.
    pub frame: u32,
    /// A `LuxStepKind`.
    pub step: u32,
    /// The cue or the value.
    pub key: LuxKey,
    /// A `LuxPlayback`.
    pub playback: u32,
    /// How many ticks a one-shot plays.
    pub frames: u32,
    /// What a value is set to.
    pub value: f32,
    /// 1 or 0.
    pub on: u32,
}

impl LuxCall {
    fn of(message: Message) -> Option<Self> {
        let call =
            |kind: LuxCallKind, key: Key| Self { kind: kind as u32, key: key.into(), ..Self::default() };
        let (none, of_owner) = (Key::default(), |owner| Key { owner, ..Key::default() });
        Some(match message {
            Message::Start(key, source) => {
                let frames = if let Length::Ticks(frames) = source.length { frames } else { 0 };
                Self { playback: source.playback as u32, frames, ..call(LuxCallKind::Start, key) }
            }
            Message::Stop(target) => match target.key() {
                Ok(key) => call(LuxCallKind::Stop, key),
                Err(owner) => call(LuxCallKind::StopAll, of_owner(owner)),
            },
            Message::Set(key, Value(value)) => Self { value, ..call(LuxCallKind::Set, key) },
            Message::BeginStep(frame, step) => {
                Self { frame: frame.0, step: step as u32, ..call(LuxCallKind::BeginStep, none) }
            }
            Message::EndStep => call(LuxCallKind::EndStep, none),
            Message::Confirm(frame) => Self { frame: frame.0, ..call(LuxCallKind::Confirm, none) },
            Message::Reset(deferred) => {
                Self { on: (deferred == Deferred::Flush).into(), ..call(LuxCallKind::Reset, none) }
            }
            Message::Mute(owner, on) => Self { on: on.into(), ..call(LuxCallKind::Mute, of_owner(owner)) },
            _ => return None,
        })
    }

    fn delivery(&self) -> Outcome<Delivery> {
        let key = Key::from(&self.key);
        let set = Delivery::Set(key, Value(self.value));
        known(
            [Delivery::Start(key), Delivery::Stop(key), Delivery::StopAll(key.owner), set]
                .get(self.kind as usize)
                .copied(),
        )
    }
}

/// One run of a scenario, and the listener that judges what the caller's gate makes of it.
#[derive(Debug)]
pub struct LuxTrial {
    settings: Settings,
    /// Until the verdict.
    running: Option<Trial<Requests>>,
    counts: Counts,
}

impl LuxTrial {
    fn new(scenario: Result<Scenario, ScenarioError>, settings: &LuxTrialSettings) -> Result<Self, Failure> {
        let (mut scenario, peer) = (scenario.map_err(refused)?, known(Side::from_index(settings.peer))?);
        if settings.exact == 0 {
            scenario.network.iter_mut().for_each(|network| network.peer = peer);
            let cases = Study::new(&scenario, settings.depth).and_then(|study| study.cases(settings.seed));
            scenario = cases.map_err(refused)?.swap_remove(0).scenario;
        }
        let requests = Requests::new(&scenario).map_err(refused)?;
        let settings = requests.settings();
        Ok(Self { settings, running: Some(requests.trial().map_err(refused)?), counts: Counts::default() })
    }
}

/// Seed 0 on P1's machine, with rollbacks of up to 7 frames.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_default_settings() -> LuxTrialSettings {
    LuxTrialSettings { seed: 0, peer: 0, depth: 7, exact: 0 }
}

/// Begins a trial on a scenario's text, whose paths are relative to the working folder. Allocates, and so
/// may every other call on a trial.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_trial_new(
    toml: *const c_char,
    settings: Option<&LuxTrialSettings>,
    trial: Option<&mut MaybeUninit<*mut LuxTrial>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(trial, error, || {
        // SAFETY: the header's rule for pointers.
        LuxTrial::new(Scenario::parse(unsafe { memory::text(toml) }?, "scenario".as_ref()), need(settings)?)
    })
}

/// The same on a scenario's file. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_trial_open(
    path: *const c_char,
    settings: Option<&LuxTrialSettings>,
    trial: Option<&mut MaybeUninit<*mut LuxTrial>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(trial, error, || {
        // SAFETY: the header's rule for pointers.
        LuxTrial::new(Scenario::open(unsafe { memory::text(path) }?.as_ref()), need(settings)?)
    })
}

/// Frees a trial.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_free(trial: Option<Box<LuxTrial>>) {
    drop(trial);
}

/// The window and the channels that the gate must be ready for.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_ledger_settings(
    trial: Option<&LuxTrial>,
    settings: Option<&mut MaybeUninit<LuxLedgerSettings>>,
) -> LuxStatus {
    give(settings, || Ok(need(trial)?.settings.into()))
}

/// The next thing that the game tells the gate, or `LUX_STATUS_NOT_FOUND` once the run is over.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_next(
    trial: Option<&mut LuxTrial>,
    call: Option<&mut MaybeUninit<LuxCall>>,
) -> LuxStatus {
    give(call, || {
        let trial = need(trial)?.running.as_mut().ok_or(LuxStatus::NotFound)?;
        let call =
            std::iter::from_fn(|| trial.next_request()).find_map(LuxCall::of).ok_or(LuxStatus::NotFound)?;
        Ok(LuxCall { tick: trial.tick() as u32, ..call })
    })
}

/// Reports a call that the gate lets through to the game, now. Only its `kind`, `key` and `value` are
/// read. After the verdict it is `LUX_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_deliver(trial: Option<&mut LuxTrial>, call: Option<&LuxCall>) -> LuxStatus {
    guard(|| {
        let delivery = need(call)?.delivery()?;
        need(trial)?.running.as_mut().map(|trial| trial.deliver(delivery)).ok_or(LuxStatus::NotFound)
    })
}

/// Ends the trial and judges the gate, which delivers nothing for the calls that it has not taken.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trial_verdict(
    trial: Option<&mut LuxTrial>,
    counts: Option<&mut MaybeUninit<LuxCounts>>,
) -> LuxStatus {
    give(counts, || {
        let trial = need(trial)?;
        trial.counts = trial.running.take().map_or(trial.counts, |running| running.verdict(|_| {}).counts);
        Ok(trial.counts.into())
    })
}
