//! The fields that each event has and the values that they take, so that an expectation with a slip in
//! it is an error and not a check that can never match.

use lux_core::StepKind;

use super::table::EVENTS;
pub use crate::field::Domain;
use crate::field::{Declared, FieldValue};
use crate::tool::Tool;

const OF_ANY_EVENT: [Declared; 2] =
    [("event", || Domain::OneOf(EVENTS.iter().map(|row| row.name).collect())), ("tick", u32::domain)];
const OF_A_STEP: &[Declared] = &[("frame", u32::domain), ("step", StepKind::domain)];

fn declared(event: Option<&str>) -> impl Iterator<Item = Declared> {
    let rows = EVENTS.iter().filter(move |row| event.is_none_or(|event| event == row.name));
    let own = rows.flat_map(|row| {
        let of_step = if row.has_step { OF_A_STEP } else { &[] };
        let of_tools = if row.name == "tool" { Tool::FIELDS } else { &[] };
        [of_step, row.fields, of_tools].into_iter().flatten().copied()
    });
    OF_ANY_EVENT.into_iter().chain(own)
}

/// The fields that lines of this event have, or that any line can have, with repeats.
pub fn each_field(event: Option<&str>) -> impl Iterator<Item = &'static str> {
    declared(event).map(|(name, _)| name)
}

/// [`each_field`] without repeats.
pub fn fields_of(event: Option<&str>) -> Vec<&'static str> {
    let mut all = Vec::new();
    for field in each_field(event) {
        if !all.contains(&field) {
            all.push(field);
        }
    }
    all
}

/// What a field holds, in one event or in any. Where events differ, it is text.
pub fn domain(event: Option<&str>, field: &str) -> Domain {
    let domains = declared(event).filter(|(name, _)| *name == field).map(|(_, domain)| domain());
    domains.reduce(|one, other| if one == other { one } else { Domain::Text }).unwrap_or(Domain::Whole)
}
