//! Turns a condition into the frames on which it can hold, and words for the rest of it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::logic::{Atom, Case, Condition};
use super::memory::{FIRST_CELL, FIRST_FLAG, VARIANT};
use super::names;
use super::values::{Term, Values};
use crate::instruction::Binary;

/// Past this many alternatives, only what they have in common is put in words.
const MAX_ALTERNATIVES: usize = 4;
/// The most outcomes of draws that are counted to find a chance.
const MAX_OUTCOMES: u32 = 40_000;
const VAGUE: &str = "in some cases";

/// When something happens.
#[derive(Debug, Clone, Default)]
pub struct Occasion {
    pub first: u16,
    pub last: u16,
    /// `None` if it always does.
    pub words: Option<String>,
    /// Whether it takes a new press.
    pub needs_press: bool,
}

/// The cases with the same frames and the same words, which differ only in what is drawn.
struct Alternative {
    rest: Case,
    draws: Vec<Case>,
}

pub fn occasions(values: &mut Values, when: Condition, frames: &RangeInclusive<i16>) -> Vec<Occasion> {
    let mut windows = BTreeMap::<(i16, i16), Vec<Alternative>>::new();
    for case in values.logic.cases(when) {
        let (mut spans, mut rest, mut draws) = (vec![(*frames.start(), *frames.end())], vec![], vec![]);
        for &(atom, holds) in &case {
            match values.term(atom) {
                Term::Frames(first, last) if holds => {
                    spans.iter_mut().for_each(|span| *span = (span.0.max(first), span.1.min(last)));
                }
                Term::Frames(first, last) if first <= last => {
                    let around = |(from, to): (i16, i16)| {
                        [(from, to.min(first.saturating_sub(1))), (from.max(last.saturating_add(1)), to)]
                    };
                    spans = spans.into_iter().flat_map(around).collect();
                }
                Term::Frames(..) => {}
                _ if values.draw_in(atom).is_some() => draws.push((atom, holds)),
                _ => rest.push((atom, holds)),
            }
            spans.retain(|(first, last)| first <= last);
        }
        let Some(rest) = consistent(values, &rest) else { continue };
        for span in spans {
            let alternatives = windows.entry(span).or_default();
            match alternatives.iter_mut().find(|it| it.rest == rest) {
                Some(same) => same.draws.push(draws.clone()),
                None => alternatives.push(Alternative { rest: rest.clone(), draws: vec![draws.clone()] }),
            }
        }
    }
    windows.into_iter().filter_map(|(span, alternatives)| occasion(values, span, &alternatives)).collect()
}

/// The term that an atom says is equal to a number, if it says so.
fn equality(values: &Values, (atom, holds): (Atom, bool)) -> Option<(Atom, i16)> {
    match values.term(atom) {
        Term::With(Binary::Equal, term, number) => holds.then_some((term, number)),
        _ => (!holds).then_some((atom, 0)),
    }
}

/// A case without what its equalities already say, unless it contradicts them.
fn consistent(values: &Values, case: &Case) -> Option<Case> {
    let mut kept = Vec::new();
    for &(atom, holds) in case {
        let others = case.iter().filter(|it| it.0 != atom);
        let implied = others.filter_map(|it| equality(values, *it)).find_map(|(term, number)| {
            match values.term(atom) {
                Term::With(operation, inner, right) if inner == term => {
                    Some(operation.of(number, right) != 0)
                }
                _ => (atom == term).then_some(number != 0),
            }
        });
        match implied {
            Some(implied) if implied != holds => return None,
            Some(_) => {}
            None => kept.push((atom, holds)),
        }
    }
    Some(kept)
}

