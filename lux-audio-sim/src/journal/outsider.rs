use lux_core::{Frame, StepKind};
use rustc_hash::FxHashMap;

use super::line::Delivery;
use crate::call::{Key, Length, Target};
use crate::driver::{EndReason, Hearing, Message, Outcome, Report};
use crate::ledger::{Handle, Request, Settings, SettingsError};
use crate::listener::{Finding, GateName, GateReport};
use crate::mixer::Playing;
use crate::player::Origin;
use crate::request::Source;

/// Judges a gate that is known only by its deliveries.
#[derive(Debug, Clone)]
pub(super) struct Outsider {
    pub hearing: Hearing,
    /// A delivery does not say how long it plays, so that comes from the latest request of its cue.
    asked: FxHashMap<Key, (Source, Frame, StepKind)>,
    step: (Frame, StepKind),
    report: GateReport,
    /// What was heard, by tick, if that is kept.
    pub heard: Option<Vec<(u64, Report)>>,
}

impl Outsider {
    pub fn new(settings: &Settings, name: GateName) -> Result<Self, SettingsError> {
        Ok(Self {
            hearing: Hearing::new(settings)?,
            asked: FxHashMap::default(),
            step: (Frame(0), StepKind::Live),
            report: GateReport::new(name),
            heard: None,
        })
    }

    pub fn tell(&mut self, message: Message, found: &mut impl FnMut(Finding)) {
        match message {
            Message::BeginStep(frame, kind) => self.step = (frame, kind),
            Message::Start(key, source) => _ = self.asked.insert(key, (source, self.step.0, self.step.1)),
            _ => {}
        }
        let (hearing, mut note) = self.split();
        hearing.observe(message, |copy| note(end(&copy, EndReason::Finished)));
        drop(note);
        self.hearing.take_findings(|finding| {
            self.report.first.note(finding);
            found(finding);
        });
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Start(key) => self.start(key),
            Delivery::Stop(key) => self.stop(self.hearing.target(key)),
            Delivery::StopAll(owner) => self.stop(Target::Owner(owner)),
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

    fn start(&mut self, key: Key) {
        let unasked = (Source::new(Length::Unknown), self.step.0, self.step.1);
        let (payload, frame, step) = self.asked.get(&key).copied().unwrap_or(unasked);
        let (hearing, mut note) = self.split();
        let started =
            hearing.play(key, Source::new(payload.length), None, |copy| note(end(&copy, EndReason::Stolen)));
        let request =
            Request { key, frame, step, handle: Handle::FIRST, playback: payload.playback, payload };
        note(Report::Start(request, Outcome::Delivered(started)));
    }

    fn stop(&mut self, target: Target) {
        let (hearing, mut note) = self.split();
        note(Report::Stop { target, is_delivered: true });
        hearing.send_stop(target, |copy| note(end(&copy, EndReason::Stopped)));
    }

    /// The hearing, and what keeps the reports of the present tick.
    fn split(&mut self) -> (&mut Hearing, impl FnMut(Report)) {
        let Self { hearing, heard, .. } = self;
        let tick = hearing.tick();
        (hearing, move |report| heard.iter_mut().for_each(|heard| heard.push((tick, report))))
    }
}

fn end(copy: &Playing<Origin>, reason: EndReason) -> Report {
    Report::End(copy.key, copy.tag.handle, reason)
}
