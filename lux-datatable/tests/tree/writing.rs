use lux_datatable::{DataTable, DataTablePath, Kind, MAX_DEPTH, Node, NotFinite, WriteError};
use serde_json::json;

use crate::{node, path, table, text};

#[test]
fn nothing_shows_in_the_table_before_its_commit() {
    let mut table = table(json!({ "Gauge": { "LifeMax": 240 } }));
    let assignment = path("Gauge").add_float_row("LifeInit", 120.0).unwrap();
    assert_eq!(text(&table), r#"{"Gauge":{"LifeMax":240}}"#);
    table.commit(&assignment).unwrap();
    assert_eq!(text(&table), r#"{"Gauge":{"LifeMax":240,"LifeInit":120}}"#);
}

#[test]
fn the_value_makers_make_their_types() {
    let made = [Node::make_int(-3), Node::make_bool(true), Node::make_enum_string("CPU_TYPE_STAND")];
    assert_eq!(text(&made), r#"[-3,true,"CPU_TYPE_STAND"]"#);
}

#[test]
fn a_float_widens_to_a_double() {
    assert_eq!(Node::make_float(0.1).unwrap().as_f64(), Some(0.10000000149011612));
}

#[test]
fn nan_and_infinity_are_refused() {
    assert_eq!(Node::make_float(f32::INFINITY), Err(NotFinite));
    assert_eq!(DataTable::new().set(&path("a"), f64::NAN), Err(WriteError::NotFinite(NotFinite)));
}

#[test]
fn a_write_creates_missing_parents() {
    let mut table = table(json!({ "unset": null }));
    table.set(&path("a[0][0].b"), "x").unwrap();
    table.set(&path("unset.c"), true).unwrap();
    assert_eq!(text(&table), r#"{"unset":{"c":true},"a":[[{"b":"x"}]]}"#);
}

#[test]
fn an_overwrite_keeps_the_place_and_takes_the_new_spelling() {
    for snapshot in [false, true] {
        let mut table = table(json!({ "Rule": { "Rounds": 3, "Endless": false } }));
        let _held = snapshot.then(|| table.clone());
        table.set(&path("rule.ROUNDS"), 5).unwrap();
        assert_eq!(text(&table), r#"{"Rule":{"ROUNDS":5,"Endless":false}}"#);
    }
}

#[test]
fn a_row_at_the_length_appends_and_a_later_one_is_refused() {
    let mut table = table(json!({ "rows": [1] }));
    table.set(&path("rows[1]"), 2).unwrap();
    let past = |at, index, length| Err(WriteError::PastTheEnd { at: path(at), index, length });
    assert_eq!(table.set(&path("rows[3]"), 0), past("rows", 3, 2));
    assert_eq!(table.set(&path("new.deep[1].x"), 0), past("new.deep", 1, 0));
    assert_eq!(text(&table), r#"{"rows":[1,2]}"#);
}

#[test]
fn writing_through_a_scalar_or_the_other_kind_of_branch_is_refused() {
    let mut table = table(json!({ "n": 1, "rows": [] }));
    let wrong = |at, found, needed| Err(WriteError::WrongKind { at: path(at), found, needed });
    assert_eq!(table.set(&path("n.x"), 0), wrong("n", Kind::Number, Kind::Object));
    assert_eq!(table.set(&path("rows.x"), 0), wrong("rows", Kind::Array, Kind::Object));
    assert_eq!(table.set(&path("[0]"), 0), wrong("", Kind::Object, Kind::Array));
    assert!(table.set(&path("[0]"), 0).unwrap_err().to_string().starts_with("the root is of type object"));
    assert!(table.set(&path("n.x"), 0).unwrap_err().to_string().starts_with("`n` is of type number"));
    assert_eq!(text(&table), r#"{"n":1,"rows":[]}"#);
}

#[test]
fn only_an_object_can_replace_the_root() {
    let mut table = table(json!({ "old": 1 }));
    assert_eq!(table.set(&path(""), 1), Err(WriteError::Root(Kind::Number)));
    table.set(&path(""), node(json!({ "new": 2 }))).unwrap();
    assert_eq!(text(&table), r#"{"new":2}"#);
}

#[test]
fn a_write_that_would_pass_the_depth_limit_is_refused() {
    let deep = |steps| {
        DataTablePath::new()
            .append_string("a")
            .steps()
            .iter()
            .cycle()
            .take(steps)
            .cloned()
            .collect::<Vec<_>>()
    };
    let set = |steps, value: Node| DataTable::new().set(&deep(steps)[..].into(), value);
    assert_eq!(set(MAX_DEPTH, 1.into()), Ok(()));
    assert_eq!(set(MAX_DEPTH - 2, node(json!([1, [1]]))), Ok(()));
    assert_eq!(set(MAX_DEPTH - 1, node(json!([1, [1]]))), Err(WriteError::TooDeep));
    assert_eq!(set(MAX_DEPTH, Node::empty_array()), Err(WriteError::TooDeep));
    assert_eq!(set(MAX_DEPTH + 1, 1.into()), Err(WriteError::TooDeep));
    assert_eq!(set(100_000, 1.into()), Err(WriteError::TooDeep));
}

#[test]
fn an_overlay_merges_objects_by_key_and_arrays_by_row() {
    let mut base =
        table(json!({ "Rule": { "a": 1, "b": 2 }, "Rows": [{ "x": 1 }], "Long": [1, 2], "Kind": [1] }));
    base.overlay(&table(
        json!({ "Rule": { "B": 3, "c": 4 }, "Rows": [{ "y": 2 }, 5], "Long": [7], "Kind": {} }),
    ));
    assert_eq!(
        text(&base),
        r#"{"Rule":{"a":1,"B":3,"c":4},"Rows":[{"x":1,"y":2},5],"Long":[7,2],"Kind":{}}"#
    );
}

#[test]
fn a_map_of_100_000_keys_builds_with_linear_allocation() {
    let build = |keys: i32| {
        let mut table = DataTable::new();
        let counted = allocation_counter::measure(|| {
            (0..keys).for_each(|number| table.set(&path(&format!("LongKey{number}")), number).unwrap());
        });
        for number in 0..keys {
            assert_eq!(table.lookup(&format!("lONGkEY{number}")), Ok(Some(&number.into())));
        }
        assert_eq!(table.lookup("Key-1"), Ok(None));
        counted.bytes_total
    };
    assert!(build(100_000) < 12 * build(10_000));
}