fn occasion(values: &Values, (first, last): (i16, i16), alternatives: &[Alternative]) -> Option<Occasion> {
    let mut lists = Vec::new();
    let mut needs_press = true;
    for Alternative { rest, draws } in alternatives {
        let Some(chance) = chance(values, draws) else { continue };
        let mut list = Vec::new();
        for words in rest.iter().map(|(atom, holds)| phrase(values, *atom, *holds)).chain(chance) {
            if !list.contains(&words) {
                list.push(words);
            }
        }
        let pressed: Vec<_> =
            list.iter().filter_map(|it| Some(format!("{}is held", it.strip_suffix("is pressed")?))).collect();
        list.retain(|it| !pressed.contains(it));
        list.sort_by_key(|it| it == VAGUE);
        let asked = || rest.iter().filter(|it| it.1).map(|it| values.term(it.0));
        needs_press &= asked().any(|it| matches!(it, Term::Answer { question: 0x06 | 0x25 | 0x13AF, .. }));
        if !lists.contains(&list) {
            lists.push(list);
        }
    }
    let mut common = lists.first()?.clone();
    common.retain(|words| lists.iter().all(|list| list.contains(words)));
    lists.iter_mut().for_each(|list| list.retain(|words| !common.contains(words)));
    if lists.len() > MAX_ALTERNATIVES {
        common.retain(|words| words != VAGUE);
        common.push(VAGUE.into());
    } else if lists.iter().all(|list| !list.is_empty()) {
        common.push(lists.iter().map(|list| list.join(" and ")).collect::<Vec<_>>().join(" or "));
    }
    let words = Some(common.join(", ")).filter(|words| !words.is_empty());
    Some(Occasion { first: first.cast_unsigned(), last: last.cast_unsigned(), words, needs_press })
}

/// The chance that one of the cases is drawn: `None` if it is none, and no words if it is certain.
fn chance(values: &Values, cases: &[Case]) -> Option<Option<String>> {
    let draws: BTreeMap<_, _> = cases.iter().flatten().filter_map(|it| values.draw_in(it.0)).collect();
    let outcomes = draws.values().fold(1, |count: u32, most| count.saturating_mul(*most as u32 + 1));
    if outcomes > MAX_OUTCOMES {
        return Some(Some("at random".into()));
    }
    let is_met = |outcome: u32, &(atom, holds): &(Atom, bool)| {
        let Some((draw, most)) = values.draw_in(atom) else { return false };
        let drawn = draws.range(..draw).fold(outcome, |left, (_, most)| left / (*most as u32 + 1));
        (values.after_draw(atom, (drawn % (most as u32 + 1)) as i16) != 0) == holds
    };
    let met = (0..outcomes).filter(|it| cases.iter().any(|case| case.iter().all(|test| is_met(*it, test))));
    let met = Some(met.count() as u32).filter(|met| *met > 0)?;
    let shared = (1..=met).rev().find(|it| met % it == 0 && outcomes % it == 0)?;
    let (met, outcomes) = (met / shared, outcomes / shared);
    let plural = if met == 1 { "" } else { "s" };
    Some(
        (met < outcomes)
            .then(|| format!("{} time{plural} in {}", names::number(met), names::number(outcomes))),
    )
}

fn phrase(values: &Values, atom: Atom, holds: bool) -> String {
    let (term, operation, right, holds) = match values.term(atom) {
        Term::Answer { question, arguments, count, .. } => {
            return names::answer(question, &arguments[..count.into()], holds);
        }
        Term::Memory { place, .. } if (FIRST_FLAG..VARIANT).contains(&place.into()) => {
            return names::answer(0x0B, &[(usize::from(place) - FIRST_FLAG) as i16], holds);
        }
        Term::With(operation @ (Binary::Equal | Binary::Less | Binary::LessOrEqual), inner, right) => {
            (inner, operation, right, holds)
        }
        _ => (atom, Binary::Equal, 0, !holds),
    };
    let relation = match (operation, holds) {
        (Binary::Less, true) => "is below",
        (Binary::Less, false) => "is at least",
        (Binary::LessOrEqual, true) => "is at most",
        (Binary::LessOrEqual, false) => "is above",
        (_, true) => "is",
        (_, false) => "is not",
    };
    noun(values, term).map_or(VAGUE.into(), |noun| format!("if {noun} {relation} {right}"))
}

fn noun(values: &Values, atom: Atom) -> Option<String> {
    Some(match values.term(atom) {
        Term::Memory { place, .. } => match usize::from(place) {
            VARIANT => "the attack's variant".into(),
            flag @ FIRST_FLAG.. => format!("flag {:#x}", flag - FIRST_FLAG),
            cell @ FIRST_CELL.. => format!("cell {:#x}", cell - FIRST_CELL),
            variable => format!("variable {variable:#x}"),
        },
        Term::Argument(index) => format!("argument {index}"),
        Term::Answer { question, arguments, count, .. } => names::asked(question, &arguments[..count.into()]),
        Term::With(Binary::And, inner, mask) => format!("{} & {mask:#x}", noun(values, inner)?),
        _ => return None,
    })
}
