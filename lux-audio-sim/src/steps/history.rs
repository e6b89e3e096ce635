use super::position::Position;
use super::shelf::Shelf;
use crate::call::Call;
use crate::reserved::Reserved;

/// A call, and what its keeper notes about it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<T> {
    pub position: Position,
    /// Whether it was made after its step had ended. No rerun repeats or withdraws it.
    pub is_outside: bool,
    pub call: Call,
    pub note: T,
}

/// The calls of the last run of each frame. Running a frame again replaces its calls and no others.
#[derive(Debug, Clone)]
pub(crate) struct History<T> {
    /// The calls up to the step being run, in order.
    pub past: Reserved<Entry<T>>,
    /// The calls of frames that the game has gone back over, in order.
    pub ahead: Reserved<Entry<T>>,
    /// The rest of this frame's last run, once the new run has departed from its order.
    unmatched: Shelf<Call, Entry<T>>,
    len: usize,
    capacity: usize,
}

impl<T> History<T> {
    pub fn new(capacity: usize) -> Self {
        let (past, ahead) = (Reserved::new(capacity), Reserved::new(capacity));
        Self { past, ahead, unmatched: Shelf::new(capacity), len: 0, capacity }
    }

    /// Whether another call fits without allocating.
    pub fn has_room(&self) -> bool {
        self.len < self.capacity
    }

    pub fn push(&mut self, entry: Entry<T>) {
        self.past.push_back(entry);
        self.len += 1;
    }

    /// Takes out the oldest call, if it lies before `position`.
    #[inline]
    pub fn pop_before(&mut self, position: Position) -> Option<Entry<T>> {
        self.past.pop_front_if(|entry| entry.position < position).inspect(|_| self.len -= 1)
    }

    /// Drops the calls so far that are not to be kept.
    pub fn retain(&mut self, keep: impl FnMut(&Entry<T>) -> bool) {
        self.len -= self.past.len();
        self.past.retain(keep);
        self.len += self.past.len();
    }

    /// Whether an earlier run has calls that this one has not come to.
    #[inline(always)]
    pub fn has_later_calls(&self) -> bool {
        !self.ahead.is_empty() || !self.unmatched.is_empty()
    }

    /// Goes to just before `position`. Returns whether that passed over calls, which stand as they were.
    #[inline]
    pub fn seek(&mut self, position: Position) -> bool {
        while let Some(entry) = self.past.pop_back_if(|entry| entry.position >= position) {
            self.ahead.push_front(entry);
        }
        let before = self.past.len();
        while let Some(entry) = self.ahead.pop_front_if(|entry| entry.position < position) {
            self.past.push_back(entry);
        }
        self.past.len() > before
    }

    /// Whether this is the very call that the last run of `position` made next.
    pub fn is_next(&self, position: Position, call: Call) -> bool {
        self.ahead.front().is_some_and(|next| is_of_step(next, position) && next.call == call)
    }

    /// Takes out the note of the same call in the last run of `position`, if that run made it.
    pub fn recall(&mut self, position: Position, call: Call) -> Option<T> {
        let entry = if self.is_next(position, call) {
            self.ahead.pop_front()
        } else {
            while let Some(entry) = self.ahead.pop_front_if(|entry| is_of_step(entry, position)) {
                self.unmatched.put(entry.call, entry);
            }
            self.unmatched.take_if(call, |_| true)
        };
        entry.inspect(|_| self.len -= 1).map(|entry| entry.note)
    }

    /// Ends a run of `position`. `withdrawn` gets each call of the last run that this one did not make,
    /// and may give it back to be kept all the same.
    #[inline]
    pub fn end_step(&mut self, position: Position, mut withdrawn: impl FnMut(Entry<T>) -> Option<Entry<T>>) {
        if self.unmatched.is_empty() && self.ahead.front().is_none_or(|next| next.position != position) {
            return;
        }
        let rest = std::iter::from_fn(|| self.ahead.pop_front_if(|entry| entry.position == position));
        for entry in self.unmatched.drain().chain(rest) {
            match if entry.is_outside { Some(entry) } else { withdrawn(entry) } {
                Some(kept) => self.past.push_back(kept),
                None => self.len -= 1,
            }
        }
    }
}

fn is_of_step<T>(entry: &Entry<T>, position: Position) -> bool {
    entry.position == position && !entry.is_outside
}
