use lux_audio_sim::{Bus, Cue, CueRequest, CueSheet, Ducking, DuckingError, DuckingRow, Player, SheetTable};
use lux_core::{CueId, SheetType, Side};

use crate::sound;

const ROW: DuckingRow =
    DuckingRow { source: Bus::Vo1P, target: Bus::SeReal, send: 0.5, fade_in: 2, hold: 2, fade_out: 4 };

fn triggered(rows: &[DuckingRow]) -> Ducking {
    let mut ducking = Ducking::new(rows).unwrap();
    for row in rows {
        assert!(ducking.trigger(row.source));
    }
    ducking
}

fn levels<const TICKS: usize>(ducking: &mut Ducking) -> [f32; TICKS] {
    [(); TICKS].map(|()| {
        let level = ducking.level(ROW.target);
        ducking.end_tick();
        level
    })
}

#[test]
fn a_duck_fades_in_holds_and_fades_out_linearly_by_ticks() {
    let mut ducking = triggered(&[ROW]);
    assert_eq!(levels(&mut ducking), [1.0, 0.75, 0.5, 0.5, 0.5, 0.625, 0.75, 0.875]);
    assert_eq!((ducking.level(ROW.target), ducking.is_active()), (1.0, false));
}

#[test]
fn a_duck_without_fades_switches_at_once() {
    assert_eq!(levels(&mut triggered(&[DuckingRow { fade_in: 0, fade_out: 0, ..ROW }])), [0.5, 0.5, 1.0]);
}

#[test]
fn a_second_trigger_fades_in_from_the_level_reached() {
    let mut ducking = triggered(&[ROW]);
    levels::<6>(&mut ducking);
    ducking.trigger(ROW.source);
    assert_eq!(levels(&mut ducking), [0.75, 0.625, 0.5]);
}

#[test]
fn of_two_rows_on_one_bus_the_lower_counts() {
    let brief = DuckingRow { source: Bus::Vo2P, send: 0.25, fade_in: 0, hold: 1, fade_out: 0, ..ROW };
    assert_eq!(levels(&mut triggered(&[ROW, brief])), [0.25, 0.75, 0.5]);
}

#[test]
fn ducking_the_master_bus_lowers_every_bus() {
    let ducking = triggered(
        &[ROW, DuckingRow { target: Bus::Master, ..ROW }].map(|row| DuckingRow { fade_in: 0, ..row }),
    );
    assert_eq!([Bus::Master, Bus::Bgm, Bus::SeReal].map(|bus| ducking.gain(bus)), [0.5, 0.5, 0.25]);
}

#[test]
fn a_voice_on_the_source_bus_ducks_later_cues_on_the_target_bus() {
    let mut player = Player::new(SheetTable::default(), 0);
    player.ducking = Ducking::new(&[ROW]).unwrap();
    let hit = Cue { bus: Some(Bus::SeHit), ..Cue::one_shot(CueId(2), 9) };
    player.sheets.load(SheetType::Cmn, CueSheet::new([Cue::one_shot(CueId(1), 9), hit]).unwrap());
    for (speaker, ducked) in [(Side::P2, [false, false]), (Side::P1, [true, false])] {
        player.play(CueRequest::voice(speaker, CueId(1))).unwrap();
        player.end_tick(drop);
        assert_eq!([1, 2].map(|cue| player.play(sound(cue)).unwrap().is_ducked()), ducked);
    }
}

#[test]
fn a_send_outside_zero_to_one_and_a_repeated_pair_of_buses_are_refused() {
    for send in [-0.1, 1.5, f32::NAN] {
        assert!(matches!(Ducking::new(&[DuckingRow { send, ..ROW }]), Err(DuckingError::Send(_))));
    }
    assert_eq!(Ducking::new(&[ROW, ROW]), Err(DuckingError::Duplicate(ROW)));
}
