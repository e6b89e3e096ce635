use std::collections::BTreeMap;

use lux_core::Character;

use crate::question::Question;

/// The match that a move's script sees. By default the move starts fresh and touches nothing, with
/// no button held and every gauge empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Situation {
    /// Who plays the move. With `None`, the fighter is none that a script asks about.
    pub character: Option<Character>,
    /// Answers that replace Lux's own, for any question and whatever its arguments.
    pub answers: BTreeMap<Question, i16>,
}
