use lux_datatable::{DataTablePath, Key, Kind, MAX_DEPTH, Node, PathError, PathProblem, Step};
use proptest::prelude::*;
use serde_json::json;

use crate::{node, path, seeded, table, text};

#[test]
fn the_text_form_is_keys_with_dots_and_rows_in_brackets() {
    let built = DataTablePath::new().append_string("PlayerRight").append_int(12).append_string("Gauge");
    assert_eq!(path("PlayerRight[12].Gauge"), built);
    assert_eq!(built.to_string(), "PlayerRight[12].Gauge");
    assert_eq!(text(&built), r#""PlayerRight[12].Gauge""#);
    assert_eq!(path("playerright[ 0xC ].GAUGE"), built);
    assert_eq!(path(""), DataTablePath::new());
}

#[test]
fn a_path_debugs_as_its_text() {
    assert_eq!(format!("{:?}", path("PlayerLeft[0].Gauge")), "`PlayerLeft[0].Gauge`");
}

#[test]
fn a_key_with_a_dot_or_a_bracket_is_quoted() {
    let built = DataTablePath::new().append_string("a").append_string(r#"v1.2 "\"#).append_string("");
    assert_eq!(built.to_string(), r#"a["v1.2 \"\\"][""]"#);
    assert_eq!(path(r#"a["v1.2 \"\\"][""]"#), built);
}

#[test]
fn a_bad_path_says_which_step_is_wrong_and_how() {
    for (text, column, problem) in [
        (".a", 1, PathProblem::MissingKey),
        ("é.", 2, PathProblem::MissingKey),
        ("a..b", 2, PathProblem::MissingKey),
        ("a[0]b", 5, PathProblem::MissingSeparator),
        ("a]", 2, PathProblem::MissingSeparator),
        ("a[0", 2, PathProblem::Unclosed),
        (r#"a["b"#, 2, PathProblem::Unclosed),
        (r#"a["b"c]"#, 2, PathProblem::Unclosed),
        ("a[]", 2, PathProblem::BadIndex),
        ("ab[-1]", 3, PathProblem::BadIndex),
        ("a[99999999999999999999]", 2, PathProblem::BadIndex),
    ] {
        let error = PathError { column, problem };
        assert_eq!(text.parse::<DataTablePath>(), Err(error), "{text}");
        assert_eq!(table(json!({})).lookup(text), Err(error), "{text}");
    }
}

#[test]
fn a_path_past_the_depth_limit_is_refused() {
    assert_eq!(path(&"[0]".repeat(MAX_DEPTH)).steps().len(), MAX_DEPTH);
    assert_eq!(
        "[0]".repeat(MAX_DEPTH + 1).parse::<DataTablePath>().unwrap_err().problem,
        PathProblem::TooDeep
    );
}

#[test]
fn a_missing_step_resolves_to_the_null_node() {
    let table = table(json!({ "a": [1], "n": 2 }));
    for missing in ["b", "b.c[3]", "a[1]", "a.b", "n.x", "n[0]", "[0]"] {
        assert_eq!(table.resolve(&path(missing)).kind(), Kind::Null, "{missing}");
        assert_eq!(table.lookup(missing), Ok(None), "{missing}");
    }
    assert_eq!(table.resolve(&path("a[0]")), Node::from(1));
}

#[test]
fn the_row_count_of_anything_but_an_array_is_minus_one() {
    let table = table(json!({ "two": [1, 2], "none": [], "object": { "a": 1 }, "number": 3 }));
    let counts = ["two", "none", "object", "number", "missing"].map(|text| table.row_count(&path(text)));
    assert_eq!(counts, [2, 0, -1, -1, -1]);
}

#[test]
fn type_tags_have_the_games_numbers() {
    let nodes = [json!(null), json!("a"), json!(1), json!(true), json!([]), json!({})];
    assert_eq!(nodes.map(|json| node(json).kind() as u8), [1, 2, 3, 4, 5, 6]);
    assert_eq!(Kind::None as u8, 0);
}

#[test]
fn a_number_read_as_an_integer_rounds_half_away_from_zero_and_fails_outside_i32() {
    let read = |number: f64| Node::try_from(number).unwrap().as_i32();
    assert_eq!([2.5, -2.5, 2.49, 0.49999999999999994].map(read), [Some(3), Some(-3), Some(2), Some(0)]);
    assert_eq!([2147483647.4, -2147483648.4].map(read), [Some(i32::MAX), Some(i32::MIN)]);
    assert_eq!([2147483647.5, -2147483648.5, 1e300].map(read), [None; 3]);
}

#[test]
fn a_getter_converts_no_other_type() {
    assert_eq!(node(json!("3")).as_f64(), None);
    assert_eq!(node(json!(1)).as_bool(), None);
    assert_eq!(node(json!(true)).as_str(), None);
    assert_eq!(node(json!(1e300)).as_f32(), None);
    assert_eq!((node(json!({ "a": 1 })).rows().len(), node(json!([1])).entries().len()), (0, 0));
}

#[test]
fn reading_allocates_nothing() {
    let mut table = table(json!({ "PlayerLeft": [{ "AKeyOfMoreThanSixteenBytes": { "LifeInit": 240 } }] }));
    (0..100).for_each(|number| table.set(&path(&format!("key{number}")), number).unwrap());
    let text = "playerleft[0].akeyofmorethansixteenbytes.lifeinit";
    let (compiled, _snapshot) = (path(text), table.clone());
    table.set(&path("PlayerLeft[0].AKeyOfMoreThanSixteenBytes.LifeInit"), 1).unwrap();
    let counted = allocation_counter::measure(|| {
        assert_eq!(table.get(&compiled).and_then(Node::as_i32), Some(1));
        assert_eq!(table.lookup(text).unwrap(), Some(&table.resolve(&compiled)));
        assert_eq!(table.row_count(&compiled), -1);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn keys_that_differ_in_any_one_byte_are_told_apart_unless_it_is_the_case() {
    for length in 1..=20 {
        for place in 0..length {
            let key =
                |byte: u8| format!("{}{}{}", "x".repeat(place), byte as char, "x".repeat(length - place - 1));
            for (a, b) in (0..0x60).map(|byte| (byte, byte + 0x20)) {
                let found = node(json!({ key(a): 1 })).entry(&key(b)).is_some();
                assert_eq!(found, a.is_ascii_uppercase(), "{:?}", key(a));
            }
        }
    }
}

#[test]
fn only_ascii_letters_ignore_case() {
    // The first bytes of the last pair are 0xC2 and 0xE2: `B` and `b` with the top bit set.
    for (a, b) in [("É", "é"), ("\u{80}x", "\u{2000}"), ("a", "\0a")] {
        assert_eq!(node(json!({ a: 1 })).entry(b), None);
        assert_ne!(Key::from(a), Key::from(b));
    }
    assert!(node(json!({ "剣Éa": 1 })).entry("剣ÉA").is_some());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_path_survives_its_text_form(steps in prop::collection::vec(prop_oneof![
        r#"[a.\[\]"\\ é0]{0,4}"#.prop_map(|key| Step::Key(key.as_str().into())),
        any::<usize>().prop_map(Step::Index),
    ], 0..6)) {
        let built = DataTablePath::from(&steps[..]);
        prop_assert_eq!(path(&built.to_string()), built);
    }
}
