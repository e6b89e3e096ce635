use lux_core::names::{BadId, parse_id};
use lux_core::{Character, Gate, SheetType};

#[test]
fn names_ignore_case_and_take_a_dash_for_an_underscore() {
    assert_eq!("Replay-CLOCK".parse(), Ok(Gate::ReplayClock));
}

#[test]
fn an_unknown_name_suggests_the_nearest_and_lists_the_rest() {
    let message = "wrold".parse::<Gate>().unwrap_err().to_string();
    assert_eq!(
        message,
        "unknown gate `wrold`; did you mean `world`? Choices: world, replay_clock, actor, dilation"
    );
}

#[test]
fn ids_are_decimal_or_hex() {
    assert_eq!(["329", "0x149", " 0X149 "].map(parse_id::<u16>), [Ok(329), Ok(329), Ok(329)]);
    assert_eq!(parse_id::<i16>("-0x10"), Ok(-16));
}

#[test]
fn an_id_that_does_not_fit_is_refused() {
    assert_eq!(parse_id::<u16>("0x10000"), Err(BadId::OutOfRange("0x10000".into())));
    assert_eq!(parse_id::<u16>("14a"), Err(BadId::NotANumber("14a".into())));
}

#[test]
fn characters_go_by_name_or_id() {
    let id = |text: &str| text.parse::<Character>().unwrap().id();
    assert_eq!(["Nightmare", "0x11", "17"].map(id), [0x11; 3]);
    assert_eq!(["2B", "Seong Mi-na", "Grøh"].map(id), [0x60, 0x02, 0x62]);
}

#[test]
fn the_twelve_sheet_types_have_the_games_numbers() {
    let names = [0, 2, 4, 6, 9, 11].map(|index| SheetType::from_index(index).unwrap().name());
    assert_eq!(
        names,
        ["cmn", "back_ground", "player_one_weapon", "vo_cmn", "dramatic_voice", "player_two_option"]
    );
    assert_eq!(SheetType::from_index(12), None);
}
