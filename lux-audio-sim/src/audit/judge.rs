//! The rules of the seven counts, applied to one batch of records.

use std::ops::RangeInclusive;

use lux_core::{Frame, Tick};

use super::{Counts, EndReason, Fault, Finding};
use crate::VoiceHandle;
use crate::ledger::Key;

#[derive(Debug, Clone, Copy)]
pub(super) struct Voice {
    pub key: Key,
    /// The frame of the last cue that claimed it.
    pub frame: Frame,
    pub tick: Tick,
    pub handle: VoiceHandle,
    pub loops: bool,
    /// The serial numbers of its start and its end.
    pub began: u64,
    pub end: Option<(EndReason, u64)>,
}

impl Voice {
    #[inline]
    pub fn add_marks(&self, marks: &mut Vec<Mark>) {
        let &Self { key, frame, tick, handle, loops, began, end } = self;
        let fact = Fact::Started { tick, handle, loops, end: end.map(|(reason, _)| reason) };
        marks.push(Mark { key, frame, serial: began, fact });
        if let Some((EndReason::Stopped, serial)) = end {
            marks.push(Mark { key, frame, serial, fact: Fact::Stopped });
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    TrueStart,
    TrueStop,
    Muted,
    Deferred,
    Skipped,
    Started { tick: Tick, handle: VoiceHandle, loops: bool, end: Option<EndReason> },
    Stopped,
}

/// One fact about the group of a key and a frame.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub key: Key,
    pub frame: Frame,
    pub serial: u64,
    pub fact: Fact,
}

impl Mark {
    #[inline]
    fn is_playing(&self) -> bool {
        matches!(self.fact, Fact::Started { end: None, .. })
    }
}

pub(super) struct Judge<'a, R> {
    pub counts: &'a mut Counts,
    /// In order and apart.
    pub skipped: &'a [RangeInclusive<Frame>],
    /// The first frame to leave for later. There is none at the end of the run.
    pub horizon: Option<Frame>,
    pub unsettled: Frame,
    pub report: R,
}

impl<R: FnMut(Finding)> Judge<'_, R> {
    /// Judges the groups that are complete, and leaves the marks of the others.
    pub fn run(mut self, marks: &mut Vec<Mark>) {
        marks.sort_unstable_by_key(|mark| (mark.key, mark.frame, mark.serial));
        let judged = marks.len();
        let mut first = 0;
        while first < judged {
            let end = run_end(&marks[..judged], first, |mark| mark.key == marks[first].key);
            let is_true = |mark: &&Mark| matches!(mark.fact, Fact::TrueStart | Fact::TrueStop);
            let last_true = marks[first..end].iter().rfind(is_true).copied();
            while first < end {
                let group = first..run_end(&marks[..end], first, |mark| mark.frame == marks[first].frame);
                first = group.end;
                if self.is_complete(&marks[group.clone()], last_true) {
                    self.judge_group(
                        &marks[group],
                        last_true.is_some_and(|last| last.fact == Fact::TrueStop),
                    );
                } else {
                    self.keep(marks, group);
                }
            }
        }
        marks.drain(..judged);
    }

    /// A cue's last true request stays: a loop may start again long after it, or outlive it.
    fn is_complete(&self, group: &[Mark], last_true: Option<Mark>) -> bool {
        let frame = group[0].frame;
        self.horizon.is_none_or(|horizon| {
            frame < horizon
                && last_true.is_none_or(|last| last.frame != frame)
                && !group.iter().any(Mark::is_playing)
        })
    }

    /// Copies a group to the end of the marks. A voice that still plays comes again with the next batch.
    fn keep(&self, marks: &mut Vec<Mark>, group: std::ops::Range<usize>) {
        let first = marks[group.start];
        if self.was_skipped(first.frame) && marks[group.clone()].iter().all(|mark| mark.fact != Fact::Skipped)
        {
            marks.push(Mark { fact: Fact::Skipped, ..first });
        }
        for index in group {
            if !marks[index].is_playing() {
                marks.push(marks[index]);
            }
        }
    }

    fn judge_group(&mut self, group: &[Mark], ends_in_stop: bool) {
        let wanted = group.iter().filter(|mark| mark.fact == Fact::TrueStart).count();
        let (mut heard, mut stopped, mut is_excused, mut is_deferred) = (0, 0, false, false);
        for mark in group {
            match mark.fact {
                Fact::TrueStart | Fact::TrueStop => {}
                Fact::Muted | Fact::Skipped => is_excused = true,
                Fact::Deferred => is_deferred = true,
                Fact::Stopped => stopped += 1,
                Fact::Started { end: Some(EndReason::Cancelled), .. } => self.find(Fault::Cancelled, mark),
                Fact::Started { end, loops, .. } => {
                    match end {
                        Some(EndReason::Stopped) if wanted == 0 => self.find(Fault::Cancelled, mark),
                        _ if wanted == 0 => self.find(Fault::Ghost, mark),
                        _ if heard >= wanted + stopped => self.find(Fault::Doubled, mark),
                        _ => {}
                    }
                    if end.is_none() && loops && ends_in_stop {
                        self.find(Fault::Orphaned, mark);
                    }
                    heard += 1;
                }
            }
        }
        let first = Mark { fact: Fact::TrueStart, ..group[0] };
        // Nothing is still deferred on a settled frame: it has been forgotten.
        is_excused |= is_deferred && first.frame >= self.unsettled;
        if heard < wanted && !is_excused && !self.was_skipped(first.frame) {
            (heard..wanted).for_each(|_| self.find(Fault::Lost, &first));
        }
    }

    fn was_skipped(&self, frame: Frame) -> bool {
        let later = self.skipped.partition_point(|run| *run.end() < frame);
        self.skipped.get(later).is_some_and(|run| run.contains(&frame))
    }

    fn find(&mut self, fault: Fault, mark: &Mark) {
        *self.counts.count_mut(fault) += 1;
        let (tick, handle) = match mark.fact {
            Fact::Started { tick, handle, .. } => (Some(tick), Some(handle)),
            _ => (None, None),
        };
        (self.report)(Finding { fault, key: mark.key, frame: mark.frame, tick, handle });
    }
}

/// Where the marks that fit, from `first` on, come to an end.
#[inline]
fn run_end(marks: &[Mark], first: usize, fits: impl Fn(&Mark) -> bool) -> usize {
    first + marks[first..].iter().take_while(|mark| fits(mark)).count()
}
