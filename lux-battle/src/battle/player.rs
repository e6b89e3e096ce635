//! What a side's inputs have said to its scripts.

use lux_moves::{ContactRule, Fighter, Pad, Presses};
use serde::{Deserialize, Serialize};

/// What started the move on lane 1, or the first of those that led to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    #[default]
    Scripts,
    Play,
    /// `play`, but a button has been down since, so the next move is the player's own.
    PlayThenButton,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) pad: Pad,
    /// The rest of a command, which takes the pad's place.
    pub(crate) presses: Presses,
    pub(crate) rule: Option<ContactRule>,
    pub(crate) origin: Origin,
    /// Whether it is in a critical edge that has not yet hit.
    pub(crate) in_critical_edge: bool,
}

impl Player {
    pub(super) fn hold(&mut self, keys: Pad) {
        (self.pad, self.presses) = (keys, Presses::default());
    }

    pub(super) fn press(&mut self, presses: Presses) {
        (self.pad, self.presses) = (Pad::NEUTRAL, presses);
    }

    /// The pad for this step. A command's presses wait while the fighter's time stands still.
    pub(super) fn next_pad(&mut self, fighter: &mut Fighter, time_passes: bool) -> Pad {
        let pad = self.presses.next(fighter, time_passes).unwrap_or(self.pad);
        if self.origin == Origin::Play && pad.buttons() != Pad::NEUTRAL {
            self.origin = Origin::PlayThenButton;
        }
        pad
    }

    pub(super) fn is_in_played_move(&self) -> bool {
        self.origin != Origin::Scripts
    }

    pub(super) fn contact_rule(&self) -> ContactRule {
        self.rule.unwrap_or(if self.is_in_played_move() { ContactRule::Whiff } else { ContactRule::Auto })
    }
}
