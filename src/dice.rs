use lux_core::BattleRng;

/// Seeded choices, which are the same on every machine.
#[derive(Debug, Clone)]
pub(crate) struct Dice(BattleRng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(BattleRng::new(seed))
    }

    /// A number below `bound`, or 0 if there is none.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0.draw().checked_rem(bound).unwrap_or(0)
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u32) as usize)
    }
}
