use std::collections::HashSet;
use std::sync::Arc;

use lux_audio_sim::{
    Cue, CueRequest, CueSheet, DuplicateCue, Layer, MuteBits, Player, SheetTable, Silence, VoiceBankType,
    VoiceHandle,
};
use lux_core::{CRand, CueId, SheetType, Side};
use proptest::prelude::*;

use crate::{seeded, sound};

const LOOP: u32 = 100;
/// From this state the game's `rand` was seen to draw 2053 and then 29259.
const CAPTURED_SEED: u32 = 1_866_973_710;

/// Cue n of the common sheet lasts n frames, up to 9.
fn player() -> Player {
    let cues = (0..10).map(|id| Cue::one_shot(CueId(id), id)).chain([Cue::looping(CueId(LOOP))]);
    let mut sheets = SheetTable::default();
    sheets.load(SheetType::Cmn, CueSheet::new(cues).unwrap());
    Player::new(sheets, CAPTURED_SEED)
}

fn start(player: &mut Player, request: CueRequest) -> VoiceHandle {
    player.play(request).unwrap().handle
}

fn stop(player: &mut Player, cue: u32) -> Option<VoiceHandle> {
    player.stop_newest(Some(Side::P1), SheetType::Cmn, CueId(cue)).map(|voice| voice.handle)
}

fn tick(player: &mut Player) -> Vec<VoiceHandle> {
    let mut finished = Vec::new();
    player.end_tick(|voice| finished.push(voice.handle));
    finished
}

fn finishing_tick(request: CueRequest) -> Option<u32> {
    let mut player = player();
    start(&mut player, request);
    (0..1000).find(|_| !tick(&mut player).is_empty())
}

#[test]
fn handles_are_the_draws_of_c_rand() {
    let mut player = player();
    assert_eq!([1, 2].map(|cue| start(&mut player, sound(cue)).0), [2053, 29259]);
}

#[test]
fn a_handle_in_use_is_drawn_again() {
    let mut player = player();
    start(&mut player, sound(LOOP));
    player.rand = CRand::new(CAPTURED_SEED);
    assert_eq!(start(&mut player, sound(1)).0, 29259);
}

#[test]
fn a_handle_is_never_zero() {
    let seed = (0..).find(|&seed| CRand::new(seed).draw() == 0).unwrap();
    assert_ne!(start(&mut Player::new(SheetTable::default(), seed), sound(1)).0, 0);
}

#[test]
fn the_mixers_random_tick_shifts_the_handles() {
    let mut player = player();
    tick(&mut player);
    player.random_tick = true;
    tick(&mut player);
    assert_eq!(player.mix_scalar(), 2053.0 / 32767.0);
    assert_eq!(start(&mut player, sound(1)).0, 29259);
}

#[test]
fn a_voice_of_n_frames_finishes_n_minus_one_ticks_after_it_starts() {
    assert_eq!([0, 1, 2, 9, LOOP].map(sound).map(finishing_tick), [Some(0), Some(0), Some(1), Some(8), None]);
}

#[test]
fn an_undeclared_sheet_takes_any_cue_as_a_thirty_frame_one_shot() {
    assert_eq!(finishing_tick(CueRequest::voice(Side::P2, CueId(u32::MAX))), Some(29));
}

#[test]
fn the_sixty_fifth_voice_steals_the_oldest() {
    let mut player = player();
    let started = [(); 65].map(|()| player.play(sound(LOOP)).unwrap());
    assert!(started[..64].iter().all(|started| started.stolen.is_none()));
    assert_eq!(started[64].stolen.map(|voice| voice.handle), Some(started[0].handle));
    assert_eq!(player.voices().len(), 64);
}

#[test]
fn a_stop_reaches_the_newest_copy_alone_and_an_older_loop_plays_on() {
    let mut player = player();
    let [older, newer] = [(); 2].map(|()| start(&mut player, sound(LOOP)));
    assert_eq!([(); 2].map(|()| stop(&mut player, LOOP)), [Some(newer), None]);
    assert!(player.stop(older).is_some_and(|voice| voice.loops()));
    assert_eq!(player.stop(older), None);
}

#[test]
fn a_stop_reaches_neither_another_side_nor_another_sheet() {
    let mut player = player();
    start(&mut player, CueRequest { side: Some(Side::P2), ..sound(LOOP) });
    start(&mut player, CueRequest { sheet: SheetType::Foley, ..sound(LOOP) });
    assert_eq!(stop(&mut player, LOOP), None);
}

