//! Python's values as a scenario's text, so that they are read in every spelling that a file is, and by the
//! same code. Each value has a line of its own, so the line of a fault leads back to its keys.

use std::path::PathBuf;

use lux_emu::limits::MAX_SCENARIO_BYTES;
use lux_emu::lux_core::{PerSide, Side, names};
use lux_emu::{Scenario, ScenarioError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyMapping, PySequence, PyString};
use serde::de::DeserializeOwned;

use crate::arguments::{Word, bytes_of};
use crate::config::Config;
use crate::error::{At, refusal};
use crate::move_file::MoveFile;

/// What messages call the whole, in place of a file's name.
pub const NAME: &str = "<values>";

const CHARACTER: &str = "character";

/// Past all that a scenario can hold. It also stops a list that holds itself.
const MAX_DEPTH: usize = 80;

#[derive(Debug)]
enum Step {
    Key(String),
    Index(usize),
}

#[derive(Debug)]
struct Line {
    /// The line of the enclosing value, counted from 1.
    within: Option<usize>,
    step: Step,
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Document {
    text: String,
    lines: Vec<Line>,
    move_files: PerSide<Option<Vec<u8>>>,
}

impl Document {
    pub fn of(table: &Bound<'_, PyMapping>) -> PyResult<Self> {
        let mut document = Self::default();
        document.write_entries(table, None)?;
        Ok(document)
    }

    /// Reads it as an input or a tool.
    pub fn read<T: DeserializeOwned>(&self) -> PyResult<T> {
        Scenario::parse_part(&self.text, NAME.as_ref()).map_err(|error| self.blame(error))
    }

    pub fn into_scenario(mut self) -> PyResult<Scenario> {
        let move_files = std::mem::take(&mut self.move_files);
        let mut scenario =
            Scenario::parse_with(&self.text, NAME.as_ref(), move_files).map_err(|error| self.blame(error))?;
        for warning in &mut scenario.warnings {
            if let [NAME, line, message] = warning.splitn(3, ':').collect::<Vec<_>>()[..] {
                *warning = format!("{}:{message}", self.place(line.parse().ok()));
            }
        }
        Ok(scenario)
    }

    fn blame(&self, error: ScenarioError) -> PyErr {
        match error {
            ScenarioError::Invalid { line, message, .. } => refusal(self.place(Some(line)), message),
            error => refusal(NAME, error),
        }
    }

    fn line(&self, number: Option<usize>) -> Option<&Line> {
        self.lines.get(number?.checked_sub(1)?)
    }

    /// The keys that lead to a line, as in `input[2].side`.
    fn place(&self, number: Option<usize>) -> String {
        let Some(Line { within, step, .. }) = self.line(number) else { return NAME.into() };
        match (step, within) {
            (Step::Key(key), None) => key.clone(),
            (Step::Key(key), _) => format!("{}.{key}", self.place(*within)),
            (Step::Index(index), _) => format!("{}[{index}]", self.place(*within)),
        }
    }

    fn write_entries(&mut self, table: &Bound<'_, PyMapping>, within: Option<usize>) -> PyResult<()> {
        let (mut implied, mut has_character) = (None, false);
        for entry in table.items()? {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = entry.extract()?;
            let Word(key) = key.extract().at(self.place(within))?;
            if !value.is_none() {
                has_character |= names::same(&key, CHARACTER);
                implied = implied
                    .or(value.cast::<MoveFile>().ok().and_then(|file| file.get().0.premises.character));
                self.write_line(within, Step::Key(key), &value)?;
            }
        }
        // A `MoveFile` brings the fighter whom it was given.
        let Some(character) = implied.filter(|_| !has_character) else { return Ok(()) };
        self.write_line(
            within,
            Step::Key(CHARACTER.into()),
            &PyString::new(table.py(), &character.to_string()),
        )
    }

    fn write_line(&mut self, within: Option<usize>, step: Step, value: &Bound<'_, PyAny>) -> PyResult<()> {
        if !self.lines.is_empty() {
            self.text += if within.is_none() || self.text.ends_with(['[', '{']) { "\n" } else { ",\n" };
        }
        if let Step::Key(key) = &step {
            self.write_text(key);
            self.text.push('=');
        }
        let depth = self.line(within).map_or(1, |line| line.depth + 1);
        self.lines.push(Line { within, step, depth });
        let here = Some(self.lines.len());
        if depth > MAX_DEPTH || self.text.len() as u64 > MAX_SCENARIO_BYTES {
            let limits =
                format_args!("the values pass the limit of {MAX_DEPTH} levels or of 16 MiB; use fewer");
            return Err(refusal(NAME, limits));
        }
        self.write_value(here, value)
    }

    fn write_value(&mut self, here: Option<usize>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(text) = value.cast::<PyString>() {
            self.write_text(&text.to_cow()?);
        } else if let Ok(flag) = value.cast::<PyBool>() {
            self.text += &flag.is_true().to_string();
        } else if let Ok(real) = value.cast::<PyFloat>() {
            self.write_real(real.value());
        } else if let Ok(whole) = value.extract::<i128>() {
            self.text += &whole.to_string();
        } else if let Some(bytes) = bytes_of(value)? {
            self.take_move_file(here, bytes)?;
        } else if let Ok(file) = value.cast::<MoveFile>() {
            self.take_move_file(here, file.get().bytes().to_vec())?;
        } else if let Ok(config) = value.cast::<Config>() {
            self.write_value(here, &config.try_borrow()?.to_dict(value.py())?)?;
        } else if let Ok(table) = value.cast::<PyMapping>() {
            self.text.push('{');
            self.write_entries(table, here)?;
            self.text.push('}');
        } else if let Ok(list) = value.cast::<PySequence>() {
            self.text.push('[');
            for (index, item) in list.try_iter()?.enumerate() {
                self.write_line(here, Step::Index(index), &item?)?;
            }
            self.text.push(']');
        } else if let Ok(path) = value.extract::<PathBuf>() {
            self.write_text(&path.to_string_lossy());
        } else if let Ok(real) = value.extract() {
            self.write_real(real);
        } else {
            let (kind, remedy) = (value.get_type().name()?, "use a number, text, a path, a list or a dict");
            return Err(refusal(self.place(here), format_args!("this {kind} does not fit here; {remedy}")));
        }
        Ok(())
    }

    fn write_text(&mut self, text: &str) {
        self.text += &serde_json::Value::from(text).to_string();
    }

    fn write_real(&mut self, real: f64) {
        self.text += &format!("{real:?}").to_lowercase();
    }

    fn take_move_file(&mut self, here: Option<usize>, bytes: Vec<u8>) -> PyResult<()> {
        let place = self.place(here);
        let side = Side::ALL.into_iter().find(|side| names::same(&place, &format!("{side}.movelist")));
        let side = side.ok_or("only a fighter's `movelist` takes bytes or a MoveFile").at(place)?;
        self.move_files[side] = Some(bytes);
        self.write_text("<bytes>");
        Ok(())
    }
}

/// Reads an input or a tool from its name and its keyword arguments.
pub fn action<T: DeserializeOwned>(
    py: Python<'_>,
    name: &str,
    fields: Option<&Bound<'_, PyDict>>,
) -> PyResult<T> {
    let table = PyDict::new(py);
    table.set_item("do", name)?;
    fields.map(|fields| table.update(fields.as_mapping())).transpose()?;
    Document::of(table.as_mapping())?.read()
}
