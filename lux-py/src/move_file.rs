//! Move files: frame data, timelines, the search for cues, diff and check.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lux_emu::lux_core::CueId;
use lux_emu::lux_core::names::parse_id;
use lux_emu::lux_moves::limits::MAX_FILE_BYTES;
use lux_emu::lux_moves::{self, FrameData, Moveset, Notation, Premises, Question, Subject, Survey, Trainer};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{PathOrBytes, Word};
use crate::error::{At, warn};
use crate::long_call;
use crate::results::{self, Object, plain, quoted};

pub struct Loaded {
    pub moveset: Moveset,
    pub premises: Premises,
    place: String,
    path: Option<PathBuf>,
    bytes: Vec<u8>,
}

impl Loaded {
    fn trainer(&self) -> Trainer<'_> {
        Trainer::new(&self.moveset, self.premises.character.or(self.moveset.character()))
    }

    fn survey(&self) -> Survey<'_> {
        Survey::new(&self.moveset, &self.premises)
    }

    /// Warns of each thing that a result lacks.
    pub fn warn_of(&self, py: Python<'_>, failures: &[impl Display]) -> PyResult<()> {
        failures.iter().try_for_each(|failure| warn(py, format_args!("{}: left out: {failure}", self.place)))
    }
}

/// A `.khd` or `.sc6_movelist` file, from its path or from its bytes, which are copied.
///
/// `character` is the fighter who plays the moves, by name or id. `answers` settles the scripts' questions,
/// as in `{0x35: 1}`, so that timelines, searches, diff and check leave out the other branch.
#[pyclass(module = "lux_emu", frozen)]
pub struct MoveFile(pub Arc<Loaded>);

#[pymethods]
impl MoveFile {
    #[new]
    #[pyo3(signature = (path_or_bytes, character=None, *, answers=None))]
    fn new(
        py: Python<'_>,
        path_or_bytes: PathOrBytes,
        character: Option<Word>,
        answers: Option<BTreeMap<u16, i16>>,
    ) -> PyResult<Self> {
        let character = character.map(|word| word.parse("character")).transpose()?;
        let answers = answers.into_iter().flatten().map(|(question, answer)| (Question(question), answer));
        let premises = Premises::new(character, answers.collect()).at("answers")?;
        long_call::aside(py, move || {
            let (place, path) = (path_or_bytes.place(), path_or_bytes.path().map(Path::to_owned));
            let bytes = path_or_bytes.read(MAX_FILE_BYTES)?;
            let moveset = Moveset::new(lux_moves::MoveFile::parse(bytes.clone()).at(&place)?);
            Ok(Self(Arc::new(Loaded { moveset, premises, place, path, bytes })))
        })
    }

    /// Its path, or `None` if it came as bytes.
    #[getter]
    fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The fighter who was given, or else the one whom the file's moves name most.
    #[getter]
    fn character(&self) -> Option<String> {
        self.0.premises.character.or(self.0.moveset.character()).map(|character| character.to_string())
    }

