//! A node as the source of any Rust value.

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, IntoDeserializer, Visitor};

use crate::node::{Node, Value};
use crate::ser::whole;

impl Node {
    /// Reads this node as any serde type. Field names ignore ASCII case, as keys do.
    ///
    /// ```
    /// use lux_datatable::Node;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Debug, PartialEq, Serialize, Deserialize)]
    /// #[serde(rename_all = "PascalCase")]
    /// struct Gauge {
    ///     life_init: f32,
    /// }
    ///
    /// let node: Node = serde_json::from_str(r#"{ "lifeinit": 120 }"#)?;
    /// let gauge: Gauge = node.to_typed()?;
    /// assert_eq!(gauge, Gauge { life_init: 120.0 });
    ///
    /// // The other way goes through any self-describing value.
    /// assert_eq!(Node::deserialize(serde_json::to_value(gauge)?)?, node);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_typed<'de, T: Deserialize<'de>>(&'de self) -> Result<T, Error> {
        T::deserialize(Source(self))
    }
}

struct Source<'de>(&'de Node);

impl<'de> Source<'de> {
    /// The node's entries, with each key spelt as in `names` if it is there.
    fn entries(
        self,
        names: &'de [&'de str],
    ) -> MapDeserializer<'de, impl Iterator<Item = (&'de str, Self)>, Error> {
        MapDeserializer::new(self.0.entries().map(|(key, value)| {
            let name = names.iter().find(|name| name.eq_ignore_ascii_case(key.as_str()));
            (name.copied().unwrap_or(key.as_str()), Self(value))
        }))
    }
}

impl<'de> IntoDeserializer<'de> for Source<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Source<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.0 {
            Value::Null => visitor.visit_unit(),
            Value::False => visitor.visit_bool(false),
            Value::True => visitor.visit_bool(true),
            &Value::Number(bits) => match whole(f64::from_bits(bits)) {
                Some(integer) => visitor.visit_i64(integer),
                None => visitor.visit_f64(f64::from_bits(bits)),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => SeqDeserializer::new(self.0.rows().map(Self)).deserialize_any(visitor),
            Value::Object(_) => self.entries(&[]).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Value::Null = self.0.0 { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0.0 {
            Value::Object(_) => self.entries(fields).deserialize_any(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0.as_str() {
            // The game matches an enum value by its literal text.
            Some(literal) => visitor.visit_enum(literal.into_deserializer()),
            None if self.0.entries().len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(variants)))
            }
            None => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}
