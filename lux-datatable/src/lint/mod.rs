//! Finds what the game would ignore in silence.

mod known;
mod spelling;

use std::fmt;

use crate::key::Key;
use crate::node::{Kind, Node};
use crate::path::{DataTablePath, Step};
use crate::table::DataTable;
use known::Known;

/// A value that looks meant for the game, and that the game would not use.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Where the value is.
    pub path: DataTablePath,
    /// Why the game would not use it.
    pub problem: Problem,
}

/// The cause of a [`Finding`]. Its text ends with the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The key is a slip for a known one, or a known one in the wrong place.
    #[error("the game ignores this key; did you mean `{meant}`?")]
    NearMiss {
        /// The path that the game reads.
        meant: DataTablePath,
    },
    /// A known key has a value of another type.
    #[error("the game ignores a value of type {found} here; write {expected}")]
    WrongType {
        /// The type that it has.
        found: Kind,
        /// What to write.
        expected: &'static str,
    },
    /// A known key has a number that it cannot take.
    #[error("this number is out of range, so the default applies; write {expected}")]
    OutOfRange {
        /// What to write.
        expected: &'static str,
    },
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: {}", self.path, self.problem)
    }
}

/// The near misses and wrong types in a setting, in its own order.
///
/// The game has many keys that nobody has documented, so a key that is merely unknown is no finding,
/// and nothing below it is looked at.
///
/// ```
/// let table = serde_json::from_str(r#"{ "BattleRule": { "EndlessMode": true, "Handicap": 2 } }"#)?;
/// let findings = lux_datatable::lint(&table);
/// assert_eq!(findings.len(), 1);
/// assert_eq!(
///     findings[0].to_string(),
///     "`BattleRule.EndlessMode`: the game ignores this key; did you mean `BattleRule.Endless`?"
/// );
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn lint(table: &DataTable) -> Vec<Finding> {
    let known = known::all();
    let mut linter = Linter { known: &known, findings: Vec::new() };
    linter.visit(&mut DataTablePath::new(), table.root(), &known.iter().collect::<Vec<_>>());
    linter.findings
}

struct Linter<'a> {
    known: &'a [Known],
    findings: Vec<Finding>,
}

impl Linter<'_> {
    /// Checks `node`, given the known leaves that lie at or below it.
    fn visit(&mut self, path: &mut DataTablePath, node: &Node, below: &[&Known]) {
        let depth = path.steps().len();
        if let Some(leaf) = below.iter().find(|known| known.steps().len() == depth) {
            return self.report(path, (leaf.check)(node));
        }
        let leading_to = |step: &Step| -> Vec<_> {
            below.iter().copied().filter(|known| alike(&known.steps()[depth], step)).collect()
        };
        let in_rows = leading_to(&Step::Index(0));
        if node.kind() == Kind::Array && !in_rows.is_empty() {
            for (index, row) in node.rows().enumerate() {
                path.below(Step::Index(index), |path| self.visit(path, row, &in_rows));
            }
        } else if node.kind() == Kind::Object && in_rows.len() < below.len() {
            for (key, value) in node.entries() {
                let step = Step::Key(key.clone());
                let in_entry = leading_to(&step);
                if in_entry.is_empty() {
                    let meant = self.meant(path.steps(), key, value, below);
                    path.below(step, |path| {
                        self.report(path, meant.map(|meant| Problem::NearMiss { meant }))
                    });
                } else {
                    path.below(step, |path| self.visit(path, value, &in_entry));
                }
            }
        } else {
            let expected = if in_rows.is_empty() { "an object with keys" } else { "an array of rows" };
            self.report(path, Some(Problem::WrongType { found: node.kind(), expected }));
        }
    }

    fn report(&mut self, path: &DataTablePath, problem: Option<Problem>) {
        self.findings.extend(problem.map(|problem| Finding { path: path.clone(), problem }));
    }

    /// The known path that the unknown `key` of the object at `parent` seems to be meant for.
    fn meant(&self, parent: &[Step], key: &Key, value: &Node, below: &[&Known]) -> Option<DataTablePath> {
        let depth = parent.len();
        let misspelt = || {
            let spelling = spelling::Spelling::of(key.as_str())?;
            let is_slip =
                |known: &&&Known| known.spelling(depth).is_some_and(|meant| spelling.is_slip_for(meant));
            Some(&below.iter().find(is_slip)?.steps()[..=depth])
        };
        let meant =
            self.misplaced(parent, key, value).or_else(misspelt).or_else(|| self.written_flat(key))?;
        // Stay in the user's own row.
        let shared = shared_steps(parent, meant);
        let own_or_known = |(position, step): (usize, &Step)| match step {
            Step::Index(_) if position < shared => parent[position].clone(),
            _ => step.clone(),
        };
        Some(DataTablePath { steps: meant.iter().enumerate().map(own_or_known).collect() })
    }

    /// The nearest place where the game would find a known leaf in this entry.
    fn misplaced(&self, parent: &[Step], key: &Key, value: &Node) -> Option<&[Step]> {
        let places = self.known.iter().flat_map(|known| {
            let steps = known.steps();
            let holds_leaf = move |&end: &usize| {
                matches!(&steps[end], Step::Key(name) if name == key)
                    && value.descend(&steps[end + 1..]).is_some()
            };
            (0..steps.len()).filter(holds_leaf).map(|end| &steps[..=end])
        });
        places.rev().max_by_key(|place| shared_steps(parent, place))
    }

    /// The known path that was written whole as one key, dots and all.
    fn written_flat(&self, key: &Key) -> Option<&[Step]> {
        let path: DataTablePath = Some(key.as_str()).filter(|key| key.contains('.'))?.parse().ok()?;
        self.known.iter().map(Known::steps).find(|steps| steps.ends_with(path.steps()))
    }
}

/// Whether two steps are the same, where any row stands for every row.
fn alike(a: &Step, b: &Step) -> bool {
    matches!((a, b), (Step::Index(_), Step::Index(_))) || a == b
}

fn shared_steps(a: &[Step], b: &[Step]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| alike(a, b)).count()
}
