//! The notation that the table is written in.

use super::{IMAGE_BASE, Kind, Page, Status, Symbol};
use crate::gates::Gate;

/// Lists a page's symbols in groups: `Code` or `Data` by VA, and the rest under their owner.
///
/// A row is `VALUE "name" [marks] "note";`, where the optional marks call [`Symbol`]'s methods below.
macro_rules! symbols {
    ($page:ident; $($owner:tt { $($value:literal $name:literal $([$($marks:tt)+])? $note:literal;)+ })+) => {
        pub const SYMBOLS: &[super::Symbol] = &[$($(
            super::rows::symbols!(@group $owner)
                .row(super::Page::$page, $value, $name, $note) $(.$($marks)+)?,
        )+)+];
    };
    (@group $owner:literal) => { super::rows::Group(super::Kind::Field, Some($owner)) };
    (@group $kind:ident) => { super::rows::Group(super::Kind::$kind, None) };
}
pub(super) use symbols;

pub struct Group(pub Kind, pub Option<&'static str>);

impl Group {
    pub const fn row(self, page: Page, value: u64, name: &'static str, note: &'static str) -> Symbol {
        let Self(kind, owner) = self;
        let value = if owner.is_some() { value } else { value - IMAGE_BASE } as u32;
        Symbol { owner, name, alias: None, kind, value, status: Status::Documented, gate: None, page, note }
    }
}

impl Symbol {
    pub(super) const fn vtable(self) -> Self {
        Self { kind: Kind::Vtable, ..self }
    }

    pub(super) const fn size(self) -> Self {
        Self { kind: Kind::Size, ..self }
    }

    pub(super) const fn stale(self) -> Self {
        Self { status: Status::Stale, ..self }
    }

    pub(super) const fn conflict(self) -> Self {
        Self { status: Status::Conflict, ..self }
    }

    pub(super) const fn disputed(self) -> Self {
        Self { status: Status::Disputed, ..self }
    }

    pub(super) const fn unconfirmed(self) -> Self {
        Self { status: Status::Unconfirmed, ..self }
    }

    pub(super) const fn reported(self) -> Self {
        Self { status: Status::Reported, ..self }
    }

    pub(super) const fn also(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub(super) const fn site_of(self, gate: Gate) -> Self {
        Self { gate: Some(gate), ..self }
    }
}
