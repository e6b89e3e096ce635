//! Behavioural specs of the battle, its host and the scenario file.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../lux-moves/tests/support/khd.rs"]
mod khd;
#[path = "../../benches/workloads/mod.rs"]
mod workloads;

mod allocation;
mod determinism;
mod driven;
mod fight;
mod gates;
mod manager;
mod moves;
mod online;
mod real_fights;
mod released;
mod rollback;
mod rounds;
mod saves;
mod scenario_file;
mod traces;

use lux_emu::{Emulator, Event, Scenario};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn seeded() -> Config {
    Config { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, "test.toml".as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

/// A finished run, with its events as JSON.
struct Run {
    emulator: Emulator,
    lines: Vec<Value>,
}

#[track_caller]
fn run(text: &str) -> Run {
    let mut scenario = scenario(text);
    scenario.options.detail = true;
    Run::finish(Emulator::new(&scenario).unwrap())
}

impl Run {
    fn finish(mut emulator: Emulator) -> Self {
        let (content, mut lines) = (emulator.content().clone(), Vec::new());
        emulator.run(&mut |event: &Event| lines.push(serde_json::to_value(event.line(&content)).unwrap()));
        Self { emulator, lines }
    }

    /// Some fields of each line of one event: a value for one field, and a list for several.
    fn pick(&self, event: &str, fields: &str) -> Value {
        let of_line = |line: &Value| match fields.split(' ').collect::<Vec<_>>()[..] {
            [field] => line[field].clone(),
            ref fields => fields.iter().map(|&field| line[field].clone()).collect(),
        };
        self.lines.iter().filter(|line| line["event"] == event).map(of_line).collect()
    }

    fn summary(&self) -> &Value {
        self.lines.last().unwrap()
    }
}
