//! What the caller of a fight owns, and lends to it for a step.

use lux_core::{BattleRng, Character, Dilation, PerSide};

use super::happening::Sink;
use crate::moveset::Moveset;
use crate::pad::Pad;
use crate::question::Question;

lux_core::named_enum! {
    /// How a side's attacks end. With `auto`, that follows from the attack and the defender.
    #[derive(Default)]
    pub enum ContactRule: "contact result" {
        #[default]
        Auto => "auto",
        Whiff => "whiff",
        Block => "block",
        Hit => "hit",
        Counter => "counter",
    }
}

/// The part of a round, with the number that scripts know it by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Before the fight.
    RoundStart = 1,
    /// The fight.
    #[default]
    Fight = 2,
    /// After a knockout or the end of time.
    RoundOver = 3,
}

/// One side of a fight, as its caller has it on this step.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Corner<'a> {
    /// Its scripts. A side without any never attacks, but guards, ducks and is hit.
    pub moveset: Option<&'a Moveset>,
    /// Who it is. With `None`, it is no fighter that a script asks about.
    pub character: Option<Character>,
    /// Answers that replace Lux's own, whatever the question's arguments.
    pub answers: &'a [(Question, i16)],
    /// What its pad holds.
    pub pad: Pad,
    /// How much time this step gives it: 0 in hitstop.
    pub dilation: Dilation,
    /// How its attacks end.
    pub contact: ContactRule,
    /// The life that it has left.
    pub life: u32,
    /// The life that it starts a round with.
    pub full_life: u32,
}

impl<'a> Corner<'a> {
    const USUAL_LIFE: u32 = 240;

    /// A side with full life and nothing held, in normal time.
    pub fn new(moveset: Option<&'a Moveset>, character: Option<Character>) -> Self {
        Self {
            moveset,
            character,
            answers: &[],
            pad: Pad::NEUTRAL,
            dilation: Dilation::NORMAL,
            contact: ContactRule::Auto,
            life: Self::USUAL_LIFE,
            full_life: Self::USUAL_LIFE,
        }
    }

    pub(super) fn life_percent(&self) -> i64 {
        (100 * u64::from(self.life)).div_ceil(self.full_life.max(1).into()).cast_signed()
    }
}

/// Everything outside a fight's own state.
pub struct World<'a> {
    /// Both sides.
    pub corners: PerSide<Corner<'a>>,
    /// The part of the round.
    pub phase: Phase,
    /// The generator that scripts draw from.
    pub rng: &'a mut BattleRng,
    /// Where reports go.
    pub sink: &'a mut dyn Sink,
}

impl std::fmt::Debug for World<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("corners", &self.corners)
            .field("phase", &self.phase)
            .finish_non_exhaustive()
    }
}
