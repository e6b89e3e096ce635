//! Reads one TOML value as the type that is wanted, in any spelling that can only mean one thing:
//! `3.0` or `"0x03"` for 3, `3` for 3.0, a lone item for a list, and names in any letter case.

use std::fmt::Display;

use lux_core::{MAX_MAGNITUDE, names};
use serde::de::{self, Error as _, IntoDeserializer, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Fault;
use super::table::{Action, Entries, choose};

pub(super) type Names = &'static [&'static str];

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    /// Keys of this table that an enclosing struct has taken for itself.
    pub(super) taken: Names,
}

impl<'a> Value<'a> {
    pub(super) fn new(key: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key, value, taken: &[] }
    }

    /// Gives a fault this value's place, unless something inside it has.
    pub(super) fn blame<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|mut fault| {
            fault.place.get_or_insert_with(|| (self.value.span().start, self.key.into()));
            fault
        })
    }

    fn mismatch(self, wanted: impl Display) -> Fault {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text \"{text:.64}\""),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        Fault::custom(format_args!("{found} does not fit here; use {wanted}"))
    }

    pub(super) fn table(self) -> Result<&'a DeTable<'a>, Fault> {
        self.value.get_ref().as_table().ok_or_else(|| self.mismatch("a table"))
    }

    pub(super) fn name(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.mismatch("a name in quotes"))
    }

    fn whole(self) -> Option<i128> {
        let from_real =
            |text: &str| text.parse().ok().filter(|real: &f64| real.fract() == 0.0).map(|real| real as i128);
        match self.value.get_ref() {
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::Float(number) => from_real(number.as_str()),
            DeValue::String(text) => names::parse_id(text).ok().or_else(|| from_real(text.trim())),
            _ => None,
        }
    }

    fn real(self) -> Option<f64> {
        let written = match self.value.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::String(text) => text.trim().parse().ok(),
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
        self.blame(match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Integer(_) => self.deserialize_i64(visitor),
            DeValue::Float(_) => self.deserialize_f64(visitor),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            DeValue::Datetime(_) => Err(self.mismatch("text in quotes")),
            DeValue::Array(_) => self.deserialize_seq(visitor),
            DeValue::Table(_) => self.deserialize_map(visitor),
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
        let value = self.value.get_ref();
        let flag = value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok());
        visitor.visit_bool(flag.ok_or_else(|| self.mismatch("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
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
        let items = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |items| items);
        visitor.visit_seq(Items { key: self.key, items: items.iter() })
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.value.get_ref().as_array() {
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
        if self.value.get_ref().is_table() {
            return visitor.visit_enum(Action::new(self, variants)?);
        }
        visitor.visit_enum(choose("name", self.name()?, variants)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>> char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

struct Items<'a> {
    key: &'a str,
    items: std::slice::Iter<'a, Spanned<DeValue<'a>>>,
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Fault;

    fn next_element_seed<S: de::DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let item = self.items.next().map(|item| Value::new(self.key, item));
        item.map(|item| item.blame(seed.deserialize(item))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len())
    }
}
