//! Checks the order of a journal's lines, and hands them to one replay for each policy.

use std::collections::VecDeque;

use lux_audio_sim::ledger::{Deferred, Key, Playback, Policy, Settings};
use lux_core::{Frame, StepKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::line::Line;
use super::replay::{Length, Replay};
use super::{MAX_CUES, MAX_FRAMES, MAX_NAMED_STARTS, Problem, Report};

/// Takes a journal line by line. Its memory does not grow with the length of a round.
#[derive(Debug)]
pub struct Auditor {
    policies: Vec<Policy>,
    settings: Settings,
    /// Made at the first call, when the settings are complete.
    replays: Vec<Replay>,
    /// Where each round's frame 0 lies. Every other frame here counts on from it.
    rounds: Vec<Frame>,
    step: Option<(Frame, StepKind)>,
    /// The frame after the last step, and after the newest one.
    next: Frame,
    unseen: Frame,
    cues: FxHashSet<Key>,
    /// The cue and the frame behind each of the hook's handles, and those handles from the oldest on.
    named: FxHashMap<u32, (Key, Frame)>,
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
            replays: Vec::new(),
            rounds: vec![Frame(0)],
            step: None,
            next: Frame(0),
            unseen: Frame(0),
            cues: FxHashSet::default(),
            named: FxHashMap::default(),
            names: VecDeque::new(),
            steps: 0,
            starts: 0,
        }
    }

    /// Takes the next line.
    pub fn feed(&mut self, line: &str) -> Result<(), Problem> {
        match line.parse()? {
            Line::Settings { window, rewind, calls_per_frame } => {
                self.configure(Settings { window, rewind, calls_per_frame, ..self.settings })
            }
            Line::Channel(channel, stop_by) => {
                let mut settings = self.settings;
                settings.stop_by[usize::from(channel)] = stop_by;
                self.configure(settings)
            }
            Line::BeginStep(frame, kind) => self.begin_step(frame, kind),
            Line::EndStep => self.end_step(),
            Line::Start { key, playback, frames, handle } => {
                // A cue with a length ends by itself.
                let playback = if playback == Playback::Unknown && frames.is_some() {
                    Playback::OneShot
                } else {
                    playback
                };
                self.start(
                    key,
                    Length { playback, frames: frames.filter(|_| playback != Playback::Loop) },
                    handle,
                )
            }
            Line::Stop(key) => self.note_cue(key).and_then(|()| self.each(|replay| replay.stop(key))),
            Line::StopAll(owner) => self.each(|replay| replay.stop_all(owner)),
            Line::Confirm(frame) => {
                let frame = frame + self.round_start().0;
                self.each(|replay| replay.confirm(frame))
            }
            Line::Finished(handle) => match self.named.remove(&handle) {
                Some((key, frame)) => self.each(|replay| replay.finished(key, frame)),
                None => Ok(()),
            },
            Line::Reset(deferred) => self.reset(deferred),
            Line::Ignored => Ok(()),
        }
    }

    /// Ends the journal, and with it a step that is still open, as after a crash.
    pub fn finish(mut self) -> Report {
        if self.step.is_some() {
            self.replays.iter_mut().for_each(Replay::end_step);
        }
        let policies = self.replays.into_iter().map(|replay| replay.finish(self.next)).collect();
        Report { policies, steps: self.steps, starts: self.starts, rounds: self.rounds }
    }

    /// A hook that appends to its journal writes the same settings again.
    fn configure(&mut self, settings: Settings) -> Result<(), Problem> {
        if settings != self.settings && !self.replays.is_empty() {
            return Err(Problem::LateSettings);
        }
        settings.capacity()?;
        self.settings = settings;
        Ok(())
    }

    fn each(&mut self, call: impl Fn(&mut Replay)) -> Result<(), Problem> {
        if self.replays.is_empty() {
            let replays =
                self.policies.iter().map(|&policy| Replay::new(Settings { policy, ..self.settings }));
            self.replays = replays.collect::<Result<_, _>>()?;
        }
        self.replays.iter_mut().for_each(call);
        Ok(())
    }

    fn begin_step(&mut self, frame: Frame, kind: StepKind) -> Result<(), Problem> {
        self.refuse_open_step()?;
        let frame = frame + self.round_start().0;
        let (back, allowed) = (self.unseen.since(frame), self.reach());
        if frame.0 >= MAX_FRAMES {
            return Err(Problem::TooManyFrames);
        } else if back > allowed {
            return Err(Problem::TooFarBack { back, allowed });
        }
        (self.step, self.next, self.unseen) = (Some((frame, kind)), frame + 1, self.unseen.max(frame + 1));
        self.steps += 1;
        self.each(|replay| replay.begin_step(frame, kind))
    }

    fn end_step(&mut self) -> Result<(), Problem> {
        let (frame, kind) = self.step.take().ok_or(Problem::NoOpenStep)?;
        let settled_before = self.unseen - self.reach();
        self.each(|replay| {
            replay.end_step();
            if matches!(kind, StepKind::Live | StepKind::Revisited) {
                replay.end_tick(frame, settled_before);
            }
        })
    }

    fn start(&mut self, key: Key, length: Length, handle: Option<u32>) -> Result<(), Problem> {
        self.note_cue(key)?;
        self.starts += u64::from(self.step.is_some());
        if let Some(handle) = handle {
            self.named.insert(handle, (key, self.step.map_or(Frame(0), |(frame, _)| frame)));
            self.names.push_back(handle);
            if self.names.len() > MAX_NAMED_STARTS {
                self.names.pop_front().and_then(|oldest| self.named.remove(&oldest));
            }
        }
        self.each(|replay| replay.start(key, length))
    }

    fn reset(&mut self, deferred: Deferred) -> Result<(), Problem> {
        self.refuse_open_step()?;
        let (next, unseen) = (self.next, self.unseen);
        self.each(|replay| replay.reset(deferred, next))?;
        self.rounds.push(unseen);
        self.next = unseen;
        Ok(())
    }

    fn note_cue(&mut self, key: Key) -> Result<(), Problem> {
        self.cues.insert(key);
        if self.cues.len() > MAX_CUES { Err(Problem::TooManyCues) } else { Ok(()) }
    }

    fn refuse_open_step(&self) -> Result<(), Problem> {
        self.step.map_or(Ok(()), |(frame, _)| Err(Problem::OpenStep(frame - self.round_start().0)))
    }

    fn round_start(&self) -> Frame {
        self.rounds.last().copied().unwrap_or_default()
    }

    fn reach(&self) -> u32 {
        self.settings.window + self.settings.rewind
    }
}
