use std::fmt;

use lux_core::{Frame, Tick};
use rustc_hash::FxHashMap;

use super::{Expectation, Scenario};
use crate::{Content, Event};

/// An expectation that a run did not meet.
#[derive(Debug, Clone, Copy)]
pub struct Unmet<'a> {
    /// What was expected.
    pub expectation: &'a Expectation,
    /// How many events matched it.
    pub found: u64,
    /// The tick of the last of them.
    pub last_match: Option<Tick>,
}

impl fmt::Display for Unmet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wanted = self.expectation.count.map_or("at least 1".into(), |count| count.to_string());
        write!(f, "expected {wanted} with {}, found {}", self.expectation, self.found)
    }
}

/// Counts a run's events against its scenario's expectations.
///
/// An event is tried only against those that could match it, so many expectations do not slow a long run.
#[derive(Debug)]
pub struct Tally<'a> {
    content: &'a Content,
    all: Vec<Unmet<'a>>,
    /// Each event that an expectation names, once. `None` stands for any.
    events: Vec<Option<&'static str>>,
    by_frame: FxHashMap<Frame, Vec<usize>>,
    by_tick: FxHashMap<Tick, Vec<usize>>,
    /// Those that name neither, with the event that they name.
    at_any_time: Vec<(Option<&'static str>, usize)>,
}

impl<'a> Tally<'a> {
    /// A tally that has seen no event.
    pub fn new(scenario: &'a Scenario) -> Self {
        let all =
            scenario.expectations.iter().map(|expectation| Unmet { expectation, found: 0, last_match: None });
        let mut tally = Self {
            content: &scenario.content,
            all: all.collect(),
            events: Vec::new(),
            by_frame: FxHashMap::default(),
            by_tick: FxHashMap::default(),
            at_any_time: Vec::new(),
        };
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            if !tally.events.contains(&expectation.event()) {
                tally.events.push(expectation.event());
            }
            match (expectation.frame(), expectation.tick()) {
                (Some(frame), _) => tally.by_frame.entry(frame).or_default().push(index),
                (None, Some(tick)) => tally.by_tick.entry(tick).or_default().push(index),
                (None, None) => tally.at_any_time.push((expectation.event(), index)),
            }
        }
        tally
    }

    /// Counts one event.
    #[inline(always)]
    pub fn count(&mut self, event: &Event) {
        if self.events.iter().any(|wanted| wanted.is_none_or(|wanted| wanted == event.kind.name())) {
            self.try_each(event);
        }
    }

    fn try_each(&mut self, event: &Event) {
        let name = event.kind.name();
        let is_detail = event.kind.is_detail();
        let timed =
            [event.step.and_then(|(frame, _)| self.by_frame.get(&frame)), self.by_tick.get(&event.tick)];
        let untimed = self.at_any_time.iter().filter(|(event, _)| event.is_none_or(|event| event == name));
        for &index in timed.into_iter().flatten().flatten().chain(untimed.map(|(_, index)| index)) {
            let tally = &mut self.all[index];
            // Asking for detail must not change the verdict on expectations that are not about it.
            if (!is_detail || tally.expectation.needs_detail())
                && tally.expectation.matches(event, self.content)
            {
                tally.found += 1;
                tally.last_match = Some(event.tick);
            }
        }
    }

    /// The expectations that the events so far do not meet, in the order of the file.
    pub fn unmet(&self) -> impl Iterator<Item = Unmet<'a>> {
        let is_met =
            |tally: &Unmet<'_>| tally.expectation.count.map_or(tally.found > 0, |count| tally.found == count);
        self.all.iter().copied().filter(move |tally| !is_met(tally))
    }
}
