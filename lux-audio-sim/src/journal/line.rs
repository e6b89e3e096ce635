//! One line of a journal.

use std::fmt;
use std::str::FromStr;

use lux_core::names::{UnknownName, parse_id};
use lux_core::{Frame, StepKind};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::problem::Problem;
use crate::call::{self, Key, Playback, StopBy};
use crate::driver::Message;
use crate::ledger::{Deferred, Settings};

/// A call that a gate really made on the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// A start.
    Start(Key),
    /// A stop, of all on its channel if the id is -1.
    Stop(Key),
    /// A stop of all that an owner plays.
    StopAll(u8),
    /// A value.
    Set(Key, call::Value),
}

impl Delivery {
    /// The delivery that lets a request through as it is, if that is a start, a stop or a value.
    pub fn of(request: Message) -> Option<Self> {
        match request {
            Message::Start(key, _) => Some(Self::Start(key)),
            Message::Stop(target) => Some(target.key().map_or_else(Self::StopAll, Self::Stop)),
            Message::Set(key, value) => Some(Self::Set(key, value)),
            _ => None,
        }
    }

    /// Reads a `deliver` line, which must have its `tick`.
    pub fn parse(line: &str) -> Result<(u32, Self), Problem> {
        match line.parse()? {
            Stamped { tick, line: Line::Deliver(delivery) } => {
                Ok((tick.ok_or(Problem::MissingKey(Field::Tick.name()))?, delivery))
            }
            _ => Err(Problem::NotADelivery),
        }
    }
}

/// A line, and its tick if it says.
pub(super) struct Stamped {
    pub tick: Option<u32>,
    pub line: Line,
}

/// A call that a hook made on its ledger.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Settings {
        window: u32,
        rewind: u32,
        calls_per_frame: u32,
    },
    Channel(u8, StopBy),
    BeginStep(Frame, StepKind),
    EndStep,
    Start {
        key: Key,
        playback: Playback,
        frames: Option<u32>,
        handle: Option<u32>,
    },
    Stop(Key),
    StopAll(u8),
    Set(Key, call::Value),
    Mute(u8, bool),
    Deliver(Delivery),
    Confirm(Frame),
    Finished(u32),
    Reset(Deferred),
    /// A replay drains after every step and has handles of its own.
    Ignored,
}

lux_core::named_enum! {
    enum Call: "call" {
        Settings => "settings",
        Channel => "channel",
        BeginStep => "begin_step",
        EndStep => "end_step",
        Start => "start",
        Stop => "stop",
        StopAll => "stop_all",
        Set => "set",
        Mute => "mute",
        Deliver => "deliver",
        Drain => "drain",
        Confirm => "confirm",
        Bind => "bind",
        Finished => "finished",
        Reset => "reset",
    }
}

lux_core::named_enum! {
    enum Field: "key" {
        Call => "call",
        Window => "window",
        Rewind => "rewind",
        CallsPerFrame => "calls_per_frame",
        StopBy => "stop_by",
        Frame => "frame",
        Kind => "kind",
        Channel => "channel",
        Owner => "owner",
        Id => "id",
        SubId => "sub_id",
        Loops => "loops",
        Frames => "frames",
        Payload => "payload",
        Handle => "handle",
        Native => "native",
        Deferred => "deferred",
        Value => "value",
        On => "on",
        Do => "do",
        Tick => "tick",
        Note => "note",
    }
}

lux_core::named_enum! {
    enum OnReset: "choice for deferred cues" {
        Flush => "flush",
        Drop => "drop",
    }
}

lux_core::named_enum! {
    enum Deed: "delivery" {
        Start => "start",
        Stop => "stop",
        StopAll => "stop_all",
        Set => "set",
    }
}

impl FromStr for Stamped {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let mut fields: Fields = serde_json::from_str(text).map_err(Problem::from_json)?;
        let call = fields.required(Field::Call, name)?;
        let (tick, line) = (fields.optional(Field::Tick, number)?, fields.read(call)?);
        fields.0[Field::Note as usize] = None;
        match Field::ALL.into_iter().find(|&field| fields.0[field as usize].is_some()) {
            Some(field) => Err(Problem::ForeignKey { key: field.name(), call: call.name() }),
            None => Ok(Self { tick, line }),
        }
    }
}

/// The values that have not been read yet.
struct Fields([Option<Value>; Field::ALL.len()]);

type Reader<T> = fn(&Value) -> Result<T, String>;

