use std::collections::BTreeSet;

use lux_audio_sim::{
    CueRequest, Family, GroundMaterial, LineConversion, MAX_ROUTING_ROWS, PartsBreak, PartsCategory,
    PartsEvent, PersonaId, RankedPool, Routing, RoutingError, Table, TableError, Unrouted, WeaponSlot,
};
use lux_core::Side::{P1, P2};
use lux_core::{BattleRng, Character, CueId, SheetType};
use serde_json::json;

use crate::{routing_from, sound};

fn character(name: &str) -> Character {
    name.parse().unwrap()
}

fn parts_of(request: &CueRequest) -> (Family, SheetType, u32) {
    (request.family, request.sheet, request.cue.0)
}

fn refusal(tables: serde_json::Value) -> String {
    serde_json::from_value::<Routing>(tables).unwrap_err().to_string()
}

#[test]
fn a_weapon_bank_goes_by_type_and_the_bone_hash_of_the_main_or_alternate_weapon() {
    let routing = routing_from(json!({
        "weapon_banks": [
            { "character": "2b", "bone_hash": 7, "bank": 1 },
            { "character": "2b", "bone_hash": 3, "bank": 2 },
            { "character": "ivy", "bone_hash": 7, "bank": 5 },
        ],
        "p1": { "bone_hash": 7, "alternate_bone_hash": 3 },
    }));
    let bank = |side, slot| routing.weapon_bank(side, character("2b"), slot).map(|path| path.to_string());
    assert!(bank(P1, WeaponSlot::Main).unwrap().ends_with("CS_060_1.acb"));
    assert!(bank(P1, WeaponSlot::Alternate).unwrap().ends_with("CS_060_2.acb"));
    assert_eq!(
        bank(P2, WeaponSlot::Main),
        Err(Unrouted::WeaponBank { character: character("2b"), bone_hash: 0 })
    );
    assert_eq!(bank(P2, WeaponSlot::Alternate), Err(Unrouted::AlternateWeapon(P2)));
}

#[test]
fn each_side_loads_its_banks_into_its_own_slots_in_its_own_language() {
    let routing = routing_from(
        json!({ "weapon_banks": [{ "character": "taki", "bank": 0 }], "p2": { "language": "us" } }),
    );
    let banks =
        routing.banks(P2, character("taki")).map(|(sheet, path)| format!("{sheet} {}", path.unwrap()));
    let expected = [
        "player_two_weapon Sound/_resource/SE/Weapon/CS_003_0.acb",
        "player_two Sound/_resource/Voice/US/Character_Voice/E_VO_CV_003.acb",
        "player_two_option Sound/_resource/Voice/US/Character_Voice/E_VO_CV_003_OPTION.acb",
    ];
    assert_eq!(banks, expected);
}

#[test]
fn a_move_voice_is_converted_by_its_fighters_row_then_the_general_row_or_not_at_all() {
    let routing = routing_from(json!({ "voice_conversion": [
        { "from": 1, "to": 10 },
        { "from": 1, "to": 20, "character": "2b", "bank": "option" },
    ] }));
    let voice = |name, cue| parts_of(&routing.voice(P2, Some(character(name)), CueId(cue)));
    assert_eq!(voice("2b", 1), (Family::Voice, SheetType::PlayerTwoOption, 20));
    assert_eq!(voice("ivy", 1), (Family::Voice, SheetType::PlayerTwo, 10));
    assert_eq!(voice("ivy", 2), (Family::Voice, SheetType::PlayerTwo, 2));
}

#[test]
fn the_creation_table_goes_before_the_npc_table_and_that_before_the_general_one() {
    let routing = routing_from(json!({
        "creation_voices": [{ "voice": 4, "from": 1, "to": 11 }],
        "b5_npc_voices": [{ "from": 1, "to": 21 }, { "from": 2, "to": 22 }],
        "voice_conversion": [{ "from": 1, "to": 31 }, { "from": 2, "to": 32 }, { "from": 3, "to": 33 }],
        "p1": { "creation_voice": 4, "npc": true },
    }));
    let cues = |side| [1, 2, 3].map(|cue| routing.voice(side, None, CueId(cue)).cue.0);
    assert_eq!([P1, P2].map(cues), [[11, 22, 33], [31, 32, 33]]);
}

