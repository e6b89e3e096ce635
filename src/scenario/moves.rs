//! Builds the moves of a scenario: those that it authors, and those of a move file that it plays.

use std::collections::BTreeMap;
use std::path::Path;

use lux_assets::files::read_bytes;
use lux_audio_sim::{Timeline, TimelineEntry, TimelineError};
use lux_core::names::UnknownName;
use lux_core::{DilatedTime, Effect, SheetRef, Side};
use lux_moves::{Importer, Question, Situation};
use lux_trace::{Tag, TrailKind};
use xxhash_rust::xxh3::xxh3_64;

use super::ScenarioError;
use super::document::Place;
use super::file::{EffectFile, FighterFile, MoveFile};
use super::loader::Loader;
use crate::content::FighterContent;
use crate::limits::MAX_MOVES;
use crate::{Input, MoveKey, TimedInput};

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
    let sheet = |name: Option<String>| {
        place.key("sheet").check(name.map_or(Ok(SheetRef::default()), |name| name.parse()))
    };
    let tag = |text: &str| place.key("tag").check(Tag::parse_number(text));
    Ok(match written {
        EffectFile::Sound { cue, sheet: name } => Effect::Sound { cue, sheet: sheet(name)? },
        EffectFile::StopSound { cue, sheet: name } => Effect::StopSound { cue, sheet: sheet(name)? },
        EffectFile::Voice { cue } => Effect::Voice { cue },
        EffectFile::VoiceGroup { count: 0, .. } => {
            return Err(place
                .key("count")
                .error("a voice group needs a line to pick; give it a count of 1 or more"));
        }
        EffectFile::VoiceGroup { group, count } => Effect::VoiceGroup { group, count },
        EffectFile::Palette { target, frames } => Effect::Palette { target, frames },
        EffectFile::TraceOn { tag: name, kind, life } => {
            let kind = place.key("kind").check(kind.map(|kind| TrailKind::parse(&kind.0)).transpose())?;
            Effect::TraceOn { tag: tag(&name.0)?, kind: kind.map(|kind| kind as u16), life }
        }
        EffectFile::TraceOff { tag: name } => Effect::TraceOff { tag: tag(&name.0)? },
    })
}

impl Loader<'_> {
    /// Gives a fighter the authored moves, and imports those of its move file that `inputs` play.
    pub(super) fn load_moves(
        &mut self,
        side: Side,
        written: &FighterFile,
        authored: &Authored,
        inputs: &[TimedInput],
        fighter: &mut FighterContent,
    ) -> Result<(), ScenarioError> {
        let place = self.top.key(side.name());
        fighter.moves = authored.iter().map(|(key, (_, timeline))| (*key, timeline.clone())).collect();
        let mut by_name: Vec<_> = authored.iter().map(|(key, (name, _))| (name.as_str(), *key)).collect();
        by_name.sort_unstable();
        fighter.move_tables[0] = by_name.into_iter().map(|(_, key)| key).collect();

        let situation = Situation { character: written.character, answers: answers(place)? };
        let movelist =
            written.movelist.as_ref().map(|name| self.open_movelist(place.key("movelist"), name, &situation));
        let movelist = movelist.transpose()?;
        let mut importer = movelist.as_ref().map(|(path, file)| (path, Importer::new(file, &situation)));

        for (index, timed) in inputs.iter().enumerate() {
            let Input::Play { side: player, key } = timed.input else { continue };
            let is_loaded = fighter.moves.contains_key(&key);
            let is_ambiguous = || importer.is_some() && key.id().is_some() && authored.contains_key(&key);
            if player != side || (is_loaded && !is_ambiguous()) {
                continue;
            }
            let place = self.top.key("input").item(index).key("move");
            let name = place.text();
            let (id, (path, importer)) = match (key.id(), &mut importer) {
                _ if is_loaded => {
                    return Err(place.error(format_args!(
                        "`{name}` is both an authored move and an id in {side}'s movelist; rename the move"
                    )));
                }
                (Some(id), Some(importer)) => (id, importer),
                (Some(_), None) => {
                    return Err(place.error(format_args!(
                        "unknown move `{name}`; to play a move by id, give [{side}] a `movelist`"
                    )));
                }
                (None, _) => return Err(place.error(unknown_move(name, authored))),
            };
            let in_file =
                |error: &dyn std::fmt::Display| place.error(format_args!("{}: {error}", path.display()));
            let imported = importer.import(id).map_err(|error| in_file(&error))?;
            let entries =
                imported.effects.iter().map(|timed| TimelineEntry::at(timed.frame.into(), timed.effect));
            let timeline =
                Timeline::new(DilatedTime(imported.length.into()), entries.collect(), imported.on_exit);
            fighter.moves.insert(key, timeline.map_err(|error| in_file(&error))?);
            fighter.move_tables[1].push(key);
        }
        fighter.move_tables[1].sort_unstable();
        Ok(())
    }

    fn open_movelist(
        &mut self,
        place: Place<'_>,
        name: &str,
        situation: &Situation,
    ) -> Result<(Box<Path>, lux_moves::MoveFile), ScenarioError> {
        let path = self.find_file(place, name)?;
        let bytes = place.check(read_bytes(&path, lux_moves::limits::MAX_FILE_BYTES))?;
        self.add_to_fingerprint(place, &(xxh3_64(&bytes), &situation.answers))?;
        let file = lux_moves::MoveFile::parse(bytes)
            .map_err(|error| place.error(format_args!("{}: {error}", path.display())))?;
        Ok((path.into(), file))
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
