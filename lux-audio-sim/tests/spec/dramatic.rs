use lux_audio_sim::DramaticTrigger::{self, *};
use lux_audio_sim::{
    DramaticEvent, DramaticLine, DramaticVoice, Persona, PersonaError, PersonaId, PersonaLines,
};
use lux_core::{CueId, Side};
use proptest::prelude::*;
use serde_json::json;

use crate::seeded;

fn line(trigger: DramaticTrigger, cue: u32) -> DramaticLine {
    DramaticLine { frames: 5, ..DramaticLine::new(trigger, CueId(cue)) }
}

fn persona(lines: &[DramaticLine]) -> Persona {
    Persona { id: PersonaId(1), lines: lines.to_vec().try_into().unwrap() }
}

fn event(trigger: DramaticTrigger) -> DramaticEvent {
    DramaticEvent::new(trigger, Some(Side::P1), 0)
}

/// The frame and cue of each line that is spoken, given events by frame.
fn spoken(lines: &[DramaticLine], events: &[(u32, DramaticEvent)]) -> Vec<(u32, u32)> {
    let (persona, mut voice) = (persona(lines), DramaticVoice::default());
    let run_frame = |frame| {
        for (_, event) in events.iter().filter(|(at, _)| *at == frame) {
            voice.notify(&persona, *event);
        }
        Some((frame, voice.step(&persona)?.cue.0))
    };
    (0..200).filter_map(run_frame).collect()
}

#[test]
fn the_persona_is_the_left_sides_then_the_rights_and_none_with_an_assistor() {
    assert_eq!(PersonaId::resolve(true, Some(3), Some(4)), None);
    assert_eq!(PersonaId::resolve(false, Some(0), Some(4)), Some(PersonaId(0)));
    assert_eq!(PersonaId::resolve(false, None, Some(4)), Some(PersonaId(4)));
    assert_eq!(PersonaId::resolve(false, Some(-1), Some(4)), Some(PersonaId(4)));
    assert_eq!(PersonaId::resolve(false, None, Some(-1)), None);
}

#[test]
fn the_seventeen_triggers_have_the_games_values() {
    let names = "reply battle_start battle_time player_life player_win reversal_edge reversal_edge_start \
        reversal_edge_move reversal_edge_win critical_edge soul_charge change_mood change_motion \
        critical_edge_hit mission_battle_start_count mission_player_win mission_critical_edge";
    let by_value: Vec<_> =
        (0..20).filter_map(DramaticTrigger::from_index).map(DramaticTrigger::name).collect();
    assert_eq!(by_value.join(" "), names);
}

#[test]
fn each_trigger_sets_off_its_own_line_alone() {
    let triggers = &DramaticTrigger::ALL[1..];
    let lines: Vec<_> = triggers
        .iter()
        .map(|&trigger| DramaticLine { threshold: Some(0), ..line(trigger, trigger as u32) })
        .collect();
    for &trigger in triggers {
        assert_eq!(spoken(&lines, &[(3, event(trigger))]), [(3, trigger as u32)]);
    }
}

#[test]
fn a_line_for_one_player_ignores_the_other_but_hears_the_whole_battle() {
    let lines = [DramaticLine { player: Some(Side::P2), limit: 0, ..line(SoulCharge, 1) }];
    let by = |side| DramaticEvent::new(SoulCharge, side, 0);
    let events = [(0, by(Some(Side::P1))), (10, by(Some(Side::P2))), (20, by(None))];
    assert_eq!(spoken(&lines, &events), [(10, 1), (20, 1)]);
}

#[test]
fn a_gauges_line_plays_when_the_gauge_falls_past_its_threshold() {
    let lines = [BattleTime, PlayerLife].map(|trigger| DramaticLine {
        threshold: Some(30),
        limit: 0,
        ..line(trigger, trigger as u32)
    });
    let time =
        [(0, 32, 31), (10, 31, 30), (20, 30, 29)].map(|(at, from, to)| (at, DramaticEvent::time(from, to)));
    assert_eq!(spoken(&lines, &time), [(10, 2)]);
    let life = [(0, 90, 10), (10, 10, 0), (20, 0, 240), (30, 240, 30)];
    let life = life.map(|(at, from, to)| (at, DramaticEvent::life(Side::P1, from, to)));
    assert_eq!(spoken(&lines, &life), [(0, 3), (30, 3)]);
}

