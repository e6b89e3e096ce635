//! Translated scripts: a graph of tests and actions, in memory that is reserved ahead.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::liveness::{self, Lifetimes};
use super::value::{Level, Registers, Test, Value, Write};
use crate::instruction::Binary;
use crate::machine::ARGUMENTS;

/// Of nodes, and of values in lists. Code that fills most of that is dropped, and translated anew.
/// A long match of a real fighter comes to about 80,000 of each.
const CAPACITY: usize = 450_000;
const FULL: usize = 400_000;
/// There is room for one list for this many nodes, and likewise for one script.
const NODES_PER_LIST: usize = 8;
const NODES_PER_SCRIPT: usize = 128;
/// A script becomes part of its caller at this many places. The busiest come up first, and the
/// hundreds of moves that call the same helper share one translation.
const MAX_COPIES: u8 = 8;

/// Some values in [`Code`]. Equal lists are one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct List {
    start: u32,
    count: u16,
}

impl List {
    #[inline(always)]
    pub fn of(self, all: &[Value]) -> &[Value] {
        &all[self.start as usize..][..self.count.into()]
    }
}

pub type NodeId = u32;

/// Four bits, from this one up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bits {
    OfWord(u16, u8),
    OfRegister(u16),
}

impl Bits {
    #[inline(always)]
    pub fn read(self, words: &[i16], registers: &Registers) -> u16 {
        let value = match self {
            Self::OfWord(word, shift) => words[usize::from(word)] >> (shift & 15),
            Self::OfRegister(register) => registers[usize::from(register)],
        };
        value.cast_unsigned() & 0xF
    }
}

/// A test leaves by edge 1 if it holds, and an action with a result does if that is not 0.
/// The result goes to the register `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Action {
    TestRegister(Test),
    TestWord(Test),
    TestOther(Test),
    /// It fills eight nodes, and leaves by one of their 16 edges.
    Switch(Bits),
    Write(Write),
    /// It has no result, and writes to `to`.
    Copy {
        to: u16,
        from: Value,
    },
    /// Sets three registers, or the same one more than once.
    Set([(u16, i16); 3]),
    Compute {
        operation: Binary,
        to: u16,
        left: Value,
        right: Value,
    },
    LoadAndAdd {
        step: i8,
        to: u16,
        variable: u16,
    },
    Shortcut {
        shortcut: u8,
        to: u16,
        a: Value,
        b: Value,
    },
    Call {
        function: u8,
        to: u16,
        arguments: List,
    },
    /// Runs a script, from this node.
    Enter {
        to: u16,
        start: NodeId,
    },
    Return(Value),
    Break,
    /// It only has an edge.
    Start,
    /// It never runs, and keeps the place to which a script that was walked in place returns.
    Caller,
}

impl Action {
    pub fn result_mut(&mut self) -> Option<&mut u16> {
        use Action::*;
        match self {
            Compute { to, .. } | Shortcut { to, .. } | Call { to, .. } | Enter { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Of a test of one whole value: that value's low bits, and the test.
    pub fn comparison(self) -> Option<(Bits, Test)> {
        match self {
            Self::TestRegister(test) => Some((Bits::OfRegister(test.word), test)),
            Self::TestWord(test) => Some((Bits::OfWord(test.word, 0), test)),
            _ => None,
        }
        .filter(|(_, test)| test.singles_out().is_some())
    }
}

/// A place in a script, with all that is known there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub setting: u64,
    /// The script's offset in the file, and the next instruction's in the script.
    pub script: u32,
    pub next: u32,
    /// The size of the last instruction, if it has yet to push the accumulator.
    pub pushing: Option<u8>,
    /// Any variable after these is 0.
    pub own: List,
    pub stack: List,
    pub accumulator: Value,
    pub level: Level,
    /// Its [`Action::Caller`], if it was not entered.
    pub caller: Option<NodeId>,
    /// Whether it has jumped back. Its variables are not followed then, or a loop would be unrolled.
    pub has_looped: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub to: NodeId,
    /// The file's instructions that it stands for, with that of the node it leads to.
    pub cost: u32,
}

impl Edge {
    /// No run can afford it, so one check finds both this and the limit of instructions.
    const NOT_WALKED: Self = Self { to: 0, cost: u32::MAX };
}

#[derive(Debug, Clone, Copy)]
#[repr(C, align(32))]
pub struct Node {
    pub action: Action,
    pub edges: [Edge; 2],
}

struct Script {
    lifetimes: Lifetimes,
    /// At how many places it has become part of its caller.
    copies: u8,
}

pub struct Code {
    pub nodes: Vec<Node>,
    /// For each node, the place after its action.
    pub places: Vec<Place>,
    node_ids: HashTable<NodeId>,
    pub values: Vec<Value>,
    lists: HashTable<List>,
    scripts: Vec<Script>,
    script_indices: FxHashMap<u32, usize>,
    /// The starts of recent runs without arguments: script, level, setting and node.
    recent: Box<[(u32, u8, u64, NodeId); 256]>,
    pub registers: Box<Registers>,
}

impl Code {
    pub fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(CAPACITY),
            places: Vec::with_capacity(CAPACITY),
            node_ids: HashTable::with_capacity(CAPACITY),
            values: Vec::with_capacity(CAPACITY),
            lists: HashTable::with_capacity(CAPACITY / NODES_PER_LIST),
            scripts: Vec::with_capacity(CAPACITY / NODES_PER_SCRIPT),
            script_indices: FxHashMap::with_capacity_and_hasher(CAPACITY / NODES_PER_SCRIPT, FxBuildHasher),
            recent: Box::new([Default::default(); _]),
            registers: bytemuck::zeroed_box(),
        }
    }

