//! The values that the fields of events and tools take.

use std::fmt::{self, Display};

use lux_audio_sim::driver::EndReason;
use lux_audio_sim::listener::{Counts, Fault};
use lux_audio_sim::sound_path::CueGate;
use lux_audio_sim::{Bus, Family};
use lux_core::{Gates, PauseType, SheetType, Side, StepKind};
use lux_moves::ContactResult;
use serde::ser::{Serialize, Serializer};

use crate::battle::{MoveEndReason, Winner};
use crate::content::Content;
use crate::move_key::MoveKey;

/// The value of one field.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Field<'a> {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A count.
    Count(u32),
    /// A number that the game's tools show in hex.
    Id(u32),
    /// A real number.
    Real(f32),
    /// A name, which compares without regard to case.
    Name(&'a str),
    /// A message or a hash.
    Text(&'a dyn Display),
    /// A point in Unreal space, in cm.
    Point([f32; 3]),
    /// A list of gates.
    Gates(Gates),
    /// The listener's counts.
    Audit(&'a Counts),
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Count(value) | Self::Id(value) => value.serialize(serializer),
            Self::Real(value) => (value + 0.0).serialize(serializer),
            Self::Name(name) => name.serialize(serializer),
            Self::Text(text) => serializer.collect_str(text),
            Self::Point(point) => point.map(|value| value + 0.0).serialize(serializer),
            Self::Gates(gates) => serializer.collect_seq(gates.gates()),
            Self::Audit(counts) => counts.serialize(serializer),
        }
    }
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Null => f.pad("-"),
            Self::Bool(value) => value.fmt(f),
            Self::Count(value) | Self::Id(value @ 0..10) => value.fmt(f),
            Self::Id(value) => write!(f, "{value}({value:#x})"),
            Self::Real(value) => value.fmt(f),
            Self::Name(name) => f.pad(name),
            Self::Text(text) => text.fmt(f),
            Self::Point([x, y, z]) => write!(f, "({x:.1}, {y:.1}, {z:.1})"),
            Self::Gates(gates) => {
                let separators = std::iter::once("").chain(std::iter::repeat(","));
                separators.zip(gates.gates()).try_for_each(|(separator, gate)| write!(f, "{separator}{gate}"))
            }
            Self::Audit(counts @ Counts { cancelled, max_late, peak_starts, wrong_frames, .. }) => {
                Fault::AUDIBLE
                    .into_iter()
                    .try_for_each(|fault| write!(f, "{} {fault}, ", counts.of(fault)))?;
                write!(
                    f,
                    "{cancelled} cancelled; max_late {max_late}, peak_starts {peak_starts}, wrong_frames {wrong_frames}"
                )
            }
        }
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// What a field can hold.
#[derive(Debug, Clone, PartialEq)]
pub enum Domain {
    /// True or false.
    Bool,
    /// A count or an id.
    Whole,
    /// A real number.
    Real,
    /// One of these names.
    OneOf(Vec<&'static str>),
    /// A move's name or id.
    Move,
    /// Any text.
    Text,
    /// Three real numbers.
    Point,
    /// A list of gates.
    Gates,
    /// The audit's counts.
    Audit,
}

/// A field's name, and what it can hold.
pub(crate) type Declared = (&'static str, fn() -> Domain);

/// A type that a field can be declared with.
pub(crate) trait FieldValue {
    fn domain() -> Domain;

    /// `None` leaves the field out of its line.
    fn field<'a>(&'a self, content: &'a Content) -> Option<Field<'a>>;

    #[inline]
    fn visit(&self, name: &'static str, content: &Content, visit: &mut impl FnMut(&'static str, Field<'_>)) {
        if let Some(field) = self.field(content) {
            visit(name, field);
        }
    }
}

/// A number that the game's tools show in hex.
pub(crate) struct Id(pub(crate) u32);

pub(crate) struct Text<'a>(pub(crate) &'a dyn Display);

/// The bank in a sheet, if it is known.
pub(crate) struct Bank(pub(crate) SheetType);

/// A field that is there even without a value. A plain `Option` is left out.
pub(crate) struct OrNull<T>(pub(crate) Option<T>);

macro_rules! field_values {
    ($($type:ty $([$inner:ident])?: $domain:expr, |$value:ident, $content:pat_param| $field:expr;)*) => {$(
        impl$(<$inner: FieldValue>)? FieldValue for $type {
            fn domain() -> Domain {
                $domain
            }

            fn field<'a>(&'a self, $content: &'a Content) -> Option<Field<'a>> {
                let $value = self;
                $field
            }
        }
    )*};
}

field_values! {
    bool: Domain::Bool, |flag, _| Some(Field::Bool(*flag));
    u32: Domain::Whole, |count, _| Some(Field::Count(*count));
    Id: Domain::Whole, |id, _| Some(Field::Id(id.0));
    f32: Domain::Real, |real, _| Some(Field::Real(*real));
    [f32; 3]: Domain::Point, |point, _| Some(Field::Point(*point));
    Gates: Domain::Gates, |gates, _| Some(Field::Gates(*gates));
    Counts: Domain::Audit, |counts, _| Some(Field::Audit(counts));
    Text<'_>: Domain::Text, |text, _| Some(Field::Text(text.0));
    Bank: Domain::Text, |bank, content| content.bank(bank.0).map(Field::Name);
    MoveKey: Domain::Move, |key, content| {
        let by_id = key.id().map_or(Field::Null, |id| Field::Id(id.0.into()));
        Some(content.move_name(*key).map_or(by_id, Field::Name))
    };
    Option<T> [T]: T::domain(), |value, content| value.as_ref()?.field(content);
    OrNull<T> [T]: T::domain(), |value, content| value.0.field(content).or(Some(Field::Null));
}

macro_rules! names {
    ($($type:ty),*) => {
        field_values! {$(
            $type: Domain::OneOf(<$type>::ALL.map(<$type>::name).into()), |value, _| Some(Field::Name(value.name()));
        )*}
    };
}

names!(
    Bus,
    ContactResult,
    CueGate,
    EndReason,
    Family,
    MoveEndReason,
    PauseType,
    SheetType,
    Side,
    StepKind,
    Winner
);
