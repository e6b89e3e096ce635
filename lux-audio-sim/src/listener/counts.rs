use lux_core::{Frame, Tick};
use serde::Serialize;

use crate::call::Key;
use crate::player::VoiceHandle;

lux_core::named_enum! {
    /// What the listener can find about one copy, cue or value. Each has its count in [`Counts`].
    #[non_exhaustive]
    pub enum Fault: "fault" {
        Cancelled => "cancelled",
        Ghost => "ghost",
        Doubled => "doubled",
        Lost => "lost",
        Orphaned => "orphaned",
        Silenced => "silenced",
        Cut => "cut",
        Stale => "stale",
    }
}

impl Fault {
    /// The faults that can fail a gate. A cancelled voice is a wrong guess put right.
    pub const AUDIBLE: [Self; 7] =
        [Self::Doubled, Self::Lost, Self::Ghost, Self::Orphaned, Self::Silenced, Self::Cut, Self::Stale];

    /// The name of the count by which it fails a gate.
    pub fn failing_name(self) -> &'static str {
        if self == Self::Ghost { "avoidable_ghost" } else { self.name() }
    }

    /// What it is, for someone who has not met the word.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Cancelled => "a wrong guess that was stopped",
            Self::Ghost => "a wrong guess that played to its end",
            Self::Doubled => "a second copy of a cue that had been heard",
            Self::Lost => "a true cue that was never heard",
            Self::Orphaned => "a loop or effect that played on after the truth had ended it",
            Self::Silenced => "a true loop or effect that stayed off after the correction had come",
            Self::Cut => "a true sound ended by a stop that no run of any frame asked for",
            Self::Stale => "a value that still differed from the truth after the correction",
        }
    }
}

/// One thing that the listener counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub fault: Fault,
    /// Whether it fails the gate. A ghost does only if it could have been stopped.
    pub fails: bool,
    /// The cue. [`CueName::of`](crate::CueName::of) gives its side, sheet and id.
    pub key: Key,
    /// The cue's frame.
    pub frame: Frame,
    /// How often the frame counter had started over before that frame.
    pub round: u32,
    /// The tick on which its copy started or, if it has none, should have.
    pub tick: Tick,
    /// The handle of its copy, if it has one.
    pub handle: Option<VoiceHandle>,
}

/// A cue or a copy, as a finding would name it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Subject {
    pub key: Key,
    pub frame: Frame,
    pub round: u32,
    pub tick: u64,
    pub handle: Option<VoiceHandle>,
}

/// What a run sounded like against its truth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Wrong guesses that were stopped.
    pub cancelled: u64,
    /// Wrong guesses that played to their end.
    pub ghost: u64,
    /// Those of the ghosts that still played when they could have been stopped.
    pub avoidable_ghost: u64,
    /// Second copies of cues that had been heard.
    pub doubled: u64,
    /// True cues never heard, unless muted, skipped, or over before they could be known.
    pub lost: u64,
    /// Loops and effects that played on after the truth had ended them.
    pub orphaned: u64,
    /// True loops and effects that stayed off after the correction had come.
    pub silenced: u64,
    /// True sounds ended by a stop that no run of any frame asked for.
    pub cut: u64,
    /// Values that still differed from the truth after the correction.
    pub stale: u64,
    /// The most frames by which a start was late.
    pub max_late: u32,
    /// The most starts in one tick.
    pub peak_starts: u32,
    /// Over all ticks and keys, the difference between the copies heard and the true ones.
    pub wrong_frames: u64,
}

impl Counts {
    /// The count of one fault.
    pub fn of(mut self, fault: Fault) -> u64 {
        *self.count_mut(fault)
    }

    /// How much of that count fails a gate.
    pub fn failing(self, fault: Fault) -> u64 {
        match fault {
            Fault::Cancelled => 0,
            Fault::Ghost => self.avoidable_ghost,
            _ => self.of(fault),
        }
    }

    /// Whether nothing in it fails a gate.
    pub fn is_clean(self) -> bool {
        Fault::ALL.into_iter().all(|fault| self.failing(fault) == 0)
    }

    /// The counts of two runs together: the sums add up, and the larger of each peak stands.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        Fault::ALL.into_iter().for_each(|fault| *self.count_mut(fault) += other.of(fault));
        self.avoidable_ghost += other.avoidable_ghost;
        self.wrong_frames += other.wrong_frames;
        self.max_late = self.max_late.max(other.max_late);
        self.peak_starts = self.peak_starts.max(other.peak_starts);
        self
    }

    fn count_mut(&mut self, fault: Fault) -> &mut u64 {
        match fault {
            Fault::Cancelled => &mut self.cancelled,
            Fault::Ghost => &mut self.ghost,
            Fault::Doubled => &mut self.doubled,
            Fault::Lost => &mut self.lost,
            Fault::Orphaned => &mut self.orphaned,
            Fault::Silenced => &mut self.silenced,
            Fault::Cut => &mut self.cut,
            Fault::Stale => &mut self.stale,
        }
    }
}

/// The earliest finding of each kind that fails a gate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FirstFaults([Option<Finding>; Fault::ALL.len()]);

impl FirstFaults {
    /// The earliest cue with this fault.
    pub fn of(&self, fault: Fault) -> Option<Finding> {
        self.0[fault as usize]
    }

    /// Takes a finding into account.
    pub fn note(&mut self, finding: Finding) {
        let place = |finding: Finding| (finding.round, finding.frame);
        if finding.fails && self.of(finding.fault).is_none_or(|first| place(finding) < place(first)) {
            self.0[finding.fault as usize] = Some(finding);
        }
    }
}

/// The counts so far, and the findings that have not been handed on.
#[derive(Debug, Clone)]
pub(super) struct Score {
    pub counts: Counts,
    pub findings: Vec<Finding>,
}

impl Score {
    pub fn count(&mut self, fault: Fault, subject: Subject) {
        self.add(fault, !matches!(fault, Fault::Cancelled | Fault::Ghost), subject);
    }

    pub fn note_lateness(&mut self, frames: u32) {
        self.counts.max_late = self.counts.max_late.max(frames);
    }

    pub fn count_avoidable_ghost(&mut self, subject: Subject) {
        self.counts.avoidable_ghost += 1;
        self.add(Fault::Ghost, true, subject);
    }

    fn add(&mut self, fault: Fault, fails: bool, Subject { key, frame, round, tick, handle }: Subject) {
        *self.counts.count_mut(fault) += 1;
        let tick = Tick(u32::try_from(tick).unwrap_or(u32::MAX));
        self.findings.push(Finding { fault, fails, key, frame, round, tick, handle });
    }
}