#[test]
fn any_other_threshold_must_equal_the_events_value() {
    let lines = [DramaticLine { threshold: Some(2), limit: 0, ..line(PlayerWin, 1) }];
    let wins = [1, 2, 3].map(|wins| (wins as u32 * 10, DramaticEvent::new(PlayerWin, Some(Side::P1), wins)));
    assert_eq!(spoken(&lines, &wins), [(20, 1)]);
}

#[test]
fn a_line_waits_out_its_delay_which_a_second_trigger_does_not_restart() {
    let lines = [DramaticLine { delay: 7, limit: 0, ..line(CriticalEdge, 1) }];
    assert_eq!(spoken(&lines, &[(2, event(CriticalEdge)), (5, event(CriticalEdge))]), [(9, 1)]);
}

#[test]
fn one_line_holds_the_channel_at_a_time_and_the_highest_priority_goes_first() {
    let lines = [(BattleStart, 1, 0), (BattleStart, 2, 1), (BattleStart, 3, 0), (SoulCharge, 4, 9)]
        .map(|(trigger, cue, priority)| DramaticLine { priority, ..line(trigger, cue) });
    let events = [(0, event(BattleStart)), (1, event(SoulCharge))];
    assert_eq!(spoken(&lines, &events), [(0, 2), (5, 4), (10, 1), (15, 3)]);
}

#[test]
fn a_reply_is_set_off_by_the_end_of_the_line_that_it_follows_and_by_nothing_else() {
    let reply =
        |cue, follows, delay| DramaticLine { follows: Some(CueId(follows)), delay, ..line(Reply, cue) };
    let lines = [reply(3, 2, 4), reply(2, 1, 0), line(BattleStart, 1)];
    assert_eq!(spoken(&lines, &[(0, event(Reply)), (10, event(BattleStart))]), [(10, 1), (15, 2), (24, 3)]);
}

#[test]
fn a_line_plays_up_to_its_limit_and_without_end_at_a_limit_of_zero() {
    let events = [0, 10, 20, 30].map(|frame| (frame, event(ChangeMood)));
    let plays = |limit| spoken(&[DramaticLine { limit, ..line(ChangeMood, 1) }], &events).len();
    assert_eq!([1, 3, 0].map(plays), [1, 3, 4]);
}

#[test]
fn a_line_without_a_limit_leaves_no_trace_in_the_state() {
    let persona = persona(&[DramaticLine { limit: 0, delay: 3, ..line(ChangeMood, 1) }]);
    let mut voice = DramaticVoice::default();
    assert!(voice.notify(&persona, event(ChangeMood)));
    assert_eq!((0..20).filter_map(|_| voice.step(&persona)).count(), 1);
    assert_eq!(voice, DramaticVoice::default());
    assert!(size_of::<DramaticVoice>() <= 108);
}

#[test]
fn a_persona_whose_lines_could_never_play_is_refused() {
    let refusal = |lines: &[DramaticLine]| PersonaLines::try_from(lines.to_vec()).err();
    let start = line(BattleStart, 1);
    assert_eq!(refusal(&[start; 32]), None);
    assert_eq!(refusal(&[start; 33]), Some(PersonaError::TooManyLines(33)));
    assert!(matches!(refusal(&[line(PlayerLife, 1)]), Some(PersonaError::NoThreshold(_))));
    let echo = DramaticLine { follows: Some(CueId(2)), ..line(Reply, 2) };
    assert_eq!(refusal(&[start, echo]), Some(PersonaError::NothingToFollow(CueId(2))));
    let stray = DramaticLine { follows: Some(CueId(1)), ..line(SoulCharge, 2) };
    assert_eq!(refusal(&[start, stray]), Some(PersonaError::UnusedField(stray, "follows")));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_dramatic_state_from_anywhere_falls_silent(waiting: u32, speaker: u8, plays: [u8; 32], count in 0usize..=32) {
        let speaking = json!({ "line": speaker, "frames_left": 3 });
        let state = json!({ "waiting": waiting, "speaking": speaking, "delays": vec![2; 32], "plays": plays });
        let mut voice: DramaticVoice = serde_json::from_value(state).unwrap();
        let persona = persona(&vec![line(BattleStart, 1); count]);
        prop_assert!((0..400).filter_map(|_| voice.step(&persona)).count() <= count);
    }
}
