//! An event as named fields: the one source of its JSON, its table row and what expectations match.

use std::fmt::{self, Display};

use lux_audio_sim::audit::Counts;
use lux_audio_sim::sound_path::CueLine;
use lux_core::{Gate, Gates, Side};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Event, EventKind};
use crate::battle::Notice;
use crate::content::Content;
use crate::move_key::MoveKey;
use crate::tool::Tool;

/// The value of one field.
#[derive(Clone, Copy)]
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
    /// The audit's seven counts.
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
            Self::Gates(gates) => f.write_str(&gates.gates().map(Gate::name).collect::<Vec<_>>().join(",")),
            Self::Audit(&Counts { cancelled, ghost, doubled, lost, orphaned, max_late, peak_starts }) => {
                write!(
                    f,
                    "{doubled} doubled, {lost} lost, {ghost} ghost, {orphaned} orphaned, {cancelled} cancelled; \
                 max_late {max_late}, peak_starts {peak_starts}"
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

trait Visit: FnMut(&'static str, Field<'_>) {}
impl<F: FnMut(&'static str, Field<'_>)> Visit for F {}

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
    pub fn own_fields(self, mut visit: impl FnMut(&'static str, Field<'_>)) {
        match self.event.kind {
            EventKind::Cue(cue) => self.cue(cue, visit),
            EventKind::VoiceEnd(end) => {
                visit("handle", Field::Count(end.handle.0));
                visit("reason", Field::Name(end.reason.name()));
            }
            EventKind::Notice(notice) => self.notice(notice, visit),
            EventKind::Slot { side, slot } => {
                visit("side", Field::Name(side.name()));
                visit("tag", Field::Count(slot.tag().get().into()));
                visit("live", Field::Bool(slot.is_live()));
                visit("countdown", Field::Count(slot.countdown().into()));
                visit("hilt", slot.segment().map_or(Field::Null, |blade| Field::Point(blade.hilt().into())));
                visit("tip", slot.segment().map_or(Field::Null, |blade| Field::Point(blade.tip().into())));
            }
            EventKind::Bus { bus, level } => {
                visit("bus", Field::Name(bus.name()));
                visit("level", Field::Real(level));
            }
            EventKind::Tool(tool) => tool_fields(tool, visit),
            EventKind::Rollback { to, frames } => {
                visit("to", Field::Count(to.0));
                visit("frames", Field::Count(frames));
            }
            EventKind::ZeroDelta => {}
            EventKind::Summary(summary) => {
                visit("ticks", Field::Count(summary.ticks));
                visit("frames", Field::Count(summary.frames.0));
                visit("hash", Field::Text(&summary.hash));
                visit("voices", Field::Count(summary.voices as u32));
                visit("audit", Field::Audit(&summary.audit));
            }
        }
    }

    fn cue(self, CueLine { request, gate, handle, late, reason, .. }: CueLine, mut visit: impl Visit) {
        visit("side", request.side.map_or(Field::Null, |side| Field::Name(side.name())));
        visit("family", Field::Name(request.family.name()));
        visit("sheet", Field::Name(request.sheet.name()));
        visit("cue", Field::Id(request.cue.0));
        visit("gate", Field::Name(gate.name()));
        let optional = [
            ("handle", handle.map(|handle| Field::Count(handle.0))),
            ("bank", self.content.bank(request.sheet).map(Field::Name)),
            ("late", late.map(Field::Count)),
            ("reason", reason.as_ref().map(|reason| Field::Text(reason))),
        ];
        for (name, field) in optional {
            field.into_iter().for_each(|field| visit(name, field));
        }
    }

    fn notice(self, notice: Notice, mut visit: impl Visit) {
        let mut of_side = |side: Side, name, field| {
            visit("side", Field::Name(side.name()));
            visit(name, field);
        };
        match notice {
            Notice::MoveStart { side, key } => of_side(side, "move", self.move_label(key)),
            Notice::MoveEnd { side, key, reason } => {
                of_side(side, "move", self.move_label(key));
                visit("player", Field::Count(side.player_number().into()));
                visit("reason", Field::Name(reason.name()));
            }
            Notice::Palette { side, value }
            | Notice::Dilation { side, value }
            | Notice::Life { side, value } => {
                of_side(side, "value", Field::Real(value));
            }
            Notice::TraceOn { side, tag }
            | Notice::TraceOff { side, tag }
            | Notice::TrailEnd { side, tag } => {
                of_side(side, "tag", Field::Count(tag.into()));
            }
            Notice::Hitstop { side, frames } => of_side(side, "frames", Field::Count(frames)),
            Notice::RoundEnd { winner } | Notice::MatchEnd { winner } => {
                visit("winner", Field::Name(winner.name()))
            }
            Notice::Ignored(why) => visit("reason", Field::Text(&why)),
        }
    }

    fn move_label(&self, key: MoveKey) -> Field<'_> {
        let by_id = || key.id().map_or(Field::Null, |id| Field::Id(id.0.into()));
        self.content.move_name(key).map_or_else(by_id, Field::Name)
    }
}

fn tool_fields(tool: Tool, mut visit: impl Visit) {
    let mut all = |name, fields: &[(&'static str, Field<'_>)]| {
        visit("do", Field::Name(name));
        fields.iter().for_each(|&(name, field)| visit(name, field));
    };
    let side = |side: Side| ("side", Field::Name(side.name()));
    match tool {
        Tool::Freeze { gates } => all("freeze", &[("gates", Field::Gates(gates))]),
        Tool::Step { count } => all("step", &[("count", Field::Count(count))]),
        Tool::Resume => all("resume", &[]),
        Tool::Pause { on, kind } => {
            all("pause", &[("on", Field::Bool(on)), ("type", Field::Name(kind.name()))])
        }
        Tool::FastForward { frames } => all("fast_forward", &[("frames", Field::Count(frames))]),
        Tool::Rollback { frames } => all("rollback", &[("frames", Field::Count(frames))]),
        Tool::Rewind { frames } => all("rewind", &[("frames", Field::Count(frames))]),
        Tool::Mute { side: who, on } => all("mute", &[side(who), ("on", Field::Bool(on))]),
        Tool::AudioBits { side: who, bits } => all("audio_bits", &[side(who), ("bits", Field::Count(bits))]),
        Tool::AudioComponent { side: who, on } => {
            all("audio_component", &[side(who), ("on", Field::Bool(on))])
        }
        Tool::Duck { bus } => all("duck", &[("bus", Field::Name(bus.name()))]),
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
