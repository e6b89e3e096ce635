//! Plays the truth beside what was heard. A frame's truth is known only when no rollback can change it,
//! so what was heard waits in a queue for as long.

use std::collections::VecDeque;

use super::counts::{Fault, Score, Subject};
use super::cues::RESERVED_CUES;
use super::time::{Beat, Recent};
use super::truth::{Change, Note, TrueCopy, Truth};
use super::watch::{LoopWatch, Timer, ValueWatch, WrongFrames};
use crate::call::{Call, Channels, Key, Length, StopBy, Target, Value};
use crate::mixer::{MAX_VALUES, MAX_VOICES, Mixer, Playing};
use crate::steps::{History, Position};

/// The most different cues that both mixers can hold together.
const MAX_KEYS: usize = 5 * MAX_VOICES;

#[derive(Debug, Clone, Copy)]
pub(super) enum Happening {
    /// Play has come to this position, and then on by one in each tick and beat, for so many in all.
    Shown(Position, u32),
    Started(Subject, Length),
    Ended {
        key: Key,
        is_stolen: bool,
    },
    Set(Key, Value),
    /// A run made this call that the last did not, or the reverse.
    Changed {
        call: Call,
        is_new: bool,
    },
    /// No gate can be expected to be up to date.
    Hurried,
    /// A journal says that a cue has ended by itself.
    Finished(Key),
}

/// What a judgement needs besides.
pub(super) struct Court<'a> {
    pub history: &'a mut History<Note>,
    pub recent: &'a Recent,
    pub score: &'a mut Score,
    pub thefts: &'a mut Vec<(Subject, u64)>,
}

#[derive(Debug, Clone)]
pub(super) struct Lasting {
    /// With its tick and its beat.
    queue: VecDeque<(u64, Beat, Happening)>,
    truth: Truth,
    /// The first position that the truth has not played.
    pub played: Position,
    /// The truth of the calls that have left the history, if a rewind can need it.
    base: Option<Truth>,
    watches: Watches,
}

#[derive(Debug, Clone)]
struct Watches {
    loops: Vec<LoopWatch>,
    values: Vec<ValueWatch>,
    wrong_frames: WrongFrames,
}

impl Lasting {
    pub fn new(channels: Channels, grace: Beat, has_rewinds: bool) -> Self {
        Self {
            queue: VecDeque::with_capacity(2 * RESERVED_CUES + 8 * grace as usize),
            truth: Truth::new(channels),
            played: Position::default(),
            base: has_rewinds.then(|| Truth::new(channels)),
            watches: Watches {
                loops: Vec::with_capacity(MAX_KEYS),
                values: Vec::with_capacity(MAX_VOICES),
                wrong_frames: WrongFrames::new(MAX_KEYS),
            },
        }
    }

    #[inline]
    pub fn note(&mut self, tick: u64, beat: Beat, happening: Happening) {
        self.queue.push_back((tick, beat, happening));
    }

    /// Most ticks only show the next frame, so those share one place in the queue.
    #[inline]
    pub fn note_shown(&mut self, tick: u64, beat: Beat, position: Position) {
        match self.queue.back_mut() {
            Some((first_tick, first_beat, Happening::Shown(first, count)))
                if (*first_tick + u64::from(*count), *first_beat + u64::from(*count), *first + *count)
                    == (tick, beat, position) =>
            {
                *count += 1
            }
            _ => self.note(tick, beat, Happening::Shown(position, 1)),
        }
    }

    /// Ticks from this one on add no wrong frames.
    pub fn stop_counting(&mut self, tick: u64) {
        self.watches.wrong_frames.end = self.watches.wrong_frames.end.min(tick);
    }

    /// Goes through what happened before this beat.
    pub fn catch_up(&mut self, before: Beat, court: &mut Court<'_>) {
        while let Some((tick, beat, happening)) = self.queue.pop_front_if(|queued| queued.1 < before) {
            let Happening::Shown(first, count) = happening else {
                self.advance(tick);
                self.take(happening, tick, beat);
                continue;
            };
            let due = count.min(u32::try_from(before - beat).unwrap_or(count));
            if due < count {
                let rest = Happening::Shown(first + due, count - due);
                self.queue.push_front((tick + u64::from(due), beat + u64::from(due), rest));
            }
            for step in self.uneventful(first, court.history).min(due)..due {
                let (tick, beat) = (tick + u64::from(step), beat + u64::from(step));
                self.advance(tick);
                self.judge(beat.saturating_sub(1), court);
                self.play(first + step, (tick, beat), court);
            }
            self.played = self.played.max(first + due);
        }
    }

