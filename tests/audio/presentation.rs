//! Audio never changes the battle: not its seed, not a mute, not ducking.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{Log, both_play};

/// A battle with a line of every kind that is picked at random.
fn talkative(top: &str) -> Log {
    Log::of(&format!(
        r#"ticks = 90
        {top}
        setting.PlayerLeft.DramaticVoiceID = 1
        input = [
          {{ frame = 1, do = "ranked_voice", side = "p1", pool = "ranked_match" }},
          {{ frame = 2, do = "play", side = "p1", move = "shout" }},
          {{ frame = 9, do = "enshutsu", side = "p1", pose = 1 }},
          {{ frame = 20, do = "dramatic_trigger", trigger = "critical_edge", side = "p1" }},
        ]
        moves.shout = {{ length = 20, events = [{{ frame = 3, do = "voice_group", group = 1, count = 50 }}] }}
        [routing]
        ranked.ranked_match = [1, 2, 3, 4, 5, 6, 7, 8]
        enshutsu = [{{ pose = 1, cues = [11, 12, 13] }}]
        ducking = [{{ source = "bgm", target = "master", send = 0, hold = 90 }}]
        [[routing.personas]]
        id = 1
        lines = [{{ trigger = "battle_start", cue = 21 }}, {{ trigger = "critical_edge", player = "p1", cue = 22 }}]"#
    ))
}

/// What a replay must reproduce: the hash, and every cue but the ranked lines.
fn deterministic(log: &Log) -> Value {
    let cues = log.events("cue").filter(|line| line["family"] != "ranked");
    json!([
        log.field("summary", "hash"),
        cues.map(|line| json!([line["frame"], line["family"], line["cue"]])).collect::<Value>()
    ])
}

#[test]
fn the_audio_seed_changes_handles_and_ranked_lines_and_never_the_hash_or_dramatic_lines() {
    let logs: Vec<_> = (0..6).map(|seed| talkative(&format!("audio_seed = {seed}"))).collect();
    let distinct =
        |part: fn(&Log) -> Value| logs.iter().map(|log| part(log).to_string()).collect::<BTreeSet<_>>().len();
    assert_eq!(
        logs[0].field("cue", "family"),
        json!(["dramatic", "ranked", "voice", "enshutsu", "dramatic"])
    );
    assert_eq!(distinct(|log| log.field("cue", "handle")), 6);
    assert!(distinct(|log| log.field("cue", "cue")[1].clone()) > 1);
    assert_eq!(distinct(deterministic), 1);
}

#[test]
fn the_battles_own_seed_does_change_its_lines() {
    assert_ne!(deterministic(&talkative("seed = 1"))[1], deterministic(&talkative("seed = 2"))[1]);
}

#[test]
fn the_random_tick_shifts_handles_and_nothing_else() {
    let (plain, ticking) = (talkative(""), talkative("random_tick = true"));
    assert_ne!(ticking.field("cue", "handle"), plain.field("cue", "handle"));
    assert_eq!(deterministic(&ticking), deterministic(&plain));
}

#[test]
fn muting_and_ducking_change_no_hash_and_end_no_voice() {
    let plain = talkative("");
    let cases = [
        (r#"do = "mute", side = "p1", on = true"#, "muted"),
        (r#"do = "audio_bits", side = "p1", bits = 0"#, "muted"),
        (r#"do = "audio_component", side = "p1", on = false"#, "muted"),
        (r#"do = "duck", bus = "bgm""#, "ducked"),
    ];
    for (tool, gate) in cases {
        let log = talkative(&format!("tool = [{{ tick = 3, {tool} }}]"));
        assert_eq!(log.field("cue", "gate"), json!(["submitted", "submitted", gate, gate, gate]), "{tool}");
        assert_eq!(deterministic(&log), deterministic(&plain), "{tool}");
        // The two voices that began before the tool play their 30 frames.
        let ends = log.fields("voice_end", &["tick", "reason"]);
        assert_eq!([&ends[0], &ends[1]], [&json!([29, "finished"]), &json!([30, "finished"])], "{tool}");
    }
}

#[test]
fn force_mute_silences_and_any_other_bit_makes_audible() {
    for bits in 0..16 {
        let tool = format!(r#"tool = [{{ tick = 0, do = "audio_bits", side = "p2", bits = {bits} }}]"#);
        let gate = if bits == 0 || bits & 4 != 0 { "muted" } else { "submitted" };
        let log = Log::of(&both_play(r#"{ frame = 1, do = "sound", cue = 1 }"#, &tool));
        assert_eq!(log.field("cue", "gate"), json!(["submitted", gate]), "{bits:#06b}");
    }
}

#[test]
fn a_stop_reaches_a_muted_fighters_loop() {
    let events = r#"{ frame = 1, do = "sound", cue = 1 }, { frame = 9, do = "stop_sound", cue = 1 }"#;
    let rest = r#"sheets.cmn = [{ id = 1, loops = true }]
        tool = [{ tick = 5, do = "mute", side = "p1", on = true }]"#;
    let log = Log::of(&both_play(events, rest));
    assert_eq!(log.fields("voice_end", &["tick", "reason"]), json!([[9, "stopped"], [9, "stopped"]]));
}

#[test]
fn ducking_ramps_linearly_on_ticks_even_through_a_pause() {
    let log = Log::of(
        r#"ticks = 20
        routing.ducking = [{ source = "vo_1p", target = "bgm", send = 0.5, fade_in = 2, hold = 1, fade_out = 4 }]
        tool = [{ tick = 10, do = "pause", on = true }, { tick = 10, do = "duck", bus = "vo_1p" }]"#,
    );
    let expected = json!([[11, 0.75], [12, 0.5], [13, 0.5], [14, 0.625], [15, 0.75], [16, 0.875]]);
    assert_eq!(log.fields("bus", &["tick", "level"]), expected);
}
