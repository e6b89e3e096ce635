//! Builds the moves of a scenario: those that it authors, and those of a move file that it plays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lux_assets::files::read_bytes;
use lux_audio_sim::{Timeline, TimelineEntry, TimelineError};
use lux_battle::{ContentBuilder, ContentError, Input, MoveKey};
use lux_core::names::UnknownName;
use lux_core::{DilatedTime, Effect, PerSide, SheetRef, Side};
use lux_moves::{MoveId, Question};
use lux_trace::{Tag, TrailKind};
use serde::{Deserialize, Deserializer, de};

use super::ScenarioError;
use super::TimedInput;
use super::document::Place;
use super::file::{EffectFile, FighterFile, MoveFile};
use super::reading::Reading;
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

/// A fighter's move file, and where each of its moves is first played.
pub(super) struct Movelist<'a> {
    path: PathBuf,
    place: Place<'a>,
    /// The index of the input.
    played: BTreeMap<MoveId, usize>,
}

impl<'a> Movelist<'a> {
    /// Checks the moves that a fighter's inputs play, and gives the builder its move file if it has one.
    pub(super) fn read(
        top: Place<'a>,
        side: Side,
        written: &FighterFile,
        authored: &Authored,
        inputs: &[TimedInput],
        reading: &mut Reading<'_>,
        builder: &mut ContentBuilder,
    ) -> Result<Option<Self>, ScenarioError> {
        builder.answers(side, answers(top.key(side.name()))?);
        let mut movelist = None;
        if let Some(name) = &written.movelist {
            let place = top.key(side.name()).key("movelist");
            let path = reading.find_file(place, name)?;
            builder.move_file(side, place.check(read_bytes(&path, lux_moves::limits::MAX_FILE_BYTES))?);
            movelist = Some(Self { path, place, played: BTreeMap::new() });
        }
        for (index, timed) in inputs.iter().enumerate() {
            let Input::Play { side: player, key } = timed.input else { continue };
            let place = || played_at(top, index);
            match (key.id(), &mut movelist) {
                _ if player != side => {}
                (Some(id), Some(movelist)) => _ = movelist.played.entry(id).or_insert(index),
                _ if authored.contains_key(&key) => {}
                (Some(_), None) => {
                    let name = place().text();
                    return Err(place().error(format_args!(
                        "unknown move `{name}`; to play a move by id, give [{side}] a `movelist`"
                    )));
                }
                (None, _) => return Err(place().error(unknown_move(place().text(), authored))),
            }
        }
        builder.only_moves(side, movelist.iter().flat_map(|movelist| movelist.played.keys().copied()));
        Ok(movelist)
    }
}

fn played_at(top: Place<'_>, input: usize) -> Place<'_> {
    top.key("input").item(input).key("move")
}

/// Gives a fault in a move file the line of the input that plays the move, or else that of the file.
pub(super) fn blame(
    top: Place<'_>,
    movelists: &PerSide<Option<Movelist<'_>>>,
    error: &ContentError,
) -> ScenarioError {
    let (side, id) = match *error {
        ContentError::MoveFile(side, _) => (side, None),
        ContentError::Move(side, id, _)
        | ContentError::Timeline(side, id, _)
        | ContentError::NameIsId(side, id, _) => (side, Some(id)),
        _ => return top.error(error),
    };
    let Some(Movelist { path, place, played }) = &movelists[side] else { return top.error(error) };
    let place = id.and_then(|id| played.get(&id)).map_or(*place, |&input| played_at(top, input));
    match error {
        ContentError::NameIsId(..) => place.error(error),
        _ => place.error(format_args!("{}: {error}", path.display())),
    }
}

pub(super) fn unknown_move(name: &str, authored: &Authored) -> UnknownName {
    let mut names: Vec<_> = authored.values().map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    UnknownName::new("move", name, names)
}

fn answers(fighter: Place<'_>) -> Result<BTreeMap<Question, i16>, ScenarioError> {
    let mut answers = BTreeMap::new();
    for (question, place) in fighter.entries_of("answers")? {
        if answers.insert(place.check(question.parse())?, place.read()?).is_some() {
            return Err(place.error(format_args!("question {question} is answered twice; keep one answer")));
        }
    }
    Ok(answers)
}
