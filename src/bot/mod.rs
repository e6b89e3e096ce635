//! A seeded player. With a move file it walks, guards and attacks through the pad. Without one it starts
//! and stops the written-out moves.
//!
//! ```
//! use lux_emu::bot::Bot;
//! use lux_emu::{Host, Options, Scenario, Side};
//!
//! let content = Scenario::parse("ticks = 0\nmoves.jab.length = 20", "jab.toml".as_ref())?.content;
//! let mut bot = Bot::new(Side::P2, 7);
//! let mut host = Host::new(content, Options::default())?;
//! while host.battle().fighter(Side::P2).running_move().is_none() {
//!     if let Some(input) = bot.play(host.content(), host.battle()) {
//!         let frame = host.inputs().next_frame();
//!         host.inputs().add(frame, Side::P2, input)?;
//!     }
//!     host.tick(&mut ());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authored;
mod pad;

use lux_battle::{Battle, Content, Input};
use lux_core::{PerSide, Side};

use self::authored::MovePicker;
use self::pad::Hands;
use crate::dice::Dice;

/// Keeps each bot's draws apart from the other's and the battle's, when one seed serves all.
const STREAMS: PerSide<u64> = PerSide { p1: 0x626F_7431 << 32, p2: 0x626F_7432 << 32 };

/// Plays one side as a person might. The same seed and the same battle give the same inputs.
#[derive(Debug, Clone)]
pub struct Bot {
    side: Side,
    dice: Dice,
    picker: MovePicker,
    hands: Hands,
}

impl Bot {
    /// A bot before its first frame.
    pub fn new(side: Side, seed: u64) -> Self {
        Self {
            side,
            dice: Dice::new(seed ^ STREAMS[side]),
            picker: MovePicker::default(),
            hands: Hands::default(),
        }
    }

    /// Its input for the frame that the battle is about to run, if it has one. Ask once for each frame,
    /// and show it only true frames, so that it plays the same under any connection.
    #[inline]
    pub fn play(&mut self, content: &Content, battle: &Battle) -> Option<Input> {
        let Self { side, ref mut dice, .. } = *self;
        match battle.fight().filter(|_| content.moveset(side).is_some()) {
            Some(fight) => {
                let keys = self.hands.play(&fight[side], &fight[side.opponent()], dice)?;
                Some(Input::Pad { side, keys })
            }
            None => self.picker.play(side, content, battle, dice),
        }
    }
}
