//! A survey against the live machine, on random scripts.

use std::collections::BTreeSet;

use lux_moves::{ContactRule, MoveId, Pad, Premises, Survey};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::khd::{MoveFileBuilder, Script};
use crate::{heard, moveset};

/// A sound's frame, and the buttons that must be held for it, or must not be.
type Branch = (i16, Vec<(i16, bool)>);

fn script(branches: &[Branch]) -> Script {
    fn nest(script: Script, tests: &[(i16, bool)], cue: i16) -> Script {
        let [(button, held), rest @ ..] = tests else { return script.sound(cue) };
        // The answer passes through a variable and a comparison.
        let asked =
            script.ask(&[0x05, 1 << button]).store(0x100).load(0x100).push(&[(*held).into()]).op(0x9F);
        asked.then(|it| nest(it, rest, cue))
    }
    (0..)
        .zip(branches)
        .fold(Script::new(), |it, (cue, (frame, tests))| it.on_frame(*frame, |it| nest(it, tests, cue)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_survey_has_just_the_sounds_that_some_pad_gives(
        branches in prop::collection::vec((1..20_i16, prop::collection::vec((0..2_i16, any::<bool>()), 0..4)), 1..8),
    ) {
        let (file, id) = (moveset(&MoveFileBuilder::new().with(0x100, 20, script(&branches))), MoveId(0x100));
        let pads = ["5", "A", "B", "A+B"].map(|pad| pad.parse::<Pad>().unwrap());
        let live = pads.into_iter().flat_map(|pad| heard(&file, id, ContactRule::Whiff, pad, 0));
        let live: BTreeSet<_> = live.map(|(step, action)| (step, action.cue())).collect();
        let rows = Survey::new(&file, &Premises::default()).outline(id).unwrap().rows;
        prop_assert_eq!(BTreeSet::from_iter(rows.iter().map(|row| (row.frame.into(), row.action.cue()))), live);
    }
}
