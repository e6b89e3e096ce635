//! Conditions as binary decision diagrams, in which equal conditions are the same value.

use rustc_hash::FxHashMap;

/// A thing that holds or does not. Later ones are decided first.
pub type Atom = u32;

/// Atoms, and whether each holds.
pub type Case = Vec<(Atom, bool)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition(u32);

pub const NEVER: Condition = Condition(0);
pub const ALWAYS: Condition = Condition(1);

/// A condition with more paths than this is too tangled to keep.
const MAX_PATHS: u32 = 96;

#[derive(Clone, Copy)]
struct Node {
    /// Its atom plus 1; 0 for the two ends.
    rank: u32,
    yes: Condition,
    no: Condition,
    paths: u32,
}

#[derive(Default)]
pub struct Logic {
    nodes: Vec<Node>,
    unique: FxHashMap<(u32, Condition, Condition), Condition>,
    chosen: FxHashMap<[Condition; 3], Condition>,
}

impl Logic {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.extend([NEVER, ALWAYS].map(|end| Node { rank: 0, yes: end, no: end, paths: 1 }));
        self.unique.clear();
        self.chosen.clear();
    }

    /// A measure of the work so far.
    pub fn size(&self) -> usize {
        self.chosen.len()
    }

    pub fn atom(&mut self, atom: Atom) -> Condition {
        self.node(atom + 1, ALWAYS, NEVER)
    }

    pub fn and(&mut self, a: Condition, b: Condition) -> Condition {
        self.choose(a, b, NEVER)
    }

    /// `a`, and not `b`.
    pub fn without(&mut self, a: Condition, b: Condition) -> Condition {
        self.choose(b, NEVER, a)
    }

    pub fn or(&mut self, a: Condition, b: Condition) -> Condition {
        self.choose(a, ALWAYS, b)
    }

    /// `yes` where `test` holds, and `no` elsewhere.
    pub fn choose(&mut self, test: Condition, yes: Condition, no: Condition) -> Condition {
        let (yes, no) = (if yes == test { ALWAYS } else { yes }, if no == test { NEVER } else { no });
        match (test, yes, no) {
            (NEVER, ..) => return no,
            (_, ALWAYS, NEVER) => return test,
            _ if test == ALWAYS || yes == no => return yes,
            _ => {}
        }
        let key = [test, yes, no];
        if let Some(known) = self.chosen.get(&key) {
            return *known;
        }
        let rank = self.get(test).rank.max(self.get(yes).rank).max(self.get(no).rank);
        let [test, yes, no] = key.map(|it| self.halves(it, rank));
        let (yes, no) = (self.choose(test.0, yes.0, no.0), self.choose(test.1, yes.1, no.1));
        let chosen = self.node(rank, yes, no);
        self.chosen.insert(key, chosen);
        chosen
    }

    /// Its first atom, and what is left if that holds and if it does not.
    pub fn branches(&self, it: Condition) -> Option<(Atom, Condition, Condition)> {
        let Node { rank, yes, no, .. } = self.get(it);
        Some((rank.checked_sub(1)?, yes, no))
    }

    pub fn is_tangled(&self, it: Condition) -> bool {
        self.get(it).paths > MAX_PATHS
    }

    /// What must hold for `it` to hold, one atom at a time.
    pub fn necessary(&mut self, it: Condition) -> Condition {
        // Past this many atoms, what is left would be tangled too.
        let common = self.common(it).into_iter().take(MAX_PATHS as usize / 4);
        common.fold(
            ALWAYS,
            |rest, (rank, holds)| {
                if holds { self.node(rank, rest, NEVER) } else { self.node(rank, NEVER, rest) }
            },
        )
    }

    fn common(&self, it: Condition) -> Case {
        let Node { rank, yes, no, .. } = self.get(it);
        if rank == 0 {
            return Vec::new();
        }
        let mut common = self.common(if yes == NEVER { no } else { yes });
        if yes == NEVER || no == NEVER {
            common.push((rank, no == NEVER));
        } else if !common.is_empty() {
            let other = self.common(no);
            common.retain(|it| other.contains(it));
        }
        common
    }

    /// The cases in which `it` holds, with no needless case or atom.
    pub fn cases(&mut self, it: Condition) -> Vec<Case> {
        self.cover(it, it).0
    }

    /// Minato's irredundant cover of all of `least`, within `most`.
    fn cover(&mut self, least: Condition, most: Condition) -> (Vec<Case>, Condition) {
        if least == NEVER {
            return (Vec::new(), NEVER);
        } else if most == ALWAYS {
            return (vec![Vec::new()], ALWAYS);
        }
        let rank = self.get(least).rank.max(self.get(most).rank);
        let (least, most) = (self.halves(least, rank), self.halves(most, rank));
        let only = (self.without(least.0, most.1), self.without(least.1, most.0));
        let ((mut cases, yes), (mut others, no)) = (self.cover(only.0, most.0), self.cover(only.1, most.1));
        cases.iter_mut().for_each(|case| case.push((rank - 1, true)));
        others.iter_mut().for_each(|case| case.push((rank - 1, false)));
        let left = (self.without(least.0, yes), self.without(least.1, no));
        let (left, within) = (self.or(left.0, left.1), self.and(most.0, most.1));
        let (mut all, either) = self.cover(left, within);
        all.extend(cases.into_iter().chain(others));
        let covered = self.node(rank, yes, no);
        (all, self.or(covered, either))
    }

    fn get(&self, it: Condition) -> Node {
        self.nodes[it.0 as usize]
    }

    fn halves(&self, it: Condition, rank: u32) -> (Condition, Condition) {
        let node = self.get(it);
        if node.rank == rank { (node.yes, node.no) } else { (it, it) }
    }

    fn node(&mut self, rank: u32, yes: Condition, no: Condition) -> Condition {
        if yes == no {
            return yes;
        }
        let paths = self.get(yes).paths.saturating_add(self.get(no).paths);
        *self.unique.entry((rank, yes, no)).or_insert_with(|| {
            self.nodes.push(Node { rank, yes, no, paths });
            Condition(self.nodes.len() as u32 - 1)
        })
    }
}
