//! `[[expect]]`: counts the events that have all the given fields.

use std::collections::BTreeMap;
use std::fmt;

use lux_audio_sim::listener::Counts;
use lux_core::names::{self, UnknownName, choose};
use lux_core::{Frame, Gate, Gates, Tick};

use super::ScenarioError;
use super::document::Place;
use crate::{Content, Event, Field, MoveKey};
use lux_battle::vocabulary::{self, Domain};

/// Real numbers match within this share of their size, or within this much near 0.
const TOLERANCE: f32 = 1e-5;

#[derive(Debug, Clone, PartialEq)]
enum Wanted {
    Bool(bool),
    Whole(u32),
    Real(f32),
    Name(&'static str),
    Move(MoveKey),
    /// Any part of the text.
    Text(String),
    Point([f32; 3]),
    Gates(Gates),
    Audit(Vec<(String, u64)>),
}

impl Wanted {
    fn read(place: Place<'_>, field: &'static str, domain: Domain) -> Result<Self, ScenarioError> {
        Ok(match domain {
            Domain::Bool => Self::Bool(place.read()?),
            Domain::Whole => Self::Whole(place.read()?),
            Domain::Real => Self::Real(place.read()?),
            Domain::OneOf(choices) => {
                Self::Name(place.check(choose(field, &place.read::<String>()?, &choices))?)
            }
            Domain::Move => Self::Move(MoveKey::parse(&place.read::<String>()?)),
            Domain::Text => Self::Text(place.read()?),
            Domain::Point => Self::Point(place.read()?),
            Domain::Gates => Self::Gates(place.read::<Vec<Gate>>()?.into_iter().collect()),
            Domain::Audit => {
                let known = counts_by_name(&Counts::default());
                let known: Vec<_> = known.keys().map(String::as_str).collect();
                let entry = |(name, count): (&str, Place<'_>)| {
                    Ok((count.check(choose("count", name, &known))?.into(), count.read()?))
                };
                Self::Audit(place.entries()?.map(entry).collect::<Result<_, ScenarioError>>()?)
            }
        })
    }

    fn matches(&self, field: Field<'_>) -> bool {
        let is_near = |wanted: f32, found: f32| (wanted - found).abs() <= TOLERANCE * wanted.abs().max(1.0);
        match (self, field) {
            (Self::Bool(wanted), Field::Bool(found)) => *wanted == found,
            (Self::Whole(wanted), Field::Count(found) | Field::Id(found)) => *wanted == found,
            (Self::Real(wanted), Field::Real(found)) => is_near(*wanted, found),
            (Self::Name(wanted), Field::Name(found)) => *wanted == found,
            (Self::Move(wanted), Field::Name(found)) => *wanted == MoveKey::parse(found),
            (Self::Move(wanted), Field::Id(found)) => wanted.id().is_some_and(|id| u32::from(id.0) == found),
            (Self::Text(wanted), Field::Name(_) | Field::Text(_)) => {
                names::canonical(&field.to_string()).contains(&names::canonical(wanted))
            }
            (Self::Point(wanted), Field::Point(found)) => {
                wanted.iter().zip(found).all(|(a, b)| is_near(*a, b))
            }
            (Self::Gates(wanted), Field::Gates(found)) => *wanted == found,
            (Self::Audit(wanted), Field::Audit(found)) => {
                let found = counts_by_name(found);
                wanted.iter().all(|(name, count)| found.get(name) == Some(count))
            }
            _ => false,
        }
    }
}

fn counts_by_name(counts: &Counts) -> BTreeMap<String, u64> {
    serde_json::to_value(counts).and_then(serde_json::from_value).unwrap_or_default()
}

/// A field that few events share, by which an expectation is looked up.
#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor {
    Whole(&'static str, u32),
    Move(MoveKey),
    Near(&'static str, Spot),
}

/// A real number or a point as a place on one line, so that those that may match it can be searched for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub position: f64,
    /// Whatever matches lies within this distance.
    pub radius: f64,
}

impl Spot {
    pub fn of(numbers: &[f32]) -> Self {
        // No blade moves at right angles to this direction for long.
        let weighted = || {
            numbers
                .iter()
                .zip([1.0, 0.754_877, 0.569_840])
                .map(|(&number, weight)| (f64::from(number), weight))
        };
        let size: f64 = weighted().map(|(number, weight)| number.abs().max(1.0) * weight).sum();
        // The tolerance is a share of the other number's size, which may be a little larger.
        let radius = 1.1 * f64::from(TOLERANCE) * size;
        Self { position: weighted().map(|(number, weight)| number * weight).sum(), radius }
    }
}

/// An expectation's name for the `count` of a `step` tool, since its own `count` is a number of events.
pub(super) const CREDITS: &str = "credits";

/// The fields that only a summary has.
const OF_THE_SUMMARY: [&str; 4] = ["ticks", "hash", "voices", "audit"];

/// One `[[expect]]` of a scenario. It prints as its fields, as they were written.
#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    /// Its line in the scenario file.
    pub line: usize,
    /// How many events must match. Without a count, one or more must.
    pub count: Option<u64>,
    fields: Vec<(&'static str, Wanted)>,
    text: String,
}

impl Expectation {
    pub(super) fn read(table: Place<'_>) -> Result<Self, ScenarioError> {
        let entries = table.entries()?;
        let named = entries.clone().find(|(key, _)| names::same(key, "event"));
        let event = match named
            .map(|(_, place)| Wanted::read(place, "event", vocabulary::domain(None, "event")))
            .transpose()?
        {
            Some(Wanted::Name(event)) => Some(event),
            _ => None,
        };
        let choose_key = |key| {
            let own = std::iter::once("count").chain(matches!(event, None | Some("tool")).then_some(CREDITS));
            let found =
                vocabulary::each_field(event).chain(own.clone()).find(|field| names::same(field, key));
            found.ok_or_else(|| {
                let fields = vocabulary::fields_of(event).into_iter().filter(|&field| field != "count");
                UnknownName::new("key", key, fields.chain(own))
            })
        };

        let fields = Vec::with_capacity(entries.len());
        let mut expectation = Self { line: table.line(), count: None, fields, text: String::new() };
        let mut written = Vec::new();
        for (key, place) in entries {
            match place.check(choose_key(key))? {
                "count" => expectation.count = Some(place.read()?),
                field if expectation.wanted(field).is_some() => {
                    return Err(place.error(format_args!("the key `{field}` is given twice; keep one")));
                }
                field => {
                    let wanted = Wanted::read(place, field, vocabulary::domain(event, field))?;
                    written.push(match &wanted {
                        Wanted::Audit(counts) => {
                            let counts: Vec<_> = counts
                                .iter()
                                .map(|(name, count)| format!("{field}.{name}={count}"))
                                .collect();
                            counts.join(" ")
                        }
                        _ => format!("{field}={}", place.text()),
                    });
                    expectation.fields.push((field, wanted));
                }
            }
        }
        if written.is_empty() {
            return Err(table.error("this expectation names no field; give it an `event`, such as \"cue\""));
        }
        Ok(Self { text: written.join(" "), ..expectation })
    }

