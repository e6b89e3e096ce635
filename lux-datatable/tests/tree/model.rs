//! The tree against a model that shares nothing.

use lux_datatable::{DataTable, DataTablePath, Node, Step, WeakNode};
use proptest::prelude::*;
use serde_json::{Map, Value, json};

use crate::{node, seeded, table, text};

#[derive(Debug, Clone)]
enum Operation {
    Write(Vec<Step>, Value),
    /// Overwrites the nth node of the table, so that most writes land on something.
    Overwrite(usize, Value),
    /// Commits the nth node of the table at another place.
    Graft(usize, Vec<Step>),
    Snapshot,
    Restore(usize),
    Forget(usize),
}

fn operation() -> impl Strategy<Value = Operation> {
    let step = prop_oneof![
        3 => "[abAB]".prop_map(|key| Step::Key(key.as_str().into())),
        1 => (0..3_usize).prop_map(Step::Index),
    ];
    let steps = prop::collection::vec(step, 1..4);
    let branches =
        vec![json!(null), json!("x"), json!([]), json!([1, 2]), json!({ "a": { "b": 1 }, "B": [0] })];
    let value = prop_oneof![2 => (0..99).prop_map(Value::from), 1 => prop::sample::select(branches)];
    let nth = || 0..100_usize;
    prop_oneof![
        4 => (steps.clone(), value.clone()).prop_map(|(steps, value)| Operation::Write(steps, value)),
        6 => (nth(), value).prop_map(|(nth, value)| Operation::Overwrite(nth, value)),
        1 => (nth(), steps).prop_map(|(nth, steps)| Operation::Graft(nth, steps)),
        5 => Just(Operation::Snapshot),
        1 => nth().prop_map(Operation::Restore),
        2 => nth().prop_map(Operation::Forget),
    ]
}

/// `old` with `value` at `steps`, or `None` if the write is refused.
fn written(old: &Value, steps: &[Step], value: &Value) -> Option<Value> {
    let Some((step, rest)) = steps.split_first() else { return Some(value.clone()) };
    match step {
        Step::Index(index) => {
            let mut rows = if old.is_null() { Vec::new() } else { old.as_array()?.clone() };
            if *index == rows.len() {
                rows.push(Value::Null);
            }
            rows[*index] = written(rows.get(*index)?, rest, value)?;
            Some(rows.into())
        }
        Step::Key(key) => {
            let map = if old.is_null() { Map::new() } else { old.as_object()?.clone() };
            let mut entries: Vec<_> = map.into_iter().collect();
            let place = entries.iter().position(|(name, _)| name.eq_ignore_ascii_case(key.as_str()));
            let place = place.unwrap_or_else(|| {
                entries.push((key.as_str().into(), Value::Null));
                entries.len() - 1
            });
            entries[place].1 = written(&entries[place].1, rest, value)?;
            if rest.is_empty() {
                entries[place].0 = key.as_str().into();
            }
            Some(Map::from_iter(entries).into())
        }
    }
}

/// Every node at or below `value`, with its steps.
fn nodes(value: &Value, steps: Vec<Step>) -> Vec<(Vec<Step>, Value)> {
    let rows =
        value.as_array().into_iter().flatten().enumerate().map(|(index, row)| (Step::Index(index), row));
    let entries =
        value.as_object().into_iter().flatten().map(|(key, child)| (Step::Key(key.as_str().into()), child));
    let below = rows.chain(entries).flat_map(|(step, child)| nodes(child, [&steps[..], &[step]].concat()));
    std::iter::once((steps.clone(), value.clone())).chain(below).collect()
}

#[derive(Clone)]
struct Pair {
    table: DataTable,
    model: Value,
}

impl Pair {
    fn commit(&mut self, steps: &[Step], node: Node, value: &Value) {
        let expected = written(&self.model, steps, value).filter(Value::is_object);
        let result = self.table.commit(&DataTablePath::from(steps).assign_value(node));
        assert_eq!(result.is_ok(), expected.is_some(), "{result:?}");
        self.model = expected.unwrap_or_else(|| self.model.clone());
    }

    fn nth(&self, nth: usize) -> (Vec<Step>, Value) {
        let mut nodes = nodes(&self.model, Vec::new());
        nodes.swap_remove(nth % nodes.len())
    }

    fn check(&self) {
        assert_eq!(text(&self.table), self.model.to_string());
    }
}

fn watch(node: &Node, watched: &mut Vec<WeakNode>) {
    watched.extend(node.downgrade());
    node.rows().chain(node.entries().map(|(_, child)| child)).for_each(|child| watch(child, watched));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn snapshots_and_siblings_never_change_and_every_node_is_freed(
        operations in prop::collection::vec(operation(), 0..50),
        watches: bool,
    ) {
        let mut live = Pair { table: DataTable::new(), model: json!({}) };
        let (mut snapshots, mut watched) = (Vec::<Pair>::new(), Vec::new());
        for operation in operations {
            match operation {
                Operation::Write(steps, value) => live.commit(&steps, node(value.clone()), &value),
                Operation::Overwrite(nth, value) => live.commit(&live.nth(nth).0, node(value.clone()), &value),
                Operation::Graft(nth, to) => {
                    let (from, value) = live.nth(nth);
                    live.commit(&to, live.table.resolve(&from[..].into()), &value);
                }
                Operation::Snapshot => snapshots.push(live.clone()),
                _ if snapshots.is_empty() => (),
                Operation::Restore(nth) => live = snapshots[nth % snapshots.len()].clone(),
                Operation::Forget(nth) => drop(snapshots.swap_remove(nth % snapshots.len())),
            }
            live.check();
            // A weak handle changes how a write goes, so half of the cases have none.
            if watches {
                watch(live.table.root(), &mut watched);
            }
        }
        for (steps, value) in nodes(&live.model, Vec::new()) {
            let path = DataTablePath::from(&steps[..]);
            prop_assert_eq!(live.table.lookup(&path.to_string().to_uppercase()), Ok(live.table.get(&path)));
            prop_assert_eq!(live.table.get(&path), Some(&node(value)));
        }
        for snapshot in &snapshots {
            snapshot.check();
            prop_assert_eq!(snapshot.table.hash(), table(snapshot.model.clone()).hash());
            let equal = snapshot.table == live.table;
            prop_assert_eq!(snapshot.table.hash() == live.table.hash(), equal);
            prop_assert_eq!(snapshot.table.diff(&live.table).is_empty(), equal);
        }
        drop((live, snapshots));
        prop_assert!(watched.iter().all(|weak| weak.upgrade().is_none()));
    }
}
