//! The state as a battle holds it: small, copied, saved, forged.

use lux_core::{BattleRng, Side, StateHash};
use lux_moves::{Fight, Pad, World};

use crate::builder::{Script, small_fighter};
use crate::{Ring, moveset};

fn mash(ring: &mut Ring<'_>, rng: &mut BattleRng, steps: u32) {
    for _ in 0..steps {
        Side::ALL.into_iter().for_each(|side| ring.corners[side].pad = Pad::from_bits(rng.draw() as u8));
        ring.run(1);
    }
}

#[test]
fn both_fighters_fit_in_4_kib() {
    assert!(size_of::<Fight>() <= 4096);
}

#[test]
fn a_saved_fight_goes_on_as_the_original_does() {
    let moveset = moveset(&small_fighter());
    let mut ring = Ring::new(&moveset, Some(&moveset));
    mash(&mut ring, &mut BattleRng::new(1), 100);
    let saves: [Fight; 2] = [
        postcard::from_bytes(&postcard::to_stdvec(&ring.fight).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(&ring.fight).unwrap()).unwrap(),
    ];
    let before = StateHash::of(&ring.fight);
    mash(&mut ring, &mut BattleRng::new(2), 100);
    assert_ne!(StateHash::of(&ring.fight), before);
    for fight in saves {
        let mut loaded = Ring { fight, ..Ring::new(&moveset, Some(&moveset)) };
        mash(&mut loaded, &mut BattleRng::new(2), 100);
        assert_eq!(StateHash::of(&loaded.fight), StateHash::of(&ring.fight));
    }
}

#[test]
fn a_step_allocates_nothing() {
    let moveset = moveset(&small_fighter());
    let Ring { mut fight, mut corners, phase, mut rng, .. } = Ring::new(&moveset, Some(&moveset));
    let mut reports = 0;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..500 {
            corners.p1.pad = Pad::from_bits(rng.draw() as u8);
            fight.step(&mut World { corners, phase, rng: &mut rng, sink: &mut |_, _| reports += 1 }).unwrap();
        }
    });
    assert_eq!((allocations.count_total, reports > 20), (0, true));
}

/// Calls to every function, question and effect, with arguments that are often at an edge.
fn wild_script(rng: &mut BattleRng) -> Script {
    const WORDS: [i16; 14] =
        [0, 1, 2, -1, -3, 0x100, 0x101, 0x7400, 0x7600, 0x7C00, 0x7FFF, i16::MIN, 0x6800, 0x3C00];
    const EFFECTS: [i16; 10] = [0x0D, 0x18, 0x1A, 0x25, 0x3E8, 0x3EC, 0x7E6, 0x13A2, 0x13CD, 0x13CE];
    (0..30).fold(Script::new(), |script, _| {
        let mut below = |count: usize| rng.draw() as usize % count;
        let (function, first) = match below(5) {
            0 => (1, below(0xA0) as i16),
            1 => (1, 0x1389 + below(0x58) as i16),
            2 => (3, EFFECTS[below(EFFECTS.len())]),
            _ => (below(0x27) as u8, WORDS[below(WORDS.len())]),
        };
        let mut arguments = vec![first];
        arguments.extend((0..below(5)).map(|_| WORDS[below(WORDS.len())]));
        script.call(function, &arguments)
    })
}

#[test]
fn no_script_and_no_forged_state_makes_a_step_panic() {
    for seed in 0..300 {
        let rng = &mut BattleRng::new(seed);
        let file =
            [0, 0x101, 0x2001].into_iter().fold(small_fighter(), |it, id| it.with(id, 9, wild_script(rng)));
        let moveset = moveset(&file);
        let mut ring = Ring::new(&moveset, Some(&moveset));
        ring.with(|fight, world| fight.play(Side::P1, lux_moves::MoveId(0x100), 0.0, world)).ok();
        let mut bytes = postcard::to_stdvec(&ring.fight).unwrap();
        let half = bytes.len() / 2;
        // Each fighter's bytes follow their length, which takes two.
        for at in (0..bytes.len()).filter(|at| at % half >= 2 && seed % 3 != 0) {
            if rng.draw() % 8 < seed as u32 % 9 {
                bytes[at] = [0xFF, 0x7F, 0x80, rng.draw() as u8][rng.draw() as usize % 4];
            }
        }
        ring.fight = postcard::from_bytes(&bytes).unwrap();
        (0..20).for_each(|_| _ = ring.try_step());
        ring.with(|fight, world| fight.reset(world)).ok();
        assert_eq!(ring.fight[Side::P1].move_on(lux_moves::LaneId::Action), None);
    }
}
