//! Live matches between two bots. The fighters are Nightmare and Mitsurugi if `LUX_SAMPLES` names the
//! folder of sample files, and otherwise the small one in `examples`.

use std::path::{Path, PathBuf};

use lux_core::{BattleRng, Dilation, PerSide, Side};
use lux_emu::{Emulator, Scenario};
use lux_moves::{Corner, Fight, Moveset, Pad, Phase, World};

/// Three minutes.
pub const MATCH_TICKS: u32 = 10_800;

/// A match whose round never ends.
pub fn match_text(ticks: u32) -> String {
    let file = |name: &str| match std::env::var_os("LUX_SAMPLES") {
        Some(samples) => std::path::absolute(PathBuf::from(samples).join(format!("khd/{name}.khd"))).unwrap(),
        None => Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/pinned_fight.khd"),
    };
    let [p1, p2] = ["nightmare", "mitsurugi"]
        .map(|name| format!("{{ bot = true, character = '{name}', movelist = '{}' }}", file(name).display()));
    format!("ticks = {ticks}\nsetting.BattleRule.Endless = true\np1 = {p1}\np2 = {p2}\n")
}

pub fn bot_match(ticks: u32) -> Scenario {
    super::battle::scenario(&match_text(ticks))
}

/// The machine alone, on the pads and the hitstop of a match.
#[derive(Clone)]
pub struct Replay {
    tuned: PerSide<Moveset>,
    plain: PerSide<Moveset>,
    steps: Vec<PerSide<(Pad, Dilation)>>,
}

impl Replay {
    pub fn new(ticks: u32) -> Self {
        let scenario = bot_match(ticks);
        let mut emulator = Emulator::new(&scenario).unwrap();
        let steps = (0..ticks).map(|_| {
            emulator.tick(&mut ());
            let battle = emulator.battle();
            PerSide::from_fn(|side| (battle.fight().unwrap()[side].pad(), battle.fighter(side).dilation()))
        });
        let tuned = PerSide::from_fn(|side| scenario.content.moveset(side).unwrap().clone());
        Self { plain: PerSide::from_fn(|side| tuned[side].clone().plain()), tuned, steps: steps.collect() }
    }

    /// Gives the last state, and how many reports there were.
    fn play(&self, movesets: &PerSide<Moveset>) -> (Fight, u32) {
        let (mut fight, mut rng, mut reports) = (Fight::default(), BattleRng::new(1), 0);
        let corners = PerSide::from_fn(|side| Corner::new(Some(&movesets[side]), movesets[side].character()));
        let mut world = World { corners, phase: Phase::Fight, rng: &mut rng, sink: &mut |_, _| reports += 1 };
        for step in &self.steps {
            for side in Side::ALL {
                (world.corners[side].pad, world.corners[side].dilation) = step[side];
            }
            fight.step(&mut world).unwrap();
        }
        (fight, reports)
    }

    pub fn lux(&self) -> (Fight, u32) {
        self.play(&self.tuned)
    }

    /// With nothing translated yet, as in the first match after the files are opened.
    pub fn lux_at_first(&self) -> (Fight, u32) {
        self.play(&self.tuned.clone())
    }

    pub fn peer(&self) -> (Fight, u32) {
        self.play(&self.plain)
    }
}
