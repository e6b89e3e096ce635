//! The tuned interpreter against the plain one, state for state.

use lux_core::{BattleRng, Character, Dilation, Side};
use lux_moves::limits::MAX_RUN_INSTRUCTIONS;
use lux_moves::{Fault, FightError, MoveError, MoveId, Moveset, Pad, Phase};

use crate::builder::{HELPER, MoveFileBuilder, Script, small_fighter};
use crate::samples::{FIGHTERS, open};
use crate::{Ring, file_with, moveset};

struct Dice(BattleRng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.draw() as usize % count
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Fights with both interpreters on random pads, and gives the faults that both had.
fn compare(p1: &Moveset, p2: &Moveset, seed: u64, steps: u32) -> Vec<FightError> {
    let plain = [p1, p2].map(|it| it.clone().plain());
    let mut rings = [Ring::new(p1, Some(p2)), Ring::new(&plain[0], Some(&plain[1]))];
    let ids: Vec<_> = p1.file().ids().collect();
    let (mut dice, mut faults) = (Dice(BattleRng::new(seed)), Vec::new());
    for step in 0..steps {
        let (side, draw) = (dice.pick(&Side::ALL), dice.0.draw() as u8);
        let (event, id) = (dice.below(400), dice.pick(&ids));
        let [tuned, plain] = rings.each_mut().map(|ring| {
            let corner = &mut ring.corners[side];
            match event {
                0..50 => corner.pad = Pad::from_bits(draw),
                50..100 => corner.pad = Pad::from_bits(draw & 0xF0),
                100..110 => {
                    corner.dilation =
                        Dilation::new([0.0, 0.4, 2.5, 1.0][usize::from(draw % 8).min(3)]).unwrap()
                }
                110 => corner.life = draw.into(),
                111 if draw < 64 => corner.character = Character::from_id((draw % 0x18).into()),
                112..115 => {
                    ring.phase =
                        [Phase::RoundStart, Phase::RoundOver, Phase::Fight][usize::from(draw % 8).min(2)]
                }
                _ => {}
            }
            let played = ring.with(|fight, world| match event {
                115..120 => fight.play(Side::P1, id, 0.0, world),
                120 if draw < 64 => fight.reset(world),
                _ => Ok(()),
            });
            (played, ring.try_step(), std::mem::take(&mut ring.log), ring.rng, ring.fight)
        });
        assert!(tuned == plain, "seed {seed}, step {step}:\n{tuned:?}\n{plain:?}");
        faults.extend([plain.0.err(), plain.1.err()].into_iter().flatten());
    }
    faults
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn both_interpreters_agree_on_every_pair_of_real_fighters() {
    let fighters = FIGHTERS.map(open);
    let pairs = fighters.iter().flat_map(|p1| fighters.iter().map(move |p2| (p1, p2)));
    for (seed, (p1, p2)) in (0..).zip(pairs) {
        assert_eq!(compare(p1, p2, seed, 5000), []);
    }
}

const WORDS: [i16; 16] =
    [0, 0, 1, 1, 2, 3, 5, -1, 0x15, 0x101, 0x1008, 0x4001, 0x7400, 0x7600, i16::MAX, i16::MIN];
const VARIABLES: [u16; 10] = [1, 2, 3, 0xEF, 0xF0, 0xF1, 0xFF, 0x100, 0x101, 0x12F];
const HELPERS: [i16; 4] = [0x3000, 0x3001, 0x3002, 0x3003];

/// Any instructions in any order. Most keep the stack in order; one in `wildness` need not.
fn random_script(dice: &mut Dice, helpers: &[i16], wildness: usize) -> Script {
    let (mut script, mut depth) = (Script::new(), 0);
    // Offsets, with the depth of the stack there.
    let (mut starts, mut jumps) = (Vec::new(), Vec::new());
    for _ in 0..dice.below(70) {
        starts.push((script.here(), depth));
        let pushes = dice.below(if depth < 3 { 5 } else { 2 }) != 0;
        let bit = u8::from(pushes) << 7;
        let available = if dice.below(wildness) == 0 { 9 } else { depth };
        let variable = if dice.below(wildness) == 0 { 0x130 } else { dice.pick(&VARIABLES) };
        let pops;
        (script, pops) = match dice.below(24) {
            0..2 => (script.op_with(0x0B | bit, dice.pick(&WORDS).cast_unsigned()), 0),
            2..4 => (script.op_with(dice.pick(&[0x0A, 0x0A, 0x12, 0x13]) | bit, variable), 0),
            4..7 if available >= 1 => (
                script.op_with(dice.pick(&[0x19, 0x19, 0x19, 0x1A, 0x1B, 0x1C, 0x1D, 0x1E]) | bit, variable),
                1,
            ),
            7 if available >= 2 => (
                script
                    .op(dice.pick(&[0x0C, 0x0D, 0x0E, 0x0F, 0x10, 0x14, 0x15, 0x17, 0x18, 0x1F, 0x21]) | bit),
                2,
            ),
            8..10 if available >= 1 => {
                (script.push(&[dice.pick(&WORDS)]).op((0x1F + dice.below(6) as u8) | bit), 1)
            }
            10 if available >= 1 => (script.op(dice.pick(&[0x11, 0x16, 0x27]) | bit), 1),
            11 => (script.op(if pushes { dice.pick(&[0x26, 0x80]) } else { 0 }), 0),
            12..15 if available >= 1 => {
                jumps.push((script.0.len(), (depth + usize::from(pushes)).saturating_sub(1)));
                (script.op_with(dice.pick(&[0x28, 0x29]) | bit, 0), 1)
            }
            15 if dice.below(3) == 0 => {
                jumps.push((script.0.len(), depth + usize::from(pushes)));
                (script.op_with(0x2A | bit, 0), 0)
            }
            16 if available >= 1 && dice.below(3) == 0 => {
                (script.op(dice.pick(&[0x02, 0x05, 0x05, 0x05, 0x07, 0x08])), 0)
            }
            17 if dice.below(wildness) == 0 => (script.op(dice.0.draw() as u8), 0),
            // What is on the stack already becomes the first arguments.
            18 if available >= 1 => {
                let count = 1 + dice.below(available.min(3));
                (
                    script.op_with(
                        0x25 | bit,
                        u16::from_be_bytes([dice.pick(&[1, 3, 0x0D, 0x14, 0x25]), count as u8]),
                    ),
                    count,
                )
            }
            _ => {
                let (function, first) = match dice.below(12) {
                    0..3 if !helpers.is_empty() => (dice.pick(&[0x0D, 0x0D, 0x0D, 0x15]), dice.pick(helpers)),
                    3 => (1, dice.below(0xA0) as i16),
                    4 => (1, 0x1389 + dice.below(0x58) as i16),
                    5..7 => (
                        1,
                        dice.pick(&[
                            0x01, 0x05, 0x06, 0x09, 0x0B, 0x0C, 0x10, 0x1C, 0x22, 0x24, 0x25, 0x2C, 0x54,
                            0x66, 0x7F,
                        ]),
                    ),
                    7 => (3, dice.pick(&[0x0D, 0x0E, 0x18, 0x33, 0x7D0, 0x7D0, 0x13A2])),
                    8 => (dice.pick(&[0x06, 0x07, 0x08]), dice.pick(&[0, 0x100, 0x101, 0x2001])),
                    9 => (dice.pick(&[0x09, 0x0A, 0x14, 0x25]), dice.pick(&WORDS)),
                    _ => (dice.below(0x27) as u8, dice.pick(&WORDS)),
                };
                let count = dice.below(4);
                script = (0..count).fold(script.push(&[first]), |script, _| match dice.below(5) {
                    0 => script.load(dice.pick(&VARIABLES)),
                    _ => script.push(&[dice.pick(&WORDS)]),
                });
                (script.op_with(0x25 | bit, u16::from_be_bytes([function, 1 + count as u8])), 0)
            }
        };
        depth = depth.saturating_sub(pops) + usize::from(pushes);
    }
    starts.push((script.here(), 0));
    for (at, depth) in jumps {
        let goes_back = dice.below(wildness) < 3;
        let targets = starts.iter().filter(|it| it.1 <= depth && (usize::from(it.0) <= at) == goes_back);
        let targets: Vec<_> = targets.map(|it| it.0).take(6).collect();
        let is_wild = targets.is_empty() || dice.below(wildness) == 0;
        let target = if is_wild { dice.pick(&[1, 5, u16::MAX]) } else { dice.pick(&targets) };
        script.0[at + 1..at + 3].copy_from_slice(&target.to_be_bytes());
    }
    script
}

fn random_file(dice: &mut Dice) -> MoveFileBuilder {
    let wildness = dice.pick(&[30, 300, 100_000]);
    let mut file = small_fighter();
    for (index, id) in HELPERS.into_iter().enumerate() {
        let callees = if dice.below(wildness) < 3 { &HELPERS } else { &HELPERS[..index] };
        file = file.with(id.cast_unsigned(), HELPER, random_script(dice, callees, wildness));
    }
    // A file whose last script runs past its end is refused as cut off.
    file = file.with(0x3004, HELPER, Script::new());
    let moves = [(0, HELPER), (0x100, 9), (0x101, 5), (0x2001, HELPER)];
    moves
        .into_iter()
        .fold(file, |file, (id, length)| file.with(id, length, random_script(dice, &HELPERS, wildness)))
}

#[test]
fn both_interpreters_agree_on_random_scripts_and_on_their_faults() {
    let mut kinds = std::collections::HashSet::new();
    let seeds = std::env::var("LUX_SEEDS").map_or(400, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let moveset = moveset(&random_file(&mut Dice(BattleRng::new(seed))));
        kinds.extend(compare(&moveset, &moveset, seed, 40).into_iter().filter_map(|it| match it.error {
            MoveError::Broken { fault, .. } => Some(std::mem::discriminant(&fault)),
            _ => None,
        }));
    }
    use Fault::*;
    for fault in
        [UnknownOpcode(0), EmptyStack, FullStack, UnknownVariable(0), JumpOutside(0), Endless, TooDeep]
    {
        assert!(kinds.contains(&std::mem::discriminant(&fault)), "no script had {fault:?}");
    }
}

#[test]
fn the_tuned_interpreter_allows_the_last_instruction_within_the_limit_and_no_more() {
    // Four instructions a round, and the return.
    let rounds = (MAX_RUN_INSTRUCTIONS / 4 - 1) as i16;
    for (padding, is_allowed) in [(3, true), (4, false)] {
        let script = Script::new().op_with(0x92, 0x100).push(&[rounds - 1]).op(0xA1).op_with(0x29, 0);
        let moveset = moveset(&file_with((0..padding).fold(script, |it, _| it.op(0))));
        // The second time, the script has been translated.
        for _ in 0..2 {
            let played = Ring::new(&moveset, None)
                .with(|fight, world| fight.play(Side::P1, MoveId(0x100), 0.0, world));
            assert_eq!(played.is_ok(), is_allowed);
        }
    }
}

#[test]
fn a_script_that_outgrows_the_room_for_translations_still_agrees() {
    // Each step gives the helper a new argument, and so a new translation of its 5,000 stores.
    let helper = (0..5000).fold(Script::new(), |it, index| it.load(0xF0).store(1 + index % 9));
    let standing =
        Script::new().op_with(0x12, 20).push(&[0x3000]).store(21).load(21).load(20).op_with(0x25, 0x0D02);
    let moveset = moveset(&small_fighter().with(0, HELPER, standing).with(0x3000, HELPER, helper));
    assert_eq!(compare(&moveset, &moveset, 1, 100), []);
}

#[test]
fn threads_that_share_a_file_agree() {
    let moveset = moveset(&small_fighter());
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let moveset = &moveset;
            scope.spawn(move || assert_eq!(compare(moveset, moveset, seed, 2000), []));
        }
    });
}
