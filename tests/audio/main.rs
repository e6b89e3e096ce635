//! The audio path, from a scenario's triggers to its `cue` lines.

#[path = "../../lux-assets/tests/support/acb.rs"]
mod acb;
#[path = "../common/mod.rs"]
mod common;
mod dramatic;
mod families;
mod player;
mod presentation;

use common::Folder;
use serde_json::Value;

/// The lines of a scenario's run.
#[derive(Debug)]
struct Log(Vec<Value>);

impl Log {
    #[track_caller]
    fn in_folder(folder: &Folder, scenario: &str) -> Self {
        folder.write("battle.toml", scenario);
        Self(folder.lux(["run", "battle.toml", "--json", "--detail"]).json(0))
    }

    #[track_caller]
    fn of(scenario: &str) -> Self {
        Self::in_folder(&Folder::new(), scenario)
    }

    fn events(&self, event: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter(move |line| line["event"] == event)
    }

    /// One field of each such event.
    fn field(&self, event: &str, field: &str) -> Value {
        self.events(event).map(|line| line[field].clone()).collect()
    }

    /// Several fields of each such event.
    fn fields(&self, event: &str, fields: &[&str]) -> Value {
        self.events(event)
            .map(|line| fields.iter().map(|field| line[field].clone()).collect::<Value>())
            .collect()
    }
}

/// A scenario of 60 ticks in which both fighters play one move from frame 0. `rest` comes after the
/// top-level keys, so it may hold tables.
fn both_play(events: &str, rest: &str) -> String {
    format!(
        r#"ticks = 60
        input = [{{ frame = 0, side = "p1", do = "play", move = "it" }}, {{ frame = 0, side = "p2", do = "play", move = "it" }}]
        moves.it = {{ length = 50, events = [{events}] }}
        {rest}"#
    )
}
