//! What an edit changed in how the moves behave.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::{alignment, cues, script, subject};
use crate::attack::Attack;
use crate::disassembly;
use crate::error::MoveError;
use crate::file::MoveFile;
use crate::function::Function;
use crate::instruction::Op;
use crate::move_id::MoveId;
use crate::moveset::Moveset;
use crate::survey::action::Action;
use crate::survey::outline::{Outline, Premises, Row, Survey};

/// One difference between two files. It prints as a line of a report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The move's id in the new file, or in the old one if it was removed.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// Its id in the old file, if it was there.
    pub old_move: Option<MoveId>,
    /// A command that goes through it.
    pub notation: Option<String>,
    /// What differs, in words.
    pub change: String,
    /// The further moves that changed in the same way, if those are many.
    pub also: Vec<MoveId>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", subject::label(self.id, self.notation.as_deref(), &self.also), self.change)
    }
}

/// Whether an old row and a new one may be the same row.
type Likeness<'a> = &'a dyn Fn(&Row, &Row) -> bool;

struct Comparison<'a> {
    files: [&'a MoveFile; 2],
    renumbered: BTreeMap<MoveId, MoveId>,
    /// Reactions' ids count into a table outside the file, so they shift when reactions are added.
    keeps_reactions: bool,
}

impl Moveset {
    /// How this file behaves otherwise than `old`, in any branch. It fails only past a file's limit.
    pub fn changes_from(&self, old: &Self, premises: &Premises) -> Result<Vec<Change>, MoveError> {
        let (mut survey, mut old_survey) = (Survey::new(self, premises), Survey::new(old, premises));
        if let Some(character) = old_survey.character() {
            survey.take_as(character);
        }
        let (olds, news) = (alignment::read(&mut old_survey)?, alignment::read(&mut survey)?);
        let files = [old.file(), self.file()];
        let reactions = files.map(|file| file.script_ids().filter(|id| id.0 >> 12 == 2).count());
        let it = Comparison {
            files,
            renumbered: alignment::align(files[0], files[1]),
            keeps_reactions: reactions[0] == reactions[1],
        };
        let former: BTreeMap<_, _> = it.renumbered.iter().map(|(old, new)| (*new, *old)).collect();

        let mut rows = Vec::new();
        for (id, new) in &news {
            let changes = match (former.get(id).and_then(|id| olds.get(id)), new) {
                (None, _) => vec!["is new".into()],
                (Some(Ok(old)), Ok(new)) => it.of_move(old, new),
                (Some(Ok(_)), Err(error)) => vec![format!("is now broken: {}", error.cause())],
                (Some(Err(_)), Ok(_)) => vec!["is no longer broken".into()],
                (Some(Err(_)), Err(_)) => it.of_script(former[id], *id).into_iter().collect(),
            };
            rows.extend(changes.into_iter().map(|change| (*id, change)));
        }
        rows.extend(
            olds.keys()
                .filter(|id| !it.renumbered.get(id).is_some_and(|id| news.contains_key(id)))
                .map(|id| (*id, REMOVED.into())),
        );
        let of_helpers = it.of_helpers(&rows);
        rows.extend(of_helpers);
        if rows.is_empty() {
            rows.extend(former.iter().filter_map(|(new, old)| Some((*new, it.of_script(*old, *new)?))));
        }

        let notations =
            if rows.is_empty() { BTreeMap::new() } else { subject::notations(self, survey.character()) };
        let change = |(id, change, also): (_, String, _)| Change {
            id,
            old_move: if change == REMOVED { Some(id) } else { former.get(&id).copied() },
            notation: notations.get(&id).cloned().filter(|_| change != REMOVED),
            change,
            also,
        };
        Ok(subject::gather(rows).into_iter().map(change).collect())
    }
}

/// The most rows for one move.
const MAX_CHANGES: usize = 6;
/// The longest two conditions that are spelt out side by side.
const MAX_WORDS: usize = 120;
const REPLACE_REACTION: u16 = 0x13D9;
const REMOVED: &str = "was removed";

