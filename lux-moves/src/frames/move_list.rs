//! A fighter's whole move list, found by pressing everything.

use std::collections::{BTreeSet, VecDeque};

use super::data::FrameData;
use super::rehearsal::{Rehearsal, Started};
use super::timing::{Timed, parting};
use super::trainer::Trainer;
use crate::error::MoveError;
use crate::move_id::MoveId;
use crate::notation::Notation;
use crate::pad::Pad;

const BUTTONS: [&str; 8] = ["A", "B", "K", "A+B", "B+K", "A+G", "B+G", "A+B+K"];
/// What comes before the first buttons. Of two ways to one move, the earlier is listed.
const OPENINGS: [&str; 31] = [
    "", "6", "2", "4", "3", "1", "8", "7", "9", "FC ", "FC 3", "FC 1", "WR ", "(6)", "(3)", "(9)", "(2)",
    "(8)", "(4)", "(1)", "(7)", "236", "214", "41236", "666", "376231", "3746916", "BT ", "BT 2", "BT 6",
    "BT 4",
];
const FOLLOWING_BUTTONS: [&str; 6] = ["A", "B", "K", "A+B", "B+K", "A+G"];
const FOLLOWING_DIRECTIONS: [&str; 4] = ["6", "4", "2", "8"];
/// How many steps of a move are searched for follow-ups.
const MASH: usize = 100;
/// The longest list. The game's have about 200 commands.
const MAX_COMMANDS: usize = 2000;

/// One row of a move list.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// How to press it.
    pub notation: Notation,
    /// What it does, or why one of its moves failed.
    pub data: Result<FrameData, MoveError>,
}

struct Explorer<'a> {
    trainer: Trainer<'a>,
    /// The moves that each command so far goes through.
    routes: BTreeSet<Vec<MoveId>>,
    /// The moves whose follow-ups have been, or will be, tried.
    explored: BTreeSet<MoveId>,
    /// The first move of each opening.
    openers: BTreeSet<MoveId>,
    pending: VecDeque<(String, Timed<'a>, Vec<usize>)>,
    /// Each with its place in the tree of commands, which puts strings after their openers.
    found: Vec<(Vec<usize>, Command, Timed<'a>)>,
}

impl Trainer<'_> {
    /// Every command that gives an attack: from each posture, with holds, slides, strings and stances,
    /// and then those that differ in a soul charge. A stance's moves are listed once, under the
    /// shortest command that enters it.
    pub fn move_list(&self) -> Vec<Command> {
        let (routes, explored, openers, pending, found) = Default::default();
        let mut explorer = Explorer { trainer: *self, routes, explored, openers, pending, found };
        for buttons in BUTTONS {
            for opening in OPENINGS {
                explorer.open(format!("{opening}{buttons}"));
            }
        }
        explorer.extend_all();
        explorer.found.sort_by(|a, b| a.0.cmp(&b.0));
        let mut list: Vec<_> = explorer.found.iter().map(|(_, command, _)| command.clone()).collect();
        for (_, command, timed) in std::mem::take(&mut explorer.found) {
            explorer.add_soul_charged(&command.notation, &timed);
        }
        list.extend(explorer.found.into_iter().map(|(_, command, _)| command));
        list.retain(|command| command.data.as_ref().map_or(true, |data| data.moves.is_some()));
        list
    }
}

