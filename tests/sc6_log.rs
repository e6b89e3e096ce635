//! `lux audit` on the log of sc6-rollback. The lines are built here, in the form that its source prints.

mod common;

use common::{Folder, Run, utf16};
use serde_json::{Value, json};

type Call = (u32, [u32; 3]);

const SWING: Call = (0x28, [1, 0x77, 0]);
const HUM: Call = (0x28, [1, 0x49, 0]);
const HUM_STOP: Call = (0x30, [1, 0x49, 0]);
const SPARK: Call = (0x08, [0, 0x80F, 1]);
const SPARK_STOP: Call = (0x10, [0x80F, 1, 0]);
const VOICE: Call = (0x38, [1, 0x14, 0]);

/// A line about a frame that is confirmed 6 steps later.
fn line(frame: u32, (slot, words): Call, kind: &str) -> String {
    let pay: String = words.iter().map(|word| format!("{:08x}", word.swap_bytes())).collect();
    format!(
        "RBLSNTR b=1 f={frame} slot=+0x{slot:03x} {kind} lt=6 ps=C z=0 tail=0 r8=- r9=- pay={pay:0<144}\n"
    )
}

fn missed(frame: u32, call: Call) -> String {
    line(frame, call, &format!("k=F i=0 n=1 fwd=0 pass_s={}", frame + 6))
}

fn guessed(frame: u32, call: Call) -> String {
    line(frame, call, &format!("k=D i=0 n=1 fwd=1 pass_s={frame}"))
}

fn live(frame: u32, call: Call) -> String {
    line(frame, call, &format!("k=F i=0 n=1 fwd=1 pass_s={frame}")) + &guessed(frame, call)
}

fn mended(frame: u32, call: Call, why: &str) -> String {
    missed(frame, call) + &line(frame, call, &format!("k=L i=0 n=1 why={why}"))
}

fn audit(log: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    folder.write("sc6rb.log", log);
    folder.lux(["audit", "sc6rb.log", "--json"])
}

/// The faults of the row `as-heard` that are not 0. Its exit status must agree.
#[track_caller]
fn faults(lines: &[String]) -> Value {
    let run =
        audit(format!("sc6rb 0.36.1\nCFG RBLSNTR slots=all\n{}RBLSNTRSUM b=1 lines=9\n", lines.concat()));
    let mut row = run.json(run.code).pop().unwrap_or_else(|| panic!("{run:?}"));
    assert_eq!(row["policy"], "as-heard");
    let faults = ["doubled", "lost", "ghost", "orphaned", "silenced", "cut", "stale"];
    row.as_object_mut().unwrap().retain(|name, count| faults.contains(&name.as_str()) && *count != 0);
    assert_eq!(run.code, i32::from(row != json!({})));
    row
}

#[test]
fn a_reversal_edge_that_only_a_rollback_ran_is_lost_unless_it_is_sent_late() {
    let edge = |each: fn(u32, Call) -> String| {
        faults(&[each(100, SPARK), each(100, SWING), each(104, VOICE), live(130, SPARK_STOP)])
    };
    assert_eq!(edge(missed)["lost"], 3);
    assert_eq!(edge(|frame, call| mended(frame, call, "held"))["lost"], 3);
    assert_eq!(edge(|frame, call| mended(frame, call, "late")), json!({}));
    assert_eq!(edge(live), json!({}));
}

#[test]
fn a_missed_stop_orphans_a_loop_or_a_spark_unless_it_is_sent_late() {
    for (start, stop) in [(HUM, HUM_STOP), (SPARK, SPARK_STOP)] {
        assert_eq!(faults(&[live(100, start), missed(130, stop)]), json!({ "orphaned": 1 }));
        assert_eq!(faults(&[live(100, start), mended(130, stop, "stoplive")]), json!({}));
    }
}

#[test]
fn a_call_that_the_truth_lacks_is_a_ghost_and_one_that_came_a_frame_off_is_not() {
    assert_eq!(faults(&[guessed(100, SWING)]), json!({ "ghost": 1 }));
    assert_eq!(faults(&[guessed(100, SWING), mended(101, SWING, "near")]), json!({}));
}

#[test]
fn a_call_that_is_sent_again_is_doubled() {
    assert_eq!(faults(&[guessed(100, SWING), mended(100, SWING, "late")]), json!({ "doubled": 1 }));
}

#[test]
fn a_value_that_is_missed_is_stale() {
    let glow = |value: f32| (0x120, [0, 3, value.to_bits()]);
    assert_eq!(faults(&[live(90, glow(1.0)), missed(100, glow(0.0))]), json!({ "stale": 1 }));
    assert_eq!(faults(&[live(90, glow(1.0)), mended(100, glow(0.0), "late")]), json!({}));
}

#[test]
fn a_stop_that_the_mod_makes_up_is_heard() {
    let injected = "RBPRESINJ b=1 s=120 f=120 pass=live ow=1 id=0x77 late_f=100 ok=1\n".into();
    assert_eq!(faults(&[mended(100, SWING, "late"), injected, live(120, SWING)]), json!({ "cut": 1 }));
}

#[test]
fn battles_are_judged_apart_however_far_their_frames_are() {
    let second = missed(50, SWING).replace("b=1", "b=2");
    assert_eq!(faults(&[live(100, HUM), live(4_000_000, SWING), second]), json!({ "lost": 1 }));
}

#[test]
fn a_frame_that_the_log_has_in_part_is_not_judged() {
    let run =
        audit(missed(100, SWING) + "RBLSNTROVER b=1 f=100 over=2 (calls of this frame: not written; lt=6)");
    assert!(run.code == 0 && run.stderr.contains("only in part"), "{run:?}");
}

#[test]
fn the_log_may_be_saved_in_any_way_and_have_any_other_lines() {
    let calls = missed(100, SWING) + &live(101, (0x0a0, [9; 3]));
    let plain = audit(&calls).json(1);
    assert_eq!(audit(utf16(&calls.replace("RBLSNTR", "[12:00:01.5] RBLSNTR"))).json(1), plain);
    assert_eq!(audit([b"start\nC:\\Jos\xe9\n", calls.as_bytes()].concat()).json(1), plain);
}

#[test]
fn a_log_without_the_trace_or_with_a_torn_line_is_refused() {
    audit("sc6rb 0.36.1\nRBPRES b=1 late=0\n").assert_refused(&["rb_lsn_trace"]);
    audit(format!("sc6rb\n{}", &missed(100, SWING)[..60])).assert_refused(&["sc6rb.log:2", "cut short"]);
}
