use lux_core::{Frame, Tick};
use serde::Serialize;

use crate::VoiceHandle;
use crate::ledger::Key;

lux_core::named_enum! {
    /// What the audit can find about one voice or cue. Each has its count in [`Counts`].
    pub enum Fault: "fault" {
        Cancelled => "cancelled",
        Ghost => "ghost",
        Doubled => "doubled",
        Lost => "lost",
        Orphaned => "orphaned",
    }
}

impl Fault {
    /// The faults that a listener is left with. A cancelled voice is a wrong prediction put right.
    pub const AUDIBLE: [Self; 4] = [Self::Doubled, Self::Lost, Self::Ghost, Self::Orphaned];
}

/// One thing that the audit counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    /// What is wrong.
    pub fault: Fault,
    /// The cue. [`CueName::of`](crate::sound_path::CueName::of) gives its side, sheet and id.
    pub key: Key,
    /// The cue's frame.
    pub frame: Frame,
    /// The tick on which its voice started. A lost cue has none.
    pub tick: Option<Tick>,
    /// The handle of its voice. A lost cue has none.
    pub handle: Option<VoiceHandle>,
}

/// The seven counts of an audit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Voices that ended cancelled, which count nowhere else, and stopped voices with no true cue.
    pub cancelled: u64,
    /// Other voices with no true cue.
    pub ghost: u64,
    /// Starts in a group that already had its true number of voices, not counting those stopped earlier.
    pub doubled: u64,
    /// True cues short of a voice, unless muted, on a skipped frame, or still deferred at the end.
    pub lost: u64,
    /// Loops playing at the end whose last true request is a stop.
    pub orphaned: u64,
    /// The most frames by which a start was late.
    pub max_late: u32,
    /// The most starts in one tick.
    pub peak_starts: u32,
}

impl Counts {
    /// The count of one fault.
    pub fn of(mut self, fault: Fault) -> u64 {
        *self.count_mut(fault)
    }

    /// Whether nothing was doubled, lost, a ghost or orphaned.
    pub fn is_clean(self) -> bool {
        Fault::AUDIBLE.into_iter().all(|fault| self.of(fault) == 0)
    }

    /// The counts of two runs together: the faults add up, and the larger of each peak stands.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        Fault::ALL.into_iter().for_each(|fault| *self.count_mut(fault) += other.of(fault));
        self.max_late = self.max_late.max(other.max_late);
        self.peak_starts = self.peak_starts.max(other.peak_starts);
        self
    }

    pub(super) fn count_mut(&mut self, fault: Fault) -> &mut u64 {
        match fault {
            Fault::Cancelled => &mut self.cancelled,
            Fault::Ghost => &mut self.ghost,
            Fault::Doubled => &mut self.doubled,
            Fault::Lost => &mut self.lost,
            Fault::Orphaned => &mut self.orphaned,
        }
    }
}
