//! The dilated event-cue scheduler: a move's entries as content, and a cursor into them as state.

use lux_core::{DilatedTime, Dilation, OutOfRange};
use serde::{Deserialize, Serialize};

/// The most entries in a timeline, and the most in its `on_exit` list.
pub const MAX_TIMELINE_ENTRIES: usize = 1 << 20;

/// Something that a move does, and when.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct TimelineEntry<P> {
    /// The time on the move's clock at which it is due.
    pub time: DilatedTime,
    /// What it does.
    pub payload: P,
}

impl<P> TimelineEntry<P> {
    /// An entry on a whole frame of the move.
    pub fn at(frame: u32, payload: P) -> Self {
        Self { time: DilatedTime(frame as f32), payload }
    }
}

/// A timeline that Lux refuses.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum TimelineError {
    /// The length is negative, huge or NaN.
    #[error("the length {0}")]
    Length(OutOfRange),
    /// An entry's time is negative, huge or NaN.
    #[error("the frame {reason}")]
    Time {
        /// The entry's place as authored, from 0.
        index: usize,
        /// What is wrong with its time.
        reason: OutOfRange,
    },
    /// More than [`MAX_TIMELINE_ENTRIES`].
    #[error("a move has {MAX_TIMELINE_ENTRIES} entries at most; split it into several moves")]
    TooManyEntries,
}

/// What a move does over time. It never changes in a battle, so snapshots leave it out.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Timeline<P> {
    length: DilatedTime,
    entries: Vec<TimelineEntry<P>>,
    on_exit: Vec<P>,
}

impl<P> Timeline<P> {
    /// Orders the entries by time, and those of one time as they were given.
    pub fn new(
        length: DilatedTime,
        mut entries: Vec<TimelineEntry<P>>,
        on_exit: Vec<P>,
    ) -> Result<Self, TimelineError> {
        let checked = |time: DilatedTime| OutOfRange::check_from(0.0, time.0).map(DilatedTime);
        if entries.len().max(on_exit.len()) > MAX_TIMELINE_ENTRIES {
            return Err(TimelineError::TooManyEntries);
        }
        let length = checked(length).map_err(TimelineError::Length)?;
        for (index, entry) in entries.iter_mut().enumerate() {
            entry.time = checked(entry.time).map_err(|reason| TimelineError::Time { index, reason })?;
        }
        entries.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
        Ok(Self { length, entries, on_exit })
    }

    /// The time at which the move ends by itself.
    #[inline]
    pub fn length(&self) -> DilatedTime {
        self.length
    }

    /// The entries, in the order in which they fire.
    #[inline]
    pub fn entries(&self) -> &[TimelineEntry<P>] {
        &self.entries
    }

    /// What fires when the move ends, is stopped or is replaced.
    #[inline]
    pub fn on_exit(&self) -> &[P] {
        &self.on_exit
    }
}

/// How far a running move has come: the scheduler at `chara+0x95750`, which
/// `LuxMoveVM_TickCharaEventCueScheduler` at `0x14038BD60` ticks.
///
/// The default is a move about to start. To stop a move, drop its scheduler and fire
/// [`Timeline::on_exit`].
///
/// ```
/// use lux_audio_sim::{CueScheduler, Timeline, TimelineEntry};
/// use lux_core::{DilatedTime, Dilation};
///
/// let slash = Timeline::new(DilatedTime(10.0), vec![TimelineEntry::at(3, "whoosh")], vec![])?;
/// let (mut scheduler, half_speed) = (CueScheduler::default(), Dilation::new(0.5)?);
/// let fired_on = (0..).find(|_| !scheduler.step(&slash, half_speed).is_empty());
/// assert_eq!(fired_on, Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "LuxMoveVM_TickCharaEventCueScheduler")]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct CueScheduler {
    clock: DilatedTime,
    fired: u32,
    started: bool,
}

impl CueScheduler {
    /// A cursor with the values that [`Self::clock`], [`Self::fired`] and [`Self::has_started`] gave.
    #[inline]
    pub const fn resume(clock: DilatedTime, fired: u32, started: bool) -> Self {
        Self { clock, fired, started }
    }

    /// Runs one step and returns the entries that fire on it. The first step leaves the clock at 0,
    /// whatever the dilation; each later one adds the dilation first.
    #[inline]
    pub fn step<'t, P>(&mut self, timeline: &'t Timeline<P>, dilation: Dilation) -> &'t [TimelineEntry<P>] {
        if self.started {
            self.clock += dilation;
        }
        self.started = true;
        let is_due = |entry: &&TimelineEntry<P>| entry.time <= self.clock;
        let first = self.fired as usize;
        // Most steps fire nothing, and leave here.
        if timeline.entries.get(first).filter(is_due).is_none() {
            return &[];
        }
        let due = 1 + timeline.entries[first + 1..].iter().take_while(is_due).count();
        self.fired += due as u32;
        &timeline.entries[first..][..due]
    }

    /// Whether the move has run its length. Ask after each step.
    #[inline]
    pub fn is_finished<P>(&self, timeline: &Timeline<P>) -> bool {
        self.started && self.clock >= timeline.length
    }

    /// The move's clock (`chara+0x95750+0x38`).
    #[inline]
    pub fn clock(&self) -> DilatedTime {
        self.clock
    }

    /// How many entries have fired.
    #[inline]
    pub fn fired(&self) -> u32 {
        self.fired
    }

    /// Whether the move has had its first step.
    #[inline]
    pub fn has_started(&self) -> bool {
        self.started
    }
}
