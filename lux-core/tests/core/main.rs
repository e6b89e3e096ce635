//! Behavioural specs of `lux-core`.

mod dilation;
mod gate_sets;
mod governor;
mod hash;
mod names;
mod random;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
