//! `lux rollback --gate`.

#[path = "../common/mod.rs"]
mod common;
mod programs;

use std::fs;

use common::{Folder, Run, example};
use serde_json::Value;

const AS_GATE: &str = "--as-gate";

macro_rules! tests {
    ($(fn $name:ident() $body:block)*) => {
        $(fn $name() $body)*
        const TESTS: &[(&str, fn())] = &[$((stringify!($name), $name)),*];
    };
}

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == AS_GATE) {
        return programs::be(&args[1]);
    }
    let filter = args.iter().find(|arg| !arg.starts_with('-')).map_or("", String::as_str);
    let is_wanted = !args.iter().any(|arg| arg == "--ignored" || arg == "--list");
    for (name, test) in TESTS.iter().filter(|(name, _)| is_wanted && name.contains(filter)) {
        test();
        println!("test {name} ... ok");
    }
}

fn gate(kind: &str) -> String {
    format!("\"{}\" {AS_GATE} {kind}", std::env::current_exe().unwrap().display())
}

fn online() -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", fs::read_to_string(example("online.toml")).unwrap().replace("1800", "600"));
    folder
}

fn trial(folder: &Folder, kind: &str, options: &[&str]) -> Run {
    folder.lux([&["rollback", "s.toml", "--seeds", "1", "--gate", &gate(kind)], options].concat())
}

/// The counts that do not depend on where in its tick a delivery comes.
fn counts(row: &Value) -> [&Value; 9] {
    ["doubled", "lost", "ghost", "orphaned", "silenced", "cut", "stale", "peak_starts", "wrong_frames"]
        .map(|count| &row[count])
}

tests! {
    fn a_program_that_does_as_a_policy_does_gets_that_policys_row_beside_the_five() {
        for (kind, policy) in [("open", 0), ("slow", 0), ("mute", 1)] {
            let rows = trial(&online(), kind, &["--json"]).json(1);
            assert_eq!((rows.len(), &rows[5]["policy"]), (6, &"gate".into()));
            assert_eq!(counts(&rows[5]), counts(&rows[policy]), "{kind}");
        }
    }

    fn the_exit_status_is_about_the_gate_alone() {
        assert_eq!(trial(&online(), "open", &["--ping", "0", "--jitter", "0", "--loss", "0"]).code, 0);
        for (kind, fault) in [("silent", "lost"), ("twice", "doubled")] {
            let rows = trial(&online(), kind, &["--ping", "0", "--json"]).json(1);
            assert!(rows[5][fault].as_u64() > Some(0), "{kind}");
        }
    }

    fn a_failing_run_is_shrunk_and_fails_that_gate_again() {
        let folder = online();
        let run = trial(&folder, "mute", &["--html", "page.html"]);
        assert!(run.code == 1 && run.stderr.contains("lux rollback s.gate.1.toml --exact --gate"), "{run:?}");
        assert!(fs::read_to_string(folder.path("s.gate.1.toml")).unwrap().matches("[[input]]").count() <= 2);
        assert!(fs::read_to_string(folder.path("page.html")).unwrap().contains(r#""policy":"gate""#));
        let again = folder.lux(["rollback", "s.gate.1.toml", "--exact", "--json", "--gate", &gate("mute")]);
        assert!(again.json(1)[5]["lost"].as_u64() > Some(0));
    }

    fn a_program_that_breaks_the_rules_gives_exit_2_with_its_own_error_text() {
        for (kind, cause) in [
            ("crash", "crashed"),
            ("flood", "floods its output"),
            ("early", "answers before its tick"),
            ("beyond", "has no tick"),
            ("chatty", "printed `hello` as line 1"),
        ] {
            trial(&online(), kind, &[]).assert_refused(&[cause, &format!("last words of {kind}")]);
        }
        trial(&online(), "hang", &["--timeout", "2"]).assert_refused(&["hangs", "last words of hang"]);
    }

    fn no_shell_reads_the_command() {
        let folder = online();
        let run = folder.lux(["rollback", "s.toml", "--gate", "no-such-gate > made"]);
        run.assert_refused(&["cannot start the gate `no-such-gate`"]);
        assert!(!folder.path("made").exists());
    }

    fn a_path_with_spaces_works_with_or_without_quotes() {
        let folder = online();
        let program = folder.write("My Mods/my gate.exe", "");
        fs::copy(std::env::current_exe().unwrap(), &program).unwrap();
        for quote in ["\"", ""] {
            let command = format!("{quote}{}{quote} {AS_GATE} open", program.display());
            let run = folder.lux(["rollback", "s.toml", "--exact", "--ping", "0", "--delay", "9", "--gate", &command]);
            assert_eq!(run.code, 0, "{run:?}");
        }
    }
}
