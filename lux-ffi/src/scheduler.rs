//! The dilated event-cue scheduler.

use std::mem::MaybeUninit;

use lux_audio_sim::{CueScheduler, MAX_TIMELINE_ENTRIES, Timeline, TimelineEntry, TimelineError};
use lux_core::{DilatedTime, Dilation};

use crate::memory;
use crate::status::{LuxError, LuxStatus, construct, give, in_range, need, refused};

/// Something that a move does, and when.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxEntry {
    /// The time on the move's clock at which it is due, from 0 to 1e6.
    pub time: f32,
    /// The caller's own number, such as a cue id or an index.
    pub payload: u32,
}

/// What a move does over time. It never changes, so any number of schedulers can share it.
#[derive(Debug)]
pub struct LuxTimeline {
    timeline: Timeline<u32>,
    /// The payloads in firing order, for `LuxFired` to point into.
    payloads: Vec<u32>,
}

/// How far a move has come. All zeros is a move about to start, and a copy is a snapshot.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct LuxScheduler {
    /// The move's clock.
    pub clock: f32,
    /// How many entries have fired.
    pub fired: u32,
    /// Not 0 once the move has had its first step.
    pub started: u32,
}

/// The entries that fire on one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxFired {
    /// Their payloads, in order. They last as long as the timeline.
    pub payloads: *const u32,
    /// How many there are.
    pub count: usize,
    /// Whether the move has run its length.
    pub finished: bool,
}

/// Makes a timeline from up to 1,048,576 entries in any order; those of one time keep theirs. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_timeline_new(
    length: f32,
    entries: *const LuxEntry,
    count: usize,
    timeline: Option<&mut MaybeUninit<*mut LuxTimeline>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(timeline, error, || {
        if count > MAX_TIMELINE_ENTRIES {
            return Err(refused(TimelineError::TooManyEntries));
        }
        // SAFETY: the header's rule for pointers.
        let entries = unsafe { memory::array(entries, count) }?.iter();
        let entries =
            entries.map(|&LuxEntry { time, payload }| TimelineEntry { time: DilatedTime(time), payload });
        let timeline = Timeline::new(DilatedTime(length), entries.collect(), Vec::new()).map_err(refused)?;
        Ok(LuxTimeline { payloads: timeline.entries().iter().map(|entry| entry.payload).collect(), timeline })
    })
}

/// Frees a timeline.
#[unsafe(no_mangle)]
pub extern "C" fn lux_timeline_free(timeline: Option<Box<LuxTimeline>>) {
    drop(timeline);
}

/// Runs one step. The first leaves the clock at 0; each later one adds the dilation, from 0 to 1e6.
#[unsafe(no_mangle)]
pub extern "C" fn lux_scheduler_step(
    scheduler: Option<&mut LuxScheduler>,
    timeline: Option<&LuxTimeline>,
    dilation: f32,
    fired: Option<&mut MaybeUninit<LuxFired>>,
) -> LuxStatus {
    give(fired, || {
        let (state, LuxTimeline { timeline, payloads }) = (need(scheduler)?, need(timeline)?);
        let pending = payloads.get(state.fired as usize..).ok_or(LuxStatus::OutOfRange)?;
        let mut scheduler = CueScheduler::resume(DilatedTime(state.clock), state.fired, state.started != 0);
        let count = scheduler.step(timeline, in_range(Dilation::new(dilation))?).len();
        let started = scheduler.has_started().into();
        *state = LuxScheduler { clock: scheduler.clock().0, fired: scheduler.fired(), started };
        Ok(LuxFired { payloads: pending.as_ptr(), count, finished: scheduler.is_finished(timeline) })
    })
}
