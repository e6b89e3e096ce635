//! `lux audit`, on the journals that a hook writes.

mod common;

use common::{Folder, Run, lux, utf16};
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::Counts;
use lux_emu::journal::{Auditor, MAX_CUES, Problem};
use serde_json::json;

const START: &str = r#"{"call":"start","channel":0,"owner":1,"id":12}"#;
const STOP: &str = r#"{"call":"stop","channel":0,"owner":1,"id":12}"#;
const STOP_ALL: &str = r#"{"call":"stop_all","owner":1}"#;
const RESET: &str = "{\"call\":\"reset\"}\n";

fn step(frame: u32, kind: &str, calls: &[&str]) -> String {
    let calls: String = calls.iter().map(|call| format!("{call}\n")).collect();
    format!(
        "{}\n{calls}{}\n",
        json!({"call": "begin_step", "frame": frame, "kind": kind}),
        json!({"call": "end_step"})
    )
}

fn idle(frames: std::ops::Range<u32>, kind: &str) -> String {
    frames.map(|frame| step(frame, kind, &[])).collect()
}

/// Frames 0 to 29, with a rollback to 10 before 13. Frame 10 has these calls the first and the second time.
fn rollback(first: &[&str], second: &[&str]) -> String {
    [idle(0..10, "live"), step(10, "live", first), idle(11..13, "live")].concat()
        + &[step(10, "resimulated", second), idle(11..13, "resimulated"), idle(13..30, "live")].concat()
}

fn counts(journal: &str, policy: Policy) -> Counts {
    let mut auditor = Auditor::new(&[policy]);
    journal.lines().for_each(|line| auditor.feed(line).unwrap());
    auditor.finish().policies[0].counts
}

fn audit(journal: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("match.jsonl", journal);
    folder.lux([&["audit", "match.jsonl"], options].concat())
}

