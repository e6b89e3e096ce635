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

/// A move that started on lane 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Started {
    pub step: usize,
    pub id: MoveId,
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

    /// Whether the fighter can do as it likes on the next step, with no move about to follow.
    pub fn is_free(&self) -> bool {
        self.fighter().has_recovered()
            && self.fighter().queued_on(LaneId::Action).is_none_or(|id| self.is_filler(id))
    }

    /// The scripts blend back to standing with moves that do nothing.
    fn is_filler(&self, id: MoveId) -> bool {
        const BLENDS: std::ops::RangeInclusive<MoveId> = MoveId(0x59)..=MoveId(0x5E);
        BLENDS.contains(&id) || self.trainer.moveset.file().length(id).is_err()
    }

    pub fn step(&mut self, pad: Pad) {
        let mut corner = Corner::new(Some(self.trainer.moveset), self.trainer.character);
        corner.pad = pad;
        // No guard stops a grab or an unblockable attack.
        let is_blockable = self.fighter().attack().is_none_or(|attack| attack.is_blockable());
        corner.contact = if is_blockable { self.rule } else { ContactRule::Hit };
        let step = self.now;
        let mut sink = |_, happening| match happening {
            Happening::MoveStart(LaneId::Action, id) => self.moves.push(Started { step, id }),
            Happening::Contact(contact) if contact.result != ContactResult::Whiff => {
                self.contacts.push((step, contact))
            }
            Happening::ThrowDamage(damage) => self.throw_damage = self.throw_damage.saturating_add(damage),
            _ => {}
        };
        let corners = PerSide { p1: corner, p2: Corner::new(None, None) };
        let outcome =
            self.fight.step(&mut World { corners, phase: Phase::Fight, rng: &mut self.rng, sink: &mut sink });
        self.fault = self.fault.or(outcome.err().map(|it| it.error));
        self.now += 1;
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

    /// Goes on until the fighter is free, or `done` holds.
    pub fn follow_until(&mut self, pads: &[Pad], done: impl Fn(&Self) -> bool) {
        let end = self.now + PATIENCE;
        while self.now < end && self.fault.is_none() && !self.is_free() && !done(self) {
            self.follow(pads);
        }
    }
}
