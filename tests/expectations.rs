//! What `[[expect]]` matches, and what is judged of a run that is not the scenario's own.

mod common;

use std::collections::BTreeMap;
use std::fs;

use common::{Folder, Run, example};
use lux_emu::{Emulator, Event, Scenario, Tally};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// Cue 12 sounds on frames 11 and 41.
const TWO_CUES: &str = "ticks = 60
moves.a = { length = 9, events = [{ frame = 1, do = 'sound', cue = 12 }] }
input = [{ frame = 10, side = 'p1', do = 'play', move = 'a' }, { frame = 40, side = 'p1', do = 'play', move = 'a' }]";

/// Runs [`TWO_CUES`] with one expectation, on line 4. `mid.lux` is its state at tick 30.
fn run(expectation: &str, options: &[&str]) -> (Folder, Run) {
    let folder = Folder::new();
    folder.write("s.toml", format!("{TWO_CUES}\nexpect = {{ {expectation} }}"));
    folder.lux(["run", "s.toml", "--ticks", "30", "--save", "mid.lux"]);
    let run = folder.lux(["run", "s.toml"].iter().chain(options));
    (folder, run)
}

#[track_caller]
fn assert_verdicts(options: &[&str], cases: &[(&str, &str)]) {
    for &(expectation, wanted) in cases {
        let (_, run) = run(expectation, options);
        let verdict = match (run.code, run.stderr.contains("not judged: s.toml:4")) {
            (0, false) if run.stdout.contains("1 of 1 hold") => "holds",
            (0, true) if run.stdout.contains("0 of 1 hold, 1 not judged") => "not judged",
            (1, false) if run.stderr.contains("failed: s.toml:4") => "fails",
            _ => panic!("{run:#?}"),
        };
        assert_eq!(verdict, wanted, "{expectation}");
    }
}

#[test]
fn a_longer_run_is_judged_on_the_scenarios_own_ticks() {
    assert_verdicts(
        &["--ticks", "61"],
        &[
            ("event = 'cue', count = 1", "fails"),
            ("event = 'cue', count = 2", "holds"),
            ("event = 'summary', frames = 60, count = 1", "holds"),
            ("event = 'summary', frames = 61", "fails"),
        ],
    );
}

#[test]
fn a_shorter_run_judges_what_later_ticks_cannot_change() {
    assert_verdicts(
        &["--ticks", "30"],
        &[
            ("event = 'cue'", "holds"),
            ("event = 'cue', count = 0", "fails"),
            ("event = 'cue', count = 1", "not judged"),
            ("event = 'cue', frame = 11, count = 1", "holds"),
            ("event = 'cue', frame = 29", "fails"),
            ("event = 'cue', tick = 29", "fails"),
            ("event = 'cue', tick = 30", "not judged"),
            ("event = 'cue', frame = 41", "not judged"),
            ("event = 'summary', frames = 60", "not judged"),
        ],
    );
}

#[test]
fn a_loaded_run_judges_what_earlier_ticks_cannot_change() {
    assert_verdicts(
        &["--load", "mid.lux"],
        &[
            ("event = 'cue'", "holds"),
            ("event = 'cue', count = 0", "fails"),
            ("event = 'cue', count = 2", "not judged"),
            ("event = 'cue', frame = 11", "not judged"),
            ("event = 'cue', frame = 30", "fails"),
            ("event = 'cue', frame = 41, count = 1", "holds"),
            ("event = 'cue', frame = 42, gate = 'submitted'", "fails"),
            ("event = 'cue', frame = 41, gate = 'ducked'", "not judged"),
            ("event = 'voice_end', tick = 45", "not judged"),
            ("event = 'summary', frames = 60", "holds"),
            ("event = 'summary', frames = 59", "fails"),
            ("audit.lost = 0", "not judged"),
        ],
    );
}

#[test]
fn the_json_summary_and_the_page_say_what_was_not_judged() {
    let (folder, run) = run("event = 'cue', count = 2", &["--ticks", "30", "--json", "--html", "page.html"]);
    assert_eq!(run.json(0).last().unwrap()["not_judged"], json!([4]));
    assert!(fs::read_to_string(folder.path("page.html")).unwrap().contains("line 4: event=cue depends on"));
}

#[test]
fn the_page_of_a_longer_run_has_its_failed_expectation() {
    let (folder, _) = run("event = 'cue', count = 1", &["--ticks", "61", "--html", "page.html"]);
    assert!(
        fs::read_to_string(folder.path("page.html")).unwrap().contains("line 4: expected 1 with event=cue")
    );
}

/// The failed expectations of a run from a state saved at tick `start` to tick `end`.
fn failures(scenario: &Scenario, start: u32, end: u32) -> Vec<String> {
    let mut emulator = Emulator::new(scenario).unwrap();
    (0..start).for_each(|_| _ = emulator.tick(&mut ()));
    let mut loaded = Emulator::new(scenario).unwrap();
    loaded.load(&emulator.save()).unwrap();
    let emulator = if start == 0 { &mut emulator } else { &mut loaded };
    let mut tally = Tally::starting_at(scenario, emulator);
    for _ in start..end {
        tally.before_tick(emulator);
        emulator.tick(&mut |event: &Event| tally.count(event));
    }
    emulator.finish(&mut |event: &Event| tally.count(event));
    tally.unmet().map(|unmet| unmet.to_string()).collect()
}