    /// Presses a command such as "3B", and gives its `FrameData`.
    fn frames<'py>(&self, py: Python<'py>, notation: &str) -> PyResult<Object<'py>> {
        let parsed: Notation = notation.parse().at("notation")?;
        frame_data(py, notation, &self.work(py, move |it| it.trainer().frame_data(&parsed))?)
    }

    /// The `FrameData` of every command that Lux can find. One that reaches a broken move is a `LuxWarning`.
    fn commands<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let (file, mut rows) = (Arc::clone(&self.0), Vec::new());
        for command in long_call::aside(py, move || Ok(file.trainer().move_list()))? {
            match command.data {
                Ok(data) => rows.push(frame_data(py, &command.notation.to_string(), &data)?),
                Err(error) => self.0.warn_of(py, &[format!("{}: {error}", command.notation)])?,
            }
        }
        Ok(rows)
    }

    /// Each move's id, length and active frames. One that cannot be read is a `LuxWarning`.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (file, mut failures) = (self.0.moveset.file(), Vec::new());
        let infos = file.ids().filter_map(|id| file.info(id).map_err(|error| failures.push(error)).ok());
        let rows = plain(py, &infos.collect::<Vec<_>>());
        self.0.warn_of(py, &failures).and(rows)
    }

    /// All that a move or a command can do, in every branch: the rows of `lux moves FILE MOVE --json`.
    fn timeline<'py>(&self, py: Python<'py>, r#move: Word) -> PyResult<Object<'py>> {
        let subject: Subject = r#move.parse("move")?;
        let passages = self.work(py, move |it| it.survey().timeline(&subject))?;
        plain(py, &passages.iter().flat_map(|passage| &passage.outline.rows).collect::<Vec<_>>())
    }

    /// The instructions of a move's script, each with its place in the file.
    fn script<'py>(&self, py: Python<'py>, r#move: Word) -> PyResult<Object<'py>> {
        let subject: Subject = r#move.parse("move")?;
        plain(py, &self.work(py, move |it| it.survey().script(&subject))?)
    }

    /// Every place that can play a cue, in the whole file or in one move or command. A move that cannot be
    /// read is a `LuxWarning`.
    #[pyo3(signature = (cue, r#move=None))]
    fn find_cue<'py>(&self, py: Python<'py>, cue: Word, r#move: Option<Word>) -> PyResult<Object<'py>> {
        let cue = CueId(parse_id(&cue.0).at("cue")?);
        if let Some(subject) = r#move.map(|word| word.parse::<Subject>("move")).transpose()? {
            return plain(py, &self.work(py, move |it| it.survey().plays_in(&subject, cue))?);
        }
        let file = Arc::clone(&self.0);
        let plays = long_call::aside(py, move || Ok(file.moveset.plays(&file.premises, Some(cue))))?;
        self.0.warn_of(py, &plays.failures)?;
        plain(py, &plays.rows)
    }

    /// The sounds that play until they are stopped, and the moves that start them.
    fn loops<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &py.detach(|| self.0.moveset.loops()))
    }

    /// What behaves differently in an edited file: the rows of `lux moves diff --json`.
    fn diff<'py>(&self, py: Python<'py>, edited: &Self) -> PyResult<Object<'py>> {
        let old = Arc::clone(&self.0);
        plain(py, &edited.work(py, move |it| it.moveset.changes_from(&old.moveset, &premises(it, &old)))?)
    }

    /// Its broken links, faults, endless moves and what it leaves playing: the rows of `lux moves check --json`.
    /// With `original`, only what the edit brought.
    #[pyo3(signature = (original=None))]
    fn check<'py>(&self, py: Python<'py>, original: Option<PyRef<'_, Self>>) -> PyResult<Object<'py>> {
        let old = original.map(|original| Arc::clone(&original.0));
        let check = move |it: &Loaded| {
            it.moveset
                .check(old.as_ref().map(|old| &old.moveset), &premises(it, old.as_deref().unwrap_or(it)))
        };
        plain(py, &self.work(py, check)?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<MoveFile {} with {} moves>",
            quoted(py, &self.0.place)?,
            self.0.moveset.file().ids().count()
        ))
    }
}

impl MoveFile {
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    fn work<T: Send + 'static, E: Display>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Loaded) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let file = Arc::clone(&self.0);
        long_call::aside(py, move || work(&file).at(&file.place))
    }
}

/// Two files are compared on the same premises: the edited one's, or the original's if it was given none.
fn premises(edited: &Loaded, original: &Loaded) -> Premises {
    if edited.premises == Premises::default() { &original.premises } else { &edited.premises }.clone()
}

fn frame_data<'py>(py: Python<'py>, notation: &str, data: &FrameData) -> PyResult<Object<'py>> {
    results::class(py, "FrameData")?.call((notation,), Some(plain(py, data)?.cast::<PyDict>()?))
}
