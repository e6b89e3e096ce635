//! Finds when to make each press of a command, by trying.
//!
//! Every move has its own window for a follow-up. So each press after the first is tried on step after
//! step, from a snapshot, until the fighter goes on into a move that it would not have made without it.

use std::rc::Rc;

use super::rehearsal::{Rehearsal, Started};
use super::trainer::Trainer;
use crate::live::lane::LaneId;
use crate::live::world::ContactRule;
use crate::notation::{Notation, Press, Start};
use crate::pad::Pad;
use crate::presses::Presses;

/// The steps for which a tap holds a button or a direction.
pub const TAP: usize = 2;
/// The steps of `2G` that bring a fighter to a full crouch.
const CROUCH: usize = 24;
/// The steps of a run before its attack.
const RUN: usize = 14;
/// The longest that a button is held.
const HOLD: usize = 120;
/// A follow-up this soon after its move's start may be taken for a slide.
const SLIDE: usize = 8;
/// The steps after which a press that the scripts ignore has left no trace in them.
const TRACE: usize = TAP + 3;
/// How long a first press may wait for its move, as it does during a sidestep.
const WAIT: usize = 30;
/// How far into a move its follow-ups are looked for.
const SEARCH: usize = 150;

/// A command whose presses so far have been timed.
#[derive(Debug, Clone)]
pub struct Timed<'a> {
    /// One for each step.
    pub pads: Vec<Pad>,
    /// The fight on the step after the last press began.
    pub pressed: Rehearsal<'a>,
    /// The step from which the next press is looked for: the one after the last took effect.
    pub effect: usize,
    pub start: Start,
    slides: bool,
    /// The command before its last press, and that press.
    last: Option<Rc<(Self, Press)>>,
}

impl<'a> Trainer<'a> {
    /// A command's presses, timed for this fighter when it stands idle.
    pub fn presses(&self, notation: &Notation) -> Presses {
        Presses::new(notation.start, &self.time(notation).pads)
    }

    pub(super) fn time(&self, notation: &Notation) -> Timed<'a> {
        notation.presses.iter().fold(Timed::new(*self, notation.start), |timed, press| timed.then(press))
    }
}

impl<'a> Timed<'a> {
    pub fn new(trainer: Trainer<'a>, start: Start) -> Self {
        let mut pads = Vec::new();
        if start.crouching || start.rising {
            pads.resize(CROUCH, Pad::G.towards(2));
        }
        if start.rising {
            pads.push(Pad::NEUTRAL);
        }
        let mut pressed = Rehearsal::new(trainer, start, ContactRule::Block);
        pressed.follow_to(&pads, pads.len());
        Self { effect: pads.len(), pads, pressed, slides: false, last: None, start }
    }

    /// The command with one more press. If no move takes it as a follow-up, it comes once the fighter is free.
    pub fn then(&self, press: &Press) -> Self {
        if let Some(linked) = self.follow_up(press) {
            return linked;
        }
        let mut before = self.pressed.clone();
        before.follow_to(&self.pads, self.effect);
        before.follow_until(&self.pads, |_| false);
        if press.buttons.has(Pad::G) && before.fighter().pad().has(Pad::G) {
            return self.letting_go(before).then(press);
        }
        let mut press = press.clone();
        if self.last.is_none() && self.start.crouching && !self.start.rising && press.directions.is_empty() {
            press.directions.push(2);
        }
        let pads = with_press(&self.pads, before.now, &press, press.held);
        before.follow_to(&pads, before.now + strokes(&press).len() - TAP);
        let (mut after, count) = (before.clone(), before.moves.len());
        while after.moves.len() == count && after.now < before.now + WAIT {
            after.follow(&pads);
        }
        let effect = after.moves.get(count).map_or(before.now + TAP, |it| it.step + 1);
        self.finish(&press, before, pads, effect)
    }

    /// Whether the last press, which followed `earlier`, had to come as quickly as a slide's.
    pub fn is_slid_from(&self, earlier: &Self) -> bool {
        self.pressed.now <= earlier.effect + SLIDE
    }

    /// The same command, with its last press held.
    pub fn holding(&self) -> Option<Self> {
        let (earlier, press) = self.last.as_deref()?;
        Some(earlier.then(&Press { held: true, ..press.clone() }))
    }

    /// The same command, with its last press as the start of a slide.
    pub fn sliding(&self) -> Self {
        Self { slides: true, ..self.clone() }
    }