    /// Only between runs.
    #[inline]
    pub fn make_room(&mut self) {
        let others = (NODES_PER_LIST * self.lists.len()).max(NODES_PER_SCRIPT * self.scripts.len());
        if self.nodes.len().max(self.values.len()).max(others) > FULL {
            self.clear();
        }
    }

    #[cold]
    fn clear(&mut self) {
        self.nodes.clear();
        self.places.clear();
        self.node_ids.clear();
        self.values.clear();
        self.lists.clear();
        self.script_indices.clear();
        self.scripts.clear();
        self.recent.fill(Default::default());
    }

    pub fn list(&mut self, values: &[Value]) -> List {
        if values.is_empty() {
            return List::default();
        }
        let hash = |values: &[Value]| FxBuildHasher.hash_one(values);
        if let Some(list) = self.lists.find(hash(values), |it| it.of(&self.values) == values) {
            return *list;
        }
        let list = List { start: self.values.len() as u32, count: values.len() as u16 };
        self.values.extend(values);
        self.lists.insert_unique(hash(values), list, |it| hash(it.of(&self.values)));
        list
    }

    fn script(&mut self, file: &[u8], script: u32) -> &mut Script {
        let index = *self.script_indices.entry(script).or_insert_with(|| {
            let lifetimes = liveness::lifetimes(file.get(script as usize..).unwrap_or_default());
            self.scripts.push(Script { lifetimes, copies: 0 });
            self.scripts.len() - 1
        });
        &mut self.scripts[index]
    }

    /// The [`Action::Caller`] for a call of `script` that returns to `place`, unless it must be entered.
    pub fn caller(&mut self, file: &[u8], script: u32, place: Place) -> Option<NodeId> {
        self.find(Action::Caller, &place).or_else(|| {
            let copies = &mut self.script(file, script).copies;
            *copies = Some(*copies + 1).filter(|it| *it <= MAX_COPIES)?;
            Some(self.node(Action::Caller, place))
        })
    }

    /// The list of a script's own variables, in which any that is not read from `next` on is 0.
    pub fn live_variables(&mut self, file: &[u8], script: u32, next: u32, own: &mut [Value]) -> List {
        if own.is_empty() {
            return List::default();
        }
        let mut count = 0;
        for (index, (value, end)) in own.iter_mut().zip(&self.script(file, script).lifetimes).enumerate() {
            if next >= *end {
                *value = Value::ZERO;
            } else if *value != Value::ZERO {
                count = index + 1;
            }
        }
        self.list(&own[..count])
    }

    fn find(&self, action: Action, place: &Place) -> Option<NodeId> {
        let is_it =
            |id: &NodeId| self.places[*id as usize] == *place && self.nodes[*id as usize].action == action;
        self.node_ids.find(FxBuildHasher.hash_one(place), is_it).copied()
    }

    /// Paths that come to the same action at the same place meet in one node.
    pub fn node(&mut self, action: Action, place: Place) -> NodeId {
        if let Some(id) = self.find(action, &place) {
            return id;
        }
        let hash = FxBuildHasher.hash_one(place);
        let id = self.nodes.len() as NodeId;
        for _ in 0..if let Action::Switch(_) = action { 8 } else { 1 } {
            self.nodes.push(Node { action, edges: [Edge::NOT_WALKED; 2] });
            self.places.push(place);
        }
        self.node_ids.insert_unique(hash, id, |id| FxBuildHasher.hash_one(self.places[*id as usize]));
        id
    }

    /// The node from which a script runs with these arguments.
    pub fn start(
        &mut self,
        file: &[u8],
        script: u32,
        level: Level,
        setting: u64,
        arguments: impl Iterator<Item = Value>,
    ) -> NodeId {
        let mut arguments: arrayvec::ArrayVec<_, ARGUMENTS> = arguments.take(ARGUMENTS).collect();
        let (own, stack) = (self.live_variables(file, script, 0, &mut arguments), List::default());
        let accumulator = Value::ZERO;
        let place = Place {
            setting,
            script,
            next: 0,
            pushing: None,
            own,
            stack,
            accumulator,
            level,
            caller: None,
            has_looped: false,
        };
        self.node(Action::Start, place)
    }

    /// The same without arguments, as on every frame.
    #[inline]
    pub fn usual_start(&mut self, script: u32, level: Level, setting: u64) -> NodeId {
        let index = ((u64::from(script) ^ setting).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
        let recent = self.recent[index];
        if (recent.0, recent.1, recent.2) != (script, level.0, setting) {
            self.recent[index] =
                (script, level.0, setting, self.start(&[], script, level, setting, std::iter::empty()));
        }
        self.recent[index].3
    }
}