    fn wanted(&self, name: &str) -> Option<&Wanted> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, wanted)| wanted)
    }

    fn whole(&self, name: &str) -> Option<u32> {
        if let Wanted::Whole(number) = self.wanted(name)? { Some(*number) } else { None }
    }

    /// The event that it names.
    pub fn event(&self) -> Option<&'static str> {
        if let Wanted::Name(event) = self.wanted("event")? { Some(event) } else { None }
    }

    /// The frame that it names.
    pub fn frame(&self) -> Option<Frame> {
        self.whole("frame").map(Frame)
    }

    /// The tick that it names.
    pub fn tick(&self) -> Option<Tick> {
        self.whole("tick").map(Tick)
    }

    pub(super) fn move_key(&self) -> Option<MoveKey> {
        if let Wanted::Move(key) = self.wanted("move")? { Some(*key) } else { None }
    }

    pub(super) fn anchor(&self) -> Option<Anchor> {
        let whole = |name| Some(Anchor::Whole(name, self.whole(name)?));
        let near = |(name, wanted): &(&'static str, Wanted)| match wanted {
            Wanted::Real(value) => Some(Anchor::Near(name, Spot::of(&[*value]))),
            Wanted::Point(point) => Some(Anchor::Near(name, Spot::of(point))),
            _ => None,
        };
        // The fields that take the most values come first.
        let by_time = ["frame", "tick", "handle", "to"].into_iter().find_map(whole);
        by_time
            .or_else(|| self.fields.iter().find_map(near))
            .or(self.move_key().map(Anchor::Move))
            .or_else(|| ["cue", "frames", "late", "bits", "tag"].into_iter().find_map(whole))
    }

    pub(super) fn is_about_the_summary(&self) -> bool {
        self.event() == Some("summary") || OF_THE_SUMMARY.iter().any(|field| self.wanted(field).is_some())
    }

    /// If it is about `step` tools, one that asks for at least one with these credits in place of its count.
    pub(super) fn of_a_step_with(&self, credits: u32) -> Option<Self> {
        (self.wanted("do") == Some(&Wanted::Name("step")) && self.wanted(CREDITS).is_none()).then(|| {
            let fields = self.fields.iter().cloned().chain([(CREDITS, Wanted::Whole(credits))]).collect();
            Self { count: None, fields, ..self.clone() }
        })
    }

    /// Whether it could match a line that only the mixer makes, which a load may take away.
    pub(super) fn may_be_sound_alone(&self) -> bool {
        self.may_match("voice_end") || self.may_match("bus")
    }

    /// Whether lines of this event have all of its fields.
    pub(super) fn may_match(&self, event: &str) -> bool {
        let has = |name| vocabulary::each_field(Some(event)).any(|own| own == name);
        self.event().map_or_else(|| self.fields.iter().all(|(name, _)| has(*name)), |own| own == event)
    }

    /// If earlier sound can change what it counts, the same without the fields that such sound decides.
    pub(super) fn without_sound(&self) -> Option<Self> {
        let is_ranked = self.wanted("family") == Some(&Wanted::Name("ranked"));
        let is_of_sound = |name: &str| match name {
            "handle" | "gate" | "late" | "level" | "voices" | "audit" => true,
            "reason" => matches!(self.event(), None | Some("cue")),
            "cue" => is_ranked,
            _ => false,
        };
        let fields: Vec<_> = self.fields.iter().filter(|(name, _)| !is_of_sound(name)).cloned().collect();
        (fields.len() < self.fields.len() || self.may_be_sound_alone())
            .then(|| Self { fields, ..self.clone() })
    }

    /// Whether it is about lines that only a detailed run has.
    pub fn needs_detail(&self) -> bool {
        matches!(self.event(), Some("slot" | "bus"))
            || ["live", "countdown", "hilt", "tip", "level"]
                .into_iter()
                .any(|field| self.wanted(field).is_some())
    }

    /// Whether an event has all of its fields.
    pub fn matches(&self, event: &Event, content: &Content) -> bool {
        let mut matched = 0;
        event.line(content).fields(|name, field| {
            let name = if name == "count" { CREDITS } else { name };
            matched += usize::from(self.wanted(name).is_some_and(|wanted| wanted.matches(field)));
        });
        matched == self.fields.len()
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