#[test]
fn one_journal_is_audited_under_every_policy() {
    let other = START.replace("12", "13");
    let lines = audit(rollback(&[START], &[START, &other]), &["--json"]).json(0);
    let line = |policy, doubled, lost, max_late, peak_starts, wrong_frames| {
        json!({"policy": policy, "cancelled": 0, "ghost": 0, "doubled": doubled, "lost": lost, "orphaned": 0,
               "avoidable_ghost": 0, "silenced": 0, "cut": 0, "stale": 0,
               "max_late": max_late, "peak_starts": peak_starts, "wrong_frames": wrong_frames})
    };
    // Both cues play from tick 10 to the end, on tick 29.
    let expected = [
        line("stock", 1, 0, 3, 2, 3 + 17),
        line("mute-hidden", 0, 1, 0, 1, 20),
        line("dedupe", 0, 0, 3, 1, 3),
        line("confirmed", 0, 0, 16, 2, 2 * 16),
        line("reconcile", 0, 0, 3, 1, 3),
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_policy_asked_for_by_name_fails_on_its_fault_and_names_the_first() {
    let journal = idle(0..50, "live") + RESET + &rollback(&[START], &[START]);
    let run = audit(&journal, &["--policy", "STOCK"]);
    assert_eq!(run.code, 1);
    assert!(
        run.stdout.contains("first doubled on frame 10 of round 2: channel 0, owner 1, id 12"),
        "{run:?}"
    );
    assert_eq!(audit(&journal, &["--policy", "mute_hidden", "--json"]).json(0).len(), 1);
}

#[test]
fn the_last_run_of_a_frame_is_the_truth() {
    let journal = rollback(&[START], &[]);
    assert_eq!(counts(&journal, Policy::Dedupe).ghost, 1);
    let mended = counts(&journal, Policy::Reconcile);
    assert_eq!((mended.cancelled, mended.ghost, mended.is_clean()), (1, 0, true));
}

#[test]
fn a_cue_that_moves_keeps_its_voice() {
    let journal = step(0, "live", &[START])
        + &idle(1..2, "live")
        + &idle(0..1, "resimulated")
        + &step(1, "resimulated", &[START]);
    let kept = counts(&journal, Policy::Reconcile);
    assert_eq!((kept.peak_starts, kept.cancelled, kept.is_clean()), (1, 0, true));
}

#[test]
fn a_cue_may_be_playing_until_it_is_stopped_unless_the_journal_knows_better() {
    for (known, orphaned) in
        [("", 1), (r#","loops":true,"frames":5"#, 1), (r#","loops":0"#, 0), (r#","frames":5"#, 0)]
    {
        let start = START.replace('}', &format!("{known}}}"));
        let journal = rollback(&[&start], &[&start]) + &step(30, "live", &[STOP]);
        assert_eq!(counts(&journal, Policy::Stock).orphaned, orphaned, "{known}");
        assert!(counts(&journal, Policy::Reconcile).is_clean());
    }
}

#[test]
fn a_wrong_voice_that_has_finished_is_a_ghost() {
    let short = START.replace('}', r#","frames":3}"#);
    let named = START.replace('}', r#","handle":"0x80000005"}"#);
    let finished = r#"{"call":"finished","handle":-2147483643}"#;
    for first in [&[&*short][..], &[&named, finished]] {
        assert_eq!(counts(&rollback(first, &[]), Policy::Reconcile).ghost, 1);
    }
    assert_eq!(counts(&rollback(&[&short.replace('3', "4")], &[]), Policy::Reconcile).cancelled, 1);
}

#[test]
fn a_missed_stop_strands_a_voice_whichever_way_it_is_asked_for() {
    let by_owner = (r#"{"call":"channel","channel":0,"stop_by":"owner"}"#, STOP.replace("12", "0"));
    let by_handle = (r#"{"call":"channel","channel":0,"stop_by":"handle"}"#, STOP.to_owned());
    for (setup, stop) in [
        (r#"{"call":"drain"}"#, STOP.to_owned()),
        (r#"{"call":"drain"}"#, STOP_ALL.to_owned()),
        by_owner,
        by_handle,
    ] {
        let journal = format!("{setup}\n") + &rollback(&[START], &[START, &stop]);
        assert_eq!(counts(&journal, Policy::MuteHidden).orphaned, 1, "{stop}");
        for policy in [Policy::Dedupe, Policy::Confirmed, Policy::Reconcile] {
            assert!(counts(&journal, policy).is_clean(), "{policy} {stop}");
        }
    }
}

#[test]
fn a_new_round_repeats_frames_without_repeating_cues() {
    let round = step(0, "live", &[START]) + &idle(1..40, "live");
    for policy in Policy::ALL {
        assert!(counts(&[&*round; 3].join(RESET), policy).is_clean(), "{policy}");
    }
}

#[test]
fn a_reset_flushes_deferred_cues_unless_it_drops_them() {
    for (reset, lost) in [(RESET, 0), ("{\"call\":\"reset\",\"deferred\":\"drop\"}\n", 1)] {
        let journal = step(0, "live", &[START]) + reset + &idle(0..40, "live");
        assert_eq!(counts(&journal, Policy::Confirmed).lost, lost);
    }
}

#[test]
fn confirm_lines_and_the_window_set_how_late_confirmed_is() {
    let journal = |first: &str, between: &str| {
        format!("{first}{}{between}{}", step(0, "live", &[START]), idle(1..40, "live"))
    };
    assert_eq!(counts(&journal("{\"call\":\"settings\",\"window\":5}\n", ""), Policy::Confirmed).max_late, 5);
    assert_eq!(counts(&journal("", "{\"call\":\"confirm\",\"frame\":0}\n"), Policy::Confirmed).max_late, 1);
}

#[test]
fn skipped_steps_burst_under_stock_and_lose_nothing_when_gated() {
    let journal = step(0, "skipped", &[START])
        + &step(1, "skipped", &[START])
        + &idle(2..9, "skipped")
        + &idle(9..10, "live");
    let burst = counts(&journal, Policy::Stock);
    assert_eq!((burst.max_late, burst.peak_starts, burst.is_clean()), (9, 2, true));
    assert_eq!(counts(&journal, Policy::Reconcile), Counts::default());
}

#[test]
fn a_sound_outside_the_steps_is_no_part_of_the_audit() {
    assert_eq!(counts(&format!("{START}\n{}", idle(0..5, "live")), Policy::Stock), Counts::default());
}

#[test]
fn a_journal_that_ends_inside_a_step_is_audited_that_far() {
    let journal = rollback(&[], &[START]).split_inclusive('\n').take(13 * 2 + 2).collect::<String>();
    assert!(journal.ends_with(&format!("{START}\n")));
    assert_eq!(audit(journal, &["--json"]).json(0)[0]["peak_starts"], 1);
}

#[test]
fn a_journal_as_people_save_and_type_it_gives_the_same_audit() {
    let clean = rollback(&[START], &[START]);
    let typed = clean
        .replace("begin_step", "Begin-Step")
        .replace("\"kind\":\"live\"", "\"KIND\": \"Live\", \"note\": [1]")
        .replace("\"id\":12", "\"id\":\"0xC\",\"payload\":\"00ff\",\"loops\":null")
        .replace("\"owner\":1", "\"owner\":1.0")
        .replace('\n', "\n\n");
    let expected = audit(&clean, &["--json"]).json(0);
    assert_eq!(audit(utf16(&typed), &["--json"]).json(0), expected);
}

#[test]
fn a_bad_line_is_refused_with_its_place_and_a_remedy() {
    let cases: [(&str, &[&str]); 14] = [
        ("start 12", &["column 1", "one JSON object"]),
        ("[1]", &["one JSON object"]),
        (r#"{"call":"sta"#, &["cut short", "delete it"]),
        (r#"{"call":"strat"}"#, &["did you mean `start`"]),
        (r#"{"call":"start","id":1,"loop":true}"#, &["did you mean `loops`"]),
        (r#"{"call":"start","id":1,"ID":2}"#, &["`id` is given twice"]),
        (r#"{"call":"start"}"#, &["`id` is missing"]),
        (r#"{"call":"start","id":1,"owner":256}"#, &["`owner`", "0 to 255"]),
        (r#"{"call":"start","id":1.5}"#, &["`id`", "whole number"]),
        (r#"{"call":"stop_all","owner":1,"id":3}"#, &["`stop_all` takes no `id`"]),
        (r#"{"call":"end_step"}"#, &["no step is open"]),
        (
            r#"{"call":"begin_step","frame":0,"kind":"resimulated"}"#,
            &["back 20 frames", "allow 16", "`window`"],
        ),
        (r#"{"call":"stop_all","owner":1,"tick":3}"#, &["tick 3 comes after tick 19"]),
        (r#"{"call":"settings","window":30}"#, &["move it to the top"]),
    ];
    for (line, parts) in cases {
        audit(idle(0..20, "live") + line, &[]).assert_refused(&[&["match.jsonl:41: "], parts].concat());
    }
}

#[test]
fn a_step_inside_a_step_is_refused() {
    let journal = idle(7..9, "live").replacen("end_step", "drain", 1);
    audit(journal, &[]).assert_refused(&["match.jsonl:3: ", "frame 7 is still open"]);
}

#[test]
fn a_window_past_the_limit_is_refused() {
    audit(r#"{"call":"settings","window":3601}"#, &[]).assert_refused(&["match.jsonl:1: ", "at most 3600"]);
}

#[test]
fn a_journal_without_steps_or_without_a_file_is_refused() {
    audit("", &[]).assert_refused(&["match.jsonl", "no step"]);
    lux(["audit", "absent.jsonl"]).assert_refused(&["absent.jsonl", "cannot read"]);
}

#[test]
fn too_many_different_cues_are_refused() {
    let mut auditor = Auditor::new(&[]);
    let refused = (0..=MAX_CUES)
        .find_map(|id| Some(id).zip(auditor.feed(&json!({"call": "start", "id": id}).to_string()).err()));
    assert_eq!(refused, Some((MAX_CUES, Problem::TooManyCues)));
}

fn declare(channel: u8, stop_by: &str) -> String {
    format!("{}\n", json!({"call": "channel", "channel": channel, "stop_by": stop_by}))
}

#[test]
fn a_rollback_across_a_reset_is_a_rerun_of_the_last_round() {
    let edge = |kind| step(599, kind, &[START]) + RESET + &step(0, kind, &[]);
    let journal = edge("live") + &edge("resimulated") + &idle(1..2, "live");
    assert_eq!(Policy::ALL.map(|policy| counts(&journal, policy).doubled), [1, 0, 0, 0, 0]);
    assert!(Policy::ALL.into_iter().all(|policy| counts(&journal, policy).lost == 0));
}

#[test]
fn a_counter_may_return_to_0_or_wrap_without_a_reset() {
    for last in [599, u32::MAX] {
        let edge = |kind| step(last, kind, &[START]) + &step(0, kind, &[START]);
        let journal = edge("live") + &edge("resimulated") + &idle(1..30, "live");
        assert_eq!([Policy::Stock, Policy::Reconcile].map(|policy| counts(&journal, policy).doubled), [2, 0]);
    }
}

#[test]
fn a_stop_of_id_minus_one_is_a_stop_of_all_on_that_channel() {
    let hum = |channel, id| {
        json!({"call": "start", "channel": channel, "owner": 1, "id": id, "loops": true}).to_string()
    };
    let (hums, stop) = ([hum(0, 1), hum(0, 2), hum(2, 1)], STOP.replace("12", "-1"));
    let [a, b, c] = [0, 1, 2].map(|index| hums[index].as_str());
    let journal = declare(2, "all") + &rollback(&[a, b, c], &[a, b, c, &stop]);
    assert_eq!(counts(&journal, Policy::MuteHidden).orphaned, 2);
    assert!(counts(&journal, Policy::Reconcile).is_clean());
}

#[test]
fn a_late_line_behind_a_newer_one_does_not_fail_reconcile() {
    let newer = START.replace("12", "13");
    let journal = declare(0, "owner") + &rollback(&[&newer], &[START, &newer]);
    assert_eq!(audit(journal, &["--policy", "reconcile"]).code, 0);
}

/// Ikemen GO 1750.
#[test]
fn a_value_that_a_wrong_guess_set_is_stale_unless_it_is_set_back() {
    let set = |value| json!({"call": "set", "channel": 3, "owner": 1, "id": 0, "value": value}).to_string();
    let journal = set(0.5) + "\n" + &rollback(&[&set(1.0)], &[]);
    assert_eq!(Policy::ALL.map(|policy| counts(&journal, policy).stale), [1, 1, 1, 0, 0]);
}

#[test]
fn a_muted_owner_loses_nothing() {
    let journal = "{\"call\":\"mute\",\"owner\":1,\"on\":true}\n".to_owned() + &rollback(&[], &[START]);
    assert_eq!(counts(&journal, Policy::MuteHidden).lost, 0);
}

#[test]
fn a_journal_without_a_sound_is_not_said_to_pass() {
    let run = audit(idle(0..5, "live"), &[]);
    assert!(run.stdout.contains("reconcile was not tried") && !run.stdout.contains("passes"), "{run:?}");
}

#[test]
fn twenty_thousand_cues_on_one_frame_are_each_heard_once() {
    let crowd = vec![START.replace('}', r#","frames":30}"#); 20_000];
    let crowd: Vec<_> = crowd.iter().map(String::as_str).collect();
    let journal = "{\"call\":\"settings\",\"calls_per_frame\":2000}\n".to_owned() + &rollback(&crowd, &crowd);
    let heard = counts(&journal, Policy::Reconcile);
    assert_eq!((heard.peak_starts, heard.is_clean()), (20_000, true));
}
