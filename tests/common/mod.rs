//! Runs the `lux` command on files that a test builds.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// What one run of the command did.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The JSON Lines of a run that exited with `code`.
    #[track_caller]
    pub fn json(&self, code: i32) -> Vec<Value> {
        assert_eq!(self.code, code, "{self:#?}");
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }

    /// Asserts exit 2, with every one of `parts` in the message.
    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert_eq!(self.code, 2, "{self:#?}");
        for part in parts {
            assert!(self.stderr.contains(part), "`{part}` is not in: {}", self.stderr);
        }
    }
}

/// An empty folder in which the command runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn lux<S: AsRef<OsStr>>(&self, args: impl IntoIterator<Item = S>) -> Run {
        let output =
            Command::new(env!("CARGO_BIN_EXE_lux")).current_dir(&self.0).args(args).output().unwrap();
        Run {
            code: output.status.code().expect("an exit code"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Runs the command in an empty folder.
pub fn lux<S: AsRef<OsStr>>(args: impl IntoIterator<Item = S>) -> Run {
    Folder::new().lux(args)
}

/// A file of `examples/`.
pub fn example(name: &str) -> String {
    format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A real file from the folder that `LUX_SAMPLES` names. Tests that call this are `#[ignore]`d.
pub fn sample(name: &str) -> String {
    let folder = std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files");
    std::path::absolute(Path::new(&folder).join(name)).unwrap().to_str().unwrap().to_owned()
}

/// `text` as PowerShell saves it: UTF-16 with a byte-order mark and CRLF.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
