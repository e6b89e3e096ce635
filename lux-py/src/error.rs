//! `LuxError` and `LuxWarning`.

use std::fmt::Display;

use pyo3::prelude::*;

pyo3::import_exception!(lux_emu._errors, LuxError);
pyo3::import_exception!(lux_emu._errors, LuxWarning);

/// A `LuxError`. A message that begins with its place does not have it twice.
pub fn refusal(place: impl Display, error: impl Display) -> PyErr {
    let (place, message) = (place.to_string(), error.to_string());
    let cause = message.strip_prefix(&format!("{place}: ")).unwrap_or(&message).to_owned();
    LuxError::new_err((place, cause))
}

pub trait At<T> {
    /// Makes an error a `LuxError` with this place.
    fn at(self, place: impl Display) -> PyResult<T>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> PyResult<T> {
        self.map_err(|error| refusal(place, error))
    }
}

pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message.to_string(), py.get_type::<LuxWarning>())).map(drop)
}
