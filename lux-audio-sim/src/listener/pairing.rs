//! Pairs the copies that were heard with the cues that were asked for, one key at a time.
//!
//! Several pairings can fit what was heard, and a gate must not fail for the listener's choice among
//! them. So each verdict asks its own question of the form "can all of these be given one of those?",
//! and answers it by taking the oldest that is in time, which finds a pairing if there is any.

use super::counts::{Fault, Score, Subject};
use super::time::{Beat, Serial};
use crate::ledger::MAX_DRIFT;
use crate::steps::Position;

/// How far back a finding is moved to a neighbour that explains it better.
const NEIGHBOURS: usize = 16;

/// A start that some run of a frame asked for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ask {
    pub subject: Subject,
    pub serial: Serial,
    pub position: Position,
    /// When its frame first ran, and when this request came.
    pub born: Beat,
    pub known: Beat,
    /// The last beat on which it is heard in time.
    pub deadline: Beat,
    pub withdrawn: Option<Beat>,
    /// Whether only a rerun asked for it.
    pub was_late: bool,
    pub loops: bool,
    /// Whether it is no fault if it is not heard.
    pub is_optional: bool,
    pub taken: Taken,
}

/// The questions for which an ask has been used up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Taken {
    as_cause: bool,
    by_any: bool,
    by_stoppable: bool,
    is_judged: bool,
    is_blamed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// It played out, was stolen, or still plays.
    Itself,
    /// By a stop that the gate had cause to send even for a true copy.
    Stopped,
    /// By a stop that is right only if it was a wrong guess.
    Cancelled,
}

/// A copy that was heard.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heard {
    pub subject: Subject,
    pub serial: Serial,
    pub beat: Beat,
    /// The frame on the screen when it started.
    pub shown: Position,
    /// Whether it started inside a step, and so answers the request just before it.
    pub is_at_once: bool,
    pub loops: bool,
    /// Whether it is a loop that may have been starting again.
    pub may_restart: bool,
    /// The beat in which it ended, or could no longer be stopped alone.
    pub stoppable_until: Beat,
    pub end: End,
    pub end_tick: u64,
    pub role: Role,
    /// Whether its lateness has been counted, and whether a true cue has claimed it.
    pub is_timed: bool,
    pub is_taken: bool,
}

impl Heard {
    /// A copy from before the listener's time. It is taken as true, and a cue that moves can claim it.
    pub fn inherited(subject: Subject, serial: Serial, beat: Beat) -> Self {
        Self {
            subject,
            serial,
            beat,
            shown: Position::default(),
            is_at_once: false,
            loops: false,
            may_restart: false,
            stoppable_until: Beat::MAX,
            end: End::Itself,
            end_tick: u64::MAX,
            role: Role::True,
            is_timed: false,
            is_taken: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Unjudged,
    /// No request explains it.
    Unasked,
    /// A request explains it. Whether that was true is still open.
    Asked,
    True,
    Wrong,
}

/// The asks and the copies of one key, each in the order of their serials.
pub(super) struct Group<'a> {
    pub asks: &'a mut [Ask],
    pub heard: &'a mut [Heard],
    pub grace: Beat,
    /// All that was heard before this beat is in the group, and how it ended is known.
    pub settled: Beat,
    /// The beats before this one are over.
    pub now: Beat,
    pub score: &'a mut Score,
}

/// Takes the oldest item from `cursor` on that is free, unless it is too new.
fn take_oldest<T>(
    items: &mut [T],
    cursor: &mut usize,
    is_passed: impl Fn(&T) -> bool,
    is_in_time: impl Fn(&T) -> bool,
) -> Option<usize> {
    *cursor += items[*cursor..].iter().take_while(|item| is_passed(item)).count();
    items.get(*cursor).is_some_and(is_in_time).then_some(*cursor)
}

impl Group<'_> {
    pub fn judge(mut self) {
        self.find_doubled();
        self.asks.sort_unstable_by_key(|ask| (ask.born, ask.serial));
        self.find_lost();
        self.find_wrong();
    }

    /// Can each copy be given a request, true or withdrawn, that came before it?
    fn find_doubled(&mut self) {
        let (mut cursor, grace) = (0, self.grace);
        let is_due = |copy: &&mut Heard| copy.role == Role::Unjudged && copy.beat < self.settled;
        for copy in self.heard.iter_mut().filter(is_due) {
            let is_passed = |ask: &Ask| ask.taken.as_cause || ask.deadline.max(ask.known + grace) < copy.beat;
            let cause = take_oldest(self.asks, &mut cursor, is_passed, |ask| ask.serial < copy.serial);
            cause.into_iter().for_each(|cause| self.asks[cause].taken.as_cause = true);
            copy.role = if cause.is_some() { Role::Asked } else { Role::Unasked };
            if cause.is_none() && copy.may_restart {
                continue;
            }

            // Any pairing does for the verdict. For lateness and the finding's frame, take the likeliest.
            let latest = self.asks[..self.asks.partition_point(|ask| ask.serial < copy.serial)].last();
            let is_prompt = |ask: &&Ask| ask.known == copy.beat;
            let oldest = cause.map(|cause| &self.asks[cause]);
            let prompt =
                oldest.filter(|oldest| is_prompt(oldest) && !copy.is_at_once).or(latest.filter(is_prompt));
            if let Some(ask) = prompt.or(oldest).or(latest) {
                (copy.subject.frame, copy.subject.round) = (ask.subject.frame, ask.subject.round);
                // Otherwise it was held back, and its true cue will tell for how long.
                copy.is_timed = prompt.is_some() || cause.is_none();
                self.score.note_lateness(if copy.is_timed { copy.shown.since(ask.position) } else { 0 });
            }
            if cause.is_none() {
                self.score.count(Fault::Doubled, copy.subject);
            }
        }
    }

