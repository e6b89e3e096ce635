use lux_core::Character;

use crate::moveset::Moveset;

/// Presses commands for one fighter, who stands idle with a full soul gauge, against a dummy.
#[derive(Debug, Clone, Copy)]
pub struct Trainer<'a> {
    pub(super) moveset: &'a Moveset,
    pub(super) character: Option<Character>,
}

impl<'a> Trainer<'a> {
    /// A trainer for this fighter.
    pub fn new(moveset: &'a Moveset, character: Option<Character>) -> Self {
        Self { moveset, character }
    }
}
