//! From a move's script to its timeline.

use std::collections::BTreeSet;

use lux_core::Effect;

use super::functions::{Phase, World};
use super::limits::{MAX_FILE_EFFECTS, MAX_FILE_INSTRUCTIONS, MAX_MOVE_EFFECTS, MAX_MOVE_INSTRUCTIONS};
use super::machine::Machine;
use super::{ActiveFrames, Fault, MoveError, MoveFile, MoveId, Question, Situation};

/// An effect, and the frame of its move on which it fires.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimedEffect {
    /// From 0 to the move's length, both included.
    pub frame: u16,
    /// What happens.
    pub effect: Effect,
}

/// A move as a plain timeline.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    /// Its id in the file.
    pub id: MoveId,
    /// Its length in frames, from 1 to 32,767.
    pub length: u16,
    /// The active frames of its first variant, if that is an attack.
    pub active: Option<ActiveFrames>,
    /// What it does, by frame and then in script order.
    pub effects: Vec<TimedEffect>,
    /// What it does when it ends, is stopped or is replaced.
    pub on_exit: Vec<Effect>,
    /// The questions that it asked and Lux answered by assumption.
    pub assumed: BTreeSet<Question>,
}

/// Imports moves of one file in one situation, and bounds their total cost.
#[derive(Debug)]
pub struct Importer<'a> {
    file: &'a MoveFile,
    situation: &'a Situation,
    instructions: u64,
    effects: usize,
}

impl<'a> Importer<'a> {
    /// An importer that has spent nothing yet.
    pub fn new(file: &'a MoveFile, situation: &'a Situation) -> Self {
        Self { file, situation, instructions: 0, effects: 0 }
    }

    /// Runs a move's script for its entry, for each frame from 0 to its length, and for its exit.
    pub fn import(&mut self, id: MoveId) -> Result<Move, MoveError> {
        let Self { file, situation, instructions: spent, .. } = *self;
        if spent > MAX_FILE_INSTRUCTIONS || self.effects > MAX_FILE_EFFECTS {
            return Err(MoveError::FileLimit(id));
        }
        let info = file.info(id)?;
        let (slot, length) = file.find_move(id)?;
        let (mut effects, mut on_exit) = (Vec::new(), Vec::new());
        let world = World {
            file,
            situation,
            slot,
            length,
            phase: Phase::Entry,
            frame: 0,
            flags: Default::default(),
            cells: Default::default(),
            variant: 0,
            effects: Vec::new(),
            assumed: BTreeSet::new(),
        };
        let mut machine = Machine { world, shared: [0; _], steps: 0 };
        let frames = (0..=length).map(|frame| (Phase::Frame, frame));
        for (phase, frame) in [(Phase::Entry, 0)].into_iter().chain(frames).chain([(Phase::Exit, length)]) {
            let Some(script) = slot.script() else { break };
            (machine.world.phase, machine.world.frame, machine.steps) = (phase, frame, 0);
            let result = machine.script(script, &[], 1);
            self.instructions += u64::from(machine.steps);
            result.map_err(|fault| fault.in_move(id))?;
            self.effects += machine.world.effects.len();
            let fired = machine.world.effects.drain(..);
            match phase {
                Phase::Exit => on_exit.extend(fired),
                _ => effects.extend(fired.map(|effect| TimedEffect { frame: frame.cast_unsigned(), effect })),
            }
            if self.instructions - spent > MAX_MOVE_INSTRUCTIONS {
                return Err(Fault::TooSlow.at(script).in_move(id));
            }
            if effects.len() + on_exit.len() > MAX_MOVE_EFFECTS {
                return Err(Fault::TooManyEffects.at(script).in_move(id));
            }
        }
        Ok(Move {
            id,
            length: info.length,
            active: info.active,
            effects,
            on_exit,
            assumed: machine.world.assumed,
        })
    }
}
