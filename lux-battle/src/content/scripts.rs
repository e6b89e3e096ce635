//! A fighter's move file, and what can be worked out from it ahead of a battle.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use lux_core::{BattleRng, Character, PerSide, Side};
use lux_moves::{
    ContactRule, Corner, Fight, FightError, LaneId, MoveFile, MoveId, Moveset, Phase, Presses, Question,
    Trainer, World,
};
use rustc_hash::FxHashMap;

use super::Content;
use crate::command_text::CommandText;

/// Longer than any of the game's moves. A fault that comes later shows when a battle reaches it.
const TRIAL_STEPS: u32 = 600;

#[derive(Debug)]
pub(crate) struct Scripts {
    moveset: Moveset,
    character: Option<Character>,
    answers: Vec<(Question, i16)>,
    /// Timing a command takes thousands of steps. The result depends on nothing but the fields above.
    timed: RwLock<FxHashMap<CommandText, Presses>>,
}

impl Scripts {
    pub(super) fn new(
        file: MoveFile,
        character: Option<Character>,
        answers: BTreeMap<Question, i16>,
    ) -> Self {
        let moveset = Moveset::new(file);
        let character = character.or(moveset.character());
        Self { moveset, character, answers: answers.into_iter().collect(), timed: RwLock::default() }
    }
}

impl Content {
    /// A fighter's move file.
    pub fn moveset(&self, side: Side) -> Option<&Moveset> {
        self.fighters[side].scripts.as_ref().map(|scripts| &scripts.moveset)
    }

    /// Whether either side has a move file.
    pub fn has_scripts(&self) -> bool {
        Side::ALL.into_iter().any(|side| self.moveset(side).is_some())
    }

    /// A command's presses, timed for this fighter, unless it has no move file. Only the first call for a
    /// command takes time and allocates.
    pub fn presses(&self, side: Side, command: CommandText) -> Option<Presses> {
        let Scripts { moveset, character, timed, .. } = self.fighters[side].scripts.as_ref()?;
        let known = timed.read().unwrap_or_else(PoisonError::into_inner).get(&command).copied();
        known.or_else(|| {
            let presses = Trainer::new(moveset, *character).presses(&command.notation()?);
            timed.write().unwrap_or_else(PoisonError::into_inner).insert(command, presses);
            Some(presses)
        })
    }

    /// Plays one of the move file's moves alone, to find a fault in its scripts before a battle does.
    pub fn try_move(&self, side: Side, id: MoveId) -> Result<(), FightError> {
        Solo::start(self, side, id)?.run_to(TRIAL_STEPS)
    }

    /// One side as its scripts see it before a battle.
    pub(crate) fn corner(&self, side: Side) -> Corner<'_> {
        let Some(scripts) = &self.fighters[side].scripts else {
            return Corner::new(None, self.character(side));
        };
        let mut corner = Corner::new(Some(&scripts.moveset), scripts.character);
        corner.answers = &scripts.answers;
        corner
    }
}

/// One move, played from its start with no opponent and no listener.
pub(crate) struct Solo<'a> {
    content: &'a Content,
    side: Side,
    pub(crate) fight: Fight,
    pub(crate) steps: u32,
    rng: BattleRng,
}

impl<'a> Solo<'a> {
    pub(crate) fn start(content: &'a Content, side: Side, id: MoveId) -> Result<Self, FightError> {
        let mut solo = Self { content, side, fight: Fight::default(), steps: 0, rng: BattleRng::new(0) };
        solo.act(|fight, world| fight.play(side, id, 0.0, world)).map(|()| solo)
    }

    /// Goes on until it has run this many steps in all, or lane 1 is idle.
    pub(crate) fn run_to(&mut self, steps: u32) -> Result<(), FightError> {
        while self.steps < steps && self.fight[self.side].move_on(LaneId::Action).is_some() {
            self.steps += 1;
            self.act(Fight::step)?;
        }
        Ok(())
    }

    fn act<T>(&mut self, act: impl FnOnce(&mut Fight, &mut World<'_>) -> T) -> T {
        let mut corners = PerSide::from_fn(|side| self.content.corner(side));
        corners[self.side].contact = ContactRule::Whiff;
        corners[self.side.opponent()].moveset = None;
        act(
            &mut self.fight,
            &mut World { corners, phase: Phase::Fight, rng: &mut self.rng, sink: &mut |_, _| {} },
        )
    }
}