impl Comparison<'_> {
    fn renumber(&self, id: MoveId) -> MoveId {
        self.renumbered.get(&id).copied().unwrap_or(id)
    }

    fn of_move(&self, old: &Outline, new: &Outline) -> Vec<String> {
        let fields = |file: &MoveFile, it: &Outline| {
            [
                (
                    "length".to_owned(),
                    it.length.map_or("its animation's".into(), |frames| frames.to_string()),
                ),
                ("free frames at the end".into(), it.free_frames.map_or("unset".into(), |it| it.to_string())),
                ("throw damage".into(), file.throw_damage(it.id).map_or("none".into(), |it| it.to_string())),
                ("attack variants".into(), format!("{:?}", Vec::from_iter(it.attacks.iter().map(|it| it.0)))),
            ]
        };
        let differing = |(name, was): (String, String), (_, is): (String, String)| {
            (was != is).then(|| format!("{name} {was} → {is}"))
        };
        let pairs = fields(self.files[0], old).into_iter().zip(fields(self.files[1], new));
        let mut changes: Vec<_> = pairs.filter_map(|(was, is)| differing(was, is)).collect();

        let mut said = BTreeSet::new();
        for (variant, attack) in &new.attacks {
            let Some((_, former)) = old.attacks.iter().find(|it| it.0 == *variant) else { continue };
            let [was, is] = [former, attack].map(|it| attack_fields(*it, self.keeps_reactions));
            let whose = if *variant == 0 { String::new() } else { format!("attack {variant}'s ") };
            let differences = was.into_iter().zip(is).filter_map(|(was, is)| differing(was, is));
            changes.extend(differences.filter(|it| said.insert(it.clone())).map(|it| format!("{whose}{it}")));
        }

        let of_conditions = self.of_rows(old, new, &mut changes);
        if changes.is_empty() {
            changes.extend(of_conditions.or_else(|| self.of_script(old.id, new.id)));
        } else if changes.len() > MAX_CHANGES {
            let more = changes.drain(MAX_CHANGES - 1..).count();
            changes.push(format!("and {more} more differences; compare its two timelines"));
        }
        changes
    }

    /// Adds what happens otherwise or at another time. Gives the first difference that is only in a condition.
    fn of_rows(&self, old: &Outline, new: &Outline, changes: &mut Vec<String>) -> Option<String> {
        let mut olds = old.rows.clone();
        for row in &mut olds {
            if let Action::GoTo { to, .. } | Action::Grapple { to } = &mut row.action {
                *to = self.renumber(*to);
            }
        }
        // What lasts to a move's end, or comes at a set time before it, moves with its length.
        let longer = i32::from(new.last_frame) - i32::from(old.last_frame);
        let free = i32::from(new.free_frames.unwrap_or(0)) - i32::from(old.free_frames.unwrap_or(0));
        let keeps =
            |old: u16, new: u16| [0, longer, longer - free].contains(&(i32::from(new) - i32::from(old)));
        let same_time = |a: &Row, b: &Row| {
            a.exit == b.exit && keeps(a.frame, b.frame) && keeps(a.last_frame(), b.last_frame())
        };
        let same_kind = |a: &Row, b: &Row| a.action.kind() == b.action.kind();
        let likenesses: [Likeness<'_>; 5] = [
            &|a, b| a.action == b.action && same_time(a, b) && a.when == b.when,
            &|a, b| a.action == b.action && a.when == b.when,
            &|a, b| same_kind(a, b) && same_time(a, b) && a.when == b.when,
            &|a, b| a.action == b.action && same_time(a, b),
            &|a, b| a.action == b.action,
        ];
        let (mut news, mut of_conditions) = (Vec::from_iter(&new.rows), None);
        for is_like in likenesses {
            news.retain(|new| {
                let Some(place) = olds.iter().position(|old| is_like(old, new)) else { return true };
                let old = olds.remove(place);
                if old.action != new.action {
                    let (was, is) = (old.action, new.action.details());
                    changes.push(format!("{was} → {is}, {}{}", time(new), condition(new)));
                } else if !same_time(&old, new) {
                    changes.push(format!("{}{}: {} → {}", new.action, condition(new), time(&old), time(new)));
                } else if old.when != new.when {
                    let [was, is] = [&old, new].map(|row| row.when.as_deref().unwrap_or("always").to_owned());
                    let how = Some(format!("{was} → {is}")).filter(|it| it.len() <= MAX_WORDS);
                    let how = how.as_deref().unwrap_or("its condition differs");
                    of_conditions.get_or_insert(format!("{}, {}: {how}", new.action, time(new)));
                }
                false
            });
        }
        changes
            .extend(olds.iter().map(|row| format!("loses {}, {}{}", row.action, time(row), condition(row))));
        changes
            .extend(news.iter().map(|row| format!("gains {}, {}{}", row.action, time(row), condition(row))));
        of_conditions
    }

    /// The first difference of a move's own script, for an edit to something that timelines do not show.
    fn of_script(&self, old: MoveId, new: MoveId) -> Option<String> {
        let read = |file: &MoveFile, id, renumber: &dyn Fn(MoveId) -> MoveId| {
            // Helpers shift too, and the rows have shown whether they do the same.
            let plain = |word: u16| if word >> 12 == 3 { None } else { Some(word) };
            let (instructions, mut steps) = (file.disassemble(id), Vec::new());
            disassembly::calls_in(instructions.iter().copied(), |_, function, words| {
                let mut words = words.to_vec();
                if let (Function::Run | Function::RunHoldingBack, [first, ..]) = (function, &mut words[..]) {
                    *first = first.and_then(plain);
                }
                if let (Function::Perform, [Some(REPLACE_REACTION), _, reaction, ..]) =
                    (function, &mut words[..])
                {
                    *reaction = reaction.filter(|_| self.keeps_reactions);
                }
                let moved = words.iter().map(|word| word.map(|word| renumber(MoveId(word)).0)).collect();
                steps.push((function, words, moved));
            });
            let constants = instructions.windows(2).filter(|pair| {
                pair[0].op() == Op::Constant
                    && matches!(pair[1].op(), Op::Binary(_) | Op::Store | Op::Update(_))
            });
            let constants = constants.filter_map(|pair| plain(pair[0].operand?));
            steps.extend(
                constants.map(|it| (Function::Other, vec![Some(it)], vec![Some(renumber(MoveId(it)).0)])),
            );
            steps
        };
        let olds: Vec<(_, Vec<_>, Vec<_>)> = read(self.files[0], old, &|id| self.renumber(id));
        let news = read(self.files[1], new, &|id| id);
        let differs = |index: &usize| {
            let Some((old, new)) = olds.get(*index).zip(news.get(*index)) else { return true };
            let is_kept = |(index, word)| old.1[index] == word || old.2[index] == word;
            old.0 != new.0 || old.1.len() != new.1.len() || !new.1.iter().copied().enumerate().all(is_kept)
        };
        let first = (0..olds.len().max(news.len())).find(differs)?;
        if olds.len() != news.len() {
            return Some("its script differs in what timelines do not show".into());
        }
        let [was, is] = [&olds[first], &news[first]].map(|it| script::describe(it.0, &it.1));
        Some(format!("in its script, {was} → {is}"))
    }

    /// The cues that helpers have gained or lost, in branches that no row has shown.
    fn of_helpers(&self, rows: &[(MoveId, String)]) -> Vec<(MoveId, String)> {
        let [olds, news] = self.files.map(|file| {
            let mut helpers = BTreeMap::<MoveId, Vec<String>>::new();
            for (id, _, effect) in
                cues::written_effects(file).into_iter().filter(|it| file.length(it.0).is_err())
            {
                helpers.entry(id).or_default().push(Action::Effect(effect).to_string());
            }
            helpers
        });
        let shown: BTreeSet<_> = rows.iter().map(|(_, change)| change).collect();
        let is_shown = |action: &str| shown.iter().any(|change| change.contains(action));
        let mut changes = Vec::new();
        for (these, others, verb) in [(&olds, &news, "loses"), (&news, &olds, "gains")] {
            let mut left: Vec<_> = others.values().flatten().collect();
            let mut take = |action: &String| {
                left.iter().position(|it| *it == action).map(|place| left.swap_remove(place))
            };
            let (kept, edited): (Vec<_>, Vec<_>) =
                these.iter().partition(|it| others.values().any(|other| other == it.1));
            for (id, actions) in kept.into_iter().chain(edited) {
                let details =
                    |action: &String| action.split_once(' ').map_or(String::new(), |it| it.1.into());
                let lone =
                    actions.iter().filter(|action| take(action).is_none() && !is_shown(&details(action)));
                changes.extend(lone.map(|action| (*id, format!("this helper {verb} {action}"))));
            }
        }
        changes
    }
}

