//! What a fight reports, and to whom.

use lux_core::{CueId, Effect, Side};

use super::lane::LaneId;
use crate::attack::Attack;
use crate::move_id::MoveId;
use crate::question::Question;

lux_core::named_enum! {
    /// How an attack ended.
    pub enum ContactResult: "contact result" {
        Whiff => "whiff",
        Block => "block",
        Hit => "hit",
        Counter => "counter",
    }
}

lux_core::named_enum! {
    /// A moment that the scripts do not announce, and that Lux tells from their state.
    #[non_exhaustive]
    pub enum Moment: "moment" {
        Swing => "swing",
        Kick => "kick",
        Footstep => "footstep",
        Jump => "jump",
        Landing => "landing",
        Knockdown => "knockdown",
        SoulCharge => "soul_charge",
        SoulChargeEnd => "soul_charge_end",
        CriticalEdge => "critical_edge",
        ReversalEdge => "reversal_edge",
        GuardCrush => "guard_crush",
    }
}

/// The end of one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// How it ended.
    pub result: ContactResult,
    /// The life that the defender loses; 0 unless it hits.
    pub damage: u16,
    /// The frames for which the defender is held.
    pub stun: u16,
    /// The steps for which the caller should stop both fighters.
    pub hitstop: u32,
    /// Its row.
    pub attack: Attack,
}

/// One thing that a fighter did.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// A sound that ends by itself, a sound's stop, a voice or a trail.
    Effect(Effect),
    /// The start of a sound that plays until an [`Effect::StopSound`].
    Sustained(CueId),
    /// The start or the stop of a visual effect.
    Visual {
        /// Which.
        id: u16,
        /// Whether it starts.
        on: bool,
    },
    /// A move began, and its entry run follows.
    MoveStart(LaneId, MoveId),
    /// A move has had its exit run.
    MoveEnd(LaneId, MoveId),
    /// Its attack reached the opponent, or missed.
    Contact(Contact),
    /// It has taken hold of its opponent, who goes into this move: a throw, or a reversal edge's clash.
    Grapple(MoveId),
    /// Its throw takes this much of the opponent's life.
    ThrowDamage(u16),
    /// See [`Moment`].
    Moment(Moment),
    /// A script asked for a move that the file does not have, and the request was dropped.
    MissingMove(MoveId),
}

/// Something that a script asked of the engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Request {
    /// A question. The frame test is question 0x08.
    Question(Question),
    /// An effect, by its number.
    Effect(u16),
    /// A draw from 0 to its argument.
    Draw,
}

/// A request, and what Lux makes of it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The lane that was running.
    pub lane: LaneId,
    /// What was asked.
    pub request: Request,
    /// What followed its number.
    pub arguments: &'a [i16],
    /// Lux's answer; 0 for an effect.
    pub answer: i16,
    /// Whether Lux does not model it: a question got a default, or an effect did nothing.
    pub by_default: bool,
}

/// Takes a fight's reports. A closure is one.
pub trait Sink {
    /// Something that `side` did.
    fn report(&mut self, side: Side, happening: Happening);

    /// Whether to call [`Self::watch`], which slows a step down.
    fn watches(&self) -> bool {
        false
    }

    /// Sees every question, effect and draw, and gives the answer that the script gets.
    fn watch(&mut self, _side: Side, call: Call<'_>) -> i16 {
        call.answer
    }
}

impl<F: FnMut(Side, Happening)> Sink for F {
    fn report(&mut self, side: Side, happening: Happening) {
        self(side, happening);
    }
}
