//! The known leaves, the launcher and the rules that a battle reads.

use lux_core::{PerSide, Side};
use lux_datatable::{
    BattleRules, DataTable, Launcher, Life, RecipeLayout, RuleType, Setting, SpecialRule, SpecialRules,
    StartParam, TimeLimit, WriteError,
};
use serde_json::{Value, json};

use crate::{node, table, text};

fn rules(json: Value) -> BattleRules {
    BattleRules::read(&Launcher::new(table(json)).start(StartParam::default()))
}

fn gauge(init: impl Into<Value>, max: impl Into<Value>) -> Value {
    json!({ "PlayerParam": { "Gauge": { "LifeInit": init.into(), "LifeMax": max.into() } } })
}

#[test]
fn change_battle_time_follows_the_enum_table() {
    for (value, seconds) in [-1, 99, 60, 45, 30, 15].into_iter().enumerate() {
        let mut changed = DataTable::new();
        let limit = changed.change_battle_time(value as u8).unwrap();
        assert_eq!(changed, table(json!({ "CommonParam": { "BattleTime": seconds } })));
        assert_eq!(changed.read(&Setting::battle_time()), limit);
    }
}

#[test]
fn an_unknown_time_changes_nothing_and_says_so() {
    let mut table = DataTable::new();
    assert_eq!((table.change_battle_time(6), text(&table)), (Ok(None), "{}".into()));
}

#[test]
fn change_battle_rounds_and_life_write_their_leaves() {
    let mut changed = DataTable::new();
    changed.change_battle_rounds(5).unwrap();
    changed.change_battle_life(Side::P2, 0, Life { init: 100.0, max: 300.0 }).unwrap();
    assert_eq!(changed, table(json!({ "BattleRule": { "Rounds": 5 }, "PlayerRight": [gauge(100, 300)] })));
}

#[test]
fn a_refused_change_of_life_writes_neither_value() {
    let mut table = DataTable::new();
    assert!(table.change_battle_life(Side::P1, 0, Life { init: 1.0, max: f32::NAN }).is_err());
    assert!(table.change_battle_life(Side::P1, 1, Life { init: 1.0, max: 1.0 }).is_err());
    assert_eq!(text(&table), "{}");
}

