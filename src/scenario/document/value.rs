//! One TOML value, with its key and its place.

use std::fmt::Display;

use lux_core::names;
use serde::de::Error as _;
use toml_spanner::{Item, Table, Value as Toml};

use super::Fault;

pub(super) type Names = &'static [&'static str];

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The text of the whole file.
    source: &'a str,
    key: &'a str,
    pub(super) item: &'a Item<'a>,
    /// Keys of this table that an enclosing struct has taken for itself.
    pub(super) taken: Names,
}

impl<'a> Value<'a> {
    pub(super) fn root(source: &'a str, item: &'a Item<'a>) -> Self {
        Self { source, key: "", item, taken: &[] }
    }

    pub(super) fn child(self, key: &'a str, item: &'a Item<'a>) -> Self {
        Self { key, item, taken: &[], ..self }
    }

    /// One of this list's items, which go by the list's key.
    pub(super) fn element(self, item: &'a Item<'a>) -> Self {
        self.child(self.key, item)
    }

    /// A list's items, or a lone value as a list of one.
    pub(super) fn elements(self) -> &'a [Item<'a>] {
        self.item.as_array().map_or(std::slice::from_ref(self.item), |items| items.as_slice())
    }

    /// The value as the user wrote it, without quotes.
    pub(super) fn text(self) -> &'a str {
        self.item.as_str().or_else(|| self.source.get(self.item.span().range())).unwrap_or_default()
    }

    /// Gives a fault this value's place, unless something inside it has.
    pub(super) fn blame<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|mut fault| {
            fault.place.get_or_insert_with(|| (self.item.span().start, self.key.into()));
            fault
        })
    }

    pub(super) fn mismatch(self, wanted: impl Display) -> Fault {
        let found = match self.item.value() {
            Toml::String(text) => format!("the text \"{text:.64}\""),
            Toml::Integer(_) | Toml::Float(_) | Toml::Boolean(_) => format!("{:.64}", self.text()),
            Toml::DateTime(_) => "a date".into(),
            Toml::Array(_) => "a list".into(),
            Toml::Table(_) => "a table".into(),
        };
        Fault::custom(format_args!("{found} does not fit here; use {wanted}"))
    }

    pub(super) fn table(self) -> Result<&'a Table<'a>, Fault> {
        self.item.as_table().ok_or_else(|| self.mismatch("a table"))
    }

    pub(super) fn name(self) -> Result<&'a str, Fault> {
        self.item.as_str().ok_or_else(|| self.mismatch("a name in quotes"))
    }

    pub(super) fn whole(self) -> Option<i128> {
        let from_real = |real: f64| (real.fract() == 0.0).then_some(real as i128);
        match self.item.value() {
            Toml::Integer(number) => Some(number.as_i128()),
            Toml::Float(&real) => from_real(real),
            Toml::String(text) => names::parse_id(text).ok().or_else(|| from_real(text.trim().parse().ok()?)),
            _ => None,
        }
    }

    pub(super) fn real(self) -> Option<f64> {
        let written = match self.item.value() {
            Toml::Float(&real) => Some(real),
            Toml::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        written.or_else(|| Some(self.whole()? as f64)).filter(|real| real.is_finite())
    }
}
