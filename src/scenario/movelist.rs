//! Reads a fighter's move file, and checks the inputs that need one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;

use lux_assets::files::read_bytes;
use lux_battle::{Content, ContentBuilder, Input, MoveKey};
use lux_core::{PerSide, Side};
use lux_moves::Question;

use super::ScenarioError;
use super::document::Place;
use super::file::FighterFile;
use super::moves::unknown_move;
use super::reading::Reading;
use super::timed::TimedInput;

pub(super) struct Movelists {
    /// The path of each side's move file.
    paths: PerSide<Option<PathBuf>>,
    /// The bytes that the caller gave in place of that.
    given: PerSide<Option<Vec<u8>>>,
}

impl Movelists {
    pub(super) fn new(given: PerSide<Option<Vec<u8>>>) -> Self {
        Self { paths: PerSide::default(), given }
    }

    /// Gives the builder a fighter's answers, and its move file if it has one.
    pub(super) fn read(
        &mut self,
        fighter: Place<'_>,
        side: Side,
        written: &FighterFile,
        reading: &mut Reading<'_>,
        builder: &mut ContentBuilder,
    ) -> Result<(), ScenarioError> {
        builder.answers(side, answers(fighter)?);
        if let Some(bytes) = self.given[side].take() {
            builder.move_file(side, bytes);
            self.paths[side] = written.movelist.as_ref().map(PathBuf::from);
        } else if let Some(name) = &written.movelist {
            let place = fighter.key("movelist");
            let path = reading.find_file(place, name)?;
            builder.move_file(side, place.check(read_bytes(&path, lux_moves::limits::MAX_FILE_BYTES))?);
            self.paths[side] = Some(path);
        }
        Ok(())
    }

    /// An error in a side's move file, which it names.
    pub(super) fn blame(&self, place: Place<'_>, side: Side, error: impl Display) -> ScenarioError {
        place.error(format_args!("{}: {error}", self.paths[side].clone().unwrap_or_default().display()))
    }

    /// Refuses an input that its side could not obey, and a played move whose script fails.
    pub(super) fn check_inputs(
        &self,
        top: Place<'_>,
        inputs: &[TimedInput],
        content: &Content,
    ) -> Result<(), ScenarioError> {
        let mut tried = BTreeSet::new();
        for (index, timed) in inputs.iter().enumerate() {
            let place = |key| top.key("input").item(index).key(key);
            match timed.input {
                Input::Play { side, key } if tried.insert((side, key)) => {
                    self.check_move(place("move"), side, key, content)?;
                }
                // A side without scripts can still guard against one that has them.
                Input::Pad { .. } if content.has_scripts() => {}
                Input::Pad { side, .. } | Input::Command { side, .. } | Input::Contact { side, .. }
                    if content.moveset(side).is_none() =>
                {
                    let (place, name) = (place("do"), place("do").text());
                    return Err(place.error(format_args!(
                        "`{name}` needs a move file's scripts; give [{side}] a `movelist`"
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Refuses a move that this side cannot play.
    pub(super) fn check_move(
        &self,
        place: Place<'_>,
        side: Side,
        key: MoveKey,
        content: &Content,
    ) -> Result<(), ScenarioError> {
        let (name, is_authored) = (place.text(), content.timeline(side, key).is_some());
        match (key.id(), content.moveset(side)) {
            (Some(_), Some(_)) if is_authored => Err(place.error(format_args!(
                "`{name}` is both an authored move and an id in {side}'s movelist; rename the move"
            ))),
            (Some(id), Some(_)) => content.try_move(side, id).map_err(|it| self.blame(place, side, it.error)),
            _ if is_authored => Ok(()),
            (Some(_), None) => Err(place.error(format_args!(
                "unknown move `{name}`; to play a move by id, give [{side}] a `movelist`"
            ))),
            (None, Some(_)) if name.parse::<lux_moves::Notation>().is_ok() => Err(place.error(format_args!(
                "`{name}` is a command, and `play` takes a move's id; press it with do = \"command\", notation = \"{name}\""
            ))),
            (None, _) => {
                let authored = content.move_tables(side)[0].iter().filter_map(|&key| content.move_name(key));
                Err(place.error(unknown_move(name, authored)))
            }
        }
    }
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
