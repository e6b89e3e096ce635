//! Reads one TOML value as the type that is wanted, in any spelling that can only mean one thing:
//! `3.0` or `"0x03"` for 3, `3` for 3.0, a lone item for a list, and names in any letter case.

use lux_core::MAX_MAGNITUDE;
use serde::de::{self, Error as _, IntoDeserializer, Visitor};
use toml_spanner::{Item, Value as Toml};

use super::Fault;
use super::table::{Action, Entries, choose};
use super::value::{Names, Value};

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
