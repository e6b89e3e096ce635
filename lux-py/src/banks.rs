//! Banks, their paths and the check of a sound mod.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lux_emu::lux_assets::acb::{Bundle, Cue};
use lux_emu::lux_assets::mod_check::{self, Options, Play};
use lux_emu::lux_audio_sim::{BankId, BankPath, VoiceBank};
use lux_emu::lux_core::names::parse_id;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::arguments::Word;
use crate::error::At;
use crate::long_call;
use crate::move_file::MoveFile;
use crate::results::{self, Object, from_json, plain, quoted};

/// An `.acb` file, or a `.uexp` that holds one, with the `.awb` files beside it. Iterate for each `Cue`.
#[pyclass(module = "lux_emu", frozen)]
pub struct Bank {
    bundle: Arc<Bundle>,
    path: PathBuf,
}

#[pymethods]
impl Bank {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        long_call::aside(py, move || {
            Ok(Self { bundle: Arc::new(Bundle::open(&path).at(path.display())?), path })
        })
    }

    /// Its file.
    #[getter]
    fn path(&self) -> &Path {
        &self.path
    }

    /// The name that it was built with.
    #[getter]
    fn name(&self) -> &str {
        &self.bundle.bank.name
    }

    /// The version of its format, such as "1.37.01".
    #[getter]
    fn version(&self) -> String {
        self.bundle.bank.version.to_string()
    }

    fn __len__(&self) -> usize {
        self.bundle.bank.cues.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let class = results::class(py, "Cue")?;
        let convert =
            |cue: &Cue| class.call1((cue.id.0, &cue.name, cue.length_ms, cue.fault.map(|it| it.to_string())));
        PyList::new(py, self.bundle.bank.cues.iter().map(convert).collect::<PyResult<Vec<_>>>()?)?.try_iter()
    }

    /// What a replacement lost, renumbered or added: the rows of `lux bank diff --json`.
    fn diff<'py>(&self, py: Python<'py>, replacement: &Self) -> PyResult<Object<'py>> {
        let (old, new, path) =
            (Arc::clone(&self.bundle), Arc::clone(&replacement.bundle), replacement.path.clone());
        let rows =
            move || serde_json::to_string(&old.differences(&new).at(path.display())?).at(path.display());
        from_json(py, &long_call::aside(py, rows)?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Bank {} with {} cues>", quoted(py, &self.path.to_string_lossy())?, self.__len__()))
    }
}

/// Checks a sound mod's folder or `.pak`, and gives the rows of `lux bank check --json`.
///
/// The game would miss something if a row's "level" is "error". `original` is a folder or a `.pak` with the
/// game's own banks, to find lost cues, and `moves` names the moves that may use those.
#[pyfunction]
#[pyo3(signature = (path, *, original=None, moves=None))]
pub fn check_mod<'py>(
    py: Python<'py>,
    path: PathBuf,
    original: Option<PathBuf>,
    moves: Option<PyRef<'_, MoveFile>>,
) -> PyResult<Object<'py>> {
    let file = moves.as_ref().map(|moves| Arc::clone(&moves.0));
    let (findings, failures) = long_call::aside(py, move || {
        let found = file.as_ref().map(|file| file.moveset.plays(&file.premises, None)).unwrap_or_default();
        let plays: Vec<_> = found.rows.iter().filter_map(Play::of).collect();
        let mut options = Options::default();
        (options.original, options.plays) = (original.as_deref(), &plays);
        options.unread_moves = file.map_or(0, |file| file.moveset.left_out(&found.failures));
        let findings = mod_check::check(&path, options).map_err(|error| {
            let is_original =
                |original: &&Path| error.to_string().starts_with(&format!("{}: ", original.display()));
            crate::error::refusal(original.as_deref().filter(is_original).unwrap_or(&path).display(), &error)
        });
        Ok((findings?, found.failures))
    })?;
    moves.iter().try_for_each(|moves| moves.0.warn_of(py, &failures))?;
    plain(py, &findings.iter().map(|finding| finding.row(moves.is_some())).collect::<Vec<_>>())
}

/// The path from which the game loads a fighter's bank of weapon sounds, below `SoulcaliburVI/Content/`.
#[pyfunction]
pub fn weapon_bank_path(character: Word, bank: Word) -> PyResult<String> {
    let bank = BankId(parse_id(&bank.0).at("bank")?);
    Ok(BankPath::Weapon { character: character.parse("character")?, bank }.to_string())
}

/// The paths of a fighter's main voice bank and option bank, for the language "ja" or "en".
#[pyfunction]
pub fn voice_bank_paths(character: Word, language: &str) -> PyResult<Vec<String>> {
    let (character, language) = (character.parse("character")?, language.parse().at("language")?);
    Ok(VoiceBank::ALL.map(|bank| BankPath::Voice { character, language, bank }.to_string()).into())
}
