//! How soon, and in how much memory, the command refuses input that is past a limit. Each input is as
//! large as the other limits allow, and has its fault last.
//!
//! `cargo bench --bench refusals [FILTER]` needs GNU time. `LUX` names another build of the command. It
//! fails if a refusal names the wrong cause or takes more than 256 MiB; times are only shown.

mod files;
mod scenarios;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;
use std::{env, fs};

const MOST_BYTES: u64 = 256 << 20;

/// An input that Lux must refuse.
struct Case {
    name: String,
    /// The command's arguments, between spaces.
    command: &'static str,
    /// A part of the message.
    cause: &'static str,
    /// Writes the input into an empty folder.
    write: Box<dyn Fn(&Path)>,
}

impl Case {
    fn new(name: &str, command: &'static str, cause: &'static str, write: impl Fn(&Path) + 'static) -> Self {
        Self { name: name.into(), command, cause, write: Box::new(write) }
    }

    /// A case of one file, which is the command's first word with a dot.
    fn of_file<B: AsRef<[u8]>>(
        name: &str,
        command: &'static str,
        cause: &'static str,
        bytes: impl Fn() -> B + 'static,
    ) -> Self {
        let file = command.split(' ').find(|word| word.contains('.')).unwrap();
        Self::new(name, command, cause, move |folder| fs::write(folder.join(file), bytes()).unwrap())
    }

    fn holds(&self, lux: &Path) -> bool {
        let folder = tempfile::tempdir().unwrap();
        (self.write)(folder.path());
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-q", "-o", "kib", "-f", "%M"])
            .arg(lux)
            .args(self.command.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .output()
            .expect("GNU time should be installed");
        let milliseconds = start.elapsed().as_millis();
        let bytes =
            1024 * fs::read_to_string(folder.path().join("kib")).unwrap().trim().parse::<u64>().unwrap();
        println!("{:<64} {milliseconds:>5} ms {:>4} MiB", self.name, bytes >> 20);

        let message = String::from_utf8_lossy(&output.stderr);
        let is_refused = output.status.code() == Some(2) && message.contains(self.cause);
        if !is_refused {
            println!("  FAILED: wanted `{}`, and got {}: {message:.300}", self.cause, output.status);
        }
        if bytes > MOST_BYTES {
            println!("  FAILED: too much memory");
        }
        is_refused && bytes <= MOST_BYTES
    }
}

/// The text of each number below `count`, joined.
fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn main() -> ExitCode {
    let lux = env::var_os("LUX").unwrap_or(env!("CARGO_BIN_EXE_lux").into());
    let lux = fs::canonicalize(lux).expect("LUX should name a file");
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let cases = scenarios::cases().into_iter().chain(files::cases());
    let failed = cases.filter(|case| case.name.contains(&filter) && !case.holds(&lux)).count();
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
