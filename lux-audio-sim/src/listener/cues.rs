//! Gathers the starts that were asked for and the copies that were heard, until they can be paired.

use super::counts::{Fault, Score, Subject};
use super::pairing::{Ask, End, Group, Heard, Role};
use super::time::{Beat, Recent, Serial};
use crate::call::{Key, StopBy};
use crate::mixer::MAX_VOICES;
use crate::steps::Position;

/// The cues that a listener has room for, however short its window. More make it allocate.
pub const RESERVED_CUES: usize = 1024;

/// A copy that plays now.
#[derive(Debug, Clone, Copy)]
struct Sounding {
    /// The mixer's number for it.
    id: u64,
    key: Key,
    subject: Subject,
    /// It is handed over for pairing when it ends, or once it has played too long to be a wrong guess.
    unfiled: Option<Heard>,
}

#[derive(Debug, Clone)]
pub(super) struct Cues {
    asks: Vec<Ask>,
    /// How many of the asks are from earlier beats.
    old_asks: usize,
    withdrawals: Vec<(Key, Serial, Beat)>,
    sounding: Vec<Sounding>,
    heard: Vec<Heard>,
    /// The loops that stayed off after a theft, and its tick. It is a fault if a wrong copy played then.
    pub thefts: Vec<(Subject, u64)>,
}

impl Cues {
    pub fn new(grace: Beat) -> Self {
        let room = RESERVED_CUES + 16 * grace as usize;
        Self {
            asks: Vec::with_capacity(room),
            old_asks: 0,
            withdrawals: Vec::with_capacity(room),
            sounding: Vec::with_capacity(2 * MAX_VOICES + 1),
            heard: Vec::with_capacity(room),
            thefts: Vec::with_capacity(MAX_VOICES),
        }
    }

    pub fn ask(&mut self, mut ask: Ask) {
        ask.is_optional |= ask.loops && self.sounding.iter().any(|copy| copy.key == ask.subject.key);
        self.asks.push(ask);
    }

    /// Takes a copy that played out before the listener's time.
    pub fn inherit(&mut self, copy: Heard) {
        self.heard.push(copy);
    }

    pub fn withdraw(&mut self, key: Key, serial: Serial, now: Beat) {
        self.withdrawals.push((key, serial, now));
    }

    /// Excuses the cues that still have time to be heard, and that are chosen.
    pub fn excuse(&mut self, now: Beat, is_chosen: impl Fn(&Ask) -> bool) {
        self.asks
            .iter_mut()
            .filter(|ask| ask.deadline >= now && is_chosen(ask))
            .for_each(|ask| ask.is_optional = true);
    }

    /// The cues after the target of a rewind have not happened, and a gate that holds back those before
    /// it starts its wait anew.
    pub fn rewind(&mut self, target: Position, recent: &Recent) {
        self.excuse(recent.now, |ask| ask.position >= target);
        let waiting = self.asks.iter_mut().filter(|ask| ask.deadline >= recent.now && ask.position < target);
        waiting.for_each(|ask| ask.deadline = recent.now + recent.grace);
    }

    /// Takes a copy that has started. One that `is_judged` is paired with a cue.
    pub fn start(&mut self, id: u64, mut copy: Heard, stop_by: StopBy, is_judged: bool) {
        let (key, target) = (copy.subject.key, stop_by.target(copy.subject.key));
        let is_on =
            self.sounding.iter().any(|other| other.key == key && other.subject.tick < copy.subject.tick);
        copy.may_restart = copy.loops && (copy.may_restart || !is_on);
        for other in
            self.sounding.iter_mut().filter(|other| stop_by != StopBy::Handle && target.covers(other.key))
        {
            other
                .unfiled
                .iter_mut()
                .for_each(|other| other.stoppable_until = other.stoppable_until.min(copy.beat));
            if stop_by.ends_together() {
                copy.stoppable_until = copy.beat;
            }
        }
        self.sounding.push(Sounding { id, key, subject: copy.subject, unfiled: is_judged.then_some(copy) });
    }

    /// Tells the copies of this tick which frame it shows.
    pub fn show(&mut self, tick: u64, shown: Position) {
        let sounding = self.sounding.iter_mut().rev().take_while(|copy| copy.subject.tick == tick);
        let ended = self.heard.iter_mut().rev().take_while(|copy| copy.end_tick == tick);
        let copies = sounding.filter_map(|copy| copy.unfiled.as_mut()).chain(ended);
        copies.filter(|copy| copy.subject.tick == tick).for_each(|copy| copy.shown = shown);
    }

