use lux_core::{BattleRng, CRand};

#[test]
fn the_battle_generator_draws_the_reported_sequence() {
    let mut rng = BattleRng::from_state([0x1234_5678, 0x9ABC_DEF0, 0x0FED_CBA9]);
    assert_eq!([rng.draw(), rng.draw(), rng.draw()], [0xCC5E_09D5, 0x9C84_EE2D, 0xF20A_B596]);
}

#[test]
fn neighbouring_seeds_give_different_draws() {
    let draws: std::collections::BTreeSet<_> = (0..100).map(|seed| BattleRng::new(seed).draw()).collect();
    assert_eq!(draws.len(), 100);
}

#[test]
fn c_rand_draws_the_sequence_captured_in_the_game() {
    let mut rand = CRand::new(1_866_973_710);
    assert_eq!([rand.draw(), rand.draw()], [2053, 29259]);
}
