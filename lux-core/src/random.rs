use serde::{Deserialize, Serialize};

/// The battle's generator: L'Ecuyer's taus88, stepped four times for each draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleRng {
    state: [u32; 3],
}

impl BattleRng {
    const STEPS_PER_DRAW: usize = 4;

    /// A generator for a seed. The game's own seeding is unknown, so this one is Lux's.
    pub fn new(seed: u64) -> Self {
        let bits = xxhash_rust::xxh3::xxh3_128(&seed.to_le_bytes());
        // A component whose word is below 16 can stay at 0 for ever.
        Self::from_state([0, 32, 64].map(|shift| (bits >> shift) as u32 | 16))
    }

    /// A generator with these three words, such as ones read from the game.
    pub const fn from_state(state: [u32; 3]) -> Self {
        Self { state }
    }

    /// Whether it gets to the state of `later` within this many draws.
    pub fn leads_to(mut self, later: Self, draws: u64) -> bool {
        self == later
            || (0..draws).any(|_| {
                self.draw();
                self == later
            })
    }

    /// The next number.
    pub fn draw(&mut self) -> u32 {
        let [a, b, c] = &mut self.state;
        for _ in 0..Self::STEPS_PER_DRAW {
            *a = ((*a & !1) << 12) ^ (((*a << 13) ^ *a) >> 19);
            *b = ((*b & !7) << 4) ^ (((*b << 2) ^ *b) >> 25);
            *c = ((*c & !15) << 17) ^ (((*c << 3) ^ *c) >> 11);
        }
        *a ^ *b ^ *c
    }
}

/// Microsoft's C `rand`, from which the game draws voice handles. It is no part of the battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CRand {
    state: u32,
}

impl CRand {
    /// The stream after `srand(seed)`.
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The seed from which [`Self::new`] goes on with this stream.
    pub const fn state(self) -> u32 {
        self.state
    }

    /// The next number, from 0 to 0x7FFF.
    pub fn draw(&mut self) -> u16 {
        self.state = self.state.wrapping_mul(214_013).wrapping_add(2_531_011);
        (self.state >> 16) as u16 & 0x7FFF
    }
}
