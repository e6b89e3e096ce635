use lux_datatable::{DataTable, Kind, Problem, RecipeLayout, TimeLimit, lint};
use serde_json::{Value, json};

use crate::{node, path, table};

/// The one finding, if any, of a setting that has `value` at `at`.
fn finding(at: &str, value: Value) -> Option<(String, Problem)> {
    let mut table = table(json!({ "PlayerLeft": [{}, {}] }));
    if at.starts_with("PlayerLeft.") {
        table = DataTable::new();
    }
    table.set(&path(at), node(value)).unwrap();
    let mut findings = lint(&table);
    assert!(findings.len() <= 1, "{findings:?}");
    findings.pop().map(|finding| (finding.path.to_string(), finding.problem))
}

#[track_caller]
fn assert_meant(at: &str, value: Value, meant: &str) {
    assert_eq!(finding(at, value), Some((at.into(), Problem::NearMiss { meant: path(meant) })));
}

#[test]
fn a_slip_for_a_known_leaf_is_pointed_out() {
    for (meant, slips) in [
        (
            "Endless",
            &["EndlessMode", "bEndless", "IsEndless", "Endles", "Endlses", "Ednless", "End_less"][..],
        ),
        ("Rounds", &["Round", "RoundCount", "NumRounds", "Ronds", "Rounds ", "Rouns", "Roundz", "Rrounds"]),
        ("NoRingOut", &["RingOut", "no-ring - out", "SetNoRingOutMode"]),
        ("DamageUp", &["Damage", "UpDamage"]),
    ] {
        for slip in slips {
            assert_meant(&format!("BattleRule.{slip}"), json!(true), &format!("BattleRule.{meant}"));
        }
    }
}

#[test]
fn a_slip_for_a_parent_is_pointed_out() {
    assert_meant("BattleRules", json!({ "Rounds": 1 }), "BattleRule");
    assert_meant("CommonParams", json!({}), "CommonParam");
    assert_meant("SoundSettings", json!({}), "SoundSetting");
    assert_meant("PlayerLeft[1].PlayerParam.Guage", json!({}), "PlayerLeft[1].PlayerParam.Gauge");
    assert_meant(
        "PlayerLeft[1].PlayerParam.Gauge.MaxLife",
        json!(1),
        "PlayerLeft[1].PlayerParam.Gauge.LifeMax",
    );
}

#[test]
fn a_known_leaf_in_the_wrong_place_is_pointed_out() {
    assert_meant("Rounds", json!(1), "BattleRule.Rounds");
    assert_meant("BattleRule.BattleTime", json!(1), "CommonParam.BattleTime");
    assert_meant("PlayerRight[0].LifeInit", json!(1), "PlayerRight[0].PlayerParam.Gauge.LifeInit");
    assert_meant("PlayerLeft[1].Gauge", json!({ "LifeMax": 1 }), "PlayerLeft[1].PlayerParam.Gauge");
    assert_meant("PlayerLeft.PlayerParam", json!({ "Gauge": { "LifeMax": 1 } }), "PlayerLeft[0].PlayerParam");
    assert_meant(r#"["BattleRule.Rounds"]"#, json!(1), "BattleRule.Rounds");
}

#[test]
fn a_key_that_is_merely_unknown_is_no_finding() {
    for at in [
        "Comment",
        "PlayerList",
        "BattleReward",
        "MyMod.Rounds",
        r#"["v1.2"]"#,
        r#"["[0]"]"#,
        r#"["[\"Rounds\"]x"]"#,
        "BattleRule.Handicap",
        "BattleRule.RoundTime",
        "BattleRule.EndlessRounds",
        "BattleRule.Blow",
        "BattleRule.DamageDown",
        "CommonParam.BattleMode",
        "CommonParam.Memo",
        "CommonParam.Gauge",
        "StageSetting.StageName",
        "SoundSetting.Rounds",
        "BattleReplay.Rounds",
        "PlayerLeft[0].PlayerParam.GPU",
        "PlayerLeft[0].PlayerParam.Gauge.LifeMin",
        "PlayerLeft[0].PlayerParam.Gauge.SoulInit",
        "PlayerLeft[0].PlayerParam.Gauge.MaxFile",
    ] {
        assert_eq!(finding(at, json!(1)), None, "{at}");
    }
}

#[test]
fn a_right_setting_has_no_finding_in_any_letter_case() {
    for layout in RecipeLayout::ALL {
        let json = crate::text(&DataTable::training(TimeLimit::Infinite, layout));
        for json in [json.to_lowercase(), json] {
            assert_eq!(lint(&serde_json::from_str(&json).unwrap()), []);
        }
    }
    assert_eq!(finding("PlayerLeft.DramaticVoiceID", json!(-1)), None);
    assert_eq!(finding("PlayerLeft[0].UseAssistor", json!(true)), None);
    assert_eq!(finding("BattleReplay", json!(true)), None);
}

#[test]
fn a_value_of_the_wrong_type_is_pointed_out_with_what_to_write() {
    for (at, value, kind, remedy) in [
        ("BattleRule.Endless", json!(1), Kind::Number, "true or false"),
        ("BattleRule.Rounds", json!("3"), Kind::String, "whole number"),
        ("BattleReplay", json!("no"), Kind::String, "true or false"),
        ("StageSetting.StageCode", json!(null), Kind::Null, "text"),
        ("PlayerLeft[1].PlayerParam.Gauge.LifeMax", json!([]), Kind::Array, "a number"),
        ("BattleRule", json!([1]), Kind::Array, "an object"),
        ("PlayerLeft[1]", json!(1), Kind::Number, "an object"),
        ("PlayerRight", json!(true), Kind::Boolean, "an array"),
        ("PlayerParam.PlayerRight", json!({}), Kind::Object, "an array"),
    ] {
        let Some((path, Problem::WrongType { found, expected })) = finding(at, value) else { panic!("{at}") };
        assert_eq!((path.as_str(), found), (at, kind));
        assert!(expected.contains(remedy), "{expected}");
    }
}

#[test]
fn a_number_out_of_range_is_pointed_out() {
    for (at, value) in [("CommonParam.BattleTime", 4294967295_i64), ("BattleRule.Rounds", -1)] {
        assert!(matches!(finding(at, json!(value)), Some((_, Problem::OutOfRange { .. }))), "{at}");
    }
}
