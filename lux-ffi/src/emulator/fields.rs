//! Every field of every event, as the event's one declaration gives it.

use std::ffi::c_char;
use std::io::Write;
use std::mem::MaybeUninit;

use lux_emu::Field;

use super::LuxEmulator;
use crate::status::{LuxStatus, give, need};
use crate::text::fixed_text;

/// The size of the text in a `LuxField`, with its NUL.
pub const LUX_FIELD_BYTES: usize = 512;

/// Where in a `LuxField` its value is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxFieldKind {
    /// It has no value.
    Null,
    /// In `number`, as 0 or 1.
    Flag,
    /// In `number`.
    Number,
    /// In `text`: a name, a message, a hash, or names between commas.
    Text,
    /// In `point`.
    Point,
}

/// One field of an event. What its kind does not use is zero or empty.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxField {
    /// Its key in the line of `lux run --json`.
    pub name: [c_char; 24],
    /// Where its value is.
    pub kind: LuxFieldKind,
    /// A point in Unreal space, in cm.
    pub point: [f32; 3],
    /// A number or a flag.
    pub number: f64,
    /// Text, cut to fit.
    pub text: [c_char; LUX_FIELD_BYTES],
}

impl LuxField {
    fn new(name: &str, field: Field<'_>) -> Self {
        let (kind, text) = (LuxFieldKind::Null, [0; LUX_FIELD_BYTES]);
        let null = Self { name: fixed_text(name), kind, point: [0.0; 3], number: 0.0, text };
        match field {
            Field::Null => null,
            Field::Bool(flag) => Self { kind: LuxFieldKind::Flag, number: flag.into(), ..null },
            Field::Count(count) | Field::Id(count) => {
                Self { kind: LuxFieldKind::Number, number: count.into(), ..null }
            }
            Field::Real(real) => Self { kind: LuxFieldKind::Number, number: real.into(), ..null },
            Field::Point(point) => Self { kind: LuxFieldKind::Point, point, ..null },
            _ => {
                let mut bytes = [0; LUX_FIELD_BYTES];
                // It fails only when it is cut to fit.
                let _ = write!(bytes.as_mut_slice(), "{field}");
                let whole = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                Self { kind: LuxFieldKind::Text, text: fixed_text(whole), ..null }
            }
        }
    }
}

/// A field of an event of the latest tick, each counted from 0, or `LUX_STATUS_NOT_FOUND` past the last.
/// These are the fields of its JSON line after `event`, `tick`, `frame` and `step`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_event_field(
    emulator: Option<&LuxEmulator>,
    event: u32,
    index: u32,
    field: Option<&mut MaybeUninit<LuxField>>,
) -> LuxStatus {
    give(field, || {
        let (handle, mut places, mut found) = (need(emulator)?, 0.., None);
        handle.log.get(event)?.line(handle.emulator.content()).own_fields(|name, field| {
            if places.next() == Some(index) {
                found = Some(LuxField::new(name, field));
            }
        });
        found.ok_or(LuxStatus::NotFound)
    })
}
