//! An event as named fields: the one source of its JSON, its table row, its C form and what
//! expectations match.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::kind::Event;
use crate::content::Content;
use crate::field::Field;

/// An event with the content that names its moves and banks. It serializes as its line of JSON.
#[derive(Debug, Clone, Copy)]
pub struct EventLine<'a> {
    event: &'a Event,
    content: &'a Content,
}

impl Event {
    /// The event as it is printed.
    #[inline]
    pub fn line<'a>(&'a self, content: &'a Content) -> EventLine<'a> {
        EventLine { event: self, content }
    }
}

impl EventLine<'_> {
    /// Visits every field, in the order in which they are printed. It does not allocate.
    pub fn fields(self, mut visit: impl FnMut(&'static str, Field<'_>)) {
        visit("event", Field::Name(self.event.kind.name()));
        visit("tick", Field::Count(self.event.tick.0));
        if let Some((frame, kind)) = self.event.step {
            visit("frame", Field::Count(frame.0));
            visit("step", Field::Name(kind.name()));
        }
        self.own_fields(visit);
    }

    /// Visits the fields after `event`, `tick`, `frame` and `step`.
    pub fn own_fields(self, visit: impl FnMut(&'static str, Field<'_>)) {
        self.event.kind.fields(self.content, visit);
    }
}

impl Serialize for EventLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut written = Ok(());
        self.fields(|name, field| {
            if written.is_ok() {
                written = map.serialize_entry(name, &field);
            }
        });
        written.and_then(|()| map.end())
    }
}
