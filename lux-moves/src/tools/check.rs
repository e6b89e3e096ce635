//! Finds the mistakes of an edited file before the game does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use lux_core::{BattleRng, Character, Effect, PerSide, Side};
use serde::Serialize;

use super::alignment::{self, Outlines};
use super::subject;
use crate::effects::START_SUSTAINED;
use crate::error::MoveError;
use crate::file::Length;
use crate::live::fight::Fight;
use crate::live::happening::Happening;
use crate::live::lane::LaneId;
use crate::live::world::{ContactRule, Corner, Phase, World};
use crate::move_id::MoveId;
use crate::moveset::{Moveset, OWN_MOVES};
use crate::pad::Pad;
use crate::survey::action::Action;
use crate::survey::outline::{Outline, Premises, Row, Survey};

/// The steps for which a move is left alone, and then again while directions and buttons are tried.
const PATIENCE: usize = 900;

lux_core::named_enum! {
    /// The kinds of mistake.
    #[non_exhaustive]
    pub enum Problem: "problem" {
        MissingMove => "missing_move",
        OpenLoop => "open_loop",
        OpenEffect => "open_effect",
        OpenTrail => "open_trail",
        Fault => "fault",
        Endless => "endless",
    }
}

/// One mistake. It prints as a line of a report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The move.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// A command that goes through it.
    pub notation: Option<String>,
    /// Its kind.
    pub problem: Problem,
    /// What is wrong, and what to do.
    pub message: String,
    /// The further moves with the same mistake, if those are many.
    pub also: Vec<MoveId>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", subject::label(self.id, self.notation.as_deref(), &self.also), self.message)
    }
}

/// How sure a mistake is. The game's own files have doubts, so those count only if an edit brought them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Doubtful,
    Likely,
    /// Nothing stops it, but the file has no clear habit of stopping it.
    Unusual,
    Certain,
}

/// By move, kind and the number of what is at fault: how sure it is, and its words.
type Mistakes = BTreeMap<(MoveId, Problem, u32), (Grade, String)>;

impl Moveset {
    /// The mistakes of this file or, given the file that it was made from, those that are new.
    /// It fails only past a file's limit.
    pub fn check(&self, original: Option<&Self>, premises: &Premises) -> Result<Vec<Finding>, MoveError> {
        let all = Vec::from_iter([Some(self), original].into_iter().flatten());
        let character = premises.character.or(original.unwrap_or(self).character());
        let find = |moveset| mistakes(moveset, &all, premises, character);
        let mut found = find(self)?;
        if let Some(original) = original {
            let renumbered = alignment::align(original.file(), self.file());
            let former: BTreeSet<_> = renumbered.values().collect();
            found.retain(|(id, ..), (grade, _)| *grade > Grade::Doubtful || former.contains(id));
            for ((id, problem, number), (before, _)) in find(original)? {
                let Some(key) = renumbered.get(&id).map(|id| (*id, problem, number)) else { continue };
                if found.get(&key).is_some_and(|(now, _)| *now.min(&Grade::Unusual) <= before) {
                    found.remove(&key);
                }
            }
        } else {
            found.retain(|_, (grade, _)| *grade == Grade::Certain);
        }
        let notations = if found.is_empty() { BTreeMap::new() } else { subject::notations(self, character) };
        let rows =
            found.into_iter().map(|((id, problem, _), (_, message))| (id, (problem, message))).collect();
        let finding = |(id, (problem, message), also)| Finding {
            id,
            notation: notations.get(&id).cloned(),
            problem,
            message,
            also,
        };
        Ok(subject::gather(rows).into_iter().map(finding).collect())
    }
}

