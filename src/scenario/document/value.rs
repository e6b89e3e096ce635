//! Reads one TOML value as the type that is wanted, in any spelling that can only mean one thing:
//! `3.0` or `"0x03"` for 3, `3` for 3.0, a lone item for a list, and names in any letter case.

use std::fmt::Display;

use lux_core::{MAX_MAGNITUDE, names};
use serde::de::{self, Error as _, IntoDeserializer, Visitor};
use toml_spanner::{Item, Table, Value as Toml};

use super::Fault;
use super::table::{Action, Entries, choose};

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

    fn mismatch(self, wanted: impl Display) -> Fault {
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

    fn whole(self) -> Option<i128> {
        let from_real = |real: f64| (real.fract() == 0.0).then_some(real as i128);
        match self.item.value() {
            Toml::Integer(number) => Some(number.as_i128()),
            Toml::Float(&real) => from_real(real),
            Toml::String(text) => names::parse_id(text).ok().or_else(|| from_real(text.trim().parse().ok()?)),
            _ => None,
        }
    }

    fn real(self) -> Option<f64> {
        let written = match self.item.value() {
            Toml::Float(&real) => Some(real),
            Toml::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        written.or_else(|| Some(self.whole()? as f64)).filter(|real| real.is_finite())
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            let number = self.whole().and_then(|number| number.try_into().ok());
            let wanted = format_args!("a whole number from {} to {}", <$type>::MIN, <$type>::MAX);
            visitor.$visit(number.ok_or_else(|| self.mismatch(wanted))?)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Value<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.blame(match self.item.value() {
            Toml::String(text) => visitor.visit_borrowed_str(text),
            Toml::Integer(_) => self.deserialize_i64(visitor),
            Toml::Float(_) => self.deserialize_f64(visitor),
            Toml::Boolean(flag) => visitor.visit_bool(*flag),
            Toml::DateTime(_) => Err(self.mismatch("text in quotes")),
            Toml::Array(_) => self.deserialize_seq(visitor),
            Toml::Table(_) => self.deserialize_map(visitor),
        })
    }

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let real = self.real().filter(|real| real.abs() <= MAX_MAGNITUDE.into());
        let wanted = format_args!("a finite number, not NaN, of magnitude at most {MAX_MAGNITUDE} (1e6)");
        visitor.visit_f32(real.ok_or_else(|| self.mismatch(wanted))? as f32 + 0.0)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.real().ok_or_else(|| self.mismatch("a finite number, not NaN"))?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let flag = self.item.as_bool().or_else(|| self.item.as_str()?.to_lowercase().parse().ok());
        visitor.visit_bool(flag.ok_or_else(|| self.mismatch("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.item.value() {
            Toml::String(text) => visitor.visit_borrowed_str(text),
            _ => {
                visitor.visit_string(self.whole().ok_or_else(|| self.mismatch("text in quotes"))?.to_string())
            }
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(Items { list: self, items: self.elements().iter() })
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.item.as_array() {
            Some(items) if items.len() == length => self.deserialize_seq(visitor),
            Some(items) => {
                Err(Fault::custom(format_args!("the list has {} items; give {length}", items.len())))
            }
            None => Err(self.mismatch(format_args!("a list of {length} items"))),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries::free(self)?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, keys: Names, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries::of_struct(self, keys)?)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if self.item.as_table().is_some() {
            return visitor.visit_enum(Action::new(self, variants)?);
        }
        visitor.visit_enum(choose("name", self.name()?, variants)?.into_deserializer())
    }

    /// Does not look inside: dotted keys can nest deeper than the stack.
    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>> char bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Items<'a> {
    list: Value<'a>,
    items: std::slice::Iter<'a, Item<'a>>,
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Fault;

    fn next_element_seed<S: de::DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let item = self.items.next().map(|item| self.list.element(item));
        item.map(|item| item.blame(seed.deserialize(item))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len())
    }
}
