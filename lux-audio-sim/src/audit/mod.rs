//! The audit: it compares what was heard with the cues of a straight run.
//!
//! It shares no logic with the [ledger](crate::ledger), so that it cannot share its mistakes. Cues are
//! grouped by key and frame, and a voice belongs to the last cue that claimed it.
//!
//! ```
//! use lux_audio_sim::VoiceHandle;
//! use lux_audio_sim::audit::{Audit, Heard};
//! use lux_audio_sim::ledger::Key;
//! use lux_core::{Frame, Tick};
//!
//! let (key, frame) = (Key { id: 12, ..Key::default() }, Frame(10));
//! let mut audit = Audit::default();
//! audit.true_start(frame, key);
//! for (voice, late) in [(1, 0), (2, 2)] {
//!     let handle = VoiceHandle(voice);
//!     audit.hear(Tick(10 + late), Heard::Started { key, frame, voice, handle, late, loops: false });
//! }
//! let counts = audit.finish(Frame(20), |_| {});
//! assert_eq!((counts.doubled, counts.max_late), (1, 2));
//! ```

mod counts;
mod judge;

use std::ops::RangeInclusive;

use lux_core::{Frame, Tick};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::counts::{Counts, Fault, Finding};
use self::judge::{Fact, Judge, LastRequests, Mark, Voice};
use crate::VoiceHandle;
use crate::ledger::{Key, MAX_WINDOW};

/// The cues that [`Audit::for_window`] reserves room for, however short the window.
pub const RESERVED_CUES: usize = 1024;

/// A voice can pass to a cue this many frames away, so a frame is judged only once those are settled too.
const MARGIN: u32 = 4;

/// The fewest records that are worth sorting and judging together.
const MIN_BATCH: usize = 16;

lux_core::named_enum! {
    /// Why a voice ended.
    pub enum EndReason: "reason" {
        /// It played to its end.
        Finished => "finished",
        /// The battle stopped it, or a newer copy took over.
        Stopped => "stopped",
        /// It was a wrong prediction.
        Cancelled => "cancelled",
        /// It was the oldest when the player was full.
        Stolen => "stolen",
    }
}

/// What a player did. `voice` is any number that no other voice of the run has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of the event's line")]
pub enum Heard {
    /// A cue of `frame` started a voice, `late` frames after it.
    Started { key: Key, frame: Frame, voice: u32, handle: VoiceHandle, late: u32, loops: bool },
    /// A cue of `frame` claimed a voice that had already started.
    Kept { frame: Frame, voice: u32 },
    /// A cue started no voice, as its owner was muted.
    Muted { key: Key, frame: Frame },
    /// A cue was put off.
    Deferred { key: Key, frame: Frame },
    /// A voice ended.
    Ended { voice: u32, reason: EndReason },
}

/// Counts the faults of a run as it goes. Its memory depends on the frames that are not yet settled
/// and on the number of different cues, and not on the length of the run.
#[derive(Debug, Clone, Default)]
pub struct Audit {
    /// The true requests that are not yet among the marks, in order.
    truth: Vec<Mark>,
    marks: Vec<Mark>,
    /// Room for the marks that a batch leaves.
    kept: Vec<Mark>,
    last_requests: LastRequests,
    voices: FxHashMap<u32, Voice>,
    skipped: Vec<RangeInclusive<Frame>>,
    counts: Counts,
    /// The first frame that is not settled.
    unsettled: Frame,
    /// Numbers the records, which gives their order.
    serial: u64,
    /// The serial number at which to judge what has gathered.
    next_batch: u64,
    tick: Tick,
    starts_this_tick: u32,
}

impl Audit {
    /// An audit that has taken the memory for a run with this many unsettled frames. It allocates
    /// again only if more than [`RESERVED_CUES`] cues gather beyond four for each of those frames.
    pub fn for_window(frames: u32) -> Self {
        let cues = RESERVED_CUES + 4 * frames.min(2 * MAX_WINDOW) as usize;
        Self {
            truth: Vec::with_capacity(2 * cues),
            marks: Vec::with_capacity(4 * cues),
            kept: Vec::with_capacity(2 * cues),
            last_requests: FxHashMap::with_capacity_and_hasher(RESERVED_CUES, FxBuildHasher),
            voices: FxHashMap::with_capacity_and_hasher(cues, FxBuildHasher),
            skipped: Vec::with_capacity(cues),
            ..Self::default()
        }
    }

    /// A start that the straight run asks for, and that does not fail. True requests come in order.
    #[inline]
    pub fn true_start(&mut self, frame: Frame, key: Key) {
        let mark = self.mark(key, frame, Fact::TrueStart);
        self.truth.push(mark);
    }

