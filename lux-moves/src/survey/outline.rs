//! All that one move can do, in any branch.

use lux_core::Character;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::action::Action;
use super::clock::Clock;
use super::logic::{ALWAYS, NEVER};
use super::memory::Memory;
use super::values::{Term, Value, Values};
use super::walk::{Deed, Walker};
use super::wording::{self, Occasion};
use crate::attack::Attack;
use crate::error::MoveError;
use crate::file::Length;
use crate::limits::{MAX_FILE_WORK, MAX_RUN_INSTRUCTIONS};
use crate::live::probe::{Pass, Probe};
use crate::machine::ARGUMENTS;
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::question::Question;

/// How often the frames' run is walked at most, to learn what it changes.
const MAX_WALKS: usize = 6;
/// The shared variable that holds how many of a move's last frames the fighter is free in.
const FREE_FRAMES: usize = 0;

/// What a user has settled. Every other question is followed both ways.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Premises {
    /// The fighter who plays the moves.
    pub character: Option<Character>,
    /// Answers to questions, whatever their arguments.
    pub answers: Vec<(Question, i16)>,
}

/// Two different answers to one question.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("question {0} has two different answers; keep one")]
pub struct Contradiction(pub Question);

impl Premises {
    /// Refuses answers that contradict each other.
    pub fn new(
        character: Option<Character>,
        mut answers: Vec<(Question, i16)>,
    ) -> Result<Self, Contradiction> {
        answers.sort_unstable();
        answers.dedup();
        match answers.array_windows().find(|[one, next]| one.0 == next.0) {
            Some([(question, _), _]) => Err(Contradiction(*question)),
            None => Ok(Self { character, answers }),
        }
    }
}

/// One thing that a move can do, and when.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The move.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// The first frame on which it can happen.
    pub frame: u16,
    /// The last, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u16>,
    /// The steps from the timeline's start, where speed or an earlier move makes that differ from `frame`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// What happens.
    #[serde(flatten)]
    pub action: Action,
    /// See [`Action::name`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    /// Its condition in words; `None` if it always happens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// How a timeline comes to its move, unless it starts there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// Whether it happens as the move ends, however that comes about.
    pub exit: bool,
    /// The helper that does it, unless the move's own script does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub helper: Option<MoveId>,
    #[serde(skip)]
    pub(crate) needs_press: bool,
    /// The words of its effect, or the arguments of the move that it asks for.
    #[serde(skip)]
    pub(crate) words: Vec<Option<i16>>,
}

impl Row {
    pub(crate) fn new(id: MoveId, frame: u16, action: Action) -> Self {
        let (until, step, when, via, exit, helper, needs_press, words) = Default::default();
        Self {
            id,
            frame,
            until,
            step,
            action,
            name: action.name(),
            when,
            via,
            exit,
            helper,
            needs_press,
            words,
        }
    }

    pub(crate) fn last_frame(&self) -> u16 {
        self.until.unwrap_or(self.frame)
    }

    /// The move that it asks for on lane 1.
    pub(crate) fn link(&self) -> Option<MoveId> {
        if let Action::GoTo { to, lane: 1, .. } = self.action { Some(to) } else { None }
    }

    /// The first frame on which it takes effect.
    pub(crate) fn due(&self) -> u16 {
        if let Action::GoTo { at: Some(at), .. } = self.action { at.max(self.frame) } else { self.frame }
    }

    /// Its frame, or its first and last.
    pub fn frames(&self) -> String {
        self.until.map_or(self.frame.to_string(), |until| format!("{}-{until}", self.frame))
    }
}

/// One move with all its branches.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// The move.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// Its length in frames, or `None` if that is its animation's.
    pub length: Option<u16>,
    /// How many of its last frames the fighter is free in, if the move settles that.
    pub free_frames: Option<i16>,
    /// The attack row of each variant that has one.
    pub attacks: Vec<(i16, Attack)>,
    /// What it can do, by frame and then in script order, with the exit run last.
    pub rows: Vec<Row>,
    /// Its length, or Lux's guess at that.
    #[serde(skip)]
    pub(crate) last_frame: u16,
    #[serde(skip)]
    pub(crate) clock: Clock,
}

