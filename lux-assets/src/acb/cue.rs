use std::fmt;

use lux_core::CueId;

use super::archive::ArchiveFault;
use super::wave::WaveFault;

/// One sound that the game can ask a bank for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// What the game asks by. It is often not the cue's row.
    pub id: CueId,
    /// What its author called it, if the bank says.
    pub name: Option<String>,
    /// Its length in milliseconds; `None` if it plays until it is stopped.
    pub length_ms: Option<u32>,
    /// How many sound waveforms it leads to; `None` if Lux cannot follow all of it, as into another bank.
    /// With 0 and no fault, the cue only acts on other cues.
    pub waveforms: Option<u32>,
    /// The first reason why it, or one of its waveforms, cannot play.
    pub fault: Option<Fault>,
}

impl Cue {
    /// Its length in words: `500 ms`, or `endless`.
    pub fn length(&self) -> String {
        self.length_ms.map_or("endless".into(), |length| format!("{length} ms"))
    }

    /// Its fault as a replacement for `original`. The game's own banks may have cues that play nothing,
    /// so a fault that the original shares is none.
    pub fn fault_beside(&self, original: Option<&Self>) -> Option<Fault> {
        let Some(original) = original else { return self.fault };
        let was_heard = original.waveforms.is_some_and(|count| count > 0);
        match self.fault {
            None | Some(Fault::NoLink) if self.waveforms == Some(0) && was_heard => Some(Fault::NoLink),
            Some(Fault::NoLink) if original.waveforms == Some(0) => None,
            fault => fault.filter(|_| fault != original.fault),
        }
    }

    /// Notes that one of the waveforms that it counts cannot play.
    pub(super) fn lose_waveform(&mut self, fault: Fault) {
        self.waveforms = self.waveforms.map(|count| count.saturating_sub(1));
        self.fault.get_or_insert(fault);
    }
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cue {}", self.id)?;
        self.name.as_ref().map_or(Ok(()), |name| write!(f, " `{name}`"))
    }
}

/// Why a cue does not reach its audio. It displays as a clause about the cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its links end before any waveform.
    #[error("it has no waveform")]
    NoLink,
    /// A link names a row that its table lacks.
    #[error("it leads to row {row} of {table}, which has no such row")]
    DeadLink {
        /// The table's name.
        table: &'static str,
        /// The row.
        row: u32,
    },
    /// The archive inside the bank cannot be read.
    #[error("the bank's wave archive {0}")]
    Archive(ArchiveFault),
    /// The wave of this id cannot play.
    #[error("its wave {0} {1}")]
    Wave(u32, WaveFault),
}
