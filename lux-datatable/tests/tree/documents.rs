use std::collections::BTreeMap;

use lux_datatable::{DataTable, Loss, MAX_DEPTH, MAX_DOCUMENT_BRANCHES, MAX_DOCUMENT_VALUES, Node};
use serde::Deserialize;
use serde::de::value::{BytesDeserializer, Error, F64Deserializer};
use serde_json::{Deserializer, json};

use crate::{node, path, text};

fn parse(json: &str) -> Result<DataTable, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

#[test]
fn a_document_keeps_its_order_and_spelling_and_whole_numbers_have_no_point() {
    let table =
        parse(r#"{"z": 3.0, "A": [-0.0, 0.1, -7, 1e15, 9223372036854775808, null], "m": {"é": "x"}}"#);
    let expected = r#"{"z":3,"A":[0,0.1,-7,1000000000000000,9.223372036854776e+18,null],"m":{"é":"x"}}"#;
    assert_eq!(text(&table.unwrap()), expected);
}

#[test]
fn a_repeated_key_overwrites_and_a_long_integer_rounds_and_both_are_reported() {
    let json = r#"{"r": [{"Rule": {"a": 1}, "id": 9007199254740993, "RULE": {"b": 9007199254740992}}]}"#;
    let mut losses = Vec::new();
    let report = |path: &_, loss| losses.push((Clone::clone(path), loss));
    let table = DataTable::deserialize_reporting(&mut Deserializer::from_str(json), report).unwrap();
    assert_eq!(text(&table), r#"{"r":[{"RULE":{"b":9007199254740992},"id":9007199254740992}]}"#);
    assert_eq!(losses, [(path("r[0].id"), Loss::Rounded), (path("r[0].Rule"), Loss::Overwritten)]);
}

#[test]
fn merging_keeps_the_entries_of_both_spellings() {
    let mut json = Deserializer::from_str(r#"{"Rule": {"a": 1, "b": 1}, "rule": {"B": 2}}"#);
    assert_eq!(text(&DataTable::deserialize_merging(&mut json).unwrap()), r#"{"rule":{"a":1,"B":2}}"#);
}

#[test]
fn a_document_must_be_an_object() {
    assert!(parse("[1]").unwrap_err().contains("expected an object of settings"));
}

#[test]
fn nan_in_a_document_is_refused() {
    let error = Node::deserialize(F64Deserializer::<Error>::new(f64::NAN)).unwrap_err();
    assert!(error.to_string().contains("use a finite number"));
}

#[test]
fn a_document_past_the_depth_limit_is_refused() {
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let nested = |depth: usize| {
            parse(&format!(r#"{{"a":{}1{}}}"#, open.repeat(depth - 1), close.repeat(depth - 1)))
        };
        assert!(nested(MAX_DEPTH).is_ok());
        assert!(nested(MAX_DEPTH + 1).unwrap_err().contains("limit of 64 levels"));
        assert!(nested(1_000_000).unwrap_err().contains("limit of 64 levels"));
    }
}

#[test]
fn a_document_with_too_many_values_is_refused() {
    let rows = |row: &str, count| parse(&format!(r#"{{"a":[{}]}}"#, vec![row; count].join(",")));
    assert!(rows("0", MAX_DOCUMENT_VALUES - 1).is_ok());
    assert!(rows("0", MAX_DOCUMENT_VALUES).unwrap_err().contains("more values than the limit of 524288"));
    assert!(
        rows("[]", MAX_DOCUMENT_BRANCHES)
            .unwrap_err()
            .contains("objects and arrays than the limit of 131072")
    );
}

#[derive(Debug, PartialEq, Deserialize)]
enum Cpu {
    Stand,
    Level(u8),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Seconds(f32);

#[derive(Debug, PartialEq, Deserialize)]
struct Row<'a> {
    name: &'a str,
    cpus: Vec<Cpu>,
    time: Option<Seconds>,
    unset: Option<bool>,
    flags: BTreeMap<String, bool>,
}

#[test]
fn a_node_reads_as_a_rust_value_whatever_the_case_of_its_keys() {
    let row = node(json!({
        "NAME": "Ivy", "Cpus": ["Stand", { "level": 3.0 }], "time": 0.5, "unset": null, "flags": { "On": true }, "other": [],
    }));
    let (cpus, flags) = (vec![Cpu::Stand, Cpu::Level(3)], [("On".into(), true)].into());
    assert_eq!(row.to_typed(), Ok(Row { name: "Ivy", cpus, time: Some(Seconds(0.5)), unset: None, flags }));
}

#[test]
fn a_node_of_another_type_is_no_such_value() {
    assert!(node(json!("stand")).to_typed::<Cpu>().is_err());
    assert!(node(json!({ "Level": 1, "Stand": null })).to_typed::<Cpu>().is_err());
    assert!(node(json!(3)).to_typed::<Row>().unwrap_err().to_string().contains("invalid type: integer `3`"));
}

#[test]
fn data_that_no_node_can_hold_is_refused_with_what_one_can() {
    let error = Node::deserialize(BytesDeserializer::<Error>::new(b"raw")).unwrap_err();
    assert!(error.to_string().contains("expected a number, text"), "{error}");
}