/// `all` are the files that say which sounds and effects need a stop.
fn mistakes(
    moveset: &Moveset,
    all: &[&Moveset],
    premises: &Premises,
    character: Option<Character>,
) -> Result<Mistakes, MoveError> {
    let mut survey = Survey::new(moveset, premises);
    character.inspect(|character| survey.take_as(*character));
    let (outlines, mut found) = (alignment::read(&mut survey)?, Mistakes::new());
    // For each thing that lasts, the moves that stop it themselves, and those that do not.
    let mut habits = BTreeMap::<_, [BTreeSet<MoveId>; 2]>::new();
    for (&id, outline) in &outlines {
        let mut note = |problem, number, grade, message| {
            let worst = found.entry((id, problem, number)).or_insert((grade, String::new()));
            if grade > worst.0 || worst.1.is_empty() {
                *worst = (grade, message);
            }
        };
        let outline = match outline {
            Ok(outline) => outline,
            Err(error) => {
                note(Problem::Fault, 0, Grade::Certain, error.cause());
                continue;
            }
        };
        for row in &outline.rows {
            if let Action::GoTo { to, .. } = row.action
                && moveset.file().length(to).is_err()
            {
                let message =
                    format!("frame {} links to {to}, which is no move; correct the id", row.frames());
                // The game's scripts link to a few slots that Lux cannot tell from helpers.
                let is_excused = to.0 >= 0x3000 && moveset.file().slot(to).is_some();
                note(
                    Problem::MissingMove,
                    to.0.into(),
                    if is_excused { Grade::Likely } else { Grade::Certain },
                    message,
                );
            } else if let Some((problem, number, what)) = lasting(row, all) {
                let open = left_open(row, outline, &outlines);
                habits.entry((problem, number)).or_default()[usize::from(open.is_some())].insert(id);
                let Some((grade, how)) = open else { continue };
                let message =
                    format!("{what} starts on frame {}, and {how}; stop it in the exit run", row.frame);
                note(problem, number, grade, message);
            }
        }
        let can_linger = outline.rows.iter().any(|row| {
            row.link().is_some() && (row.helper.is_none() || id < OWN_MOVES.end)
                || matches!(row.action, Action::Speed { .. })
        });
        let rules = [ContactRule::Whiff, ContactRule::Block, ContactRule::Hit];
        let lingers = |rule| Some((lingering(moveset, character, outline, rule)?, rule));
        if can_linger && let Some((grade, rule)) = rules.into_iter().find_map(lingers) {
            // Where move 0 is a loop, the moves after it are lane 0's, which last until an action ends.
            let is_a_posture =
                id < OWN_MOVES.start && moveset.file().length(MoveId(0)) == Ok(Length::OfAnimation);
            let grade = if is_a_posture { Grade::Likely } else { grade };
            let message = format!("never ends after a {rule}; look for a link back to it, or a speed of 0");
            note(Problem::Endless, 0, grade, message);
        }
    }
    // Many of the game's moves leave the stop to a shared helper, or start an effect that also ends by itself.
    let closes_all =
        |row: &Row| row.helper.is_some() && row.action == Action::Effect(Effect::TraceOff { tag: 0 });
    let helpers_close_trails = outlines.values().flatten().flat_map(|it| &it.rows).any(closes_all);
    for (&(_, problem, number), (grade, _)) in found.iter_mut().filter(|it| it.1.0 == Grade::Certain) {
        let Some([tidy, untidy]) = habits.get(&(problem, number)) else { continue };
        let is_sure = match problem {
            Problem::OpenTrail => !helpers_close_trails,
            _ => untidy.len() == 1 && !tidy.is_empty(),
        };
        if !is_sure {
            *grade = Grade::Unusual;
        }
    }
    Ok(found)
}

/// What a row starts that goes on until it is stopped.
fn lasting(row: &Row, all: &[&Moveset]) -> Option<(Problem, u32, String)> {
    match row.action {
        Action::Effect(Effect::Sound { cue, .. })
            if row.words.first() == Some(&Some(START_SUSTAINED))
                && all.iter().any(|it| it.sustained_sounds().contains(&cue)) =>
        {
            Some((Problem::OpenLoop, cue.0, format!("loop {:#x}", cue.0)))
        }
        Action::Visual { id } if all.iter().any(|it| it.stopped_visuals().contains(&id)) => {
            Some((Problem::OpenEffect, id.into(), format!("effect {id:#x}")))
        }
        Action::Effect(Effect::TraceOn { tag, life: None, .. }) => {
            Some((Problem::OpenTrail, tag.into(), format!("trail {tag}")))
        }
        _ => None,
    }
}