impl Fields {
    fn read(&mut self, call: Call) -> Result<Line, Problem> {
        Ok(match call {
            Call::Settings => {
                let usual = Settings::default();
                Line::Settings {
                    window: self.optional(Field::Window, number)?.unwrap_or(usual.window),
                    rewind: self.optional(Field::Rewind, number)?.unwrap_or(usual.rewind),
                    calls_per_frame: self
                        .optional(Field::CallsPerFrame, number)?
                        .unwrap_or(usual.calls_per_frame),
                }
            }
            Call::Channel => {
                Line::Channel(self.required(Field::Channel, number)?, self.required(Field::StopBy, name)?)
            }
            Call::BeginStep => Line::BeginStep(
                Frame(self.required(Field::Frame, number)?),
                self.required(Field::Kind, name)?,
            ),
            Call::EndStep => Line::EndStep,
            Call::Start => {
                self.0[Field::Payload as usize] = None;
                Line::Start {
                    key: self.key()?,
                    playback: self.optional(Field::Loops, flag)?.map_or(Playback::Unknown, Playback::known),
                    frames: self.optional(Field::Frames, number)?,
                    handle: self.optional(Field::Handle, handle)?,
                }
            }
            Call::Stop => Line::Stop(self.stopped_key()?),
            Call::Set => Line::Set(self.key()?, self.required(Field::Value, real)?),
            Call::Mute => Line::Mute(self.required(Field::Owner, number)?, self.required(Field::On, flag)?),
            Call::Deliver => Line::Deliver(self.delivery()?),
            Call::StopAll => Line::StopAll(self.required(Field::Owner, number)?),
            Call::Confirm => Line::Confirm(Frame(self.required(Field::Frame, number)?)),
            Call::Finished => Line::Finished(self.required(Field::Handle, handle)?),
            Call::Reset => match self.optional(Field::Deferred, name)? {
                None | Some(OnReset::Flush) => Line::Reset(Deferred::Flush),
                Some(OnReset::Drop) => Line::Reset(Deferred::Drop),
            },
            Call::Drain => Line::Ignored,
            Call::Bind => {
                self.optional(Field::Handle, handle)?;
                self.optional(Field::Native, handle)?;
                Line::Ignored
            }
        })
    }

    fn delivery(&mut self) -> Result<Delivery, Problem> {
        Ok(match self.required(Field::Do, name)? {
            Deed::Start => {
                // A gate may print a request's line back with all that it had.
                for field in [Field::Loops, Field::Frames, Field::Payload, Field::Handle] {
                    self.0[field as usize] = None;
                }
                Delivery::Start(self.key()?)
            }
            Deed::Stop => Delivery::Stop(self.stopped_key()?),
            Deed::StopAll => Delivery::StopAll(self.required(Field::Owner, number)?),
            Deed::Set => Delivery::Set(self.key()?, self.required(Field::Value, real)?),
        })
    }

    fn key(&mut self) -> Result<Key, Problem> {
        self.key_with(number)
    }

    fn stopped_key(&mut self) -> Result<Key, Problem> {
        self.key_with(|value| if whole(value) == Some(-1) { Ok(call::EVERY_ID) } else { number(value) })
    }

    fn key_with(&mut self, id: Reader<u32>) -> Result<Key, Problem> {
        Ok(Key {
            channel: self.optional(Field::Channel, number)?.unwrap_or(0),
            owner: self.optional(Field::Owner, number)?.unwrap_or(0),
            id: self.required(Field::Id, id)?,
            sub_id: self.optional(Field::SubId, number)?.unwrap_or(0),
        })
    }

    fn optional<T>(&mut self, field: Field, read: Reader<T>) -> Result<Option<T>, Problem> {
        let value = self.0[field as usize].take().filter(|value| !value.is_null());
        value.as_ref().map(read).transpose().map_err(|cause| Problem::BadValue { key: field.name(), cause })
    }

    fn required<T>(&mut self, field: Field, read: Reader<T>) -> Result<T, Problem> {
        self.optional(field, read)?.ok_or(Problem::MissingKey(field.name()))
    }
}

/// A whole number, however it is written: `73`, `73.0` or `"0x49"`.
fn whole(value: &Value) -> Option<i128> {
    match value {
        Value::String(text) => parse_id(text).ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i128),
    }
}

fn number<T: TryFrom<i128>>(value: &Value) -> Result<T, String> {
    let fitting = whole(value).and_then(|number| T::try_from(number).ok());
    fitting.ok_or_else(|| format!("use a whole number from 0 to {}", (1_u64 << (8 * size_of::<T>())) - 1))
}

/// With its top bit set, a handle that is printed with `%d` comes out negative.
fn handle(value: &Value) -> Result<u32, String> {
    number(value).or_else(|cause| number(value).map(i32::cast_unsigned).map_err(|_| cause))
}

fn real(value: &Value) -> Result<call::Value, String> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(|number| number as f32);
    number.filter(|number| number.is_finite()).map(call::Value).ok_or_else(|| "use a number".to_owned())
}

fn flag(value: &Value) -> Result<bool, String> {
    let printed = whole(value).filter(|number| (0..=1).contains(number)).map(|number| number == 1);
    value.as_bool().or(printed).ok_or_else(|| "use true or false".to_owned())
}

fn name<T: FromStr<Err = UnknownName>>(value: &Value) -> Result<T, String> {
    let parsed = value.as_str().map_or_else(|| value.to_string().parse(), str::parse);
    parsed.map_err(|error: UnknownName| error.to_string())
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Default::default()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let field: Field = key.parse().map_err(de::Error::custom)?;
            if self.0[field as usize].replace(map.next_value()?).is_some() {
                return Err(de::Error::custom(format_args!("`{field}` is given twice; keep one")));
            }
        }
        Ok(self)
    }
}