#[test]
fn a_creation_line_goes_by_the_fighters_parent_voice() {
    let routing = routing_from(json!({
        "creation_voices": [{ "voice": 4, "from": 1, "to": 11 }, { "voice": 5, "from": 1, "to": 12 }],
        "p1": { "creation_voice": 5 },
    }));
    assert_eq!(
        parts_of(&routing.creation(P1, CueId(1)).unwrap()),
        (Family::Creation, SheetType::PlayerOne, 12)
    );
    assert_eq!(routing.creation(P1, CueId(2)), Err(Unrouted::CreationVoice { voice: 5, cue: CueId(2) }));
    assert_eq!(routing.creation(P2, CueId(1)), Err(Unrouted::NotCreated(P2)));
}

#[test]
fn personas_8_17_and_56_each_have_a_conversion_table() {
    let to = |cue: u32| json!([{ "from": 1, "to": cue }]);
    let routing =
        routing_from(json!({ "dv08_voices": to(80), "dv17_voices": to(170), "dv56_voices": to(560) }));
    assert_eq!([8, 17, 56, 9].map(|id| routing.dramatic(PersonaId(id), sound(1)).cue.0), [80, 170, 560, 1]);
}

#[test]
fn a_persona_is_looked_up_by_its_id() {
    let routing = routing_from(json!({ "personas": [{ "id": 9, "lines": [] }, { "id": 2, "lines": [] }] }));
    let found = [2, 9, 3].map(|id| routing.persona(PersonaId(id)).map(|persona| persona.id.0));
    assert_eq!(found, [Ok(2), Ok(9), Err(Unrouted::Persona(PersonaId(3)))]);
}

#[test]
fn a_ranked_line_comes_from_its_situations_pool_and_varies_with_the_audio_seed() {
    let routing = routing_from(
        json!({ "ranked": { "not_eligible": [1], "round_ready": [2, 3], "ranked_match": [4, 5, 6] } }),
    );
    let heard = |round_ready, ranked_match| {
        let pool = RankedPool::select(round_ready, ranked_match);
        Vec::from_iter(BTreeSet::from_iter((0..40).map(|seed| routing.ranked(P1, pool, seed).unwrap().cue.0)))
    };
    assert_eq!([heard(false, true), heard(true, false), heard(true, true)], [&[1][..], &[2, 3], &[4, 5, 6]]);
}

#[test]
fn a_pose_has_no_line_one_line_or_three_variants() {
    let routing = routing_from(json!({ "enshutsu": [
        { "pose": 1, "cues": [] },
        { "pose": 1, "anim_type": 2, "cues": [7] },
        { "pose": 1, "anim_type": 2, "character": "ivy", "cues": [4, 5, 6] },
    ] }));
    let mut rng = BattleRng::new(0);
    assert_eq!(
        routing.enshutsu(P1, None, 1, 0, &mut rng),
        Err(Unrouted::NoVoiceItems { pose: 1, anim_type: 0 })
    );
    let single = routing.enshutsu(P1, Some(character("taki")), 1, 2, &mut rng).unwrap();
    assert_eq!((parts_of(&single), rng), ((Family::Enshutsu, SheetType::PlayerOne, 7), BattleRng::new(0)));
    let variants =
        (0..40).map(|_| routing.enshutsu(P1, Some(character("ivy")), 1, 2, &mut rng).unwrap().cue.0);
    assert_eq!(BTreeSet::from_iter(variants), [4, 5, 6].into());
    assert!(refusal(json!({ "enshutsu": [{ "pose": 1, "cues": [1, 2] }] })).contains("0, 1 or 3"));
}

#[test]
fn each_worn_part_sounds_by_its_category_and_size_on_motions_and_breaks() {
    let routing = routing_from(json!({
        "part_sounds": [
            { "category": "mantle", "size": "s", "on": "walk", "cue": 1 },
            { "category": "mantle", "size": "l", "on": "walk", "cue": 2 },
            { "category": "footwear", "on": "walk", "cue": 3 },
        ],
        "part_breaks": [{ "category": "arm", "on": "high", "cue": 9 }],
        "p1": { "parts": [{ "category": "footwear" }, { "category": "arm" }, { "category": "mantle", "size": "l" }] },
    }));
    let walk: Vec<_> = routing.part_sounds(P1, PartsEvent::Walk).unwrap().iter().map(parts_of).collect();
    assert_eq!(walk, [3, 2].map(|cue| (Family::Parts, SheetType::Foley, cue)));
    assert_eq!(routing.part_breaks(P1, PartsBreak::High).unwrap()[0].cue, CueId(9));
    assert_eq!(routing.part_breaks(P1, PartsBreak::Low), Err(Unrouted::PartBreak(P1, PartsBreak::Low)));
    assert_eq!(routing.part_sounds(P2, PartsEvent::Walk), Err(Unrouted::PartSound(P2, PartsEvent::Walk)));
}

