//! A scenario from a path or from values.

use std::path::PathBuf;

use lux_emu::{Options, Scenario, ScenarioError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use crate::document::{self, Document};
use crate::error::{refusal, warn};
use crate::long_call;

/// Reads a path or a mapping, and passes on its warnings. Also gives the name that errors call it by.
pub fn read(source: &Bound<'_, PyAny>) -> PyResult<(Scenario, String)> {
    let py = source.py();
    let (scenario, name) = if let Ok(values) = source.cast::<PyMapping>() {
        // A caller who drives the battle has no end in mind, and no late inputs to size the window by.
        let table = PyDict::new(py);
        table.set_item("ticks", 0)?;
        table.set_item("window", Options::default().window)?;
        table.update(values)?;
        let document = Document::of(table.as_mapping())?;
        (long_call::aside(py, move || document.into_scenario())?, document::NAME.into())
    } else {
        let path: PathBuf = source.extract()?;
        let name = path.display().to_string();
        let open = move || {
            Scenario::open(&path).map_err(|error| match error {
                ScenarioError::Invalid { line, .. } => {
                    refusal(format_args!("{}:{line}", path.display()), &error)
                }
                error => refusal(path.display(), error),
            })
        };
        (long_call::aside(py, open)?, name)
    };
    scenario.warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok((scenario, name))
}
