//! What the listener counted.

use lux_audio_sim::listener::Counts;

/// What became of the starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxAudit {
    /// Second copies of cues that had been heard.
    pub doubled: u64,
    /// True cues that were never heard.
    pub lost: u64,
    /// Wrong guesses that played to their end.
    pub ghost: u64,
    /// Loops and effects that played on after the truth had ended them.
    pub orphaned: u64,
    /// Wrong guesses that were stopped, which is no fault.
    pub cancelled: u64,
    /// The most frames by which a start was late.
    pub max_late: u32,
    /// The most starts in one tick.
    pub peak_starts: u32,
}

/// What was heard, against the last run of each frame: a row of `lux audit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxCounts {
    /// What became of the starts.
    pub audit: LuxAudit,
    /// Those of the ghosts that could have been stopped. Only they fail a gate.
    pub avoidable_ghost: u64,
    /// True loops and effects that stayed off after the correction had come.
    pub silenced: u64,
    /// True sounds ended by a stop that no run of any frame asked for.
    pub cut: u64,
    /// Values that still differed from the truth after the correction.
    pub stale: u64,
    /// Over all ticks and keys, the difference between the copies heard and the true ones.
    pub wrong_frames: u64,
    /// Whether nothing here fails a gate.
    pub passes: bool,
}

impl From<Counts> for LuxCounts {
    fn from(counts: Counts) -> Self {
        let Counts { doubled, lost, ghost, orphaned, cancelled, max_late, peak_starts, .. } = counts;
        let Counts { avoidable_ghost, silenced, cut, stale, wrong_frames, .. } = counts;
        let audit = LuxAudit { doubled, lost, ghost, orphaned, cancelled, max_late, peak_starts };
        Self { audit, avoidable_ghost, silenced, cut, stale, wrong_frames, passes: counts.is_clean() }
    }
}