    /// How many frames from `first` on have nothing to judge or to play.
    fn uneventful(&self, first: Position, history: &History<Note>) -> u32 {
        if !self.watches.loops.is_empty() || !self.watches.values.is_empty() {
            return 0;
        }
        let next = history.past.get(history.past.partition_point(|entry| entry.position < self.played));
        next.map_or(u32::MAX, |entry| entry.position.since(first))
    }

    /// Lets go of the calls before `floor` that have been played.
    #[inline]
    pub fn trim(&mut self, history: &mut History<Note>, floor: Position) {
        let floor = if self.base.is_some() { floor.min(self.played) } else { self.played };
        while let Some(entry) = history.pop_before(floor) {
            self.base.iter_mut().for_each(|base| base.play(&entry, |_, _| {}));
        }
    }

    /// What the calls that have left the history leave playing.
    pub fn before_history(&self) -> &Mixer<TrueCopy> {
        &self.base.as_ref().unwrap_or(&self.truth).mixer
    }

    /// Takes the truth back to just before `position`, as of the time that it has reached.
    pub fn go_back(&mut self, position: Position, history: &History<Note>) {
        let Some(base) = self.base.as_ref().filter(|_| position < self.played) else { return };
        let (watches, now) = (&mut self.watches, self.truth.mixer.now());
        self.truth.mixer.playing().iter().for_each(|copy| watches.note_true(copy, Change::Ended));
        self.truth.mixer.copy_from(&base.mixer);
        history
            .past
            .iter()
            .take_while(|entry| entry.position < position)
            .for_each(|entry| self.truth.play(entry, |_, _| {}));
        self.truth.mixer.advance(now, |_| {});
        self.truth.mixer.playing().iter().for_each(|copy| watches.note_true(copy, Change::Started));
        for watch in &mut watches.values {
            watch.truth = self.truth.mixer.value(watch.key).zip(watch.truth.map(|(_, subject)| subject));
        }
        self.played = position;
    }

    /// Judges all that is left, up to `tick`, and gives the wrong frames.
    pub fn finish(&mut self, tick: u64, court: &mut Court<'_>) -> u64 {
        self.catch_up(Beat::MAX, court);
        self.advance(tick);
        self.judge(court.recent.now, court);
        self.watches.wrong_frames.sum
    }

    /// Lets time pass until `tick`.
    #[inline(always)]
    pub fn advance(&mut self, tick: u64) {
        let watches = &mut self.watches;
        self.truth.mixer.advance(tick, |copy| {
            watches.wrong_frames.advance(copy.ends_at);
            watches.note_true(&copy, Change::Ended);
        });
        watches.wrong_frames.advance(tick);
    }

    #[inline]
    fn play(&mut self, shown: Position, (tick, beat): (u64, Beat), court: &mut Court<'_>) {
        let past = &mut court.history.past;
        let first = past.partition_point(|entry| entry.position < self.played);
        for entry in past.range_mut(first..).take_while(|entry| entry.position <= shown) {
            let Note { subject, born, is_optional, .. } = &mut entry.note;
            let muted_until = court.recent.muted_until(subject.key, self.truth.mixer.stop_by(subject.key));
            (subject.tick, *is_optional) = (tick, *is_optional || muted_until >= Some(*born));
            if let Call::Set(key, value) = entry.call
                && let Some(watch) = self.watches.value(key)
            {
                watch.truth = Some((value, *subject));
                watch.timer.restart(beat);
            }
            self.truth.play(entry, |copy, change| self.watches.note_true(copy, change));
        }
        self.played = self.played.max(shown + 1);
    }

