//! What the scheduler, the player and the routing do, as the SC6 Modding Docs and Lux's own rules say.

mod action_stack;
mod allocation;
mod banks;
mod dramatic;
mod ducking;
mod player;
mod routing;
mod scheduler;
mod timeline;
mod tween;

use lux_audio_sim::{CueRequest, Routing};
use lux_core::{CueId, Dilation, SheetRef, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

fn scale(scale: f32) -> Dilation {
    Dilation::new(scale).unwrap()
}

/// Hitstop, ordinary play, slow motion and fast-forward.
fn any_dilation() -> impl Strategy<Value = Dilation> {
    prop_oneof![Just(0.0), Just(1.0), 0.0f32..1.0, 1.0f32..12.0].prop_map(scale)
}

/// P1's sound on the common sheet.
fn sound(cue: u32) -> CueRequest {
    CueRequest::sound(Side::P1, SheetRef::default(), CueId(cue))
}

fn routing_from(tables: serde_json::Value) -> Routing {
    serde_json::from_value(tables).unwrap()
}
