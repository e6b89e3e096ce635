//! Where cues are played, and which of them loop.

use std::collections::BTreeSet;

use lux_core::{CueId, Effect};
use serde::Serialize;

use crate::disassembly;
use crate::effects::{self, START_SUSTAINED};
use crate::error::MoveError;
use crate::file::MoveFile;
use crate::function::Function;
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::survey::action::Action;
use crate::survey::outline::{Premises, Row, Survey};

/// What a search found.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Plays {
    /// Each sound and voice, by move and frame.
    pub rows: Vec<Row>,
    /// The moves that could not be read.
    pub failures: Vec<MoveError>,
}

/// A sound that plays until it is stopped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loop {
    /// Its id.
    pub cue: CueId,
    /// The moves and helpers whose scripts start it.
    pub started_by: Vec<MoveId>,
}

/// Each effect that a script writes out in constants: the script, the effect's number and its meaning.
pub(super) fn written_effects(file: &MoveFile) -> Vec<(MoveId, i16, Effect)> {
    let mut found = Vec::new();
    disassembly::each_call(file, |id, function, words| {
        let word = |index: usize| words.get(index).copied().flatten().map(u16::cast_signed);
        if function == Function::Perform && words.iter().take(3).all(Option::is_some) {
            found.extend(word(0).zip(effects::translate(word)).map(|(number, effect)| (id, number, effect)));
        }
    });
    found
}

impl Moveset {
    /// Every place that can play the cue or, with `None`, any cue: in each branch of each move, throw and
    /// reaction. A helper that plays it, and that no move is seen to reach, has a row of its own.
    pub fn plays(&self, premises: &Premises, wanted: Option<CueId>) -> Plays {
        let is_wanted = |action: Action| action.cue().is_some_and(|cue| wanted.is_none_or(|it| it == cue));
        let mut written = written_effects(self.file());
        written
            .retain(|(id, _, effect)| is_wanted(Action::Effect(*effect)) && self.file().length(*id).is_err());
        let mut survey = Survey::new(self, premises);
        survey.open(written.iter().map(|it| it.0).collect::<BTreeSet<_>>().into_iter().collect());

        let mut plays = Plays::default();
        for outline in survey.outlines() {
            match outline {
                Ok(outline) => {
                    plays.rows.extend(outline.rows.into_iter().filter(|row| is_wanted(row.action)))
                }
                Err(error) => plays.failures.push(error),
            }
        }
        let mut seen: BTreeSet<_> = plays.rows.iter().map(|row| (row.helper, row.action.cue())).collect();
        for (id, _, effect) in written {
            let action = Action::Effect(effect);
            if seen.insert((Some(id), action.cue())) {
                let when = Some("in this helper, which no move reaches in a usual fight".into());
                plays.rows.push(Row { when, helper: Some(id), ..Row::new(id, 0, action) });
            }
        }
        plays
    }

    /// How many moves a survey with these failures has left out. One past the file's limit was its last.
    pub fn left_out(&self, failures: &[MoveError]) -> usize {
        let Some(MoveError::FileLimit(first)) = failures.last() else { return failures.len() };
        failures.len() + self.file().move_ids().filter(|id| id > first).count()
    }

    /// The [sustained sounds](Self::sustained_sounds), in order.
    pub fn loops(&self) -> Vec<Loop> {
        let written = written_effects(self.file());
        let starters = |cue: CueId| {
            let starts = written.iter().filter(|(_, number, effect)| {
                *number == START_SUSTAINED && Action::Effect(*effect).cue() == Some(cue)
            });
            starts.map(|it| it.0).collect::<BTreeSet<_>>().into_iter().collect()
        };
        self.sustained_sounds().iter().map(|&cue| Loop { cue, started_by: starters(cue) }).collect()
    }

    /// The sustained sounds as a header for a hook in C or C++.
    pub fn loops_as_c(&self) -> String {
        let cues: String = self.sustained_sounds().iter().map(|cue| format!("    {:#x},\n", cue.0)).collect();
        let count = self.sustained_sounds().len();
        // C has no empty array, so the table always has its end mark.
        format!(
            "/* The sounds that play until they are stopped. Made by `lux moves FILE --loops --c`. */\n\
             #pragma once\n\n\
             #include <stdint.h>\n\n\
             enum {{ LUX_LOOP_COUNT = {count} }};\n\n\
             static const uint32_t LUX_LOOPS[LUX_LOOP_COUNT + 1] = {{\n{cues}    UINT32_MAX, /* the end */\n}};\n"
        )
    }
}
