use std::collections::VecDeque;

use lux_core::StepKind;

use super::line::Delivery;
use super::outsider::Outsider;
use crate::driver::{Message, Report};
use crate::ledger::{Settings, SettingsError};
use crate::listener::{Finding, GateName, GateReport};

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
    /// Requests that have been made and not yet taken.
    ahead: VecDeque<Message>,
    findings: Vec<Finding>,
}

impl<I: Iterator<Item = Message>> Trial<I> {
    /// A trial on this run. A gate of your own has no handles, so such a channel stops by its newest copy.
    pub fn new(settings: &Settings, run: impl IntoIterator<IntoIter = I>) -> Result<Self, SettingsError> {
        let (run, gate) = (run.into_iter().fuse(), Outsider::new(settings, GateName::Gate)?);
        Ok(Self { run, gate, idle_steps_left: None, ahead: VecDeque::new(), findings: Vec::new() })
    }

    /// The next thing that the game tells the gate. Idle steps follow the run's own, so that the gate has
    /// its time for the last frames.
    pub fn next_request(&mut self) -> Option<Message> {
        self.peek()?;
        let message = self.ahead.pop_front()?;
        self.gate.tell(message, &mut |finding| self.findings.push(finding));
        Some(message)
    }

    /// The tick of the latest request.
    pub fn tick(&self) -> u64 {
        self.gate.hearing.tick()
    }

    /// Takes the requests up to the end of this tick, for a gate that has been given them elsewhere.
    pub fn pass_until(&mut self, tick: u64) {
        while self.peek().is_some_and(|next| !matches!(next, Message::Tick(later) if later > tick)) {
            self.next_request();
        }
    }

    /// Keeps from now on what is heard, for [`Self::take_heard`].
    pub fn keep_heard(&mut self) {
        self.gate.heard.get_or_insert_default();
    }

    /// The starts and ends that were kept, each with its tick, as a driver reports a policy's.
    pub fn take_heard(&mut self) -> Vec<(u64, Report)> {
        self.gate.heard.as_mut().map(std::mem::take).unwrap_or_default()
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

    fn peek(&mut self) -> Option<Message> {
        if self.ahead.is_empty() {
            let can_be_heard =
                |message: &Message| !matches!(message, Message::Start(_, source) if source.is_missing);
            self.ahead.extend(self.run.find(can_be_heard));
        }
        if self.ahead.is_empty() {
            let hearing = &mut self.gate.hearing;
            let left = self.idle_steps_left.get_or_insert_with(|| hearing.close());
            *left = left.checked_sub(1)?;
            let step = Message::BeginStep(hearing.next_frame(), StepKind::Live);
            self.ahead.extend([step, Message::EndStep, Message::Tick(hearing.tick() + 1)]);
        }
        self.ahead.front().copied()
    }
}
