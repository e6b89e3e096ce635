//! The lines that the sound path reports.

use lux_audio_sim::ledger::{Key, Policy};
use lux_audio_sim::sound_path::{CueGate, PathSettings, SoundEvent, SoundPath};
use lux_audio_sim::{Bus, CueName, CueRequest, Ducking, DuckingRow};
use lux_core::{Frame, SheetType, Side, StepKind};
use serde_json::json;

use crate::host::Tool::{Mute, Rollback};
use crate::host::{A, LOOP, MISSING, SHORT, player, request, script, start, stop};

#[test]
fn the_gate_is_the_first_of_refused_muted_and_failed() {
    let script = script([start(1, MISSING), start(3, MISSING)]).tool(2, Mute(true)).tool(4, Rollback(1));
    let heard = script.run(Policy::MuteHidden);
    assert_eq!(heard.gates(), [(1, CueGate::Failed), (3, CueGate::Muted), (3, CueGate::Suppressed)]);
    let layers: Vec<_> = heard.cues().map(|(_, line)| line.reason.unwrap().to_string()).collect();
    assert!(
        layers.iter().zip(["content:", "mute:", "gate:"]).all(|(reason, layer)| reason.starts_with(layer))
    );
    assert!(heard.cues().all(|(_, line)| line.handle.is_none() && line.late.is_none()));
}

#[test]
fn a_start_has_a_handle_and_its_lateness_and_no_reason() {
    let heard = script([start(10, A).learnt_before(13)]).reconciled();
    let (tick, line) = heard.cues().next().unwrap();
    assert_eq!((tick, line.frame, line.step), (13, Frame(10), StepKind::Resimulated));
    // 38 is the first draw of C `rand` from seed 0.
    let fields = json!({"side": "p1", "family": "move", "sheet": "cmn", "cue": A, "gate": "submitted", "handle": 38, "late": 3});
    assert_eq!(serde_json::to_value(line).unwrap(), fields);
}

#[test]
fn a_stop_is_one_line_with_its_step_and_a_finish_has_none() {
    let heard = script([start(1, LOOP), start(1, SHORT), stop(5, LOOP)]).reconciled();
    let ends: Vec<_> = heard.events[2..]
        .iter()
        .map(|(tick, event)| match event {
            SoundEvent::VoiceEnd(end) => (*tick, end.step),
            other => panic!("{other:?}"),
        })
        .collect();
    assert_eq!(ends, [(2, None), (5, Some((Frame(5), StepKind::Live)))]);
}

#[test]
fn a_cue_on_a_lowered_bus_is_ducked_and_still_starts() {
    let row =
        DuckingRow { source: Bus::SeReal, target: Bus::SeReal, send: 0.5, fade_in: 0, hold: 9, fade_out: 0 };
    let mut path = SoundPath::new(player(), PathSettings::default()).unwrap();
    path.player_mut().ducking = Ducking::new(&[row]).unwrap();
    let mut lines = Vec::new();
    let mut sink = |event| {
        lines.extend(if let SoundEvent::Cue(line) = event { Some((line.gate, line.late)) } else { None })
    };
    path.begin_step(Frame(500), StepKind::Live, Frame(500), &mut sink);
    path.start(request(A), &mut sink);
    path.start(request(A), &mut sink);
    assert_eq!(lines, [(CueGate::Submitted, Some(0)), (CueGate::Ducked, Some(0))]);
}

#[test]
fn confirming_a_frame_plays_its_deferred_cues() {
    let settings = PathSettings { policy: Policy::Confirmed, window: 7, ..PathSettings::default() };
    let mut path = SoundPath::new(player(), settings).unwrap();
    path.begin_step(Frame(0), StepKind::Live, Frame(0), &mut |_| {});
    path.start(request(A), &mut |_| {});
    path.end_step(&mut |_| {});
    assert_eq!(path.player().voices().len(), 0);
    path.confirm(Frame(0), &mut |_| {});
    assert_eq!(path.player().voices().len(), 1);
}

#[test]
fn a_key_gives_back_the_side_sheet_and_cue_that_it_was_made_of() {
    for side in [Some(Side::P1), Some(Side::P2), None] {
        let asked = CueRequest { side, sheet: SheetType::PlayerTwoOption, ..request(A) };
        assert_eq!(CueName::of(Key::from(asked)), CueName { side, sheet: Some(asked.sheet), cue: asked.cue });
    }
}
