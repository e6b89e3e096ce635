//! The config tree, to and from dicts.

use std::path::PathBuf;

use lux_emu::lux_datatable::{self, DataTable, DataTablePath, Node};
use lux_emu::setting_file::SettingFile;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pythonize::{Depythonizer, pythonize};
use serde_json::json;
use serde_path_to_error::Track;

use crate::error::{At, refusal, warn};
use crate::long_call;
use crate::results::{Object, plain};

/// The game's config tree, from nested dicts and lists.
///
/// Index it by a path, as in `config["PlayerLeft[0].PlayerParam"]`. Keys ignore letter case and keep their
/// order. What comes out is a copy.
#[pyclass(module = "lux_emu", mapping, eq)]
#[derive(PartialEq)]
pub struct Config(DataTable);

#[pymethods]
impl Config {
    #[new]
    #[pyo3(signature = (tree=None))]
    fn new(py: Python<'_>, tree: Option<&Object<'_>>) -> PyResult<Self> {
        let Some(tree) = tree else { return Ok(Self(DataTable::new())) };
        let (mut values, mut track, mut losses) = (Depythonizer::from_object(tree), Track::new(), Vec::new());
        let values = serde_path_to_error::Deserializer::new(&mut values, &mut track);
        let table =
            DataTable::deserialize_reporting(values, |path, loss| losses.push(format!("{path}: {loss}")));
        let table = table.map_err(|error| match track.path() {
            path if path.iter().len() == 0 => refusal("tree", error),
            path => refusal(path, error),
        })?;
        losses.iter().try_for_each(|loss| warn(py, loss))?;
        Ok(Self(table))
    }

    /// Reads a setting's JSON file.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let place = path.display().to_string();
        let file = long_call::aside(py, move || SettingFile::read(&path).at(path.display()))?;
        file.losses.iter().try_for_each(|(path, loss)| warn(py, format_args!("{place}: {path}: {loss}")))?;
        Ok(Self(file.table))
    }

    /// The whole tree as nested dicts and lists.
    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(pythonize(py, &self.0)?)
    }

    /// The value at a path, or `default` if there is none.
    #[pyo3(signature = (path, default=None))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        path: &str,
        default: Option<Object<'py>>,
    ) -> PyResult<Option<Object<'py>>> {
        Ok(self.0.lookup(path).at("path")?.map(|node| pythonize(py, node)).transpose()?.or(default))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Object<'py>> {
        self.get(py, path, None)?.ok_or_else(|| PyKeyError::new_err(path.to_owned()))
    }

    fn __setitem__(&mut self, path: &str, value: &Object<'_>) -> PyResult<()> {
        let (steps, node): (DataTablePath, Node) =
            (path.parse().at("path")?, pythonize::depythonize(value).at(path)?);
        self.0.set(&steps, node).at(path)
    }

    fn __contains__(&self, path: &str) -> PyResult<bool> {
        Ok(self.0.lookup(path).at("path")?.is_some())
    }

    /// A snapshot, which costs the same at any size.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Lays another tree over this one. Dicts merge key by key, and lists row by row.
    fn overlay(this: &Bound<'_, Self>, top: &Bound<'_, Self>) -> PyResult<()> {
        let top = top.try_borrow()?.0.clone();
        this.try_borrow_mut()?.0.overlay(&top);
        Ok(())
    }

    /// Each place where a newer tree differs: its "path", and "old" and "new" where there is a value.
    fn diff<'py>(&self, py: Python<'py>, newer: &Self) -> PyResult<Vec<Object<'py>>> {
        let row = |change: lux_datatable::Change| {
            let row = plain(py, &json!({ "path": change.path.to_string() }))?;
            for (key, node) in [("old", change.old), ("new", change.new)] {
                node.map(|node| row.set_item(key, pythonize(py, &node)?)).transpose()?;
            }
            Ok(row)
        };
        self.0.diff(&newer.0).into_iter().map(row).collect()
    }

    /// What the game would ignore in silence, each with its "path" and a "message".
    fn lint<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let row = |it: lux_datatable::Finding| json!({ "path": it.path.to_string(), "message": it.problem.to_string() });
        plain(py, &py.detach(|| lux_datatable::lint(&self.0)).into_iter().map(row).collect::<Vec<_>>())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Config({})", self.to_dict(py)?.repr()?))
    }
}
