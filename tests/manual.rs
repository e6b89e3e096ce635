//! The examples and the manual stay true.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use lux_core::Standing;
use lux_emu::{Emulator, Event, Expectation, Scenario, Tally};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file below `folder` with this extension, and its text.
fn files(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let is_ours = |entry: &walkdir::DirEntry| {
        !["target", "node_modules", "dist", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    let paths = walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(is_ours)
        .map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    let files: Vec<_> = wanted.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty(), "no .{extension} file is in {}", folder.display());
    files
}

#[track_caller]
fn assert_runs_as_expected(text: &str, path: &Path) {
    let mut scenario = Scenario::parse(text, path).unwrap_or_else(|error| panic!("{error}"));
    scenario.options.detail = scenario.expectations.iter().any(Expectation::needs_detail);
    let mut tally = Tally::new(&scenario);
    Emulator::new(&scenario).unwrap().run(&mut |event: &Event| tally.count(event));
    let unmet: Vec<_> = tally.unmet().map(|unmet| unmet.to_string()).collect();
    assert_eq!(unmet, [""; 0], "{}", path.display());
}

#[test]
fn every_example_meets_its_expectations() {
    for (path, text) in files(&root().join("examples"), "toml") {
        assert_runs_as_expected(&text, &path);
    }
}

#[test]
fn every_scenario_in_the_manual_meets_its_expectations() {
    for (path, page) in files(root(), "md") {
        for block in page.split("```toml\n").skip(1) {
            assert_runs_as_expected(block.split("```").next().unwrap(), &path);
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (path, page) in files(root(), "md") {
        let targets = page.split("](").skip(1).filter_map(|link| link.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn every_rule_has_a_standing_a_source_and_a_test_that_exists() {
    let sources = files(root(), "rs");
    let after_attribute = sources.iter().flat_map(|(_, source)| source.split("#[test]").skip(1));
    let tests: BTreeSet<_> =
        after_attribute.filter_map(|item| item.split_once("fn ")?.1.split('(').next()).collect();

    let page = fs::read_to_string(root().join("docs/accuracy.md")).unwrap();
    let tables = page.split("| Rule | Standing | Source | Test |\n").skip(1);
    let rows: Vec<_> =
        tables.flat_map(|table| table.lines().skip(1).take_while(|row| row.starts_with('|'))).collect();
    assert!(rows.len() > 100, "only {} rules were found", rows.len());
    for row in rows {
        let cells: Vec<_> = row.trim_matches('|').split(" | ").map(str::trim).collect();
        let [_, standing, source, named] = cells[..] else { panic!("not four cells: {row}") };
        assert!(standing.parse::<Standing>().is_ok() && !source.is_empty(), "{row}");
        assert!(named.split(", ").all(|test| tests.contains(test.trim_matches('`'))), "no such test: {row}");
    }
}
