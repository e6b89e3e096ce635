//! The fighter's variables, cells and flags during a survey.

use super::logic::{Condition, NEVER};
use super::values::{Term, Value, Values};
use crate::live::fighter::Fighter;
use crate::machine::SHARED_VARIABLES;

/// The shared variables come first, then cells and flags, and last the attack's variant.
pub const FIRST_CELL: usize = SHARED_VARIABLES;
pub const FIRST_FLAG: usize = FIRST_CELL + 0x50;
pub const VARIANT: usize = FIRST_FLAG + 0x80;
const PLACES: usize = VARIANT + 1;

const NO_FRAME: i16 = i16::MAX;

/// Who reads or writes, and when.
#[derive(Clone, Copy)]
pub struct Access {
    pub path: Condition,
    pub at_entry: bool,
    /// Whether the script takes the fighter's past as open.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
struct Place {
    value: Value,
    /// Whether that is only what an idle fighter has, or a shared helper's reset.
    is_assumed: bool,
    /// The first frame whose run can change it.
    changes_from: i16,
    /// Whether this run has read or written it.
    is_touched: bool,
    is_read: bool,
}

#[derive(Clone)]
pub struct Memory {
    places: [Place; PLACES],
    /// The first frame on which this run can change each place.
    changed: [i16; PLACES],
}

impl Memory {
    pub fn of(fighter: &Fighter) -> Self {
        let place = |place: usize| Place {
            value: Value::Known(match place {
                ..FIRST_CELL => fighter.variables()[place],
                FIRST_CELL..FIRST_FLAG => fighter.cell((place - FIRST_CELL) as i16),
                FIRST_FLAG..VARIANT => fighter.flag((place - FIRST_FLAG) as i16).into(),
                _ => 0,
            }),
            is_assumed: place != VARIANT,
            changes_from: NO_FRAME,
            is_touched: false,
            is_read: false,
        };
        Self { places: std::array::from_fn(place), changed: [NO_FRAME; _] }
    }

    /// A number that the move has certainly put there.
    pub fn settled(&self, place: usize) -> Option<i16> {
        match self.places[place].value {
            Value::Known(value) if self.places[place].is_touched => Some(value),
            _ => None,
        }
    }

    /// Makes what the entry run left the start of later runs.
    pub fn end_entry(&mut self) {
        self.places.iter_mut().for_each(|place| (place.is_touched, place.is_read) = (false, false));
        self.changed.fill(NO_FRAME);
    }

    /// Learns what a frame's run changed. True if that run read something that it wrongly took as fixed.
    pub fn learn(&mut self, after: &Self) -> bool {
        let mut was_misled = false;
        for ((place, its), changed) in self.places.iter_mut().zip(&after.places).zip(after.changed) {
            was_misled |= changed < place.changes_from && its.is_read;
            place.changes_from = place.changes_from.min(changed);
        }
        was_misled
    }

    /// The first frame on which the move can change a flag, if it ever does.
    pub fn first_change(&mut self, index: usize) -> Option<i16> {
        let place = &mut self.places[index];
        place.is_read = true;
        Some(place.changes_from).filter(|frame| *frame != NO_FRAME).or((!place.is_assumed).then_some(-1))
    }

    fn touch(&mut self, index: usize, values: &mut Values) -> &mut Place {
        let place = &mut self.places[index];
        if !std::mem::replace(&mut place.is_touched, true) && place.changes_from != NO_FRAME {
            let later = values.open(Term::Memory { place: index as u16, at_entry: false });
            place.value = if place.changes_from < 0 {
                later
            } else {
                let is_early = values.open(Term::Frames(i16::MIN, place.changes_from));
                let is_early = values.truth(is_early);
                values.choose(is_early, place.value, later)
            };
        }
        place
    }

    pub fn read(&mut self, index: usize, access: Access, values: &mut Values) -> Value {
        let place = self.touch(index, values);
        if access.is_open && place.is_assumed {
            return values.open(Term::Memory { place: index as u16, at_entry: access.at_entry });
        }
        place.is_read = true;
        values.given(place.value, access.path)
    }

    pub fn write(&mut self, index: usize, value: Value, access: Access, values: &mut Values) {
        let place = self.touch(index, values);
        let is_reset = !access.is_open && matches!(value, Value::Known(-1 | 0));
        place.is_assumed = is_reset && (place.is_assumed || access.at_entry);
        if place.value != value && access.path != NEVER {
            place.value = values.choose(access.path, value, place.value);
            self.changed[index] = self.changed[index].min(values.earliest(access.path));
        }
    }
}
