//! The files that commands write. One replaces nothing but an earlier output of its own kind, and
//! appears whole or not at all.
//!
//! A command claims each of its files from one [`Destinations`] before it does any work, and writes them
//! afterwards. A new kind of output is one more [`Kind`].

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Result, bail, ensure};
use lux_assets::files::{Draft, FileProblem};

/// A kind of output file.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    /// Completes "it is not …", such as "a saved state".
    pub name: &'static str,
    /// Whether a file that is not empty is an earlier output of this kind.
    pub recognises: fn(&mut File) -> io::Result<bool>,
}

/// The start of a file as text, which is enough to recognise most kinds.
pub fn opening(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(1024).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Keeps one command's outputs off its inputs, off each other, and off files that are not theirs.
#[derive(Default)]
pub struct Destinations {
    inputs: Vec<PathBuf>,
    /// Each option so far, and where its file will really be.
    claimed: Vec<(&'static str, PathBuf)>,
}

impl Destinations {
    /// For a command that reads these files.
    pub fn sparing(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), claimed: Vec::new() }
    }

    /// Claims the file that `option` names, or says why it may not be written.
    pub fn claim(&mut self, option: &'static str, path: &Path, kind: Kind) -> Result<Destination> {
        let name = path.display();
        // Only a plain file can be overwritten, and opening a pipe to compare it would block.
        let is_this =
            |input: &PathBuf| input.is_file() && same_file::is_same_file(path, input).unwrap_or(false);
        ensure!(
            !(path.is_file() && self.inputs.iter().any(is_this)),
            "{name}: the command reads this file, so it will not overwrite it; choose another name"
        );
        let place = Draft::place_of(path)?;
        if let Some((other, _)) = self.claimed.iter().find(|(_, taken)| *taken == place) {
            bail!("{name}: {other} and {option} both name this file; give each its own");
        }
        let destination = Destination { path: path.to_owned(), kind };
        destination.check_kind()?;
        self.claimed.push((option, place));
        Ok(destination)
    }

    /// [`Self::claim`] for an option that may be absent.
    pub fn claim_if_given(
        &mut self,
        option: &'static str,
        path: Option<&Path>,
        kind: Kind,
    ) -> Result<Option<Destination>> {
        path.map(|path| self.claim(option, path, kind)).transpose()
    }
}

/// A file that the command may write.
pub struct Destination {
    path: PathBuf,
    kind: Kind,
}

impl Destination {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| {
            Ok(file.write_all(bytes).map_err(|error| FileProblem::Write(error).at(&self.path))?)
        })
    }

    /// Writes the file through `fill`, for one that is too large to hold. If `fill` fails or the user
    /// interrupts it, the folder is left as it was.
    pub fn write_with<T>(&self, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        let mut draft = begin_draft(&self.path)?;
        let filled = fill(draft.file())?;
        // A long run leaves time for another file to take the name.
        self.check_kind()?;
        draft.commit()?;
        Ok(filled)
    }

    fn check_kind(&self) -> Result<()> {
        // An empty file, such as `mktemp` makes, holds nothing to lose.
        if fs::metadata(&self.path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            let recognised = File::open(&self.path).and_then(|mut file| (self.kind.recognises)(&mut file));
            ensure!(
                recognised.map_err(|error| FileProblem::Read(error).at(&self.path))?,
                "{}: it exists and is not {}, so the command will not overwrite it; choose another name, or \
                 delete it first",
                self.path.display(),
                self.kind.name
            );
        }
        Ok(())
    }
}

/// The temporary file of each draft so far. Those of finished drafts are gone already.
fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Begins a draft that Ctrl-C removes.
fn begin_draft(path: &Path) -> Result<Draft> {
    /// What shells report for Ctrl-C.
    const INTERRUPTED: i32 = 130;
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler the write still works, so a failure to set it is no reason to stop.
        _ = ctrlc::set_handler(|| {
            // The lock is held to the end, so that no other draft begins.
            let paths = temporaries();
            paths.iter().for_each(|path| _ = fs::remove_file(path));
            std::process::exit(INTERRUPTED);
        });
    });
    let mut paths = temporaries();
    let draft = Draft::begin(path)?;
    paths.push(draft.temporary_path().to_owned());
    Ok(draft)
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    /// A command's write is over too soon to be interrupted from outside, so this test starts a copy of
    /// itself that interrupts its own.
    #[test]
    fn ctrl_c_in_a_write_leaves_the_old_file_and_no_other() {
        const FILE: &str = "LUX_INTERRUPTED_FILE";
        if let Some(path) = std::env::var_os(FILE) {
            let kind = Kind { name: "a test's file", recognises: |_| Ok(true) };
            let destination = Destinations::default().claim("FILE", path.as_ref(), kind).unwrap();
            let interrupt = |file: &mut File| {
                file.write_all(b"new")?;
                Command::new("sh").args(["-c", "kill -INT $PPID"]).status()?;
                std::thread::sleep(std::time::Duration::from_secs(20));
                Ok(())
            };
            return destination.write_with(interrupt).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let copy = Command::new(std::env::current_exe().unwrap()).arg("ctrl_c").env(FILE, &path).output();
        assert_eq!(copy.unwrap().status.code(), Some(130));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
