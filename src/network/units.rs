//! The quantities of a connection, as players write them: `150`, `150ms`, `2%`.

use std::fmt;
use std::str::FromStr;

use lux_battle::limits::MAX_DEPTH;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A value that is out of range, or in another unit.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{written:.64}` does not fit here; use {wanted}")]
pub struct BadQuantity {
    written: String,
    wanted: &'static str,
}

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident($type:ty), $units:expr, $fits:expr, $wanted:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        pub struct $name(
            #[cfg_attr(feature = "schema", schemars(with = "f64", extend("type" = ["number", "string"])))]
            pub(super) $type,
        );

        impl $name {
            /// This many, if that is in range.
            pub fn new(number: f64) -> Result<Self, BadQuantity> {
                number.to_string().parse()
            }

            /// The bare number.
            pub const fn get(self) -> $type {
                self.0
            }
        }

        impl FromStr for $name {
            type Err = BadQuantity;

            fn from_str(text: &str) -> Result<Self, BadQuantity> {
                let number = read(text, $units).filter($fits).map(|number| Self(number as $type));
                number.ok_or_else(|| BadQuantity { written: text.into(), wanted: $wanted })
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(AsText)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

quantities! {
    /// A time from 0 to 10,000 ms.
    Milliseconds(f64), &[("ms", 1.0), ("msec", 1.0), ("s", 1000.0)], |&ms| ms <= 10_000.0,
        "milliseconds from 0 to 10000, such as 150 or \"150ms\"";
    /// A share from 0 to 99 per cent.
    PerCent(f64), &[("%", 1.0)], |&share| share <= 99.0,
        "per cent from 0 to 99, such as 2, 0.5 or \"2%\"";
    /// From 0 to 3,600 frames.
    Frames(u32), &[("f", 1.0), ("frame", 1.0), ("frames", 1.0)],
        |&frames| frames <= MAX_DEPTH.into() && frames.fract() == 0.0,
        "whole frames from 0 to 3600, such as 2 or \"2f\"; a frame is 16.7 ms";
}

/// A number that is not negative, alone or before one of these units.
fn read(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let in_unit =
        |&(unit, scale): &(&str, f64)| Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * scale);
    [("", 1.0)].iter().chain(units).find_map(in_unit).filter(|&number| number >= 0.0)
}

struct AsText;

impl de::Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a number and its unit in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }
}
