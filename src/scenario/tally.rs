use std::borrow::Cow;
use std::fmt;

use lux_core::{Frame, Tick};
use rustc_hash::FxHashSet;

use super::Scenario;
use super::candidates::Candidates;
use super::coverage::Coverage;
use super::expect::Expectation;
use crate::{Content, Emulator, Event, EventKind, Tool};

/// An expectation that a run did not meet.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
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

/// An expectation that a part of a run can neither prove nor refute.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Unjudged<'a> {
    /// What was expected.
    pub expectation: &'a Expectation,
    why: &'static str,
}

impl fmt::Display for Unjudged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} depends on {}", self.expectation, self.why)
    }
}

enum Verdict {
    Holds,
    Fails,
    /// With what it depends on.
    Open(&'static str),
}

/// One expectation's count.
#[derive(Debug)]
struct Entry<'a> {
    so_far: Unmet<'a>,
    /// The form of it that events are tried against.
    tried: Cow<'a, Expectation>,
    /// It is about sound in a loaded run, so it is tried without its fields of sound. The count can
    /// then prove only that there are too few.
    is_loosened: bool,
}

/// Counts a run's events against its scenario's expectations, which describe the scenario's own ticks.
///
/// A run may also be a part of those, or go on past them. An expectation is then judged if the rest
/// could not change its verdict, and is otherwise [`unjudged`](Self::unjudged).
#[derive(Debug)]
pub struct Tally<'a> {
    content: &'a Content,
    end: Tick,
    coverage: Coverage,
    entries: Vec<Entry<'a>>,
    /// Each event that an expectation names, once. `None` stands for any.
    events: Vec<Option<&'static str>>,
    candidates: Candidates,
}

impl<'a> Tally<'a> {
    /// A tally of a run from tick 0, which has seen no event.
    pub fn new(scenario: &'a Scenario) -> Self {
        Self::within(scenario, Coverage::whole(scenario))
    }

    /// A tally of the run that `emulator` is about to make, which may be from a saved state.
    pub fn starting_at(scenario: &'a Scenario, emulator: &Emulator) -> Self {
        let mut coverage = Coverage::whole(scenario);
        coverage.start_at(emulator.next_tick(), emulator.battle().frame());
        if emulator.next_tick().0 > scenario.ticks {
            coverage.stop_at(Tick(0), Frame(0));
        }
        Self::within(scenario, coverage)
    }

    fn within(scenario: &'a Scenario, coverage: Coverage) -> Self {
        let steps = StepTools::of(scenario);
        let entry = |expectation: &'a Expectation| {
            let tried = steps.read(expectation);
            let loosened = if coverage.has_start() { None } else { tried.without_sound() };
            Entry {
                so_far: Unmet { expectation, found: 0, last_match: None },
                is_loosened: loosened.is_some(),
                tried: loosened.map_or(tried, Cow::Owned),
            }
        };
        let entries: Vec<_> = scenario.expectations.iter().map(entry).collect();
        let events: FxHashSet<_> = scenario.expectations.iter().map(Expectation::event).collect();
        Self {
            content: &scenario.content,
            end: Tick(scenario.ticks),
            candidates: Candidates::new(entries.iter().map(|entry| &*entry.tried)),
            events: events.into_iter().collect(),
            entries,
            coverage,
        }
    }

    /// Counts one event.
    #[inline(always)]
    pub fn count(&mut self, event: &Event) {
        if let EventKind::Summary(summary) = event.kind {
            if event.tick < self.end {
                self.coverage.stop_at(event.tick, summary.frames);
            } else if event.tick == self.end {
                self.try_each(event);
            }
        } else if self.events.iter().any(|wanted| wanted.is_none_or(|wanted| wanted == event.kind.name()))
            && event.tick < self.end
        {
            self.try_each(event);
        }
    }

    /// Call this before each tick of a run that may go on past the scenario's ticks. It counts the
    /// summary that the scenario's own run would end with.
    #[inline]
    pub fn before_tick(&mut self, emulator: &Emulator) {
        if emulator.next_tick() == self.end {
            emulator.finish(&mut |event: &Event| self.count(event));
        }
    }

    fn try_each(&mut self, event: &Event) {
        let Self { content, entries, candidates, .. } = self;
        candidates.each(event, content, |place| {
            let Entry { so_far, tried, .. } = &mut entries[place];
            // Asking for detail must not change the verdict on expectations that are not about it.
            if (!event.kind.is_detail() || tried.needs_detail()) && tried.matches(event, content) {
                so_far.found += 1;
                so_far.last_match = Some(event.tick);
            }
        });
    }

    fn verdict(&self, Entry { so_far, tried, is_loosened }: &Entry<'_>) -> Verdict {
        const EARLIER_SOUND: &str = "the sound before the saved state";
        let (least, most) = tried.count.map_or((1, u64::MAX), |count| (count, count));
        let is_final = self.coverage.is_enough_for(so_far.expectation);
        let (too_few, too_many) = (so_far.found < least, so_far.found > most);
        match is_loosened {
            _ if self.coverage.is_open_to_earlier_cues(so_far.expectation) => Verdict::Open(EARLIER_SOUND),
            true if is_final && too_few && !so_far.expectation.may_be_sound_alone() => Verdict::Fails,
            true => Verdict::Open(EARLIER_SOUND),
            false if too_many || (is_final && too_few) => Verdict::Fails,
            false if is_final || (tried.count.is_none() && !too_few) => Verdict::Holds,
            false => Verdict::Open("ticks that this run leaves out"),
        }
    }

    /// The expectations that the events so far do not meet, in the order of the file.
    pub fn unmet(&self) -> impl Iterator<Item = Unmet<'a>> {
        let failed = self.entries.iter().filter(|entry| matches!(self.verdict(entry), Verdict::Fails));
        failed.map(|entry| entry.so_far)
    }

    /// The expectations that this part of a run does not decide, in the order of the file.
    pub fn unjudged(&self) -> impl Iterator<Item = Unjudged<'a>> {
        self.entries.iter().filter_map(|entry| match self.verdict(entry) {
            Verdict::Open(why) => Some(Unjudged { expectation: entry.so_far.expectation, why }),
            Verdict::Holds | Verdict::Fails => None,
        })
    }
}

/// A scenario's `step` tools, which have a `count` of their own.
struct StepTools {
    total: u64,
    counts: FxHashSet<u32>,
}

impl StepTools {
    fn of(scenario: &Scenario) -> Self {
        let counts = scenario.tools.iter().filter_map(|timed| match timed.tool {
            Tool::Step { count } => Some(count),
            _ => None,
        });
        Self { total: counts.clone().count() as u64, counts: counts.collect() }
    }

    /// An expectation's `count` is the tool's own where the scenario has a step of that count, and too
    /// few steps for it to be a number of events.
    fn read<'a>(&self, expectation: &'a Expectation) -> Cow<'a, Expectation> {
        let credits =
            expectation.count.filter(|&count| count > self.total).and_then(|count| count.try_into().ok());
        let credits = credits.filter(|credits| self.counts.contains(credits));
        credits
            .and_then(|credits| expectation.of_a_step_with(credits))
            .map_or(Cow::Borrowed(expectation), Cow::Owned)
    }
}
