//! Checks the order of a journal's lines, and plays them through each policy.

use std::collections::VecDeque;

use lux_core::{Frame, StepKind};
use rustc_hash::FxHashMap;

use super::line::{Line, Stamped};
use super::outsider::Outsider;
use super::problem::{MAX_CUES, Problem};
use crate::call::{Key, Length, Playback, Target};
use crate::driver::{self, Driver, Message};
use crate::ledger::{MAX_DRIFT, Policy, Settings};
use crate::listener::{GateName, GateReport};
use crate::player::DEFAULT_CUE_FRAMES;
use crate::request::Source;
use crate::steps::{Clock, Position};

/// How many of the latest starts a `finished` line can name. An older voice's notice is passed over.
pub const MAX_NAMED_STARTS: usize = 1 << 16;

/// The audit of a journal.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One for each policy asked for.
    pub policies: Vec<GateReport>,
    /// The mod's own gate, if the journal has `deliver` lines.
    pub as_heard: Option<GateReport>,
    /// How many steps the journal has.
    pub steps: u64,
    /// How many starts its steps have.
    pub starts: u64,
    /// The frames that sc6-rollback's log has only in part. What was heard in them is taken as true.
    pub incomplete_frames: u64,
}

/// What is made at the first call, when the settings are complete.
#[derive(Debug)]
struct Gates {
    clock: Clock,
    policies: Vec<(Driver, GateReport)>,
    as_heard: Outsider,
}

impl Gates {
    fn new(policies: &[Policy], settings: Settings) -> Result<Self, Problem> {
        let gate = |&policy| {
            Ok((Driver::new(Settings { policy, ..settings })?, GateReport::new(GateName::Policy(policy))))
        };
        Ok(Self {
            clock: Clock::new(settings.window, settings.rewind),
            policies: policies.iter().map(gate).collect::<Result<_, Problem>>()?,
            as_heard: Outsider::new(&settings, GateName::AsHeard)?,
        })
    }

    fn tell(&mut self, message: Message) {
        for (driver, report) in &mut self.policies {
            driver.tell(message, &mut |told| {
                if let driver::Report::Finding(finding) = told {
                    report.first.note(finding);
                }
            });
        }
        self.as_heard.tell(message, &mut |_| {});
    }
}

/// Takes a journal line by line, in memory that does not grow with its length.
#[derive(Debug)]
pub struct Auditor {
    policies: Vec<Policy>,
    settings: Settings,
    gates: Option<Gates>,
    tick: u64,
    /// Whether lines say their ticks. Otherwise each step that is shown ends one.
    has_ticks: bool,
    is_tick_over: bool,
    pub(super) has_deliveries: bool,
    /// Where each cue was last asked for.
    cues: FxHashMap<Key, Position>,
    /// The cue and the place behind each of the hook's handles, and those handles from the oldest on.
    named: FxHashMap<u32, (Key, Position)>,
    names: VecDeque<u32>,
    steps: u64,
    starts: u64,
}

impl Auditor {
    /// An auditor that has seen no line.
    pub fn new(policies: &[Policy]) -> Self {
        Self {
            policies: policies.to_vec(),
            settings: Settings::default(),
            gates: None,
            tick: 0,
            has_ticks: false,
            is_tick_over: false,
            has_deliveries: false,
            cues: FxHashMap::default(),
            named: FxHashMap::default(),
            names: VecDeque::new(),
            steps: 0,
            starts: 0,
        }
    }

    /// Takes the next line.
    pub fn feed(&mut self, line: &str) -> Result<(), Problem> {
        self.take(line.parse()?)
    }

    pub(super) fn take(&mut self, Stamped { tick, line }: Stamped) -> Result<(), Problem> {
        match line {
            Line::Settings { window, rewind, calls_per_frame } => {
                return self.configure(Settings { window, rewind, calls_per_frame, ..self.settings });
            }
            Line::Channel(channel, stop_by) => {
                let mut settings = self.settings;
                settings.stop_by[usize::from(channel)] = stop_by;
                return self.configure(settings);
            }
            Line::Ignored => return Ok(()),
            _ => {
                self.keep_time(tick, matches!(line, Line::BeginStep(..) | Line::Confirm(_) | Line::Reset(_)))?
            }
        }
        let message = match line {
            Line::BeginStep(frame, kind) => self.begin_step(frame, kind)?,
            Line::EndStep => self.end_step()?,
            Line::Start { key, playback, frames, handle } => {
                self.note_start(key, handle)?;
                Message::Start(key, Source::new(self.length(playback, frames)))
            }
            Line::Stop(key) => Message::Stop(self.settings.stop_by[usize::from(key.channel)].target(key)),
            Line::StopAll(owner) => Message::Stop(Target::Owner(owner)),
            Line::Set(key, value) => Message::Set(key, value),
            Line::Confirm(frame) => Message::Confirm(frame),
            Line::Mute(owner, on) => Message::Mute(owner, on),
            Line::Reset(deferred) => {
                self.gates()?.clock.reset();
                Message::Reset(deferred)
            }
            // Each policy has copies of its own. They have all ended if the latest that was logged has.
            Line::Finished(handle) => match self.named.remove(&handle) {
                Some((key, position)) if self.cues.get(&key) <= Some(&position) => Message::Finished(key),
                _ => return Ok(()),
            },
            Line::Deliver(delivery) => {
                self.has_deliveries = true;
                return self.gates().map(|gates| gates.as_heard.deliver(delivery));
            }
            Line::Settings { .. } | Line::Channel(..) | Line::Ignored => return Ok(()),
        };
        self.gates().map(|gates| gates.tell(message))
    }

