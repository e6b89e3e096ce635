//! From a move's script to its timeline.

use std::collections::BTreeSet;
use std::fmt;

use lux_core::Effect;

use super::horizon::Value;
use super::machine::Machine;
use super::stack;
use super::world::{Phase, World};
use crate::error::Located;
use crate::file::Slot;
use crate::limits::{MAX_FILE_EFFECTS, MAX_FILE_INSTRUCTIONS, MAX_MOVE_EFFECTS, MAX_MOVE_INSTRUCTIONS};
use crate::{ActiveFrames, Fault, MoveError, MoveFile, MoveId, MoveInfo, Question, Situation};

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
pub struct Importer<'a> {
    file: &'a MoveFile,
    situation: &'a Situation,
    instructions: u64,
    effects: usize,
    stack_room: Vec<Value>,
}

impl<'a> Importer<'a> {
    /// An importer that has spent nothing yet.
    pub fn new(file: &'a MoveFile, situation: &'a Situation) -> Self {
        Self { file, situation, instructions: 0, effects: 0, stack_room: stack::room() }
    }

    /// Runs a move's script for its entry, for each frame from 0 to its length, and for its exit.
    pub fn import(&mut self, id: MoveId) -> Result<Move, MoveError> {
        if self.instructions > MAX_FILE_INSTRUCTIONS || self.effects > MAX_FILE_EFFECTS {
            return Err(MoveError::FileLimit(id));
        }
        let (slot, MoveInfo { length, active, .. }) = self.file.find_move(id)?;
        let mut imported =
            Move { id, length, active, effects: Vec::new(), on_exit: Vec::new(), assumed: BTreeSet::new() };
        self.play(slot, &mut imported).map_err(|fault| fault.in_move(id))?;
        Ok(imported)
    }

    fn play(&mut self, slot: Slot<'a>, imported: &mut Move) -> Result<(), Located> {
        let Some(script) = slot.script() else { return Ok(()) };
        let mut machine = Machine::new(World::new(self.file, self.situation, slot, imported.length));
        let (instructions_before, effects_before) = (self.instructions, self.effects);
        let mut next = Some((Phase::Entry, 0));
        while let Some((phase, frame)) = next {
            let result = machine.run(script, phase, frame, &mut self.stack_room);
            self.instructions += u64::from(machine.instructions());
            result?;
            if self.instructions - instructions_before > MAX_MOVE_INSTRUCTIONS {
                return Err(Fault::TooSlow.at(script));
            }

            // The run stands for every frame up to its horizon.
            let World { horizon, effects, .. } = &machine.world;
            let frames_left = if phase == Phase::Frame { imported.length + 1 - frame } else { 1 };
            let frames = frame..frame + horizon.frames().min(frames_left.into()) as u16;
            let count = effects.len() * frames.len();
            if self.effects - effects_before + count > MAX_MOVE_EFFECTS {
                return Err(Fault::TooManyEffects.at(script));
            }
            self.effects += count;
            next = match phase {
                Phase::Entry => Some((Phase::Frame, 0)),
                Phase::Frame if frames.end <= imported.length => Some((Phase::Frame, frames.end)),
                Phase::Frame => Some((Phase::Exit, imported.length)),
                Phase::Exit => None,
            };
            if phase == Phase::Exit {
                imported.on_exit.clone_from(effects);
            } else if count > 0 {
                let timed = |frame| effects.iter().map(move |&effect| TimedEffect { frame, effect });
                imported.effects.extend(frames.flat_map(timed));
            }
        }
        imported.assumed = machine.world.assumed.into_iter().collect();
        Ok(())
    }
}

impl fmt::Debug for Importer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { instructions, effects, .. } = self;
        f.debug_struct("Importer").field("instructions", instructions).field("effects", effects).finish()
    }
}
