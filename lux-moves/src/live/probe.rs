//! A fighter held still in one move, so that tools can put single questions and effects to the live machine.

use lux_core::{BattleRng, Character, PerSide, Side};

use super::fight::Fight;
use super::fighter::Fighter;
use super::flags;
use super::happening::Happening;
use super::lane::{Lane, LaneId, stage};
use super::turn::{Reason, Turn};
use super::world::{Corner, Phase, World};
use crate::file::Length;
use crate::move_id::MoveId;
use crate::moveset::Moveset;

/// One of the four kinds of run that a move's script gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Entry,
    Frame,
    Last,
    Exit,
}

pub struct Probe<'a> {
    corner: Corner<'a>,
    idle: Fight,
    fight: Fight,
}

impl<'a> Probe<'a> {
    pub fn new(moveset: &'a Moveset, character: Option<Character>) -> Self {
        let (corner, mut idle) = (Corner::new(Some(moveset), character), Fight::default());
        let corners = PerSide { p1: corner, p2: Corner::new(None, None) };
        let (rng, sink) = (&mut BattleRng::new(0), &mut |_, _| {});
        // A fault of move 0 is reported when that move is read.
        _ = idle.step(&mut World { corners, phase: Phase::Fight, rng, sink });
        Self { corner, idle, fight: idle }
    }

    /// The fighter as it stands before any move.
    pub fn idle(&self) -> &Fighter {
        &self.idle[Side::P1]
    }

    /// Puts a move on lane 1, and runs no script.
    pub fn enter(&mut self, id: MoveId, length: Length, frame: f32) {
        self.fight = self.idle;
        let throws = self.corner.moveset.and_then(|it| it.file().throw_damage(id)).is_some();
        self.fight[Side::P1].flags.set(flags::THROWING, throws);
        let lane = self.lane();
        lane.enter(id, length, frame);
        lane.stage = stage::RUNNING;
    }

    pub fn lane(&mut self) -> &mut Lane {
        self.fight[Side::P1].lane_mut(LaneId::Action)
    }

    /// The live machine's answer in this run, with this variant's attack row.
    pub fn ask(&mut self, pass: Pass, variant: i16, question: u16, arguments: &[i16]) -> i16 {
        let mut answer = 0;
        self.turn(|turn| {
            turn.run.reason = match pass {
                Pass::Entry => Reason::Entry,
                Pass::Frame | Pass::Last => Reason::Frame,
                Pass::Exit => Reason::Exit,
            };
            turn.me.lane_mut(LaneId::Action).stage =
                if pass == Pass::Last { stage::OVER } else { stage::RUNNING };
            // The caller has read every row already, so none can fault.
            _ = turn.select_variant(variant);
            answer = turn.ask(question, arguments);
        });
        answer
    }

    /// What the live machine last reports of an effect.
    pub fn perform(&mut self, words: &[i16]) -> Option<Happening> {
        self.turn(|turn| turn.perform(words))
    }

    fn turn(&mut self, act: impl FnOnce(&mut Turn<'_>)) -> Option<Happening> {
        let (mut last, rng) = (None, &mut BattleRng::new(0));
        let corners = PerSide { p1: self.corner, p2: Corner::new(None, None) };
        let sink = &mut |_, happening| last = Some(happening);
        // No script runs, so none can fault.
        _ = self.fight.turn(Side::P1, &mut World { corners, phase: Phase::Fight, rng, sink }, |turn| {
            turn.run.lane = LaneId::Action;
            act(turn);
        });
        last
    }
}
