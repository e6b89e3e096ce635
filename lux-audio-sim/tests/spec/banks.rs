use lux_audio_sim::{BankId, BankPath, Language, VoiceBank};
use lux_core::Standing;

fn weapon(character: &str, bank: u32) -> BankPath {
    BankPath::Weapon { character: character.parse().unwrap(), bank: BankId(bank) }
}

fn voice(character: &str, language: &str, bank: VoiceBank) -> BankPath {
    BankPath::Voice { character: character.parse().unwrap(), language: language.parse().unwrap(), bank }
}

#[test]
fn every_dlc_fighters_weapon_banks_are_in_its_own_folder() {
    for (name, id, path) in [
        ("hwang", "0x09", "DLC/13/Sound/_resource/SE/Weapon/CS_009_1.acb"),
        ("cassandra", "0x17", "DLC/06/Sound/_resource/SE/Weapon/CS_017_1.acb"),
        ("setsuka", "0x22", "DLC/11/Sound/_resource/SE/Weapon/CS_022_1.acb"),
        ("hilde", "0x28", "DLC/07/Sound/_resource/SE/Weapon/CS_028_1.acb"),
        ("amy", "0x30", "DLC/04/Sound/_resource/SE/Weapon/CS_030_1.acb"),
        ("2b", "0x60", "DLC/01/Sound/_resource/SE/Weapon/CS_060_1.acb"),
        ("haohmaru", "0x61", "DLC/09/Sound/_resource/SE/Weapon/CS_061_1.acb"),
    ] {
        assert_eq!([name, id].map(|character| weapon(character, 1).to_string()), [path; 2]);
    }
}

#[test]
fn inferno_uses_nightmares_weapon_banks() {
    assert_eq!(weapon("0x13", 0).to_string(), "Sound/_resource/SE/Weapon/CS_011_0.acb");
}

#[test]
fn any_other_weapon_bank_is_in_the_base_game_with_a_hex_type_and_a_decimal_bank() {
    assert_eq!(weapon("ivy", 12).to_string(), "Sound/_resource/SE/Weapon/CS_00B_12.acb");
    assert_eq!(weapon("0xABC", 0).to_string(), "Sound/_resource/SE/Weapon/CS_ABC_0.acb");
}

#[test]
fn a_voice_bank_goes_by_character_and_language() {
    let paths = ["ja", "en"].map(|language| voice("2b", language, VoiceBank::Option).to_string());
    assert_eq!(paths[0], "Sound/_resource/Voice/JP/Character_Voice/J_VO_CV_060_OPTION.acb");
    assert_eq!(paths[1], "Sound/_resource/Voice/US/Character_Voice/E_VO_CV_060_OPTION.acb");
}

#[test]
fn the_main_voice_bank_is_assumed_to_lack_only_the_suffix() {
    let main = voice("inferno", "jp", VoiceBank::Main);
    assert_eq!(main.to_string(), "Sound/_resource/Voice/JP/Character_Voice/J_VO_CV_013.acb");
    let standings = [main, voice("2b", "jp", VoiceBank::Option), weapon("2b", 1)].map(BankPath::standing);
    assert_eq!(standings, [Standing::Assumed, Standing::Documented, Standing::Documented]);
}

#[test]
fn a_language_goes_by_any_of_its_names() {
    assert_eq!(["JA", "jp", "j", "Japanese"].map(|name| name.parse().ok()), [Some(Language::Ja); 4]);
    assert_eq!(["en", "US", "e", "English"].map(|name| name.parse().ok()), [Some(Language::En); 4]);
    assert!("fr".parse::<Language>().unwrap_err().to_string().contains("US"));
}
