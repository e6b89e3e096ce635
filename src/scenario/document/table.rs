//! Reads a TOML table as a struct, a map, or the enum variant that its `do` key names.
//!
//! A struct with a field called `do` shares its table with that field's enum. serde's own `flatten`
//! and `tag` would buffer the values, and so lose their places and the types that they should have.

use lux_core::names::{self, UnknownName};
use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};
use toml_spanner::{Item, Key};

use super::Fault;
use super::value::{Names, Value};

const DO: &str = "do";

fn find(name: &str, choices: Names) -> Option<&'static str> {
    choices.iter().copied().find(|choice| names::same(choice, name))
}

pub(super) fn choose(what: &'static str, name: &str, choices: Names) -> Result<&'static str, Fault> {
    names::choose(what, name, choices).map_err(Fault::custom)
}

pub(super) struct Entries<'a> {
    table: Value<'a>,
    entries: std::slice::Iter<'a, (Key<'a>, Item<'a>)>,
    /// The keys that are allowed, or `None` for any.
    keys: Option<Names>,
    next: Value<'a>,
}

impl<'a> Entries<'a> {
    pub(super) fn free(table: Value<'a>) -> Result<Self, Fault> {
        Ok(Self { table, entries: table.table()?.iter(), keys: None, next: table })
    }

    pub(super) fn of_struct(table: Value<'a>, keys: Names) -> Result<Self, Fault> {
        Ok(Self { keys: Some(keys), ..Self::free(table)? })
    }

    /// The key's proper spelling, or `None` if the other half of a shared table reads it.
    fn own_key(&self, written: &'a str) -> Result<Option<&'a str>, Fault> {
        let Some(keys) = self.keys else { return Ok(Some(written)) };
        let key = find(written, keys);
        if key.is_some() || keys.contains(&DO) || find(written, self.table.taken).is_some() {
            return Ok(key);
        }
        Err(Fault::custom(UnknownName::new("key", written, self.table.taken.iter().chain(keys).copied())))
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        while let Some((written, value)) = self.entries.next() {
            let at_key = |fault| Fault { place: Some((written.span.start, String::new())), ..fault };
            let Some(key) = self.own_key(written.name).map_err(at_key)? else { continue };
            self.next = self.table.child(key, value);
            if let Some(keys) = self.keys.filter(|_| key == DO) {
                self.next = self.table;
                self.next.taken = keys;
            }
            return seed.deserialize(key.into_deserializer()).map(Some).map_err(at_key);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.next.blame(seed.deserialize(self.next))
    }
}

/// A table that is one variant of an enum.
pub(super) struct Action<'a> {
    table: Value<'a>,
    variant: &'static str,
}

impl<'a> Action<'a> {
    pub(super) fn new(mut table: Value<'a>, variants: Names) -> Result<Self, Fault> {
        let named = table.table()?.iter().find(|(key, _)| names::same(key.name, DO));
        let name = table.child(DO, &named.ok_or_else(|| Fault::missing_field(DO))?.1);
        if table.taken.is_empty() {
            table.taken = &[DO];
        }
        Ok(Self {
            table,
            variant: name.blame(name.name().and_then(|name| choose("action", name, variants)))?,
        })
    }
}

impl<'a> de::EnumAccess<'a> for Action<'a> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(self.variant.into_deserializer())?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Action<'a> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        self.struct_variant(&[], de::IgnoredAny).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self.table)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_tuple(self.table, length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, keys: Names, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries::of_struct(self.table, keys)?)
    }
}