    pub fn end(&mut self, id: u64, end: End, now: Beat, tick: u64, score: &mut Score) {
        let Some(index) = self.sounding.iter().position(|copy| copy.id == id) else { return };
        match self.sounding.remove(index) {
            Sounding { unfiled: Some(copy), .. } => {
                self.heard.push(Heard {
                    end,
                    end_tick: tick,
                    stoppable_until: copy.stoppable_until.min(now),
                    ..copy
                });
            }
            Sounding { subject, .. } if end == End::Cancelled => score.count(Fault::Cut, subject),
            Sounding { .. } => {}
        }
    }

    #[inline]
    pub fn end_beat(&mut self, recent: &Recent) {
        if self.asks.len() > self.old_asks {
            self.excuse_stopped(recent);
        }
    }

    /// Judges the copies that have been stopped by now if they ever will be, and whose cues are final.
    pub fn judge_settled(&mut self, recent: &Recent, score: &mut Score) {
        self.judge((recent.now + 1).saturating_sub(2 * recent.grace + 4), recent, score);
    }

    /// Judges all that is left. A cue that still has time to be heard is not lost.
    pub fn finish(&mut self, recent: &Recent, score: &mut Score) {
        self.excuse_stopped(recent);
        self.judge(Beat::MAX, recent, score);
    }

    /// A cue that comes late together with its stop was over before it could be known.
    #[inline(never)]
    fn excuse_stopped(&mut self, recent: &Recent) {
        for ask in self.asks[self.old_asks..].iter_mut().filter(|ask| ask.was_late) {
            ask.is_optional |= recent.is_ended_since(ask.subject.key, ask.serial);
        }
        self.old_asks = self.asks.len();
    }

    #[inline(never)]
    fn judge(&mut self, settled: Beat, recent: &Recent, score: &mut Score) {
        let (grace, now) = (recent.grace, recent.now + 1);
        let long_playing =
            self.sounding.iter_mut().filter_map(|copy| copy.unfiled.take_if(|copy| copy.beat < settled));
        self.heard.extend(
            long_playing.map(|copy| Heard { stoppable_until: copy.stoppable_until.min(now), ..copy }),
        );
        self.asks.sort_unstable_by_key(|ask| (ask.subject.key, ask.serial));
        self.heard.sort_unstable_by_key(|copy| (copy.subject.key, copy.serial));
        for (key, serial, beat) in self.withdrawals.drain(..) {
            if let Ok(index) =
                self.asks.binary_search_by_key(&(key, serial), |ask| (ask.subject.key, ask.serial))
            {
                self.asks[index].withdrawn = Some(beat);
            }
        }

        let (mut asks, mut heard) = (&mut self.asks[..], &mut self.heard[..]);
        let first_key = |asks: &[Ask], heard: &[Heard]| {
            let keys = [asks.first().map(|ask| ask.subject.key), heard.first().map(|copy| copy.subject.key)];
            keys.into_iter().flatten().min()
        };
        while let Some(key) = first_key(asks, heard) {
            let (own_asks, own_heard);
            (own_asks, asks) = asks.split_at_mut(asks.partition_point(|ask| ask.subject.key == key));
            (own_heard, heard) = heard.split_at_mut(heard.partition_point(|copy| copy.subject.key == key));
            Group { asks: own_asks, heard: own_heard, grace, settled, now, score }.judge();
        }

        self.asks.retain(|ask| ask.deadline.max(ask.known + grace) + grace >= settled);
        self.old_asks = self.asks.len();
        self.heard.retain(|copy| {
            let is_needed = copy.beat + 2 * grace >= settled;
            if !is_needed {
                retire(copy, &mut self.thefts, score);
            }
            is_needed
        });
        self.thefts.drain(..self.thefts.len().saturating_sub(MAX_VOICES / 2));
    }
}

/// Counts what can only be said of a copy once no cue can claim it.
fn retire(copy: &Heard, thefts: &mut Vec<(Subject, u64)>, score: &mut Score) {
    let is_cancelled = copy.role == Role::Asked && !copy.is_taken;
    if is_cancelled {
        score.count(Fault::Cancelled, copy.subject);
    }
    if is_cancelled || copy.role == Role::Wrong || copy.role == Role::Unasked && !copy.may_restart {
        let made_room_for_it =
            |(_, tick): &mut (Subject, u64)| (copy.subject.tick..copy.end_tick).contains(tick);
        thefts.extract_if(.., made_room_for_it).for_each(|(stolen, _)| score.count(Fault::Silenced, stolen));
    }
}