#[test]
fn no_part_of_a_run_fails_an_expectation_that_the_whole_run_meets() {
    let showcase = fs::read_to_string(example("showcase.toml")).unwrap();
    let showcase = showcase.split("[[expect]]").next().unwrap();
    for policy in ["stock", "confirmed", "reconcile"] {
        let lines = showcase.lines().filter(|line| !line.starts_with("policy"));
        let text = format!("policy = '{policy}'\n{}", lines.collect::<Vec<_>>().join("\n"));
        let folder = Folder::new();
        folder.write("s.toml", &text);
        let events = folder.lux(["run", "s.toml", "--json"]).json(0);

        // Every true count of the events that share these fields.
        let mut counts = BTreeMap::<String, u32>::new();
        let shapes =
            [&["event"][..], &["frame"], &["event", "frame"], &["event", "tick"], &["frame", "gate"]];
        for (event, shape) in events.iter().flat_map(|event| shapes.map(|shape| (event, shape))) {
            let field = |name: &&str| event.get(name).map(|value: &Value| format!("{name} = {value}\n"));
            if let Some(fields) = shape.iter().map(field).collect() {
                *counts.entry(fields).or_default() += 1;
            }
        }
        let expected: String =
            counts.iter().map(|(fields, count)| format!("\n[[expect]]\n{fields}count = {count}")).collect();
        let scenario = Scenario::parse(&(text + &expected), "s.toml".as_ref()).unwrap();
        for cut in (0..scenario.ticks + 5).step_by(3) {
            for (start, end) in [(0, cut), (cut, scenario.ticks + 5)] {
                assert_eq!(failures(&scenario, start, end), [""; 0], "{policy}, ticks {start} to {end}");
            }
        }
    }
}

#[test]
fn a_step_tools_own_count_can_be_expected() {
    for (steps, expectation, holds) in [
        (&[3][..], "count = 3", true),
        (&[2], "count = 3", false),
        (&[3], "count = 1", true),
        (&[1, 1, 1], "count = 3", true),
        (&[1, 1], "count = 1", false),
        (&[3, 3, 1], "credits = 3, count = 2", true),
        (&[3, 3, 1], "credits = 2", false),
    ] {
        let tools: String =
            steps.iter().map(|count| format!("{{ tick = 1, do = 'step', count = {count} }},")).collect();
        let text =
            format!("ticks = 9\ntool = [{tools}]\nexpect = {{ event = 'tool', do = 'step', {expectation} }}");
        let scenario = Scenario::parse(&text, "s.toml".as_ref()).unwrap();
        assert_eq!(failures(&scenario, 0, 9).is_empty(), holds, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The tally looks real numbers up by their size, which must lose none that is within the tolerance.
    #[test]
    fn real_numbers_are_counted_as_if_each_expectation_saw_every_event(
        shifts in prop::collection::vec([-2e-5_f64..2e-5, -2e-5..2e-5, -2e-5..2e-5], 40),
    ) {
        let slash = fs::read_to_string(example("slash.toml")).unwrap();
        let events_of = |text: &str| {
            let mut scenario = Scenario::parse(text, "s.toml".as_ref()).unwrap();
            scenario.options.detail = true;
            let mut events = Vec::new();
            Emulator::new(&scenario).unwrap().run(&mut |event: &Event| events.push(*event));
            (scenario, events)
        };
        let (scenario, events) = events_of(&slash);
        let lines = events.iter().map(|event| json!(event.line(&scenario.content)));
        let reals = lines.filter_map(|line| match (line["value"].as_f64(), line["tip"].as_array()) {
            (Some(value), _) => Some(vec![value]),
            (_, tip) => tip?.iter().map(Value::as_f64).collect(),
        });
        let expectation = |(numbers, shifts): (Vec<f64>, &[f64; 3])| {
            let near: Vec<_> = numbers.iter().zip(shifts).map(|(n, shift)| n + shift * n.abs().max(1.0)).collect();
            let field = if let [value] = near[..] { format!("value = {value:?}") } else { format!("tip = {near:?}") };
            format!("\n[[expect]]\n{field}\ncount = 999")
        };
        let (scenario, events) = events_of(&(slash.clone() + &reals.zip(&shifts).map(expectation).collect::<String>()));
        let mut tally = Tally::new(&scenario);
        events.iter().for_each(|event| tally.count(event));
        prop_assert!(tally.unmet().any(|unmet| unmet.found > 0));
        for unmet in tally.unmet() {
            let by_scan = events.iter().filter(|event| unmet.expectation.matches(event, &scenario.content));
            prop_assert_eq!(unmet.found, by_scan.count() as u64, "{}", unmet);
        }
    }
}
