//! One fighter against a dummy, with a record of what came of it. A clone is a snapshot.

use lux_core::{BattleRng, PerSide, Side};

use super::trainer::Trainer;
use crate::error::MoveError;
use crate::live::fight::Fight;
use crate::live::fighter::{Fighter, Gauge};
use crate::live::happening::{Contact, ContactResult, Happening};
use crate::live::lane::LaneId;
use crate::live::world::{ContactRule, Corner, Phase, World};
use crate::move_id::MoveId;
use crate::notation::Start;
use crate::pad::Pad;
use crate::presses::Presses;

/// No command is followed for longer than this many steps after its last press.
pub const PATIENCE: usize = 900;

/// The cell that the game's scripts clear on the frame from which the fighter can act, in a stance too.
/// It is 1 on the frame before, and 2 until then.
const HELD_CELL: i16 = 0x31;

/// A move that started on lane 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Started {
    pub step: usize,
    pub id: MoveId,
    /// Whether the move before it had not yet let the fighter go.
    pub is_linked: bool,
    /// Whether the move before it was no attack, or had let the fighter act, as a stance does.
    pub is_from_stance: bool,
}

#[derive(Debug, Clone)]
pub struct Rehearsal<'a> {
    trainer: Trainer<'a>,
    rule: ContactRule,
    fight: Fight,
    rng: BattleRng,
    /// The steps so far.
    pub now: usize,
    pub moves: Vec<Started>,
    /// Hits and blocks, with their steps.
    pub contacts: Vec<(usize, Contact)>,
    /// The first step since the last contact on which the fighter could act.
    pub freed: Option<usize>,
    /// Whether the last step found the fighter recovered, and brought no further move.
    is_spent: bool,
    uses_held_cell: bool,
    /// Whether it has been in a move that holds the opponent.
    pub has_thrown: bool,
    pub throw_damage: u16,
    pub fault: Option<MoveError>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(trainer: Trainer<'a>, start: Start, rule: ContactRule) -> Self {
        let mut it = Self {
            trainer,
            rule,
            fight: Fight::default(),
            rng: BattleRng::new(0),
            now: 0,
            moves: Vec::new(),
            contacts: Vec::new(),
            freed: None,
            is_spent: true,
            uses_held_cell: false,
            has_thrown: false,
            throw_damage: 0,
            fault: None,
        };
        it.step(Pad::NEUTRAL);
        it.now = 0;
        it.fight[Side::P1].set_gauge(Gauge::Soul, Gauge::FULL);
        Presses::new(start, &[]).next(&mut it.fight[Side::P1], true);
        it
    }

    pub fn fighter(&self) -> &Fighter {
        &self.fight[Side::P1]
    }

    /// Whether the fighter has recovered from its last move, or is in a stance that repeats itself.
    pub fn is_over(&self) -> bool {
        self.is_spent || self.is_looping()
    }

    fn is_looping(&self) -> bool {
        self.moves.split_last().is_some_and(|(last, before)| {
            let since_contact = self.contacts.last().map_or(0, |(step, _)| *step);
            before.iter().any(|it| it.id == last.id && it.step >= since_contact)
        })
    }

    /// Goes on until the fighter can act after its hits, or else until nothing more can come.
    pub fn follow_to_rest(&mut self, pads: &[Pad]) {
        let from = self.now;
        while self.now < from + PATIENCE && self.fault.is_none() {
            let is_freed = !self.contacts.is_empty() && self.freed.is_some_and(|step| step >= from);
            let is_acting = self.fighter().move_on(LaneId::Action).is_some() && !self.is_looping();
            if is_freed || !is_acting && self.is_over() {
                break;
            }
            self.follow(pads);
        }
    }

    /// The moves so far, with a stance that repeats itself named once.
    pub fn route(&self) -> Vec<MoveId> {
        let count = self.moves.len() - usize::from(self.is_looping());
        self.moves[..count].iter().map(|it| it.id).collect()
    }

    pub fn step(&mut self, pad: Pad) {
        let mut corner = Corner::new(Some(self.trainer.moveset), self.trainer.character);
        corner.pad = pad;
        // No guard stops a grab or an unblockable attack.
        let is_blockable = self.fighter().attack().is_none_or(|attack| attack.is_blockable());
        corner.contact = if is_blockable { self.rule } else { ContactRule::Hit };
        let (step, moves, had_recovered) = (self.now, self.moves.len(), self.fighter().has_recovered());
        let is_linked = !had_recovered || self.fighter().is_in_a_stance();
        let is_from_stance =
            self.fighter().attack().is_none() || self.uses_held_cell && self.fighter().cell(HELD_CELL) < 2;
        let mut sink = |_, happening| match happening {
            Happening::MoveStart(LaneId::Action, id) => {
                self.moves.push(Started { step, id, is_linked, is_from_stance })
            }
            Happening::Contact(contact) if contact.result != ContactResult::Whiff => {
                self.contacts.push((step, contact))
            }
            Happening::ThrowDamage(damage) => self.throw_damage = self.throw_damage.saturating_add(damage),
            Happening::Grapple(_) => self.has_thrown = true,
            _ => {}
        };
        let corners = PerSide { p1: corner, p2: Corner::new(None, None) };
        let outcome =
            self.fight.step(&mut World { corners, phase: Phase::Fight, rng: &mut self.rng, sink: &mut sink });
        self.fault = self.fault.or(outcome.err().map(|it| it.error));
        self.now += 1;

        let fighter = self.fighter();
        let is_held = fighter.cell(HELD_CELL) != 0;
        let in_a_stance = fighter.is_in_a_stance();
        let goes_on = fighter.queued_on(LaneId::Action).is_some() || self.moves.len() > moves;
        self.uses_held_cell |= is_held;
        self.is_spent = had_recovered && !goes_on && !in_a_stance;
        if self.contacts.last().is_some_and(|(at, _)| *at == step) {
            self.freed = None;
        } else if self.is_spent || self.uses_held_cell && !is_held {
            self.freed.get_or_insert(step);
        }
    }

    /// One step with the pad that `pads` has for it.
    pub fn follow(&mut self, pads: &[Pad]) {
        self.step(pads.get(self.now).copied().unwrap_or_default());
    }

    pub fn follow_to(&mut self, pads: &[Pad], step: usize) {
        while self.now < step && self.fault.is_none() {
            self.follow(pads);
        }
    }

    /// Goes on until the command is over, or `done` holds.
    pub fn follow_until(&mut self, pads: &[Pad], done: impl Fn(&Self) -> bool) {
        let end = self.now + PATIENCE;
        while self.now < end && self.fault.is_none() && !self.is_over() && !done(self) {
            self.follow(pads);
        }
    }
}