    fn take(&mut self, happening: Happening, tick: u64, beat: Beat) {
        let Self { watches, truth: Truth { mixer }, .. } = self;
        match happening {
            Happening::Shown(..) => {}
            Happening::Started(copy, length) => {
                watches.wrong_frames.add(copy.key, 1);
                if mixer.stop_by(copy.key).ends_together() {
                    let target = mixer.target(copy.key);
                    watches.covered(target).for_each(|watch| watch.overlaps |= watch.copies_heard > 0);
                }
                if let Some(watch) = watches.of_loop(copy.key, length) {
                    // The oldest copy is the one that a stop would miss.
                    watch.last_heard = watch.last_heard.filter(|_| watch.copies_heard > 0).or(Some(copy));
                    (watch.copies_heard, watch.stolen_on) = (watch.copies_heard + 1, None);
                }
            }
            Happening::Ended { key, is_stolen } => {
                watches.wrong_frames.add(key, -1);
                if let Some(watch) = watches.loops.iter_mut().find(|watch| watch.key == key) {
                    watch.copies_heard = watch.copies_heard.saturating_sub(1);
                    watch.stolen_on = watch.stolen_on.or(is_stolen.then_some(tick));
                }
            }
            Happening::Set(key, value) => {
                watches.value(key).into_iter().for_each(|watch| watch.heard = Some(value))
            }
            Happening::Changed { call: Call::Set(key, _), .. } => {
                watches.value(key).into_iter().for_each(|watch| watch.timer.restart(beat));
            }
            Happening::Changed { call: Call::Stop(target), .. } => {
                watches.covered(target).for_each(|watch| watch.timer.restart(beat));
            }
            Happening::Changed { call: Call::Start(key), is_new } => {
                for watch in watches.covered(StopBy::Newest.target(key)) {
                    watch.timer.restart(beat);
                    watch.overlaps |= is_new && watch.copies_heard > 0;
                }
            }
            Happening::Hurried => {
                let loops = watches.loops.iter_mut().map(|watch| &mut watch.timer);
                loops
                    .chain(watches.values.iter_mut().map(|watch| &mut watch.timer))
                    .for_each(|timer| timer.restart(beat));
            }
            Happening::Finished(key) => {
                mixer.end(|copy| copy.key == key, |copy| watches.note_true(&copy, Change::Ended))
            }
        }
    }

    /// Takes the state at the end of `beat`.
    #[inline]
    fn judge(&mut self, beat: Beat, court: &mut Court<'_>) {
        let (mixer, grace) = (&self.truth.mixer, court.recent.grace);
        self.watches.loops.retain_mut(|watch| {
            let difference = watch.difference(mixer);
            let stop_by = mixer.stop_by(watch.key);
            if matches!(difference, Some((Fault::Silenced, _)))
                && court.recent.muted_until(watch.key, stop_by) >= Some(beat)
            {
                watch.timer.restart(beat);
            }
            match (
                difference,
                watch.timer.observe(difference.map(|(fault, _)| fault), beat, grace),
                watch.stolen_on,
            ) {
                // Only where stops go by handle is a gate told of a theft.
                (Some((_, cue)), Some(Fault::Silenced), Some(tick)) => {
                    court.thefts.extend((stop_by == StopBy::Handle).then_some((cue, tick)));
                }
                (Some((_, subject)), Some(fault), _) => court.score.count(fault, subject),
                _ => {}
            }
            !watch.is_idle()
        });
        for watch in &mut self.watches.values {
            let difference = watch.difference();
            let fault = watch.timer.observe(difference.map(|(fault, _)| fault), beat, grace);
            fault
                .zip(difference)
                .into_iter()
                .for_each(|(fault, (_, subject))| court.score.count(fault, subject));
        }
    }
}

impl Watches {
    fn note_true(&mut self, copy: &Playing<TrueCopy>, change: Change) {
        let has_started = matches!(change, Change::Started);
        if !copy.is_silent {
            self.wrong_frames.add(copy.key, if has_started { -1 } else { 1 });
        }
        if let Some(watch) = self.of_loop(copy.key, copy.length) {
            watch.was_stopped = !has_started && (watch.was_stopped || matches!(change, Change::Stopped));
            self.covered(StopBy::Newest.target(copy.key)).for_each(LoopWatch::truth_changed);
        }
    }

    fn covered(&mut self, target: Target) -> impl Iterator<Item = &mut LoopWatch> {
        self.loops.iter_mut().filter(move |watch| target.covers(watch.key))
    }

    /// The watch on a cue, unless it surely ends by itself.
    fn of_loop(&mut self, key: Key, length: Length) -> Option<&mut LoopWatch> {
        if matches!(length, Length::Ticks(_)) {
            return None;
        }
        let found = self.loops.iter().position(|watch| watch.key == key);
        if found.is_none() {
            // A flood of different loops within one beat must not pile up.
            self.loops.truncate(MAX_KEYS - 1);
            self.loops.push(LoopWatch::new(key, length));
        }
        let last = self.loops.len() - 1;
        self.loops.get_mut(found.unwrap_or(last))
    }

    fn value(&mut self, key: Key) -> Option<&mut ValueWatch> {
        let index = self.values.iter().position(|watch| watch.key == key).unwrap_or(self.values.len());
        if index == self.values.len() && index < MAX_VALUES {
            self.values.push(ValueWatch { key, heard: None, truth: None, timer: Timer::default() });
        }
        self.values.get_mut(index)
    }
}