#[test]
fn a_player_setting_replaces_its_row_or_appends_when_out_of_range() {
    let mut table = DataTable::new();
    let mut change = |slot, row| table.change_battle_player_setting(Side::P1, slot, node(row)).unwrap();
    assert_eq!(
        [change(7, json!({ "a": 1 })), change(7, json!({ "b": 2 })), change(0, json!({ "c": 3 }))],
        [0, 1, 0]
    );
    assert_eq!(text(&table), r#"{"PlayerLeft":[{"c":3},{"b":2}]}"#);
}

#[test]
fn rule_types_have_the_games_numbers() {
    assert_eq!([RuleType::Normal, RuleType::Training, RuleType::Story].map(|rule| rule as u8), [0, 1, 2]);
}

#[test]
fn the_training_recipe_has_the_documented_leaves() {
    let expected = json!({
        "CommonParam": {
            "BattleTime": 99,
            "BattleType": { "BattleType": "BATTLE_RULE_BATTLETYPE_TRAINING" },
            "IntroType": "BATTLE_RULE_INTROTYPE_BATTLECALL",
            "CharacterIntroType": "BATTLE_RULE_CHARACTER_INTROTYPE_NOTHING",
            "OutroType": "BATTLE_RULE_OUTROTYPE_NOTHING",
        },
        "BattleRule": { "Endless": true, "Rounds": 0 },
        "PlayerParam": { "PlayerRight": [{ "CPUType": "CPU_TYPE_STAND" }] },
    });
    assert_eq!(DataTable::training(TimeLimit::Seconds(99), RecipeLayout::default()), table(expected));
}

#[test]
fn the_reported_layout_moves_four_leaves_and_no_other() {
    let [documented, reported] =
        RecipeLayout::ALL.map(|layout| DataTable::training(TimeLimit::Infinite, layout));
    let moved = ["IntroType", "CharacterIntroType", "OutroType"]
        .map(|key| (format!("CommonParam.{key}"), format!("CommonParam.Demo.{key}")));
    let cpu = ("PlayerParam.PlayerRight[0].CPUType".into(), "PlayerRight[0].PlayerParam.CPU.CPUType".into());
    for (from, to) in moved.into_iter().chain([cpu]) {
        assert_eq!(reported.lookup(&to).unwrap().unwrap(), documented.lookup(&from).unwrap().unwrap());
    }
    // Four go; `Demo` and `PlayerRight` come.
    assert_eq!(documented.diff(&reported).len(), 6);
}

#[test]
fn each_of_the_launchers_setters_writes_its_own_key() {
    type Setter = fn(&mut Launcher, bool) -> Result<(), WriteError>;
    let setters: [(Setter, _); 6] = [
        (Launcher::set_slip_out_mode, r#"{"BattleRule":{"SlipOut":true}}"#),
        (Launcher::set_no_ring_out_mode, r#"{"BattleRule":{"NoRingOut":true}}"#),
        (Launcher::set_endless_mode, r#"{"BattleRule":{"Endless":true}}"#),
        (Launcher::set_damage_up_mode, r#"{"BattleRule":{"DamageUp":true}}"#),
        (Launcher::set_blow_up_mode, r#"{"BattleRule":{"BlowUp":true}}"#),
        (Launcher::set_record_mode, r#"{"BattleRecord":true}"#),
    ];
    for (set, expected) in setters {
        let mut launcher = Launcher::default();
        set(&mut launcher, true).unwrap();
        assert_eq!(text(&launcher.cache), expected);
        set(&mut launcher, false).unwrap();
        assert_eq!(text(&launcher.cache), expected.replace("true", "false"));
    }
}

#[test]
fn start_hands_over_exactly_the_eight_sub_tables() {
    let mut eight = json!({
        "commonparam": { "a": 1 }, "BattleRule": {}, "BattleReplay": false, "BattleRecord": true,
        "PlayerLeft": [1], "PlayerRight": [2], "StageSetting": {}, "SoundSetting": { "b": 2 },
    });
    let expected = table(eight.clone());
    eight["PlayerParam"] = json!({ "left": "behind" });
    assert_eq!(Launcher::new(table(eight)).start(StartParam::default()), expected);
    assert_eq!(Launcher::default().start(StartParam::default()), DataTable::new());
}

#[test]
fn the_launcher_keeps_the_sixteen_byte_start_parameter() {
    let (mut launcher, param) = (Launcher::default(), StartParam { context_a: 1, context_b: 2, object: 3 });
    launcher.start(param);
    assert_eq!(launcher.start_param, Some(param));
    assert_eq!((size_of::<StartParam>(), std::mem::offset_of!(StartParam, object)), (16, 8));
}

#[test]
fn edits_after_the_start_wait_for_the_next() {
    let mut launcher = Launcher::new(table(json!({ "BattleRule": { "Endless": false } })));
    let first = launcher.start(StartParam::default());
    launcher.set_endless_mode(true).unwrap();
    assert!(!BattleRules::read(&first).endless());
    assert!(BattleRules::read(&launcher.start(StartParam::default())).endless());
}

#[test]
fn the_stage_code_defaults_to_stg001() {
    let mut launcher = Launcher::default();
    assert_eq!(launcher.battle_stage_code(), "STG001");
    launcher.cache.write(&Setting::stage_code(), "STG009".into()).unwrap();
    assert_eq!(launcher.battle_stage_code(), "STG009");
    assert_eq!(text(&launcher.cache), r#"{"StageSetting":{"StageCode":"STG009"}}"#);
}

#[test]
fn the_recorder_runs_only_when_the_battle_is_no_replay() {
    let read = |record: bool, replay: Value| {
        let rules = rules(json!({ "BattleRecord": record, "BattleReplay": replay }));
        (rules.recording, rules.replay)
    };
    assert_eq!(read(true, json!(false)), (true, false));
    assert_eq!(read(true, json!({})), (true, false));
    assert_eq!(read(true, json!(true)), (false, true));
    assert_eq!(read(true, json!({ "Round": 1 })), (false, true));
    assert_eq!(read(false, json!(false)), (false, false));
}

#[test]
fn a_missing_or_unusable_rule_takes_its_default() {
    let defaults = BattleRules::default();
    assert_eq!((defaults.time, defaults.rounds), (TimeLimit::Seconds(60), 3));
    assert_eq!(defaults.special, SpecialRules::default());
    assert_eq!(defaults.life, PerSide::from_fn(|_| Life { init: 240.0, max: 240.0 }));
    assert_eq!([defaults.replay, defaults.recording, defaults.use_assistor], [false; 3]);
    assert_eq!(defaults.dramatic_voice_id, PerSide::default());
    let unusable = json!({
        "CommonParam": { "BattleTime": -2 },
        "BattleRule": { "Rounds": -1, "Endless": 1, "SlipOut": "true" },
        "PlayerLeft": [gauge("100", -1)],
        "PlayerRight": [gauge(1e7, 1e300), gauge(1, 1)],
    });
    assert_eq!(rules(unusable), defaults);
}

#[test]
fn the_rules_come_from_their_leaves() {
    let rules = rules(json!({
        "CommonParam": { "BattleTime": 15 },
        "BattleRule": { "Rounds": 2, "DamageUp": true },
        "PlayerLeft": [gauge(10, 20)],
        "PlayerRight": [gauge(30.5, 40)],
    }));
    assert_eq!((rules.time.frames(), rules.rounds), (Some(900), 2));
    assert_eq!(
        rules.life,
        PerSide { p1: Life { init: 10.0, max: 20.0 }, p2: Life { init: 30.5, max: 40.0 } }
    );
    assert_eq!(SpecialRule::ALL.map(|rule| rules.special.contains(rule)), [false, false, false, true, false]);
}

#[test]
fn minus_one_seconds_is_infinite_time() {
    assert_eq!(rules(json!({ "CommonParam": { "BattleTime": -1 } })).time.frames(), None);
}

#[test]
fn the_dramatic_voice_keys_are_read_from_the_side_or_its_first_row() {
    let read = |left: Value, right: Value| {
        let rules = rules(json!({ "PlayerLeft": left, "PlayerRight": right }));
        (rules.use_assistor, rules.dramatic_voice_id.p1, rules.dramatic_voice_id.p2)
    };
    let (assisted, voiced) =
        (json!({ "UseAssistor": true, "DramaticVoiceID": 8 }), json!({ "DramaticVoiceID": 17 }));
    assert_eq!(read(assisted.clone(), json!([voiced])), (true, Some(8), Some(17)));
    assert_eq!(read(json!([assisted]), json!([])), (true, Some(8), None));
    assert_eq!(read(voiced, assisted), (false, Some(17), Some(8)));
}