fn attack_fields(it: Attack, with_reactions: bool) -> Vec<(String, String)> {
    let fields = [
        ("damage", it.damage.to_string()),
        ("active frames", format!("{}-{}", it.active.0, it.active.1)),
        ("level", format!("{} ({:#x})", it.level(), it.properties)),
        ("block stun", it.block_stun.to_string()),
        ("hit stun", it.hit_stun.to_string()),
        ("counter hit stun", it.counter_stun.to_string()),
        ("guard damage", it.guard_damage.to_string()),
        ("strength", format!("{:#x}", it.strength)),
        ("swing", format!("{:#x}", it.swing)),
    ];
    let reactions = [("hit reaction", it.hit_reaction), ("counter hit reaction", it.counter_reaction)];
    let reactions =
        reactions.map(|(name, id)| (name, format!("{id:#x}"))).into_iter().filter(|_| with_reactions);
    fields.into_iter().chain(reactions).map(|(name, value)| (name.into(), value)).collect()
}

fn time(row: &Row) -> String {
    match row.until {
        _ if row.exit => "on exit".into(),
        Some(_) => format!("frames {}", row.frames()),
        None => format!("frame {}", row.frame),
    }
}

fn condition(row: &Row) -> String {
    let brief = |when: &String| format!(", {}", if when.len() <= MAX_WORDS { when } else { "in some cases" });
    row.when.as_ref().map(brief).unwrap_or_default()
}
