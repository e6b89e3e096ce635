use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// The first field in which two values differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// Its path, such as `fighters.p1.life` or `events[0].cue`.
    pub field: String,
    /// Its value on the side that is taken as right, or `None` if it is absent there.
    pub expected: Option<Value>,
    /// Its value on the other side.
    pub found: Option<Value>,
}

impl Difference {
    /// Compares two JSON values. Key order does not count, and 3 equals 3.0.
    pub fn between(expected: &Value, found: &Value) -> Option<Self> {
        let mut difference = Self::within(Some(expected), Some(found))?;
        difference.field = difference.field.trim_start_matches('.').into();
        Some(difference)
    }

    /// Names the field in which two unequal values differ, with `root` at the start of its path.
    #[cold]
    pub(super) fn name<T: Serialize + ?Sized>(root: &str, expected: &T, found: &T) -> Self {
        let [expected, found] = [expected, found].map(|value| serde_json::to_value(value).ok());
        match Self::within(expected.as_ref(), found.as_ref()) {
            Some(difference) => difference.under(root),
            None => Self {
                field: format!("{root} (a NaN, or a field that serde does not show)"),
                expected: None,
                found: None,
            },
        }
    }

    fn within(expected: Option<&Value>, found: Option<&Value>) -> Option<Self> {
        match (expected, found) {
            (Some(Value::Object(left)), Some(Value::Object(right))) => {
                let mut keys = left.keys().chain(right.keys().filter(|key| !left.contains_key(*key)));
                keys.find_map(|key| {
                    Some(Self::within(left.get(key), right.get(key))?.under(format_args!(".{key}")))
                })
            }
            (Some(Value::Array(left)), Some(Value::Array(right))) => (0..left.len().max(right.len()))
                .find_map(|index| {
                    Some(Self::within(left.get(index), right.get(index))?.under(format_args!("[{index}]")))
                }),
            (Some(Value::Number(left)), Some(Value::Number(right)))
                if (left.is_f64() || right.is_f64()) && left.as_f64() == right.as_f64() =>
            {
                None
            }
            _ if expected == found => None,
            _ => Some(Self { field: String::new(), expected: expected.cloned(), found: found.cloned() }),
        }
    }

    fn under(self, parent: impl fmt::Display) -> Self {
        Self { field: format!("{parent}{}", self.field), ..self }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.expected.is_none() && self.found.is_none() {
            return write!(f, "{} differs", self.field);
        }
        let [expected, found] = [&self.expected, &self.found]
            .map(|value| value.as_ref().map_or("absent".into(), Value::to_string));
        write!(f, "`{}` is {found}, not {expected}", self.field)
    }
}