    /// Can each true cue be given a copy that was left to play?
    fn find_lost(&mut self) {
        let (mut whole, mut cancelled) = (0, 0);
        for index in 0..self.asks.len() {
            let ask = self.asks[index];
            if ask.taken.is_judged || ask.born + self.grace >= self.settled {
                continue;
            }
            self.asks[index].taken.is_judged = true;
            if ask.is_optional || ask.withdrawn.is_some() {
                continue;
            }
            let is_early = |copy: &Heard| copy.beat + self.grace < ask.born;
            let is_in_time = |copy: &Heard| copy.beat <= ask.deadline;
            let mut take = |cursor, is_cancelled| {
                let is_passed = |copy: &Heard| {
                    // A loop is only on or off, so one copy does for any number of cues.
                    let is_used = !ask.loops && (copy.is_taken || copy.role == Role::Unasked);
                    is_early(copy) || is_used || (copy.end == End::Cancelled) != is_cancelled
                };
                let taken = take_oldest(self.heard, cursor, is_passed, is_in_time);
                taken.inspect(|&copy| self.heard[copy].is_taken = true)
            };
            if take(&mut whole, false).is_some() {
                continue;
            }
            if ask.deadline >= self.settled.min(self.now) {
                self.asks[index].taken.is_judged = false;
                continue;
            }
            match take(&mut cancelled, true) {
                Some(copy) => self.score.count(Fault::Cut, self.heard[copy].subject),
                None => self.blame_ask(index),
            }
        }
    }

    /// The oldest copies went to the oldest cues, so the one left over may be a later one than was missed.
    fn blame_ask(&mut self, left_over: usize) {
        let was_answered = |ask: &Ask| self.heard.binary_search_by_key(&ask.known, |copy| copy.beat).is_ok();
        let born = self.asks[left_over].born;
        let is_missed = |&index: &usize| {
            let ask = &self.asks[index];
            let is_candidate = !ask.is_optional && ask.withdrawn.is_none() && !ask.taken.is_blamed;
            is_candidate && ask.deadline >= born && !was_answered(ask)
        };
        let missed = (0..=left_over).rev().take(NEIGHBOURS).find(is_missed).unwrap_or(left_over);
        self.asks[missed].taken.is_blamed = true;
        self.score.count(Fault::Lost, self.asks[missed].subject);
    }

    /// Can each copy be given a true cue? And can each of those that played on when it could have been stopped?
    fn find_wrong(&mut self) {
        let (mut any, mut stoppable, mut seen, mut last_withdrawal) = (0, 0, 0, 0);
        for index in 0..self.heard.len() {
            let (copy, grace) = (self.heard[index], self.grace);
            let is_in_time = |ask: &Ask| ask.born <= copy.beat + grace;
            for ask in self.asks[seen..].iter().take_while(|ask| is_in_time(ask)) {
                (seen, last_withdrawal) = (seen + 1, last_withdrawal.max(ask.withdrawn.unwrap_or(0)));
            }
            let is_overdue = copy.stoppable_until
                > (copy.beat + grace).max(last_withdrawal + Beat::from(MAX_DRIFT))
                && !copy.loops;
            if copy.role != Role::Asked || copy.end == End::Cancelled && !is_overdue {
                continue;
            }
            let mut take = |cursor, mark: fn(&mut Taken) -> &mut bool| {
                let is_passed = |ask: &Ask| {
                    ask.withdrawn.is_some() || ask.deadline < copy.beat || *mark(&mut { ask.taken })
                };
                let taken = take_oldest(self.asks, cursor, is_passed, is_in_time);
                taken.inspect(|&ask| *mark(&mut self.asks[ask].taken) = true)
            };
            let cue = take(&mut any, |taken| &mut taken.by_any);
            let is_avoidable = is_overdue && take(&mut stoppable, |taken| &mut taken.by_stoppable).is_none();
            if let Some(cue) = cue.filter(|_| !copy.is_timed) {
                self.score.note_lateness(copy.shown.since(self.asks[cue].position));
            }
            self.heard[index].role = Role::True;
            if is_avoidable || cue.is_none() {
                self.blame_copy(index, is_avoidable);
            }
        }
    }

    /// As [`Self::blame_ask`]: the copy that began with a request that was withdrawn is the likelier guess.
    fn blame_copy(&mut self, left_over: usize, is_avoidable: bool) {
        let beat = self.heard[left_over].beat;
        let is_guess = |&index: &usize| {
            let copy = &self.heard[index];
            let asks = self.asks[..self.asks.partition_point(|ask| ask.born <= copy.beat)].iter().rev();
            let mut withdrawn = asks.take(NEIGHBOURS).filter(|ask| ask.withdrawn.is_some());
            copy.role == Role::True
                && copy.beat + self.grace >= beat
                && withdrawn.any(|ask| ask.known == copy.beat)
        };
        let guess = (0..=left_over).rev().take(NEIGHBOURS).find(is_guess).unwrap_or(left_over);
        let copy = &mut self.heard[guess];
        copy.role = Role::Wrong;
        let is_undecided = copy.end_tick == u64::MAX && copy.beat + self.grace >= self.now;
        match copy.end {
            _ if is_avoidable => self.score.count_avoidable_ghost(copy.subject),
            // A wrong loop that plays on is judged as an orphan.
            End::Itself if copy.loops || is_undecided => {}
            End::Itself => self.score.count(Fault::Ghost, copy.subject),
            End::Stopped | End::Cancelled => self.score.count(Fault::Cancelled, copy.subject),
        }
    }
}
