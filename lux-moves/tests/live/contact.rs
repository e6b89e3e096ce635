//! Hits, blocks, counter hits, misses and throws.

use lux_core::Side::{P1, P2};
use lux_moves::ContactResult::{Block, Counter, Hit, Whiff};
use lux_moves::{ContactRule, Happening, LaneId, Phase};

use crate::builder::{HELPER, HIGH, LOW, MID, MoveFileBuilder, Script, Strike, small_fighter};
use crate::{ATTACK, Ring, file_with, moveset, values};

fn striker(level: u16, script: Script) -> MoveFileBuilder {
    MoveFileBuilder::new().with_strike(
        ATTACK,
        30,
        Strike { level, active: (5, 7), damage: 9, block_stun: 12 },
        script,
    )
}

#[test]
fn the_result_follows_from_the_level_and_the_guard() {
    let cases = [(HIGH, [Hit, Block, Whiff]), (MID, [Hit, Block, Hit]), (LOW, [Hit, Hit, Block])];
    for (level, results) in cases {
        let moveset = moveset(&striker(level, Script::new()));
        for (keys, result) in ["5", "G", "2G"].into_iter().zip(results) {
            let expected = (if result == Whiff { 8 } else { 5 }, (result, if result == Hit { 9 } else { 0 }));
            assert_eq!(
                Ring::playing(&moveset).hold(P2, keys).run(40).contacts(),
                [expected],
                "{level:#x} {keys}"
            );
        }
    }
}

#[test]
fn a_contact_rule_replaces_the_result() {
    let moveset = moveset(&striker(HIGH, Script::new()));
    for (rule, result) in ContactRule::ALL.into_iter().zip([Block, Whiff, Block, Hit, Counter]) {
        let mut ring = Ring::playing(&moveset);
        ring.corners.p1.contact = rule;
        assert_eq!(values(ring.hold(P2, "G").run(40).contacts())[0].0, result);
    }
}

#[test]
fn the_attacker_gets_a_flag_for_a_hit_a_block_or_a_miss() {
    let rise = |script: Script, flag| script.ask(&[0x66, flag]).then(|it| it.sound(flag));
    let moveset = moveset(&striker(HIGH, [0x1B, 0x2E, 0x1C].into_iter().fold(Script::new(), rise)));
    for (keys, heard) in [("5", (6, 0x1B)), ("G", (6, 0x2E)), ("2G", (9, 0x1C))] {
        assert_eq!(Ring::playing(&moveset).hold(P2, keys).run(40).sounds(), [heard]);
    }
}

#[test]
fn a_hit_on_an_attack_that_has_not_come_out_is_a_counter_and_interrupts_it() {
    let (quick, slow) = (
        moveset(&striker(MID, Script::new())),
        moveset(&striker(MID, Script::new().on_exit(|it| it.sound(3)))),
    );
    let mut ring = Ring::new(&quick, Some(&slow));
    ring.play(P1, ATTACK);
    ring.run(2).play(P2, ATTACK);
    assert_eq!(ring.run(40).contacts(), [(5, (Counter, 9))]);
    assert_eq!(ring.sounds_of(P2), [(5, 3)]);
}

#[test]
fn attacks_on_the_same_frame_trade() {
    let moveset = moveset(&striker(MID, Script::new()));
    let mut ring = Ring::new(&moveset, Some(&moveset));
    [P1, P2].into_iter().for_each(|side| ring.play(side, ATTACK));
    let sides = ring
        .run(40)
        .log
        .iter()
        .filter(|it| matches!(it.2, Happening::Contact(it) if it.damage == 9))
        .map(|it| it.1);
    assert_eq!(sides.collect::<Vec<_>>(), [P1, P2]);
}

#[test]
fn the_defender_plays_the_reaction_for_its_guard_and_is_held_for_the_stun() {
    let reactions = [0x2001, 0x2366, 0x2377]
        .into_iter()
        .fold(MoveFileBuilder::new(), |it, id| it.with(id, 2, Script::new()));
    let (attacker, defender) = (moveset(&striker(0x7F, Script::new())), moveset(&reactions));
    for (keys, reaction, stun) in [("5", 0x2001, 22), ("G", 0x2366, 12), ("2G", 0x2377, 12)] {
        let mut ring = Ring::new(&attacker, Some(&defender));
        ring.play(P1, ATTACK);
        assert_eq!(ring.hold(P2, keys).run(6 + stun).moves_of(P2), [(5, reaction)]);
        assert!(ring.fight[P2].move_on(LaneId::Action).is_some());
        assert!(ring.run(3).fight[P2].move_on(LaneId::Action).is_none());
    }
}

#[test]
fn a_fighter_in_hit_stun_cannot_guard() {
    let moveset = moveset(&small_fighter());
    let mut ring = Ring::new(&moveset, None);
    ring.command("AA").run(3).hold(P2, "G").run(40);
    assert_eq!(values(ring.contacts()), [(Hit, 8), (Hit, 10)]);
}

#[test]
fn a_throw_puts_its_victim_in_a_move_and_deals_its_damage_in_shares() {
    let throw = Script::new()
        .on_entry(|it| it.effect(&[0x1A, 0x2400]))
        .at(4, |it| it.effect(&[0x25, 20]))
        .at(8, |it| it.effect(&[0x25]));
    let moveset =
        moveset(&MoveFileBuilder::new().with_throw(ATTACK, 50, throw).with(0x2400, HELPER, Script::new()));
    let mut ring = Ring::new(&moveset, Some(&moveset));
    ring.play(P1, ATTACK);
    let damage = ring.run(20).of(P1, |it| if let Happening::ThrowDamage(it) = it { Some(it) } else { None });
    assert_eq!((damage, ring.moves_of(P2)), (vec![(4, 10), (8, 40)], vec![(0, 0x2400)]));
}

#[test]
fn a_fighter_with_no_life_is_knocked_out_only_once_the_round_is_over() {
    let moveset = moveset(&file_with(Script::new().in_frames(|it| it.ask(&[0x40]).show())));
    let mut ring = Ring::playing(&moveset);
    ring.corners.p1.life = 0;
    ring.run(1).phase = Phase::RoundOver;
    assert_eq!(values(ring.run(1).sounds()), [1, 0]);
}