impl Outline {
    /// Sets each row's step, for a move that starts on step `start`, and is left on frame `leaves`.
    pub(crate) fn count_steps_from(&mut self, start: u32, leaves: Option<u16>) {
        for row in &mut self.rows {
            let step = self.clock.step(leaves.filter(|_| row.exit).unwrap_or(row.frame));
            row.step = step.map(|step| start + step).filter(|step| *step != u32::from(row.frame));
        }
    }
}

/// Reads the moves of one file, with every branch of each.
pub struct Survey<'a> {
    walker: Walker<'a>,
    idle: Memory,
    character: Option<Character>,
    work: u64,
}

impl std::fmt::Debug for Survey<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Survey").field("work", &self.work).finish_non_exhaustive()
    }
}

impl<'a> Survey<'a> {
    /// A survey of this file.
    pub fn new(moveset: &'a Moveset, premises: &'a Premises) -> Self {
        let character = premises.character.or(moveset.character());
        let probe = Probe::new(moveset, character);
        let idle = Memory::of(probe.idle());
        let walker = Walker {
            moveset,
            probe,
            answers: &premises.answers,
            is_cast: premises.character.is_some(),
            has_owner: character.is_some(),
            values: Values::default(),
            memory: idle.clone(),
            opened: Vec::new(),
            is_open: true,
            has_assumed: false,
            id: MoveId(0),
            script: MoveId(0),
            variants: Vec::new(),
            pass: Pass::Entry,
            path: ALWAYS,
            depth: 0,
            threshold: None,
            linked: NEVER,
            fuel: 0,
            deeds: Vec::new(),
            fault: None,
        };
        Self { walker, idle, character, work: 0 }
    }

