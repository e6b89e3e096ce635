//! What outlives a run, with a record of what is read and of when each part last changed.

use rustc_hash::FxHashMap;

/// Variables below this are shared by all scripts of a move.
pub const SHARED_VARIABLES: usize = 0xF0;

/// Somewhere that a script can read a value from. Each holds 0 at first.
#[derive(Debug, Clone, Copy)]
pub enum Place {
    Variable(u8),
    Flag(i16),
    Cell(i16),
    Variant,
    Phase,
}

/// A set of places, or rather of 128 groups of them. Mistaking one for another of its group only
/// makes a script run that need not have.
pub type Places = u128;

impl Place {
    #[inline(always)]
    fn group(self) -> usize {
        match self {
            Self::Variable(index) => usize::from(index) % 64,
            Self::Flag(index) => 64 + usize::from(index as u8) % 48,
            Self::Cell(index) => 112 + usize::from(index as u8) % 14,
            Self::Variant => 126,
            Self::Phase => 127,
        }
    }
}

/// The state of one move.
pub struct State {
    variables: [i16; 256],
    flags: FxHashMap<i16, i16>,
    cells: FxHashMap<i16, i16>,
    variant: i16,
    phase: i16,
    /// The number of changes so far.
    changes: u64,
    /// For each group, the number of its last change.
    last_change: [u64; Places::BITS as usize],
    /// What has been read since this was last emptied.
    pub read: Places,
}

impl State {
    pub fn new() -> Self {
        let (flags, cells) = Default::default();
        Self {
            variables: [0; _],
            flags,
            cells,
            variant: 0,
            phase: 0,
            changes: 0,
            last_change: [0; _],
            read: 0,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, place: Place) -> i16 {
        self.read |= 1 << place.group();
        match place {
            Place::Variable(index) => self.variables[usize::from(index)],
            Place::Flag(index) => self.flags.get(&index).copied().unwrap_or(0),
            Place::Cell(index) => self.cells.get(&index).copied().unwrap_or(0),
            Place::Variant => self.variant,
            Place::Phase => self.phase,
        }
    }

    /// Says whether that was a change, so it counts as a read too.
    pub fn set(&mut self, place: Place, value: i16) -> bool {
        if self.get(place) == value {
            return false;
        }
        *match place {
            Place::Variable(index) => &mut self.variables[usize::from(index)],
            Place::Flag(index) => self.flags.entry(index).or_default(),
            Place::Cell(index) => self.cells.entry(index).or_default(),
            Place::Variant => &mut self.variant,
            Place::Phase => &mut self.phase,
        } = value;
        self.changes += 1;
        self.last_change[place.group()] = self.changes;
        true
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Whether `places` hold what they did after that many changes.
    pub fn is_unchanged_since(&self, changes: u64, mut places: Places) -> bool {
        while places != 0 && changes != self.changes {
            if self.last_change[places.trailing_zeros() as usize] > changes {
                return false;
            }
            places &= places - 1;
        }
        true
    }
}