    /// Ends the journal, and with it a step that is still open, as after a crash.
    pub fn finish(self) -> Report {
        let Self { steps, starts, .. } = self;
        let Some(mut gates) = self.gates else {
            return Report { policies: Vec::new(), as_heard: None, steps, starts, incomplete_frames: 0 };
        };
        if gates.clock.in_step {
            gates.tell(Message::EndStep);
        }
        gates.tell(Message::Tick(self.tick + u64::from(gates.clock.step.is_shown())));
        let finish = |(driver, mut report): (Driver, GateReport)| {
            report.has_overflowed = driver.overflows() > 0;
            report.counts = driver.finish(|finding| report.first.note(finding));
            report
        };
        let as_heard = self.has_deliveries.then(|| gates.as_heard.finish(&mut |_| {}));
        Report {
            policies: gates.policies.into_iter().map(finish).collect(),
            as_heard,
            steps,
            starts,
            incomplete_frames: 0,
        }
    }

    /// A hook that appends to its journal writes the same settings again.
    fn configure(&mut self, settings: Settings) -> Result<(), Problem> {
        if settings != self.settings && self.gates.is_some() {
            return Err(Problem::LateSettings);
        }
        settings.capacity()?;
        self.settings = settings;
        Ok(())
    }

    fn gates(&mut self) -> Result<&mut Gates, Problem> {
        match self.gates {
            Some(ref mut gates) => Ok(gates),
            None => Ok(self.gates.insert(Gates::new(&self.policies, self.settings)?)),
        }
    }

    fn keep_time(&mut self, stated: Option<u32>, may_begin_tick: bool) -> Result<(), Problem> {
        self.has_ticks |= stated.is_some();
        let is_next = !self.has_ticks && may_begin_tick && std::mem::take(&mut self.is_tick_over);
        let tick = stated.map_or(self.tick + u64::from(is_next), u64::from);
        if tick < self.tick {
            return Err(Problem::TickGoesBack { tick, reached: self.tick });
        }
        if std::mem::replace(&mut self.tick, tick) < tick {
            self.gates()?.tell(Message::Tick(tick));
        }
        Ok(())
    }

    fn begin_step(&mut self, frame: Frame, kind: StepKind) -> Result<Message, Problem> {
        let allowed = self.settings.window + self.settings.rewind;
        let clock = &mut self.gates()?.clock;
        if clock.in_step {
            return Err(Problem::OpenStep(clock.step.frame));
        }
        let frontier = clock.frontier;
        let back = frontier.since(clock.begin_step(frame, kind).position);
        if back > allowed {
            return Err(Problem::TooFarBack { back, allowed });
        }
        self.steps += 1;
        Ok(Message::BeginStep(frame, kind))
    }

    fn end_step(&mut self) -> Result<Message, Problem> {
        let clock = &mut self.gates()?.clock;
        if !clock.in_step {
            return Err(Problem::NoOpenStep);
        }
        clock.end_step();
        self.is_tick_over = clock.step.is_shown();
        Ok(Message::EndStep)
    }

    fn note_start(&mut self, key: Key, handle: Option<u32>) -> Result<(), Problem> {
        let clock = &self.gates()?.clock;
        let (position, in_step) = (clock.step.position, clock.in_step);
        self.starts += u64::from(in_step);
        self.cues.entry(key).and_modify(|latest| *latest = position.max(*latest)).or_insert(position);
        if let Some(handle) = handle {
            self.named.insert(handle, (key, position));
            self.names.push_back(handle);
            if self.names.len() > MAX_NAMED_STARTS {
                self.names.pop_front().and_then(|oldest| self.named.remove(&oldest));
            }
        }
        if self.cues.len() > MAX_CUES { Err(Problem::TooManyCues) } else { Ok(()) }
    }

    fn length(&self, playback: Playback, frames: Option<u32>) -> Length {
        match (playback, frames) {
            (Playback::Loop, _) => Length::Endless,
            (_, Some(frames)) => Length::Ticks(frames),
            (Playback::Unknown, None) => Length::Unknown,
            // Long enough that it shows whether a gate cancels it.
            (Playback::OneShot, None) => {
                Length::Ticks(DEFAULT_CUE_FRAMES.max(self.settings.window + 2 * MAX_DRIFT))
            }
        }
    }
}
