//! Names and ids as people type them: any letter case, `-` for `_`, decimal or `0x` hex.

use std::fmt;

/// An error lists every choice up to this many; past it, only the nearest.
const MAX_LISTED: usize = 32;
const MAX_SUGGESTED: usize = 3;
/// Names are compared and quoted up to this many characters, which bounds the cost of a typo.
const MAX_COMPARED: usize = 64;

fn fold(character: char) -> char {
    if character == '-' { '_' } else { character.to_ascii_lowercase() }
}

/// The spelling that all forms of a name share: lower case, with `_` for `-`.
pub fn canonical(name: &str) -> String {
    name.chars().map(fold).collect()
}

/// Whether two names are equal but for letter case and `-` against `_`.
pub fn same(a: &str, b: &str) -> bool {
    // Folding changes only ASCII, so bytes compare as characters would.
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b || fold(a.into()) == fold(b.into()))
}

/// The choice that `name` spells. `what` is the kind of name, for the error.
pub fn choose<'a>(what: &'static str, name: &str, choices: &[&'a str]) -> Result<&'a str, UnknownName> {
    let found = choices.iter().copied().find(|choice| same(choice, name));
    found.ok_or_else(|| UnknownName::new(what, name, choices.iter().copied()))
}

/// Up to three choices that `name` could be a slip for, the closest first.
pub fn nearest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let clip = |name: &str| name.chars().take(MAX_COMPARED).map(fold).collect::<String>();
    let name = clip(name);
    let mut scored: Vec<_> = choices
        .into_iter()
        .map(|choice| {
            let folded = clip(choice);
            let contained = name.len() > 2 && folded.contains(&name);
            (strsim::jaro_winkler(&name, &folded).max(if contained { 0.8 } else { 0.0 }), choice)
        })
        .filter(|(score, _)| *score >= 0.8)
        .collect();
    let take_best = || {
        let best = (0..scored.len()).min_by(|&a, &b| scored[b].0.total_cmp(&scored[a].0))?;
        Some(scored.remove(best).1)
    };
    std::iter::from_fn(take_best).take(MAX_SUGGESTED).collect()
}

/// A name that is not one of the choices. Its message suggests the nearest and lists the rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    name: String,
    nearest: Vec<String>,
    listed: Vec<String>,
    unlisted: usize,
}

impl UnknownName {
    /// `what` is the kind of name, such as `"move"`.
    pub fn new<'a>(what: &'static str, name: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<_> = choices.into_iter().collect();
        Self {
            what,
            name: name.chars().take(MAX_COMPARED).collect(),
            nearest: nearest(name, choices.iter().copied()).into_iter().map(String::from).collect(),
            listed: choices.iter().take(MAX_LISTED).map(|&choice| choice.into()).collect(),
            unlisted: choices.len().saturating_sub(MAX_LISTED),
        }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`;", self.what, self.name)?;
        if self.listed.is_empty() {
            return write!(f, " there are none to choose from here");
        }
        if self.nearest.is_empty() {
            write!(f, " use one of: {}", self.listed.join(", "))?;
        } else {
            write!(
                f,
                " did you mean `{}`? Choices: {}",
                self.nearest.join("` or `"),
                self.listed.join(", ")
            )?;
        }
        if self.unlisted > 0 {
            write!(f, " and {} more", self.unlisted)?;
        }
        Ok(())
    }
}

impl std::error::Error for UnknownName {}

/// Text that is not an id of the wanted size.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadId {
    /// Neither decimal nor `0x` hex.
    #[error("`{0}` is not a whole number; write it in decimal (73) or in hex (0x49)")]
    NotANumber(String),
    /// A number, but not one that fits.
    #[error("{0} is out of range here")]
    OutOfRange(String),
}

/// Reads a whole number in decimal or `0x` hex, with an optional sign.
pub fn parse_id<T: TryFrom<i128>>(text: &str) -> Result<T, BadId> {
    let text = text.trim();
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (digits, radix) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        _ => (unsigned, 10),
    };
    let magnitude = u64::from_str_radix(digits, radix).map_err(|_| BadId::NotANumber(text.into()))?;
    T::try_from(sign * i128::from(magnitude)).map_err(|_| BadId::OutOfRange(text.into()))
}

/// Declares a `repr(u8)` enum whose variants have the names that users type and read.
///
/// It gets `ALL`, `name`, `from_index`, `Display`, `FromStr` and serde. Variants count from 0 unless
/// given a value. The calling crate needs `serde`, and a `schema` feature that brings `schemars`.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $type:ident: $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident $(= $value:literal)? => $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[repr(u8)]
        $vis enum $type {
            $(
                #[doc = concat!("`", $name, "`.")]
                $(#[$variant_meta])*
                #[serde(rename = $name)]
                $variant $(= $value)?,
            )+
        }

        impl $type {
            /// Every variant, in order.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// The name that users type and read.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The variant with this numeric value.
            pub const fn from_index(index: u32) -> Option<Self> {
                match index {
                    $(_ if index == Self::$variant as u32 => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $type {
            type Err = $crate::names::UnknownName;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                let found = Self::ALL.into_iter().find(|variant| $crate::names::same(variant.name(), text));
                found.ok_or_else(|| $crate::names::UnknownName::new($what, text, Self::ALL.map(Self::name)))
            }
        }
    };
}

/// Deserializes a value by parsing its text, without a copy of that. `what` names it in an error.
pub fn from_text<'de, T, D>(deserializer: D, what: &'static str) -> Result<T, D::Error>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
    D: serde::Deserializer<'de>,
{
    struct Text<T>(&'static str, std::marker::PhantomData<T>);

    impl<T: std::str::FromStr<Err: std::fmt::Display>> serde::de::Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(self.0)
        }

        fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    deserializer.deserialize_str(Text(what, std::marker::PhantomData))
}
