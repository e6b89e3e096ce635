use lux_datatable::{DataTable, Node, RefCounts};
use serde_json::json;

use crate::{node, path, table, text};

fn counts(strong: usize, weak: usize) -> RefCounts {
    RefCounts { strong, weak }
}

#[test]
fn committing_an_array_or_an_object_adopts_its_node() {
    for value in [json!([1]), json!({ "a": 1 })] {
        let (mut table, assignment) = (DataTable::new(), path("row").assign_value(node(value)));
        table.commit(&assignment).unwrap();
        assert_eq!(assignment.value.ref_counts(), counts(2, 0));
        assert!(table.get(&path("row")).unwrap().is_shared_with(&assignment.value));
    }
}

#[test]
fn committing_a_scalar_makes_a_fresh_node() {
    let (mut table, assignment) = (DataTable::new(), path("n").assign_value(Node::make_int(1)));
    table.commit(&assignment).unwrap();
    assert_eq!(assignment.value.ref_counts(), counts(1, 0));
    assert!(!table.get(&path("n")).unwrap().is_shared_with(&assignment.value));
}

#[test]
fn a_resolved_path_shares_its_node_until_it_is_dropped() {
    let table = table(json!({ "rows": [1] }));
    let cursor = table.resolve(&path("rows"));
    assert_eq!(cursor.ref_counts(), counts(2, 0));
    drop(cursor);
    assert_eq!(table.get(&path("rows")).unwrap().ref_counts(), counts(1, 0));
}

#[test]
fn a_weak_handle_is_counted_and_keeps_nothing_alive() {
    let rows = node(json!([1]));
    let weak = rows.downgrade().unwrap();
    assert_eq!(rows.ref_counts(), counts(1, 1));
    assert_eq!(weak.upgrade(), Some(rows));
    assert_eq!(weak.upgrade(), None);
}

#[test]
fn a_write_copies_only_the_shared_nodes_on_its_path() {
    let before = table(json!({ "a": { "x": 1 }, "b": { "x": 1 } }));
    for written in ["a.x", "a.new"] {
        let mut after = before.clone();
        after.set(&path(written), 2).unwrap();
        let is_shared = |text| before.resolve(&path(text)).is_shared_with(&after.resolve(&path(text)));
        assert_eq!(["", "a", "b"].map(is_shared), [false, false, true]);
        assert_eq!(text(&before), r#"{"a":{"x":1},"b":{"x":1}}"#);
    }
}

#[test]
fn a_table_put_inside_itself_makes_no_cycle() {
    let mut table = table(json!({ "a": 1 }));
    table.set(&path("self"), table.clone()).unwrap();
    assert_eq!(text(&table), r#"{"a":1,"self":{"a":1}}"#);
}

#[test]
fn a_snapshot_allocates_nothing_and_neither_does_a_write_with_none_held() {
    let (mut table, leaf) = (table(json!({ "a": [{ "b": 1 }] })), path("a[0].b"));
    let counted = allocation_counter::measure(|| {
        drop(table.clone());
        table.set(&leaf, 2).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_snapshot_and_a_write_cost_the_same_at_any_width_and_however_often() {
    let cost = |width: usize, repeats| {
        let (mut table, leaf) = (table(json!({ "rows": vec![json!({ "a": 0 }); width] })), path("rows[1].a"));
        allocation_counter::measure(|| {
            for value in 0..repeats {
                let _snapshot = table.clone();
                table.set(&leaf, value).unwrap();
            }
        })
    };
    assert_eq!(cost(2, 100).bytes_total, cost(10_000, 100).bytes_total);
    assert_eq!(cost(2, 1).bytes_current, cost(2, 1000).bytes_current);
}

#[test]
fn what_was_overwritten_never_piles_up_into_a_stack_overflow() {
    let mut table = table(json!({ "a": 0 }));
    for _ in 0..100_000 {
        let mut outer = DataTable::new();
        outer.set(&path("a"), table).unwrap();
        table = outer.clone();
        table.set(&path("a"), 0).unwrap();
    }
    assert_eq!(text(&table), r#"{"a":0}"#);
}

#[test]
fn a_snapshot_can_be_written_on_another_thread() {
    let original = table(json!({ "a": 1 }));
    let mut snapshot = original.clone();
    let written = std::thread::spawn(move || snapshot.set(&path("a"), 2).map(|()| snapshot));
    assert_eq!(text(&written.join().unwrap().unwrap()), r#"{"a":2}"#);
    assert_eq!(text(&original), r#"{"a":1}"#);
}
