//! Events as the dicts of `--json`.

use std::sync::Arc;

use lux_emu::{Content, Event, Field};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySlice, PyString};

use crate::results::{Object, plain};

pub fn dict<'py>(py: Python<'py>, event: &Event, content: &Content) -> PyResult<Bound<'py, PyDict>> {
    let (dict, mut written) = (PyDict::new(py), Ok(()));
    event.line(content).fields(|name, field| {
        if written.is_ok() {
            written = value(py, field).and_then(|value| dict.set_item(PyString::intern(py, name), value));
        }
    });
    written.map(|()| dict)
}

fn value<'py>(py: Python<'py>, field: Field<'_>) -> PyResult<Object<'py>> {
    match field {
        Field::Bool(flag) => flag.into_bound_py_any(py),
        Field::Count(number) | Field::Id(number) => number.into_bound_py_any(py),
        Field::Name(name) => name.into_bound_py_any(py),
        _ => plain(py, &field),
    }
}

pub fn list<'a, 'py>(
    py: Python<'py>,
    events: impl IntoIterator<Item = &'a Event>,
    content: &Content,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    events.into_iter().try_for_each(|event| list.append(dict(py, event, content)?))?;
    Ok(list)
}

/// The events of `Emulator.run`, in order. Iterate, index or slice it; each becomes a dict as it is read.
#[pyclass(module = "lux_emu", frozen, sequence)]
pub struct Events {
    pub events: Vec<Event>,
    pub content: Arc<Content>,
}

#[pymethods]
impl Events {
    fn __len__(&self) -> usize {
        self.events.len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, count) = (index.py(), self.events.len() as isize);
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(count)?;
            let places = (0..slice.slicelength as isize).map(|taken| slice.start + taken * slice.step);
            return Ok(list(py, places.map(|place| &self.events[place as usize]), &self.content)?.into_any());
        }
        let index: isize = index.extract()?;
        let event = self.events.get(if index < 0 { index + count } else { index } as usize);
        Ok(dict(py, event.ok_or_else(|| PyIndexError::new_err("no such event"))?, &self.content)?.into_any())
    }

    fn __iter__(events: Py<Self>) -> EventIterator {
        EventIterator { events, next: 0 }
    }

    fn __repr__(&self) -> String {
        format!("<Events: {}>", self.events.len())
    }
}

/// An iterator over `Events`.
#[pyclass(module = "lux_emu")]
pub struct EventIterator {
    events: Py<Events>,
    next: usize,
}

#[pymethods]
impl EventIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        // `list(events)` runs no bytecode, so nothing else would look for Ctrl-C.
        py.check_signals()?;
        let Events { events, content } = self.events.get();
        let Some(event) = events.get(self.next) else { return Ok(None) };
        self.next += 1;
        dict(py, event, content).map(Some)
    }

    fn __repr__(&self) -> String {
        format!("<EventIterator: {} of {}>", self.next, self.events.get().events.len())
    }
}