fn stops(row: &Row, start: &Row) -> bool {
    match (start.action, row.action) {
        (
            Action::Effect(Effect::Sound { cue, .. }),
            Action::Effect(Effect::StopSound { cue: stopped, .. }),
        ) => cue == stopped,
        (Action::Visual { id }, Action::StopVisual { id: stopped }) => id == stopped,
        (Action::Effect(Effect::TraceOn { tag, .. }), Action::Effect(Effect::TraceOff { tag: stopped })) => {
            stopped == 0 || stopped == tag
        }
        _ => false,
    }
}

fn left_open(start: &Row, outline: &Outline, all: &Outlines) -> Option<(Grade, &'static str)> {
    let later = || outline.rows.iter().filter(|row| stops(row, start) && row.last_frame() >= start.frame);
    if later().any(|row| row.when.is_none() || row.when == start.when) {
        return None;
    } else if later().next().is_some() {
        return Some((Grade::Doubtful, "only some branches stop it"));
    }
    let (mut seen, mut pending) = (BTreeSet::from([outline.id]), vec![outline]);
    while let Some(outline) = pending.pop() {
        for next in outline.rows.iter().filter_map(Row::link).filter(|to| seen.insert(*to)) {
            let Some(Ok(next)) = all.get(&next) else { continue };
            if next.rows.iter().any(|row| stops(row, start)) {
                return Some((Grade::Likely, "only a later move stops it"));
            }
            pending.push(next);
        }
    }
    Some((Grade::Certain, "nothing stops it"))
}

/// `None` if the live machine leaves this move for good when it is left alone. A stance may wait for a press.
fn lingering(
    moveset: &Moveset,
    character: Option<Character>,
    outline: &Outline,
    rule: ContactRule,
) -> Option<Grade> {
    let (mut fight, mut rng, mut last_seen) = (Fight::default(), BattleRng::new(0), 0);
    let mut corner = Corner::new(Some(moveset), character);
    corner.contact = rule;
    let rest = PATIENCE + outline.clock.step(outline.last_frame).unwrap_or(0) as usize;
    for step in 0..rest + PATIENCE {
        if step >= rest {
            let turn = (step - rest) / 10;
            // An attack's follow-ups are no way out that a player would find.
            let buttons: &[Pad] =
                if outline.attacks.is_empty() { &[Pad::G, Pad::A, Pad::B, Pad::K] } else { &[Pad::G] };
            let pressed =
                if turn.is_multiple_of(2) { Pad::NEUTRAL } else { buttons[turn / 2 % buttons.len()] };
            corner.pad = pressed.towards((turn % 9) as u8 + 1);
        }
        let mut is_in_it = false;
        let sink = &mut |_, it| is_in_it |= it == Happening::MoveStart(LaneId::Action, outline.id);
        let corners = PerSide { p1: corner, p2: Corner::new(None, None) };
        let world = &mut World { corners, phase: Phase::Fight, rng: &mut rng, sink };
        let started = if step == 0 { fight.play(Side::P1, outline.id, 0.0, world) } else { Ok(()) };
        let outcome = started.and_then(|()| fight.step(world));
        let Some(current) = fight[Side::P1].move_on(LaneId::Action).filter(|_| outcome.is_ok()) else {
            return (step >= rest && last_seen >= rest - PATIENCE / 2).then_some(Grade::Likely);
        };
        if is_in_it || current == outline.id {
            last_seen = step;
        }
    }
    (last_seen >= rest).then_some(Grade::Certain)
}