impl<'a> Explorer<'a> {
    fn time(&self, text: &str) -> Option<Timed<'a>> {
        Some(self.trainer.time(&text.parse().ok()?))
    }

    fn open(&mut self, text: String) {
        let Some(timed) = self.time(&text) else { return };
        // On its second frame a move may still give way to another.
        let mut begun = timed.pressed.clone();
        begun.follow_to(&timed.pads, timed.effect + 2);
        if begun.moves.last().is_some_and(|it| self.openers.insert(it.id)) {
            self.add(text, Some(timed), &[]);
        }
    }

    /// Lists a command, if it is new, and plans to try what can follow it.
    fn add(&mut self, text: String, timed: Option<Timed<'a>>, parent: &[usize]) {
        let (Ok(notation), Some(timed)) = (text.parse(), timed) else { return };
        let rest = timed.to_rest();
        if self.found.len() == MAX_COMMANDS || !self.routes.insert(rest.route()) {
            return;
        }
        let place = [parent, &[self.found.len()]].concat();
        // Only the moves that the last press brought can have follow-ups that are not yet listed.
        let brought = rest.moves.iter().filter(|it| it.step + 1 >= timed.effect);
        if brought.filter(|it| self.explored.insert(it.id)).count() > 0 {
            self.pending.push_back((text, timed.clone(), place.clone()));
        }
        self.found.push((place, Command { notation, data: self.trainer.measure(&timed, &rest) }, timed));
    }

    fn extend_all(&mut self) {
        while let Some((text, timed, place)) = self.pending.pop_front() {
            self.extend(&text, &timed, &place);
        }
    }

    fn extend(&mut self, text: &str, timed: &Timed<'a>, place: &[usize]) {
        let tap = split_last_tap(text);
        if let Some((stem, buttons)) = tap {
            let held: Vec<_> = buttons.split('+').map(|button| format!("({button})")).collect();
            self.add(format!("{stem}{}", held.join("+")), timed.holding(), place);
        }
        for (keys, is_from_stance) in self.follow_ups(timed) {
            let Ok(Notation { presses, .. }) = keys.parse() else { continue };
            let gap = if is_from_stance || text.ends_with(|letter: char| letter.is_ascii_digit()) {
                " "
            } else {
                ""
            };
            let slide = tap.filter(|_| keys.len() == 1 && !is_from_stance);
            let linked = timed.follow_up(&presses[0]).filter(|it| slide.is_none() || !it.is_slid_from(timed));
            self.add(format!("{text}{gap}{keys}"), linked, place);
            if let Some((stem, buttons)) = slide {
                self.add(
                    format!("{stem}{}{keys}", buttons.to_lowercase()),
                    timed.sliding().follow_up(&presses[0]),
                    place,
                );
            }
        }
    }

    /// The presses that lead on from a command, and whether each does so from a stance.
    fn follow_ups(&self, timed: &Timed<'a>) -> Vec<(String, bool)> {
        let mut start = timed.pressed.clone();
        start.follow_to(&timed.pads, timed.effect + 1);
        let mut unpressed = start.clone();
        unpressed.follow_until(&timed.pads, |it| it.now > start.now + MASH);
        if unpressed.has_thrown {
            return Vec::new();
        }
        let leads_to = |keys: &str| mash(&start, keys.parse().ok()?, &unpressed);
        let is_listed = |it: &Started| it.is_from_stance && self.explored.contains(&it.id);

        let mut found = Vec::new();
        let mut plain = Vec::new();
        for buttons in FOLLOWING_BUTTONS {
            plain.push(leads_to(buttons));
            if plain.len() == 3 && plain.iter().all(|it| it.as_ref().is_some_and(is_listed)) {
                return found;
            }
        }
        let is_stance = plain.iter().flatten().any(|it| it.is_from_stance);
        let moving = FOLLOWING_DIRECTIONS.map(leads_to);
        for (buttons, plain) in FOLLOWING_BUTTONS.into_iter().zip(plain) {
            // Outside a stance, a throw's guard button only cancels the move.
            if buttons == "A+G" && !is_stance {
                continue;
            }
            found.extend(plain.filter(|it| !is_listed(it)).map(|it| (buttons.into(), it.is_from_stance)));
            for (direction, alone) in FOLLOWING_DIRECTIONS.into_iter().zip(moving) {
                let keys = format!("{direction}{buttons}");
                let is_own = |it: &Started| {
                    !is_listed(it) && [plain, alone].iter().flatten().all(|other| other.id != it.id)
                };
                if buttons.len() == 1 || plain.is_some() {
                    found.extend(leads_to(&keys).filter(is_own).map(|it| (keys, it.is_from_stance)));
                }
            }
        }
        let moving = FOLLOWING_DIRECTIONS
            .into_iter()
            .zip(moving)
            .filter(|(_, it)| it.is_some_and(|it| !it.is_from_stance));
        found.extend(moving.map(|(direction, _)| (direction.into(), false)));
        found
    }

    fn add_soul_charged(&mut self, notation: &Notation, timed: &Timed<'a>) {
        let text = format!("SC {notation}");
        let Ok(Notation { start, .. }) = text.parse() else { return };
        let charged = timed.finish_from(Timed::new(self.trainer, start).pressed);
        if charged.moves.iter().any(|it| !self.explored.contains(&it.id)) {
            self.add(text.clone(), self.time(&text), &[]);
            self.extend_all();
        }
    }
}

/// The text before the last press's buttons, and those buttons, if it ends in a tap.
fn split_last_tap(text: &str) -> Option<(&str, &str)> {
    let stem = text.trim_end_matches(|letter| "ABKG+".contains(letter));
    let bytes = text.as_bytes();
    let start =
        (stem.len()..text.len()).rfind(|at| bytes[*at] != b'+' && (*at == 0 || bytes[at - 1] != b'+'))?;
    Some(text.split_at(start))
}

/// The move that comes of pressing `keys` on every other step. One such run rules out most presses.
fn mash(start: &Rehearsal<'_>, keys: Pad, unpressed: &Rehearsal<'_>) -> Option<Started> {
    let mut pads = vec![Pad::NEUTRAL; start.now];
    pads.extend([keys, Pad::NEUTRAL].into_iter().cycle().take(unpressed.now - start.now));
    parting(start.clone(), &pads, &unpressed.moves).filter(|it| it.step <= unpressed.now)
}