    /// A stop that the straight run asks for.
    #[inline]
    pub fn true_stop(&mut self, frame: Frame, key: Key) {
        let mark = self.mark(key, frame, Fact::TrueStop);
        self.truth.push(mark);
    }

    /// Takes back the true requests from this frame on, for a caller whose truth is the last run of
    /// each frame. Settled frames cannot be taken back.
    #[inline]
    pub fn forget_truth_from(&mut self, frame: Frame) {
        while self.truth.pop_if(|mark| mark.frame >= frame).is_some() {}
    }

    /// A frame that ran as a skipped step, on which a silent cue is not lost.
    pub fn skipped(&mut self, frame: Frame) {
        match self.skipped.last_mut() {
            Some(run) if *run.end() + 1 == frame => *run = *run.start()..=frame,
            _ => {
                self.serial += 1;
                self.skipped.push(frame..=frame);
            }
        }
    }

    /// What the player did on `tick`, in the order that it happened.
    #[inline]
    pub fn hear(&mut self, tick: Tick, heard: Heard) {
        match heard {
            Heard::Started { key, frame, voice, handle, late, loops } => {
                self.starts_this_tick = if tick == self.tick { self.starts_this_tick + 1 } else { 1 };
                self.tick = tick;
                self.counts.peak_starts = self.counts.peak_starts.max(self.starts_this_tick);
                self.counts.max_late = self.counts.max_late.max(late);
                self.serial += 1;
                self.voices
                    .insert(voice, Voice { key, frame, tick, handle, loops, began: self.serial, end: None });
            }
            Heard::Kept { frame, voice } => {
                self.voices.get_mut(&voice).into_iter().for_each(|voice| voice.frame = frame);
            }
            Heard::Muted { key, frame } => {
                let mark = self.mark(key, frame, Fact::Muted);
                self.marks.push(mark);
            }
            Heard::Deferred { key, frame } => {
                let mark = self.mark(key, frame, Fact::Deferred);
                self.marks.push(mark);
            }
            Heard::Ended { voice, reason } => {
                self.serial += 1;
                self.voices
                    .get_mut(&voice)
                    .into_iter()
                    .for_each(|voice| voice.end = Some((reason, self.serial)));
            }
        }
    }

    /// Says that the frames before this one will not be run again, and that their true requests have
    /// all been given. `report` gets findings as they become certain, in no useful order.
    #[inline]
    pub fn settle_before(&mut self, frame: Frame, report: impl FnMut(Finding)) {
        self.unsettled = frame;
        if self.serial >= self.next_batch {
            self.judge(Some(frame - MARGIN), report);
        }
    }

    /// Ends a run whose next frame would have been `frames`, and reports the remaining findings.
    pub fn finish(mut self, frames: Frame, report: impl FnMut(Finding)) -> Counts {
        self.forget_truth_from(frames);
        self.judge(None, report);
        self.counts
    }

    #[inline]
    fn mark(&mut self, key: Key, frame: Frame, fact: Fact) -> Mark {
        self.serial += 1;
        Mark { key, frame, serial: self.serial, fact }
    }

    /// Judges the groups before `horizon` that nothing can change any more, or at the end all of them.
    #[inline(never)]
    fn judge(&mut self, horizon: Option<Frame>, report: impl FnMut(Finding)) {
        let is_due = |frame: Frame| horizon.is_none_or(|horizon| frame < horizon);
        let due = self.truth.partition_point(|mark| is_due(mark.frame));
        for mark in self.truth.drain(..due) {
            self.last_requests.insert(mark.key, (mark.frame, mark.fact == Fact::TrueStop));
            self.marks.push(mark);
        }
        self.voices.retain(|_, voice| {
            if is_due(voice.frame) {
                voice.add_marks(&mut self.marks);
            }
            !is_due(voice.frame) || voice.end.is_none()
        });
        self.merge_skipped();

        let Self { counts, last_requests, skipped, marks, kept, .. } = self;
        Judge { counts, last_requests, skipped, horizon, unsettled: self.unsettled, report }.run(marks, kept);
        marks.clear();
        marks.append(kept);

        self.skipped.retain(|run| !is_due(*run.end()));
        // Waiting for more records than are left keeps the cost of each constant.
        let left = self.truth.len() + self.marks.len() + self.voices.len() + self.skipped.len();
        self.next_batch = self.serial + 4 * left.max(MIN_BATCH) as u64;
    }

    fn merge_skipped(&mut self) {
        self.skipped.sort_unstable_by_key(|run| *run.start());
        self.skipped.dedup_by(|run, earlier| {
            let overlaps = run.start() <= earlier.end();
            if overlaps {
                *earlier = *earlier.start()..=*earlier.end().max(run.end());
            }
            overlaps
        });
    }
}
