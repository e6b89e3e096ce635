//! The last run of each frame, played through a mixer of its own.

use super::counts::Subject;
use super::time::{Beat, Serial};
use crate::call::{Call, Channels, Length};
use crate::mixer::{Mixer, Playing};
use crate::request::Source;
use crate::steps::Entry;

/// What the listener notes about a request.
#[derive(Debug, Clone, Copy)]
pub(super) struct Note {
    /// Its tick is the one on which its frame was last shown.
    pub subject: Subject,
    pub serial: Serial,
    pub source: Source,
    pub born: Beat,
    pub is_skipped: bool,
    pub is_muted: bool,
    /// Whether a loop may be off without fault.
    pub is_optional: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TrueCopy {
    pub subject: Subject,
    pub source: Source,
    pub is_optional: bool,
}

/// A true copy comes or goes.
#[derive(Debug, Clone, Copy)]
pub(super) enum Change {
    Started,
    Stopped,
    Ended,
}

#[derive(Debug, Clone)]
pub(super) struct Truth {
    pub mixer: Mixer<TrueCopy>,
}

impl Truth {
    pub fn new(channels: Channels) -> Self {
        Self { mixer: Mixer::new(channels) }
    }

    pub fn play(&mut self, entry: &Entry<Note>, mut changed: impl FnMut(&Playing<TrueCopy>, Change)) {
        let Note {
            subject, source: source @ Source { length, .. }, is_skipped, is_muted, is_optional, ..
        } = entry.note;
        self.mixer.advance(subject.tick, |copy| changed(&copy, Change::Ended));
        let key = match entry.call {
            Call::Start(key) => key,
            Call::Stop(target) => return self.mixer.stop(target, |copy| changed(&copy, Change::Stopped)),
            Call::Set(key, value) => {
                self.mixer.set(key, value);
                return;
            }
        };
        // What need not be heard is still kept track of if it may last, so that it can be allowed.
        let is_silent = is_muted || is_skipped && length != Length::Endless;
        if is_silent && matches!(length, Length::Ticks(_)) {
            return;
        }
        let stolen = self.mixer.start(key, length, is_silent, TrueCopy { subject, source, is_optional });
        self.mixer.playing().back().into_iter().for_each(|copy| changed(copy, Change::Started));
        let Some(stolen) = stolen else { return };
        changed(&stolen, Change::Ended);
        if stolen.length == Length::Endless && !stolen.is_silent {
            let allowed =
                Playing { is_silent: true, tag: TrueCopy { is_optional: true, ..stolen.tag }, ..stolen };
            self.mixer.insert(allowed).into_iter().for_each(|copy| changed(&copy, Change::Ended));
        }
    }
}
