//! Random late and wrong cues, loops and stops, skips and rewinds.

use std::collections::{BTreeMap, BTreeSet};

use lux_audio_sim::audit::{Counts, EndReason};
use lux_audio_sim::ledger::{Deferred, Key, Playback, Policy, StopBy};
use lux_audio_sim::sound_path::{CueGate, Knowledge, SoundEvent};
use lux_core::{Frame, StepKind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::hook::{HANDLED, LINE, SOUND, ledger};
use crate::host::{A, Entry, LONG, LOOP, MISSING, OTHER_LOOP, Outcome, SHORT, Script, Tool, script};

/// Cues that outlast any correction, even one that a rewind puts off.
const LASTING: &[u32] = &[LONG, LONG, LOOP, LOOP, OTHER_LOOP];
const ANY: &[u32] = &[A, SHORT, SHORT, LONG, LOOP, OTHER_LOOP, MISSING];

/// A request that is true, late, wrong, or wrong until it proves to be a few frames off.
fn entries(cues: &'static [u32]) -> impl Strategy<Value = Vec<Entry>> {
    let parts = (8..70_u32, select(cues), prop::bool::weighted(0.65), 0..5, 1..=7_u32, 0..=8_u32);
    parts.prop_map(|(frame, cue, is_start, kind, delay, shift)| {
        let (entry, known) = (Entry { frame, cue, is_start, learnt: 0, retracted: None }, frame + delay);
        let moved = Entry { frame: (frame + shift - 4).max(known - 7), ..entry };
        match kind {
            0 => vec![entry],
            1 => vec![entry.learnt_before(known)],
            2 => vec![entry.retracted_before(known)],
            3 => vec![entry.retracted_before(known), moved.learnt_before(known)],
            _ => vec![entry.learnt_before(known).retracted_before(frame + 7)],
        }
    })
}

fn scripts(cues: &'static [u32], with_mute: bool) -> impl Strategy<Value = Script> {
    let tool = prop_oneof![
        6 => (1..=7_u32).prop_map(Tool::Rollback),
        1 => (1..20_u32).prop_map(Tool::Skip),
        1 => (1..15_u32).prop_map(Tool::Rewind),
        1 => any::<bool>().prop_map(move |on| Tool::Mute(on && with_mute)),
    ];
    (vec(entries(cues), 0..40), vec((0..70_u32, tool), 0..12)).prop_map(|(entries, tools)| Script {
        tools,
        frames: 250,
        ..script(entries.concat())
    })
}

/// Of two equal cues on a frame, a wrong one that has ended is beyond recall.
fn without_twins(mut script: Script) -> Script {
    let mut seen = BTreeSet::new();
    script.entries.retain(|entry| !entry.is_start || seen.insert((entry.frame, entry.cue)));
    script
}

/// The audit as its table reads, with the whole run in memory.
fn plain_audit(script: &Script, heard: &Outcome) -> Counts {
    struct Voice {
        group: (u32, u32),
        began: usize,
        end: Option<(EndReason, usize)>,
    }
    let (mut voices, mut excused, mut starts) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
    let mut counts = Counts::default();
    for (at, &(tick, event)) in heard.events.iter().enumerate() {
        match event {
            SoundEvent::VoiceEnd(end) => {
                _ = voices
                    .entry(end.logical)
                    .and_modify(|voice: &mut Voice| voice.end = Some((end.reason, at)))
            }
            SoundEvent::Cue(line) => {
                let group = (line.request.cue.0, line.frame.0);
                if let Some(late) = line.late {
                    voices.insert(line.logical, Voice { group, began: at, end: None });
                    counts.max_late = counts.max_late.max(late);
                    *starts.entry(tick).or_insert(0) += 1;
                } else if line.gate == CueGate::Muted {
                    excused.push(group);
                } else if line.handle.is_some() {
                    voices.get_mut(&line.logical).unwrap().group = group;
                }
            }
        }
    }
    counts.peak_starts = starts.into_values().max().unwrap_or(0);
    let truth: Vec<_> = (0..heard.frames).flat_map(|frame| script.truth(frame)).collect();
    let wanted =
        |group| truth.iter().filter(|entry| entry.is_start && (entry.cue, entry.frame) == group).count();
    let (cancelled, kept): (Vec<_>, Vec<_>) =
        voices.values().partition(|voice| matches!(voice.end, Some((EndReason::Cancelled, _))));
    counts.cancelled = cancelled.len() as u64;
    for voice in &kept {
        let stopped_before =
            |other: &Voice, at| matches!(other.end, Some((EndReason::Stopped, end)) if end < at);
        let earlier = kept.iter().filter(|other| {
            other.group == voice.group && other.began < voice.began && !stopped_before(other, voice.began)
        });
        match wanted(voice.group) {
            0 if stopped_before(voice, usize::MAX) => counts.cancelled += 1,
            0 => counts.ghost += 1,
            wanted => counts.doubled += u64::from(earlier.count() >= wanted),
        }
        let ends_in_stop =
            truth.iter().rfind(|entry| entry.cue == voice.group.0).is_some_and(|last| !last.is_start);
        counts.orphaned += u64::from(voice.end.is_none() && voice.group.0 >= LOOP && ends_in_stop);
    }
    let groups: BTreeMap<_, _> =
        truth.iter().map(|entry| (entry.cue, entry.frame)).map(|group| (group, wanted(group))).collect();
    for (group, wanted) in
        groups.into_iter().filter(|(group, _)| !excused.contains(group) && !heard.skipped.contains(&group.1))
    {
        counts.lost += wanted.saturating_sub(kept.iter().filter(|voice| voice.group == group).count()) as u64;
    }
    counts
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reconcile_leaves_no_fault_and_a_loop_plays_just_if_its_last_request_is_a_start(script in scripts(LASTING, false).prop_map(without_twins)) {
        let heard = script.reconciled();
        prop_assert!(heard.counts.is_clean(), "{:?}", heard.findings);
        for cue in [LOOP, OTHER_LOOP] {
            let last = (0..heard.frames).flat_map(|frame| script.truth(frame)).filter(|entry| entry.cue == cue).last();
            let playing = heard.playing.iter().filter(|&&playing| playing == cue).count();
            prop_assert_eq!(playing, usize::from(last.is_some_and(|last| last.is_start)));
        }
    }

    #[test]
    fn short_muted_and_missing_cues_leave_reconcile_with_ghosts_at_worst(script in scripts(ANY, true).prop_map(without_twins)) {
        let heard = script.reconciled();
        prop_assert!(Counts { ghost: 0, ..heard.counts }.is_clean(), "{:?}", heard.findings);
    }

    #[test]
    fn with_a_hooks_knowledge_reconcile_doubles_and_orphans_nothing(
        script in scripts(ANY, true).prop_map(without_twins),
        stop_by in select(&StopBy::ALL[..]),
    ) {
        let heard = Script { knowledge: Knowledge::Hook(stop_by), ..script }.reconciled();
        prop_assert_eq!((heard.counts.doubled, heard.counts.orphaned), (0, 0), "{:?}", heard.findings);
    }

    #[test]
    fn confirmed_plays_exactly_the_true_cues(script in scripts(ANY, false)) {
        let heard: Vec<_> = script.run(Policy::Confirmed).starts().iter().map(|&(cue, frame, _)| (cue, frame)).collect();
        let truth = (0..script.frames).flat_map(|frame| script.truth(frame)).filter(|entry| entry.is_start);
        prop_assert_eq!(heard, truth.map(|entry| (entry.cue, entry.frame)).collect::<Vec<_>>());
    }

    #[test]
    fn the_streaming_audit_agrees_with_a_plain_one(script in scripts(ANY, true), policy in select(&Policy::ALL[..])) {
        let heard = script.run(policy);
        prop_assert_eq!(heard.counts, plain_audit(&script, &heard));
    }

    #[test]
    fn no_order_of_calls_panics_or_keeps_the_drain_going(
        policy in select(&Policy::ALL[..]),
        calls in vec((0..12, prop_oneof![9 => 0..20_u32, 1 => u32::MAX - 1..], 0..4_usize, 0..3_usize), 0..300),
    ) {
        let mut ledger = ledger(policy);
        let mut handle = ledger.start(SOUND, 0, Playback::Unknown).handle;
        for (call, frame, four, three) in calls {
            let key = [SOUND, LINE, HANDLED, Key { id: 1, ..LINE }][four];
            match call {
                0 | 1 => ledger.begin_step(Frame(frame), StepKind::ALL[four]),
                2 => ledger.end_step(),
                3..=5 => handle = ledger.start(key, 0, [Playback::Unknown, Playback::OneShot, Playback::Loop][three]).handle,
                6 => _ = if three == 0 { ledger.stop_all(0) } else { ledger.stop(key) },
                7 => ledger.confirm(Frame(frame)),
                8 => if three == 0 { ledger.finished(handle) } else { ledger.bind(handle, frame) },
                9 => _ = ledger.poll(),
                10 if frame < 2 => ledger.reset([Deferred::Flush, Deferred::Drop][four % 2], |_| {}),
                _ => prop_assert!(ledger.drain().take(1000).count() < 1000),
            }
        }
    }
}
