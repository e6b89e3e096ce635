use lux_trace::{BoneId, NameError, Tag, TrailKind};

#[test]
fn bones_parse_by_name_or_number() {
    let texts = ["NONE", "kubi", "TE-R", "te_l", "KOSHI", "TSUMASAKI_L", "WEAPON1", "weapon9", "88", "0x18"];
    assert_eq!(texts.map(|text| text.parse::<BoneId>().unwrap().0), [0, 5, 10, 14, 15, 23, 24, 32, 88, 24]);
    assert_eq!([BoneId(24), BoneId(33)].map(|bone| bone.to_string()), ["WEAPON1", "33"]);
}

#[test]
fn parts_parse_by_name_or_number() {
    let texts = ["none", "ARMS9", "tail", "TE_R", "MOMO_R", "ASHI_L", "AUO1", "AUO8", "SP_01", "SP_09", "63"];
    assert_eq!(
        texts.map(|text| Tag::parse_number(text).unwrap()),
        [0, 9, 10, 15, 20, 25, 28, 35, 39, 47, 63]
    );
}

#[test]
fn kinds_parse_by_name_or_number() {
    let texts = [
        "none",
        "TRC_KIND_THUNDER",
        "psmoke",
        "PBURN_L",
        "paura-l",
        "LIGHTSABER",
        "NORMAL_M",
        "CE_01",
        "SP_04",
        "35",
    ];
    assert_eq!(
        texts.map(|text| TrailKind::parse(text).unwrap() as u8),
        [0, 5, 10, 15, 20, 25, 30, 41, 47, 35]
    );
}

#[test]
fn a_slip_in_a_name_suggests_the_nearest() {
    assert!("WEPON1".parse::<BoneId>().unwrap_err().to_string().contains("did you mean `WEAPON1`"));
}

#[test]
fn a_number_out_of_range_is_refused() {
    assert!(matches!("256".parse::<BoneId>(), Err(NameError::Number { last: 255, .. })));
    assert!(matches!(TrailKind::parse("48"), Err(NameError::Number { last: 47, .. })));
    assert!(matches!(Tag::parse_number("-1"), Err(NameError::Number { .. })));
}
