//! The rules of the seven counts, applied to one batch of records.

use std::ops::RangeInclusive;

use lux_core::{Frame, Tick};
use rustc_hash::FxHashMap;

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

/// The frame of each cue's last true request among the marks, and whether that is a stop.
pub(super) type LastRequests = FxHashMap<Key, (Frame, bool)>;

pub(super) struct Judge<'a, R> {
    pub counts: &'a mut Counts,
    pub last_requests: &'a LastRequests,
    /// In order and apart.
    pub skipped: &'a [RangeInclusive<Frame>],
    /// The first frame to leave for later. There is none at the end of the run.
    pub horizon: Option<Frame>,
    pub unsettled: Frame,
    pub report: R,
}

impl<R: FnMut(Finding)> Judge<'_, R> {
    /// Judges the groups that are complete, and copies the marks of the others to `kept`.
    pub fn run(mut self, marks: &mut [Mark], kept: &mut Vec<Mark>) {
        // Few marks share a frame, so two cheap sorts beat one by the whole key.
        marks.sort_unstable_by_key(|mark| mark.frame);
        for on_frame in marks.chunk_by_mut(|a, b| a.frame == b.frame) {
            on_frame.sort_unstable_by_key(|mark| (mark.key, mark.serial));
            for group in on_frame.chunk_by(|a, b| a.key == b.key) {
                if self.is_complete(group) { self.judge_group(group) } else { self.keep(group, kept) }
            }
        }
    }

    fn is_complete(&self, group: &[Mark]) -> bool {
        let Mark { key, frame, .. } = group[0];
        // A loop may start, or start again, for as long as its last request stands.
        let may_start = || {
            !group.iter().any(|mark| matches!(mark.fact, Fact::Started { loops: false, .. }))
                && self.last_requests.get(&key) == Some(&(frame, false))
        };
        self.horizon
            .is_none_or(|horizon| frame < horizon && !group.iter().any(Mark::is_playing) && !may_start())
    }

    /// A voice that still plays is left out, as it comes again with the next batch.
    fn keep(&self, group: &[Mark], kept: &mut Vec<Mark>) {
        if self.was_skipped(group[0].frame) && group.iter().all(|mark| mark.fact != Fact::Skipped) {
            kept.push(Mark { fact: Fact::Skipped, ..group[0] });
        }
        kept.extend(group.iter().filter(|mark| !mark.is_playing()));
    }

    fn judge_group(&mut self, group: &[Mark]) {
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
                    if end.is_none()
                        && loops
                        && self.last_requests.get(&mark.key).is_some_and(|&(_, is_stop)| is_stop)
                    {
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
