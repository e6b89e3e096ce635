use serde_json::json;

use crate::{table, text};

#[test]
fn key_order_and_letter_case_change_neither_equality_nor_the_hash() {
    let a =
        table(json!({ "Rule": { "Rounds": 3, "endless": true, "Zero": 0 }, "Rows": [{ "a": 1, "B": 2 }] }));
    let b = table(
        json!({ "rows": [{ "b": 2.0, "A": 1 }], "RULE": { "zero": -0.0, "Endless": true, "rounds": 3 } }),
    );
    assert_eq!(a, b);
    assert_eq!(a.hash(), b.hash());
    assert_eq!(a.diff(&b), []);
}

#[test]
fn any_other_difference_changes_both() {
    let values = json!([
        null, false, true, 0, 1, 0.5, 4602678819172646912_i64, "", "a", "A", "1", [], {}, [null], [[]], [1, 2], [2, 1],
        [[1], 2], [[1, 2]], { "a": null }, { "b": null }, { "a": 1 }, { "a": 1, "b": 2 }, { "a": 2, "b": 1 },
    ]);
    let tables: Vec<_> =
        values.as_array().unwrap().iter().map(|value| table(json!({ "k": value }))).collect();
    for (i, a) in tables.iter().enumerate() {
        for (j, b) in tables.iter().enumerate() {
            assert_eq!([a == b, a.hash() == b.hash(), a.diff(b).is_empty()], [i == j; 3], "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_diff_names_each_changed_added_and_removed_place_once() {
    let old = table(json!({ "same": [1], "n": 1, "gone": { "x": 1 }, "rows": [{ "a": 1 }, 2], "kind": [] }));
    let new = table(json!({ "new": null, "KIND": {}, "rows": [{ "A": 5 }], "n": "1", "same": [1] }));
    let changes: Vec<_> =
        old.diff(&new).iter().map(|c| format!("{} {:?} {:?}", c.path, c.old, c.new)).collect();
    assert_eq!(
        changes,
        [
            r#"n Some(1.0) Some("1")"#,
            r#"gone Some({"x": 1.0}) None"#,
            "rows[0].a Some(1.0) Some(5.0)",
            "rows[1] Some(2.0) None",
            "kind Some([]) Some({})",
            "new None Some(null)",
        ]
    );
    assert_eq!(text(&new.diff(&old).last().unwrap().path), r#""gone""#);
}
