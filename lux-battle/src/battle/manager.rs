//! The manager's move commands, as a mod calls them between steps, and the match predicates.

use lux_core::Side;
use serde::{Deserialize, Serialize};

use super::{Battle, Dispatcher, Ignored, MoveEndReason, Notice, StagedCommand};
use crate::content::Content;
use crate::move_key::MoveKey;

/// A move command that changed nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveRefusal {
    /// The player index is past the two fighters.
    #[error("there is no player {0}; use 0 or 1")]
    NoPlayer(u32),
    /// The table index is past the fighter's tables.
    #[error("{0} has no move table {1}")]
    NoTable(Side, u32),
    /// The move index is past the end of its table.
    #[error("{0}'s move table has no entry {1}")]
    NoEntry(Side, u32),
    /// The content does not have this move for this fighter.
    #[error("{0} has no move {1}")]
    NotLoaded(Side, MoveKey),
}

/// How a fighter took a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    /// It is done.
    AtOnce,
    /// The fighter is in a move, so the next step does it.
    Staged,
}

/// Whether photo mode is allowed, and `SavedLuxorPhotographyAllowed` while a move forbids it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Photography {
    pub(crate) allowed: bool,
    pub(crate) saved: Option<bool>,
}

impl Default for Photography {
    fn default() -> Self {
        Self { allowed: true, saved: None }
    }
}

impl Photography {
    /// A second move must not save the value that the first one forced.
    pub(super) fn forbid(&mut self) {
        self.saved.get_or_insert(self.allowed);
        self.allowed = false;
    }

    pub(super) fn restore(&mut self) {
        self.allowed = self.saved.take().unwrap_or(self.allowed);
    }
}

impl Battle {
    /// `PlayMove` at `0x140429840`: checks the indices into [`Content::move_tables`], and plays that move.
    #[doc(alias = "PlayMove")]
    pub fn play_move(
        &mut self,
        content: &Content,
        player: u32,
        table: u32,
        index: u32,
        out: &mut Dispatcher,
    ) -> Result<Taken, MoveRefusal> {
        let side = Side::from_index(player).ok_or(MoveRefusal::NoPlayer(player))?;
        let moves = content.move_tables(side).get(table as usize).ok_or(MoveRefusal::NoTable(side, table))?;
        let key = *moves.get(index as usize).ok_or(MoveRefusal::NoEntry(side, index))?;
        self.play_move_direct(content, side, key, out)
    }

    /// `PlayMoveDirect` at `0x1404298E0`: an idle fighter starts the move at once, and a busy one on
    /// the next step.
    #[doc(alias = "PlayMoveDirect")]
    pub fn play_move_direct(
        &mut self,
        content: &Content,
        side: Side,
        key: MoveKey,
        out: &mut Dispatcher,
    ) -> Result<Taken, MoveRefusal> {
        if self.fighters[side].running_move().is_none() {
            return self.play_now(content, side, key, out).map(|()| Taken::AtOnce);
        }
        if !content.has_move(side, key) {
            return Err(MoveRefusal::NotLoaded(side, key));
        }
        self.photography.forbid();
        Ok(self.stage(side, StagedCommand::Play(key), out))
    }

    /// `StopMove` at `0x140434410`: restores the photography flag, sets move state 6 and gives the
    /// move-ended notice. The next step drops the move.
    #[doc(alias = "StopMove")]
    pub fn stop_move(&mut self, side: Side, out: &mut Dispatcher) -> Taken {
        self.photography.restore();
        let fighter = &mut self.fighters[side];
        let was_stopping = std::mem::replace(&mut fighter.stopping, true);
        let Some((key, _)) = fighter.running_move() else { return Taken::AtOnce };
        if !was_stopping {
            out.notice(Notice::MoveEnd { side, key, reason: MoveEndReason::Stopped });
        }
        self.stage(side, StagedCommand::Stop, out)
    }

    fn stage(&mut self, side: Side, command: StagedCommand, out: &mut Dispatcher) -> Taken {
        if self.fighters[side].staged.replace(command).is_some_and(|earlier| earlier != command) {
            out.ignore(Ignored::StagedCommand(side));
        }
        Taken::Staged
    }

    #[inline]
    pub(super) fn take_staged_commands(&mut self, content: &Content, out: &mut Dispatcher) {
        for side in Side::ALL {
            if let Some(command) = self.fighters[side].staged {
                self.obey(content, side, command, out);
            }
            self.fighters[side].stopping = false;
        }
    }

    #[cold]
    fn obey(&mut self, content: &Content, side: Side, command: StagedCommand, out: &mut Dispatcher) {
        self.fighters[side].staged = None;
        match command {
            StagedCommand::Play(key) => {
                let started = self.play_now(content, side, key, out);
                out.unless_ignored(started);
            }
            StagedCommand::Stop => self.stop_now(content, side, out),
        }
    }

    /// Whether photo mode is allowed. A move forbids it until it ends.
    #[doc(alias = "SavedLuxorPhotographyAllowed")]
    pub fn photography_allowed(&self) -> bool {
        self.photography.allowed
    }

    /// Sets the photography flag, as the game's console variable does.
    pub fn allow_photography(&mut self, allowed: bool) {
        self.photography.allowed = allowed;
    }

    /// Whether a round has decided the match.
    #[doc(alias = "IsMatchFinished")]
    pub fn is_match_finished(&self) -> bool {
        self.winner.is_some()
    }

    /// Whether the last step ended a round by taking a fighter's last life.
    #[doc(alias = "IsFinishBlow")]
    pub fn is_finish_blow(&self) -> bool {
        self.finish_blow
    }
}
