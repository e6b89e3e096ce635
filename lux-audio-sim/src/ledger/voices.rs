//! The voices that may be playing.

use std::ops::{Deref, DerefMut};

use lux_core::Frame;

use super::bounded::Bounded;
use super::key::Scope;
use super::{Ending, Handle, MAX_OPEN_VOICES, Playback, Sound};

/// Where the start that a voice belongs to is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// On the timeline.
    Held,
    /// Undone, and not made again so far.
    Undone,
    /// Before the timeline.
    Past,
    /// Before the timeline, as is a later copy, which takes the stops.
    Shadowed,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Voice {
    pub sound: Sound,
    /// The frame of its start.
    pub frame: Frame,
    pub playback: Playback,
    pub claim: Claim,
    /// Whether its channel can still aim a stop at it.
    pub in_reach: bool,
    /// A stop for it waits in the drain.
    pub is_due: bool,
}

impl Voice {
    pub fn ending(&self) -> Ending {
        Ending { sound: self.sound, cancelled: self.claim == Claim::Undone && !self.is_due }
    }
}

/// The oldest first.
#[derive(Debug, Clone)]
pub(super) struct Voices(Bounded<Voice>);

impl Voices {
    pub fn new() -> Self {
        Self(Bounded::new(MAX_OPEN_VOICES))
    }

    /// Returns false if a voice that may be a loop had to be forgotten.
    #[inline]
    pub fn open(&mut self, voice: Voice) -> bool {
        let is_safe = !self.0.is_full() || self.forget_one();
        self.0.push(voice);
        is_safe
    }

    #[cold]
    fn forget_one(&mut self) -> bool {
        let oldest = |playback| self.iter().position(|voice| voice.playback == playback);
        let index = oldest(Playback::OneShot).or_else(|| oldest(Playback::Unknown)).unwrap_or(0);
        self.0.remove(index).playback == Playback::OneShot
    }

    /// Notes that a new copy puts the newest in `scope` out of reach. That one is worth remembering
    /// only while a rollback may prove it wrong.
    pub fn bury(&mut self, scope: Scope) {
        let Some(index) = self.newest_index(scope) else { return };
        if matches!(self[index].claim, Claim::Held | Claim::Undone) {
            self[index].in_reach = false;
        } else {
            self.0.remove(index);
        }
    }

    #[inline]
    pub fn get(&mut self, handle: Handle) -> Option<&mut Voice> {
        self.iter_mut().rev().find(|voice| voice.sound.handle == handle)
    }

    /// The newest voice in `scope`.
    #[inline]
    pub fn newest(&self, scope: Scope) -> Option<&Voice> {
        self.newest_index(scope).map(|index| &self[index])
    }

    #[inline]
    fn newest_index(&self, scope: Scope) -> Option<usize> {
        self.iter().rposition(|voice| scope.covers(voice.sound.key) && voice.in_reach)
    }

    #[inline]
    pub fn close(&mut self, handle: Handle) -> Option<Voice> {
        self.close_first(|voice| voice.sound.handle == handle)
    }

    #[inline]
    pub fn close_first(&mut self, wanted: impl Fn(&Voice) -> bool) -> Option<Voice> {
        let index = self.iter().position(wanted)?;
        Some(self.0.remove(index))
    }

    pub fn close_all(&mut self, scope: Scope) {
        self.0.retain(|voice| !scope.covers(voice.sound.key));
    }

    /// Notes that the start of `sound` has left the timeline.
    #[inline]
    pub fn leave(&mut self, sound: Sound) {
        let mut is_beyond_help = false;
        for voice in self.iter_mut().filter(|voice| voice.sound.key == sound.key) {
            if voice.sound.handle == sound.handle {
                voice.claim = Claim::Past;
                is_beyond_help = !voice.in_reach;
            } else if voice.claim == Claim::Past {
                voice.claim = Claim::Shadowed;
            }
        }
        if is_beyond_help {
            self.close(sound.handle);
        }
    }
}

impl Deref for Voices {
    type Target = [Voice];

    #[inline]
    fn deref(&self) -> &[Voice] {
        &self.0
    }
}

impl DerefMut for Voices {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Voice] {
        &mut self.0
    }
}
