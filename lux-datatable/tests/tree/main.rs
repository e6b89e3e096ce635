//! What the config tree, its known leaves and the launcher do.

mod battle;
mod comparing;
mod documents;
mod lint;
mod model;
mod paths;
mod sharing;
mod writing;

use lux_datatable::{DataTable, DataTablePath, Node};
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde_json::Value;

fn table(json: Value) -> DataTable {
    DataTable::deserialize(json).unwrap()
}

fn node(json: Value) -> Node {
    Node::deserialize(json).unwrap()
}

fn path(text: &str) -> DataTablePath {
    text.parse().unwrap()
}

/// Compact JSON, which shows the order and the spelling that equality ignores.
fn text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
