use std::collections::VecDeque;

use lux_core::StepKind;
use rustc_hash::FxHashMap;

use super::line::Delivery;
use crate::call::{Key, Length, Target};
use crate::driver::{Hearing, Message};
use crate::ledger::{Settings, SettingsError};
use crate::listener::{Finding, GateName, GateReport};

/// Judges a gate that is known only by its deliveries.
#[derive(Debug, Clone)]
pub(super) struct Outsider {
    hearing: Hearing,
    /// A delivery does not say how long it plays, so that comes from the latest request of its cue.
    lengths: FxHashMap<Key, Length>,
    report: GateReport,
}

impl Outsider {
    pub fn new(settings: &Settings, name: GateName) -> Result<Self, SettingsError> {
        Ok(Self {
            hearing: Hearing::new(settings)?,
            lengths: FxHashMap::default(),
            report: GateReport::new(name),
        })
    }

    pub fn tell(&mut self, message: Message, found: &mut impl FnMut(Finding)) {
        if let Message::Start(key, source) = message {
            self.lengths.insert(key, source.length);
        }
        self.hearing.tell(message);
        self.hearing.take_findings(|finding| {
            self.report.first.note(finding);
            found(finding);
        });
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Start(key) => {
                self.hearing.start(key, self.lengths.get(&key).copied().unwrap_or(Length::Unknown))
            }
            Delivery::Stop(key) => self.hearing.stop(self.hearing.target(key)),
            Delivery::StopAll(owner) => self.hearing.stop(Target::Owner(owner)),
            Delivery::Set(key, value) => self.hearing.set(key, value),
        }
    }

    pub fn finish(self, found: &mut impl FnMut(Finding)) -> GateReport {
        let Self { hearing, mut report, .. } = self;
        report.counts = hearing.finish(|finding| {
            report.first.note(finding);
            found(finding);
        });
        report
    }
}

/// Puts a gate of your own on trial: take the next request, say what you deliver, and ask for the verdict.
///
/// A delivery counts on the tick of the latest request, so no gate can answer one before it comes.
///
/// ```
/// use lux_audio_sim::driver::{Key, Length, Message, Source};
/// use lux_audio_sim::journal::{Delivery, Trial};
/// use lux_audio_sim::ledger::Settings;
/// use lux_core::{Frame, StepKind};
///
/// let swing = Message::Start(Key::default(), Source::new(Length::Ticks(30)));
/// let run = [StepKind::Live, StepKind::Resimulated].map(|kind| [Message::BeginStep(Frame(0), kind), swing, Message::EndStep]);
///
/// let mut trial = Trial::new(&Settings::default(), run.into_iter().flatten())?;
/// while let Some(request) = trial.next_request() {
///     if let Message::Start(key, _) = request {
///         trial.deliver(Delivery::Start(key));
///     }
/// }
/// assert_eq!(trial.verdict(|_finding| {}).counts.doubled, 1);
/// # Ok::<(), lux_audio_sim::ledger::SettingsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Trial<I> {
    run: std::iter::Fuse<I>,
    gate: Outsider,
    /// The idle steps that follow the run, which give the gate its time for the last frames.
    idle_steps_left: Option<u32>,
    idle: VecDeque<Message>,
    findings: Vec<Finding>,
}

impl<I: Iterator<Item = Message>> Trial<I> {
    /// A trial on this run. A gate of your own has no handles, so such a channel stops by its newest copy.
    pub fn new(settings: &Settings, run: impl IntoIterator<IntoIter = I>) -> Result<Self, SettingsError> {
        let (run, gate) = (run.into_iter().fuse(), Outsider::new(settings, GateName::Gate)?);
        Ok(Self { run, gate, idle_steps_left: None, idle: VecDeque::new(), findings: Vec::new() })
    }

    /// The next thing that the game tells the gate.
    pub fn next_request(&mut self) -> Option<Message> {
        let can_be_heard =
            |message: &Message| !matches!(message, Message::Start(_, source) if source.is_missing);
        let message = self.run.find(can_be_heard).or_else(|| self.next_idle())?;
        self.gate.tell(message, &mut |finding| self.findings.push(finding));
        Some(message)
    }

    /// Takes a call that the gate lets through to the game.
    pub fn deliver(&mut self, delivery: Delivery) {
        self.gate.deliver(delivery);
    }

    /// Judges the gate, which delivers nothing for the requests that it has not taken.
    pub fn verdict(mut self, mut found: impl FnMut(Finding)) -> GateReport {
        while self.next_request().is_some() {}
        self.findings.into_iter().for_each(&mut found);
        self.gate.finish(&mut found)
    }

    fn next_idle(&mut self) -> Option<Message> {
        if self.idle.is_empty() {
            let hearing = &mut self.gate.hearing;
            let left = self.idle_steps_left.get_or_insert_with(|| hearing.close());
            *left = left.checked_sub(1)?;
            let step = Message::BeginStep(hearing.next_frame(), StepKind::Live);
            self.idle.extend([step, Message::EndStep, Message::Tick(hearing.tick() + 1)]);
        }
        self.idle.pop_front()
    }
}
