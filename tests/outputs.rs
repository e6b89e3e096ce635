//! What every command promises of its output: the verdict survives a closed pipe, and a file replaces
//! nothing but its own kind.

mod common;

use std::fs;
use std::process::Command;

use common::{Folder, example};

const FAILING: &str = "ticks = 60\nexpect = [{ event = 'cue', count = 1 }]";

/// The exit code and standard error of a command whose reader has gone before it starts.
fn into_closed_pipe(folder: &Folder, args: &[&str]) -> (i32, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_lux"));
    let output = command.current_dir(folder.path("")).args(args).stdout(writer).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// A run that prints far more than a buffer holds before its one cue.
fn long_run(expected_cues: u32) -> String {
    format!(
        "ticks = 3000
         moves.a = {{ length = 9, events = [{{ frame = 1, do = 'sound', cue = 1 }}] }}
         input = {{ frame = 2990, side = 'p1', do = 'play', move = 'a' }}
         tool = [{{ tick = 0, do = 'freeze', gates = ['dilation'] }}, {{ tick = 2980, do = 'resume' }}]
         expect = [{{ event = 'cue', count = {expected_cues} }}]"
    )
}

#[test]
fn a_closed_pipe_never_hides_what_a_command_found() {
    let folder = Folder::new();
    folder.write("failing.toml", FAILING);
    folder.write("long.toml", long_run(0));
    folder.write("a.jsonl", r#"{"event":"cue","tick":1}"#);
    folder.write("b.jsonl", r#"{"event":"cue","tick":2}"#);
    folder.write("a.json", r#"{"A":1}"#);
    folder.write("b.json", r#"{"A":2}"#);
    for args in [
        &["run", "failing.toml"][..],
        &["run", "long.toml", "--json"],
        &["check", &example("shared_rand.toml")],
        &["freeze", "--by", "vm-byte"],
        &["rollback", &example("slash.toml"), "--policy", "stock", "--seeds", "9"],
        &["diff", "a.jsonl", "b.jsonl"],
        &["config", "diff", "a.json", "b.json"],
    ] {
        assert_eq!(into_closed_pipe(&folder, args).0, 1, "{args:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure_of_a_run_that_passes() {
    let folder = Folder::new();
    folder.write("long.toml", long_run(1));
    assert!(folder.lux(["run", "long.toml", "--json"]).stdout.len() > 128 << 10);
    assert_eq!(into_closed_pipe(&folder, &["run", "long.toml", "--json"]), (0, String::new()));
}

/// Each option that writes a file, with a command that writes it.
fn writers() -> [(&'static str, Vec<String>); 4] {
    let run = vec!["run".into(), example("slash.toml"), "--quiet".into()];
    let rollback =
        ["rollback", &example("slash.toml"), "--policy", "stock", "--seeds", "9"].map(String::from);
    [("--save", run.clone()), ("--html", run), ("--html", rollback.to_vec()), ("--repro", rollback.to_vec())]
}

fn write(folder: &Folder, (option, command): &(&str, Vec<String>), file: &str) -> common::Run {
    folder.lux(command.iter().map(String::as_str).chain([*option, file]))
}

#[test]
fn no_output_replaces_a_file_of_the_users() {
    let folder = Folder::new();
    for (name, text) in
        [("other.toml", "# Mine\nticks = 1"), ("index.html", "<!doctype html><title>Mine</title>")]
    {
        folder.write(name, text);
        for writer in writers() {
            let run = write(&folder, &writer, name);
            run.assert_refused(&[name, "will not overwrite"]);
            assert_eq!(
                (run.stdout.as_str(), fs::read_to_string(folder.path(name)).unwrap().as_str()),
                ("", text)
            );
        }
    }
}

#[test]
fn an_output_replaces_an_empty_file_and_its_own_kind_but_no_other_kind() {
    for first in writers() {
        let folder = Folder::new();
        folder.write("out", "");
        assert_ne!(write(&folder, &first, "out").code, 2, "{first:?}");
        for second in writers() {
            assert_eq!(write(&folder, &second, "out").code == 2, first.0 != second.0, "{first:?} {second:?}");
        }
        assert_eq!(
            fs::read_dir(folder.path(""))
                .unwrap()
                .filter(|entry| is_temporary(entry.as_ref().unwrap()))
                .count(),
            0
        );
    }
}

fn is_temporary(entry: &fs::DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(".tmp")
}

#[test]
fn a_read_only_output_is_not_replaced() {
    for writer in writers() {
        let folder = Folder::new();
        write(&folder, &writer, "out");
        let mut permissions = fs::metadata(folder.path("out")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path("out"), permissions).unwrap();
        write(&folder, &writer, "out").assert_refused(&["out", "read-only"]);
    }
}

#[test]
fn a_refused_output_stops_the_command_before_it_writes_another() {
    let folder = Folder::new();
    folder.write("mine.txt", "mine");
    let run = folder.lux(["run", &example("slash.toml"), "--html", "page.html", "--save", "mine.txt"]);
    run.assert_refused(&["mine.txt", "not a saved state"]);
    assert!(!folder.path("page.html").exists());
}

#[test]
fn a_suggested_command_quotes_a_path_with_a_space() {
    let folder = Folder::new();
    let texts =
        [folder.lux(["new", "my mod.toml"]).stdout, write(&folder, &writers()[3], "my repro.toml").stderr];
    let [new, rollback] = texts.map(|text| text.replace('"', "'"));
    assert!(new.contains("lux run 'my mod.toml'"), "{new}");
    assert!(rollback.contains("lux run 'my repro.toml'"), "{rollback}");
}
