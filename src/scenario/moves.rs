//! Builds the moves that a scenario authors.

use std::collections::BTreeMap;

use lux_audio_sim::{Timeline, TimelineEntry, TimelineError};
use lux_battle::MoveKey;
use lux_core::names::UnknownName;
use lux_core::{DilatedTime, Effect, SheetRef};
use lux_trace::{Tag, TrailKind};
use serde::{Deserialize, Deserializer, de};

use super::ScenarioError;
use super::document::Place;
use super::file::{EffectFile, MoveFile};
use crate::limits::MAX_MOVES;

/// The moves that a scenario authors, with their names as written.
pub(super) type Authored = BTreeMap<MoveKey, (String, Timeline<Effect>)>;

pub(super) fn authored(top: Place<'_>) -> Result<Authored, ScenarioError> {
    let mut authored = Authored::new();
    for (name, place) in top.entries_of("moves")? {
        if authored.len() == MAX_MOVES {
            return Err(
                place.error(format_args!("there are more moves than the limit of {MAX_MOVES}; remove some"))
            );
        }
        let timeline = timeline(place, place.read()?)?;
        if let Some((twin, _)) = authored.insert(MoveKey::parse(name), (name.into(), timeline)) {
            return Err(place.error(format_args!("`{name}` and `{twin}` are the same name; rename one move")));
        }
    }
    Ok(authored)
}

fn timeline(place: Place<'_>, written: MoveFile) -> Result<Timeline<Effect>, ScenarioError> {
    let (events, exits) = (place.key("events"), place.key("on_exit"));
    let entries = written.events.into_iter().enumerate().map(|(index, entry)| {
        Ok(TimelineEntry {
            time: DilatedTime(entry.frame),
            payload: effect(events.item(index), entry.effect)?,
        })
    });
    let entries = entries.collect::<Result<_, ScenarioError>>()?;
    let on_exit =
        written.on_exit.into_iter().enumerate().map(|(index, written)| effect(exits.item(index), written));
    Timeline::new(DilatedTime(written.length), entries, on_exit.collect::<Result<_, _>>()?).map_err(|error| {
        match error {
            TimelineError::Time { index, .. } => events.item(index).key("frame").error(error),
            _ => place.key("length").error(error),
        }
    })
}

fn effect(place: Place<'_>, written: EffectFile) -> Result<Effect, ScenarioError> {
    written.effect().map_err(|(key, message)| place.key(key).error(message))
}

/// An [`Effect`] that deserializes as a scenario's move has it, such as `sound` with a `cue`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoveEffect(pub Effect);

impl<'de> Deserialize<'de> for MoveEffect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let effect = EffectFile::deserialize(deserializer)?.effect();
        effect.map(Self).map_err(|(_, message)| de::Error::custom(message))
    }
}

impl EffectFile {
    /// The effect, or the key that is wrong and why.
    fn effect(self) -> Result<Effect, (&'static str, String)> {
        let sheet = |name: Option<String>| {
            name.map_or(Ok(SheetRef::default()), |name| name.parse())
                .map_err(|why| ("sheet", why.to_string()))
        };
        let tag = |text: &str| Tag::parse_number(text).map_err(|why| ("tag", why.to_string()));
        Ok(match self {
            Self::Sound { cue, sheet: name } => Effect::Sound { cue, sheet: sheet(name)? },
            Self::StopSound { cue, sheet: name } => Effect::StopSound { cue, sheet: sheet(name)? },
            Self::Voice { cue } => Effect::Voice { cue },
            Self::VoiceGroup { count: 0, .. } => {
                return Err((
                    "count",
                    "a voice group needs a line to pick; give it a count of 1 or more".into(),
                ));
            }
            Self::VoiceGroup { group, count } => Effect::VoiceGroup { group, count },
            Self::Palette { target, frames } => Effect::Palette { target, frames },
            Self::TraceOn { tag: name, kind, life } => {
                let kind = kind.map(|kind| TrailKind::parse(&kind.0)).transpose();
                let kind = kind.map_err(|why| ("kind", why.to_string()))?;
                Effect::TraceOn { tag: tag(&name.0)?, kind: kind.map(|kind| kind as u16), life }
            }
            Self::TraceOff { tag: name } => Effect::TraceOff { tag: tag(&name.0)? },
        })
    }
}

pub(super) fn unknown_move<'a>(name: &str, authored: impl Iterator<Item = &'a str>) -> UnknownName {
    let mut names: Vec<_> = authored.collect();
    names.sort_unstable();
    UnknownName::new("move", name, names)
}