#[test]
fn the_part_enums_have_their_reflected_values() {
    let events = "swing_weapon swing_kick walk run jump touch_down reversal_edge other";
    assert_eq!(PartsEvent::ALL.map(PartsEvent::name).join(" "), events);
    assert_eq!(
        PartsCategory::ALL.map(PartsCategory::name).join(" "),
        "none mantle arm waist leg accessory footwear"
    );
    assert_eq!(PartsBreak::ALL.map(PartsBreak::name).join(" "), "high mid low null");
}

#[test]
fn foley_goes_by_the_ground_and_the_motion() {
    let routing = routing_from(json!({ "stage_materials": [
        { "material": "sand", "on": "walk", "cue": 1 },
        { "material": "sand", "on": "touch_down", "cue": 2 },
        { "material": "wood", "on": "touch_down", "cue": 3 },
    ] }));
    let landing = routing.foley(P2, GroundMaterial::Sand, PartsEvent::TouchDown).unwrap();
    assert_eq!(parts_of(&landing), (Family::Foley, SheetType::Ground, 2));
}

#[test]
fn ambience_belongs_to_no_side() {
    let cues = routing_from(json!({ "ambience": [5, 6] })).ambience().unwrap();
    let cues: Vec<_> = cues.iter().map(|request| (request.side, parts_of(request))).collect();
    assert_eq!(cues, [5, 6].map(|cue| (None, (Family::Ambience, SheetType::BackGround, cue))));
}

#[test]
fn a_trigger_without_a_row_names_the_routing_layer_and_the_table() {
    let empty = Routing::default();
    for (why, table) in [
        (empty.ranked(P1, RankedPool::RoundReady, 0).unwrap_err(), "round_ready"),
        (empty.enshutsu(P1, None, 1, 0, &mut BattleRng::new(0)).unwrap_err(), "enshutsu"),
        (empty.foley(P1, GroundMaterial::Ice, PartsEvent::Run).unwrap_err(), "stage_materials"),
        (empty.ambience().unwrap_err(), "ambience"),
    ] {
        assert!(why.to_string().starts_with(why.layer().name()) && why.to_string().contains(table), "{why}");
    }
}

#[test]
fn a_row_that_would_hide_another_is_refused() {
    let rows = json!([{ "from": 2, "to": 1 }, { "from": 1, "to": 1 }, { "from": 2, "to": 3 }]);
    assert!(
        refusal(json!({ "voice_conversion": rows })).contains("rows 1 and 3 have the same from, character")
    );
}

#[test]
fn routing_past_its_capacities_is_refused() {
    let rows = |count| {
        (0..count as u32).map(|id| LineConversion { from: CueId(id), to: CueId(0) }).collect::<Vec<_>>()
    };
    assert!(Table::try_from(rows(MAX_ROUTING_ROWS)).is_ok());
    assert_eq!(Table::try_from(rows(MAX_ROUTING_ROWS + 1)), Err(TableError::TooManyRows));
    assert!(refusal(json!({ "ambience": vec![1; 33] })).contains("32"));
}

#[test]
fn validation_finds_what_a_fighter_names_and_lacks() {
    let verdict = |tables| routing_from(tables).validate();
    assert_eq!(verdict(json!({})), Ok(()));
    assert_eq!(verdict(json!({ "p2": { "weapon": "alternate" } })), Err(RoutingError::NoAlternateWeapon(P2)));
    assert_eq!(
        verdict(json!({ "p1": { "creation_voice": 3 } })),
        Err(RoutingError::UnknownCreationVoice(P1, 3))
    );
    let loud = json!({ "ducking": [{ "source": "vo_1p", "target": "bgm", "send": 2 }] });
    assert!(matches!(verdict(loud), Err(RoutingError::Ducking(_))));
}

#[test]
fn the_order_of_rows_is_no_part_of_the_routing() {
    let (a, b) = (json!({ "from": 1, "to": 2 }), json!({ "from": 3, "to": 4 }));
    assert_eq!(
        routing_from(json!({ "dv08_voices": [a, b] })),
        routing_from(json!({ "dv08_voices": [b, a] }))
    );
}
