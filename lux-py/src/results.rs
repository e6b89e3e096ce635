//! Rust's results as Python's values.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

use crate::error::At;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn from_json<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((text,))
}

/// What `--json` would print, as dicts and lists. It goes by way of the text, so that an `f32` of 0.1 is 0.1.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    from_json(py, &serde_json::to_string(value).at("the result")?)
}

/// One of the dataclasses of `_results.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("lux_emu._results")?.getattr(name)
}

/// Text as Python writes it, for a `repr`.
pub fn quoted(py: Python<'_>, text: &str) -> PyResult<String> {
    Ok(pyo3::types::PyString::new(py, text).repr()?.to_string())
}
