use std::fmt;

use lux_core::Tick;
use rustc_hash::FxHashMap;

use super::expect::Anchor;
use super::{Expectation, Scenario};
use crate::{Content, Event, EventKind, Field, Notice};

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
    anchored: FxHashMap<Anchor, Vec<usize>>,
    /// Those without an anchor.
    loose: Vec<usize>,
}

impl<'a> Tally<'a> {
    /// A tally that has seen no event.
    pub fn new(scenario: &'a Scenario) -> Self {
        let (mut events, mut anchored, mut loose) =
            (Vec::new(), FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            if !events.contains(&expectation.event()) {
                events.push(expectation.event());
            }
            expectation.anchor().map_or(&mut loose, |anchor| anchored.entry(anchor).or_default()).push(index);
        }
        let all =
            scenario.expectations.iter().map(|expectation| Unmet { expectation, found: 0, last_match: None });
        Self { content: &scenario.content, all: all.collect(), events, anchored, loose }
    }

    /// Counts one event.
    #[inline(always)]
    pub fn count(&mut self, event: &Event) {
        if self.events.iter().any(|wanted| wanted.is_none_or(|wanted| wanted == event.kind.name())) {
            self.try_each(event);
        }
    }

    fn try_each(&mut self, event: &Event) {
        let Self { content, all, anchored, loose, .. } = self;
        let mut try_these = |indices: &Vec<usize>| {
            for &index in indices {
                let tally = &mut all[index];
                // Asking for detail must not change the verdict on expectations that are not about it.
                let may_match = !event.kind.is_detail() || tally.expectation.needs_detail();
                if may_match && tally.expectation.matches(event, content) {
                    tally.found += 1;
                    tally.last_match = Some(event.tick);
                }
            }
        };
        try_these(loose);
        if let EventKind::Notice(Notice::MoveStart { key, .. } | Notice::MoveEnd { key, .. }) = event.kind {
            anchored.get(&Anchor::Move(key)).into_iter().for_each(&mut try_these);
        }
        event.line(content).fields(|name, field| {
            if let Field::Count(number) | Field::Id(number) = field {
                anchored.get(&Anchor::Number(name, number)).into_iter().for_each(&mut try_these);
            }
        });
    }

    /// The expectations that the events so far do not meet, in the order of the file.
    pub fn unmet(&self) -> impl Iterator<Item = Unmet<'a>> {
        let is_met =
            |tally: &Unmet<'_>| tally.expectation.count.map_or(tally.found > 0, |count| tally.found == count);
        self.all.iter().copied().filter(move |tally| !is_met(tally))
    }
}
