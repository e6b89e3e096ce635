use std::io::Write;

use lux_assets::files::MIB;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::series::Series;
use lux_emu::{Content, Event, EventKind, Field, Notice};

/// The most events of one run on a page. Slots, bus levels and palette values do not count.
pub const MAX_PAGE_EVENTS: usize = 1_000_000;

/// The most text in one run's events, where lines that differ only in time and handle count once.
pub const MAX_PAGE_TEXT_BYTES: usize = 16 * MIB as usize;

/// A run's lines of JSON. Moves repeat, so each line is kept as a shape that it shares with others,
/// and the three numbers that are its own.
#[derive(Debug, Default, Serialize)]
pub(super) struct Log {
    /// Lines with 0 for the tick, the frame and the handle.
    shapes: Vec<String>,
    /// A shape, the tick less the frame, and the handle.
    lines: Series<i64, 3>,
    #[serde(skip)]
    places: FxHashMap<Vec<u8>, usize>,
    #[serde(skip)]
    text_bytes: usize,
    #[serde(skip)]
    shape: Vec<u8>,
}

impl Log {
    /// Adds an event, unless it is state that the page samples for itself.
    pub fn add(&mut self, event: &Event, content: &Content) {
        let is_state =
            event.kind.is_detail() || matches!(event.kind, EventKind::Notice(Notice::Palette { .. }));
        if is_state || self.is_overfull() {
            return;
        }
        // Numbers that a line lacks are left as they were, which packs smallest.
        let [_, mut lag, mut handle] = self.lines.last().unwrap_or_default();
        self.shape.clear();
        event.line(content).fields(|name, field| {
            match (name, field) {
                ("frame" | "to", Field::Count(frame)) => lag = i64::from(event.tick.0) - i64::from(frame),
                ("handle", Field::Count(number)) => handle = number.into(),
                _ => {}
            }
            let field =
                if matches!(name, "tick" | "frame" | "to" | "handle") { Field::Count(0) } else { field };
            let before = if self.shape.is_empty() { '{' } else { ',' };
            // Writing to a vector cannot fail.
            let _ = write!(self.shape, "{before}\"{name}\":");
            let _ = serde_json::to_writer(&mut self.shape, &field);
        });
        self.shape.push(b'}');

        let place = self.places.get(&self.shape).copied().unwrap_or_else(|| {
            self.text_bytes += self.shape.len();
            self.places.insert(self.shape.clone(), self.shapes.len());
            self.shapes.push(String::from_utf8_lossy(&self.shape).into_owned());
            self.shapes.len() - 1
        });
        self.lines.push(event.tick.0, [place as i64, lag, handle]);
    }

    /// Whether it is past a limit, and so takes no more.
    pub fn is_overfull(&self) -> bool {
        self.lines.len() > MAX_PAGE_EVENTS || self.text_bytes > MAX_PAGE_TEXT_BYTES
    }
}
