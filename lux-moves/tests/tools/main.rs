//! The modder's tools: timelines, the search for cues, diff and check.

mod check;
mod diff;
#[path = "../support/khd.rs"]
mod khd;
mod reference;
mod samples;
mod timeline;

use khd::MoveFileBuilder;
use lux_core::{BattleRng, PerSide, Side};
use lux_moves::{
    Action, ContactRule, Corner, Fight, Happening, LaneId, MoveFile, MoveId, Moveset, Pad, Phase, World,
};

fn moveset(file: &MoveFileBuilder) -> Moveset {
    Moveset::new(MoveFile::parse(file.build()).unwrap())
}

/// Each sound and voice that the live machine gives until a move is left, with its step.
fn heard(moveset: &Moveset, id: MoveId, contact: ContactRule, pad: Pad, seed: u64) -> Vec<(u32, Action)> {
    let mut corner = Corner::new(Some(moveset), moveset.character());
    (corner.contact, corner.pad) = (contact, pad);
    let corners = PerSide { p1: corner, p2: Corner::new(None, None) };
    let (mut fight, mut rng, mut heard) = (Fight::default(), BattleRng::new(seed), Vec::new());
    let mut is_over = false;
    for step in 0..400 {
        let sink = &mut |_, happening| match happening {
            Happening::Effect(effect) if !is_over && Action::Effect(effect).cue().is_some() => {
                heard.push((step, Action::Effect(effect)));
            }
            Happening::MoveEnd(LaneId::Action, _) => is_over = true,
            _ => {}
        };
        let world = &mut World { corners, phase: Phase::Fight, rng: &mut rng, sink };
        if step == 0 {
            fight.play(Side::P1, id, 0.0, world).unwrap();
        }
        fight.step(world).unwrap();
        if is_over {
            break;
        }
    }
    heard
}