    pub(crate) fn moveset(&self) -> &'a Moveset {
        self.walker.moveset
    }

    pub(crate) fn character(&self) -> Option<Character> {
        self.character
    }

    /// Takes the file to be this fighter's, whoever it seems to belong to.
    pub(crate) fn take_as(&mut self, character: Character) {
        self.walker.probe = Probe::new(self.moveset(), Some(character));
        self.idle = Memory::of(self.walker.probe.idle());
        (self.character, self.walker.has_owner) = (Some(character), true);
    }

    /// Reads these helpers like a move's own script from now on. They must be in order.
    pub(crate) fn open(&mut self, helpers: Vec<MoveId>) {
        self.walker.opened = helpers;
    }

    /// One move by itself, entered at frame 0.
    pub fn outline(&mut self, id: MoveId) -> Result<Outline, MoveError> {
        self.outline_from(id, 0, None)
    }

    /// Every move, throws and reactions too. It ends early after a [`MoveError::FileLimit`].
    pub fn outlines(&mut self) -> impl Iterator<Item = Result<Outline, MoveError>> + use<'_, 'a> {
        let mut is_over = false;
        self.moveset().file().move_ids().map_while(move |id| {
            let outline = (!is_over).then(|| self.outline(id))?;
            is_over = matches!(outline, Err(MoveError::FileLimit(_)));
            Some(outline)
        })
    }

    /// `arguments` are those of the entry run, where they are known.
    pub(crate) fn outline_from(
        &mut self,
        id: MoveId,
        entry_frame: u16,
        arguments: Option<&[Option<i16>]>,
    ) -> Result<Outline, MoveError> {
        let file = self.moveset().file();
        let (length, attacks) = (file.length(id)?, file.attacks(id)?);
        if self.work > MAX_FILE_WORK {
            return Err(MoveError::FileLimit(id));
        }
        let walker = &mut self.walker;
        walker.values.clear();
        walker.deeds.clear();
        walker.probe.enter(id, length, entry_frame.into());
        (walker.id, walker.memory, walker.fault) = (id, self.idle.clone(), None);
        walker.variants = attacks.iter().map(|(variant, _)| *variant).collect();
        let arguments: [Value; ARGUMENTS] = std::array::from_fn(|index| {
            let given = arguments.and_then(|all| all.get(index).copied().unwrap_or(Some(0)));
            given.map_or_else(|| walker.values.open(Term::Argument(index as u8)), Value::Known)
        });

        self.run(Pass::Entry, &arguments)?;
        let free_frames = self.walker.memory.settled(FREE_FRAMES);
        let memory = self.run_frames()?;
        for pass in [Pass::Last, Pass::Exit] {
            self.walker.memory.clone_from(&memory);
            self.run(pass, &[])?;
        }
        let length = if let Length::Frames(frames) = length { Some(frames) } else { None };
        let rows = self.rows();
        self.work += self.walker.values.logic.size() as u64 + 100 * rows.len() as u64;
        let last_frame = self.walker.probe.lane().length as u16;
        let certain = rows.iter().filter(|row| row.when.is_none() && !row.exit);
        let clock = Clock::new(entry_frame, last_frame, certain.map(|row| (row.frame, row.action)));
        let mut outline = Outline { id, length, free_frames, attacks, rows, last_frame, clock };
        outline.count_steps_from(0, None);
        Ok(outline)
    }

    fn run(&mut self, pass: Pass, arguments: &[Value]) -> Result<(), MoveError> {
        let walker = &mut self.walker;
        (walker.pass, walker.path, walker.fuel) = (pass, ALWAYS, MAX_RUN_INSTRUCTIONS);
        walker.linked = NEVER;
        walker.walk(walker.id, arguments);
        self.work += u64::from(MAX_RUN_INSTRUCTIONS - walker.fuel);
        walker.fault.map_or(Ok(()), |fault| Err(fault.in_move(walker.id)))
    }

    /// A frame finds what the entry run left, but for what any frame can change. Gives that memory.
    fn run_frames(&mut self) -> Result<Memory, MoveError> {
        let (mut memory, deeds) = (self.walker.memory.clone(), self.walker.deeds.len());
        memory.end_entry();
        for _ in 0..MAX_WALKS {
            let length = self.walker.probe.lane().length;
            self.walker.memory.clone_from(&memory);
            self.walker.deeds.truncate(deeds);
            self.run(Pass::Frame, &[])?;
            if !memory.learn(&self.walker.memory) && self.walker.probe.lane().length == length {
                break;
            }
        }
        Ok(memory)
    }

    fn rows(&mut self) -> Vec<Row> {
        let Walker { probe, values, deeds, id, .. } = &mut self.walker;
        let (start, end) = (probe.lane().entry_frame as u16, probe.lane().length as u16);
        let end = end.max(start).min(i16::MAX.cast_unsigned());
        let (mut rows, mut worded) = (Vec::<Row>::new(), FxHashMap::default());
        let mut runs = Vec::new();
        for Deed { action, when, pass, due, script, words } in deeds.drain(..) {
            let frames = match pass {
                Pass::Entry => start.cast_signed()..=start.cast_signed(),
                Pass::Last => end.cast_signed()..=end.cast_signed(),
                Pass::Frame | Pass::Exit => start.cast_signed()..=end.cast_signed(),
            };
            let occasions = worded.entry((when, frames.clone()));
            let occasions = occasions.or_insert_with(|| wording::occasions(values, when, &frames));
            for Occasion { mut first, mut last, words: mut when, needs_press } in occasions.clone() {
                match due {
                    Some(Value::Known(due)) => first = first.max(due.max(0).cast_unsigned()),
                    Some(Value::Frame(later)) => first = first.saturating_add_signed(later.max(0)),
                    _ => {}
                }
                let exit = pass == Pass::Exit;
                if exit && first == last && last != end || first > end {
                    continue;
                } else if exit {
                    let early = ((first, last) != (start, end) && first != last)
                        .then(|| format!("if it ends on frames {first} to {last}"));
                    when =
                        [early, when].into_iter().flatten().reduce(|early, when| format!("{early}, {when}"));
                    (first, last) = (end, end);
                }
                let row = Row {
                    until: Some(last).filter(|last| *last > first),
                    when,
                    exit,
                    helper: Some(script).filter(|script| script != id),
                    needs_press,
                    words: words.clone(),
                    ..Row::new(*id, first, action)
                };
                // What a frame's test brings about in the entry run or the last run too is one row.
                let is_repeat = rows.iter().zip(&runs).rev().take(256).any(|(it, its_pass)| {
                    *its_pass != pass
                        && !exit
                        && (it.action, &it.when) == (action, &row.when)
                        && it.last_frame() == row.last_frame()
                });
                if !is_repeat {
                    rows.push(row);
                    runs.push(pass);
                }
            }
        }
        rows.sort_by_key(|row| (row.exit, row.frame));
        rows
    }
}
