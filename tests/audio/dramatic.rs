//! The story persona: how the setting chooses it, and its 17 triggers.

use serde_json::{Value, json};

use crate::Log;

/// The frame and the cue of each line that persona 1 speaks.
fn spoken(lines: &str, inputs: &str, setting: &str) -> Value {
    let scenario = format!(
        "ticks = 200
        input = [{inputs}]
        routing.personas = [{{ id = 1, lines = [{lines}] }}]
        [setting]
        PlayerLeft.DramaticVoiceID = 1
        {setting}"
    );
    Log::of(&scenario).fields("cue", &["frame", "cue"])
}

#[test]
fn the_battle_detects_five_triggers_by_itself() {
    let lines = r#"
        { trigger = "battle_start", cue = 1, frames = 10 },
        { trigger = "reply", follows = 1, cue = 2, frames = 10 },
        { trigger = "player_life", player = "p2", threshold = 100, cue = 3, frames = 10 },
        { trigger = "battle_time", threshold = 59, cue = 4, frames = 10 },
        { trigger = "player_win", player = "p1", cue = 5 },
        { trigger = "player_win", player = "p2", cue = 6 },"#;
    let inputs = r#"
        { frame = 25, do = "damage", side = "p2", amount = 139 },
        { frame = 30, do = "damage", side = "p2", amount = 1 },
        { frame = 100, do = "damage", side = "p2", amount = 100 },"#;
    // Life starts at 240. The timer shows 59 once 60 frames have run, the last of which is frame 59.
    let expected = json!([[0, 1], [10, 2], [30, 3], [59, 4], [100, 5]]);
    assert_eq!(spoken(lines, inputs, "CommonParam.BattleTime = 60"), expected);
}

#[test]
fn the_other_twelve_triggers_are_inputs() {
    let triggers = [
        "reversal_edge",
        "reversal_edge_start",
        "reversal_edge_move",
        "reversal_edge_win",
        "critical_edge",
        "soul_charge",
        "change_mood",
        "change_motion",
        "critical_edge_hit",
        "mission_battle_start_count",
        "mission_player_win",
        "mission_critical_edge",
    ];
    let (mut lines, mut inputs) = (String::new(), String::new());
    for (index, trigger) in triggers.iter().enumerate() {
        lines += &format!(r#"{{ trigger = "{trigger}", cue = {index}, frames = 1 }},"#);
        inputs += &format!(r#"{{ frame = {}, do = "dramatic_trigger", trigger = "{trigger}" }},"#, 5 * index);
    }
    assert_eq!(
        spoken(&lines, &inputs, ""),
        (0..12).map(|index| json!([5 * index, index])).collect::<Value>()
    );
}

#[test]
fn a_line_waits_for_its_player_and_its_value_and_keeps_to_its_limit() {
    let line = r#"{ trigger = "change_mood", player = "p2", threshold = 3, cue = 1, frames = 1, limit = 2 }"#;
    let events = [(0, "p1", 3), (10, "p2", 2), (20, "p2", 3), (30, "p2", 3), (40, "p2", 3)];
    let inputs = events.map(|(frame, side, value)| {
        format!(r#"{{ frame = {frame}, do = "dramatic_trigger", trigger = "change_mood", side = "{side}", value = {value} }},"#)
    });
    assert_eq!(spoken(line, &inputs.concat(), ""), json!([[20, 1], [30, 1]]));
}

/// The cues at the start of a battle in which persona n greets with cue n.
fn greeting(setting: &str) -> Value {
    let persona = |id| format!(r#"{{ id = {id}, lines = [{{ trigger = "battle_start", cue = {id} }}] }},"#);
    let scenario = format!(
        "ticks = 1
        [routing]
        personas = [{}]
        dv08_voices = [{{ from = 8, to = 108 }}, {{ from = 1, to = 101 }}]
        dv17_voices = [{{ from = 17, to = 117 }}]
        dv56_voices = [{{ from = 56, to = 156 }}]
        [setting]
        {setting}",
        [1, 2, 8, 17, 56].map(persona).concat()
    );
    Log::of(&scenario).field("cue", "cue")
}

#[test]
fn the_persona_is_the_left_sides_and_then_the_right_sides() {
    assert_eq!(greeting("PlayerLeft.DramaticVoiceID = 1\nPlayerRight.DramaticVoiceID = 2"), json!([1]));
    assert_eq!(greeting("PlayerLeft.DramaticVoiceID = -1\nPlayerRight.DramaticVoiceID = 2"), json!([2]));
    assert_eq!(greeting("PlayerRight.DramaticVoiceID = 2"), json!([2]));
    assert_eq!(greeting(""), json!([]));
}

#[test]
fn only_the_left_sides_assistor_rules_a_persona_out() {
    assert_eq!(greeting("PlayerLeft.DramaticVoiceID = 1\nPlayerLeft.UseAssistor = true"), json!([]));
    assert_eq!(greeting("PlayerLeft.DramaticVoiceID = 1\nPlayerRight.UseAssistor = true"), json!([1]));
}

#[test]
fn personas_8_17_and_56_each_have_a_conversion_table() {
    for id in [8, 17, 56] {
        assert_eq!(greeting(&format!("PlayerLeft.DramaticVoiceID = {id}")), json!([100 + id]));
    }
}
