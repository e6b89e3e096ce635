//! How a bot plays the moves that a scenario writes out.

use lux_battle::{Battle, Content, Input};
use lux_core::Side;

use crate::dice::Dice;

/// An idle fighter starts a move on about one frame in this many.
const REST: u32 = 6;
/// A running move is cut short on about one frame in this many, by the next or by a guard.
const PATIENCE: u32 = 24;
/// No press follows another sooner than this.
const QUICKEST: u32 = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct MovePicker {
    /// Frames until it may press again.
    rest: u32,
}

impl MovePicker {
    pub(super) fn play(
        &mut self,
        side: Side,
        content: &Content,
        battle: &Battle,
        dice: &mut Dice,
    ) -> Option<Input> {
        let is_busy = battle.fighter(side).running_move().is_some();
        self.rest = self.rest.saturating_sub(1);
        if self.rest > 0 || !dice.one_in(if is_busy { PATIENCE } else { REST }) {
            return None;
        }
        self.rest = QUICKEST;
        if is_busy && dice.one_in(3) {
            return Some(Input::Stop { side });
        }
        dice.pick(content.move_tables(side).first()?).map(|&key| Input::Play { side, key })
    }
}
