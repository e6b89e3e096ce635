//! A move or a command from start to end, through its transitions.

use lux_core::CueId;
use serde::Serialize;

use super::subject::{Subject, SubjectError};
use crate::move_id::MoveId;
use crate::moveset::OWN_MOVES;
use crate::survey::action::Action;
use crate::survey::outline::{Outline, Row, Survey};

/// The most moves that a timeline goes on into by itself.
const MAX_PASSAGES: usize = 32;

/// One move of a timeline.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The step on which it starts, at the earliest.
    pub step: u32,
    /// The move that leads to it.
    pub after: Option<MoveId>,
    /// The condition of that transition in words; `None` if it is always made.
    pub when: Option<String>,
    /// The move, from its entry frame until it has certainly gone on.
    #[serde(flatten)]
    pub outline: Outline,
}

impl Passage {
    /// How the timeline comes to it, in words, unless it starts there.
    pub fn via(&self) -> Option<String> {
        let when = self.when.as_ref().map(|when| format!(", {when}")).unwrap_or_default();
        self.after.map(|after| format!("after {after}{when}"))
    }
}

impl Survey<'_> {
    /// The rows of a subject's timeline that play a cue.
    pub fn plays_in(&mut self, subject: &Subject, cue: CueId) -> Result<Vec<Row>, SubjectError> {
        let rows = self.timeline(subject)?.into_iter().flat_map(|it| it.outline.rows);
        Ok(rows.filter(|row| row.action.cue() == Some(cue)).collect())
    }

    /// The subject's moves, and then each move that those go on into without a new press.
    pub fn timeline(&mut self, subject: &Subject) -> Result<Vec<Passage>, SubjectError> {
        let mut passages = Vec::<Passage>::new();
        for (step, id) in subject.route(self.moveset(), self.character())? {
            let before = passages.last().map(|it| &it.outline);
            let link = before.and_then(|it| it.rows.iter().find(|row| row.link() == Some(id)));
            let passage = self.passage(id, step, before.map(|it| it.id), link)?;
            passages.push(passage);
        }
        let (file, mut next) = (self.moveset().file(), 0);
        while let Some(Passage { outline, step, .. }) = passages.get(next).cloned() {
            for row in outline.rows.iter().filter(|row| !row.needs_press) {
                let is_followed = |to: &MoveId| {
                    (row.helper.is_none() || OWN_MOVES.contains(to))
                        && file.length(*to).is_ok()
                        && passages.len() < MAX_PASSAGES
                        && passages.iter().all(|it| it.outline.id != *to)
                };
                if let Some(to) = row.link().filter(is_followed)
                    && let Some(later) = outline.clock.step(row.due())
                {
                    passages.push(self.passage(to, step + later, Some(outline.id), Some(row))?);
                }
            }
            next += 1;
        }
        Ok(passages)
    }

    fn passage(
        &mut self,
        id: MoveId,
        step: u32,
        after: Option<MoveId>,
        link: Option<&Row>,
    ) -> Result<Passage, SubjectError> {
        let mut outline = match link {
            Some(Row { action: Action::GoTo { entry_frame, .. }, words, .. }) => {
                self.outline_from(id, *entry_frame, Some(words))?
            }
            _ => self.outline(id)?,
        };
        let file = self.moveset().file();
        let leaves = certain_leave(&outline, |to| file.length(to).is_ok());
        outline.rows.retain(|row| row.exit || leaves.is_none_or(|frame| row.frame <= frame));
        outline.count_steps_from(step, leaves);
        let mut passage = Passage { step, after, when: link.and_then(|row| row.when.clone()), outline };
        let via = passage.via();
        passage.outline.rows.iter_mut().for_each(|row| row.via.clone_from(&via));
        Ok(passage)
    }
}

/// The frame by which a move has gone on, whatever happens.
fn certain_leave(outline: &Outline, exists: impl Fn(MoveId) -> bool) -> Option<u16> {
    let links = || outline.rows.iter().filter(|row| row.link().is_some_and(&exists));
    let certain = links().filter(|row| row.when.is_none() && !row.exit).map(Row::due).min()?;
    let can_stay = outline.rows.iter().any(|row| row.action == Action::DropTransition);
    // A later request takes the place of one that waits.
    links().filter(|row| row.frame <= certain).map(Row::due).max().filter(|_| !can_stay)
}
