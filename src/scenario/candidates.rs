//! Finds the few expectations that an event could match, so that many expectations do not slow a long run.

use rustc_hash::FxHashMap;

use super::expect::{Anchor, Expectation, Spot};
use crate::{Content, Event, EventKind, Field, MoveKey, Notice};

/// The places of expectations in their list, by their [`Anchor`]s.
#[derive(Debug, Default)]
pub(super) struct Candidates {
    exact: FxHashMap<(&'static str, u32), Vec<usize>>,
    moves: FxHashMap<MoveKey, Vec<usize>>,
    /// By field, and then in order of position.
    near: FxHashMap<&'static str, Vec<(f64, usize)>>,
    /// Those without an anchor.
    loose: Vec<usize>,
}

impl Candidates {
    pub fn new<'a>(expectations: impl Iterator<Item = &'a Expectation>) -> Self {
        let mut all = Self::default();
        for (place, expectation) in expectations.enumerate() {
            match expectation.anchor() {
                Some(Anchor::Whole(field, number)) => {
                    all.exact.entry((field, number)).or_default().push(place)
                }
                Some(Anchor::Move(key)) => all.moves.entry(key).or_default().push(place),
                Some(Anchor::Near(field, spot)) => {
                    all.near.entry(field).or_default().push((spot.position, place))
                }
                None => all.loose.push(place),
            }
        }
        all.near.values_mut().for_each(|spots| spots.sort_by(|a, b| a.0.total_cmp(&b.0)));
        all
    }

    /// Visits every expectation that matches the event, and few others, once each.
    pub fn each(&self, event: &Event, content: &Content, mut visit: impl FnMut(usize)) {
        self.loose.iter().copied().for_each(&mut visit);
        if let EventKind::Notice(Notice::MoveStart { key, .. } | Notice::MoveEnd { key, .. }) = event.kind {
            self.moves.get(&key).into_iter().flatten().copied().for_each(&mut visit);
        }
        event.line(content).fields(|name, field| match field {
            Field::Count(number) | Field::Id(number) => {
                self.exact.get(&(name, number)).into_iter().flatten().copied().for_each(&mut visit)
            }
            Field::Real(value) => self.near(name, Spot::of(&[value])).for_each(&mut visit),
            Field::Point(point) => self.near(name, Spot::of(&point)).for_each(&mut visit),
            _ => {}
        });
    }

    fn near(&self, field: &str, Spot { position, radius }: Spot) -> impl Iterator<Item = usize> {
        let spots = self.near.get(field).map_or(&[][..], Vec::as_slice);
        let first = spots.partition_point(|spot| spot.0 < position - radius);
        spots[first..].iter().take_while(move |spot| spot.0 <= position + radius).map(|spot| spot.1)
    }
}
