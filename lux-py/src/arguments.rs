//! The kinds of argument that several calls take.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use lux_emu::lux_assets::files;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

use crate::error::At;

/// A name or an id, as the text that the command would be given.
pub struct Word(pub String);

impl Word {
    pub fn parse<T: FromStr<Err: Display>>(&self, argument: &str) -> PyResult<T> {
        self.0.parse().at(argument)
    }
}

impl FromPyObject<'_, '_> for Word {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let is_text = value.is_instance_of::<PyString>();
        Ok(Self(if is_text { value.extract()? } else { value.extract::<i128>()?.to_string() }))
    }
}

/// A copy of `bytes`, a `bytearray` or a `memoryview`.
pub fn bytes_of(value: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    if value.is_instance_of::<PyMemoryView>() {
        return bytes_of(&value.call_method0("tobytes")?);
    }
    let is_bytes = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
    is_bytes.then(|| Ok(value.extract::<Cow<'_, [u8]>>()?.into_owned())).transpose()
}

/// A file, or what would be in one.
pub enum PathOrBytes {
    Path(PathBuf),
    Bytes(Vec<u8>),
}

impl PathOrBytes {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// How an error names it.
    pub fn place(&self) -> String {
        self.path().map_or("<bytes>".into(), |path| path.display().to_string())
    }

    pub fn read(self, limit: u64) -> PyResult<Vec<u8>> {
        match self {
            Self::Path(path) => files::read_bytes(&path, limit).at(path.display()),
            Self::Bytes(bytes) => Ok(bytes),
        }
    }
}

impl FromPyObject<'_, '_> for PathOrBytes {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        bytes_of(&value)?.map_or_else(|| value.extract().map(Self::Path), |bytes| Ok(Self::Bytes(bytes)))
    }
}
