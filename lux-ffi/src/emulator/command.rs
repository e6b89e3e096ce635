//! An input, a tool or a move's effect as C gives it. It is read through serde, so each one that Rust
//! declares is here with no further work.

use std::ffi::c_char;
use std::io::Write;

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use crate::memory;
use crate::status::{Failure, refused};

/// One key of a `LuxCommand`.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct LuxArgument {
    /// The key as a scenario has it, such as `side`.
    pub name: *const c_char,
    /// Its value as a name in lower case, or as names between commas. With null, `number` counts.
    pub text: *const c_char,
    /// Its value as a number, as 0 or 1 for a flag, or as a `LuxSide`.
    pub number: f64,
}

/// An input, a tool or a move's effect, with the names that docs/scenario.md lists.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct LuxCommand {
    /// What a scenario gives as `do`, such as `play`.
    pub name: *const c_char,
    /// Its other keys, less `frame` and `tick`.
    pub arguments: *const LuxArgument,
    /// How many there are.
    pub count: usize,
}

impl LuxCommand {
    /// # Safety
    /// The header's rule for pointers, which holds for those inside too.
    pub(super) unsafe fn read<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        // SAFETY: the caller's promise.
        let (name, arguments) =
            unsafe { (memory::text(self.name)?, memory::array(self.arguments, self.count)?) };
        let mut failure = None;
        let pairs = arguments.iter().map_while(|argument| {
            // SAFETY: the caller's promise.
            unsafe { argument.pair() }.map_err(|why| failure = Some(why)).ok()
        });
        let variant = MapDeserializer::new(std::iter::once((name, Keys(pairs))));
        let read: Result<T, Error> = T::deserialize(MapAccessDeserializer::new(variant));
        failure.map_or_else(|| read.map_err(|why| refused(format_args!("in `{name}`: {why}"))), Err)
    }
}

impl LuxArgument {
    unsafe fn pair<'a>(&self) -> Result<(&'a str, Value<'a>), Failure> {
        // SAFETY: the promise of `LuxCommand::read`'s caller.
        unsafe {
            let value = if self.text.is_null() {
                Value::Number(self.number)
            } else {
                Value::Text(memory::text(self.text)?)
            };
            Ok((memory::text(self.name)?, value))
        }
    }
}

/// A command's keys, which serde asks for as a unit if it has none.
struct Keys<I>(I);

impl<'a, I: Iterator<Item = (&'a str, Value<'a>)>> Deserializer<'a> for Keys<I> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        MapDeserializer::new(self.0).deserialize_any(visitor)
    }

    fn deserialize_unit<V: Visitor<'a>>(mut self, visitor: V) -> Result<V::Value, Error> {
        self.0.next().map_or_else(|| visitor.visit_unit(), |(name, _)| Err(Error::unknown_field(name, &[])))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'a, I: Iterator<Item = (&'a str, Value<'a>)>> IntoDeserializer<'a> for Keys<I> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
enum Value<'a> {
    Text(&'a str),
    Number(f64),
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Text(text) => visitor.visit_borrowed_str(text),
            Self::Number(number) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            Self::Number(number) => visitor.visit_f64(number),
        }
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Number(number) = self else { return self.deserialize_any(visitor) };
        visitor.visit_f32(lux_core::OutOfRange::check(number as f32).map_err(Error::custom)?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Number(flag @ (0.0 | 1.0)) = self else { return self.deserialize_any(visitor) };
        visitor.visit_bool(flag == 1.0)
    }

    /// A move or a tag may be given by its number.
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Some(id) = self.index() else { return self.deserialize_any(visitor) };
        let mut digits = [b' '; 10];
        write!(digits.as_mut_slice(), "{id}").map_err(Error::custom)?;
        visitor.visit_str(str::from_utf8(digits.trim_ascii_end()).map_err(Error::custom)?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Text(names) = self else { return self.deserialize_any(visitor) };
        visitor.visit_seq(SeqDeserializer::new(names.split_terminator(',').map(str::trim)))
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match (self, self.index()) {
            (Self::Text(name), _) => visitor.visit_enum(name.into_deserializer()),
            (_, Some(index)) => visitor.visit_enum(index.into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 i32 i64 u8 u16 u32 u64 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct map struct identifier ignored_any
    }
}

impl Value<'_> {
    fn index(self) -> Option<u32> {
        let Self::Number(number) = self else { return None };
        (f64::from(number as u32) == number).then_some(number as u32)
    }
}

impl<'a> IntoDeserializer<'a> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
