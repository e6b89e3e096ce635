//! A tree as the data of any serde format, and as debug text.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::node::{Node, Value};

/// `number` as an integer, if it is one that an `i64` holds.
pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
}

/// Keys come in their order and spelling, and a whole number is an integer: `60`, not `60.0`.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Value::Null => serializer.serialize_unit(),
            Value::False => serializer.serialize_bool(false),
            Value::True => serializer.serialize_bool(true),
            &Value::Number(bits) => match whole(f64::from_bits(bits)) {
                Some(integer) => serializer.serialize_i64(integer),
                None => serializer.serialize_f64(f64::from_bits(bits)),
            },
            Value::String(text) => serializer.serialize_str(text),
            Value::Array(_) => serializer.collect_seq(self.rows()),
            Value::Object(_) => {
                serializer.collect_map(self.entries().map(|(key, value)| (key.as_str(), value)))
            }
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Null => f.write_str("null"),
            Value::False => false.fmt(f),
            Value::True => true.fmt(f),
            &Value::Number(bits) => f64::from_bits(bits).fmt(f),
            Value::String(text) => text.fmt(f),
            Value::Array(_) => f.debug_list().entries(self.rows()).finish(),
            Value::Object(_) => f.debug_map().entries(self.entries()).finish(),
        }
    }
}