    /// The fight once nothing more comes of the command.
    pub fn to_rest(&self) -> Rehearsal<'a> {
        self.finish_from(self.pressed.clone())
    }

    /// Plays the rest of the command in a fight that has come some way through it.
    pub fn finish_from<'r>(&self, mut fight: Rehearsal<'r>) -> Rehearsal<'r> {
        fight.follow_to(&self.pads, self.effect);
        fight.follow_to_rest(&self.pads);
        fight
    }

    /// One step with the direction alone, so that guard can be pressed anew.
    fn letting_go(&self, mut pressed: Rehearsal<'a>) -> Self {
        let mut pads = self.pads.clone();
        pads.resize(pressed.now, Pad::NEUTRAL);
        pads.push(Pad::NEUTRAL.towards(pressed.fighter().pad().direction()));
        pressed.step(pads[pressed.now]);
        Self { effect: pads.len(), pads, pressed, ..self.clone() }
    }

    /// The command with one more press, if the move in progress takes it.
    pub fn follow_up(&self, press: &Press) -> Option<Self> {
        self.last.as_ref()?;
        let mut line = vec![self.pressed.clone()];
        let first = self.pressed.now;
        while let Some(last) = line.last().filter(|it| {
            it.fault.is_none() && it.now < self.effect + SEARCH && (it.now < self.effect || !it.is_over())
        }) {
            let mut next = last.clone();
            next.follow(&self.pads);
            line.push(next);
        }
        let end = first + line.len() - 1;
        let mut unpressed = line[line.len() - 1].clone();
        unpressed.follow_until(&self.pads, |_| false);
        for _ in 0..TRACE + strokes(press).len() {
            let mut next = line[line.len() - 1].clone();
            next.follow(&self.pads);
            line.push(next);
        }

        let (early, late) = if self.slides { (first, first) } else { (self.effect + 1, self.effect + SLIDE) };
        let late = late.clamp(first, end);
        let steps = (late..end).chain((early.clamp(first, late)..late).rev());
        let mut links = steps.filter_map(|step| {
            let pads = with_press(&self.pads, step, press, press.held);
            let tapped = with_press(&self.pads, step, press, false);
            let struck = step + strokes(press).len() - TAP;
            let mut trial = line[step - first].clone();
            trial.follow_to(&tapped, struck + TRACE);
            if !differs(&trial, &line[struck + TRACE - first]) {
                return None;
            }
            let mut before = line[step - first].clone();
            before.follow_to(&pads, struck);
            let parted = parting(trial, &tapped, &unpressed.moves)
                .or_else(|| parting(press.held.then(|| before.clone())?, &pads, &unpressed.moves))?;
            Some((before, pads, parted.step))
        });

        // One button after another means that the first attack comes out, if any timing lets it.
        let hit = unpressed.contacts.iter().map(|(step, _)| *step).find(|step| *step >= self.effect);
        let hit = hit.filter(|_| !self.slides && press.buttons != Pad::NEUTRAL).unwrap_or(0);
        let mut link = links.next()?;
        if link.2 <= hit {
            link = links.find(|link| link.2 > hit).unwrap_or(link);
        }
        let (before, pads, parted) = link;
        Some(self.finish(press, before, pads, parted + 1))
    }

    /// `before` is about to get the press's buttons. A hold lasts as long as its moves.
    fn finish(
        &self,
        press: &Press,
        mut before: Rehearsal<'a>,
        mut pads: Vec<Pad>,
        mut effect: usize,
    ) -> Self {
        if press.held {
            let mut held = before.clone();
            held.follow_to(&pads, effect);
            let longest = pads.len();
            held.follow_until(&pads, |it| it.now >= longest);
            let mut tapped = before.clone();
            let tap = with_press(&self.pads, before.now + TAP - strokes(press).len(), press, false);
            tapped.follow_to(&tap, effect);
            tapped.follow_until(&tap, |_| false);
            let parted = first_difference(&held.moves, &tapped.moves).map(|it| it.step + 1);
            effect = effect.max(parted.unwrap_or(0));
            pads.truncate(held.now.max(before.now + TAP));
        }
        before.follow(&pads);
        Self {
            pads,
            pressed: before,
            effect,
            slides: press.slides,
            last: Some(Rc::new((self.clone(), press.clone()))),
            ..*self
        }
    }
}

/// Whether a press has left a trace.
fn differs(one: &Rehearsal<'_>, other: &Rehearsal<'_>) -> bool {
    let (a, b) = (one.fighter(), other.fighter());
    one.moves != other.moves
        || a.queued_on(LaneId::Action) != b.queued_on(LaneId::Action)
        || a.variables() != b.variables()
}

fn first_difference(moves: &[Started], others: &[Started]) -> Option<Started> {
    moves
        .iter()
        .enumerate()
        .find(|(index, it)| others.get(*index).is_none_or(|other| other.id != it.id))
        .map(|it| *it.1)
}

/// The move that the fighter starts and `unpressed` lacks, if it does so before it has recovered.
pub fn parting(mut trial: Rehearsal<'_>, pads: &[Pad], unpressed: &[Started]) -> Option<Started> {
    trial.follow_until(pads, |it| first_difference(&it.moves, unpressed).is_some());
    first_difference(&trial.moves, unpressed).filter(|it| it.is_linked)
}

/// The pad states of a tap of the press, of which the last [`TAP`] have its buttons.
fn strokes(press: &Press) -> Vec<Pad> {
    let (mut pads, mut last) = (Vec::new(), 5);
    let hold = |pads: &mut Vec<Pad>, digit, steps| {
        pads.extend(std::iter::repeat_n(Pad::NEUTRAL.towards(digit), steps))
    };
    for &digit in &press.directions {
        hold(&mut pads, 5, if digit == last { TAP } else { 0 });
        hold(&mut pads, digit, TAP);
        last = digit;
    }
    if press.runs {
        hold(&mut pads, 5, TAP);
        hold(&mut pads, last, RUN + TAP);
    }
    pads.truncate(pads.len().saturating_sub(TAP));
    pads.extend([press.buttons.towards(last); TAP]);
    pads
}

/// Lays a press over the pads from `step` on. Buttons that are held there stay held until the next.
pub fn with_press(pads: &[Pad], step: usize, press: &Press, held: bool) -> Vec<Pad> {
    let mut strokes = strokes(press);
    let struck = step + strokes.len() - TAP;
    if held {
        strokes.extend([press.buttons; HOLD]);
    }
    let mut pads = pads.to_vec();
    pads.resize(pads.len().max(step + strokes.len()), Pad::NEUTRAL);
    if press.buttons != Pad::NEUTRAL {
        pads[struck..].iter_mut().for_each(|pad| *pad = Pad::NEUTRAL);
    }
    for (pad, stroke) in pads[step..].iter_mut().zip(strokes) {
        *pad = stroke.with(*pad);
    }
    pads
}