#[test]
fn a_failure_names_the_layer_at_fault_and_changes_nothing() {
    let mut player = player();
    let only = |id| CueSheet::new([Cue::one_shot(CueId(id), 5)]).unwrap();
    player.sheets.load(SheetType::PlayerOne, only(1));
    player.sheets.load(SheetType::PlayerTwo, only(2));
    player.sheets.unload(SheetType::Foley);
    let before = player.clone();
    for (request, layer) in [
        (sound(55), Layer::Content),
        (CueRequest::voice(Side::P2, CueId(3)), Layer::Content),
        (CueRequest::voice(Side::P2, CueId(1)), Layer::SideSlot),
        (CueRequest { sheet: SheetType::Foley, ..sound(1) }, Layer::Routing),
    ] {
        let silence = player.play(request).unwrap_err();
        assert_eq!((silence.layer(), silence.is_muted()), (layer, false));
        assert!(silence.to_string().starts_with(layer.name()));
    }
    assert_eq!(player, before);
}

#[test]
fn force_mute_silences_and_otherwise_any_other_bit_makes_audible() {
    for bits in 0..32 {
        let mut player = player();
        player.mute.p1.bits = MuteBits::from_bits_retain(bits);
        let expected = match (bits & 0b0100, bits & 0b1011) {
            (1.., _) => Some(Silence::ForceMuted),
            (0, 0) => Some(Silence::NotActive),
            (0, 1..) => None,
        };
        assert_eq!(player.play(sound(1)).err(), expected, "bits {bits:#b}");
    }
}

#[test]
fn an_inactive_component_silences_its_own_fighter_alone() {
    let mut player = player();
    player.mute.p1.component_active = false;
    let played =
        [Some(Side::P1), Some(Side::P2), None].map(|side| player.play(CueRequest { side, ..sound(1) }).err());
    assert_eq!(played, [Some(Silence::ComponentInactive), None, None]);
}

#[test]
fn muting_ends_no_voice_and_blocks_no_stop() {
    let mut player = player();
    let handle = start(&mut player, sound(LOOP));
    player.mute.p1.force(true);
    assert_eq!(tick(&mut player), []);
    assert_eq!(stop(&mut player, LOOP), Some(handle));
}

#[test]
fn mute_is_reported_before_a_missing_cue() {
    let mut player = player();
    player.mute.p1.force(true);
    assert!(player.play(sound(55)).unwrap_err().is_muted());
}

#[test]
fn a_resolved_sheet_outlives_its_slot() {
    let mut sheets = SheetTable::default();
    sheets.load(SheetType::Ground, CueSheet::default().with_bank("stage.acb"));
    let held = Arc::clone(sheets.resolve(SheetType::Ground).unwrap());
    assert_eq!((Arc::strong_count(&held), sheets.bank(SheetType::Ground)), (2, Some(&"stage.acb".into())));
    sheets.unload(SheetType::Ground);
    assert_eq!((Arc::strong_count(&held), sheets.resolve(SheetType::Ground)), (1, None));
}

#[test]
fn a_sheet_refuses_two_cues_with_one_id() {
    assert_eq!(
        CueSheet::new([Cue::looping(CueId(4)), Cue::one_shot(CueId(4), 1)]),
        Err(DuplicateCue(CueId(4)))
    );
}

#[test]
fn the_five_voice_bank_types_name_their_sheet_slots() {
    assert_eq!(
        VoiceBankType::ALL.map(|bank| (bank as u8, bank.sheet() as u8)),
        [(0, 6), (1, 7), (2, 8), (3, 10), (4, 11)]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn voices_end_as_a_list_of_countdowns_says(
        ticks in prop::collection::vec(prop::collection::vec((1u32..10, prop::bool::weighted(0.8)), 0..40), 0..20),
    ) {
        let mut player = player();
        let mut model: Vec<(VoiceHandle, u32)> = Vec::new();
        let mut newest = [None; 10];
        for calls in ticks {
            for (cue, starts) in calls {
                if starts {
                    let handle = start(&mut player, sound(cue));
                    model.drain(..usize::from(model.len() == 64));
                    model.push((handle, cue));
                    newest = newest.map(|ended| ended.filter(|&ended| ended != handle));
                    newest[cue as usize] = Some(handle);
                } else {
                    let stopped = model.extract_if(.., |voice| Some(voice.0) == newest[cue as usize]).next();
                    prop_assert_eq!(stop(&mut player, cue), stopped.map(|voice| voice.0));
                }
            }
            prop_assert_eq!(model.iter().map(|voice| voice.0).collect::<HashSet<_>>().len(), model.len());
            model.iter_mut().for_each(|(_, left)| *left -= 1);
            let finished: Vec<_> = model.extract_if(.., |(_, left)| *left == 0).map(|voice| voice.0).collect();
            prop_assert_eq!(tick(&mut player), finished);
        }
    }
}
