//! The live machine in version 2. A pair is P1's value and then P2's.

use lux_core::{PerSide, Side};
use lux_moves::{ContactRule, Fight, Pad};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

use crate::battle::{self as live, Origin};

const ORIGINS: [Origin; 3] = [Origin::Scripts, Origin::Play, Origin::PlayThenButton];

#[derive(Serialize, Deserialize)]
pub(super) struct Scripts {
    players: [Player; 2],
}

/// The two arrays are `lux-moves`' plain data, little-endian. If a size there changes, this no longer
/// compiles, and if a field moves, the pinned state's test fails. Either needs a migration here.
#[derive(Serialize, Deserialize)]
struct Player {
    fighter: ByteArray<FIGHTER_BYTES>,
    presses: ByteArray<130>,
    pad: u8,
    rule: Option<u32>,
    origin: u8,
    in_critical_edge: bool,
}

const FIGHTER_BYTES: usize = 1632;

impl Scripts {
    pub(super) fn freeze(live::Live { fight, players }: &live::Live) -> Self {
        let players = Side::ALL.map(|side| {
            let live::Player { pad, presses, rule, origin, in_critical_edge } = players[side];
            Player {
                fighter: ByteArray::new(bytemuck::must_cast(fight[side])),
                presses: ByteArray::new(bytemuck::must_cast(presses)),
                pad: pad.bits(),
                rule: rule.map(|rule| rule as u32),
                origin: origin as u8,
                in_critical_edge,
            }
        });
        Self { players }
    }

    pub(super) fn migrate(&self) -> Option<live::Live> {
        let (mut fight, mut players) = (Fight::default(), PerSide::default());
        for (side, player) in Side::ALL.into_iter().zip(&self.players) {
            fight[side] = bytemuck::must_cast(*player.fighter);
            players[side] = live::Player {
                pad: Pad::from_bits(player.pad),
                presses: bytemuck::must_cast(*player.presses),
                rule: super::v1::if_any(player.rule, ContactRule::from_index)?,
                origin: *ORIGINS.get(usize::from(player.origin))?,
                in_critical_edge: player.in_critical_edge,
            };
        }
        Some(live::Live { fight, players })
    }
}
